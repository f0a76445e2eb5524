"""The functions that pick directions and samples, against what their mathematics promises."""

import itertools
import math

from functions import FunctionTest, seeded_points, seeded_units
from godot_scenes import Vec, cross, unit
from models import length, lowbias32

CASES = 24
AXES = seeded_units(CASES - 2, 1) + [Vec(0, 0, 1), Vec(0, 0, -1)]
SAMPLES = seeded_points(CASES, 2, 0.05, 0.95)
EYES = [unit(axis * 1.2 + other) for axis, other in zip(AXES, seeded_units(CASES, 3))]
STEP = 2e-3
NUDGES = ("vec2(0.0)", *(f"vec2({x * STEP}, {y * STEP})"
                         for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))))


def stretches(rows):
    """How much area a mapping makes of the unit square's, from its values at the NUDGES."""
    return [length(cross(right - left, up - down)) / (2 * STEP) ** 2
            for _, right, left, up, down in zip(*rows)]


class Directions(FunctionTest):
    def directions(self, expressions, *inputs):
        return self.evaluate(expressions, *inputs, include=["directions.glsl"])

    def test_a_basis_is_orthonormal_and_right_handed(self):
        axes = AXES + [unit((0.002, 0.003, side)) for side in (1, -1)]
        first, second, third = self.directions([f"basis_about(a)[{i}]" for i in range(3)], axes)
        self.assert_all_near(third, axes)
        self.assert_all_near([cross(*pair) for pair in zip(first, second)], axes)
        self.assert_all_near([cross(*pair) for pair in zip(second, third)], first)

    def test_the_circle_the_sun_and_the_power_heuristic(self):
        turns = [Vec(i / (CASES - 1), 0, 0) for i in range(CASES)]  # a series is worst at its ends
        circle, sun, share = self.directions(
            ["on_circle(c.x), 0.0", "sun_direction(a, b.xy) - a", "mis_share(b.x, b.y)"],
            AXES, SAMPLES, turns)
        angles = [math.tau * (each.x - 0.5) for each in turns]
        self.assert_all_near(circle, [(math.cos(each), math.sin(each), 0) for each in angles], 2e-6)
        self.assert_near([length(each) for each in sun],
                         [math.radians(0.53 / 2) * math.sqrt(u[0]) for u in SAMPLES], 2e-6)
        self.assert_all_near(share, [x * x / (x * x + y * y) for x, y, _ in SAMPLES])

    def test_no_direction_is_drawn_from_straight_behind(self):
        for found in self.directions(["cosine_density(a, -a)", "ggx_density(b.z, a, c, -a)"],
                                     AXES, SAMPLES, EYES):
            self.assert_all_near(found, [0] * CASES, 0)

    def assert_density(self, direction, density, *inputs):
        """A density is one over the solid angle that a small square of samples becomes."""
        drawn = [direction.format(u=f"b.xy + {nudge}") for nudge in NUDGES]
        *rows, stated = self.directions([*drawn, density.format(drawn[0])], *inputs)
        self.assert_near([length(each) for each in rows[0]], [1] * CASES, 1e-4)
        self.assert_near([area * own[0] for area, own in zip(stretches(rows), stated)],
                         [1] * CASES, 0.01)

    def test_cosine_directions_have_their_density(self):
        self.assert_density("cosine_direction(a, {u})", "cosine_density(a, {})", AXES, SAMPLES)

    def test_ggx_directions_have_their_density(self):
        self.assert_density("ggx_direction(0.2 + 0.8 * b.z, a, c, {u})",
                            "ggx_density(0.2 + 0.8 * b.z, a, c, {})", AXES, SAMPLES, EYES)


def mirrored(word):
    return int(f"{word:032b}"[::-1], 2)


def owen_scrambled(word, seed):
    x = mirrored(word)
    x = ((x ^ x * 0x3D20ADEA) + seed) * (seed >> 16 | 1)
    x ^= x * 0x05526C56
    return mirrored((x ^ x * 0x53A22864) % 2 ** 32)


def sobol_pair(pixel, number, pair=0, trace_seed=0):
    seed = lowbias32((lowbias32(2 * pixel + number % 2 + 1) ^ lowbias32(trace_seed))
                     + pair * 0x9E3779B9)
    index = owen_scrambled(number // 2, seed)
    second, column = 0, 1 << 31
    for bit in range(32):
        second, column = second ^ column * (index >> bit & 1), column ^ column >> 1
    seeds = lowbias32(seed), lowbias32(lowbias32(seed))
    return Vec(*((owen_scrambled(word, own) >> 8) / 2 ** 24
                 for word, own in zip((mirrored(index), second), seeds)))


class Sequences(FunctionTest):
    def test_the_samples_are_sobols_shuffled_and_scrambled(self):
        self.assert_modelled(self.cases("""
            seen uint pixel = pick_bits() >> 8;
            seen uint index = pick_bits() >> 16;
            seen uint pair = pick_bits() >> 24;
            seen vec2 u = sample_pair(sequence_of(pixel, index), pair);
            """, include=["sequence.glsl"], settings={"trace_seed": 5}),
            lambda case: {"u": sobol_pair(case.pixel, case.index, case.pair, 5)}, 0)

    def test_each_half_of_a_pixels_samples_is_a_net(self):
        bits = 6
        rows = self.evaluate(
            [f"sample_pair(sequence_of({pixel}u, 2u * uint(a.x) + {half}u), {pair}u), 0.0"
             for pixel, half, pair in ((0, 0, 0), (0, 1, 0), (0, 0, 1), (1, 0, 0), (999, 1, 7))],
            [Vec(i, 0, 0) for i in range(1 << bits)], include=["sequence.glsl"])
        for row, across in itertools.product(rows, range(bits + 1)):
            boxes = {(int(x * 2 ** across), int(y * 2 ** (bits - across))) for x, y, _ in row}
            self.assertEqual(boxes, set(itertools.product(range(2 ** across),
                                                          range(2 ** (bits - across)))))
        self.assertEqual(len({row[0] for row in rows}), len(rows), "they are independent")

    def test_the_scramble_is_lowbias32(self):
        numbers = [0, 1, 2, 65535, 65536, 12345678]
        found, = self.evaluate(["bytes_of(scramble(uint(a.x))).xyw"],
                               [Vec(each, 0, 0) for each in numbers])
        self.assertEqual(found, [tuple(lowbias32(each) >> shift & 255 for shift in (0, 8, 24))
                                 for each in numbers])

    def test_saturate_keeps_to_0_and_1(self):
        found, = self.evaluate(["saturate(a)"], [(-0.5, 0.25, 1.5)] * 4)
        self.assert_all_near(found, [(0, 0.25, 1)] * 4)

    def test_a_sample_that_has_chosen_is_uniform_again(self):
        found, = self.evaluate(
            ["chosen(a.x, a.y)"], SAMPLES, include=["sequence.glsl"],
            helpers="vec3 chosen(float p, float u) { bool did = happens(p, u); "
                    "return vec3(did, u, 0.0); }")
        self.assert_all_near(found, [(1, u / p, 0) if u < p else (0, (u - p) / (1 - p), 0)
                                     for p, u, _ in SAMPLES])
