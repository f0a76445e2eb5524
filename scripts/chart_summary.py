#!/usr/bin/env python3
"""Reduces a run of the material chart to pass and fail lines, or two runs to what moved.

A run is the chart's numbers.json, or the folder that holds it. The exit status is 0 when the last
run passes, 1 when it fails a line or lacks the data for one, and 2 for bad input.
"""

import json
import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from arguments import Parser
from skink_json import BAD_INPUT, CHECK_FAILED, GOOD, BadInput, Limits, Missing, Value, load

TIMES = ("noon", "afternoon", "dawn", "night")
LARGEST_MOVES_SHOWN = 25


@dataclass(frozen=True)
class Condition:
    label: str
    limits: Limits
    measure: Callable[[Value], float]  # Takes the numbers of one time of day.


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def stone(numbers: Value, row: str, face: str) -> float:
    return numbers[f"{row}/stone/{face}"]["luma"].number()


def blue_cast(patch: Value) -> float:
    channels = patch["rgb"].items()
    if len(channels) != 3:
        raise BadInput(patch["rgb"].refusal("must hold three numbers"))
    return channels[2].number() - channels[0].number()


def contrast_kept(patch: Value) -> float:
    return ratio(patch["sd"].number(), patch["albedo_sd"].number())


LINES = (
    ("classes told apart", TIMES[:3], [Condition("gap/top", Limits(least=0.05), lambda n: ratio(
        n["open/separability"]["gap"].number(), stone(n, "open", "top")))]),
    ("snow keeps its texture", TIMES[:2], [
        Condition("sd/albedo_sd", Limits(least=0.35), lambda n: contrast_kept(n["open/snow/top"])),
        Condition("clip", Limits(most=0.25), lambda n: n["open/snow/top"]["clip"].number())]),
    ("clipping outside the sky", TIMES, [
        Condition("frame_clip", Limits(most=0.10), lambda n: n["frame_clip"].number())]),
    ("roofed bay dark", ["noon"], [Condition("bay front/top", Limits(most=0.35), lambda n: ratio(
        stone(n, "bay", "front"), stone(n, "open", "top")))]),
    ("verticals lit", ["noon"], [Condition("front/top", Limits(least=0.30), lambda n: ratio(
        stone(n, "open", "front"), stone(n, "open", "top")))]),
    ("verticals not blue", ["noon"], [
        Condition("front B-R", Limits(most=12), lambda n: blue_cast(n["open/stone/front"]))]),
    ("bay not blue", ["noon"], [
        Condition("bay top B-R", Limits(most=25), lambda n: blue_cast(n["bay/stone/top"]))]),
    ("night visible, not day", ["night"], [
        Condition("top", Limits(30, 95), lambda n: stone(n, "open", "top"))]),
    ("sky light channel bites", ["noon"], [Condition(
        "dark front/front", Limits(most=0.80),
        lambda n: ratio(stone(n, "dark", "front"), stone(n, "open", "front")))]),
)


@dataclass(frozen=True)
class Line:
    name: str
    conditions: list[Condition]
    values: list[float]  # Empty when the run lacks the data.

    @property
    def verdict(self) -> str:
        if not self.values:
            return "SKIP"
        holds = all(value in each.limits for each, value in zip(self.conditions, self.values))
        return "PASS" if holds else "FAIL"

    def shown(self, index: int) -> str:
        return self.conditions[index].limits.show(self.values[index]) if self.values else "no data"


def judge(run: Value) -> Iterator[Line]:
    for name, times, conditions in LINES:
        for time in times:
            try:
                values = [condition.measure(run[time]) for condition in conditions]
            except Missing:
                values = []
            yield Line(f"{name} at {time}", conditions, values)


def print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip())


