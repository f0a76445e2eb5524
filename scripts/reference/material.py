"""From LabPBR bytes or a class to a surface, dry or wet."""

import math
from dataclasses import dataclass, replace

from .maths import BLACK, Vec, clamp, mix, smoothstep, vec
from .settings import Settings

FIRST_METAL = 230
FIRST_SCATTERING = 65
NO_EMISSION = 255
MOST_DIELECTRIC_F0 = 0.16
BARE_SPECULAR = 0.2

# Smoothness and scattering.
CLASSES = {
    "none": (0.20, 0), "stone": (0.12, 0), "wood": (0.22, 0), "leaves": (0.30, 0.5),
    "glass": (0.92, 0), "sand": (0.08, 0), "gravel": (0.10, 0), "snow": (0.35, 0.2),
    "ice": (0.88, 0.35), "soil": (0.05, 0), "metal": (0.55, 0), "cloth": (0.08, 0),
}

# LabPBR 1.3's refractive index n and extinction k, by green byte.
METALS = {
    230: ((2.9114, 2.9497, 2.5845), (3.0893, 2.9318, 2.7670)),
    231: ((0.18299, 0.42108, 1.3734), (3.4242, 2.3459, 1.7704)),
    232: ((1.3456, 0.96521, 0.61722), (7.4746, 6.3995, 5.3031)),
    233: ((3.1071, 3.1812, 2.3230), (3.3314, 3.3291, 3.1350)),
    234: ((0.27105, 0.67693, 1.3164), (3.6092, 2.6248, 2.2921)),
    235: ((1.9100, 1.8300, 1.4400), (3.5100, 3.4000, 3.1800)),
    236: ((2.3757, 2.0847, 1.8453), (4.2655, 3.7153, 3.1365)),
    237: ((0.15943, 0.14512, 0.13547), (3.9291, 3.1900, 2.3808)),
}


@dataclass(frozen=True)
class Surface:
    """The defaults are those of a texture with no companion."""

    albedo: Vec
    is_cloth: bool = False
    tilt: tuple[float, float] = (0, 0)
    ao: float = 1
    height: float | None = None  # a map that is all at 255 has no height field
    roughness: float = 1
    specular: float = BARE_SPECULAR
    metal: float = 0
    metal_tint: Vec = vec(1)
    porosity: float = 0.35
    backlight: Vec = BLACK
    emission: Vec = BLACK

    def f0(self) -> Vec:
        dielectric = vec(MOST_DIELECTRIC_F0 * self.specular ** 2)
        return dielectric.towards(self.albedo * self.metal_tint, self.metal)


def class_texel(name: str, emission: float) -> list[int]:
    smoothness, scattering = CLASSES[name]
    shares = (smoothness, 1 if name == "metal" else 0.04,
              0.2549 + 0.7451 * scattering if scattering else 0, emission or 1)
    return [math.floor(255 * share + 0.5) for share in shares]


def with_normal_texel(surface: Surface, texel: list[int], settings: Settings) -> Surface:
    right, up = ((2 * byte / 255 - 1) * settings.normal for byte in texel[:2])
    return replace(surface, tilt=(right, up), ao=mix(1, texel[2] / 255, settings.ao),
                   height=texel[3] / 255 if texel[3] < 255 else None)


def with_reflectance(surface: Surface, green: int, settings: Settings) -> Surface:
    if green < FIRST_METAL:
        specular = math.sqrt(green / 255 / MOST_DIELECTRIC_F0)
        specular = specular if settings.labpbr_full else min(specular, 1)
        return replace(surface, specular=mix(BARE_SPECULAR, specular, settings.specular))
    if settings.labpbr_full and green in METALS:
        surface = replace(surface, metal_tint=Vec(*(
            ((n - 1) ** 2 + k * k) / ((n + 1) ** 2 + k * k) for n, k in zip(*METALS[green]))))
    return replace(surface, metal=settings.specular,
                   specular=mix(BARE_SPECULAR, 0.5, settings.specular))


def with_specular_texel(surface: Surface, texel: list[int], settings: Settings) -> Surface:
    red, green, blue, alpha = texel
    scattering = max(blue - FIRST_SCATTERING, 0) / (255 - FIRST_SCATTERING)
    glow = 0 if alpha == NO_EMISSION else alpha / 255
    return replace(with_reflectance(surface, green, settings),
                   roughness=clamp(mix(1, 1 - red / 255, settings.roughness), 0.04),
                   porosity=blue / FIRST_SCATTERING if blue < FIRST_SCATTERING else 0,
                   backlight=surface.albedo * scattering * settings.sss,
                   emission=surface.albedo * glow * settings.emission)


def rained_on(surface: Surface, rain: float) -> Surface:
    """`rain` is the wetness that reaches the face. Water stands fully or not at all."""
    height, porosity = surface.height, surface.porosity
    wet = rain * (1 - 0.5 * smoothstep(0.75, 1, height or 0))
    surface = replace(surface, albedo=surface.albedo * (1 - wet * (0.10 + 0.18 * porosity)),
                      roughness=mix(surface.roughness, 0.32, wet * (0.8 - 0.4 * porosity)),
                      specular=mix(surface.specular, 0.4, wet / 2))
    if height is None or rain <= 0.8 or height >= 0.35:
        return surface
    if rain < 1 or height > 0.2:
        raise ValueError("the edge of standing water is not modelled")
    return replace(surface, tilt=(0, 0), roughness=0.06,
                   specular=math.sqrt(0.02 / MOST_DIELECTRIC_F0))
