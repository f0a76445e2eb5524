"""The sky's light, by the height of the sun."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from .maths import BLACK, LUMA, UP, Vec, decode_srgb, mix, smoothstep, vec

CHART_SUN_HEIGHTS = {"noon": 0.999, "afternoon": 0.4, "dawn": 0.08, "night": -0.658}
SUNRISE = Vec(0.35, 0, -0.2).unit()
DAY_HORIZON = Vec(0.7529, 0.8471, 1)
DAY_TOP = Vec(0.4745, 0.651, 1) * 0.92
NIGHT_HORIZON = Vec(0.2902, 0.4039, 0.5647)
RINGS = 400


@dataclass(frozen=True)
class Sky:
    """`shown` and `ambient` give the radiance towards a unit vector's y."""

    to_light: Vec
    light: Vec
    fill: Vec
    shown: Callable[[float], Vec]
    ambient: Callable[[float], Vec]
    is_moonlit: bool = False

    def ambient_about(self, normal: Vec) -> Vec:
        """The cosine-weighted mean, summed over rings of equal area about the vertical."""
        total, weights = BLACK, 0.0
        for ring in range(RINGS):
            y = 2 * (ring + 0.5) / RINGS - 1
            weight = ring_cosine(y * normal.y, math.sqrt((1 - y * y) * max(0, 1 - normal.y ** 2)))
            total, weights = total + self.ambient(y) * weight, weights + weight
        return total * (1 / weights)


def ring_cosine(mean: float, swing: float) -> float:
    """The integral of max(0, mean + swing cos t) for t from 0 to pi."""
    if swing <= abs(mean):
        return math.pi * max(mean, 0)
    horizon = math.acos(-mean / swing)
    return mean * horizon + swing * math.sin(horizon)


def uniform_sky(sun: Vec = UP, energy: Vec = BLACK, fill: Vec = BLACK, background: Vec = BLACK,
                ambient: Vec = BLACK) -> Sky:
    return Sky(sun.unit(), energy, fill, lambda y: background, lambda y: ambient)


def natural_sky(sun_height: float) -> Sky:
    day, night = smoothstep(-0.02, 0.18, sun_height), smoothstep(0.02, -0.25, sun_height)
    horizon = DAY_HORIZON.towards(NIGHT_HORIZON, night)
    top = DAY_TOP.towards(BLACK, night)
    energy = mix(0.39, 0.95, day)

    def dome(y: float) -> Vec:
        return horizon.map(decode_srgb).towards(top.map(decode_srgb), math.pow(max(y, 0), 0.45))

    def ambient(y: float) -> Vec:
        radiance = dome(y).towards(dome(y).dot(LUMA), 0.25)
        floor = NIGHT_HORIZON.map(decode_srgb) * 3.5 * night
        return (radiance + floor) * energy * mix(0.082, 0.176, day)

    to_light = SUNRISE * math.sqrt(1 - sun_height ** 2) + UP * sun_height
    colour = Vec(1, 0.62, 0.32).towards(Vec(1, 0.98, 0.94), smoothstep(0, 0.32, sun_height))
    light = colour.map(decode_srgb) * day
    is_moonlit = 0.25 * night > day
    if is_moonlit:
        to_light, light = to_light * -1, Vec(0.6, 0.7, 1).map(decode_srgb) * 0.25 * night
    fill = horizon.towards(vec(max(horizon)), 0.5) * 0.4 * day + NIGHT_HORIZON * 0.64 * night
    return Sky(to_light, light, fill, lambda y: dome(y) * energy, ambient, is_moonlit)
