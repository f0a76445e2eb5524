#!/usr/bin/env python3
"""Draws the fixtures' textures and their LabPBR maps.

The pixels are the same on every platform and Python version; see art/__init__.py.
"""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from arguments import Parser
from art import crafted, faceted, figures, gems, gallery, natural, png, probes
from art.texture import Texture
from outputs import PNG, Outputs, blaming
from skink_json import BAD_INPUT, GOOD, BadInput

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
    with blaming(stem.parent):
        stem.parent.mkdir(parents=True, exist_ok=True)
    for suffix, image in texture.images().items():
        Outputs().write(stem.with_name(f"{stem.name}{suffix}.png"), PNG, png.encode(image))


def main() -> int:
    parser = Parser("Draws the fixtures' textures.")
    parser.add_argument("--out", type=Path, default=FIXTURES, metavar="DIR",
                        help="where to write art/ and packs/ (default: fixtures)")
    out = parser.parse().out
    try:
        for folder, collections in FOLDERS.items():
            for collection in collections:
                for name, draw in collection.items():
                    write(draw(), out / folder / name)
    except BadInput as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    return GOOD


if __name__ == "__main__":
    sys.exit(main())
