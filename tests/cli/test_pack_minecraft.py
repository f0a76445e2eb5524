"""A Minecraft pack is read as Minecraft shows it: namespaces, overlays, timing and tints."""

import json

from PIL import Image

from test_pack import BLOCKS, CONVERT, PackTest

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4
ADDON = BLOCKS.replace("minecraft", "addon")


class MinecraftTest(PackTest):
    def setUp(self):
        super().setUp()
        self.write("pack/pack.mcmeta", "{}")

    def composed(self, name):
        """The first texel of what a client would be given for --pack."""
        self.skink("compose", name, "--media", "game", "--pack", "pack", "--texture-map", "map.csv",
                   "--out", "composed.png")
        with Image.open(self.folder / "composed.png") as image:
            return image.convert("RGBA").getpixel((0, 0))

    def assert_gives(self, colour, name="default_stone.png"):
        self.convert(pack=self.zip_pack())
        self.assertEqual((self.result(name)[1], self.composed(name)), (colour, colour))


class Layout(MinecraftTest):
    def test_a_name_means_minecrafts_unless_it_says_otherwise(self):
        self.paint(f"{ADDON}/stone.png", RED)
        self.assert_gives(RED)
        self.paint(f"{BLOCKS}/stone.png", GREEN)
        self.assert_gives(GREEN)
        self.write("map.csv", "pack_block,game_texture\naddon:stone,default_stone.png\n")
        self.assert_gives(RED)

    def test_maps_do_not_cross_namespaces(self):
        self.paint(f"{ADDON}/stone.png", RED)
        self.paint(f"{ADDON}/stone_n.png", BLUE)
        self.paint(f"{BLOCKS}/stone_s.png", GREEN)
        self.convert()
        self.assertEqual([name for name in self.files("out") if ".png" in name],
                         ["default_stone_s.png"])

    def overlay(self, *entries, pack=None):
        self.write("pack/pack.mcmeta", json.dumps({"pack": pack or {"pack_format": 34},
                                                   "overlays": {"entries": entries}}))

    def test_an_overlay_counts_if_its_range_holds_the_packs_format(self):
        self.paint(f"{BLOCKS}/stone.png", RED)
        self.paint(BLOCKS.replace("pack", "pack/over") + "/stone.png", GREEN)
        for formats, applies in (
                ({"formats": 34}, True), ({"formats": 33}, False), ({"formats": [30, 34]}, True),
                ({"formats": [35, 99]}, False), ({"min_format": [34, 0], "max_format": 80}, True),
                ({"formats": {"min_inclusive": 1, "max_inclusive": 33}}, False)):
            self.overlay({"directory": "over", **formats})
            self.assert_gives(GREEN if applies else RED)
        self.overlay({"directory": "over", "min_format": 70, "max_format": 75},
                     pack={"min_format": 65, "max_format": [75, 1]})
        self.assert_gives(GREEN)

    def test_a_later_overlay_wins_file_by_file(self):
        self.paint(f"{BLOCKS}/stone_s.png", WHITE)
        for name, colour in ("a", BLUE), ("b", GREEN):
            self.paint(BLOCKS.replace("pack", f"pack/{name}") + "/stone.png", colour)
        for order, colour in ("ab", GREEN), ("ba", BLUE):
            self.overlay(*({"directory": name, "formats": 34} for name in order))
            self.assert_gives(colour)
            self.assertEqual(self.result("default_stone_s.png")[1], WHITE)

    def test_json_that_cannot_be_read_is_named_with_its_cause(self):
        self.paint(f"{BLOCKS}/stone.png", RED, (16, 32))
        for name, key in ("pack/pack.mcmeta", "overlays"), (f"{BLOCKS}/stone.png.mcmeta", "a"):
            for text, cause in (('// mine\n{"K": {}}', "a comment"), ('{"K": {},\n}', "a comma"),
                                ('{"K": [1, 2, ]}', "a comma"), ('{"K": 1 /* a */}', "a comment"),
                                ('{"K": "a//b,]\\"" x}', "unexpected text")):
                self.write(name, text.replace("K", key))
                self.assert_refused(["pack", "pack", *CONVERT, "out"], name, cause)
            self.write(name, "{}")
        self.write("pack/pack.mcmeta", '{"pack": {},}')
        self.assertRegex(self.convert().stderr, "warning: pack/pack.mcmeta.*a comma")


