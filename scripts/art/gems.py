"""The five kinds of gem, each as an ore's overlay, a block, a tool and a piece of armour.

The kinds share their drawings, so that a check on one place holds for all five. In a drawing, 0 is
nothing, 1 to 5 are the gem from dark to light, and 7 to 9 are wood.
"""

import itertools
from collections.abc import Callable
from functools import cache, partial

from .faceted import SLOPE, facet_map, inside
from .grid import Grid, draw, sketch
from .texture import ART_SIZE, Image, Palette, Pixel, Texture

CLEAR = (0, 0, 0, 0)
WOOD = Palette("3a2614 5c3d20 80592f")
FIRST_WOOD_TONE = 7
CHAMFER_TEXELS = 0.25

PALETTES = {
    "diamond": Palette("1f8f9c 35b8c4 5cdbe0 9cf0f0 d2fcfa"),
    "emerald": Palette("0b6e34 12944a 25bd62 5fe08c aaf5c2"),
    "amethyst": Palette("55308f 7446b5 9866d6 bb90ec e0c4fa"),
    "mese": Palette("9c8408 c4a80e e3cb1e f5e650 fdf79c"),
    "quartz": Palette("a8a29e c0bab6 d6d1cd e9e5e2 faf8f6"),
}

ORE = sketch("""
    0000000000000000
    0000000000045000
    0004540000433200
    0045443000332100
    0443333200021000
    0433332200000000
    0033322100000000
    0002211000000000
    0000000000455000
    0000000004443300
    0000000044333320
    0045000043333220
    0433200003322100
    0032100000211000
    0000000000000000
    0000000000000000
""")

TOOL = sketch("""
    0000000000000000
    0000000000455540
    0000000004544430
    0000000045443320
    0000000454433320
    0000004544333220
    0000045443332210
    0000044433322100
    0000043333221000
    0000993332210000
    0009982222100000
    0099887000000000
    0998870000000000
    0988700000000000
    0877000000000000
    0000000000000000
""")

ARMOUR = sketch("""
    5555400000045554
    5444300000054432
    5443340000543332
    5433334554433321
    4333333443333321
    4333344433333221
    4333445443332221
    4333444333322221
    4333343333222211
    3333333332222211
    3222222222221111
    7777777777777777
    8888889999888888
    7777777777777777
    5444333443333221
    3222221322222111
""")


def painted(gem: Palette, drawing: Grid[int]) -> Texture:
    def colour(tone: int) -> Pixel:
        if tone >= FIRST_WOOD_TONE:
            return WOOD(tone - FIRST_WOOD_TONE)
        return gem(tone - 1) if tone else CLEAR

    return Texture(drawing.map(colour))


def step_cut(x: int, y: int) -> int:
    """A rim, a ring of slopes and a table, lit from the top left."""
    last = ART_SIZE - 1
    inset = min(x, y, last - x, last - y)
    is_lit = x + y < last
    if inset == 0:
        return 5 if is_lit else 1
    if inset < 4:
        return 4 if is_lit else 2
    return 3


@cache
def ore_relief() -> Image:
    """Flat crystals, chamfered where they meet the rock."""

    def height(x: float, y: float) -> float:
        around = itertools.product(range(int(x) - 1, int(x) + 2), range(int(y) - 1, int(y) + 2))
        gaps = [-inside((i, j, i + 1, j + 1), x, y) for i, j in around if not ORE[i, j]]
        return SLOPE * max(0.0, min([CHAMFER_TEXELS, *gaps]))

    return facet_map(height)


def ore(gem: Palette) -> Texture:
    return Texture(painted(gem, ORE).albedo, ore_relief())


FORMS: dict[str, Callable[[Palette], Texture]] = {
    "ore": ore,
    "block": partial(painted, drawing=draw(ART_SIZE, step_cut)),
    "tool": partial(painted, drawing=TOOL),
    "armour": partial(painted, drawing=ARMOUR),
}

# The same pixels under names that are no gem's, to compare the gems with.
PASTES = dict(zip(("cyan", "green", "violet", "yellow", "white"), PALETTES.values()))

TEXTURES: dict[str, Callable[[], Texture]] = {
    f"gem_{kind}_{form}": partial(paint, gem)
    for kind, gem in (PALETTES | PASTES).items() for form, paint in FORMS.items()
}
