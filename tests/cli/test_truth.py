"""skink truth, and its report."""

import json

from PIL import Image, ImageStat

from harness import ROOT
from scenes import SceneTest, cube
from test_report import Page

# Without a gather, the raster pass does not know that the lid hides the sky from the cube.
LIDDED = cube(
    version=2, size=[48, 32], supersample=1, sky={"ambient": 1, "background": 0.2},
    set={"gather_range": 0},
    materials=[{"name": "stone", "color": [180, 180, 180], "specular": [0, 0, 0, 255]},
               {"name": "soot", "color": [0, 0, 0], "specular": [0, 0, 0, 255]}],
    objects=[{"name": "cube", "material": "stone"},
             {"name": "lid", "material": "soot", "size": [4, 0.1, 4], "at": [0, 2.55, 0]}])
HIDDEN_BY_THE_LID = 0.5541  # the form factor of a square as high as it is half wide


class Truth(SceneTest):
    def score(self, fixture, *words):
        return json.loads(self.skink("truth", self.write(fixture), "--json", *words).stdout)

    def luma(self, side):
        with Image.open(self.folder / "out/scene" / side / "scene_main.png") as frame:
            red, green, blue = ImageStat.Stat(frame.convert("RGB")).mean
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    def test_a_frame_is_scored_by_the_pictures_that_are_kept(self):
        (frame,) = self.score(LIDDED, "--out", "out")["frames"]
        self.assertAlmostEqual(frame["luma_ratio"], self.luma("raster") / self.luma("traced"), 6)
        self.assertGreater(frame["luma_ratio"], 1.02)
        pair = (f"out/scene/{side}/scene_main.png" for side in ("traced", "raster"))
        compared = json.loads(self.skink("diff", *pair, "--json", status=1).stdout)
        self.assertEqual(frame["flip"]["mean"], compared["flip"]["mean"])

    def test_a_measure_shows_what_the_raster_pass_misses(self):
        top = {"name": "top", "on": "cube/top", "pixels": 3, "plane": "radiance"}
        for range_, ratio in (0, 1 / (1 - HIDDEN_BY_THE_LID)), (256, 1):
            fixture = {**LIDDED, "measures": [top], "set": {"gather_range": range_}}
            measures = {each["name"]: each for each in self.score(fixture)["measures"]}
            self.assertAlmostEqual(measures["top.luma"]["ratio"] / ratio, 1, delta=0.08)

    def test_the_report_shows_both_and_is_no_check(self):
        said = self.skink("truth", self.write(LIDDED), "--trace", "4", "--out", "out").stdout
        self.assertRegex(said, r"frame main: luma ratio 1\.\d+, FLIP mean 0\.\d+\n +traced 4 ")
        self.run_program(ROOT / "scripts/report.py", "out")
        page = Page((self.folder / "out/report.html").read_text(encoding="utf-8"))
        self.assertEqual({image["src"] for image in page.attributes("img")},
                         {f"./scene/{kind}/scene_main.png"
                          for kind in ("traced", "raster", "difference", "flip")})
        self.assertIn("Not a check", (self.folder / "out/summary.md").read_text())

    def test_a_flaw_is_named_with_its_side(self):
        lost = {**LIDDED, "nodes": {"my:lost": {"tiles": ["gone.png"]}},
                "map": [{"node": "my:lost", "at": [-1, 0, 1]}]}
        problems = self.score(lost, "--trace", "1")["problems"]
        self.assertEqual({each["name"] for each in problems if "gone.png" in each["problem"]},
                         {"raster", "traced"})

    def test_refusals(self):
        fixture = self.write(LIDDED)
        self.assert_refused(["truth", fixture, "--planes"], "--out")
        self.assert_refused(["truth", fixture, "--trace", "0"], "--trace")
