#!/usr/bin/env python3
"""The CPU time in which Skink's tracer reaches the error of Cycles, each as a whole process.

Both draw a box of the Minetest Game test world with their usual materials, to a PNG with the
`linear` tone map. A side's error is the root mean square gap, in sRGB levels, between two renders
with different seeds, over the root of two.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from collections import namedtuple
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / name) for name in ("cli", "cycles")]
from cycles import cycles_command  # noqa: E402
from harness import SKINK, TEST_DATA  # noqa: E402

SEEDS = (1, 2)
SAMPLE_STEP = 4
KIB_PER_MB = 1e6 / 1024
BOUNCES = 8
GAME = TEST_DATA / "games" / "minetest_game"
MEDIA = Path("/usr/share/games/minetest/games/minetest_game")

# Cycles picks among its lights blindly, so lamps in the sunlit view would handicap it.
HUT_VIEWS = {
    "outdoors": {"eye": [-106, 12, 645], "look_at": [-98, 11, 659], "sky": "10:00",
                 "set": {"lamp": 0, "lamps": 0, "emission": 0, "exposure": 1.8}},
    "torchlit": {"eye": [-99, 10, 661], "look_at": [-96, 10, 666], "sky": "23:00",
                 "set": {"exposure": 3.2}},
}

Result = namedtuple("Result", "samples error cpu_seconds peak_mb")


def hut(view, size):
    own = HUT_VIEWS[view]
    return {
        "format": "skink-fixture", "version": 1, "look": "natural", "size": size,
        "tonemap": "linear", "sky": own["sky"],
        "nodes": str(GAME / "nodes.json"), "media": [str(MEDIA)],
        "world": {"path": str(GAME / "world"), "at": [-128, 0, 624], "to": [-65, 47, 687],
                  "alone": True},
        "camera": {"eye": own["eye"], "look_at": own["look_at"], "fov": 60},
        "set": {"bounces": BOUNCES, **own["set"]},
    }


def usage_of(command):
    with tempfile.TemporaryFile() as log:
        child = subprocess.Popen([str(word) for word in command], stdout=log, stderr=log)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            log.seek(0)
            raise SystemExit(log.read().decode())
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / KIB_PER_MB


def measure(draw, samples):
    """`draw` takes the samples and a seed, and gives a command and the picture that it writes."""
    commands, paths = zip(*(draw(samples, seed) for seed in SEEDS))
    seconds, peaks = zip(*map(usage_of, commands))
    gap = ImageChops.difference(*(Image.open(path).convert("RGB") for path in paths))
    error = math.sqrt(sum(each ** 2 for each in ImageStat.Stat(gap).rms) / 3 / 2)
    return Result(samples, error, min(seconds), max(peaks))


def reach(draw, wanted_error, samples):
    """The first guess comes from a short run, by the root of N."""
    trial = measure(draw, samples)
    while True:
        steps = math.ceil(trial.samples * (trial.error / wanted_error) ** 2 / SAMPLE_STEP)
        trial = measure(draw, steps * SAMPLE_STEP)
        if trial.error <= wanted_error:
            return trial


def show(name, result, start):
    print(f"  {name}: error {result.error:.2f} at {result.samples} samples, in"
          f" {result.cpu_seconds:.1f} s of CPU and {result.peak_mb:.0f} MB;"
          f" one sample takes {start.cpu_seconds:.1f} s", flush=True)


def compare(view, options, folder):
    fixture, scene = folder / f"{view}.json", folder / f"{view}.glb"
    fixture.write_text(json.dumps(hut(view, options.size)))
    usage_of([options.skink, "export", fixture, "--out", scene])

    def by_cycles(samples, seed):
        out = folder / f"cycles_{view}_{seed}.png"
        return cycles_command(scene, out, samples, BOUNCES, seed), out

    def by_skink(samples, seed):
        out = folder / f"skink_{seed}"
        return ([options.skink, "render", fixture, "--device", "cpu", "--trace", samples, "--set",
                 f"trace_seed={seed}", "--out", out], out / view / f"{view}_main.png")

    print(view)
    cycles_start, skink_start = measure(by_cycles, 1), measure(by_skink, 1)
    cycles = measure(by_cycles, options.samples)
    show("Cycles", cycles, cycles_start)
    skink = reach(by_skink, cycles.error, options.samples // 4)
    show("Skink", skink, skink_start)
    print(f"  Skink takes {skink.cpu_seconds / cycles.cpu_seconds:.2f} of the time")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("views", nargs="*", help=f"of {', '.join(HUT_VIEWS)}; by default, all")
    parser.add_argument("--skink", default=SKINK)
    parser.add_argument("--samples", type=int, default=64, help="of Cycles")
    parser.add_argument("--size", type=int, nargs=2, default=[640, 360])
    parser.add_argument("--keep", type=Path, help="a folder for the pictures")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for view in options.views or HUT_VIEWS:
            compare(view, options, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
