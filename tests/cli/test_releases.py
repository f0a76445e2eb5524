"""What was written against a release still works, and what was stored with one still opens."""

import json
import shutil

from harness import CHECK_FAILED, ROOT, SkinkTest
from releases import answer_to, list_commands

RECORDS = ROOT / "tests" / "releases"
RELEASES = sorted(path.parent for path in RECORDS.glob("*/commands.txt"))


class Releases(SkinkTest):
    def test_this_version_is_recorded(self):
        self.assertIn(RECORDS / self.skink("--version").stdout.split()[-1], RELEASES)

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

    def fingerprint_in(self, out):
        result = json.loads((self.folder / out / "result.json").read_text())
        return result["fixtures"][0].get("fingerprint")

    def approve_stored_failure(self):
        """If Skink's own shaders have changed since, it asks for another check."""
        flags, golden = ("--set", "sun=0.5", "--golden", "golden"), self.folder / "golden/cube"
        before, out = (golden / "golden.json").read_text(), "failed"
        self.skink("check", "fixtures", "--tolerant", "--out", "again", *flags, status=CHECK_FAILED)
        if self.fingerprint_in(out) not in (None, self.fingerprint_in("again")):
            self.assert_refused(["approve", "--failed", "--out", out, *flags], "Check again")
            out = "again"
        self.skink("approve", "--failed", "--out", out, *flags)
        self.assertNotEqual((golden / "golden.json").read_text(), before)

    def test_a_stored_result_and_audit_open(self):
        for release in RELEASES:
            shutil.rmtree(self.folder)
            shutil.copytree(release / "project", self.folder)
            shutil.copytree(release / "output", self.folder, dirs_exist_ok=True)
            self.run_program(ROOT / "scripts" / "report.py", "failed")
            self.assertIn("cube_main.png", (self.folder / "failed" / "report.html").read_text())
            self.approve_stored_failure()

            self.skink("audit", "--nodes", "nodes.json", "--out", "bare")
            self.run_program(ROOT / "scripts" / "audit_page.py", "audited")
            self.run_program(ROOT / "scripts" / "audit_page.py", "bare", "--against", "audited",
                             status=CHECK_FAILED)
            self.assertIn("my:stone", (self.folder / "audited" / "audit.html").read_text())
