#!/usr/bin/env python3
"""What each of the raster pass's approximations costs, against the path tracer: the mean luma over
the traced frame's, and the mean FLIP. It prints the table of docs/looks.md."""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageStat

from bench_audit import TEST_DATA
from bench_chart import ROOT

GAME = TEST_DATA / "games" / "minetest_game"
VIEWS = {
    "hut": "--eye -106,12,645 --look-at -98,11,659 --range 128",
    "room": "--eye -99,10,661 --look-at -96,10,666 --range 64 --time 00:00",
    "forest": "--eye -250,90,727 --look-at -110,2,710",
}
NO_GATHER = "--set gather_range=0"
ROWS = [
    ("", ["hut", "room", "forest"]),
    (NO_GATHER, ["hut", "room", "forest"]),
    (f"{NO_GATHER} --set sky_light=0", ["hut", "forest"]),
    (f"{NO_GATHER} --set vertex_ao=0", ["hut", "forest"]),
    (f"{NO_GATHER} --set sky_fill=0", ["hut", "forest"]),
    ("--set shadowed_lamps=0", ["room"]),
    ("--set lamps=0", ["room"]),
    *((f"--lod {tier}", ["forest"]) for tier in range(6)),
]


def luma(path):
    with Image.open(path) as frame:
        red, green, blue = ImageStat.Stat(frame.convert("RGB")).mean
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skink", default=ROOT / "build" / "skink")
    parser.add_argument("--media", default="/usr/share/games/minetest/games/minetest_game")
    parser.add_argument("--samples", type=int, default=256)
    options = parser.parse_args()

    def draw(view, out, flags):
        return subprocess.check_output(
            [options.skink, "view", GAME / "world", "--nodes", GAME / "nodes.json", "--media",
             options.media, "--size", "320x180", "--out", out, *f"{VIEWS[view]} {flags}".split()],
            text=True)

    def cell(view, folder, flags):
        truth, drawn = folder / f"{view}.png", folder / "raster.png"
        draw(view, drawn, f"{flags} {exposures[view]}")
        compared = subprocess.run([options.skink, "diff", truth, drawn, "--json"],
                                  stdout=subprocess.PIPE, check=False)
        return f"{luma(drawn) / luma(truth):.2f}, {json.loads(compared.stdout)['flip']['mean']:.3f}"

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        exposures = {view: re.search(r"--set exposure=\S+", draw(
            view, folder / f"{view}.png", f"--lod 0 --trace {options.samples}"))[0]
            for view in VIEWS}
        for flags, views in ROWS:
            cells = (cell(view, folder, flags) if view in views else "" for view in VIEWS)
            print(f"| `{flags}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
