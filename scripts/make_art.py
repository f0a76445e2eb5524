#!/usr/bin/env python3
"""Draws the fixtures' textures and their LabPBR maps.

The pixels are the same on every platform and Python version; see art/__init__.py.
"""

import argparse
from collections.abc import Callable, Mapping
from pathlib import Path

from art import crafted, faceted, figures, gems, gallery, natural, png, probes
from art.texture import Texture

Collection = Mapping[str, Callable[[], Texture]]

COLLECTIONS: tuple[Collection, ...] = (
    natural.TEXTURES,
    crafted.TEXTURES,
    faceted.TEXTURES,
    figures.TEXTURES,
    gems.TEXTURES,
    probes.TEXTURES,
    gallery.TEXTURES,
)
FOLDERS: dict[str, tuple[Collection, ...]] = {
    "art": COLLECTIONS, "packs": (faceted.PACK_TEXTURES,)}
FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"


def write(texture: Texture, stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    for suffix, image in texture.images().items():
        stem.with_name(f"{stem.name}{suffix}.png").write_bytes(png.encode(image))


def main() -> None:
    parser = argparse.ArgumentParser(description="Draws the fixtures' textures.")
    parser.add_argument("--out", type=Path, default=FIXTURES, metavar="DIR",
                        help="where to write art/ and packs/ (default: fixtures)")
    out = parser.parse_args().out
    for folder, collections in FOLDERS.items():
        for collection in collections:
            for name, draw in collection.items():
                write(draw(), out / folder / name)


if __name__ == "__main__":
    main()
