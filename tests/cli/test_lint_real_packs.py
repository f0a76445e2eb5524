"""The linter gives the three real packs no false errors."""

import json

from harness import CHECK_FAILED, GOOD, TEST_DATA, SkinkTest, needs

PACKS = TEST_DATA / "games" / "labpbr"


@needs(PACKS)
class RealPacks(SkinkTest):
    def files_by_rule(self, pack, status=GOOD):
        rules = {}
        done = self.skink("lint", PACKS / pack, "--json", status=status)
        for found in json.loads(done.stdout)["findings"]:
            rules.setdefault(found["rule"], []).append(found["file"])
        del rules["memory"]
        return rules

    def test_replete_has_four_maps_whose_green_is_upside_down(self):
        stems = ["acacia_door_top", "rail", "stripped_bamboo_block_top", "tnt_side"]
        self.assertEqual(self.files_by_rule("replete", CHECK_FAILED),
                         {"normal-y": [f"{stem}_n.png" for stem in stems]})

    def test_rezcraft_is_older_than_labpbr(self):
        rules = self.files_by_rule("rezcraft")
        self.assertEqual(set(rules), {"old-pbr", "strip-frames"})
        self.assertIn("gold_block_n.png", rules["old-pbr"])

    def test_simplelabpbr_may_leave_its_albedos_to_minecraft(self):
        self.assertEqual(set(self.files_by_rule("simplelabpbr")), set())
