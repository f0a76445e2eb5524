"""The scripts in ci/, run in a copy of the tree against stand-ins for the system's tools."""

import json
import shutil
import sys

from harness import BAD_INPUT, CHECK_FAILED, GOOD, NO_DEVICE, ROOT, SkinkTest

REAL_TOOLS = ("awk", "bash", "cp", "dirname", "env", "find", "grep", "mkdir", "nproc", "rm", "sed",
              "tee", "xargs")
LINTERS = ("clang-format", "clang-tidy", "flake8", "mypy", "shellcheck")
EMPTY_RESULT = {"format": "skink-result", "version": 1, "fixtures": [],
                "device": {"name": "stand-in", "driver": "none", "type": "cpu"}}


class StandIns(SkinkTest):
    def setUp(self):
        super().setUp()
        self.tree, self.tools = self.folder.resolve() / "a tree", self.folder / "bin"
        self.log, self.data = self.folder / "calls", self.folder.resolve() / "the data"
        for part in ("ci", ".ci", "scripts"):
            shutil.copytree(ROOT / part, self.tree / part)
        for part in ("build", "core", "docs", "fixtures", "refrender", "tests/faults"):
            (self.tree / part).mkdir(parents=True)
        (self.tree / "core" / "one.c").touch()
        (self.tree / "refrender" / "two.glsl").touch()
        (self.tree / "ci/packages/gate.txt").write_text("# Note\r\npresent\r\n\r\nother | present")
        (self.tree / "ci/packages/test.txt").write_text("absent # why\nthis | that\n")
        (self.folder / "result.json").write_text(json.dumps(EMPTY_RESULT))

        self.tools.mkdir()
        for tool in REAL_TOOLS:
            (self.tools / tool).symlink_to(shutil.which(tool))
        (self.tools / "python3").symlink_to(sys.executable)
        for tool in ("apt-get", "cmake", "sudo", *LINTERS):
            self.stand_in(tool)
        self.stand_in("ctest", f'echo "<testsuite/>" >"{self.tree}/build/tests.xml"')
        self.stand_in("plant.py", folder=self.tree / "tests/faults")
        self.stand_in("id", "echo 0")
        self.stand_in("dpkg-query", '[[ $* == *present* ]] && echo installed; exit 1')
        self.skink_ends_with(GOOD)

    def stand_in(self, name, body="", folder=None):
        program = (folder or self.tools) / name
        program.write_text(f'#!/usr/bin/env bash\necho "{name} $*" >>"{self.log}"\n{body}\n')
        program.chmod(0o755)

    def skink_ends_with(self, status):
        result = f'cp "{self.folder}/result.json" "$3"' if status in (GOOD, CHECK_FAILED) else ""
        self.stand_in("skink", f'{result}\npwd -P >"{self.folder}/cwd"\nexit {status}',
                      self.tree / "build")

    def ci(self, script, *words, status=GOOD, in_ci=""):
        self.log.write_text("")
        return self.run_program(self.tree / script, *words, status=status,
                                env={"PATH": str(self.tools), "CI": in_ci,
                                     "DPKG_ROOT": str(self.folder),
                                     "SKINK_TEST_DATA": str(self.data)})

    def calls(self, name):
        return [line for line in self.log.read_text().splitlines() if line.startswith(f"{name} ")]


