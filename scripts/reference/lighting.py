"""The radiance that leaves one point of a surface."""

import math
from dataclasses import dataclass

from .material import Surface, rained_on
from .maths import BLACK, WHITE, Vec, clamp, decode_srgb, mix, smoothstep
from .settings import Settings
from .sky import Sky

LAMP_COLOUR = Vec(1, 0.85, 0.6).map(decode_srgb)
LAMP_REACH = 64


@dataclass(frozen=True)
class Point:
    """A place on a face, with the image's axes there and the vertices' light."""

    at: Vec
    normal: Vec
    right: Vec
    up: Vec
    to_eye: Vec
    distance: float
    block: float
    sky: float
    occlusion: float
    in_shadow: bool


@dataclass(frozen=True)
class Lamp:
    at: Vec
    level: float

    def light_at(self, place: Vec) -> Vec:
        squared = (self.at - place).length() ** 2
        window = max(0, 1 - squared / self.level ** 2) ** 2
        return LAMP_COLOUR * (2 * self.level / 14 * window / (1 + squared / 4))


def schlick(cosine: float) -> float:
    return (1 - cosine) ** 5


class Shading:
    """One surface at one point, under any light."""

    def __init__(self, dry: Surface, point: Point, settings: Settings) -> None:
        rain = settings.wetness * max(point.normal.y, 0) * smoothstep(0.55, 0.9, point.sky)
        self.surface, self.point, self.settings = rained_on(dry, rain), point, settings
        right, up = self.surface.tilt
        out = math.sqrt(max(0, 1 - right * right - up * up))
        self.normal = (point.right * right + point.up * up + point.normal * out).unit()
        self.nv = max(self.normal.dot(point.to_eye), 1e-4)
        self.f0 = self.surface.f0()
        self.f90 = clamp(16.5 * sum(self.f0), self.surface.metal)
        self.diffuse_colour = self.surface.albedo * (1 - self.surface.metal)

    def karis_fit(self) -> tuple[float, float]:
        """The shares of F0 and F90 that a uniform sky reflects (Karis, 2014, for mobile)."""
        rough = self.surface.roughness
        grazing = min((1 - rough) ** 2, 2 ** (-9.28 * self.nv)) * (1 - rough)
        grazing += 0.0425 - 0.0275 * rough
        return 1.04 - 0.572 * rough - 1.04 * grazing, 0.022 * rough - 0.04 + 1.04 * grazing

    def multiscatter(self) -> Vec:
        return self.f0 * (1 / sum(self.karis_fit()) - 1) + 1

    def lobes(self, to_light: Vec) -> tuple[Vec, Vec]:
        """Burley's diffuse with the backlight, and the GGX highlight, for a light of 1."""
        nl = max(self.normal.dot(to_light), 0) if self.point.normal.dot(to_light) > 0 else 0
        backlight = self.surface.backlight
        if nl == 0:
            return self.diffuse_colour * backlight, BLACK
        half = (to_light + self.point.to_eye).unit()
        nv, nh, lh = self.nv, self.normal.dot(half), to_light.dot(half)
        retro = 2 * lh * lh * self.surface.roughness - 0.5
        burley = (1 + retro * schlick(nv)) * (1 + retro * schlick(nl)) * nl
        alpha = self.surface.roughness ** 2
        pi_ggx = alpha ** 2 / (nh * nh * (alpha ** 2 - 1) + 1) ** 2
        visibility = clamp(0.5 / mix(2 * nl * nv, nl + nv, alpha))
        fresnel = self.f0.towards(self.f90, schlick(lh))
        return (self.diffuse_colour * (backlight * (1 - burley) + burley),
                fresnel * self.multiscatter() * (pi_ggx * visibility * nl))

    def reflected(self, to_light: Vec) -> Vec:
        return sum(self.lobes(to_light), BLACK)

    def rim(self) -> Vec:
        if not self.surface.is_cloth:
            return BLACK
        sheen = 0.6 * math.pow(1 - self.nv, 16 * (1 - self.surface.roughness))
        return self.diffuse_colour * WHITE.towards(self.surface.albedo, 0.35) * (math.pi * sheen)

    def direct(self, to_light: Vec, unshadowed: float = 1, micro_share: float = 1) -> Vec:
        ao, point = self.surface.ao, self.point
        micro = clamp(abs(self.normal.dot(to_light)) + 2 * ao * ao - 1)
        unshadowed *= mix(1, micro, micro_share * self.settings.micro_shadow)
        room = mix(1, point.occlusion * point.sky, self.settings.vertex_ao_light)
        return (self.reflected(to_light) * unshadowed + self.rim()) * (mix(1, ao, 0.4) * room)

    def sun(self, sky: Sky) -> Vec:
        """A level height field shadows nothing, but its march still displaces micro shadows."""
        point = self.point
        is_marched = (self.surface.height is not None and not sky.is_moonlit
                      and sky.to_light.y > 0.02 and point.normal.dot(sky.to_light) > 0.05)
        traced = self.settings.parallax_shadow * (1 - smoothstep(20, 40, point.distance))
        lit = self.direct(sky.to_light, 1 - self.settings.shadow * point.in_shadow,
                          1 - traced * is_marched)
        return lit * sky.light * smoothstep(0, 0.05, point.sky - point.block)

    def sky_light(self, sky: Sky) -> Vec:
        around = sky.ambient_about(self.normal)
        mirrored = self.normal * (2 * self.nv) - self.point.to_eye
        of_f0, of_f90 = self.karis_fit()
        gloss = (sky.ambient(mirrored.y).towards(around, self.surface.roughness)
                 * (self.f0 * of_f0 + self.f90 * of_f90) * self.multiscatter())
        upward = (1 + self.normal.y) / 2
        fill = self.surface.albedo * sky.fill * (mix(0.6, 1, upward) * mix(0.65, 1, upward))
        openness = self.surface.ao * self.point.occlusion * self.point.sky
        return (self.diffuse_colour * around + gloss + fill) * openness

    def lamp_light(self, lamps: list[Lamp]) -> Vec:
        """Every lamp is taken to be traced and in sight."""
        point = self.point
        baked = smoothstep(LAMP_REACH, 1.5 * LAMP_REACH + 48, point.distance) if lamps else 1
        return sum((self.direct((lamp.at - point.at).unit()) * lamp.light_at(point.at)
                    for lamp in lamps), self.surface.albedo * (point.block * baked))

    def radiance(self, sky: Sky, lamps: list[Lamp]) -> Vec:
        return self.sun(sky) + self.sky_light(sky) + self.lamp_light(lamps) + self.surface.emission
