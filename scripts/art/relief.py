"""Reliefs at the size of the maps, shaped after features at the size of the art."""

import math

from reference.maths import clamp

from .grid import Grid, blurred, draw
from .noise import noise
from .texture import MAP_SIZE


def softened(texels: Grid[float], radius: int) -> Grid[float]:
    """A level for each texel, with the steps between them sloped over `radius` map pixels."""
    return blurred(texels.enlarged(MAP_SIZE), radius)


def grain(seed: int) -> Grid[float]:
    """The fine unevenness of rock, in -1..1."""
    coarse, medium, fine = (noise(MAP_SIZE, count, count, seed) for count in (11, 25, 53))
    return draw(MAP_SIZE, lambda x, y: (4 * coarse[x, y] + 2 * medium[x, y] + fine[x, y]) / 7)


def cushions(pieces: Grid[int], radius: int) -> Grid[float]:
    """Each piece of a mosaic as a rounded lump: 0 where pieces meet, and 1 at most."""
    cover = [softened(pieces.map(lambda other: float(other == piece)), radius)
             for piece in sorted(set(pieces))]

    def height(*shares: float) -> float:
        inside = clamp(2 * max(shares) - 1)
        return math.sqrt(inside * (2 - inside))

    return blurred(Grid(MAP_SIZE, tuple(map(height, *cover))), 1)
