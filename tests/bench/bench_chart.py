#!/usr/bin/env python3
"""Times `skink check` as a whole process, with the driver's shader cache empty and full.

It checks the chart, draws the chart at ten times its pixels, and checks every fixture. "Drawing"
is the part of --stats from uploading the scene to the toned frames, without compiling.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KIB_PER_MB = 1e6 / 1024
DRAWING_STAGES = ("uploading", "visibility", "dispatching", ".comp", "tone")
LARGEST_SIDE = 4096


def drawing_ms(stats):
    rows = (line.split() for line in stats.splitlines())
    return sum(float(row[1]) for row in rows if row[0].endswith(DRAWING_STAGES))


def run_once(command, cache):
    """Wall seconds, CPU seconds, peak megabytes and milliseconds of drawing, by --stats."""
    caches = {"XDG_CACHE_HOME": str(cache), "__GL_SHADER_DISK_CACHE_PATH": str(cache)}
    cache.mkdir(exist_ok=True)
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True, env={**os.environ, **caches}) as child:
        stats = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - start
    if not os.WIFEXITED(status) or os.WEXITSTATUS(status) > 1:  # 1 is a verdict
        raise SystemExit(stats)
    return wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / KIB_PER_MB, drawing_ms(stats)


def report(title, command, runs):
    print(title)
    with tempfile.TemporaryDirectory() as scratch:
        caches = [Path(scratch) / f"cache{run}" for run in range(runs)]
        for name in ("empty", "full"):
            costs = [run_once([*command, "--out", scratch], cache) for cache in caches]
            wall, cpu, peak, drawing = map(statistics.median, zip(*costs))
            print(f"  shader cache {name}: {wall:.2f} s, {cpu:.2f} s of CPU, {peak:.0f} MB"
                  + (f", {drawing:.0f} ms of drawing" if drawing else ""), flush=True)


def compare_shaders(command, choices, runs):
    """Takes turns, so that a busy moment slows each alike. The first turn fills the caches."""
    flags = {"built-in shaders": [], **{path: ["--shaders", path] for path in choices}}
    with tempfile.TemporaryDirectory() as scratch:
        turns = [[run_once([*command, *each, "--out", scratch], Path(scratch) / "cache")[0]
                  for each in flags.values()] for _ in range(1 + runs)]
    walls = [statistics.median(times) for times in zip(*turns[1:])]
    for name, wall in zip(flags, walls):
        print(f"{wall:.2f} s, {wall / walls[0]:.2f} times: {name}")


def write_large_chart(folder):
    chart = json.loads((ROOT / "fixtures" / "chart.json").read_text())
    pixels = 10 * math.prod(chart["size"])
    chart.update(size=[LARGEST_SIDE, pixels // LARGEST_SIDE], measures=[], checks=[])
    path = Path(folder) / "chart.json"
    path.write_text(json.dumps(chart))
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skink", default=ROOT / "build" / "skink")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--runs", type=int, default=5, help="of the chart; the others run once")
    parser.add_argument("--shaders", action="append", default=[],
                        help="only time the chart with these, beside the built-in ones")
    options = parser.parse_args()
    device = ["--device", options.device]
    if options.shaders:
        compare_shaders([options.skink, "render", "chart", *device], options.shaders, options.runs)
        return
    report("The chart", [options.skink, "check", "chart", *device, "--stats"], options.runs)
    with tempfile.TemporaryDirectory() as folder:
        large = write_large_chart(folder)
        report("At ten times the pixels", [options.skink, "render", large, *device, "--stats"], 1)
    report("Every fixture", [options.skink, "check", *device], 1)


if __name__ == "__main__":
    main()
