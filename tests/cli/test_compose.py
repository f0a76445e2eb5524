"""skink compose."""

import base64
import resource

from PIL import Image

from harness import SkinkTest

STONE, STONE_N, STONE_S = (120, 110, 100, 255), (100, 150, 200, 180), (40, 230, 30, 0)
FLAT = (128, 128, 255, 255)


class ComposeTest(SkinkTest):
    def setUp(self):
        super().setUp()
        self.save("media/stone.png", 4, STONE)
        self.save("media/stone_n.png", 16, STONE_N)
        self.save("media/stone_s.png", 8, STONE_S)
        self.save("media/moss.png", 4, (0, 200, 0, 255))

    def save(self, name, side, colour):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        Image.new("RGBA", (side, side), colour).save(path)

    def inline(self, name):
        return "[png:" + base64.b64encode((self.folder / name).read_bytes()).decode()

    def words(self, expression, *flags):
        return ["compose", expression, "--media", "media", "--out", "out/x.png", *flags]

    def compose(self, expression, *flags):
        return self.skink(*self.words(expression, *flags))

    def assert_flat(self, name, side, colour):
        with Image.open(self.folder / "out" / name) as image:
            self.assertEqual(image.size, (side, side))
            self.assertEqual(image.convert("RGBA").getcolors(), [(side * side, colour)])

    def test_writes_the_albedo_and_its_companions(self):
        done = self.compose("stone.png^[transformR90")
        self.assert_flat("x.png", 4, STONE)
        self.assert_flat("x_n.png", 16, (105, 100, 200, 180))
        self.assert_flat("x_s.png", 8, STONE_S)
        self.assertEqual(done.stdout, "out/x.png 4x4\nout/x_n.png 16x16\nout/x_s.png 8x8\n")

    def test_writes_no_companion_that_no_part_has(self):
        self.compose("moss.png")
        self.assertEqual([path.name for path in (self.folder / "out").iterdir()], ["x.png"])

    def test_an_earlier_companion_goes_but_one_of_the_users_own_stays(self):
        self.compose("stone.png")
        self.compose("moss.png")
        self.assertEqual([path.name for path in (self.folder / "out").iterdir()], ["x.png"])
        Image.new("RGB", (1, 1)).save(self.folder / "out/x_n.png")
        before = {path: path.read_bytes() for path in (self.folder / "out").iterdir()}
        self.assert_refused(["compose", "[fill:2x2:red", "--out", "out/x.png"], "out/x_n.png")
        self.assertEqual({path: path.read_bytes() for path in (self.folder / "out").iterdir()},
                         before)

    def test_a_node_tile_keeps_its_maps_under_a_bare_overlay(self):
        self.compose("stone.png^moss.png")
        self.assert_flat("x_n.png", 16, FLAT)
        self.compose("stone.png^moss.png", "--node-tile")
        self.assert_flat("x_n.png", 16, STONE_N)

    def test_a_pack_larger_than_the_art(self):
        self.save("pack/stone.png", 32, (1, 2, 3, 255))
        self.save("pack/stone_n.png", 32, STONE_N)
        plate = "[combine:4x4:0,0=stone.png\\^[resize\\:4x4"
        self.compose(plate, "--pack", "pack", "--normal-y", "down")
        self.assert_flat("x.png", 4, (1, 2, 3, 255))
        self.assert_flat("x_n.png", 32, (100, 105, 200, 180))
        self.compose(plate, "--pack", "pack", "--fine-albedo")
        self.assert_flat("x.png", 32, (1, 2, 3, 255))

    def test_a_tier_or_a_size_caps_the_images(self):
        self.save("pack/stone_n.png", 256, STONE_N)
        for flags, side in [((), 256), (("--tier", "low"), 32), (("--tier", "ultra"), 128),
                            (("--tier", "low", "--set", "texture_size=256"), 64),
                            (("--set", "texture_size=300"), 64)]:
            self.compose("stone.png", "--pack", "pack", *flags)
            self.assert_flat("x_n.png", side, STONE_N)
        self.assert_refused(self.words("stone.png", "--tier", "top"), "top")

    def test_without_companions_a_pack_s_cut_gives_way_to_the_game_s_art(self):
        self.save("pack/moss.png", 4, (0, 0, 0, 0))
        self.save("pack/moss_n.png", 16, (128, 128, 255, 50))
        done = self.compose("stone.png^moss.png", "--pack", "pack", "--no-companions")
        self.assertEqual(done.stdout, "out/x.png 4x4\n")
        self.assert_flat("x.png", 4, (0, 200, 0, 255))
        self.compose("stone.png^moss.png", "--pack", "pack")
        self.assert_flat("x.png", 4, STONE)

    def test_it_never_replaces_an_image_that_it_read(self):
        self.save("pack/stone_n.png", 16, FLAT)
        (self.folder / "alias").symlink_to("media")
        words = ["compose", "stone.png^[invert:r", "--media", "media", "--pack", "pack", "--out"]
        before = {path: path.read_bytes() for path in self.folder.glob("*/*.png")}
        self.assert_refused([*words, "alias/stone.png"], "alias/stone.png", "input")
        self.assert_refused([*words, "pack/stone.png"], "pack/stone_n.png", "input")
        self.assertEqual({path: path.read_bytes() for path in self.folder.glob("*/*.png")}, before)
        self.skink(*words, "media/inverted.png")

    def test_it_writes_no_png_under_another_format_s_name(self):
        self.assert_refused(["compose", "[fill:1x1:red", "--out", "x.jpg"], "x.jpg", "PNG")

    def test_a_minecraft_pack_and_its_texture_map_need_each_other(self):
        self.save("pack/rock.png", 4, FLAT)
        (self.folder / "pack/pack.mcmeta").write_text("{}")
        (self.folder / "map.csv").write_text("pack_block,game_texture\nrock,stone.png\n")
        mapped = ["--texture-map", "map.csv"]
        self.assert_refused(self.words("stone.png", "--pack", "pack"), "needs --texture-map")
        self.skink("compose", "rock.png", "--pack", "pack", "--out", "rock.png")
        self.assertEqual(self.compose("stone.png", "--pack", "pack", *mapped).stderr, "")
        self.assert_refused(self.words("stone.png", *mapped), "map.csv", "pack")

    def test_an_inline_image(self):
        self.compose(self.inline("media/stone.png"))
        self.assert_flat("x.png", 4, STONE)

    def test_a_mistake_is_one_line_and_writes_nothing(self):
        self.assert_refused(self.words("stone.png^[shine"), "offset 10", "modifier '[shine'")
        self.assert_refused(self.words("stone.png^lost.png"), "offset 10", "lost.png")
        self.assert_refused(self.words("stone.png^\n"), "offset 10")
        self.assertFalse((self.folder / "out").exists())

    def test_a_broken_companion_is_named(self):
        (self.folder / "media/moss_n.png").write_text("not an image")
        self.assert_refused(self.words("moss.png"), "'moss.png': media/moss_n.png: not an image")

    def test_carries_on_past_a_missing_image_if_asked(self):
        self.assertIn("lost.png", self.compose("stone.png^lost.png", "--allow-missing").stderr)
        self.assert_flat("x.png", 4, (255, 0, 255, 255))

    def test_huge_expressions_are_refused_in_little_memory(self):
        Image.new("1", (8000, 8000)).save(self.folder / "bomb.png")
        for expression in ["[combine:20000x20000", "(" * 10000 + "stone.png" + ")" * 10000,
                           "[combine:8000x8000" + "^[hsl:9" * 1000, self.inline("bomb.png")]:
            self.assert_refused(self.words(expression), "past the limit")
        most_kib = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        self.assertLess(most_kib, 200 * 1024)
