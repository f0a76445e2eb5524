"""Hair's two lobes and its wrapped diffuse, where its strands are too fine to see."""

import math

from .lighting import Point, Shading, schlick
from .material import Surface
from .maths import Vec, clamp, mix, smoothstep
from .settings import Settings

ASPECT = 0.35
WRAP = 0.3


def lobe(along: float, across: float, light: Vec, eye: Vec) -> float:
    """Anisotropic GGX times the light's cosine. x runs along the strand, and z is the normal."""
    if light.z <= 0:
        return 0
    half = (light + eye).unit()
    slopes = (half.x / along) ** 2 + (half.y / across) ** 2 + half.z ** 2
    stretch = Vec(along, across, 1)
    masking = light.z * (eye * stretch).length() + eye.z * (light * stretch).length()
    return clamp(0.5 / masking) * light.z / (math.pi * along * across * slopes ** 2)


class HairShading(Shading):
    """A point on an upright face, `down` it from 0 at the roots to 1 at the tips."""

    def __init__(self, dry: Surface, point: Point, settings: Settings, down: float) -> None:
        super().__init__(dry, point, settings)
        self.turn = math.radians(mix(-45, 45, down))

    def shifted_lobe(self, to_light: Vec, shift: float, widening: float) -> float:
        sine, cosine = math.sin(self.turn + shift), math.cos(self.turn + shift)
        normal = self.point.normal * cosine - self.point.up * sine
        axes = (normal.cross(self.point.right), self.point.right, normal)
        light, eye = (Vec(*map(each.dot, axes)) for each in (to_light, self.point.to_eye))
        alpha = min(1, self.surface.roughness + 0.15 * self.settings.hair_shader) ** 2
        return math.pi * lobe(alpha * ASPECT * widening, alpha / ASPECT, light, eye)

    def reflected(self, to_light: Vec) -> Vec:
        strands, facing = self.settings.hair_shader, self.point.normal.dot(to_light)
        lobes = (self.surface.albedo * (0.6 * self.shifted_lobe(to_light, 0.14, 1.5))
                 + self.shifted_lobe(to_light, -0.08, 1))
        half = (to_light + self.point.to_eye).unit()
        sheen = (lobes * self.f0.towards(self.f90, schlick(to_light.dot(half)))
                 * self.multiscatter() * (mix(1, 0.5, strands) * smoothstep(0, 0.1, facing)))
        diffuse, plain_sheen = self.lobes(to_light)
        wrapped = max(0, facing + WRAP) / (1 + WRAP) ** 2 * smoothstep(-WRAP, 0, facing)
        return (diffuse.towards(self.diffuse_colour * wrapped, strands)
                + plain_sheen.towards(sheen, max(self.settings.hair, strands)))
