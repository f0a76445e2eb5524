"""A fixture dressed in the user's media."""

import json

from PIL import Image

from harness import CHECK_FAILED, SkinkTest
from scenes import cube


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

    def test_a_golden_knows_its_models_however_they_are_saved(self):
        self.save("art/a.png")
        triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 3 2 1\n"
        as_node = {"nodes": {"a:b": {"drawtype": "mesh", "mesh": "m.obj", "tiles": ["a.png"]}},
                   "map": [{"node": "a:b", "at": [0, 0, 0]}]}
        as_entity = {"entities": [{"name": "e", "visual": "mesh", "mesh": "m.obj",
                                   "material": "stone"}]}
        for use in (as_node, as_entity):
            scene = cube(media=["art"], materials=[{"name": "stone", "texture": "a.png"}],
                         measures=None, **use)
            (self.folder / "scene.json").write_text(json.dumps(scene))
            words = ["scene.json", "--golden", "golden"]
            (self.folder / "art/m.obj").write_text(triangle)
            self.skink("approve", *words)
            (self.folder / "art/m.obj").write_text(triangle, "utf-8-sig", newline="\r\n")
            self.skink("check", *words)
            (self.folder / "art/m.obj").write_text(triangle.replace("v 1", "v 2"))
            done = self.skink("check", *words, status=CHECK_FAILED)
            self.assertIn("art/m.obj has changed", done.stdout)

    def test_without_companions_a_cut_leaves_no_mark(self):
        self.warnings("--no-companions")
        with Image.open(self.folder / "out/texture_engraving/texture_engraving_main.png") as frame:
            self.assertEqual(len(frame.getcolors()), 2)  # the stone and the background
