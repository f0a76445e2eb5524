"""The sky's noise, the materials' fields and the tone curves, by their properties or models."""

import itertools
import math

from functions import FunctionTest, seeded_points, seeded_units
from godot_scenes import Vec, clamp, cross, dot, mix
from models import along

CASES = 32
PLACES = seeded_points(CASES, 1, -9, 9)
STEP = 1 / 256


class Fields(FunctionTest):
    def test_cloud_noise_is_smooth_repeats_and_gives_its_own_slope(self):
        places = [Vec(x + (i % 2) * (round(x) - x), y + (i // 2 % 2) * (round(y) - y), 0)
                  for i, (x, y, _) in enumerate(PLACES)]  # many lie between two cells
        moves = ((0, 0), (STEP, 0), (-STEP, 0), (0, STEP), (0, -STEP), (16, 0), (8, 0))
        own, right, left, up, down, again, halfway = self.evaluate(
            [f"cloud_noise(a.xy + vec2{move}, 16u, 5u)" for move in moves], places,
            include=["sky.glsl"])
        slopes = [(each[0], (r[0] - le[0]) / (2 * STEP), (u[0] - d[0]) / (2 * STEP))
                  for each, r, le, u, d in zip(own, right, left, up, down)]
        self.assert_all_near(own, slopes, 0.015)
        self.assert_all_near(again, own, 1e-4)
        self.assertNotEqual(halfway, own)
        values = sorted(each[0] for each in own)
        self.assertTrue(0 <= values[0] < 0.25 and 0.75 < values[-1] <= 1, values)

    def test_a_field_blends_its_cells_and_repeats_with_the_mapblock(self):
        corners = [f"cell_chances(floor(a.xy * 2.0) + vec2({x}, {y}), 2.0, 3u)"
                   for y in (0, 1) for x in (0, 1)]
        *cells, own, again = self.evaluate(
            [*corners, "noise(a.xy, 2.0, 3u)", "noise(a.xy + vec2(16.0, -16.0), 2.0, 3u)"],
            PLACES, include=["field.glsl"])
        eased = [[3 * t * t - 2 * t ** 3 for t in (2 * x % 1, 2 * y % 1)] for x, y, _ in PLACES]
        self.assert_all_near(own, [(a * (1 - x) + b * x) * (1 - y) + (c * (1 - x) + d * x) * y
                                   for (x, y), a, b, c, d in zip(eased, *cells)], 1e-4)
        self.assert_all_near(again, own, 1e-4)
        self.assertEqual(len(set(own)), CASES)

    def test_a_sheet_faces_along_the_nearest_axis_and_is_not_mirrored(self):
        normals = seeded_units(CASES, 2)
        facing, right, down = self.evaluate(
            [f"nearest_sheet(a).{part}" for part in ("normal", "right", "down")], normals,
            include=["field.glsl"])
        self.assert_near([dot(*pair) for pair in zip(facing, normals)],
                         [max(map(abs, each)) for each in normals])
        self.assert_all_near([cross(*pair) for pair in zip(down, right)], facing)
        self.assertEqual({each for each, own in zip(down, facing) if not own[1]}, {(0, -1, 0)})

    def test_lavas_plates_are_voronoi_cells(self):
        around = list(itertools.product(range(-1, 2), repeat=2))
        *chances, found = self.evaluate(
            [*(f"cell_chances(floor(a.xy * PLATE_FREQUENCY) + vec2{step}, PLATE_FREQUENCY, 0u)"
               for step in around), "plate(a.xy)"], PLACES,
            helpers='#define material lava\n#include "lava.glsl"\n#undef material\n'
                    "vec3 plate(vec2 at) { Flow flow; find_plate(at, flow); "
                    "return vec3(flow.lean, flow.depth); }")
        for (x, y, _), own, *middles in zip(PLACES, found, *chances):
            ways = sorted((Vec(2 * x % 1, 2 * y % 1) - step - middle[:2]
                           for step, middle in zip(around, middles)), key=lambda way: dot(way, way))
            self.assert_near(own, [*ways[0], (math.hypot(*ways[1]) - math.hypot(*ways[0])) / 2])


class Sky(FunctionTest):
    def test_the_domes_mean_about_a_normal_is_near_its_integral(self):
        steps = 120
        heights = [Vec(2 * (i + 0.5) / steps - 1, 0, 0) for i in range(steps)]
        shares, means = self.evaluate(["dome_share(a.x)", "dome_share_around(a.x)"], heights)

        def mean_about(normal):
            across = [math.sqrt((1 - y * y) * (1 - normal ** 2)) for y, _, _ in heights]
            return sum(share[0] * max(y * normal + side * math.cos(math.pi * (j + 0.5) / 32), 0)
                       for (y, _, _), side, share in zip(heights, across, shares)
                       for j in range(32)) * 4 / (steps * 32)

        tried = (0, steps // 2, steps - 1)
        self.assert_near([means[i][0] for i in tried], [mean_about(heights[i][0]) for i in tried],
                         0.004)

    def test_the_moon_stands_opposite_the_sun_and_both_set(self):
        heights = [-0.6, -0.3, 0.3, 0.6]
        towards, away = self.evaluate(
            ["in_sky(a, a)", "in_sky(-a, a)"], [Vec(math.sqrt(1 - y * y), y, 0) for y in heights],
            include=["sky.glsl"],
            helpers="vec3 in_sky(vec3 way, vec3 to_sun) { Condition own = shot.conditions[0]; "
                    "own.to_sun = to_sun; own.is_moon = 0; own.sun_disc = vec3(1, 2, 3); "
                    "own.stars = 0.0; return sun_moon_and_stars(way, own); }")
        self.assert_all_near(towards[:2] + away[2:], [0] * 4)
        self.assert_all_near(towards[2:], [Vec(1, 2, 3) * 1.04] * 2, 1e-4)
        self.assertTrue(all(0.1 < each[1] < 0.22 for each in away[:2]), away)


def aces(colour, white):
    """Stephen Hill's fit."""
    def fit(x):
        return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081)

    inner = along(((0.59719, 0.35458, 0.04823), (0.076, 0.90834, 0.01566),
                   (0.0284, 0.13383, 0.83777)), colour * 1.8).map(fit)
    return along(((1.60475, -0.53108, -0.07367), (-0.10208, 1.10813, -0.00605),
                  (-0.00327, -0.07276, 1.07602)), inner) / fit(1.8 * white)


def natural(colour, lift):
    """Its shoulder is a hyperbola that leaves the diagonal at 0.75 and tends to 1."""
    lifted = colour * (1 + 6 * lift * 0.002 / (0.002 + max(colour)))
    peak = max(lifted)
    if peak <= 0.75:
        return lifted
    shown = 1 - 1 / (16 * peak - 8)
    return mix(1, lifted / peak, 5 / (5 + peak - shown)) * shown


def toned(case):
    settings = case.settings
    exposed = case.radiance.map(lambda own: max(own * settings.exposure, 0))
    curved = natural(exposed, settings.lift) if case.is_natural else aces(exposed, settings.white)
    encoded = mix(exposed, curved, settings.aces).map(clamp).map(
        lambda own: 12.92 * own if own <= 0.0031308 else 1.055 * own ** (1 / 2.4) - 0.055)
    return {"colour": mix(0.5, mix(sum(encoded) / 3, encoded, settings.saturation),
                          settings.contrast)}


class Curve(FunctionTest):
    def test_radiance_is_exposed_curved_encoded_and_graded(self):
        settings = dict(exposure=0.7, white=3, aces=0.9, lift=0.4, saturation=1.2, contrast=0.85)
        for look in ("goanna", "natural"):
            with self.subTest(look):
                self.assert_modelled(self.cases("""
                    seen vec3 radiance = pick3(-0.05, 1.0) * exp(pick(-7.0, 4.0));
                    seen vec3 colour = tone_map(radiance);
                    """, include=["tone.glsl"], look=look, settings=settings), toned, 2e-5)

    def test_the_natural_curve_keeps_hue_and_whitens_towards_1(self):
        colour = Vec(1, 0.5, 0.25)
        gains = [0.2, 0.75, 0.7501, 0.8, 1, 2, 6, 50, 1e4]
        found, = self.evaluate(["hue_keeping_curve(a)"], [colour * each for each in gains],
                               include=["tone.glsl"])
        self.assert_all_near(found[:3], [colour * each for each in gains[:3]], 2e-6)
        self.assert_near([(g - b) / (r - b) for r, g, b in found], [1 / 3] * len(gains), 1e-3)
        self.assertEqual(found, sorted(found))
        self.assert_near(found[-1], (1, 1, 1), 1e-3)
        # Of what the shoulder takes off, five units leave half of the colourfulness.
        self.assert_near([(1 - b / r) / 0.75 for r, _, b in found],
                         [5 / (5 + gain - r) for gain, (r, _, _) in zip(gains, found)], 1e-4)

    def test_deep_shade_is_lifted_up_to_sevenfold(self):
        peaks = [1e-9, 0.002, 0.01, 1]
        found, = self.evaluate(["lifted(a, 0.5) / a"], [Vec(0.5, 1, 0.2) * each for each in peaks],
                               include=["tone.glsl"])
        self.assert_all_near(found, [1 + 3 * 0.002 / (0.002 + each) for each in peaks])