class CiTest(StandIns):
    def test_the_gate_needs_no_test_package_and_builds_no_test(self):
        self.ci("ci/gate")
        self.assertEqual(self.calls("apt-get"), [])
        self.assertIn("-DSKINK_BUILD_TESTS=OFF", self.calls("cmake")[0])

    def test_a_configured_folder_is_kept_unless_it_came_from_another_tree(self):
        cache = self.tree / "build" / "CMakeCache.txt"
        for home, kept in ((self.tree, True), ("/elsewhere", False)):
            cache.write_text(f"CMAKE_HOME_DIRECTORY:INTERNAL={home}\n")
            self.ci("ci/setup")
            self.assertEqual(cache.exists(), kept)
            self.assertEqual("SKINK_BUILD_TESTS" not in self.calls("cmake")[0], kept)

    def test_the_gate_drops_tests_that_no_longer_configure(self):
        (self.tree / "build/CMakeCache.txt").write_text(
            f"CMAKE_HOME_DIRECTORY:INTERNAL={self.tree}\n")
        self.stand_in("cmake", "[[ $1 == --build || $* == *SKINK_BUILD_TESTS=OFF* ]]")
        self.ci("ci/gate")

    def test_only_the_missing_packages_are_installed(self):
        self.ci("ci/setup", "test")
        self.assertRegex(self.calls("apt-get")[-1], r"satisfy .*=300 absent this \| that$")
        self.assertEqual(self.calls("sudo"), [])

    def test_a_user_installs_through_sudo_or_is_told_what_to_ask_for(self):
        self.stand_in("id", "echo 1000")
        self.ci("ci/setup", "test")
        self.assertIn("apt-get satisfy", self.calls("sudo")[-1])
        self.assertEqual(self.calls("apt-get"), [])
        (self.tools / "sudo").unlink()
        self.assertIn("apt-get satisfy 'absent' 'this | that'",
                      self.ci("ci/setup", "test", status=BAD_INPUT).stderr)

    def test_another_system_gets_the_list_and_a_build(self):
        (self.tools / "apt-get").unlink()
        self.assertIn("  present\n  other | present\n", self.ci("ci/setup").stderr)
        self.assertIn("--build", self.calls("cmake")[-1])

    def test_warnings_are_errors_in_ci_only(self):
        for script, in_ci, value in (("ci/setup", "", "OFF"), ("ci/setup", "true", "ON"),
                                     (".ci/run", "", "ON")):
            self.ci(script, in_ci=in_ci)
            self.assertIn(f"-DSKINK_WARNINGS_AS_ERRORS={value}", self.calls("cmake")[0])

    def test_the_gate_always_writes_this_runs_report_and_ends_as_the_check_did(self):
        for status in (GOOD, BAD_INPUT, CHECK_FAILED, NO_DEVICE):
            self.skink_ends_with(status)
            self.ci("ci/gate", "chart", status=status)
            self.assertEqual(self.calls("skink"), [f"skink check --out {self.tree}/out chart"])
            page = (self.tree / "out" / "report.html").read_text(encoding="utf-8")
            self.assertEqual("left no result" in page, status in (BAD_INPUT, NO_DEVICE))

    def test_a_failed_build_stops_the_gate_before_a_stale_program_runs(self):
        self.ci("ci/gate")
        self.stand_in("cmake", "[[ $1 != --build ]]")
        self.ci("ci/gate", status=1)
        self.assertEqual(self.calls("skink"), [])
        self.assertEqual(list((self.tree / "out").iterdir()), [])

    def test_the_gate_removes_an_earlier_runs_files_and_no_others(self):
        self.stand_in("cmake", "exit 1")
        stored = ROOT / "tests/releases/0.1.0/output/failed"
        out = shutil.copytree(stored, self.tree / "out")
        self.ci("ci/gate", status=1)
        self.assertEqual([path.name for path in out.iterdir()], ["cube"])
        names = ("result.json", "junit.xml", "report.html", "summary.md")
        for name in names:
            (out / name).write_text("Mine, of ## Skink: ")
        self.ci("ci/gate", status=1)
        self.assertEqual({(out / name).read_text() for name in names}, {"Mine, of ## Skink: "})

    def test_a_bare_gate_checks_its_own_tree_from_any_folder(self):
        for words, folder in (([], self.tree), (["mine.json"], self.folder.resolve())):
            self.ci("ci/gate", *words)
            self.assertEqual((self.folder / "cwd").read_text(), f"{folder}\n")

    def test_the_server_is_masked_before_it_is_installed_and_stopped_after(self):
        shutil.copy(ROOT / "ci/packages/test.txt", self.tree / "ci/packages")
        script = self.folder / "etc/init.d/minetest-server"
        script.parent.mkdir(parents=True)
        service_tools = ("systemctl", "update-rc.d", "invoke-rc.d")
        for tool in service_tools:
            self.stand_in(tool)
        self.stand_in("apt-get", f'[[ $1 == update ]] || cp "$0" "{script}"')
        self.stand_in("dpkg-query", f'[[ $* =~ minetest-server|postgresql && -e "{script}" ]] &&'
                                    " echo installed")
        self.ci("ci/setup", "test")
        self.assertRegex(self.log.read_text(), (
            r"(?s)systemctl mask minetest-server.service luanti-server.service postgresql.service\n"
            r".*apt-get satisfy [^\n]* minetest-server \| luanti-server "
            r".*update-rc.d minetest-server disable\ninvoke-rc.d minetest-server stop\n"))
        # One that was there already is its owner's to run.
        self.ci("ci/setup", "test")
        self.assertEqual(list(map(self.calls, service_tools)), [[], [], []])

    def test_each_linter_gets_its_files(self):
        self.ci("ci/lint")
        for linter, files in zip(LINTERS, (["core/one.c", "refrender/two.glsl"], ["core/one.c"],
                                           ["scripts/art/png.py"], ["scripts"],
                                           [".ci/run", "ci/gate", "ci/common.sh"])):
            self.assertLessEqual(set(files), set(" ".join(self.calls(linter)).split()))

    def test_the_fixtures_are_left_to_the_gate(self):
        self.ci("ci/test")
        self.assertEqual(len(self.calls("skink")), 1)
        self.assertIn("--label-exclude ^fixture$", self.calls("ctest")[0])

    def test_a_check_without_a_proof_fails_the_tests(self):
        self.stand_in("plant.py", "exit 1", self.tree / "tests/faults")
        self.assertIn("FAILED: proofs\n", self.ci("ci/test", status=1).stderr)

    def test_any_failing_step_fails_the_tests_and_the_others_still_run(self):
        for tool, step in (*zip(LINTERS, LINTERS), ("ctest", "tests")):
            self.stand_in(tool, "exit 1")
            self.assertIn(f"FAILED: {step}\n", self.ci("ci/test", status=1).stderr)
            self.assertTrue(all(map(self.calls, (*LINTERS, "skink", "ctest"))))
            self.stand_in(tool)
        self.skink_ends_with(CHECK_FAILED)
        self.assertIn("FAILED: gate\n", self.ci("ci/test", status=1).stderr)


