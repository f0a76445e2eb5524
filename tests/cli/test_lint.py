"""Each rule finds its fault in a made pack, and stays silent on the sound twin."""

import json
import math

from harness import CHECK_FAILED, GOOD, SkinkTest
from PIL import Image

SIDE = 32
DIELECTRIC, METAL = (100, 10, 0, 255), (100, 255, 0, 255)


def level(unit):
    return round(255 * (unit + 1) / 2)


def bumps(right=1, up=1, blue_is_z=False):
    """An `_n` of smooth bumps. A sign of -1 turns that channel the wrong way."""
    def texel(x, y):
        u, v = 4 * math.pi * x / SIDE, 4 * math.pi * y / SIDE
        tilt = (-0.6 * right * math.cos(u) * math.sin(v), 0.6 * up * math.sin(u) * math.cos(v))
        z = math.sqrt(1 - tilt[0] ** 2 - tilt[1] ** 2)
        return (*map(level, tilt), level(z) if blue_is_z else 255, level(math.sin(u) * math.sin(v)))

    image = Image.new("RGBA", (SIDE, SIDE))
    image.putdata([texel(x, y) for y in range(SIDE) for x in range(SIDE)])
    return image


def flat(width, height=None, texel=(128, 128, 255, 255)):
    return Image.new("RGBA", (width, height or width), texel)


def enlarged(low, high, resample):
    """A square of one material in another, each channel enlarged alone."""
    image = flat(8, texel=low)
    image.paste(high, (2, 2, 6, 6))
    return Image.merge("RGBA", [band.resize((SIDE, SIDE), resample) for band in image.split()])


class LintTest(SkinkTest):
    def setUp(self):
        super().setUp()
        self.write("pack/LICENSE.txt", "CC0")
        self.write("pack/stone.png", flat(16))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(path, "PNG")
        else:
            path.write_text(content if isinstance(content, str) else json.dumps(content))

    def lint(self, *words, status=GOOD):
        return json.loads(self.skink("lint", "pack", "--json", *words, status=status).stdout)

    def assert_finds(self, expected, *words, status=GOOD):
        findings = self.lint(*words, status=status)["findings"]
        self.assertEqual([(found["rule"], found["file"]) for found in findings
                          if found["severity"] != "note"], expected)
        for found in findings:
            self.assertTrue(found["message"] and found["advice"])


class Maps(LintTest):
    def test_a_sound_pack_has_no_findings(self):
        self.write("pack/stone_n.png", bumps())
        self.write("pack/stone_s.png", enlarged(DIELECTRIC, METAL, Image.NEAREST))
        self.assert_finds([])

    def test_a_channel_against_its_heights(self):
        self.write("pack/stone_n.png", bumps(right=-1))
        self.assert_finds([("normal-x", "stone_n.png")], status=CHECK_FAILED)
        self.write("pack/stone_n.png", bumps(up=-1))
        self.assert_finds([("normal-y", "stone_n.png")], status=CHECK_FAILED)

    def test_green_is_judged_by_the_declared_direction(self):
        self.write("pack/stone_n.png", bumps(up=-1))
        self.assert_finds([], "--normal-y", "down")
        self.write("pack/pack.mcmeta", {})
        self.assert_finds([])
        self.assert_finds([("normal-y", "stone_n.png")], "--normal-y", "up", status=CHECK_FAILED)

    def test_z_in_blue(self):
        self.write("pack/stone_n.png", bumps(blue_is_z=True))
        self.assert_finds([("old-pbr", "stone_n.png")])

    def test_long_normals_count_only_where_the_albedo_shows(self):
        self.write("pack/stone_n.png", flat(16, texel=(255, 255, 255, 255)))
        self.assert_finds([("long-normal", "stone_n.png")])
        self.write("pack/stone.png", flat(16, texel=(9, 9, 9, 0)))
        self.assert_finds([])

    def test_reserved_metals(self):
        for green, is_reserved in ((237, False), (238, True), (254, True), (255, False)):
            self.write("pack/stone_s.png", flat(16, texel=(0, green, 0, 255)))
            self.assert_finds([("reserved-metal", "stone_s.png")] * is_reserved)

    def test_each_category_blurred_by_a_resize(self):
        for low, high in (((0, 10, 0, 255), (0, 230, 0, 255)), ((0, 10, 5, 255), (0, 10, 160, 255)),
                          ((0, 10, 0, 0), (0, 10, 0, 255))):
            self.write("pack/stone_s.png", enlarged(low, high, Image.BILINEAR))
            self.assert_finds([("blurred-category", "stone_s.png")])
            self.write("pack/stone_s.png", enlarged(low, high, Image.NEAREST))
            self.assert_finds([])


class Shapes(LintTest):
    def test_a_companion_needs_art_in_the_pack_or_the_game(self):
        self.write("pack/block/dirt_n.png", flat(64))
        self.assert_finds([("no-art", "block/dirt_n.png")])
        self.write("game/default_dirt.png", flat(16))
        self.write("map.csv", "game_texture,pack_path\ndefault_dirt.png,block/dirt.png\n")
        self.assert_finds([], "--media", "game", "--texture-map", "map.csv")

    def test_art_whose_name_ends_like_a_companions(self):
        self.write("pack/arrow_n.png", flat(16, texel=(255, 255, 255, 255)))
        self.write("game/arrow_n.png", flat(16))
        self.assert_finds([], "--media", "game")

    def test_sizes(self):
        for size, fits in (((48, 48), True), ((1, 1), True), ((24, 24), False), ((64, 32), False)):
            self.write("pack/stone_n.png", flat(*size))
            self.assert_finds([] if fits else [("size", "stone_n.png")])

    def test_strips(self):
        self.write("pack/stone.png", flat(16, 64))
        for frames, agrees in ((4, True), (1, True), (3, False)):
            self.write("pack/stone_s.png", flat(32, 32 * frames))
            self.assert_finds([] if agrees else [("strip-frames", "stone_s.png")])
        self.write("pack/stone_s.png", flat(16, 64))
        self.write("pack/stone.png.mcmeta", {"animation": {"frametime": 2}})
        self.write("pack/stone_s.png.mcmeta", {"animation": {"frametime": 3}})
        self.assert_finds([("strip-frames", "stone_s.png")])


