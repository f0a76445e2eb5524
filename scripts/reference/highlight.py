"""A sphere's highlight, integrated over the true sphere as an orthographic camera sees it."""

import math
from collections.abc import Callable
from dataclasses import replace

from .fixture import Item, named, point_of, sky_of, surface_of
from .lighting import Shading
from .maths import LUMA, UP, Vec
from .settings import Settings

SPOKES = 12  # over half of the disc, which the plane of the sun and the view mirrors
STEPS = 60
PEAK_STEPS = 400

Luminance = Callable[[float, float], float]


def spoke(luminance: Luminance, start: float, angle: float) -> list[tuple[float, float]]:
    """Distances and luminances from (start, 0) to the unit disc's rim, closest near the start."""
    along, across = math.cos(angle), math.sin(angle)
    reach = math.sqrt(1 - (start * across) ** 2) - start * along
    distances = (reach * (step / STEPS) ** 2 for step in range(STEPS + 1))
    return [(far, luminance(start + far * along, far * across)) for far in distances]


def distance_to_level(samples: list[tuple[float, float]], level: float) -> float:
    for (near, upper), (far, lower) in zip(samples, samples[1:]):
        if lower <= level:
            return near + (far - near) * (upper - level) / (upper - lower)
    return samples[-1][0]


def integrate(luminance: Luminance) -> dict[str, float]:
    """The peak, the share of the disc that is above half of it, and the mean."""
    peak, place = max((luminance(step / PEAK_STEPS, 0), step / PEAK_STEPS)
                      for step in range(PEAK_STEPS))
    spokes = [spoke(luminance, place, math.pi * (turn + 0.5) / SPOKES) for turn in range(SPOKES)]
    area = sum(distance_to_level(samples, peak / 2) ** 2 for samples in spokes)
    total = sum((far * far - near * near) * (upper + lower) / 2 for samples in spokes
                for (near, upper), (far, lower) in zip(samples, samples[1:]))
    return {"peak": peak, "half_peak_area": area / SPOKES, "mean": total / SPOKES}


def expected_highlight(fixture: Item, case: Item) -> dict[str, float]:
    """Of the sphere `on` in the case's `frame`, which only a sun in front of it may light."""
    frame = {**fixture, **named(fixture, "frames", case["frame"])}
    settings, sky = Settings(**frame.get("set", {})), sky_of(frame["sky"])
    sphere = named(fixture, "objects", case["on"])
    surface = surface_of(named(fixture, "materials", sphere["material"]), sphere, settings)
    middle = point_of(sphere, frame["camera"], in_shadow=False)
    sideways = middle.to_eye.cross(sky.to_light).unit()
    sunwards = sideways.cross(middle.to_eye)

    def luminance(x: float, y: float) -> float:
        normal: Vec = (sunwards * x + sideways * y
                       + middle.to_eye * math.sqrt(max(0, 1 - x * x - y * y)))
        point = replace(middle, normal=normal, right=sideways, up=UP)
        return Shading(surface, point, settings).sun(sky).dot(LUMA)

    return integrate(luminance)
