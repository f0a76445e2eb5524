"""Names each skip in a run of tests, and fails on one that expected_skips.txt does not allow."""

import argparse
import ast
import os
import re
import sys
from pathlib import Path
from string import Template
from xml.etree import ElementTree

EXPECTED = Path(__file__).resolve().with_name("expected_skips.txt")
ROOT = EXPECTED.parents[1]
PLACES = {"DATA": Path(os.environ.get("SKINK_TEST_DATA", ROOT.parent / "shared/data")).resolve(),
          "GAME": Path("/usr/share/games/minetest/games/minetest_game")}

# What `unittest -v` prints, and what tests/unit/main.c does.
CASE_SKIPPED = re.compile(r"""\bskipped ('.*'|".*")$""", re.MULTILINE)
PASSED_WITH_SKIPS = re.compile(r"^OK \(skipped=(\d+).*\s*\Z", re.MULTILINE)
NO_CASES = re.compile(r"^Ran 0 tests", re.MULTILINE)
DATA_ABSENT = "its data is absent"


def absent_paths(test: str) -> list[Path]:
    lines = (line.partition("#")[0].split() for line in EXPECTED.read_text("utf-8").splitlines())
    paths = (ROOT / Template(word).substitute(PLACES)
             for words in lines if words[:1] == [test] for word in words[1:])
    return [path for path in paths if not path.exists()]


def is_expected(test: str, reason: str) -> bool:
    """A C test does not say what it lacks. A Python test's reason is "PATH is absent"."""
    lacked = Path(reason.removesuffix(" is absent"))
    return any(reason == DATA_ABSENT or lacked.is_relative_to(path) for path in absent_paths(test))


def reasons(output: str, is_skipped: bool) -> list[str]:
    """One for each skip. A skip whose reason cannot be found still counts."""
    if passed := PASSED_WITH_SKIPS.search(output):
        found: list[str] = [ast.literal_eval(reason) for reason in CASE_SKIPPED.findall(output)]
        return found + ["it gave no reason"] * (int(passed[1]) - len(found))
    if NO_CASES.search(output):
        return ["it has no cases"]
    if is_skipped:
        return [DATA_ABSENT if f"skipped: {DATA_ABSENT}" in output else "it did not run to a pass"]
    return []


def skips_in(record: Path) -> list[tuple[str, str]]:
    if record.suffix != ".xml":
        return [(record.stem, reason)
                for reason in reasons(record.read_text("utf-8", "replace"), is_skipped=False)]
    return [(test.attrib["name"], reason) for test in ElementTree.parse(record).iter("testcase")
            if test.get("status") != "fail"
            for reason in reasons(test.findtext("system-out", ""), test.get("status") != "run")]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", type=Path, help="ctest's JUnit file, or unittest's TEST.log")
    record = parser.parse_args().record
    try:
        skips = dict.fromkeys(skips_in(record))
    except (OSError, ElementTree.ParseError) as error:
        print(f"{record}: the skips cannot be read: {error}", file=sys.stderr)
        return 1
    status = 0
    for test, reason in skips:
        if is_expected(test, reason):
            print(f"{test} skipped: {reason}")
        else:
            print(f"{test} skipped, which ci/{EXPECTED.name} does not allow: {reason}",
                  file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