class Cropping(LintTest):
    def assert_cropped(self, tile, *files):
        self.write("nodes.json", {"nodes": {"a:shelf": {"tiles": [tile]}}})
        self.assert_finds([("cropped", file) for file in files], "--media", "game", "--nodes",
                          "nodes.json", status=CHECK_FAILED if files else GOOD)

    def test_only_an_albedo_that_the_tile_would_crop_or_misplace(self):
        for name in ("shelf", "book"):
            self.write(f"game/{name}.png", flat(16))
        self.write("game/stone.png", flat(16))
        self.write("pack/shelf.png", flat(128))
        self.assert_cropped("[combine:16x16:0,0=shelf.png", "shelf.png")
        self.assert_cropped("book.png^(shelf.png^[colorize:red:40)", "shelf.png")
        self.assert_cropped("shelf.png^(book.png^[colorize:red:40)", "shelf.png")
        self.assert_cropped("[combine:16x16:0,0=stone.png")
        self.assert_cropped("[combine:16x16:0,0=shelf.png\\^[resize\\:16x16")
        self.assert_cropped("(shelf.png^[brighten)^book.png")
        self.write("pack/book.png", flat(128))
        self.assert_cropped("shelf.png^(book.png^[colorize:red:40)")


class Whole(LintTest):
    def test_memory_counts_mips_and_the_cap(self):
        self.write("pack/stone_n.png", flat(256))
        chain = {side: 4 * (4 * side * side - 1) // 3 for side in (16, 128, 256)}
        self.assertEqual(self.lint()["memory_bytes"], {"128": chain[16] + chain[128],
                                                       "256": chain[16] + chain[256],
                                                       "512": chain[16] + chain[256]})

    def test_no_licence(self):
        (self.folder / "pack/LICENSE.txt").rename(self.folder / "pack/README.txt")
        self.assert_finds([("no-licence", ".")])

    def test_a_broken_image_does_not_hide_the_rest(self):
        self.write("pack/stone_n.png", "not a picture")
        self.write("pack/stone_s.png", flat(16, texel=(0, 240, 0, 255)))
        self.assert_finds([("unreadable", "stone_n.png"), ("reserved-metal", "stone_s.png")],
                          status=CHECK_FAILED)
        text = self.skink("lint", "pack", status=CHECK_FAILED).stdout
        self.assertRegex(text, r"stone_s.png: warning: .*240.* \[reserved-metal\]\n +Use 230")

    def test_refusals(self):
        (self.folder / "empty").mkdir()
        self.assert_refused(["lint", "empty"], "empty holds no images")
        self.assert_refused(["lint", "gone"], "gone")
        self.assert_refused(["lint", "pack", "--nodes", "nodes.json"], "needs --media")


class Coverage(LintTest):
    def test_it_counts_what_it_checked(self):
        self.write("pack/stone_n.png", flat(16))
        result = self.lint()
        self.assertEqual((result["images"], result["maps"]), (2, 1))

    def test_media_a_map_or_nodes_that_go_unused_are_refused(self):
        words = ["lint", "pack", "--media", "game"]
        self.write("game/init.lua", "")
        self.assert_refused(words, "game holds no images")
        self.write("game/default_stone.png", flat(16))
        self.assert_refused(words, "dresses nothing", "--texture-map")
        self.write("game/stone.png", flat(16))
        self.write("map.csv", "pack_block,game_texture\nstone,defualt_stone.png\n")
        self.assert_refused([*words, "--texture-map", "map.csv"], "'default_stone.png' for")
        self.assert_refused(["lint", "pack", "--texture-map", "map.csv"], "needs --media")
        for nodes, cause in (({}, "no node"), ({"a:b": {"tiles": ["a.png^b.png"]}}, "as a.png")):
            self.write("nodes.json", {"nodes": nodes})
            self.assert_refused([*words, "--nodes", "nodes.json"], "--nodes", cause)

    def test_a_mod_may_go_undressed_but_not_be_wholly_replaced(self):
        self.write("game/stone.png", flat(16))
        self.write("mod/book.png", flat(16))
        media = "--media", "game", "--media", "mod"
        self.assert_finds([], *media)
        self.write("mod/stone.png", flat(16))
        self.assert_refused(["lint", "pack", *media], "game goes unused")

    def test_a_pack_whose_only_maps_would_go_unseen_never_passes(self):
        self.write("pack/rail_normal.png", flat(16))
        self.assert_finds([])
        self.write("pack/stone_normal.png", flat(16))
        self.assert_finds([("misnamed", "stone_normal.png")], status=CHECK_FAILED)
        self.write("pack/dirt/color.png", flat(16))
        self.assert_refused(["lint", "pack"], "no _n or _s", "source form")

    def test_a_namesake_hides_no_image(self):
        self.write("pack/stone_n.png", bumps(up=-1))
        self.write("pack/stone_n.tga", bumps())
        self.write("pack/stone_n.jpg", "not a picture")
        self.assert_finds([("unreadable", "stone_n.jpg"), ("normal-y", "stone_n.png")],
                          status=CHECK_FAILED)

    def test_art_that_cannot_be_read_is_an_error(self):
        self.write("game/stone.png", "not a picture")
        self.assert_finds([("unreadable", ".")], "--media", "game", status=CHECK_FAILED)
