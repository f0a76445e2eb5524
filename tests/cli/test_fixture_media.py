"""A fixture dressed in the user's media."""

from PIL import Image

from harness import CHECK_FAILED, SkinkTest


class FixtureMediaTest(SkinkTest):
    def save(self, name):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        Image.new("RGB", (16, 16), "olive").save(path)

    def warnings(self, *flags, status=CHECK_FAILED):
        done = self.skink("render", "texture_engraving", "--out", "out", *flags, status=status)
        return [line for line in done.stderr.splitlines() if "warning" in line]

    def test_one_line_names_the_art_that_stands_in(self):
        self.assertEqual(self.warnings(status=0), [])
        self.save("game/faceted_slab.png")
        [warning] = self.warnings("--media", "game")
        self.assertTrue(warning.endswith(": faceted_rune.png"), warning)
        self.save("pack/faceted_rune.png")
        self.assertEqual(self.warnings("--media", "game", "--pack", "pack"), [])

    def test_bad_media_gets_one_line_that_names_it(self):
        words = ["render", "texture_engraving", "--out", "out", "--media", "game"]
        self.assert_refused(words, "game", "No such file")
        self.save("game/faceted_slab.png")
        broken = self.folder / "game/faceted_slab.png"
        broken.write_bytes(broken.read_bytes()[:50])
        self.assert_refused(words, "game/faceted_slab.png", "broken PNG")

    def test_without_companions_a_cut_leaves_no_mark(self):
        self.warnings("--no-companions")
        with Image.open(self.folder / "out/texture_engraving/texture_engraving_main.png") as frame:
            self.assertEqual(len(frame.getcolors()), 2)  # the stone and the background