class Skips(StandIns):
    """With the real ctest and unittest."""

    def setUp(self):
        super().setUp()
        (self.tools / "ctest").unlink()
        (self.tools / "ctest").symlink_to(shutil.which("ctest"))
        (self.tree / "ci/expected_skips.txt").write_text("# Note\nlisted $DATA/games # why\n")
        self.module = self.tree / "tests/some/test_one.py"
        self.module.parent.mkdir()

    def python_case(self, body):
        self.module.write_text("import unittest\nclass One(unittest.TestCase):\n"
                               f"    def test_one(self):\n        {body}\n")
        return f'"{sys.executable}" -B -m unittest discover -v "{self.module.parent}"'

    def common(self, command, status):
        """Returns what it said of the skips."""
        done = self.ci(self.tools / "bash", "-c", f'source "$0"; {command}',
                       self.tree / "ci/common.sh", status=status)
        return done.stderr if status else done.stdout

    def ctest(self, name, command, status, properties=""):
        (self.tree / "build/CTestTestfile.cmake").write_text(
            f'add_test(good "{sys.executable}" -V)\nadd_test({name} {command})\n'
            f"set_tests_properties({name} PROPERTIES SKIP_RETURN_CODE 77 {properties} "
            'SKIP_REGULAR_EXPRESSION "OK [(]skipped=")')
        return self.common('run_tests "$root/build"', status)

    def test_a_skip_passes_only_if_it_is_listed_and_its_data_is_absent(self):
        lacked = f"{self.data}/games/one is absent"
        commands = {lacked: self.python_case(f"self.skipTest({lacked!r})"),
                    "its data is absent": 'bash -c "echo skipped: its data is absent; exit 77"'}
        for reason, command in commands.items():
            self.assertIn(f"listed skipped: {reason}\n", self.ctest("listed", command, GOOD))
            self.assertIn(f"other skipped, which ci/expected_skips.txt does not allow: {reason}\n",
                          self.ctest("other", command, 1))
        (self.data / "games").mkdir(parents=True)
        for reason, command in commands.items():
            self.assertIn(f"does not allow: {reason}\n", self.ctest("listed", command, 1))

    def test_a_listed_test_may_skip_for_no_other_cause(self):
        for body, reason in (("self.skipTest('no server')", "no server"),
                             ("self.skipTest('/usr/other is absent')", "/usr/other is absent"),
                             ("self.fail('OK (skipped=1)')", "it did not run to a pass")):
            self.assertIn(f"does not allow: {reason}\n",
                          self.ctest("listed", self.python_case(body), 1))
        self.assertIn("did not run", self.ctest("listed", 'bash -c "exit 77"', 1))
        self.assertIn("did not run", self.ctest("listed", "bash", 1, "DISABLED ON"))

    def test_the_tests_outside_ctest_fail_on_a_skip_a_failure_or_no_case(self):
        self.python_case("pass")
        self.assertIn("\nOK\n", self.common("python_tests some", GOOD))
        self.python_case("self.skipTest('no browser')")
        self.assertIn("does not allow: no browser\n", self.common("python_tests some", 1))
        self.python_case("self.fail()")
        self.assertEqual(self.common("python_tests some", 1), "")
        self.module.unlink()
        self.assertIn("it has no cases", self.common("python_tests some", 1))

    def test_each_expected_skip_names_a_test(self):
        lines = (ROOT / "ci/expected_skips.txt").read_text().splitlines()
        tests = {f"{path.parent.name}.{path.stem.removeprefix('test_')}"
                 for path in (ROOT / "tests").rglob("test_*")}
        tests |= {name.split(".")[0] for name in tests}  # ci/full runs some folders as one test
        self.assertLess({line.split()[0] for line in lines if line and line[0] != "#"}, tests)
