"""The slips that authors make every day: each is found, shown and, if it can be, mended."""

import random
import zipfile

from PIL import Image

from harness import CHECK_FAILED, GOOD
from test_lint import DIELECTRIC, METAL, LintTest, bumps, enlarged, flat

GAME = "--media", "game"
NODES = *GAME, "--nodes", "nodes.json"


def rough(slope=0, frame=0):
    """Noise, lighter to the right by `slope`, in a bevel that is lit from the left."""
    chance = random.Random(1)
    image = Image.new("L", (32, 32))
    image.putdata([100 + chance.randrange(24) + slope * x + frame * ((x == 0) - (x == 31))
                   for y in range(32) for x in range(32)])
    return image.convert("RGBA")


class SlipTest(LintTest):
    def setUp(self):
        super().setUp()
        self.write("game/stone.png", flat(16))
        self.node()

    def node(self, **fields):
        self.write("nodes.json", {"nodes": {"base:stone": {"tiles": ["stone.png"], **fields}}})

    def files(self, folder):
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()
                if path.name[0] != "."}

    def fix(self, *words, status=GOOD):
        """The mended copy's files, once it has been seen that the pack is as it was."""
        before = self.files("pack")
        self.left = self.lint("--fix", "--out", "mended", *words, status=status)
        self.assertEqual(self.files("pack"), before)
        return self.files("mended")

    def assert_all_mended(self, *words):
        files = self.fix(*words)
        self.assertEqual((self.left["errors"], self.left["warnings"]), (0, 0))
        return files

    def mended(self, name):
        with Image.open(self.folder / "mended" / name) as image:
            return image.convert("RGBA")


