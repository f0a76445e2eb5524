#!/usr/bin/env python3
"""Works out each probe's lists of expected values, from its scene and never a render.

Prints those that the file has wrong and ends with status 1, or with --write puts them right.
"""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from arguments import Parser
from outputs import JSON_OBJECT, Outputs
from reference.fixture import Item, expected_levels, expected_radiance
from reference.highlight import expected_highlight
from reference.maths import Vec
from skink_json import BAD_INPUT, BadInput

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "fixtures"
LADDER = FIXTURES / "highlight_ladder.json"
LEVEL = re.compile(r'("(?:[rgb]|peak|half_peak_area|mean)"\s*:\s*)([\d.]+)')

Calculation = Callable[[Item, Item], dict[str, float]]


def by_channel(colour_of: Callable[[Item, Item], Vec]) -> Calculation:
    return lambda fixture, case: dict(zip("rgb", colour_of(fixture, case)))


# With the decimals that each list keeps.
CALCULATED_LISTS: dict[str, tuple[Calculation, int]] = {
    "reference": (by_channel(expected_levels), 2),
    "radiances": (by_channel(expected_radiance), 5),
    "highlights": (expected_highlight, 5),
    "glares": (expected_highlight, 5),
}


def expanded(skink: Path, path: Path) -> Item:
    done = subprocess.run([skink, "expand", path.absolute()], capture_output=True,
                          encoding="utf-8", check=False)
    if done.returncode != 0:
        raise BadInput(done.stderr.strip())
    fixture: Item = json.loads(done.stdout)
    return fixture


def recalculated(text: str, fixture: Item) -> str:
    """The fixture's text with new levels, and its layout kept."""
    levels = []
    for name, cases in json.loads(text).get("lists", {}).items():
        if name in CALCULATED_LISTS:
            expected, decimals = CALCULATED_LISTS[name]
            for case in cases:
                figures = expected(fixture, case)
                levels += [f"{figures[key]:.{decimals}f}" for key in case if key in figures]
    if len(LEVEL.findall(text)) != len(levels):
        raise ValueError("'r', 'g', 'b' and a highlight's figures must be numbers, and belong to "
                         f"these lists alone: {', '.join(CALCULATED_LISTS)}")

    def corrected(found: re.Match[str]) -> str:
        level = levels.pop(0)
        return found[0] if float(found[2]) == float(level) else found[1] + level

    return LEVEL.sub(corrected, text)


def main() -> int:
    parser = Parser("Works out the probes' expected colours.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FIXTURE.json",
                        help="the default is every built-in probe")
    parser.add_argument("--write", action="store_true", help="rewrite the files")
    parser.add_argument("--skink", type=Path, default=ROOT / "build" / "skink",
                        help="the program, which writes out each `for`; by default, build/skink")
    arguments = parser.parse()
    status = 0
    for path in arguments.files or [*sorted(FIXTURES.glob("*_probe.json")), LADDER]:
        try:
            old = path.read_text(encoding="utf-8-sig")
            new = recalculated(old, expanded(arguments.skink.absolute(), path))
            if new != old and arguments.write:
                Outputs().write(path, JSON_OBJECT, new)
        except BadInput as error:
            print(error, file=sys.stderr)
            return BAD_INPUT
        except (OSError, ValueError, KeyError, TypeError) as error:
            print(f"{path}: cannot work it out: {type(error).__name__}: {error}", file=sys.stderr)
            return BAD_INPUT
        if new != old and not arguments.write:
            status = 1
            for number, (was, line) in enumerate(zip(old.splitlines(), new.splitlines()), 1):
                if line != was:
                    print(f"{path}:{number}: should be {line.strip()}")
    return status


if __name__ == "__main__":
    sys.exit(main())
