"""Which look is drawn, and how a view is exposed."""

import json
import re

from PIL import ImageChops, ImageStat

from scenes import SceneTest, cube
from test_view import CENTRE, FROM_ABOVE, NODES, ViewTest, floor
from worlds import blocks_of, write_world


class ChoosingALook(SceneTest):
    def frame(self, *words, **changes):
        folder = self.render(cube(supersample=1, **changes), *words)
        return (folder / "scene_main.png").read_bytes()

    def test_the_flag_goes_over_the_key_and_that_over_the_version(self):
        goanna, natural = self.frame(version=1), self.frame(version=2)
        self.assertNotEqual(goanna, natural)
        self.assertEqual(self.frame(version=2, look="goanna"), goanna)
        self.assertEqual(self.frame(version=1, look="natural"), natural)
        self.assertEqual(self.frame("--look", "natural", version=2, look="goanna"), natural)
        self.assertEqual(self.frame("--look", "goanna", version=2), goanna)

    def test_a_fixture_is_not_metered(self):
        top = [{"name": "top", "on": "cube/top", "pixels": 3}]
        paint = [{"name": "stone", "color": [255, 255, 255], "specular": [0, 0, 0, 255]}]
        for ambient, level in (0.0144, 32), (0.2159, 128):
            fixture = cube(version=2, sky={"ambient": ambient}, materials=paint, measures=top)
            self.assertAlmostEqual(self.numbers(fixture)["top"]["luma"], level, delta=1)

    def test_refusals(self):
        self.assert_refused(["render", self.write(cube()), "--look", "real"], "real", "natural")
        self.assert_refused(["render", self.write(cube(look="real"))], "scene.json", "look")
        self.assert_refused(["render", self.write(cube()), "--set", "natural=1"], "--look")


class Metering(ViewTest):
    def brightness(self, world, *words):
        return ImageStat.Stat(self.view(world, *FROM_ABOVE, *words).convert("L")).mean[0]

    def exposure(self):
        return float(re.search(r"--set exposure=(\S+)", self.done.stdout)[1])

    def test_the_printed_exposure_draws_the_same_again(self):
        world = self.world(floor())
        metered = self.view(world, *FROM_ABOVE, "--time", "18:20")
        exposure = self.exposure()
        words = (*FROM_ABOVE, "--time", "18:20", "--set")
        again = self.view(world, *words, f"exposure={exposure}")
        self.assertIsNone(ImageChops.difference(metered, again).getbbox())
        self.assertNotIn("exposure", self.done.stdout)
        darker = self.view(world, *words, f"exposure={exposure / 2}")
        self.assertLess(darker.getpixel(CENTRE)[1], metered.getpixel(CENTRE)[1] - 10)

    def test_each_hour_to_noon_is_brighter_and_the_eye_opens_less(self):
        world = self.world(floor())
        seen = [(self.brightness(world, "--time", f"{hour}:00"), self.exposure())
                for hour in (0, 5, 6, 7, 12)]
        for (level, exposure), (later_level, later_exposure) in zip(seen, seen[1:]):
            self.assertGreater(later_level, level)
            self.assertLess(later_exposure, exposure)
        self.assertTrue(20 < seen[0][0] < seen[-1][0] / 2, seen)

    def test_a_cave_of_dark_rock_can_be_read_by_a_torch(self):
        rock = {(x, y, z): ("test:blue", 0, 0) for x in range(16) for y in range(16)
                for z in range(16) if {x, y, z} & {0, 15}}
        world = write_world(self.folder / "cave", blocks_of(rock, fill=("air", 0, 0)))
        pose = ("--eye", "3,3,3", "--look-at", "12,5,14")
        for words in (), ("--trace", "32"):  # and no path slips out through a corner
            self.assertIsNone(self.view(world, *pose, *words).getbbox())
        self.assertGreater(self.view(world, *pose, "--torch").getextrema()[2][0], 60)

    def test_the_goanna_look_is_not_metered(self):
        self.view(self.world(floor()), *FROM_ABOVE, "--look", "goanna")
        self.assertNotIn("exposure", self.done.stdout)


class Diving(ViewTest):
    def test_the_bed_has_the_sun_that_the_water_leaves(self):
        water = {"drawtype": "liquid", "liquidtype": "source", "paramtype": "light",
                 "tiles": ["blue.png^[opacity:160"], "use_texture_alpha": "blend",
                 "liquid_alternative_source": "test:water"}
        nodes = {**NODES, "test:water": water}
        (self.folder / "nodes.json").write_text(json.dumps({"nodes": nodes}))
        world = self.world({**floor(), **{(x, y, z): ("test:water", y + 3, 0) for x in range(16)
                                          for y in range(8, 12) for z in range(16)}})
        words = ("--eye", "8,9,7", "--look-at", "8,7,8", "--time", "12:00", "--size", "24x16",
                 "--set", "exposure=1")
        raster, traced = (ImageStat.Stat(self.view(world, *words, *more)).mean
                          for more in ((), ("--trace", "16")))
        for own, other in zip(raster, traced):
            self.assertAlmostEqual(own, other, delta=12)
