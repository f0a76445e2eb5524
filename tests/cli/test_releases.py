"""What was written against a release still works, and what was stored with one still opens."""

import json
import os
import re
import shutil
from pathlib import Path

from harness import CHECK_FAILED, ROOT, SKINK, SkinkTest
from releases import answer_to, list_commands

RECORDS = ROOT / "tests" / "releases"
RELEASES = sorted(path.parent for path in RECORDS.glob("*/abi.inc"))
HEADERS = ROOT / "core" / "include"
SHARED_LIBRARY = Path(os.environ.get("LIBSKINK", SKINK.parent / "core/libskink")).with_suffix(".so")


class Releases(SkinkTest):
    def compile_abi(self, release, headers, **options):
        return self.run_program("cc", "-std=c17", "-fsyntax-only", "-I", headers, "-include",
                                RECORDS / "abi.h", "-xc", release / "abi.inc", **options)

    def test_this_version_is_recorded(self):
        self.assertIn(RECORDS / self.skink("--version").stdout.split()[-1], RELEASES)

    def test_the_headers_and_the_shared_library_keep_the_abi(self):
        exported = self.run_program("nm", "--dynamic", "--defined-only", SHARED_LIBRARY).stdout
        for release in RELEASES:
            self.compile_abi(release, HEADERS)
            functions = re.findall(r"^FUNCTION\((\w+)", (release / "abi.inc").read_text(), re.M)
            self.assertEqual(set(functions) - set(exported.split()), set())

    def test_a_break_of_the_abi_is_named_and_a_new_field_in_reserved_words_is_none(self):
        base = shutil.copytree(HEADERS, self.folder / "include") / "skink" / "base.h"
        text = base.read_text()
        reserved = "    skink_limits limits;\n    uint64_t reserved[8];"
        for old, new, complaint in (
                ("SKINK_OK = 0,", "SKINK_OK = 0, SKINK_NEW,", "SKINK_ERROR_INPUT has another"),
                ("size_t position;", "double position;", "skink_error.position has another"),
                ("skink_version(void)", "skink_version(int)", "skink_version has another"),
                (reserved, f"int added; {reserved}", "skink_host.limits moved"),
                (reserved, "skink_limits limits; void *added; uint64_t reserved[7];", None)):
            self.assertIn(old, text)
            base.write_text(text.replace(old, new))
            done = self.compile_abi(RELEASES[0], base.parents[1], status=int(bool(complaint)))
            self.assertIn(complaint or "", done.stderr)

    def test_no_command_flag_or_setting_is_lost(self):
        today = set(list_commands())
        for release in RELEASES:
            then = set((release / "commands.txt").read_text().splitlines())
            self.assertEqual(then - today, set())

    def test_a_stored_project_gives_each_status_and_json_key(self):
        """It has a fixture, its golden, a node dump and rules. The first run checks the golden."""
        for release in RELEASES:
            project = shutil.copytree(release / "project", self.folder / release.name)
            for run, then in json.loads((release / "answers.json").read_text()).items():
                with self.subTest(release=release.name, run=run):
                    now = answer_to(run, project)
                    self.assertEqual(now["status"], then["status"])
                    self.assertEqual(set(then["keys"]) - set(now["keys"]), set())

    def test_a_stored_result_and_audit_open(self):
        for release in RELEASES:
            shutil.rmtree(self.folder)
            shutil.copytree(release / "project", self.folder)
            shutil.copytree(release / "output", self.folder, dirs_exist_ok=True)
            self.run_program(ROOT / "scripts" / "report.py", "failed")
            self.assertIn("cube_main.png", (self.folder / "failed" / "report.html").read_text())
            self.skink("approve", "--failed", "--out", "failed", "--set", "sun=0.5",
                       "--golden", "golden")
            self.assertNotEqual((self.folder / "golden/cube/golden.json").read_text(),
                                (release / "project/golden/cube/golden.json").read_text())

            self.skink("audit", "--nodes", "nodes.json", "--out", "bare")
            self.run_program(ROOT / "scripts" / "audit_page.py", "audited")
            self.run_program(ROOT / "scripts" / "audit_page.py", "bare", "--against", "audited",
                             status=CHECK_FAILED)
            self.assertIn("my:stone", (self.folder / "audited" / "audit.html").read_text())
