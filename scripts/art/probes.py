"""The probes' test cards. Their measures are in texels, so that a check has a closed form."""

from reference.maths import clamp

from .grid import Grid, draw
from .texture import (ART_SIZE, MAP_PIXELS_PER_TEXEL, MAP_SIZE, NO_EMISSION, Image, Pixel,
                      Texture, byte, normal_map)

GREY = (128, 128, 128, 255)
PALE = (217, 217, 217, 255)
SAND = (200, 184, 152, 255)
RED = (208, 72, 56, 255)
GREEN = (72, 168, 88, 255)
BLUE = (48, 96, 208, 255)
YELLOW = (232, 200, 72, 255)
HIDDEN_MAGENTA = (255, 0, 255, 0)

ROUND_CARD_SIZE = 32
PIT_RIM_TEXELS = 2


def plain(size: int, pixel: Pixel) -> Image:
    return draw(size, lambda x, y: pixel)


def from_centre(x: int, y: int) -> tuple[float, float]:
    """Where a round card's pixel lies, to the right and up, in widths of the card."""
    return (x + 0.5) / ROUND_CARD_SIZE - 0.5, 0.5 - (y + 0.5) / ROUND_CARD_SIZE


def is_within(radius: float, x: int, y: int) -> bool:
    right, up = from_centre(x, y)
    return right * right + up * up < radius * radius


def dome() -> Texture:
    """A bump in the normals alone."""
    radius, rim_tilt = 0.42, 0.8

    def normal(x: int, y: int) -> Pixel:
        tilt = rim_tilt / radius if is_within(radius, x, y) else 0
        right, up = from_centre(x, y)
        return byte((right * tilt + 1) / 2), byte((up * tilt + 1) / 2), 255, 255

    return Texture(plain(ROUND_CARD_SIZE, GREY), draw(ROUND_CARD_SIZE, normal))


def disc() -> Texture:
    """No maps: inferred relief must raise the pale disc."""
    return Texture(draw(ROUND_CARD_SIZE, lambda x, y: PALE if is_within(0.252, x, y) else GREY))


def tilt() -> Texture:
    """One shallow normal, at a size of its own so that it shares an array with nothing else."""
    return Texture(plain(8, SAND), plain(8, (166, 128, 255, 255)))


def inset(size: int, x: int, y: int) -> int:
    return min(x, y, size - 1 - x, size - 1 - y)


def target() -> Image:
    """A pale rim, a floor, and a blue mark of 4 by 4 texels in the middle."""
    rings = [PALE] * PIT_RIM_TEXELS + [SAND] * 4 + [BLUE] * 2
    return draw(ART_SIZE, lambda x, y: rings[inset(ART_SIZE, x, y)])


def pit() -> Texture:
    """The target with its floor at height 0, sheer walls and flat normals."""
    rim = PIT_RIM_TEXELS * MAP_PIXELS_PER_TEXEL
    return Texture(target(), draw(
        MAP_SIZE, lambda x, y: (128, 128, 255, 255 if inset(MAP_SIZE, x, y) < rim else 0)))


def holed_pit() -> Texture:
    """The pit made a cut-out by one texel."""
    whole = pit()
    albedo = draw(ART_SIZE, lambda x, y: HIDDEN_MAGENTA if x == y == 3 else whole.albedo[x, y])
    return Texture(albedo, whole.normal)


def basin() -> Texture:
    """The target with sloping walls, whose normals say that it is 0.08 deep."""
    rim = PIT_RIM_TEXELS * MAP_PIXELS_PER_TEXEL
    relief = draw(MAP_SIZE, lambda x, y: clamp(1 - inset(MAP_SIZE, x, y) / rim))
    return Texture(target(), normal_map(relief, depth=0.08))


def quarters() -> Texture:
    """Red and green above, blue and yellow below."""
    return Texture(Grid(2, (RED, GREEN, BLUE, YELLOW)).enlarged(ART_SIZE))


def lattice() -> Texture:
    """Four windows of 4 by 4 texels leave three quarters covered."""
    return Texture(draw(
        ART_SIZE, lambda x, y: HIDDEN_MAGENTA if 2 <= x % 8 < 6 and 2 <= y % 8 < 6 else GREEN))


def dot() -> Texture:
    """One blue texel, at (4, 6), shows how far a tile has shifted."""
    return Texture(draw(ART_SIZE, lambda x, y: BLUE if (x, y) == (4, 6) else SAND))


def chequered(even: Pixel, odd: Pixel) -> Image:
    return draw(ART_SIZE, lambda x, y: odd if (x + y) % 2 else even)


def checker() -> Texture:
    return Texture(chequered((64, 64, 64, 255), (192, 192, 192, 255)))


def extremes() -> Texture:
    """An _s that neither glows nor, when black, shines; anything between its texels does both."""
    return Texture(plain(ART_SIZE, SAND),
                   specular=chequered((120, 0, 0, 0), (120, 255, 255, NO_EMISSION)))


def flecks() -> Texture:
    """One texel in four is metal, yet the mean of the green bytes is a metal's."""
    return Texture(plain(ART_SIZE, SAND), specular=draw(
        ART_SIZE, lambda x, y: (0, 229 if x % 2 or y % 2 else 255, 0, NO_EMISSION)))


def stripes() -> Texture:
    """Four bands of stripes in the occlusion: 1, 2, 4 and 8 pixels wide."""
    size = 512

    def normal(x: int, y: int) -> Pixel:
        width = 1 << (4 * y // size)
        return 128, 128, 255 if x // width % 2 else 55, 255

    return Texture(plain(ART_SIZE, SAND), draw(size, normal))


TEXTURES = {
    "probe_basin": basin,
    "probe_checker": checker,
    "probe_disc": disc,
    "probe_dome": dome,
    "probe_dot": dot,
    "probe_extremes": extremes,
    "probe_flecks": flecks,
    "probe_holed_pit": holed_pit,
    "probe_lattice": lattice,
    "probe_pit": pit,
    "probe_quarters": quarters,
    "probe_stripes": stripes,
    "probe_tilt": tilt,
}
