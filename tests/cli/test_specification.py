"""Every file, test, fixture check and function that tests/specification.md names exists."""

import functools
import json
import re
import subprocess
import unittest

from harness import ROOT, SKINK

PAGE = (ROOT / "tests" / "specification.md").read_text(encoding="utf-8")
EXCEPTIONS = (ROOT / "docs" / "specification.md").read_text(encoding="utf-8")
CELLS = [line.strip("| ").split(" | ") for line in PAGE.splitlines() if line.startswith("| ")]
BEHAVIOURS = [row for row in CELLS if row[0] != "Behaviour"]


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


def is_file(name):
    return (ROOT / name).is_file() or (ROOT / "refrender" / name).is_file()


@functools.cache
def names_in(suite):
    """The tests of a ctest suite, or the checks of a fixture."""
    part, _, topic = suite.partition(".")
    if not topic:
        fixture = subprocess.check_output([SKINK, "expand", ROOT / "fixtures" / f"{suite}.json"])
        return [check["name"] for check in json.loads(fixture)["checks"]]
    path, pattern = ((f"cli/test_{topic}.py", r"def test_(\w+)") if part == "cli"
                     else (f"unit/{part}/test_{topic}.c", r"START_TEST\((\w+)"))
    return re.findall(pattern, (ROOT / "tests" / path).read_text(encoding="utf-8"))


class Specification(unittest.TestCase):
    def test_each_behaviour_names_its_files_and_its_checks(self):
        self.assertTrue(BEHAVIOURS)
        for behaviour, files, checks in BEHAVIOURS:
            with self.subTest(behaviour):
                self.assertTrue(quoted(files) and quoted(checks))
                self.assertEqual([name for name in quoted(files) if not is_file(name)], [])
                for suite, name in (check.split("/", 1) for check in quoted(checks)):
                    self.assertTrue(name in names_in(suite), f"{suite} has no '{name}'")

    def test_each_function_is_public(self):
        headers = "".join(path.read_text(encoding="utf-8")
                          for path in (ROOT / "core" / "include" / "skink").glob("*.h"))
        for function in re.findall(r"\bskink_\w+", PAGE + EXCEPTIONS):
            self.assertTrue(f"{function}(" in headers, function)