class Timing(MinecraftTest):
    def play(self, animation, frames, size=(16, 48)):
        strip = Image.new("RGBA", size)
        for number, colour in enumerate((RED, GREEN, BLUE)):
            row, column = divmod(number, size[0] // 16)
            strip.paste(colour, (16 * column, 16 * row, 16 * column + 16, 16 * row + 16))
        (self.folder / BLOCKS).mkdir(parents=True, exist_ok=True)
        for name in "stone", "stone_s":
            strip.save(self.folder / BLOCKS / f"{name}.png")
        self.write(f"{BLOCKS}/stone.png.mcmeta", json.dumps({"animation": animation}))
        self.art("default_stone.png", (16, 16 * frames))
        self.convert()
        return [[self.result(f"default_stone{end}.png", (0, 16 * n))[1] for n in range(frames)]
                for end in ("", "_s")]

    def test_frames_take_their_order_and_their_share_of_the_time(self):
        animation = {"frametime": 2, "frames": [2, {"index": 0, "time": 4}, 7, 1]}
        self.assertEqual(self.play(animation, 4), [[BLUE, RED, RED, GREEN]] * 2)
        self.assertEqual(self.composed("default_stone.png"), BLUE)

    def test_still_art_takes_the_first_that_is_shown(self):
        self.assertEqual(self.play({"frames": [1, 0]}, 1), [[GREEN]] * 2)
        self.assertEqual(self.composed("default_stone.png"), GREEN)

    def test_frames_may_lie_in_a_row_or_a_grid(self):
        self.assertEqual(self.play({}, 3, (48, 16))[0], [RED, GREEN, BLUE])
        self.assertEqual(self.play({"width": 16, "height": 16, "frames": [2, 1]}, 2, (32, 32))[0],
                         [BLUE, GREEN])

    def test_a_companion_follows_its_albedo_at_any_size_and_from_an_overlay(self):
        self.write("pack/pack.mcmeta", json.dumps({
            "pack": {"pack_format": 1},
            "overlays": {"entries": [{"directory": "o", "formats": 1}]}}))
        path = BLOCKS.replace("pack", "pack/o") + "/stone_s.png"
        self.paint(path, RED, (32, 96))
        with Image.open(self.folder / path) as strip:
            strip.paste(WHITE, (0, 64, 32, 96))
            strip.save(self.folder / path)
        self.assertEqual(self.play({"width": 16, "height": 16, "frames": [2, 0]}, 2)[1],
                         [WHITE, WHITE])

    def test_large_frames_over_a_long_strip_stay_within_what_a_gpu_takes(self):
        self.paint(f"{BLOCKS}/stone.png", RED, (64, 128))
        self.write(f"{BLOCKS}/stone.png.mcmeta", '{"animation": {}}')
        self.art("default_stone.png", (16, 16 * 400))
        self.convert()
        self.assertEqual(self.result("default_stone.png"), ((32, 12800), RED))

    def test_only_colours_are_interpolated(self):
        albedo, specular = self.play({"interpolate": True, "frames": [0, 2]}, 4)
        self.assertEqual(albedo, [RED, (128, 0, 128, 255), BLUE, (128, 0, 128, 255)])
        self.assertEqual(specular, [RED, RED, BLUE, BLUE])


class Tints(MinecraftTest):
    def dress(self, block, colour=WHITE, art=(60, 140, 40, 255)):
        self.paint(f"{BLOCKS}/{block}.png", colour)
        self.paint("game/mods/base/textures/default_stone.png", art, (16, 16))
        self.write("map.csv", f"pack_block,game_texture\n{block},default_stone.png\n")

    def test_grey_blocks_take_the_colours_of_the_plains(self):
        for block, colour in (("grass_block_top", (0x91, 0xBD, 0x59)), ("stone", (255, 255, 255)),
                              ("leaves_oak", (0x77, 0xAB, 0x2F)), ("lily_pad", (0x20, 0x80, 0x30)),
                              ("water_still", (0x3F, 0x76, 0xE4))):
            self.dress(block, (255, 255, 255, 180))
            self.assert_gives((*colour, 180))

    def test_the_packs_colormap_is_followed(self):
        self.dress("grass_block_top", (128, 128, 128, 255))
        colours = Image.new("RGB", (256, 256), "red")
        colours.putpixel((50, 173), (20, 200, 100))
        (self.folder / BLOCKS / "../colormap").mkdir()
        colours.save(self.folder / BLOCKS / "../colormap/grass.png")
        self.assert_gives((10, 100, 50, 255))

    def test_a_little_colour_in_the_image_is_tinted_too(self):
        self.dress("water_still", (170, 255, 255, 255))
        self.assert_gives((42, 0x76, 0xE4, 255))

    def test_nothing_is_tinted_twice(self):
        self.dress("water_still", (40, 60, 200, 255))
        self.assert_gives((40, 60, 200, 255))
        self.dress("oak_leaves", art="grey")
        self.assert_gives(WHITE)

    def test_node_definitions_say_what_the_game_tints(self):
        tile = "default_stone.png"
        for art, node, is_tinted in (
                ("green", {"tiles": [tile], "color": "#48B518"}, False),
                ("green", {"tiles": [tile + "^[multiply:green"]}, False),
                ("grey", {"tiles": [tile + "^[colorize:green:99"]}, False),
                ("green", {"tiles": [tile + "^[colorize:black:40"]}, True),
                ("green", {"tiles": [tile + "^(a.png^[multiply:red)"]}, True),
                ("grey", {"tiles": [tile]}, True),
                ("grey", {"tiles": [{"name": tile, "color": "white"}], "palette": "a.png"}, True)):
            self.dress("birch_leaves", art=art)
            nodes = {"default:stone": node, "default:red_dye": {"tiles": [tile], "color": "red"}}
            self.write("nodes.json", json.dumps({"nodes": nodes}))
            self.convert("--nodes", "nodes.json")
            self.assertEqual(self.result(tile)[1], (0x80, 0xA7, 0x55, 255) if is_tinted else WHITE)

    def test_an_albedo_that_luanti_would_crop_keeps_the_arts_size(self):
        self.dress("stone")
        self.paint(f"{BLOCKS}/stone_n.png", BLUE)
        tiles = ["[combine:16x16:0,0=default_stone.png"]
        self.write("nodes.json", json.dumps({"nodes": {"default:a": {"tiles": tiles}}}))
        self.convert("--nodes", "nodes.json")
        self.assertEqual([self.result(f"default_stone{end}.png")[0] for end in ("", "_n")],
                         [(16, 16), (32, 32)])
