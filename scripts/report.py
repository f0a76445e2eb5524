#!/usr/bin/env python3
"""Writes OUT_DIR/report.html and summary.md for skink's last check, diff, render, ab or truth.

The page needs only the files beside it. Where the result is absent or wrong, the page says so and
the exit status is 2. Any of the last three that ran beside a check's result gets drawn.html.
"""

import sys
from collections.abc import Callable
from pathlib import Path

from arguments import Parser
from outputs import DRAWN, PAGE, SUMMARY, Kind, Outputs
from report_check import refusal_reports, result_reports
from report_drawn import drawn_reports
from report_result import DRAWN_FILE, RESULT_FILE, is_ab, read_drawn, read_result
from report_shards import MERGED_FILES, merge, results_of
from report_values import clear_values, write_values
from skink_json import BAD_INPUT, GOOD, BadInput, Value

REPORT_FILES = {"report.html": PAGE, "summary.md": SUMMARY}
SECOND_PAGE = {"drawn.html": PAGE}

# A page and a summary, and the frames that have a zoom.
Report = tuple[tuple[str, str], list[Value]]


def frames_of(run: Value) -> list[Value]:
    return [frame for fixture in run["fixtures"].items() for frame in fixture.each("frames")]


def report_check(folder: Path, shards: list[Path]) -> Report:
    if shards:
        merge(shards, folder)
    result = read_result(folder)
    return result_reports(result), [frame for frame in frames_of(result) if "flip" in frame]


def report_drawn(folder: Path) -> Report:
    drawn = read_drawn(folder)
    return drawn_reports(drawn), [frame for frame in frames_of(drawn)
                                  if "flip" in frame or not is_ab(drawn)]


def clear_reports(folder: Path, shards: list[Path]) -> Outputs:
    outputs = Outputs(results_of(shards) or [folder / RESULT_FILE, folder / DRAWN_FILE])
    replaced = MERGED_FILES | {DRAWN_FILE: DRAWN} if shards else {}
    for name, kind in (REPORT_FILES | SECOND_PAGE | replaced).items():
        outputs.clear(folder / name, kind)
    clear_values(folder, outputs)
    return outputs


def write_report(folder: Path, files: dict[str, Kind], make: Callable[[], Report],
                 outputs: Outputs) -> bool:
    """Prints the first thing that went wrong, or else the page's path."""
    problems = []
    try:
        texts, zoomed = make()
        for frame in zoomed:
            write_values(folder, frame, outputs)
    except BadInput as error:
        problems.append(str(error))
        texts = refusal_reports(str(error))
    for (name, kind), text in zip(files.items(), texts):
        try:
            outputs.write(folder / name, kind, text)
        except BadInput as error:
            problems.append(str(error))
    print(problems[0] if problems else f"Wrote {folder / next(iter(files))}", file=sys.stderr)
    return not problems


def write_reports(folder: Path, shards: list[Path], outputs: Outputs) -> bool:
    """A check keeps report.html and summary.md, since CI publishes those."""
    has_drawn = not shards and (folder / DRAWN_FILE).exists()
    has_check = not has_drawn or (folder / RESULT_FILE).exists()
    ok = not has_check or write_report(folder, REPORT_FILES, lambda: report_check(folder, shards),
                                       outputs)
    return ok and (not has_drawn or write_report(
        folder, SECOND_PAGE if has_check else REPORT_FILES, lambda: report_drawn(folder), outputs))


def main() -> int:
    parser = Parser(__doc__)
    parser.add_argument("folder", type=Path, metavar="OUT_DIR")
    parser.add_argument("--merge", nargs="+", action="extend", type=Path, default=[],
                        metavar="SHARD_DIR",
                        help="first gather the folders of `skink check --shard` in OUT_DIR")
    args = parser.parse_loosely()
    outputs = clear_reports(args.folder, args.merge)
    parser.parse()  # only now, so that a mistyped flag leaves no earlier report standing
    return GOOD if write_reports(args.folder, args.merge, outputs) else BAD_INPUT


if __name__ == "__main__":
    sys.exit(main())
