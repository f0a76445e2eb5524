"""skink pack."""

import struct
import zipfile

from PIL import Image

from harness import SkinkTest

BLOCKS = "pack/assets/minecraft/textures/block"
RECORD = ".skink-files.json"
CONVERT = ["--media", "game", "--texture-map", "map.csv", "--out"]


class PackTest(SkinkTest):
    def setUp(self):
        super().setUp()
        self.write("game/mods/base/init.lua", "")
        self.write("game/mods/base/mod.conf", "name = default\n")
        self.art("default_stone.png")
        self.write("map.csv", "pack_block,game_texture\nstone,default_stone.png\n")
        self.write("pack/LICENSE", "Free for all.\r\n<b>Really</b>")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def paint(self, name, colour, size=(32, 32)):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGBA", size, colour).save(self.folder / name)

    def art(self, name, size=(16, 16)):
        self.paint(f"game/mods/base/textures/{name}", "grey", size)

    def convert(self, *flags, pack="pack", out="out"):
        return self.skink("pack", pack, *CONVERT, out, *flags)

    def result(self, name, at=(0, 0)):
        with Image.open(self.folder / "out" / name) as image:
            return image.size, image.convert("RGBA").getpixel(at)

    def files(self, folder):
        top = self.folder / folder
        return {str(path.relative_to(top)): path.read_bytes()
                for path in top.rglob("*") if path.is_file() and path.name != RECORD}

    def zip_pack(self, rename=lambda name: name):
        with zipfile.ZipFile(self.folder / "pack.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in self.files("pack").items():
                archive.writestr(rename(name), content)
        return self.folder / "pack.zip"


class BuiltPack(PackTest):
    def setUp(self):
        super().setUp()
        self.write("pack/pack.mcmeta", "{}")
        self.paint(f"{BLOCKS}/stone.png", (10, 20, 30, 255))
        self.paint(f"{BLOCKS}/stone_n.png", (100, 200, 90, 80))
        self.paint(f"{BLOCKS}/stone_s.png", (50, 231, 70, 0))
        self.paint("pack/assets/minecraft/textures/item/stone.png", "red")

    def test_images_are_renamed_and_green_is_turned(self):
        self.assertEqual(self.convert().stderr, "")
        self.assertEqual([self.result(f"default_stone{end}.png")[1] for end in ("", "_n", "_s")],
                         [(10, 20, 30, 255), (100, 55, 90, 80), (50, 231, 70, 0)])
        self.assertIn("    Free for all.\n    <b>Really</b>\n",
                      (self.folder / "out/ATTRIBUTION.md").read_text())
        self.convert("--normal-y", "up")
        self.assertEqual(self.result("default_stone_n.png")[1], (100, 200, 90, 80))

    def test_terms_deep_in_the_pack_travel_too(self):
        self.write(f"{BLOCKS}/credits.txt", "The stone is another's.")
        self.convert()
        page = (self.folder / "out/ATTRIBUTION.md").read_text()
        self.assertIn("block/credits.txt\n\n    The stone is another's.", page)

    def test_terms_that_are_hidden_or_in_a_folder_of_licences_travel_too(self):
        self.write("pack/.credits", "Hidden terms.")
        self.write("pack/LICENSES/CC0.txt", "Filed terms.")
        for pack in "pack", self.zip_pack(), "pack/assets":
            self.convert(pack=pack)
            page = (self.folder / "out/ATTRIBUTION.md").read_text()
            self.assertEqual([page.count(text) for text in ("Hidden terms", "Filed terms")], [1, 1])

    def test_two_textures_share_a_file_only_if_they_agree(self):
        self.art("default_stone.tga")
        self.paint(f"{BLOCKS}/dirt.png", "brown")
        rows = "pack_block,game_texture\nstone,default_stone.png\n{},default_stone.tga\n"
        self.write("map.csv", rows.format("dirt"))
        self.assert_refused(["pack", "pack", *CONVERT, "out"],
                            "default_stone.png and default_stone.tga")
        self.write("map.csv", rows.format("stone"))
        self.convert()
        self.assertEqual(self.result("default_stone.png")[1], (10, 20, 30, 255))

    def test_each_name_that_is_maps_only_must_be_dressed(self):
        self.art("default_dirt.png")
        self.art("default_sand.png")
        self.paint(f"{BLOCKS}/stone_s.png", (10, 20, 30, 255))
        self.write("map.csv", "pack_block,game_texture\nstone,default_stone.png\n"
                              "sand,default_sand.png\n")
        words = ["pack", "pack", *CONVERT, "out", "--maps-only", "stems.txt"]
        for text, cause in (("default_*\ndefault_stoen\n", "stems.txt:2: 'default_stoen'"),
                            ("default_stoen", "did you mean 'default_stone'?"),
                            ("default_dirt", "that the texture map dresses"),
                            ("default_sand", "'default_sand' is none"),
                            ("wool_*", "'wool_*'"), ("# none\n", "names no texture")):
            self.write("stems.txt", text)
            self.assert_refused(words, cause)
        self.assertFalse((self.folder / "out").exists())

    def test_a_map_or_media_that_goes_unused_is_refused(self):
        words = ["pack", "pack", *CONVERT, "out"]
        self.write("bare/init.lua", "")
        self.assert_refused([*words, "--media", "bare"], "bare holds no images")
        self.paint("bare/apple.png", "red")
        self.paint("later/apple.png", "red")
        self.assert_refused([*words, "--media", "bare", "--media", "later"], "bare goes unused")
        for rows, cause in (("", "has no rows"),
                            ("stoen,default_stone", "'stone.png' for 'stoen.png'"),
                            ("stone,defualt_stone", "'default_stone.png' for 'defualt_stone.png'")):
            self.write("map.csv", f"pack_block,game_texture\n{rows}")
            self.assert_refused(words, "map.csv", cause)

    def test_suggest_refuses_what_it_would_not_use(self):
        for flag, value in (("--worldmod", "dress"), ("--maps-only", "map.csv"), ("--size", 32),
                            ("--normal-y", "up"), ("--out", "out"), ("--texture-map", "map.csv")):
            self.assert_refused(["pack", "pack", "--media", "game", "--suggest", flag, value],
                                f"takes no {flag}")
        self.paint("orchard/apple.png", "red")
        self.assert_refused(["pack", "pack", "--media", "orchard", "--suggest"], "no block named")

    def test_sizes_are_whole_multiples_of_the_art(self):
        for art, flags, side in ((16, [], 32), (12, [], 24), (64, [], 64),
                                 (16, ["--size", "16"], 16)):
            self.art("default_stone.png", (art, art))
            self.convert(*flags)
            for end in ("", "_n", "_s"):
                self.assertEqual(self.result(f"default_stone{end}.png")[0], (side, side))

    def test_metal_codes_are_not_blended(self):
        specular = Image.new("RGBA", (32, 32), (0, 231, 0, 255))
        specular.putpixel((1, 1), (200, 10, 0, 255))
        specular.save(self.folder / BLOCKS / "stone_s.png")
        self.convert("--size", "16")
        self.assertEqual(self.result("default_stone_s.png")[1], (50, 231, 0, 255))

    def test_strips_take_the_arts_frames(self):
        strip = Image.new("RGB", (32, 64), "blue")
        strip.paste("red", (0, 0, 32, 32))
        strip.save(self.folder / BLOCKS / "stone.png")
        self.convert()
        self.assertEqual(self.result("default_stone.png", (0, 31)), ((32, 32), (255, 0, 0, 255)))
        self.art("default_stone.png", (16, 64))
        self.convert()
        self.assertEqual([self.result("default_stone.png", (0, y))[1][0] for y in (63, 64)],
                         [255, 0])
        self.assertEqual(self.result("default_stone_n.png")[0], (32, 128))

    def test_a_worldmod_of_maps_only(self):
        self.write("stems.txt", "\ufeff# parts of a [combine\r\n default_stone \r\n")
        self.convert("--worldmod", "dress", "--maps-only", "stems.txt")
        files = self.files("out")
        self.assertEqual(set(files), {
            "ATTRIBUTION.md", "init.lua", "mod.conf", "textures/default_stone_n.png",
            "textures/default_stone_s.png"})
        self.assertRegex(files["mod.conf"], rb"^name = dress\n.*\noptional_depends = default\n$")

    def test_rows_that_cannot_be_followed_are_skipped_by_line(self):
        self.art("wide.png", (32, 16))
        self.art("other.png")
        self.write("map.csv", "pack_block,game_texture\nstone,default_stone.png\n"
                   "stone,../escape.png\nstone,wide.png\n../../nothing,other.png\n")
        done = self.convert()
        self.assertIn("1 textures dressed in 3 images, 3 rows skipped", done.stdout)
        for line in (3, 4, 5):
            self.assertIn(f"map.csv:{line}: skipped", done.stderr)
        self.assertFalse((self.folder / "escape.png").exists())

    def test_a_zip_gives_what_its_folder_does(self):
        self.convert()
        expected = {name: data for name, data in self.files("out").items() if ".md" not in name}
        for number, rename in enumerate((str, "My Pack/{}".format,
                                         lambda name: name.replace("/", "\\"))):
            self.convert(pack=self.zip_pack(rename), out=f"out{number}")
            files = self.files(f"out{number}")
            self.assertIn(b"Free for all.", files.pop("ATTRIBUTION.md"))
            self.assertEqual(files, expected)

    def test_no_name_in_a_zip_leads_anywhere(self):
        for name in ("../up", f"{self.folder}/root", "a/../../in", "..\\up", "C:\\root"):
            with zipfile.ZipFile(self.zip_pack(), "a") as archive:
                archive.writestr(name, "astray")
            before = self.files(".")
            self.assert_refused(["pack", "pack.zip", *CONVERT, "out"], f"'{name}' lies outside")
            self.assertEqual(self.files("."), before)

    def test_a_zip_that_is_broken_or_too_large_leaves_no_output(self):
        whole = self.zip_pack().read_bytes()
        entry = whole.rindex(b"PK\1\2", 0, whole.rindex(b"block/stone.png"))
        for place, value, cause in ((24, 1 << 30, "256 MiB"), (24, 9, "size"), (16, 1, "CRC")):
            (self.folder / "pack.zip").write_bytes(
                whole[:entry + place] + struct.pack("<I", value) + whole[entry + place + 4:])
            self.assert_refused(["pack", "pack.zip", *CONVERT, "out"], "block/stone.png", cause)
        (self.folder / "pack.zip").write_bytes(whole[:100])
        self.assert_refused(["pack", "pack.zip", *CONVERT, "out"], "pack.zip")
        self.assertFalse((self.folder / "out").exists())

    def test_it_writes_neither_over_its_input_nor_outside(self):
        (self.folder / "link").symlink_to("pack")
        (self.folder / "out").mkdir()
        (self.folder / "out/textures").symlink_to("../game/mods/base/textures")
        self.zip_pack()
        before = self.files("pack"), self.files("game")
        for pack, out in (("pack", "pack"), ("pack", "link/new"), ("pack", "game/mods/new"),
                          ("pack", "."), ("pack.zip", "pack.zip"), ("pack", "out")):
            self.assert_refused(["pack", pack, *CONVERT, out, "--worldmod", "dress"], out)
        self.assertEqual((self.files("pack"), self.files("game")), before)


class SourcePack(PackTest):
    def channels(self, pattern, **levels):
        for name, level in levels.items():
            self.paint(f"{BLOCKS}/{pattern.format(name)}.png",
                       level if isinstance(level, tuple) else (level, level, level))

    def texels(self):
        return [self.result(f"default_stone{end}.png")[1] for end in ("", "_n", "_s")]

    def test_a_folder_of_channels(self):
        self.channels("stone/{}", albedo=(10, 20, 30), opacity=200, normal=(100, 200, 255),
                      height=80, AO=90, rough=55, f0=20, porosity=255, emissive=100)
        self.convert(pack=self.zip_pack())
        self.assertEqual(self.texels(), [(10, 20, 30, 200), (100, 55, 90, 80), (200, 20, 64, 99)])
        self.assertIn("\ndefault_stone.png,block/stone.png,",
                      self.skink("pack", "pack", "--media", "game", "--suggest").stdout)

    def test_channels_beside_their_properties(self):
        self.channels("stone_{}", color=(100, 20, 30), height=255, sss=255)
        self.paint(f"{BLOCKS}/../values/5.png", (200, 0, 0))
        self.write(f"{BLOCKS}/stone.mat.yml", "color: {scale-red: 0.5}\nmetal:\n  value: 234\n"
                   "smooth:\n  texture: ../values/5.png\n  scale: 0.5\nnormal:\n  noise: 2\n")
        self.assertIn("normal: noise is not applied", self.convert().stderr)
        self.assertEqual(self.texels(),
                         [(50, 20, 30, 255), (128, 128, 255, 255), (100, 234, 255, 255)])

    def test_heights_alone_give_normals(self):
        self.channels("stone/{}", color=9)
        slope = Image.new("L", (32, 32))
        slope.putdata([4 * (x + y) for y in range(32) for x in range(32)])
        slope.save(self.folder / BLOCKS / "stone/height.png")
        self.convert()
        # It rises to the right and downwards by 4 / 255 * 0.1 * 32, so it faces left and up.
        self.assertEqual(self.result("default_stone_n.png", (8, 8))[1], (121, 134, 255, 64))

    def test_bad_properties_are_refused(self):
        self.channels("stone/{}", color=9)
        self.paint("outside.png", "red")
        for text, cause in (("color: [", "line"), ("smooth: {value: high}", "'high'"),
                            ("color: {texture: ../../../../../../outside.png}", "has no")):
            self.write(f"{BLOCKS}/stone/mat.yml", text)
            self.assert_refused(["pack", "pack", *CONVERT, "out"], "mat.yml", cause)
