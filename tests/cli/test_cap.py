import json
import os
import random
import struct

from PIL import Image, PngImagePlugin

from harness import BAD_INPUT, SkinkTest

GREY = (128, 128, 128, 255)
RECORD = ".skink-files.json"


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file() and path.name != RECORD}


class CapTest(SkinkTest):
    """The game's art is 2 texels a side, so size 128 holds a map to 16 pixels."""

    def setUp(self):
        super().setUp()
        self.image("game/mods/default/textures/stone.png", 2)

    def write(self, name, text=""):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def image(self, name, width, height=None, texel=GREY, **options):
        mode = {3: "RGB", 4: "RGBA"}[len(texel)]
        Image.new(mode, (width, height or width), texel).save(self.write(name), **options)

    def words(self, pack="pack", out="out", size=128):
        return ["cap", pack, "--media", "game", "--size", size, "--out", out]

    def cap(self, *more, **options):
        return self.skink(*self.words(**options), *more)

    def result(self, name):
        with Image.open(self.folder / "out" / name) as image:
            return image.convert("RGBA")

    def test_each_size_counts_against_the_art(self):
        for suffix in "", "_n", "_s":
            self.image(f"pack/stone{suffix}.png", 128)
        for size in 128, 256, 512:
            self.cap(size=size)
            for suffix in "", "_n", "_s":
                self.assertEqual(self.result(f"stone{suffix}.png").size, (size // 8, size // 8))

    def test_everything_else_is_carried_byte_for_byte_and_counted(self):
        self.image("pack/blocks/stone_n.png", 64)
        self.image("pack/blocks/stone.png", 16, compress_level=0)
        self.image("pack/stray.png", 600)
        for name in "LICENSE", "blocks/credits.txt", "_licences/CC0.txt", "override.txt":
            self.write(f"pack/{name}", name)
        before = contents(self.folder / "pack")
        counts = json.loads(self.cap("--json").stdout)
        self.assertEqual(counts, {"size": 128, "images": 3, "reduced": 1, "art_unknown": 1,
                                  "other_files": 4})
        after = contents(self.folder / "out")
        self.assertEqual(after.keys(), before.keys())
        self.assertEqual([name for name in after if after[name] != before[name]],
                         ["blocks/stone_n.png"])
        self.assertEqual(contents(self.folder / "pack"), before)

    def test_a_companion_is_data(self):
        linear = PngImagePlugin.PngInfo()
        linear.add(b"gAMA", struct.pack(">I", 100000))
        self.image("pack/stone.png", 32, texel=(100, 100, 100, 255), pnginfo=linear)
        self.image("pack/stone_n.png", 32, texel=(100, 150, 200), pnginfo=linear)
        self.image("pack/stone_s.png", 32, texel=(100, 230, 70, 0), pnginfo=linear)
        self.cap()
        self.assertEqual(self.result("stone.png").getcolors(), [(256, (167, 167, 167, 255))])
        self.assertEqual(self.result("stone_n.png").getcolors(), [(256, (100, 150, 200, 255))])
        self.assertEqual(self.result("stone_s.png").getcolors(), [(256, (100, 230, 70, 0))])

    def test_categories_are_never_blended(self):
        noise = random.Random(1)
        specular = Image.new("RGBA", (50, 50))
        specular.putdata([(0, noise.choice([10, 230]), 0, 255) for _ in range(2500)])
        specular.save(self.write("pack/stone_s.png"))
        self.cap()
        self.assertEqual(set(self.result("stone_s.png").getchannel("G").tobytes()), {10, 230})

    def test_other_formats_become_png(self):
        self.image("game/dirt.png", 2)
        self.image("pack/stone.TGA", 32, texel=(1, 2, 3, 4))
        self.image("pack/dirt.jpg", 32, texel=GREY[:3])
        self.cap()
        self.assertEqual(self.result("stone.png").getcolors(), [(256, (1, 2, 3, 4))])
        self.assertEqual(sorted(contents(self.folder / "out")), ["dirt.png", "stone.png"])

    def test_art_may_have_a_name_like_a_companion_s(self):
        self.image("game/arrow_n.png", 2)
        self.image("game/stone_n.png", 64)
        self.image("pack/arrow_n.png", 64)
        self.image("pack/stone_n.png", 64)
        self.cap()
        self.assertEqual([self.result(f"{stem}_n.png").width for stem in ("arrow", "stone")],
                         [16, 16])

    def test_part_of_a_minecraft_pack_keeps_its_direction_and_terms(self):
        self.write("mc/pack.mcmeta", "{}")
        self.write("mc/LICENSE.md", "terms")
        self.image("mc/textures/block/rock_n.png", 64, texel=(128, 200, 255, 255))
        self.image("mc/textures/block/rock.png", 32, 96)
        self.write("mc/textures/block/rock.png.mcmeta", '{"animation": {}}')
        self.write("map.csv", "pack_block,game_texture\nrock,stone.png\n")
        self.cap("--texture-map", "map.csv", pack="mc/textures")
        self.assertEqual(self.result("block/rock_n.png").getcolors(), [(256, (128, 200, 255, 255))])
        self.assertEqual(self.result("block/rock.png").size, (16, 48))
        written = contents(self.folder / "out")
        self.assertEqual((written["pack.mcmeta"], written["LICENSE.md"]), (b"{}", b"terms"))

    def carried(self, pack):
        self.image(f"{pack}/stone.png", 2)
        self.cap(pack=pack)
        return {name: data.decode() for name, data in contents(self.folder / "out").items()
                if name != "stone.png"}

    def test_hidden_terms_come_along_and_nothing_else_that_is_hidden(self):
        terms = {".license": "a", ".github/COPYING": "b", ".licenses/CC0.txt": "c"}
        for name in *terms, ".git/LICENSE", "._LICENSE", ".LICENSE.swp", ".cache":
            self.write(f"pack/{name}", terms.get(name, "debris"))
        self.assertEqual(self.carried("pack"), terms)

    def test_terms_come_from_each_folder_up_to_the_top_of_the_game(self):
        for name, text in (("LICENSE", "outside"), ("big/game.conf", ""), ("big/LICENSE", "game"),
                           ("big/LICENSES/CC0.txt", "text"), ("big/mods/a/LICENSE", "mod"),
                           ("big/mods/b/LICENSE", "other"), ("big/mods/a/art/LICENSE", "own")):
            self.write(name, text)
        self.assertEqual(self.carried("big/mods/a/art"), {
            "LICENSE": "own", "pack-LICENSE": "mod", "pack-pack-LICENSE": "game",
            "LICENSES/CC0.txt": "text"})

    def test_a_pack_without_a_licence_takes_the_one_above_it(self):
        self.write("top/LICENSE", "terms")
        self.write("top/README", "of something else")
        self.assertEqual(self.carried("top/pack"), {"LICENSE": "terms"})
        self.assertIn("top/LICENSE goes with it", self.cap(pack="top/pack").stderr)
        self.assertEqual(self.carried("top/packs/deep"), {})
        self.write("top/.git/HEAD")
        self.assertEqual(self.carried("top/packs/deep"), {"LICENSE": "terms"})

    def test_a_licence_that_is_a_broken_link_is_refused(self):
        self.image("pack/stone.png", 64)
        os.symlink("../gone", self.folder / "pack/LICENSE")
        self.assert_refused(self.words(), "pack/LICENSE", "leads nowhere")

    def test_two_files_may_not_become_one(self):
        self.image("game/stone.jpg", 2, texel=GREY[:3])
        self.image("pack/stone.jpg", 64, texel=(9, 9, 9))
        self.image("pack/stone.png", 16)
        self.assert_refused(self.words(), "pack/stone.jpg and pack/stone.png", "as stone.png")
        self.assertFalse((self.folder / "out").exists())

    def test_what_would_go_unused_is_refused(self):
        self.write("pack/LICENSE")
        self.assert_refused(self.words(), "pack holds no images")
        self.image("pack/stoen_n.png", 64)
        self.assert_refused(self.words(), "dresses nothing", "'stone.png' for 'stoen.png'")
        self.image("pack/stone.png", 64)
        self.write("bare/init.lua")
        self.assert_refused([*self.words(), "--media", "bare"], "bare holds no images")
        self.image("bare/stone.png", 2)
        self.assert_refused([*self.words(), "--media", "bare"], "game goes unused")
        self.write("map.csv", "pack_block,game_texture\nstone,ston.png\n")
        self.assert_refused([*self.words(), "--texture-map", "map.csv"], "no row dresses",
                            "'stone.png' for 'ston.png'")
        self.write("map.csv", "pack_block,game_texture\nston,stone.png\n")
        done = self.skink(*self.words(), "--texture-map", "map.csv", status=BAD_INPUT)
        self.assertIn("line 2: the pack has no block/ston.png; did you mean", done.stderr)
        self.assertFalse((self.folder / "out").exists())

    def test_it_warns_when_the_output_would_be_read_the_other_way_up(self):
        self.image("pack/stone_n.png", 64)
        self.write("mc/pack.mcmeta")
        self.assertEqual(self.cap().stderr, "")
        self.assertIn("pack.mcmeta", self.cap(out="mc/out").stderr)

    def test_it_warns_when_heights_contradict_the_direction(self):
        rising_downwards = Image.new("RGBA", (16, 16))
        rising_downwards.putdata([(128, 180, 255, i // 16 * 10) for i in range(256)])
        rising_downwards.save(self.write("pack/stone_n.png"))
        self.assertEqual(self.cap().stderr, "")
        self.assertRegex(self.cap("--normal-y", "down").stderr, "stone_n.png.*heights say up")

    def test_it_never_writes_over_or_inside_its_input(self):
        self.image("pack/sub/stone.png", 64)
        self.image("elsewhere/stone_n.png", 64)
        self.image("linked/stone_s.png", 64)
        os.symlink("pack", self.folder / "alias")
        os.symlink("../elsewhere/stone_n.png", self.folder / "pack/stone_n.png")
        os.symlink("../linked", self.folder / "pack/more")
        before = contents(self.folder)
        for out in ("pack", "pack/", "./pack/new/deeper", "alias", "alias/sub", "new/../pack", ".",
                    "game", "game/mods/capped", "elsewhere", "linked/new"):
            with self.subTest(out):
                self.assert_refused(self.words(out=out), out, "input")
        self.assertEqual(contents(self.folder), before)

        (self.folder / "out").mkdir()
        os.symlink("../pack/sub", self.folder / "out/sub")
        self.assert_refused(self.words(), "out/sub", "link")
        self.assertEqual((self.folder / "pack/sub/stone.png").read_bytes(),
                         before["pack/sub/stone.png"])
        self.cap(out="pack2")

    def test_an_odd_size_snaps_and_says_so(self):
        self.image("pack/stone.png", 128)
        self.assertIn("256", self.cap(size=300).stderr)
        self.assertEqual(self.result("stone.png").width, 32)

    def test_a_broken_image_leaves_no_output(self):
        self.image("pack/stone.png", 64)
        self.write("pack/LICENSE")
        self.write("pack/stone_s.png").write_bytes(
            (self.folder / "pack/stone.png").read_bytes()[:-30])
        self.assert_refused(self.words(), "pack/stone_s.png")
        self.assertFalse((self.folder / "out").exists())

    def test_bad_input_gets_one_line(self):
        self.assert_refused(self.words(), "pack", "No such file")
        (self.folder / "pack").mkdir()
        self.assert_refused(self.words(), "pack", "empty")
        self.write("pack/stone.png", "text")
        self.assert_refused(self.words(), "pack/stone.png", "not an image")
        self.assert_refused(self.words(pack="pack/stone.png"), "not a folder")
        self.assert_refused(self.words(size="large"), "--size", "large")
        self.assert_refused([*self.words(), "--normal-y", "left"], "--normal-y", "left")
