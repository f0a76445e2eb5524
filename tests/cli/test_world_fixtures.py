"""The figures that the light and gallery fixtures expect equal independent calculations."""

import json
import unittest

from dense_occlusion import fan_occlusion, floor_occlusion, solid_nodes, solids_in_front
from facedirs import facedir_of, tile_shown
from harness import ROOT


def fixture(name):
    return json.loads((ROOT / "fixtures" / f"{name}.json").read_text(encoding="utf-8"))


class DenseIntegralTest(unittest.TestCase):
    def test_it_gives_the_closed_form_under_a_roof(self):
        roof = {(x, 3, z) for x in range(-8, 9) for z in range(-8, 9)}
        gap_over_radius = 2.5 / 6
        self.assertAlmostEqual(floor_occlusion(roof, (0, -0.5, 0)),
                               1 - (1 - gap_over_radius) ** 2, delta=0.001)

    def test_the_fixtures_hold_its_values(self):
        for name in ("light_occlusion", "light_corners"):
            source = fixture(name)
            filled = solid_nodes(source, "gallery:plaster")
            for stated in source["lists"]["vertices"]:
                with self.subTest(fixture=name, vertex=stated["name"]):
                    vertex = [at + 0.5 for at in (stated["x"], stated["y"], stated["z"])]
                    self.assertEqual(stated["dense"], round(floor_occlusion(filled, vertex), 3))
                    self.assertEqual(stated["solids"], solids_in_front(filled, vertex))
                    if name == "light_occlusion":
                        self.assertEqual(stated["fan"], round(fan_occlusion(filled, vertex), 3))


class TurnsTest(unittest.TestCase):
    def test_the_gallery_expects_the_tiles_that_each_turn_shows(self):
        source = fixture("gallery_turns")
        for cube in source["lists"]["cubes"]:
            facedir = facedir_of(source["nodes"]["my:" + cube["kind"]]["paramtype2"],
                                 cube["param2"])
            for face in ("top", "front"):
                self.assertEqual((cube[face], cube[f"{face}_turn"]), tile_shown(facedir, face))

    def test_it_has_every_facedir(self):
        cubes = fixture("gallery_turns")["lists"]["cubes"]
        self.assertEqual(len({(cube["top"], cube["front"]) for cube in cubes}), 24)
