"""What `cmake --install` gives. tests/package has the checks that need builds of their own."""

import json
import re
import shlex
import shutil

from harness import BAD_INPUT, ROOT
from installed import HEADERS, InstalledTest, cached, public_functions, run

SCRIPTS = ("skink-audit-page", "skink-chart-summary", "skink-dump-nodes", "skink-report")
STRICT = ("-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Wundef", "-Werror")

VERSION_PROGRAM = """\
#include <skink/skink.h>
#include <stdio.h>
int main(void) { return printf("%s %g", skink_version(), skink_pow(2, 3)) < 0; }
"""
FIXTURES_PROJECT = """\
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES NONE)
find_package(skink 0.1 REQUIRED)
enable_testing()
skink_add_fixture_tests(fixtures)
"""


def symbols(*options):
    return set(run("nm", "--defined-only", "--format=just-symbols", *options).split())


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


class Library(InstalledTest):
    def test_the_shared_library_exports_what_the_headers_declare_and_no_more(self):
        self.assertIn("skink_near_mesh", public_functions())
        self.assertEqual(symbols("--dynamic", self.libraries / "libskink.so"), public_functions())

    def test_it_has_a_soname_that_is_installed(self):
        about = run("objdump", "--private-headers", self.libraries / "libskink.so")
        soname = re.search(r"SONAME +(\S+)", about)[1]
        self.assertRegex(soname, r"^libskink\.so\.\d+$")
        self.assertTrue((self.libraries / soname).is_file())

    def test_no_name_in_the_static_library_can_clash_with_a_hosts(self):
        names = symbols("--extern-only", self.libraries / "libskink.a")
        self.assertLessEqual(public_functions(), names)
        self.assertEqual([name for name in names if not name.startswith(("skink_", "__"))], [])

    def test_each_header_compiles_alone_as_c_and_as_cpp(self):
        sources = [self.folder / f"{header.stem}.c" for header in HEADERS]
        for header, source in zip(HEADERS, sources):
            source.write_text(f"#include <skink/{header.name}>\n" * 2)
        for compiler in (("cc", "-std=c99"), ("c++", "-xc++", "-std=c++11")):
            run(*compiler, *STRICT, "-I", self.prefix / "include", *sources)

    def test_each_header_has_c_linkage_and_states_its_rules(self):
        whole = (self.prefix / "include/skink/skink.h").read_text()
        for header in (header for header in HEADERS if header.name != "skink.h"):
            text = header.read_text()
            self.assertIn(f'#include "skink/{header.name}"', whole)
            self.assertLess(text.index('extern "C" {'), text.index("\nSKINK_API"), header.name)
            self.assertEqual(re.findall(r"^// (Ownership|Threads|Errors): \w", text, re.M),
                             ["Ownership", "Threads", "Errors"], header.name)

    def test_pkg_config_links_either_library(self):
        def ask(*words):
            return shlex.split(run("pkg-config", *words, "skink",
                                   env={"PKG_CONFIG_PATH": str(self.libraries / "pkgconfig")}))

        (self.folder / "main.c").write_text(VERSION_PROGRAM)
        static = [flag.replace("-lskink", "-l:libskink.a") for flag in ask("--static", "--libs")]
        for libraries, path in ((ask("--libs"), self.libraries), (static, "")):
            run(cached("CMAKE_C_COMPILER"), *shlex.split(cached("CMAKE_C_FLAGS")), "main.c",
                *ask("--cflags"), *libraries, cwd=self.folder)
            self.assertEqual(run(self.folder / "a.out", env={"LD_LIBRARY_PATH": str(path)}).split(),
                             [*ask("--modversion"), "8"])


class Program(InstalledTest):
    def command(self, name, *words, **options):
        return self.run_program(self.prefix / "bin" / name, *words, **options)

    def test_it_has_every_fixture_golden_and_shader(self):
        home = self.prefix / "share/skink"
        for folder in ("fixtures", "golden"):
            self.assertEqual(files_under(home / folder), files_under(ROOT / folder))
        self.assertEqual({name.name for name in files_under(home / "shaders")},
                         set(self.command("skink", "shaders").stdout.split()))

    def test_it_checks_its_own_files_and_reports_without_writing_beside_them(self):
        before = files_under(self.prefix)
        result = json.loads(self.command("skink", "check", "sky_probe", "--json").stdout)
        self.assertEqual(result["fixtures"][0]["path"],
                         str(self.prefix / "share/skink/fixtures/sky_probe.json"))
        self.command("skink-report", "out")
        self.assertIn("sky_probe", (self.folder / "out/report.html").read_text())
        self.command("skink-chart-summary", self.prefix / "share/skink/golden/chart")
        self.assertEqual(files_under(self.prefix), before)

    def test_a_damaged_installation_does_not_fall_back_on_the_source_tree(self):
        shutil.copytree(self.prefix / "bin", self.folder / "bin")
        (self.folder / "share/skink").mkdir(parents=True)
        done = self.run_program(self.folder / "bin/skink", "init", status=BAD_INPUT)
        self.assertIn(str(self.folder.resolve() / "share/skink/fixtures"), done.stderr)

    def test_the_cmake_package_makes_tests_of_a_games_fixtures(self):
        self.command("skink", "init")
        self.command("skink", "approve", "fixtures/")
        (self.folder / "CMakeLists.txt").write_text(FIXTURES_PROJECT)
        run("cmake", "-S.", "-Bbuild", "-GNinja",
            f"-Dskink_DIR={self.libraries / 'cmake/skink'}", cwd=self.folder)
        self.assertIn("fixture.cube", run("ctest", "--test-dir", self.folder / "build"))

    def helps(self):
        names = re.findall(r"^  (\w+) ", self.command("skink", "--help").stdout, re.M)
        return {name: self.command("skink", name, "--help").stdout for name in names}

    def test_help_names_only_commands_that_are_installed(self):
        self.assertEqual(set(map(str, files_under(self.prefix / "bin"))), {"skink", *SCRIPTS})
        texts = list(self.helps().values())
        for script in SCRIPTS:
            texts.append(self.command(script, "--help").stdout)
            self.assertIn(f"usage: {script} ", texts[-1])
        for text in texts:
            self.assertNotRegex(text, r"\.py\b|\b(scripts|ci|build)/")
            self.assertLessEqual(set(re.findall(r"\bskink-[a-z-]+", text)), set(SCRIPTS))

    def test_the_manual_says_all_that_help_does(self):
        done = self.run_program("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=500n",
                                self.prefix / "share/man/man1/skink.1")
        self.assertEqual(done.stderr, "")
        manual = " ".join(done.stdout.split())
        said = [re.sub(r"^Usage: |^  --help .*", "", text, flags=re.M)
                for text in self.helps().values()]
        self.assertGreater(len(said), 1)
        self.assertEqual(re.search("COMMANDS (.*) COMPANION COMMANDS", manual)[1].split(),
                         " ".join(said).split())
        for name in SCRIPTS:
            self.assertIn(name, manual)