def line_row(history: tuple[Line, ...]) -> tuple[str, ...]:
    """One line of the chart as each run has it; what stayed the same is said once."""

    def course(states: Iterator[str]) -> str:
        return " -> ".join(dict.fromkeys(states))

    readings = (f"{each.label} {course(line.shown(index) for line in history)} ({each.limits})"
                for index, each in enumerate(history[0].conditions))
    return course(line.verdict for line in history), history[0].name, ", ".join(readings)


def leaves(value: Value, name: str = "") -> Iterator[tuple[str, object]]:
    """Every number and string under `value`, by a name such as "noon open/stone/top rgb[0]"."""
    if isinstance(value.content, dict):
        for key, member in value.members().items():
            yield from leaves(member, f"{name} {key}".lstrip())
    elif isinstance(value.content, list):
        for index, item in enumerate(value.items()):
            yield from leaves(item, f"{name}[{index}]")
    else:
        yield name, value.content


def moves(before: Value, after: Value) -> list[tuple[str, ...]]:
    """A row for each value that differs: numbers first, the largest change leading."""
    old, new = dict(leaves(before)), dict(leaves(after))

    def shown(run: dict[str, object], name: str) -> str:
        return json.dumps(run[name]).removesuffix(".0") if name in run else "absent"

    def change(name: str) -> float:
        was, now = old.get(name), new.get(name)
        return now - was if isinstance(was, float) and isinstance(now, float) else 0.0

    moved = [name for name in old | new if shown(old, name) != shown(new, name)]
    return [(name, shown(old, name), "->", shown(new, name),
             f"{change(name):+.4g}" if change(name) else "")
            for name in sorted(moved, key=lambda name: -abs(change(name)))]


def print_moves(rows: list[tuple[str, ...]], show_all: bool) -> None:
    print(f"\nValues that moved: {len(rows)}" if rows else "\nNothing moved.")
    shown = rows if show_all else rows[:LARGEST_MOVES_SHOWN]
    print_table(shown)
    if len(shown) < len(rows):
        print(f"and {len(rows) - len(shown)} more, which --all shows")


def summarise(runs: list[Value], show_all: bool, allow_skips: bool) -> int:
    histories = list(zip(*map(judge, runs)))
    if len(runs) == 2 and all(history[0].verdict == "SKIP" for history in histories):
        raise BadInput(f"{runs[0].file}: it holds none of the chart's numbers to compare with")
    print_table([line_row(history) for history in histories])
    verdicts = [history[-1].verdict for history in histories]
    passed, failed, skipped = map(verdicts.count, ("PASS", "FAIL", "SKIP"))
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    if len(runs) == 2:
        print_moves(moves(*runs), show_all)
    if passed + failed == 0:
        print(f"{runs[-1].file}: nothing could be checked: it holds none of the chart's numbers",
              file=sys.stderr)
    elif skipped and not allow_skips:
        print(f"{runs[-1].file}: it lacks the data for {skipped} of the {len(verdicts)} lines; "
              "--allow-skips judges it by the rest", file=sys.stderr)
    return GOOD if passed and not failed and (allow_skips or not skipped) else CHECK_FAILED


def main() -> int:
    parser = Parser(__doc__)
    parser.add_argument("before", type=Path, nargs="?", help="an earlier run to compare with")
    parser.add_argument("run", type=Path, help="the run to judge")
    parser.add_argument("--all", action="store_true", help="list every value that moved")
    parser.add_argument("--allow-skips", action="store_true",
                        help="pass a run that lacks the data for some lines")
    arguments = parser.parse()
    paths = [path for path in (arguments.before, arguments.run) if path]
    try:
        runs = [load(path / "numbers.json" if path.is_dir() else path) for path in paths]
        if len(runs) == 2 and runs[0].file.samefile(runs[1].file):
            raise BadInput(f"{runs[0].file} and {runs[1].file} are one file, so nothing can move")
        return summarise(runs, arguments.all, arguments.allow_skips)
    except BadInput as error:
        print(error, file=sys.stderr)
        return BAD_INPUT


if __name__ == "__main__":
    sys.exit(main())
