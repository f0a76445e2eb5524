"""A real Minecraft pack, converted for Minetest Game."""

import json
from pathlib import Path

from PIL import Image, ImageChops

from harness import CHECK_FAILED, TEST_DATA, SkinkTest, needs

GAME = Path("/usr/share/games/minetest/games/minetest_game")
DATA = TEST_DATA / "games" / "minetest_game"
PACK = TEST_DATA / "games" / "labpbr" / "replete"
MAP = PACK.with_name("replete-minetest_game.csv")


@needs(GAME)
@needs(PACK)
class Replete(SkinkTest):
    def setUp(self):
        super().setUp()
        self.skink("pack", PACK, "--media", GAME, "--texture-map", MAP, "--out", "dressed")

    def view(self, *flags):
        self.skink("view", DATA / "world", "--nodes", DATA / "nodes.json", "--media", GAME,
                   "--eye", "-106,12,646", "--look-at", "-98,11,659", "--range", "24",
                   "--size", "160x90", "--out", "view.png", *flags)
        with Image.open(self.folder / "view.png") as frame:
            return frame.convert("RGB")

    def test_its_only_error_is_one_that_the_pack_had(self):
        report = self.skink("lint", "dressed", "--media", GAME, "--json", status=CHECK_FAILED)
        self.assertEqual([(finding["rule"], Path(finding["file"]).name)
                          for finding in json.loads(report.stdout)["findings"]
                          if finding["severity"] == "error"], [("normal-y", "tnt_side_n.png")])

    def test_it_draws_as_the_pack_does_through_its_map(self):
        dressed = self.view("--pack", "dressed")
        self.assertEqual(dressed, self.view("--pack", PACK, "--texture-map", MAP))
        self.assertIsNotNone(ImageChops.difference(dressed, self.view()).getbbox())