class Slips(SlipTest):
    def test_swapped_maps(self):
        self.write("pack/stone_s.png", bumps())
        self.assert_finds([("swapped", "stone_s.png")], status=CHECK_FAILED)
        self.write("pack/stone_n.png", enlarged(DIELECTRIC, METAL, Image.NEAREST))
        self.assert_finds([("swapped", "stone_n.png"), ("swapped", "stone_s.png")],
                          status=CHECK_FAILED)
        before, after = self.files("pack"), self.assert_all_mended()
        self.assertEqual((after["stone_n.png"], after["stone_s.png"]),
                         (before["stone_s.png"], before["stone_n.png"]))

    def test_a_swap_is_mended_however_dark_its_occlusion(self):
        self.write("pack/stone_s.png", flat(16, texel=(150, 100, 60, 255)))
        self.write("pack/stone_n.png", flat(16, texel=DIELECTRIC))
        self.assert_all_mended()

    def test_a_sound_map_is_never_replaced(self):
        self.write("pack/stone_s.png", bumps())
        self.write("pack/stone_n.png", bumps())
        self.assertEqual(self.fix(status=CHECK_FAILED), self.files("pack"))

    def test_heights_saved_as_normals(self):
        heights = bumps().getchannel("A")
        self.write("pack/stone_n.png", heights)
        self.assert_finds([("height-as-normal", "stone_n.png")], status=CHECK_FAILED)
        for flags in [], ["--normal-y", "down"]:
            self.assert_all_mended(*flags)
            self.assertEqual(self.mended("stone_n.png").getchannel("A").tobytes(),
                             heights.tobytes())

    def test_a_glow_all_over_what_gives_no_light(self):
        self.write("pack/stone_s.png", flat(16, texel=(40, 10, 0, 254)))
        self.assert_finds([("glow", "stone_s.png")])
        self.assert_all_mended()
        self.assertEqual(self.mended("stone_s.png").getpixel((3, 3)), (40, 10, 0, 255))
        self.node(light_source=9)
        self.assert_finds([], *NODES)
        self.write("pack/stone_s.png", enlarged(DIELECTRIC, (40, 10, 0, 200), Image.NEAREST))
        self.write("pack/lava.png", flat(16))
        self.write("pack/lava_s.png", flat(16, texel=(40, 10, 0, 254)))
        self.assert_finds([])

    def test_an_albedo_of_another_shape(self):
        for size, fits in ((32, 20), False), ((16, 64), False), ((48, 48), True):
            self.write("pack/stone.png", flat(*size))
            for words in GAME, NODES:
                self.assert_finds([] if fits else [("shape", "stone.png")], *words)
        self.write("game/stone.png", flat(16, 32))
        self.write("pack/stone.png", flat(32, 256))
        self.assert_finds([], *GAME)

    def test_a_seam_but_not_a_frame(self):
        for image, has_seam in ((rough(), False), (rough(frame=40), False), (rough(slope=2), True),
                                (rough(slope=2).rotate(90), True)):
            self.write("pack/stone.png", image)
            self.assert_finds([("seam", "stone.png")] * has_seam)
        self.node(tiles=["top.png", "top.png", "stone.png"])
        self.assert_finds([], *NODES)

    def test_files_that_dress_nothing(self):
        self.write("game/base_dirt.png", flat(16))
        for name in "Stone (1).png", "base_dragon.png", "mobs_cow.png", "screenshot.png":
            self.write(f"pack/{name}", flat(16))
        self.assert_finds([("unused", "Stone (1).png"), ("unused", "base_dragon.png")], *GAME)
        notes = [found["message"] for found in self.lint(*GAME)["findings"]
                 if found["rule"] == "other-mods"]
        self.assertEqual(notes, ["1 textures dress nothing of this game: mobs_cow.png"])
        self.write("pack/override.txt", "base:stone top base_dragon.png")
        self.assert_finds([("unused", "Stone (1).png")], *GAME)

    def test_maps_for_minecrafts_own_art_and_letters_that_look_like_maps(self):
        self.write("pack/rune_n.png", flat(16, texel=(200, 10, 10, 255)))
        self.write("pack/rune_w.png", flat(16))
        self.write("pack/pack.mcmeta", {})
        self.write("pack/pack.png", flat(16))
        self.write("pack/back_s.png", flat(16, texel=DIELECTRIC))
        self.assert_finds([])

    def test_a_mcmeta_that_pack_would_refuse(self):
        self.write("pack/pack.mcmeta", {})
        self.write("pack/stone.png", flat(16, 32))
        for text in '{"animation": {},}', '{"animation": {"frametime": 0}}':
            self.write("pack/stone.png.mcmeta", text)
            self.assert_finds([("unreadable", "stone.png")], status=CHECK_FAILED)

    def test_a_sprite_may_be_called_normal(self):
        self.write("pack/stone_normal.png", rough().rotate(45))
        self.assert_finds([])


