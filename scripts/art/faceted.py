"""Art for the texture fixtures, whose lit colours can be worked out on paper.

Colours are plain, and every facet is flat or leans by exactly 0.6, which a byte holds. Lengths are
in art texels, with x to the right and y down. The checks expect Burley's diffuse at roughness 1,
within 1.5 levels for the rounding of the albedo, the map and the frame.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from reference.maths import clamp

from .grid import draw
from .texture import ART_SIZE, MAP_PIXELS_PER_TEXEL, NO_EMISSION, Image, Pixel, Texture, byte

Relief = Callable[[float, float], float]
Rectangle = tuple[float, float, float, float]  # left, top, right, bottom

SLOPE = 0.75  # A 3-4-5 triangle's, so the normal leans by 0.6.
HEIGHT_RANGE = 3.0  # From a height of 255 down to 0.
STEP = 1 / 1024  # Far less than a map pixel, so that a slope is taken within one facet.

CLEAR = (0, 0, 0, 0)
BRASS = (230, 190, 100, 255)
CEDAR = (180, 110, 70, 255)
CHALK = (240, 235, 220, 255)
SLATE = (120, 145, 175, 255)
STONE = (200, 195, 185, 255)
VERDIGRIS = (80, 170, 150, 255)


def facet_map(relief: Relief, texels: int = ART_SIZE,
              density: float = MAP_PIXELS_PER_TEXEL) -> Image:
    """The _n map of a relief, with `density` pixels to a texel, green up and no occlusion."""
    size = round(texels * density)
    centres = draw(size, lambda x, y: ((x + 0.5) / density, (y + 0.5) / density))
    top = max(relief(*centre) for centre in centres)

    def pixel(centre: tuple[float, float]) -> Pixel:
        x, y = centre
        right = (relief(x - STEP, y) - relief(x + STEP, y)) / (2 * STEP)
        up = (relief(x, y + STEP) - relief(x, y - STEP)) / (2 * STEP)
        length = math.sqrt(right * right + up * up + 1)
        return (byte((right / length + 1) / 2), byte((up / length + 1) / 2), 255,
                byte(1 - (top - relief(x, y)) / HEIGHT_RANGE))

    return centres.map(pixel)


def plain(colour: Pixel, size: int = ART_SIZE) -> Image:
    return draw(size, lambda x, y: colour)


def matte(emission: int = NO_EMISSION) -> Image:
    """An _s map with an F0 of 0, which leaves no highlight to reckon with."""
    return plain((0, 0, 0, emission))


def inside(rectangle: Rectangle, x: float, y: float) -> float:
    """How far a point is from the nearest side; negative outside."""
    left, top, right, bottom = rectangle
    return min(x - left, right - x, y - top, bottom - y)


def pyramid(base: Rectangle, x: float, y: float) -> float:
    return SLOPE * max(0.0, inside(base, x, y))


def ridges(along: float, period: float) -> float:
    """Rises over the first half of each period, and falls over the second."""
    return SLOPE * (period / 2 - abs(along % period - period / 2))


def covers(rectangle: Rectangle, x: int, y: int) -> bool:
    return inside(rectangle, x + 0.5, y + 0.5) > 0


def slats() -> Texture:
    return Texture(plain(CEDAR), facet_map(lambda x, y: ridges(y, 4)), matte())


def stud() -> Texture:
    """An overlay: a glowing pyramid, and nothing round it."""
    base = (4, 4, 12, 12)
    return Texture(draw(ART_SIZE, lambda x, y: BRASS if covers(base, x, y) else CLEAR),
                   facet_map(lambda x, y: pyramid(base, x, y)), matte(emission=51))


def wash() -> Texture:
    """An overlay without maps: thin paint on the upper half."""
    return Texture(draw(ART_SIZE, lambda x, y: (*VERDIGRIS[:3], 153) if y < 8 else CLEAR))


def sign() -> Texture:
    """A raised F and a pyramid, which each of the eight transforms takes somewhere else."""
    strokes = [(2, 2, 4, 14), (2, 2, 11, 4), (2, 6, 8, 8)]
    base = (8, 9, 14, 15)

    def colour(x: int, y: int) -> Pixel:
        if any(covers(stroke, x, y) for stroke in strokes):
            return CHALK
        return BRASS if covers(base, x, y) else SLATE

    def relief(x: float, y: float) -> float:
        letter = SLOPE * clamp(max(inside(stroke, x, y) for stroke in strokes), 0, 0.5)
        return letter + pyramid(base, x, y)

    return Texture(draw(ART_SIZE, colour), facet_map(relief))


def knob() -> Texture:
    """A part for [combine, with a map twice as fine as the others."""
    return Texture(plain(BRASS, 6), facet_map(lambda x, y: pyramid((0, 0, 6, 6), x, y), 6, 16))


def label() -> Texture:
    """A part without maps."""
    return Texture(plain(CHALK, 6))


def slab() -> Texture:
    """Dressed stone with a bevelled edge."""
    edge = (0, 0, ART_SIZE, ART_SIZE)
    return Texture(plain(STONE), facet_map(lambda x, y: min(pyramid(edge, x, y), SLOPE * 1.5)))


def rune() -> Texture:
    """A cut: an L with sloping walls and a flat floor, in an image that shows nothing."""
    strokes = [(3, 3, 8, 13), (3, 8, 13, 13)]

    def relief(x: float, y: float) -> float:
        return -SLOPE * clamp(max(inside(stroke, x, y) for stroke in strokes), 0, 1.5)

    return Texture(plain(CLEAR), facet_map(relief))


def reeds(density: float) -> Texture:
    """A chequer with a whole ridge inside each texel, which a layer of the art's size loses."""
    return Texture(draw(ART_SIZE, lambda x, y: VERDIGRIS if (x // 4 + y // 4) % 2 else CHALK),
                   facet_map(lambda x, y: ridges(y, 1), density=density))


def beacon() -> Texture:
    """Four frames, two by two, of a pyramid that goes clockwise from the top left corner."""
    bases = [(1, 1, 7, 7), (25, 1, 31, 7), (9, 25, 15, 31), (17, 25, 23, 31)]
    size = 2 * ART_SIZE
    return Texture(
        draw(size, lambda x, y: BRASS if any(covers(base, x, y) for base in bases) else SLATE),
        facet_map(lambda x, y: max(pyramid(base, x, y) for base in bases), size))


def fine_slab() -> Texture:
    """512 pixels: stripes 1, 2, 4 and 8 pixels wide in one texel of four, and round rivets."""
    density = 32

    def stripe_width(y: float) -> float:
        return (1 << int(4 * y)) / density

    def rivet(x: float, y: float) -> float:
        dx, dy = x % 1 - 0.5, y % 1 - 0.5
        return max(0.0, 0.16 - dx * dx - dy * dy)

    def colour(column: int, row: int) -> Pixel:
        x, y = (column + 0.5) / density, (row + 0.5) / density
        if max(x, y) < 1:
            return STONE if x // stripe_width(y) % 2 else CHALK
        return BRASS if rivet(x, y) > 0 else SLATE

    def relief(x: float, y: float) -> float:
        return ridges(x, 2 * stripe_width(y)) if max(x, y) < 1 else rivet(x, y)

    def repeated(image: Image) -> Image:
        return draw(ART_SIZE * density, lambda x, y: image[x, y])

    return Texture(repeated(draw(2 * density, colour)), repeated(facet_map(relief, 2, density)))


def boss(colour: Pixel) -> Texture:
    base = (2, 2, 14, 14)
    return Texture(draw(ART_SIZE, lambda x, y: colour if covers(base, x, y) else STONE),
                   facet_map(lambda x, y: min(pyramid(base, x, y), HEIGHT_RANGE)))


def green_down(texture: Texture) -> Texture:
    assert texture.normal
    return replace(texture, normal=texture.normal.map(
        lambda pixel: (pixel[0], 255 - pixel[1], pixel[2], pixel[3])))


TEXTURES: dict[str, Callable[[], Texture]] = {
    "faceted_beacon": beacon,
    "faceted_boss": lambda: boss(BRASS),
    "faceted_knob": knob,
    "faceted_label": label,
    "faceted_reeds": lambda: reeds(density=8),
    "faceted_reeds_120": lambda: reeds(density=7.5),
    "faceted_rune": rune,
    "faceted_sign": sign,
    "faceted_slab": slab,
    "faceted_slats": slats,
    "faceted_stud": stud,
    "faceted_wash": wash,
}

# By their paths under fixtures/packs.
PACK_TEXTURES: dict[str, Callable[[], Texture]] = {
    "fine/faceted_slab": fine_slab,
    "green_down/assets/minecraft/textures/block/chiseled_copper":
        lambda: green_down(boss(VERDIGRIS)),
}
