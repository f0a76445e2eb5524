"""A wall square to the camera, on which a shader's arithmetic can be read off the planes."""

import json

from scenes import SceneTest

# 8 pixels to a node. The wall fills the middle 16 by 16, 4 nodes from the eye, and the sun is
# behind the camera. Linear 0.2 is the level 124.
WALL = {
    "format": "skink-fixture", "version": 1, "size": [32, 24], "tonemap": "linear",
    "camera": {"eye": [0, 0, -4], "look_at": [0, 0, 0], "height": 3},
    "sky": {"sun": [0, 0, -1], "background": 0.2},
    "materials": [{"name": "paint", "color": [255, 0, 0]}],
    "objects": [{"name": "wall", "shape": "quad", "size": [2, 2], "material": "paint"}],
}
MIDDLE = (16, 12)
SKY = (1, 1)


def material(body):
    return f"void material(Fragment f, inout Surface surface) {{ {body} }}\n"


class ShadingTest(SceneTest):
    def put(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def wall(self, **changes):
        return self.write({**WALL, **changes}).name

    def dressed(self, text):
        return "--shaders", self.put("mine.glsl", text)

    def pixel(self, *words, at=MIDDLE, fixture=None):
        done = self.skink("pixel", fixture or self.wall(), f"{at[0]},{at[1]}", "--json", *words)
        return json.loads(done.stdout)

    def plane(self, name, *words, **options):
        return self.pixel(*words, **options)["planes"][name]

    def assert_near(self, found, expected, within=1e-5):
        self.assertEqual(len(found), len(expected))
        for each, other in zip(found, expected):
            self.assertAlmostEqual(each, other, delta=within, msg=f"{found} is not {expected}")
