"""The chart's numbers have Goanna's shape, and it wears real games' art."""

import json
from pathlib import Path

from harness import CHECK_FAILED, GOOD, ROOT, TEST_DATA, SkinkTest, needs
from PIL import Image, ImageStat

TIMES = ["noon", "afternoon", "dawn", "night"]
MATERIALS = "stone dirt sand gravel snow wood leaves ice gold steel wool glowstone".split()
MINECLONE2 = TEST_DATA / "games" / "mineclone2" / "textures"
MINETEST_GAME = Path("/usr/share/games/minetest/games/minetest_game")


class Chart(SkinkTest):
    def render(self, *words, status=GOOD):
        result = json.loads(self.skink("render", "chart", "--json", *words, status=status).stdout)
        numbers = json.loads((self.folder / "out" / "chart" / "numbers.json").read_text())
        return result["fixtures"][0]["checks"], numbers

    def assert_wears(self, numbers, stone):
        with Image.open(stone) as art:
            red, green, blue = ImageStat.Stat(art.convert("RGB")).mean
        self.assertAlmostEqual(numbers["noon"]["open/stone/top"]["albedo_mean"],
                               0.2126 * red + 0.7152 * green + 0.0722 * blue, places=3)

    def test_it_has_goannas_shape_and_passes_its_15_lines(self):
        checks, numbers = self.render()
        self.assertEqual([check["pass"] for check in checks], [True] * 15)
        self.assertEqual(list(numbers), TIMES)
        rows = ["open", "bay", "dark"]
        cells = {f"{row}/{material}/{face}"
                 for row in rows for material in MATERIALS for face in ("front", "top")}
        for figures in numbers.values():
            self.assertEqual(set(figures),
                             cells | {f"{row}/separability" for row in rows} | {"frame_clip"})
            self.assertEqual(list(figures["bay/gold/top"]),
                             ["rgb", "luma", "clip", "sd", "albedo_sd", "albedo_mean"])
            self.assertLess(set(figures["open/separability"]["pair"].split("/")), set(MATERIALS))
        self.assertEqual({path.name for path in (self.folder / "out" / "chart").glob("*.png")},
                         {f"chart_{time}_{kind}.png" for time in TIMES for kind in ("lit", "dark")})
        self.assert_wears(numbers, ROOT / "fixtures" / "art" / "default_stone.png")

    @needs(MINECLONE2)
    def test_it_wears_mineclone2(self):
        self.assert_wears(self.render("--media", MINECLONE2)[1], MINECLONE2 / "default_stone.png")

    @needs(MINETEST_GAME)
    def test_it_wears_minetest_game_whose_stone_is_too_dark_for_the_night(self):
        checks, numbers = self.render("--media", MINETEST_GAME, status=CHECK_FAILED)
        self.assert_wears(numbers, MINETEST_GAME / "mods/default/textures/default_stone.png")
        self.assertIn("night visible, not day",
                      [check["name"] for check in checks if not check["pass"]])
