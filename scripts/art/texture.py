"""A texture: an albedo painted from a palette, and its LabPBR maps."""

import math
from dataclasses import dataclass

from reference.maths import clamp, mix

from .grid import Grid, blurred, draw, stretched

Pixel = tuple[int, int, int, int]
Image = Grid[Pixel]

ART_SIZE = 16
MAP_SIZE = 128
MAP_PIXELS_PER_TEXEL = MAP_SIZE // ART_SIZE

# Bytes of the _s map's green and alpha channels.
PLAIN_F0 = 10
IRON = 230
GOLD = 231
NO_EMISSION = 255


@dataclass(frozen=True)
class Texture:
    albedo: Image
    normal: Image | None = None
    specular: Image | None = None

    def images(self) -> dict[str, Image]:
        """The images that there are, by the suffix of their file names."""
        by_suffix = {"": self.albedo, "_n": self.normal, "_s": self.specular}
        return {suffix: image for suffix, image in by_suffix.items() if image}


def byte(share: float) -> int:
    return math.floor(255 * clamp(share) + 0.5)


class Palette:
    """A ramp through colours written as RRGGBB: tone 0 is the first, tone 1 the second."""

    def __init__(self, colours: str) -> None:
        self.colours = [bytes.fromhex(colour) for colour in colours.split()]

    def __call__(self, tone: float) -> Pixel:
        last = len(self.colours) - 1
        tone = clamp(tone, 0, last)
        step = min(math.floor(tone), last - 1)
        red, green, blue = (byte(mix(dark, light, tone - step) / 255)
                            for dark, light in zip(self.colours[step], self.colours[step + 1]))
        return red, green, blue, 255


def normal_map(relief: Grid[float], depth: float) -> Image:
    """The _n map of a relief that measures `depth` nodes from its lowest point to its highest.

    Red leans to the image's right and green to its top. Hollows are occluded.
    """
    height = stretched(relief)
    surroundings = blurred(height, max(1, height.size // 24))
    slope_per_difference = depth * height.size / 2

    def pixel(x: int, y: int) -> Pixel:
        right = (height[x - 1, y] - height[x + 1, y]) * slope_per_difference
        up = (height[x, y + 1] - height[x, y - 1]) * slope_per_difference
        length = math.sqrt(right * right + up * up + 1)
        openness = 1 - 1.2 * max(0.0, surroundings[x, y] - height[x, y])
        return (byte((right / length + 1) / 2), byte((up / length + 1) / 2), byte(openness),
                max(1, byte(height[x, y])))

    return draw(height.size, pixel)


def specular_map(smoothness: Grid[float], reflectance: int = PLAIN_F0, porosity: float = 0.0,
                 emission: Grid[float] | None = None) -> Image:
    """An _s map. `reflectance` is the green byte; the other arguments run from 0 to 1."""

    def pixel(x: int, y: int) -> Pixel:
        glow = round(254 * emission[x, y]) if emission else NO_EMISSION
        return byte(smoothness[x, y]), reflectance, round(64 * porosity), glow

    return draw(smoothness.size, pixel)
