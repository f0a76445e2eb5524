"""The planted faults still fit the source. ci/full plants them."""

import sys
import unittest

from harness import ROOT

sys.path.append(str(ROOT / "tests" / "faults"))
import plant  # noqa: E402


class Faults(unittest.TestCase):
    def test_each_edit_finds_its_text(self):
        for fault in plant.read_faults():
            with self.subTest(fault.name):
                for file, text in fault.patched_files().items():
                    self.assertNotEqual(text, (ROOT / file).read_text(encoding="utf-8"))

    def test_an_edit_that_does_not_is_refused(self):
        for file, old in [("LICENSE", "no such words"), ("LICENSE", "the"), ("gone.c", "the")]:
            with self.assertRaisesRegex(plant.Stopped, file):
                plant.Fault("", "", "", [{"file": file, "old": old, "new": ""}]).patched_files()

    def test_the_docs_list_each_fault_with_its_check(self):
        page = (ROOT / "docs" / "faults.md").read_text(encoding="utf-8")
        rows = [f"| {fault.name} | `{fault.edits[0]['file'].removeprefix('refrender/')}` "
                f"| `{fault.fixture}` | {fault.check} |" for fault in plant.read_faults()]
        self.assertCountEqual([line for line in page.splitlines() if line.count("| `") == 2], rows)
