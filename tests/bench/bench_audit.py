#!/usr/bin/env python3
"""Times `skink audit` of a whole game, with lavapipe's shader cache empty and full."""

import argparse
import os
import tempfile
from pathlib import Path

from bench_chart import ROOT, run_once

TEST_DATA = Path(os.environ.get("SKINK_TEST_DATA", ROOT.parent / "shared" / "data"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skink", default=ROOT / "build" / "skink")
    parser.add_argument("--game", type=Path, default=TEST_DATA / "games" / "mineclone2",
                        help="a folder of media, with nodes.json in it")
    parser.add_argument("--beside", help="another skink, to time in the same run")
    options = parser.parse_args()
    for program in filter(None, (options.skink, options.beside)):
        with tempfile.TemporaryDirectory() as scratch:
            for name in ("empty", "full"):
                command = [program, "audit", "--nodes", options.game / "nodes.json",
                           "--media", options.game, "--out", Path(scratch) / name]
                wall, cpu, peak, _ = run_once(command, Path(scratch) / "cache")
                print(f"{program}, shader cache {name}: {wall:.1f} s, {cpu:.1f} s of CPU, "
                      f"{peak:.0f} MB")


if __name__ == "__main__":
    main()
