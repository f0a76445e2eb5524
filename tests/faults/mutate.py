#!/usr/bin/python3 -B
"""Tries faults that nobody chose, and counts those that the gate and the tests catch.

docs/faults.md has the method.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from difflib import SequenceMatcher
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from mutants import PARTS, Mutant, shuffled_mutants
from relink import BUILD, compile_mutant, link_with
from saboteurs import ROOT
from trials import run

CHECK, TEST, GOLDEN = "a fixture's check", "a test's number", "a golden alone"
CRASH, MISSED, INVALID = "a crash or a refusal", "nothing", "the compiler"
HANG, TIMEOUT_STATUS = "the time limit", 124  # which a busy machine may pass too
ENDLESS_LOOP = "iterations a pixel"  # in an error that comes from drawing, not from compiling
FAILED_ASSERTION, SKIP_STATUS = b":F:", 77  # of a unit test
FAILED_TEST, WRONG_STATUS = "\nFAIL: ", ", in run_program\n"  # in what unittest prints
FIXTURES_A_RUN = 8
TEST_SECONDS, GATE_SECONDS = 60, 600  # after which a mutant is taken to hang

# Those of tests/cli that hold shaders to models or closed forms and read no golden, with the files
# that each is about. A mutant meets no others, to save time, so the count is a lower bound.
TRACER = "scattering bsdf light_tree directions sequence ray traversal *_ray trace_*"
SHADER_TESTS = {
    "shader_sampling": "directions sequence common",
    "shader_surfaces": "hit fragment evaluation texture detail labpbr far rain records common"
                       " inputs material",
    "shader_relief": "*parallax skin *_surface hair* entity",
    "shader_gems": "gem* crystal backdrop",
    "shader_materials": "lava *portal field glass ice water see_through body murk",
    "shader_paths": "scattering bsdf light_tree sequence ray trace_surface",
    "shader_waves": "trace_*",
    "shader_queues": "ray traversal",
    "shader_rays": "cut_out far ray traversal *_ray",
    "shader_shadows": "bvh_ray shadow_ray *shadow",
    "shader_far": "far",
    "shader_lobes": "brdf hair entity",
    "shader_fields": "dome tone",
    "shader_light": "sky dome surroundings natural_light lighting brdf reflection far *_ray"
                    " shading",
    "shader_conditions": "gathered shade sky tone lighting",
    "immersion": "immersion *water murk natural_light shading material pixel trace_*",
    "mirrors": "reflection",
    "gems": "backdrop gem_item",
    "planes": "planes pixel material material_coverage texture",
    "godot_vertex": "vertex evaluation",
    "godot_inputs.Attributes": "vertex",
    "audit.Audit.test_a_swatch_is_shifted_as_in_a_world_and_alike_on_any_sheet": "detail",
    "godot_blending": "material_* evaluation shadow_ray",
    "tracer.Sameness": TRACER,
    "tracer.Error": TRACER,
    "traced_light": TRACER + " brdf dome",
}


def fixtures_using(shader: str) -> list[str]:
    """Those with the fewest shaders come first, since they cost least."""
    used = {path.parent.name: [each["name"] for each in json.loads(path.read_bytes())["shaders"]]
            for path in sorted(ROOT.glob("golden/*/golden.json"))}
    return sorted((name for name in used if shader in used[name]), key=lambda name: len(used[name]))


def verdict_of(done: subprocess.CompletedProcess[str]) -> str:
    said = done.stdout + done.stderr
    if ": error: " in said:
        return CRASH if ENDLESS_LOOP in said else INVALID
    if done.returncode not in (0, 1):
        return HANG if done.returncode == TIMEOUT_STATUS else CRASH
    failed = [fixture for fixture in json.loads(done.stdout)["fixtures"] if not fixture["pass"]]
    if any(not check["pass"] for fixture in failed for check in fixture.get("checks", [])):
        return CHECK
    return GOLDEN if failed else MISSED


def gate(program: Path, fixtures: list[str], device: str) -> str:
    found = MISSED
    for first in range(0, len(fixtures), FIXTURES_A_RUN):
        with tempfile.TemporaryDirectory() as out:
            verdict = verdict_of(subprocess.run(
                ["timeout", str(GATE_SECONDS), program, "check",
                 *(ROOT / f"fixtures/{name}.json"
                   for name in fixtures[first:first + FIXTURES_A_RUN]),
                 "--json", "--jobs", "1", "--out", out, "--device", device],
                capture_output=True, text=True, check=False))
        if verdict not in (GOLDEN, MISSED):
            return verdict
        found = GOLDEN if verdict == GOLDEN else found
    return found


def shader_tests(program: Path, tests: list[str]) -> str:
    done = subprocess.run([sys.executable, "-B", "-m", "unittest", "--failfast", *tests],
                          capture_output=True, text=True, check=False, cwd=ROOT / "tests/cli",
                          env={**os.environ, "SKINK": str(program)})
    if done.returncode == 0:
        return MISSED
    return TEST if FAILED_TEST in done.stderr and WRONG_STATUS not in done.stderr else CRASH


def write_mutated_program(program: Path, mutant: Mutant, copy: Path) -> None:
    """The program holds each shader's text. The new text takes its place, in as many bytes."""
    source = mutant.source()
    old, new = source.encode(), mutant.applied_to(source).encode()
    new = new.replace(b"  ", b" ", max(len(new) - len(old), 0)).ljust(len(old))
    whole = program.read_bytes()
    if whole.count(old) != 1 or len(new) != len(old):
        sys.exit(f"{program} was not built from this {mutant.file}")
    copy.write_bytes(whole.replace(old, new))
    copy.chmod(0o755)


