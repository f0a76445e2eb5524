#!/usr/bin/python3 -B
"""Tries faults that nobody chose, and counts those that the gate and the tests catch.

docs/faults.md has the method.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from mutants import PARTS, Mutant, shuffled_mutants
from saboteurs import ROOT
from trials import run

NUMBER, GOLDEN, MISSED, INVALID = "a number", "a golden alone", "nothing", "the compiler"
LEAST_SHARES = {(NUMBER,): 0.9, (NUMBER, GOLDEN): 0.98}
FIXTURES_A_RUN = 8
TEST_SECONDS = 60  # after which a mutant is taken to hang


def fixtures_using(shader: str) -> list[str]:
    """Those with the fewest shaders come first, since they cost least."""
    used = {path.parent.name: [each["name"] for each in json.loads(path.read_bytes())["shaders"]]
            for path in sorted(ROOT.glob("golden/*/golden.json"))}
    return sorted((name for name in used if shader in used[name]), key=lambda name: len(used[name]))


def verdict_of(result: dict) -> str:
    failed = [fixture for fixture in result["fixtures"] if not fixture["pass"]]
    if any(": error: " in problem for fixture in failed for problem in fixture["problems"]):
        return INVALID
    if any(not check["pass"] for fixture in failed for check in fixture.get("checks", [])):
        return NUMBER
    return GOLDEN if failed else MISSED


def gate(program: Path, fixtures: list[str], *flags: str | Path) -> str:
    found = MISSED
    for first in range(0, len(fixtures), FIXTURES_A_RUN):
        with tempfile.TemporaryDirectory() as out:
            said = run(program, "check", *(ROOT / f"fixtures/{name}.json" for name in
                                           fixtures[first:first + FIXTURES_A_RUN]),
                       "--json", "--jobs", "1", "--allow-unused", "--out", out, *flags,
                       statuses=(0, 1, 2))
        verdict = verdict_of(json.loads(said)) if said else INVALID
        if verdict in (NUMBER, INVALID):
            return verdict
        found = GOLDEN if verdict == GOLDEN else found
    return found


def try_shader(options: argparse.Namespace, mutant: Mutant) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, mutant.file.name).write_text(mutant.text(), encoding="utf-8")
        return gate(options.skink, fixtures_using(mutant.file.name), "--shaders", folder,
                    "--device", options.device)


def succeeds(*words: str | Path) -> bool:
    return subprocess.run(words, capture_output=True, check=False).returncode == 0


def test_core(copy: Path) -> str:
    tests = [f"core.{path.stem.removeprefix('test_')}"
             for path in copy.glob("tests/unit/core/test_*.c")]
    if not succeeds("cmake", "--build", copy / "build", "--target", "skink", *tests):
        return INVALID
    if not succeeds("ctest", "--test-dir", copy / "build", "--tests-regex", r"^core\.",
                    "--stop-on-failure", "--parallel", "2", "--timeout", str(TEST_SECONDS)):
        return NUMBER
    return gate(copy / "build/skink", [path.stem for path in ROOT.glob("fixtures/*.json")])


def try_core(copy: Path, mutant: Mutant) -> str:
    (copy / mutant.file).write_text(mutant.text(), encoding="utf-8")
    try:
        return test_core(copy)
    finally:
        (copy / mutant.file).write_text(mutant.source(), encoding="utf-8")


def copy_tree(folder: Path) -> Path:
    run("git", "-C", ROOT, "checkout-index", "--all", f"--prefix={folder}/")
    run("cmake", "-S", folder, "-B", folder / "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None",
        "-DCMAKE_C_FLAGS=-O1")
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2, help="shaders that are tried at once")
    parser.add_argument("--skink", type=Path, default=ROOT / "build/skink")
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()
    chosen = shuffled_mutants(options.part, options.seed)[:options.count]
    is_core = options.part == "core"
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder, \
            ThreadPoolExecutor(1 if is_core else options.jobs) as pool:
        trial = (partial(try_core, copy_tree(Path(folder))) if is_core
                 else partial(try_shader, options))
        if trial(Mutant(chosen[0].file, 0, "", "")) != MISSED:
            sys.exit("the gate or the tests fail with no change at all")
        for mutant, verdict in zip(chosen, pool.map(trial, chosen)):
            counts[verdict] += 1
            print(f"{mutant}: caught by {verdict}", flush=True)
    valid = counts.total() - counts.pop(INVALID, 0)
    print(f"Of {valid} that compile: " + ", ".join(f"{n} by {how}" for how, n in counts.items()))
    return not all(valid and sum(counts[how] for how in ways) >= least * valid
                   for ways, least in LEAST_SHARES.items())


if __name__ == "__main__":
    sys.exit(main())
