"""skink ab."""

import json

from glowing import GlowingTest


class Comparing(GlowingTest):
    def compare(self, *words):
        (found,) = json.loads(self.skink("ab", self.fixture, "--json", *words).stdout)["fixtures"]
        found["moved"] = {number["name"]: (round(number["a"]), round(number["b"]))
                          for number in found["numbers_moved"]}
        return found

    def test_an_edit_against_the_built_in_shaders(self):
        self.edit_emission("2.0")
        found = self.compare("--shaders", "mine")
        self.assertEqual((found["pixels_changed"], found["share_changed"]), (256, 0.5))
        self.assertEqual(found["moved"], dict.fromkeys(
            ["glow.luma", "glow.rgb[0]", "glow.rgb[1]", "glow.rgb[2]"], (124, 170)))
        self.assertGreater(found["frames"][0]["flip"]["max"], 0)
        for side in "ab":
            self.assertGreater(found[side]["ms"], 0)
        self.assertFalse((self.folder / "out").exists())

    def test_two_sets_of_shaders_and_the_checks_that_each_fails(self):
        self.edit_emission("5.0", "old")
        self.edit_emission("2.0", "new")
        found = self.compare("--a-shaders", "old", "--shaders", "new")
        self.assertEqual(found["moved"]["glow.luma"], (255, 170))
        self.assertEqual([found[side]["failed_checks"] for side in "ab"], [["it glows"], []])

    def test_two_settings_as_text(self):
        said = self.skink("ab", "./fixtures", "--a-set", "emission=2", "--set", "emission=0").stdout
        self.assertIn("glow: 50% of pixels changed (256)", said)
        self.assertIn("number glow.luma: 170 to 0 (-170)", said)
        self.assertRegex(said, r"side b: [\d.]+ ms.*\n +FAIL it glows")

    def test_a_change_that_does_nothing_leaves_no_earlier_map(self):
        self.compare("--set", "emission=2", "--out", "kept")
        for kind in ("a", "b", "difference"):
            self.assertTrue((self.folder / "kept/glow" / kind / "glow_main.png").exists())
        found = self.compare("--tier", "low", "--out", "kept")
        self.assertEqual((found["pixels_changed"], found["moved"]), (0, {}))
        self.assertEqual(list(self.folder.glob("kept/glow/difference/*")), [])

    def test_refusals(self):
        for words, cause in [([], "the sides are the same"),
                             (["--a-set", "glow=1"], "glow"),
                             (["--a-shaders", "absent"], "absent"),
                             (["--tier", "low", "--runs", "0"], "--runs")]:
            self.assert_refused(["ab", self.fixture, *words], cause)
