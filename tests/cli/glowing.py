"""A fixture whose one figure follows a line of labpbr.glsl, and a way to edit that line."""

import json

from harness import SkinkTest

EMISSION = "emission * present * settings.emission"

# An albedo of 1 that emits 0.2, in the dark: linear 0.2 is the sRGB level 124, and 0.4 is 170.
FIXTURE = {
    "format": "skink-fixture", "version": 1, "size": [32, 16], "tonemap": "linear",
    "camera": {"eye": [0, 0, -2], "look_at": [0, 0, 0], "height": 1},
    "sky": {"background": 0}, "set": {"emission": 1},
    "materials": [{"name": "lamp", "color": [255, 255, 255], "specular": [0, 0, 0, 51]}],
    "objects": [{"name": "lamp", "shape": "quad", "size": [1, 1], "material": "lamp"}],
    "measures": [{"name": "glow", "on": "lamp", "pixels": 3}],
    "checks": [{"name": "it glows", "value": "glow.luma", "min": 100, "max": 200}],
}


class GlowingTest(SkinkTest):
    def setUp(self):
        super().setUp()
        (self.folder / "fixtures").mkdir()
        self.fixture = "fixtures/glow.json"
        (self.folder / self.fixture).write_text(json.dumps(FIXTURE))

    def edit_emission(self, factor, folder="mine"):
        """Returns the file and the number of the line that changed."""
        self.skink("shaders", "labpbr.glsl", "--out", folder)
        path = self.folder / folder / "labpbr.glsl"
        before, _, after = path.read_text().partition(EMISSION)
        self.assertTrue(after, "labpbr.glsl no longer has the line that these tests edit")
        path.write_text(f"{before}{EMISSION} * {factor}{after}")
        return path, before.count("\n") + 1
