"""The path tracer against Blender's Cycles, on exported scenes. Run with tests/cli on PYTHONPATH.

Both sides have Lambert's diffuse, or a white GGX metal, which are the materials that they share.
"""

import itertools
import statistics

from cycles import cycles_command
from exr import read_exr
from harness import ROOT
from shading import ShadingTest, material
from traces import GLOWING, LAMBERT, WHITE, level, scene

WIDTH, HEIGHT = 96, 72
REGION_PIXELS = 24  # a side
SAMPLES = 384
BOUNCES = 8
AGREEMENT = 0.02

SETTINGS = {"bounces": BOUNCES, "normal": 0, "ao": 0, "sss": 0, "parallax": 0, "detail": 0,
            "reflection": 0}
DAY = {"sun": [0.4, 0.7, -0.5], "ambient": [0.2, 0.3, 0.45], "background": [0.2, 0.3, 0.45]}
MATT = material("apply_layer(f, surface); surface.specular = surface.rim = 0.0;")


def paint(name, colour):
    return {"name": name, "color": colour, "double_sided": True, **LAMBERT}


def metal(name, smoothness):
    return {**WHITE, "name": name, "specular": [smoothness, 255, 0, 255]}


def nodes(*boxes, **keys):
    """Each box is a node of the gallery's, and two corners."""
    return scene([], [], nodes=str(ROOT / "fixtures" / "nodes" / "gallery.json"),
                 media=[str(ROOT / "fixtures" / "art")],
                 map=[{"node": name if name == "air" else f"gallery:{name}", "at": low, "to": high}
                      for name, low, high in boxes], **keys)


def region_means(rows):
    return [statistics.fmean(each for row in rows[y:y + REGION_PIXELS]
                             for each in row[x:x + REGION_PIXELS])
            for y, x in itertools.product(range(0, HEIGHT, REGION_PIXELS),
                                          range(0, WIDTH, REGION_PIXELS))]


class AgainstCycles(ShadingTest):
    def assert_agreement(self, fixture, eye, look_at, *words):
        fixture = {**fixture, "size": [WIDTH, HEIGHT], "set": SETTINGS,
                   "camera": {"eye": eye, "look_at": look_at, "fov": 55}}
        ours = read_exr(self.render(fixture, "--trace", SAMPLES, "--planes", *words)
                        / "scene_main.exr")
        self.skink("export", "scene.json", "--out", "scene.glb")
        self.run_program(*cycles_command("scene.glb", self.folder / "cycles.exr", SAMPLES, BOUNCES,
                                         matches=True))
        theirs = read_exr(self.folder / "cycles.exr")
        gaps = [own / other - 1 for channel in "RGB" for own, other in
                zip(region_means(ours[f"radiance.{channel}"]), region_means(theirs[channel]))]
        print(f"mean gap {statistics.fmean(gaps):+.2%}, worst {max(gaps, key=abs):+.2%}")
        self.assertTrue(all(abs(gap) < AGREEMENT for gap in gaps), [f"{gap:+.1%}" for gap in gaps])

    def test_a_room_under_a_glowing_panel_with_metal_blocks(self):
        room = {"name": "room", "material": "plaster", "size": [4, 3, 6], "at": [0, 1.5, 0],
                "faces": {"left": {"material": "red"}, "right": {"material": "green"}}}
        blocks = [{"name": name, "material": name, "size": [1, 2 * y, 1], "at": [x, y + 0.01, z],
                   "turn": [0, 25 * x, 0]}
                  for name, x, y, z in (("polished", -0.9, 0.9, 1.6), ("brushed", 0.9, 0.5, 1))]
        materials = [paint("plaster", [220, 220, 210]), paint("red", [200, 70, 60]),
                     paint("green", [70, 180, 80]), metal("polished", 170), metal("brushed", 110),
                     {"name": "panel", "color": [255, 240, 210], **GLOWING}]
        panel = level("panel", "panel", 2.4, (2, 2), (0, 0), facing="bottom")
        self.assert_agreement(scene(materials, [room, panel, *blocks]), [0, 1.4, -2.5], [0, 1, 3])

    def test_a_stained_awning_without_its_highlight(self):
        glass = {"name": "glass", "color": [255, 150, 60, 110], "route": "stained_glass", **LAMBERT}
        objects = [level("ground", "ground", 0), level("awning", "glass", 1.2, (3, 3)),
                   {"name": "wall", "material": "ground", "size": [4, 2, 0.5], "at": [0, 1, 2]}]
        self.skink("shaders", "glass.glsl", "--out", "mine")
        text = (self.folder / "mine" / "glass.glsl").read_text()
        self.put("mine/glass.glsl", text.replace("PANE_SPECULAR = 0.5", "PANE_SPECULAR = 0.0"))
        self.assert_agreement(scene([paint("ground", [190, 190, 190]), glass], objects, sky=DAY),
                              [-1.5, 2.2, -3], [0, 0.4, 0.5], "--shaders", "mine")

    def test_nodes_and_cut_outs_in_the_sun(self):
        yard = nodes(("turf", [-8, -1, -8], [8, -1, 8]), ("wood", [-5, 0, 2], [-1, 3, 5]),
                     ("air", [-4, 0, 2], [-2, 2, 4]), ("leaves", [0, 2, 0], [4, 4, 4]),
                     ("tree", [2, 0, 2], [2, 3, 2]), ("fence", [-4, 0, -1], [-1, 0, -1]),
                     ("grass", [0, 0, -2], [3, 0, -1]), ("stair", [4, 0, 0], [5, 0, 1]), sky=DAY)
        self.assert_agreement(yard, [-1, 2, -6], [0, 1, 2], *self.dressed(MATT))

    def test_a_room_of_nodes_by_torchlight(self):
        torches = [("torch", at, at) for at in ([-2, 0, 3], [3, 0, 1], [0, 0, -3])]
        room = nodes(("stone", [-5, -1, -5], [5, 4, 5]), ("air", [-4, 0, -4], [4, 3, 4]),
                     ("wood", [0, 0, 1], [0, 3, 1]), ("sand", [-4, -1, -4], [4, -1, 4]), *torches)
        self.assert_agreement(room, [-2, 1.5, -4], [0.5, 1, 4], *self.dressed(MATT))
