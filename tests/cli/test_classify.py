import json

from harness import SkinkTest

GAME = {
    "nodes": {
        "m:wood": {"tiles": ["wood.png"], "sounds": {"footstep": {"name": "m_wood_footstep"}}},
        "m:slab_wood": {"drawtype": "nodebox", "tiles": ["wood.png"]},
        "m:wool": {"tiles": ["red.png"], "groups": {"choppy": 2}},
        "m:galvorn": {"tiles": ["a.png^diamond.png"], "light_source": 14},
    },
    "aliases": {"fleece": "m:wool", "pick": "m:pick"},
}


class ClassifyTest(SkinkTest):
    def setUp(self):
        super().setUp()
        self.write("game.json", GAME)

    def write(self, name, document):
        (self.folder / name).write_text(json.dumps(document))

    def classify(self, *words):
        return self.skink("classify", "--nodes", "game.json", *words).stdout

    def classes(self, *words):
        nodes = json.loads(self.classify("--json", *words))["nodes"]
        return {name: node["class"] for name, node in nodes.items()}

    def test_json_has_nodes_textures_and_aliases(self):
        result = json.loads(self.classify("--json"))
        self.assertEqual(result["nodes"]["m:galvorn"], {
            "class": "none", "signal": "none", "block_id": 0, "block": "", "owns_light": True,
            "tiles": [{"route": "emissive", "gem_code": 1}] * 6})
        self.assertEqual(result["nodes"]["m:wood"]["signal"], "footstep")
        self.assertEqual(result["textures"]["a.png"], {
            "class": "none", "least_light": 14, "emission": 0.45, "roughness_floor": 0,
            "gem_code": 0})
        self.assertEqual(result["aliases"], {"fleece": "m:wool"})
        self.assertEqual(sum(result["coverage"].values()), 4)

    def test_the_table_ends_with_coverage(self):
        text = self.classify()
        self.assertRegex(text, r"m:wool +cloth +name +opaque")
        self.assertRegex(text, r"name +2 +50.0%\n +unclassed +1 +25.0%\n$")

    def test_control_characters_do_not_reach_the_terminal(self):
        self.write("game.json", [{"name": "m:\x1b[2J", "tiles": ["\x1b[2J"]}])
        self.assertNotIn("\x1b", self.classify() + self.classify("--explain", "m:\x1b[2J"))

    def test_explain_gives_the_votes_of_a_node_or_alias(self):
        text = self.classify("--explain", "fleece")
        self.assertIn("m:wool is cloth, by its name", text)
        self.assertRegex(text, r"group +'choppy' gives wood \d+ points")
        self.assertIn("'choppy' decides for wood",
                      self.classify("--explain", "m:wool", "--rules", "goanna"))
        votes = json.loads(self.classify("--explain", "m:wool", "--json"))["nodes"]["m:wool"]
        self.assertEqual([vote["pattern"] for vote in votes["votes"]], ["choppy", "wool"])
        self.assert_refused(["classify", "--nodes", "game.json", "--explain", "pick"], "'pick'")

    def test_a_texture_map_gives_blocks_however_it_was_saved(self):
        for text in (b"game_texture,pack_path\nwood.png,block/oak_planks.png\n",
                     b'\xef\xbb\xbfgame_texture,pack_path\r\n\r\n"wood.png","oak_planks.png"\r\n'):
            (self.folder / "map.csv").write_bytes(text)
            nodes = json.loads(self.classify("--json", "--texture-map", "map.csv"))["nodes"]
            self.assertEqual([(node["block_id"], node["block"]) for node in nodes.values()],
                             [(0, ""), (1, "oak_slab"), (2, "oak_planks"), (0, "")])

    def test_what_would_go_unused_is_refused(self):
        words = ["classify", "--nodes", "game.json"]
        self.assert_refused([*words, "--explain", "m:wodo"], "did you mean 'm:wood'?")
        (self.folder / "map.csv").write_text("pack_block,game_texture\noak_planks,wodo.png\n")
        self.assert_refused([*words, "--texture-map", "map.csv"], "map.csv gives no node a block",
                            "'wood.png' for 'wodo.png'")
        for flag in "--nodes", "--texture-map", "--explain":
            self.assert_refused(["classify", "--print-rules", flag, "x"], f"takes no {flag}")
        self.write("game.json", {"nodes": {}})
        self.assert_refused(words, "game.json holds no nodes")

    def test_printed_rules_read_back_the_same(self):
        for table in ("default", "goanna"):
            printed = self.skink("classify", "--print-rules", "--rules", table).stdout
            (self.folder / "rules.json").write_text(printed)
            again = self.skink("classify", "--print-rules", "--rules", "rules.json").stdout
            self.assertEqual(again, printed)
            self.assertEqual(self.classify("--json", "--rules", "rules.json"),
                             self.classify("--json", "--rules", table))

    def test_a_rules_file_extends_or_replaces(self):
        words = {"words": [{"class": "metal", "weight": 6, "patterns": "galvorn"}]}
        self.write("rules.json", {"version": 1, "extends": "default", "vocabularies": words})
        self.assertEqual(self.classes("--rules", "rules.json"),
                         self.classes() | {"m:galvorn": "metal"})
        self.write("rules.json", {"version": 1, "vocabularies": words,
                                  "steps": [{"signal": "name", "vocabulary": "words"}]})
        self.assertEqual(list(self.classes("--rules", "rules.json").values()),
                         ["metal", "none", "none", "none"])

    def test_a_malformed_rules_file_names_the_place(self):
        rule = {"class": "metal", "patterns": "a"}
        for change, cause in [
            ({"version": 2}, "version: expected 1"),
            ({"extend": "default"}, "unknown key 'extend'"),
            ({"extends": "iguana"}, "extends: 'iguana' is not one of: default goanna"),
            ({"steps": {}}, "steps: expected a list"),
            ({"steps": [{"signal": "name", "vocabulary": "x"}]}, "no vocabulary is named 'x'"),
            ({"steps": [{"signal": "name", "vocabulary": "words"}] * 60}, "limit of 64 steps"),
            ({"vocabularies": {"wrods": [rule]}}, "no step reads 'wrods'"),
            ({"vocabularies": {"words": [rule | {"class": "jam"}]}}, "words[0].class: 'jam'"),
            ({"vocabularies": {"words": [rule | {"weight": 0.5}]}}, "words[0].weight"),
            ({"vocabularies": {"words": [rule | {"drawtypes": ["cube"]}]}}, "drawtypes[0]: 'cube'"),
            ({"vocabularies": {"words": [rule | {"patterns": "Tin"}]}}, "'Tin' is not one word"),
            ({"vocabularies": {"words": [rule | {"patterns": "a_b_c"}]}}, "'a_b_c' is not one"),
            ({"forms": [{"name": "post"}]}, "forms[post].patterns: missing"),
        ]:
            self.write("rules.json", {"version": 1, "extends": "default"} | change)
            self.assert_refused(["classify", "--nodes", "game.json", "--rules", "rules.json"],
                                "rules.json", cause)

    def test_a_malformed_dump_names_the_node_and_the_field(self):
        self.write("game.json", {"nodes": {"m:a": {"light_source": "bright"}}})
        self.assert_refused(["classify", "--nodes", "game.json"],
                            "game.json: node 'm:a': light_source")
        self.assert_refused(["classify"], "--nodes")

    def test_warnings_are_few(self):
        self.write("game.json", [{"name": f"m:{i}", "drawtype": "cube"} for i in range(9)])
        lines = self.skink("classify", "--nodes", "game.json").stderr.splitlines()
        self.assertEqual(len(lines), 4)
        self.assertIn("node 'm:0': drawtype", lines[0])
        self.assertIn("and 6 more", lines[3])
