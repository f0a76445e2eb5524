"""skink world, on maps that Luanti wrote."""

import json

from harness import TEST_DATA, SkinkTest, needs

GAMES = TEST_DATA / "games"


def box_text(box):
    return ":".join(",".join(map(str, box[corner])) for corner in ("min", "max"))


@needs(GAMES)
class RealWorlds(SkinkTest):
    def report(self, *words):
        return json.loads(self.skink("world", *words, "--json").stdout)

    def test_counts_are_the_engines(self):
        for game in ("minetest_game", "mineclone2"):
            world = GAMES / game / "world"
            truth = json.loads((world / "truth.json").read_text())
            self.assertEqual(self.report(world, "--box", box_text(truth["box"]))["counts"],
                             truth["counts"])

    def test_every_block_of_other_peoples_maps_is_read(self):
        for name, blocks in (("mapserver_map1_v28_pos", 16111), ("mapserver_map_ng_v29_xyz", 1428),
                             ("circuits_v25_v27_pos", 10320 + 1813)):
            path = GAMES / "maps" / f"{name}.sqlite"
            report = self.report(path, "--box", box_text(self.report(path)["box"]))
            self.assertEqual(report["blocks"], blocks)
            self.assertIn("air", report["counts"])
