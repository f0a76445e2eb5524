"""Calls the functions of the shaders' library on given numbers."""

import random

from exr import read_exr
from godot_scenes import Vec, unit
from shading import ShadingTest, material


def seeded_units(count, seed, upwards=False):
    source = random.Random(seed)
    found = [unit(Vec(*(source.gauss(0, 1) for _ in range(3)))) for _ in range(count)]
    return [Vec(x, y, abs(z)) if upwards else Vec(x, y, z) for x, y, z in found]


def seeded_points(count, seed, low=0.0, high=1.0):
    source = random.Random(seed)
    return [Vec(*(source.uniform(low, high) for _ in range(3))) for _ in range(count)]


class FunctionTest(ShadingTest):
    def evaluate(self, expressions, *inputs, include=(), helpers="", **keys):
        """For each vec3 expression, its value for each case. A case is one vec3 from each list of
        `inputs`, which an expression knows as a, b and c. A pixel of a wall works out each."""
        count = len(inputs[0])
        text = "".join(f'#include "{name}"\n' for name in include) + helpers + "\n"
        body = ""
        for name, cases in zip("abc", inputs):
            listed = ", ".join(f"vec3({x:.9e}, {y:.9e}, {z:.9e})" for x, y, z in cases)
            text += f"const vec3 ALL_{name}[] = {{{listed}}};\n"
            body += f"vec3 {name} = ALL_{name}[f.pixel.at.x];\n"
        for row, expression in enumerate(expressions):
            body += f"if (f.pixel.at.y == {row}) {{ surface.emission = vec3({expression}); }}\n"
        wall = {"name": "wall", "shape": "quad", "size": [9999, 9999], "material": "paint"}
        self.skink("render", self.wall(size=[count, len(expressions)], objects=[wall], **keys),
                   *self.dressed(text + material(body)), "--planes", "--out", "out")
        planes = read_exr(self.folder / "out/scene/scene_main.exr")
        return [[Vec(*value) for value in zip(*rows)]
                for rows in zip(*(planes[f"emission.{channel}"] for channel in "RGB"))]

    def assert_all_near(self, found, expected, within=1e-5):
        self.assertEqual(len(found), len(expected))
        for each, other in zip(found, expected):
            self.assert_near(each, other if isinstance(other, tuple) else [other] * 3, within)
