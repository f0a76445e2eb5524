"""Small scenes for the path tracer, and the closed forms that they are held to."""

import json
import math

from godot_scenes import Vec, cross, dot, unit
from shading import ShadingTest

LAMBERT = {"normal": "none", "specular": [0, 0, 0, 255]}  # an F0 of 0 leaves no highlight
GLOWING = {"normal": "none", "specular": [0, 0, 0, 51]}  # with `emission` 5, it emits its albedo
WHITE = {"name": "white", "color": [255, 255, 255], **LAMBERT}
BLACK = {"name": "black", "color": [0, 0, 0], **LAMBERT}
UP = Vec(0, 1, 0)
BY_BVH = {"SKINK_TRACE_BY_BVH": "1"}


def level(name, material, height, size=(200, 200), at=(0, 0), facing="top", **look):
    return {"name": name, "shape": "quad", "facing": facing, "material": material, "size": size,
            "at": [at[0], height, at[1]], **look}


def looking_down(at=(0, 0), above=0.25, width=0.002):
    """By default it sees one point of a floor, from under whatever lights that."""
    return {"eye": [at[0], above, at[1]], "look_at": [at[0], above - 1, at[1]],
            "up": [0, 0, 1], "height": width}


def scene(materials, objects, **keys):
    return {"format": "skink-fixture", "version": 1, "look": "natural", "size": [16, 16],
            "tonemap": "linear", "camera": looking_down(), "sky": {}, "set": {"emission": 5},
            "materials": materials, "objects": objects, **keys}


def level_corners(height, size, at=(0, 0)):
    return [Vec(at[0] + x * size[0] / 2, height, at[1] + z * size[1] / 2)
            for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def form_factor(corners):
    """Lambert's formula for a polygon above a floor, as seen from the origin."""
    rays = [unit(corner) for corner in corners]
    edges = zip(rays, rays[1:] + rays[:1])
    return abs(sum(math.acos(dot(a, b)) * dot(unit(cross(a, b)), UP) for a, b in edges)) / math.tau


class TraceTest(ShadingTest):
    def radiances(self, fixture, samples, *words, **options):
        """Each frame's mean radiance, in order. With 0 samples, they are raster frames."""
        frames = [{**frame, "name": f"f{i}"} for i, frame in enumerate(fixture.get("frames", [{}]))]
        measures = [{"name": frame["name"], "frame": frame["name"], "kind": "region",
                     "plane": "radiance"} for frame in frames]
        numbers = self.numbers({**fixture, "frames": frames, "measures": measures},
                               *(["--trace", samples] if samples else []), *words, **options)
        return [Vec(*numbers[frame["name"]]["rgb"]) for frame in frames]

    def figures(self, fixture, *words):
        """What the tracer says of each frame."""
        done = self.skink("render", self.write(fixture), "--out", "out", "--json", *words)
        return [frame["trace"] for frame in json.loads(done.stdout)["fixtures"][0]["frames"]]

    def assert_light(self, found, expected, share=0.01):
        """To a share of each channel, or to a measure's last decimal."""
        for each, other in found.pairs(expected):
            self.assertAlmostEqual(each, other, delta=share * other + 1e-5,
                                   msg=f"{found} is not {expected}")
