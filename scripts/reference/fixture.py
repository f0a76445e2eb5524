"""Enough of a fixture, as `skink expand` prints it, to shade the middle of a plain quad.

A place that is a formula reads as the origin, so give numbers where lamps or a perspective camera
make the place matter.
"""

from typing import Any

from .hair import HairShading
from .lighting import Lamp, Point, Shading
from .material import Surface, class_texel, with_normal_texel, with_specular_texel
from .maths import BLACK, UP, WHITE, Vec, decode_srgb, vec
from .settings import Settings
from .sky import CHART_SUN_HEIGHTS, Sky, natural_sky, uniform_sky
from .tone import aces_levels, linear_levels

Item = dict[str, Any]

FACINGS = {"top": UP, "bottom": Vec(0, -1, 0), "front": Vec(0, 0, -1)}


def named(fixture: Item, key: str, name: str) -> Item:
    items: list[Item] = fixture[key]
    return {item["name"]: item for item in items}[name]


def colour_of(levels: list[float]) -> Vec:
    return (vec(levels) * (1 / 255)).map(decode_srgb)


def surface_of(material: Item, quad: Item, settings: Settings) -> Surface:
    kind = material.get("class", "none")
    albedo = colour_of(material["color"]) * (colour_of(quad["tint"]) if "tint" in quad else WHITE)
    surface = Surface(albedo, is_cloth=kind == "cloth")
    if material.get("normal", "none") != "none":
        surface = with_normal_texel(surface, material["normal"], settings)
    texel = material.get("specular", class_texel(kind, material.get("emission", 0)))
    return surface if texel == "none" else with_specular_texel(surface, texel, settings)


def sky_of(stated: str | Item) -> Sky:
    if isinstance(stated, str):
        return natural_sky(CHART_SUN_HEIGHTS[stated])
    if "sun_height" in stated:
        return natural_sky(stated["sun_height"])
    given = {"energy": 1 if "sun" in stated else 0, **stated}
    return uniform_sky(**{key: vec(value) for key, value in given.items()})


def point_of(quad: Item, camera: Item, in_shadow: bool) -> Point:
    facing = quad.get("facing", "front")
    normal = vec(FACINGS[facing] if isinstance(facing, str) else facing).unit()
    right = normal.cross(UP).unit() if abs(normal.y) < 1 else Vec(1, 0, 0)
    at = BLACK if any(isinstance(part, str) for part in quad["at"]) else vec(quad["at"])
    eye = vec(camera["eye"])
    to_eye = (eye - (vec(camera["look_at"]) if "height" in camera else at)).unit()
    light = {"block": 0, "sky": 1, "occlusion": 1, **quad.get("light", {})}
    return Point(at, normal, right, right.cross(normal), to_eye, (eye - at).length(),
                 in_shadow=in_shadow,
                 **{key: int(255 * value + 0.5) / 255 for key, value in light.items()})


def settings_of(fixture: Item, case: Item) -> Settings:
    frame = named(fixture, "frames", case["frame"])
    return Settings(**{**fixture.get("set", {}), **frame.get("set", {})})


def expected_radiance(fixture: Item, case: Item) -> Vec:
    """That of the quad `on` in the case's `frame`; of the sky, if the quad is clear.

    A case with `down` is that far down the front of a hairy entity, which only the sun may light.
    """
    settings = settings_of(fixture, case)
    frame = {**fixture, **named(fixture, "frames", case["frame"])}
    sky = sky_of(frame["sky"])
    quad = named(fixture, "entities" if "down" in case else "objects", case["on"])
    material = named(fixture, "materials", quad["material"])
    point = point_of(quad, frame["camera"], case.get("in_shadow", False))
    if material["color"][3:] == [0]:
        return sky.shown(-point.to_eye.y)
    lamps = [Lamp(vec(lamp["at"]), lamp["level"]) for lamp in frame.get("lamps", [])]
    surface = surface_of(material, quad, settings)
    shading = (HairShading(surface, point, settings, case["down"]) if "down" in case
               else Shading(surface, point, settings))
    return shading.radiance(sky, lamps)


def expected_levels(fixture: Item, case: Item) -> Vec:
    radiance = expected_radiance(fixture, case)
    if fixture.get("tonemap") == "linear":
        return linear_levels(radiance)
    return aces_levels(radiance, settings_of(fixture, case))