class Mending(SlipTest):
    def test_each_channel(self):
        for wrong in bumps(up=-1), bumps(right=-1), bumps(blue_is_z=True):
            self.write("pack/stone_n.png", wrong)
            self.assert_all_mended()
            for got, meant in zip(self.mended("stone_n.png").tobytes(), bumps().tobytes()):
                self.assertAlmostEqual(got, meant, delta=1)
        self.write("pack/stone_n.png", flat(16, texel=(255, 200, 255, 255)))
        self.write("pack/stone_s.png", flat(16, texel=(0, 240, 0, 255)))
        self.assert_all_mended()
        self.assertEqual(self.mended("stone_s.png").getpixel((0, 0)), (0, 255, 0, 255))

    def test_a_fault_with_two_answers_stays(self):
        self.write("pack/stone_n.png", bumps(right=-1, up=-1))
        self.write("pack/stone_spec.png", flat(16, texel=DIELECTRIC))
        self.write("pack/ston_s.png", flat(16, texel=METAL))
        self.assertEqual(self.fix(status=CHECK_FAILED), self.files("pack"))

    def test_what_may_be_meant_is_left_alone(self):
        leaves, ore = flat(16, texel=(60, 60, 200, 255)), flat(16, texel=(0, 0, 0, 0))
        leaves.paste((120, 60, 200, 255), (0, 0, 8, 16))
        ore.paste((9, 9, 0, 200), (0, 0, 4, 4))
        for name, image in {"bar": flat(16), "barn": flat(16, texel=(200, 20, 20, 255)),
                            "leaves": flat(16), "leaves_s": leaves, "stone_s": ore,
                            "stone_normaldx": bumps(up=-1), "end_rod": flat(16),
                            "end_rod_s": flat(16, texel=(9, 9, 0, 200))}.items():
            self.write(f"pack/{name}.png", image)
        self.write("pack/override.txt~", "")
        self.assertEqual(self.fix(status=CHECK_FAILED), self.files("pack"))
        self.assertEqual({found["rule"] for found in self.left["findings"]}, {"misnamed", "memory"})

    def test_a_copy_that_lacks_a_linked_file_does_not_pass(self):
        (self.folder / "pack/stone_s.png").symlink_to("gone.png")
        done = self.skink("lint", "pack", "--fix", "--out", "mended", status=CHECK_FAILED)
        self.assertIn("stone_s.png is a link that leads nowhere", done.stderr)

    def test_names(self):
        self.write("pack/stone_normal.png", bumps())
        self.write("pack/overide.txt", "")
        self.assertEqual(set(self.assert_all_mended()),
                         {"LICENSE.txt", "stone.png", "stone_n.png", "override.txt"})

    def test_only_the_wrong_words_of_an_override_change(self):
        text = ("\ufeffbase:{} top stone.png\r\n# tpo\r\n\r\n"
                "base:stone left,{} {}.png^[brighten # tpo\r\n")
        (self.folder / "pack/override.txt").write_bytes(
            text.format("stoen", "tpo", "stoen").encode())
        found = self.lint(*NODES, status=CHECK_FAILED)["findings"]
        self.assertEqual([each["line"] for each in found if "line" in each], [1, 4, 4])
        self.assertEqual(self.assert_all_mended(*NODES)["override.txt"].decode(),
                         text.format("stone", "top", "stone"))

    def test_two_files_that_nearly_name_the_overrides_keep_their_names(self):
        names = {"overide.txt", "overrides.txt"}
        for name in names:
            (self.folder / "pack" / name).write_text("base:stone top stone.png\n")
        self.assertLessEqual(names, set(self.fix(*NODES, status=CHECK_FAILED)))

    def test_the_copy_is_apart_from_the_pack(self):
        for words, cause in ((["--fix"], "--out"), (["--out", "new"], "--fix"),
                             (["--fix", "--out", "pack"], "into the input"),
                             (["--fix", "--out", "pack/new"], "into the input")):
            self.assert_refused(["lint", "pack", *words], cause)

    def test_a_zip_is_mended_as_its_folder_is(self):
        self.write("pack/stone_n.png", bumps(up=-1))
        with zipfile.ZipFile(self.folder / "pack.zip", "w") as archive:
            for name, content in self.files("pack").items():
                archive.writestr(name, content)
        self.skink("lint", "pack.zip", "--fix", "--out", "unzipped")
        self.assertEqual(self.files("unzipped"), self.fix())


class Showing(SlipTest):
    def test_a_finding_points_at_a_texel(self):
        image = flat(16, texel=DIELECTRIC)
        image.putpixel((5, 9), (1, 240, 2, 255))
        self.write("pack/stone_s.png", image)
        self.assertEqual(self.lint("--page", "lint.html")["findings"][0]["texel"], [5, 9])
        page = (self.folder / "lint.html").read_text()
        self.assertIn("texel 5, 9 of 16x16 is 1 240 2 255", page)
        self.assertEqual(page.count("<img"), 4)

    def test_annotations_keep_a_name_within_its_command(self):
        self.write("pack/a,b:%\n::error::x_n.png", flat(16))
        self.write("pack/override.txt", "\nbase:stone tpo stone.png")
        lines = self.skink("lint", "pack", "--annotate", status=CHECK_FAILED).stdout.splitlines()
        self.assertEqual([line.split("::")[1] for line in lines], [
            "error file=pack/override.txt,line=2,title=override",
            "warning file=pack/a%2Cb%3A%25%0A%3A%3Aerror%3A%3Ax_n.png,title=no-art",
            *["notice file=pack,title=memory"] * 3])