def try_shader(options: argparse.Namespace, mutant: Mutant, every_test: bool = False) -> str:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "skink")
        write_mutated_program(options.skink, mutant, program)
        fixtures = fixtures_using(mutant.file.name)
        first = gate(program, fixtures[:1], options.device)
        tests = [f"test_{name}" for name, files in SHADER_TESTS.items()
                 if every_test or any(fnmatch(mutant.file.stem, each) for each in files.split())]
        if first not in (GOLDEN, MISSED):
            return first
        if tests and (verdict := shader_tests(program, tests)) != MISSED:
            return verdict
        rest = gate(program, fixtures[1:], options.device)
        return first if rest == MISSED else rest


def topics_nearest(file: Path) -> list[str]:
    """The library's tests, from those that are named most like the file."""
    def likeness(topic: str) -> float:
        return max(SequenceMatcher(None, topic, name).ratio()
                   for name in file.with_suffix("").parts)

    tests = ROOT.glob("tests/unit/core/test_*.c")
    return sorted((path.stem.removeprefix("test_") for path in tests), key=likeness, reverse=True)


def unit_test(program: Path) -> str:
    # The score must not hang on data from outside the repository.
    done = subprocess.run(["timeout", str(TEST_SECONDS), program], capture_output=True, check=False,
                          env={**os.environ, "SKINK_TEST_DATA": str(program.parent)})
    if done.returncode in (0, SKIP_STATUS):
        return MISSED
    if FAILED_ASSERTION in done.stdout:
        return TEST
    return HANG if done.returncode == TIMEOUT_STATUS else CRASH


def try_core(options: argparse.Namespace, mutant: Mutant) -> str:
    with tempfile.TemporaryDirectory() as folder:
        mutated = Path(folder, "mutant.o")
        if not compile_mutant(mutant, mutated):
            return INVALID
        for topic in topics_nearest(mutant.file):
            if (verdict := unit_test(link_with(mutated, f"tests/core.{topic}"))) != MISSED:
                return verdict
        fixtures = sorted(path.stem for path in ROOT.glob("fixtures/*.json"))
        verdict = gate(link_with(mutated, "skink"), fixtures, options.device)
        return CRASH if verdict == INVALID else verdict


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--only", nargs="+", default=["*"], metavar="NAME",
                        help="shell patterns for the names of the files to change")
    parser.add_argument("--caught", type=float, default=98, help="the least percentage that passes")
    parser.add_argument("--by-number", type=float, default=90,
                        help="the same, without goldens or the time limit")
    parser.add_argument("--jobs", type=int, default=2, help="mutants that are tried at once")
    parser.add_argument("--skink", type=Path, default=BUILD / "skink", help="for shaders")
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()
    if options.part == "core" and options.skink != BUILD / "skink":
        parser.error("the library's mutants are linked into build, so --skink would go unused")
    return options


def main() -> int:
    options = parse_options()
    chosen = [mutant for mutant in shuffled_mutants(options.part, options.seed)
              if any(map(mutant.file.match, options.only))][:options.count]
    is_core = options.part == "core"
    if is_core:
        run("ninja", "-C", BUILD)
    counts: Counter[str] = Counter()
    with ProcessPoolExecutor(options.jobs) as pool:
        trial = partial(try_core if is_core else try_shader, options)
        control = pool.submit(trial if is_core else partial(try_shader, options, every_test=True),
                              Mutant(chosen[0].file, 0, "", ""))
        verdicts = pool.map(trial, chosen)
        if control.result() != MISSED:
            pool.shutdown(cancel_futures=True)
            sys.exit("the gate or the tests fail with no change at all")
        for mutant, verdict in zip(chosen, verdicts):
            counts[verdict] += 1
            print(f"{mutant}: caught by {verdict}", flush=True)
    valid = counts.total() - counts.pop(INVALID, 0)
    print(f"Of {valid} that compile: " + ", ".join(f"{n} by {how}" for how, n in counts.items()))
    caught = valid - counts[MISSED]
    return not (valid and 100 * caught >= options.caught * valid
                and 100 * (caught - counts[GOLDEN] - counts[HANG]) >= options.by_number * valid)


if __name__ == "__main__":
    sys.exit(main())
