"""The classifier on two real games, against their model-labelled samples."""

import json

from harness import TEST_DATA, SkinkTest, needs

GAMES = TEST_DATA / "games"


@needs(GAMES)
class RealGamesTest(SkinkTest):
    def classify(self, game, rules="default"):
        done = self.skink("classify", "--nodes", GAMES / game / "nodes.json", "--json",
                          "--rules", rules)
        self.assertEqual(done.stderr, "")
        return json.loads(done.stdout)

    def score(self, game, rules):
        nodes = self.classify(game, rules)["nodes"]
        labels = json.loads((GAMES / game / "labels.json").read_text())["labels"]
        return sum(nodes[name]["class"] in classes for name, classes in labels.items())

    def test_goannas_rules_give_goannas_scores(self):
        self.assertEqual(self.score("minetest_game", "goanna"), 141)
        self.assertEqual(self.score("mineclone2", "goanna"), 144)

    def test_the_default_rules_do_better(self):
        self.assertGreaterEqual(self.score("minetest_game", "default"), 146)
        self.assertGreaterEqual(self.score("mineclone2", "default"), 146)

    def test_few_visible_solid_nodes_are_unclassed(self):
        nodes = self.classify("mineclone2")["nodes"]
        definitions = json.loads((GAMES / "mineclone2" / "nodes.json").read_text())["nodes"]
        classes = [nodes[name]["class"] for name, node in definitions.items()
                   if node["walkable"] and node["drawtype"] != "airlike"]
        self.assertLess(classes.count("none"), 0.02 * len(classes))

    def test_borrowed_textures_keep_their_class(self):
        textures = self.classify("mineclone2")["textures"]
        for name, material in [("default_clay.png", "soil"), ("default_sand.png", "sand"),
                               ("mcl_ocean_kelp_plant.png", "leaves"),
                               ("mcl_core_grass_block_top.png", "soil"),
                               ("mcl_core_water_source_animation.png", "none")]:
            self.assertEqual(textures[name]["class"], material, name)
