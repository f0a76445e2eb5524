#!/usr/bin/env python3
"""Times pack, cap, lint and audit on a pack that dresses every texture of a game, with maps."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from bench_audit import TEST_DATA
from bench_chart import ROOT, run_once


def write_pack(game, side, folder):
    """The game's art, enlarged and with some grain, so that it packs as painted art does."""
    chance = np.random.default_rng(1)
    folder.mkdir()
    for path in sorted(game.rglob("*.png")):
        with Image.open(path) as art:
            size = [length * side // 16 for length in art.size]
            if art.size != (16, 16):
                continue
            albedo = np.array(art.convert("RGBA").resize(size, Image.NEAREST))
        grain = chance.integers(0, 4, (side // 2, side // 2, 1), np.uint8).repeat(2, 0).repeat(2, 1)
        images = {"": albedo ^ grain * np.uint8([1, 1, 1, 0]),
                  "_n": np.uint8([126, 126, 250, 250]) + grain,
                  "_s": np.uint8([60, 10, 0, 255]) + grain * np.uint8([1, 0, 0, 0])}
        for ending, texels in images.items():
            Image.fromarray(texels).save(folder / f"{path.stem}{ending}.png", compress_level=1)
        yield path.name


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs="+", help="any of pack, cap, lint and audit")
    parser.add_argument("--side", type=int, default=512, help="of a texture, in pixels")
    parser.add_argument("--skink", default=ROOT / "build" / "skink")
    parser.add_argument("--game", type=Path, default=TEST_DATA / "games" / "mineclone2",
                        help="a folder of media, with nodes.json in it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch, nodes = Path(folder), ["--nodes", options.game / "nodes.json"]
        pack, rows = scratch / "source", scratch / "map.csv"
        names = list(write_pack(options.game, options.side, pack))
        rows.write_text("game_texture,pack_path\n" + "".join(f"{n},{n}\n" for n in names))
        words = {"pack": [pack, "--texture-map", rows, "--out", scratch / "dressed"],
                 "cap": [pack, "--size", "128", "--out", scratch / "capped"],
                 "lint": [pack],
                 "audit": ["--pack", pack, *nodes, "--out", scratch / "audit"]}
        for name in options.commands:
            command = [options.skink, name, *words[name], "--media", options.game]
            wall, cpu, peak, _ = run_once(command, scratch / "cache")
            print(f"{name}, {len(names)} textures: {wall:.1f} s, {cpu:.1f} s of CPU, {peak:.0f} MB")


if __name__ == "__main__":
    main()
