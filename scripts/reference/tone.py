"""From radiance to sRGB levels."""

from .maths import Vec, clamp, encode_srgb, vec
from .settings import Settings

# Stephen Hill's fit of the ACES reference rendering and output transforms.
ACES_IN = (Vec(0.59719, 0.35458, 0.04823), Vec(0.07600, 0.90834, 0.01566),
           Vec(0.02840, 0.13383, 0.83777))
ACES_OUT = (Vec(1.60475, -0.53108, -0.07367), Vec(-0.10208, 1.10813, -0.00605),
            Vec(-0.00327, -0.07276, 1.07602))
ACES_BIAS = 1.8


def aces_curve(x: float) -> float:
    return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081)


def linear_levels(radiance: Vec) -> Vec:
    return radiance.map(clamp).map(encode_srgb) * 255


def aces_levels(radiance: Vec, settings: Settings) -> Vec:
    exposed = radiance * (settings.exposure * ACES_BIAS)
    fitted = Vec(*(aces_curve(row.dot(exposed)) for row in ACES_IN))
    shown = Vec(*(row.dot(fitted) for row in ACES_OUT))
    shown *= 1 / aces_curve(ACES_BIAS * settings.white)
    graded = vec(0.5).towards(shown.map(clamp).map(encode_srgb), settings.contrast)
    return vec(sum(graded) / 3).towards(graded, settings.saturation).map(clamp) * 255
