"""Skins, items and sprites for entities, and the entity probes' test cards."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from .grid import Grid, draw, sketch
from .noise import chance
from .probes import BLUE, GREEN, HIDDEN_MAGENTA, RED, SAND
from .texture import ART_SIZE, IRON, NO_EMISSION, PLAIN_F0, Palette, Pixel, Texture, byte

HAIR_F0 = 12
HAIR_SMOOTHNESS = 107 / 255  # a roughness of 0.58
SKIN_SIZE = 64

SKIN = Palette("a8714f d19a72 e6b58f")
HAIR = Palette("3a2012 6b3d1e 9a6130")
TUNIC = Palette("1f4f5c 2f7584 4d9aa6")
LEATHER = Palette("2e2018 54392a 7a563c")
STEEL = Palette("70767f aab1ba dde2e8")
CLOAK = Palette("6e1c22 a32f33 c9524a")
FLAME = Palette("d9481c f5a623 fff2b0")


@dataclass(frozen=True)
class Texel:
    colour: Pixel = HIDDEN_MAGENTA
    height: float = 1.0
    smoothness: float = 0.1
    reflectance: int = PLAIN_F0
    face: str = ""  # no slope crosses from one to another


def carved(texels: Grid[Texel], pixels_per_texel: int, depth: float) -> Texture:
    """Plateaus with sheer walls, whose normals say that the full height is `depth` nodes."""
    fine = texels.enlarged(texels.size * pixels_per_texel)
    slope_per_difference = depth * ART_SIZE * pixels_per_texel / 2

    def normal(x: int, y: int) -> Pixel:
        here = fine[x, y]
        left, right, above, below = (
            other.height if other.face == here.face else here.height
            for other in (fine[x - 1, y], fine[x + 1, y], fine[x, y - 1], fine[x, y + 1]))
        across, up = (left - right) * slope_per_difference, (below - above) * slope_per_difference
        length = math.sqrt(across * across + up * up + 1)
        return byte((across / length + 1) / 2), byte((up / length + 1) / 2), 255, byte(here.height)

    return Texture(texels.map(lambda texel: texel.colour), draw(fine.size, normal),
                   texels.map(lambda it: (byte(it.smoothness), it.reflectance, 0, NO_EMISSION)))


def net(left: int, top: int, width: int, height: int, depth: int
        ) -> Iterator[tuple[tuple[int, int], str, int, int]]:
    """Each texel of an unfolded box: its place in the skin, its side, and its place on that."""
    sides = {"top": (depth, 0, width, depth), "bottom": (depth + width, 0, width, depth),
             "left": (0, depth, depth, height), "front": (depth, depth, width, height),
             "right": (depth + width, depth, depth, height),
             "back": (2 * depth + width, depth, width, height)}
    for side, (x0, y0, across, down) in sides.items():
        for y in range(down):
            for x in range(across):
                yield (left + x0 + x, top + y0 + y), side, x, y


def lock(x: int, y: int, seed: int) -> Texel:
    level = chance(seed, x, (y + 2 * x) // 5)
    return Texel(HAIR(0.6 + level), 0.7 + 0.25 * level, HAIR_SMOOTHNESS, HAIR_F0)


def head(side: str, x: int, y: int) -> Texel:
    from_face = {"left": 7 - x, "right": x}.get(side, 0)
    fringe = {"top": 8, "back": 7, "bottom": 0, "front": 2 + (x in (0, 1, 7))}
    if y < fringe.get(side, min(7, 3 + from_face)):
        return lock(x, y, len(side))
    if side == "front" and y == 4 and x in (1, 2, 5, 6):
        return Texel((40, 70, 130, 255) if x in (2, 5) else (235, 235, 230, 255), 0.3, 0.7, 15)
    if side == "front" and y == 6 and x in (3, 4):
        return Texel(SKIN(0), 0.35, 0.3)
    return Texel(SKIN(1.1 + 0.4 * chance(1, x, y)), 0.55, 0.3)


def body(side: str, x: int, y: int) -> Texel:
    if y in (8, 9) and side not in ("top", "bottom"):
        is_buckle = side == "front" and x in (3, 4)
        return Texel(STEEL(1.5), 0.7, 0.6, IRON) if is_buckle else Texel(LEATHER(0.8), 0.6, 0.35)
    is_seam = side == "front" and x == 3 and y < 8
    return Texel(TUNIC(0.2 if is_seam else 0.8 + 0.6 * chance(2, x, y)), 0.2 if is_seam else 0.45)


def arm(side: str, x: int, y: int) -> Texel:
    if side == "bottom" or (side != "top" and y > 6):
        return Texel(SKIN(1.1 + 0.4 * chance(3, x, y)), 0.35, 0.3)
    is_badge = side == "front" and x == 0 and y < 3  # shows which way a limb is mirrored
    return Texel(FLAME(1) if is_badge else TUNIC(0.8 + 0.6 * chance(3, x, y)), 0.6)


def leg(side: str, x: int, y: int) -> Texel:
    is_boot = side == "bottom" or y > 7
    return Texel(LEATHER((0.2 if is_boot else 1.3) + 0.5 * chance(4, x, y)),
                 0.6 if is_boot else 0.35, 0.4 if is_boot else 0.1)


def skin() -> Texture:
    """A figure in the usual layout. Only its hair comes near the full height."""
    parts = ((head, (0, 0, 8, 8, 8)), (body, (16, 16, 8, 12, 4)), (arm, (40, 16, 4, 12, 4)),
             (leg, (0, 16, 4, 12, 4)))
    texels = {place: replace(paint(side, x, y), face=f"{paint.__name__} {side}")
              for paint, box in parts for place, side, x, y in net(*box)}
    return carved(draw(SKIN_SIZE, lambda x, y: texels.get((x, y), Texel())), 8, depth=0.05)


def cloak() -> Texture:
    """An overlay for the skin, with no maps."""
    covered = {place for place, side, x, y in net(16, 16, 8, 12, 4)
               if side != "bottom" and (side != "front" or x in (0, 1, 6, 7))}
    return Texture(draw(SKIN_SIZE, lambda x, y: CLOAK(0.7 + 0.6 * chance(5, x, y // 3))
                        if (x, y) in covered else HIDDEN_MAGENTA))


def sword() -> Texture:
    def texel(x: int, y: int) -> Texel:
        along, beside = x - y, x + y - 15
        if -5 <= along <= 14 - abs(beside) and abs(beside) <= 1:
            return Texel(STEEL(1.4 - 0.5 * beside), 0.6 if beside else 1, 0.55, IRON)
        if along in (-7, -6) and abs(beside) <= 5:
            return Texel(FLAME(0.9), 1, 0.4)
        is_grip = -14 <= along < -7 and beside in (0, 1)
        return Texel(LEATHER(1 + beside), 0.8) if is_grip else Texel(height=0.6)

    return carved(draw(ART_SIZE, texel), 8, depth=0.03)


def flames() -> Texture:
    """A sheet of two by two cells. Each leans to its right, and is redder than the one before."""
    flame = sketch("""00000100 00001100 00011100 00112110
                      01123210 01233210 01233210 00122100""")

    def pixel(x: int, y: int) -> Pixel:
        cell = x // flame.size + 2 * (y // flame.size)
        return FLAME((flame[x, y] - 1) * (1 - cell / 4)) if flame[x, y] else HIDDEN_MAGENTA

    return Texture(draw(2 * flame.size, pixel))


def islands(has_hole: bool = False, crest: float = 1.0) -> Texture:
    """One island of 8 by 8 texels, at (8, 8), in a high green sea. Its normals are flat."""

    def texel(x: int, y: int) -> Texel:
        across, down = x - 8, y - 8
        if not (0 <= across < 8 and 0 <= down < 8):
            return Texel(GREEN)
        if has_hole and across in (2, 3) and down in (5, 6):
            return Texel(height=0)
        if across in (2, 3) and down in (2, 3):
            return Texel(RED, crest)
        if across in (4, 5) and down in (4, 5):
            return Texel(BLUE, 0)
        return Texel(SAND, 0 if across in (0, 7) or down in (0, 7) else crest / 2)

    return carved(draw(24, texel), 8, depth=0)


def tresses() -> Texture:
    """Four cards of 8 by 8 texels. Above: level hair, and the same without the mark. Below: hair
    that ends over skin, and a high lock over a low one."""
    hair = Texel(HAIR(1.6), 1, HAIR_SMOOTHNESS, HAIR_F0)

    def texel(x: int, y: int) -> Texel:
        if y < 8:
            return hair if x < 8 else replace(hair, reflectance=HAIR_F0 + 1)
        if y < 12:
            return hair
        return Texel(SKIN(1.3)) if x < 8 else replace(hair, height=0.6)

    return carved(draw(ART_SIZE, texel), 8, depth=0)


TEXTURES: dict[str, Callable[[], Texture]] = {
    "figure_cloak": cloak,
    "figure_flames": flames,
    "figure_holed_islands": lambda: islands(has_hole=True),
    "figure_islands": islands,
    "figure_low_islands": lambda: islands(crest=0.6),
    "figure_skin": skin,
    "figure_sword": sword,
    "figure_tresses": tresses,
}
