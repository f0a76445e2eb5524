#!/usr/bin/env python3
"""Times `skink diff` as a whole process, beside NVIDIA's FLIP tool and odiff where they are given.

The pair is the chart at noon and in the afternoon, so that nearly every pixel differs. Each figure
is the median CPU time, over all threads, of runs that take turns.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKINK = os.environ.get("SKINK", str(ROOT / "build" / "skink"))
RUNS = 7


def render_pair(folder, size):
    chart = json.loads((ROOT / "fixtures" / "chart.json").read_text())
    chart.update(size=size, measures=[], checks=[])
    (folder / "chart.json").write_text(json.dumps(chart))
    subprocess.run([SKINK, "render", folder / "chart.json", "--out", folder], check=True,
                   stdout=subprocess.DEVNULL)
    return [folder / "chart" / f"chart_{sky}_lit.png" for sky in ("noon", "afternoon")]


def cost(command):
    """Milliseconds of CPU time, and the peak of memory in MB."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    usage = os.wait4(child.pid, 0)[2]
    return 1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss / 1024


def compare(job, ours, peer):
    commands = [ours, peer] if peer else [ours]
    runs = [[cost(command) for command in commands] for _ in range(RUNS)]
    costs = [[statistics.median(figure) for figure in zip(*side)] for side in zip(*runs)]
    print(job)
    for command, (time, memory) in zip(commands, costs):
        print(f"  {Path(command[0]).name:8} {time:7.0f} ms {memory:6.1f} MB")
    if peer:
        print(f"  {costs[1][0] / costs[0][0]:.2f} x as fast, in "
              f"{costs[0][1] / costs[1][1]:.2f} x the memory")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flip", metavar="PROGRAM", help="NVIDIA's C++ tool")
    parser.add_argument("--odiff", metavar="PROGRAM", help="odiff's own binary")
    parser.add_argument("--size", nargs=2, type=int, default=[1920, 1080], metavar="PIXELS")
    parser.add_argument("--pair", nargs=2, metavar="PNG", help="in place of the chart's frames")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        a, b = args.pair or render_pair(Path(folder), args.size)
        ours = [SKINK, "diff", a, b]
        theirs = [args.flip, "-r", a, "-t", b, "-d", folder]
        compare("FLIP's figures", ours, args.flip and [*theirs, "--no-error-map"])
        compare("FLIP's figures and map", [*ours, "--out", f"{folder}/map.png"],
                args.flip and theirs)
        compare("Exact count", [*ours, "--exact"], args.odiff and [args.odiff, a, b, "-t", "0"])


if __name__ == "__main__":
    main()
