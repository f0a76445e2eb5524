"""The energy of hair's highlight, from the reference that hair_probe holds the shader to."""

import math
import sys
import unittest

from harness import ROOT

sys.path.insert(0, str(ROOT / "scripts"))

from reference.hair import ASPECT, lobe  # noqa: E402
from reference.lighting import Point, Shading  # noqa: E402
from reference.material import Surface  # noqa: E402
from reference.maths import BLACK, WHITE, Vec  # noqa: E402
from reference.settings import Settings  # noqa: E402

ROUGHNESS = 0.58
ALPHA = ROUGHNESS ** 2


def over_the_sky(reflected, steps=48):
    total = 0
    for ring in range(steps):
        z = (ring + 0.5) / steps
        radius = math.sqrt(1 - z * z)
        for spoke in range(steps):  # half a turn, since every eye here lies in the plane y = 0
            angle = math.pi * (spoke + 0.5) / steps
            total += reflected(Vec(radius * math.cos(angle), radius * math.sin(angle), z))
    return total * 2 * math.pi / steps ** 2


def eye_at(degrees):
    return Vec(math.sin(math.radians(degrees)), 0, math.cos(math.radians(degrees)))


def ordinary_energy(eye):
    """A white metal has a Fresnel term of 1."""
    point = Point(BLACK, Vec(0, 0, 1), Vec(1, 0, 0), Vec(0, 1, 0), eye, 1, 0, 1, 1, False)
    shading = Shading(Surface(WHITE, roughness=ROUGHNESS, metal=1), point, Settings())
    energy = over_the_sky(lambda light: shading.reflected(light).x / math.pi)
    return energy / shading.multiscatter().x


def hair_energy(eye, widening=1):
    return over_the_sky(lambda light: lobe(ALPHA * ASPECT * widening, ALPHA / ASPECT, light, eye))


class HairEnergyTest(unittest.TestCase):
    def test_the_first_lobe_returns_054(self):
        for degrees in (0, 30, 45):
            self.assertAlmostEqual(hair_energy(eye_at(degrees)), 0.54, delta=0.01)

    def test_the_ordinary_lobe_returns_from_082_to_068(self):
        self.assertAlmostEqual(ordinary_energy(eye_at(0)), 0.82, delta=0.01)
        self.assertAlmostEqual(ordinary_energy(eye_at(60)), 0.68, delta=0.01)

    def test_brown_hair_gives_back_less_with_both_lobes_than_before(self):
        albedo = 0.3
        for eye in map(eye_at, (0, 45, 60)):
            both = hair_energy(eye) + 0.6 * albedo * hair_energy(eye, widening=1.5)
            self.assertLess(both, ordinary_energy(eye))
