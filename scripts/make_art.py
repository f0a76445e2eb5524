#!/usr/bin/env python3
"""Draws the fixtures' textures and their LabPBR maps.

The pixels are the same on every platform and Python version; see art/__init__.py.
"""

import argparse
from pathlib import Path

from art import crafted, natural, png

COLLECTIONS = (natural.TEXTURES, crafted.TEXTURES)
FIXTURE_ART = Path(__file__).resolve().parents[1] / "fixtures" / "art"


def main() -> None:
    parser = argparse.ArgumentParser(description="Draws the fixtures' textures.")
    parser.add_argument("--out", type=Path, default=FIXTURE_ART, metavar="DIR",
                        help="where to write the PNGs (default: fixtures/art)")
    folder = parser.parse_args().out
    folder.mkdir(parents=True, exist_ok=True)
    for collection in COLLECTIONS:
        for name, draw in collection.items():
            for suffix, image in draw().images().items():
                (folder / f"{name}{suffix}.png").write_bytes(png.encode(image))


if __name__ == "__main__":
    main()
