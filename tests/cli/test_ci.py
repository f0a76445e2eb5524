"""The scripts in ci/, run in a copy of the tree against stand-ins for the system's tools."""

import json
import shutil
import sys

from harness import BAD_INPUT, CHECK_FAILED, GOOD, NO_DEVICE, ROOT, SkinkTest

REAL_TOOLS = ("awk", "bash", "cp", "dirname", "env", "find", "grep", "mkdir", "nproc", "rm", "sed",
              "xargs")
LINTERS = ("clang-format", "clang-tidy", "flake8", "mypy", "shellcheck")
EMPTY_RESULT = {"format": "skink-result", "version": 1, "fixtures": [],
                "device": {"name": "stand-in", "driver": "none", "type": "cpu"}}


class CiTest(SkinkTest):
    def setUp(self):
        super().setUp()
        self.tree, self.tools = self.folder.resolve() / "a tree", self.folder / "bin"
        self.log = self.folder / "calls"
        for part in ("ci", ".ci", "scripts"):
            shutil.copytree(ROOT / part, self.tree / part)
        for part in ("build", "core", "docs", "fixtures", "refrender", "tests"):
            (self.tree / part).mkdir()
        (self.tree / "core" / "one.c").touch()
        (self.tree / "refrender" / "two.glsl").touch()
        (self.tree / "ci/packages/gate.txt").write_text("# Note\r\npresent\r\n\r\nother | present")
        (self.tree / "ci/packages/test.txt").write_text("absent # why\nthis | that\n")
        (self.folder / "result.json").write_text(json.dumps(EMPTY_RESULT))

        self.tools.mkdir()
        for tool in REAL_TOOLS:
            (self.tools / tool).symlink_to(shutil.which(tool))
        (self.tools / "python3").symlink_to(sys.executable)
        for tool in ("apt-get", "cmake", "ctest", "sudo", *LINTERS):
            self.stand_in(tool)
        self.stand_in("id", "echo 0")
        self.stand_in("dpkg-query", '[[ $* == *present* ]] && echo installed; exit 1')
        self.skink_ends_with(GOOD)

    def stand_in(self, name, body="", folder=None):
        program = (folder or self.tools) / name
        program.write_text(f'#!/usr/bin/env bash\necho "{name} $*" >>"{self.log}"\n{body}\n')
        program.chmod(0o755)

    def skink_ends_with(self, status):
        result = 'cp result.json "$3"' if status in (GOOD, CHECK_FAILED) else ""
        self.stand_in("skink", f"{result}\nexit {status}", self.tree / "build")

    def ci(self, script, *words, status=GOOD, in_ci=""):
        self.log.write_text("")
        return self.run_program(self.tree / script, *words, status=status,
                                env={"PATH": str(self.tools), "CI": in_ci})

    def calls(self, name):
        return [line for line in self.log.read_text().splitlines() if line.startswith(f"{name} ")]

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
        self.assertFalse((self.tree / "out" / "report.html").exists())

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

    def test_any_failing_step_fails_the_tests_and_the_others_still_run(self):
        for tool, step in (*zip(LINTERS, LINTERS), ("ctest", "tests")):
            self.stand_in(tool, "exit 1")
            self.assertIn(f"FAILED: {step}\n", self.ci("ci/test", status=1).stderr)
            self.assertTrue(all(map(self.calls, (*LINTERS, "skink", "ctest"))))
            self.stand_in(tool)
        self.skink_ends_with(CHECK_FAILED)
        self.assertIn("FAILED: gate\n", self.ci("ci/test", status=1).stderr)
