#!/usr/bin/env python3
"""Times `skink check chart`, whole process, with lavapipe's shader cache empty and full."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KIB_PER_MB = 1e6 / 1024


def run_once(command, cache):
    """Wall seconds, CPU seconds and peak megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL,
                             env={**os.environ, "MESA_SHADER_CACHE_DIR": str(cache)})
    _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        raise SystemExit(f"skink {command[1]} failed with status {child.returncode}")
    return wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / KIB_PER_MB


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skink", default=ROOT / "build" / "skink")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        command = [options.skink, "check", "chart", "--out", scratch, "--device", options.device]
        caches = [Path(scratch) / f"cache{run}" for run in range(options.runs)]
        for name in ("empty", "full"):
            walls, cpus, peaks = zip(*(run_once(command, cache) for cache in caches))
            print(f"shader cache {name}: {statistics.median(walls):.2f} s, "
                  f"{statistics.median(cpus):.2f} s of CPU, {max(peaks):.0f} MB")


if __name__ == "__main__":
    main()
