"""skink pack without a texture map."""

import csv
import json

from PIL import Image

from test_pack import BLOCKS, PackTest


class MatchTest(PackTest):
    def setUp(self):
        super().setUp()
        self.write("pack/pack.mcmeta", "{}")

    def blocks(self, *names, colour="grey"):
        for name in names:
            self.paint(f"{BLOCKS}/{name}.png", colour)

    def arts(self, *names):
        for name in names:
            self.art(f"{name}.png")

    def sprite(self, path):
        image = Image.new("RGBA", (16, 16))
        image.paste("grey", (6, 4, 10, 16))
        image.save(self.folder / path)

    def suggest(self, *flags):
        return self.skink("pack", "pack", "--media", "game", "--suggest", *flags).stdout

    def sure(self, *flags):
        rows = csv.DictReader(line for line in self.suggest(*flags).splitlines() if line[0] != "#")
        return {row["game_texture"][:-4]: row["pack_path"][6:-4] for row in rows}


class Matching(MatchTest):
    def test_names_are_compared_by_their_senses(self):
        pairs = {"default_stone": "stone", "default_wood": "oak_planks", "wool_grey": "gray_wool",
                 "default_junglewood": "jungle_planks", "default_pine_tree_top": "log_spruce_top",
                 "default_mineral_iron": "iron_ore", "default_steel_block": "iron_block",
                 "default_mossycobble": "mossy_cobblestone", "default_brick": "bricks"}
        self.blocks(*pairs.values(), "birch_planks", "cobblestone", "oak_log", "stone_bricks")
        self.arts(*pairs, "default_desert_stone", "default_apple", "default_steel_ingot")
        self.assertEqual(self.sure(), pairs)

    def test_a_tie_is_left_in_doubt(self):
        self.blocks("stone", "red_tulip", "pink_tulip")
        self.arts("flowers_tulip")
        self.assertNotIn("flowers_tulip", self.sure())
        self.assertRegex(self.suggest(), r"\n# flowers_tulip.png,block/red_tulip.png,0\.[0-4]")

    def test_the_look_decides_between_names(self):
        self.blocks("red_tulip", colour="red")
        self.blocks("white_tulip", colour="white")
        for colour in "red", "white":
            self.paint("game/mods/base/textures/flowers_tulip.png", colour, (16, 16))
            self.assertEqual(self.sure()["flowers_tulip"], f"{colour}_tulip")

    def test_a_plant_is_not_taken_for_the_ground(self):
        self.blocks("grass_block_top", "grass_block_side")
        self.sprite(f"{BLOCKS}/grass.png")
        self.arts("default_grass", "default_grass_side")
        self.sprite("game/mods/base/textures/default_grass_1.png")
        self.assertEqual(self.sure(), {"default_grass": "grass_block_top",
                                       "default_grass_1": "grass",
                                       "default_grass_side": "grass_block_side"})

    def test_stages_are_matched_by_how_far_along_they_are(self):
        self.blocks(*(f"wheat_stage{n}" for n in range(7)))
        self.arts("farming_wheat", *(f"farming_wheat_{n}" for n in range(1, 5)))
        self.assertEqual(self.sure(), {f"farming_wheat_{n + 1}": f"wheat_stage{2 * n}"
                                       for n in range(4)})

    def test_a_node_says_what_its_images_are(self):
        self.blocks("stone", "birch_log", "birch_log_top", "oak_log")
        self.arts("x_aa", "x_bb")
        node = {"description": "\x1b(T@x)Birch Log\x1bE\nIt burns",
                "tiles": ["x_aa.png", "x_aa.png", "x_bb.png"]}
        self.write("nodes.json", json.dumps({"nodes": {"x:thing": node}}))
        self.assertEqual(self.sure("--nodes", "nodes.json"),
                         {"x_aa": "birch_log_top", "x_bb": "birch_log"})

    def test_what_only_shares_a_word_with_a_block_is_left(self):
        self.blocks("stone", "oak_log", "snow", "bone_block_side")
        self.arts("rocks_stone_block", "toxic_log", "x_bone", "weather_snow")
        nodes = {"a:stone": {"tiles": ["default_stone.png"]},
                 "rocks:block": {"tiles": ["rocks_stone_block.png"]},
                 "toxic:log": {"description": "Toxic Log", "tiles": ["toxic_log.png"]},
                 "x:bone": {"drawtype": "plantlike", "tiles": ["x_bone.png"]}}
        self.write("nodes.json", json.dumps({"nodes": nodes}))
        self.assertEqual(self.sure("--nodes", "nodes.json"), {"default_stone": "stone"})
        self.assertNotIn("weather_snow", self.sure())

    def test_a_doors_edge_is_not_its_upper_half(self):
        self.blocks("stone", "oak_door_top")
        self.arts("door_wood_top", "door_wood_a")
        node = {"drawtype": "nodebox", "tiles": ["door_wood_top.png"] * 2 + ["door_wood_a.png"]}
        self.write("nodes.json", json.dumps({"nodes": {"x:door": node}}))
        self.assertEqual(self.sure("--nodes", "nodes.json"), {"door_wood_a": "oak_door_top"})

    def test_a_block_of_another_shape_is_not_offered(self):
        self.blocks("stone", "oak_door")
        self.art("doors_door_wood.png", (38, 32))
        self.assertNotIn("door", self.suggest())

    def test_a_pack_dresses_a_game_as_its_suggested_map_does(self):
        self.blocks("stone", "red_tulip", "pink_tulip", colour="red")
        self.arts("flowers_tulip")
        self.skink("pack", self.zip_pack(), "--media", "game", "--out", "at_once")
        self.write("map.csv", self.suggest())
        self.assertIn("1 textures", self.convert(pack="pack.zip").stdout)
        self.assertEqual(self.files("at_once"), self.files("out"))

    def test_refusals(self):
        self.blocks("stone_bricks")
        words = ["pack", "pack", "--media", "game"]
        self.assert_refused([*words, "--out", "out"], "no block of pack is a sure match")
        self.assert_refused(words, "--out is required")
        self.assert_refused(["pack", "pack", "--out", "out"], "--media")
        self.assert_refused([*words, "--suggest", "--page", "map.csv"], "map.csv", ".html")
        self.write("mine.html", "my own page")
        self.assert_refused([*words, "--suggest", "--page", "mine.html"], "mine.html")
        self.assertFalse((self.folder / "out").exists())
