"""docs/fixtures.md: what a fixture can say, and the one line that a faulty one gets."""

import json
import re

from harness import CHECK_FAILED, ROOT
from scenes import SceneTest, cube
from worlds import blocks_of, write_world

# Its left half has no sky light, so debug_nodelight paints it blue and the right half cyan.
HALVES = cube(
    size=[40, 20], tonemap="linear", sky={}, set={"debug_nodelight": 1},
    camera={"eye": [0, 0, -5], "look_at": [0, 0, 0], "height": 1},
    objects=[{"for": {"side": [{"name": "left", "sky": 0}, {"name": "right", "sky": 1}]},
              "name": "{side.name}", "shape": "quad", "material": "stone",
              "at": ["{side#} - 0.5", 0, 0], "light": {"sky": "{side.sky}"}}],
    measures=None)

NODES = {"a:wool": {"tiles": ["wool_white.png"], "groups": {"wool": 1}},
         "a:lamp": {"tiles": ["default_sand.png"], "light_source": 14, "paramtype": "light"}}


class Measures(SceneTest):
    def measure(self, *measures, **changes):
        return self.numbers({**HALVES, **changes, "measures": list(measures)})

    def test_the_example_in_the_manual_passes(self):
        manual = (ROOT / "docs" / "fixtures.md").read_text()
        self.render(json.loads(re.search(r"```json\n(.*?)```", manual, re.S).group(1)))

    def test_a_divided_face_shows_the_same_image(self):
        def frame(name, cells):
            box = {"name": "cube", "material": "stone", "uv": [1, 0, 0, 2], "uv_turns": 1,
                   "cells": cells}
            return self.render(cube(objects=[box]), name=name) / f"{name}_main.png"
        self.skink("diff", frame("whole", 1), frame("divided", 3), "--tolerant")

    def test_a_patch_across_an_edge_has_both_sides_figures(self):
        patch = self.measure({"name": "p", "on": "left", "at": [1, 0.5], "pixels": 4})["p"]
        self.assertEqual((patch["rgb"], patch["clip"]), ([0, 127.5, 255], 1))
        self.assertAlmostEqual(patch["luma"], 0.7152 * 127.5 + 0.0722 * 255, places=4)
        self.assertAlmostEqual(patch["sd"], 0.7152 * 127.5, places=4)
        self.assertAlmostEqual(patch["albedo_mean"], 124.3, delta=1)

    def test_a_region_keeps_to_its_face_and_its_condition(self):
        found = self.measure({"name": "face", "kind": "region", "on": "right", "where": "v > 0.75"},
                             {"name": "cyan", "kind": "region", "where": "g > 100"})
        self.assertEqual([found["face"][key] for key in ("count", "u", "v")], [100, 0.5, 0.875])
        self.assertEqual([found["cyan"][key] for key in ("count", "u", "v")], [400, 0.75, 0.5])

    def test_a_condition_that_is_not_a_number_keeps_no_pixel(self):
        found = self.measure({"name": "cyan", "kind": "region", "where": "g / g > 0"})
        self.assertEqual(found["cyan"]["count"], 400)

    def test_a_difference_counts_what_a_frames_light_changed(self):
        frames = [{"name": "a"}, {"name": "b", "light": {"ri*": {"block": 1}}}]
        found = self.measure({"name": "d", "kind": "difference", "frame": "a", "against": "b"},
                             frames=frames)
        self.assertEqual(found["d"], {"count": 800, "changed": 400, "mean": 127.5, "max": 255})

    def test_separability_names_the_nearest_pair(self):
        found = self.measure({"for": {"s": ["left", "right"]}, "group": "g", "name": "on/{s}/x",
                              "on": "{s}"},
                             {"group": "g", "name": "gap", "kind": "separability", "of": "on/*/x"})
        self.assertEqual(found["g"]["gap"], {"gap": 255, "pair": "left/right"})

    def test_a_check_on_no_pixels_or_a_division_by_zero_fails(self):
        nothing = {"name": "none", "kind": "region", "where": "r > 0"}
        for check in ({"value": "none.luma", "max": 9}, {"value": "1 / none.count", "min": 0},
                      {"value": 1, "max": "1 / none.count"}, {"value": "none.luma > 5", "max": 0},
                      {"value": 1, "near": 1, "within": 0, "also": [{"value": 2, "max": 1}]}):
            fixture = {**HALVES, "measures": [nothing], "checks": [{"name": "c", **check}]}
            self.render(fixture, status=CHECK_FAILED)


class Scenes(SceneTest):
    def test_later_settings_win(self):
        def green(*words, **changes):
            fixture = {**HALVES, "measures": [{"name": "p", "on": "left"}], **changes}
            return self.numbers(fixture, *words)["p"]["rgb"][1]

        self.assertEqual(green(), 0)
        self.assertEqual(green("--set", "sky_light=0"), 255)
        own = [{"name": "own", "set": {"sky_light": 1}}]
        self.assertEqual(green("--set", "sky_light=0", "--allow-unused", frames=own), 0)

    def test_a_node_gives_its_class_and_emission(self):
        def top(material):
            return self.numbers(cube(nodes=NODES, materials=[{"name": "stone", **material}]))

        wool = top({"node": "a:wool"})
        self.assertEqual(wool, top({"texture": "wool_white.png", "class": "cloth"}))
        self.assertNotEqual(wool, top({"texture": "wool_white.png"}))
        lamp = top({"node": "a:lamp", "class": "none"})
        self.assertEqual(lamp, top({"texture": "default_sand.png", "emission": 0.45}))
        self.assertNotEqual(lamp, top({"texture": "default_sand.png"}))

    def test_a_node_on_the_map_looks_as_a_box_of_it_does(self):
        measures = [{"name": "top", "on": {"node": [0, 0, 0], "face": "top"}, "pixels": 3}]
        box = cube(nodes=NODES, materials=[{"name": "stone", "node": "a:wool"}], measures=measures)
        placed = {**box, "objects": [], "map": [{"node": "a:wool", "at": [0, 0, 0]}]}
        self.assertEqual(self.numbers(placed), self.numbers(box))

    def test_a_box_of_a_world_looks_as_the_same_map_does(self):
        stored = {(5, 5, 5): ("a:wool", 0, 0), (6, 6, 5): ("a:wool", 0, 0)}
        write_world(self.folder / "world", blocks_of(stored))
        scene = cube(nodes=NODES, objects=None, camera={"eye": [3, 8, 2], "look_at": [5, 5, 5]},
                     measures=[{"name": "top", "on": {"node": [5, 5, 5], "face": "top"},
                                "pixels": 3}])
        box = {"path": "world", "at": [5, 5, 5]}
        alone = self.numbers({**scene, "world": {**box, "alone": True}})
        self.assertEqual(alone, self.numbers({**scene, "map": [{"node": "a:wool", "at": [5] * 3}]}))
        among_others = self.numbers({**scene, "world": box})
        self.assertLess(among_others["top"]["luma"], alone["top"]["luma"])

    def test_a_warning_is_given_once_however_often_the_scene_is_built(self):
        scene = cube(nodes={"a:model": {"drawtype": "mesh", "mesh": "no.obj", "tiles": ["no.png"]}},
                     map=[{"node": "a:model", "at": [1, 0, 0]}, {"node": "a:odd", "at": [2, 0, 0]}],
                     frames=[{"name": "first"}, {"name": "later", "clock": 1},
                             {"name": "coarse", "tier": "low"}], measures=None,
                     expect={"placeholders": ["a:odd", "no.obj", "no.png"]})
        warnings = self.skink("render", self.write(scene)).stderr.splitlines()
        self.assertCountEqual([line.split()[-1] for line in warnings],
                              ["a:odd", "no.obj", "no.png"])

    def test_a_folder_needs_no_slash_even_if_a_built_in_fixture_has_its_name(self):
        for folder in ("mine", "blend_probe"):
            (self.folder / folder).mkdir()
            self.write(cube(), f"{folder}/in_{folder}")
        self.skink("render", "mine", "blend_probe")
        self.assertCountEqual([path.name for path in self.folder.glob("out/*/")
                               if path.is_dir()], ["in_mine", "in_blend_probe"])

    def test_a_file_as_an_editor_saves_it_reads_the_same(self):
        clean = self.numbers(cube())
        path = self.folder / "Scène 1.JSON"
        path.write_text(json.dumps(cube(), indent="\t"), encoding="utf-8-sig", newline="\r\n")
        self.skink("render", path)
        self.assertEqual(json.loads((self.folder / "out/Scène 1/numbers.json").read_text()), clean)


class Refusals(SceneTest):
    def refuse(self, *causes, words=(), **changes):
        path = self.write(cube(**changes))
        self.assert_refused(["render", path, *words], *causes, *([] if words else [path.name]))

    def test_malformed_json(self):
        path = self.folder / "broken.json"
        path.write_text('{\n  "size": [1, 2,, 3]}')
        self.assert_refused(["render", path], "broken.json:2:", "malformed JSON")
        path.write_text('{"format": "skink-fixture", "version": 1, "size": [1, 1], "size": [2, 2]}')
        self.assert_refused(["render", path], "broken.json", "'size' stands twice")

    def test_a_key_that_stands_twice_anywhere(self):
        path = self.folder / "twice.json"
        for member, place in (('"set": {"a": 1, "a": 0}', "set"),
                              ('"lists": {"a": [1], "a": [2]}', "lists"),
                              ('"lamps": [{}, {"for": {"a": [1], "a": [2]}}]', "lamps[1].for"),
                              ('"nodes": {"n": {"groups": {"a": 1, "a": 2}}}', "nodes.n.groups"),
                              ('"frames": [{"for": {"k": ["a"]}, "set": {"a": 1, "{k}": 0}}]',
                               "frames[0].set")):
            path.write_text(f"{json.dumps(cube())[:-1]}, {member}}}")
            self.assert_refused(["render", path], f"twice.json: {place}: the key 'a' stands twice")

    def test_an_item_without_a_name_is_known_by_its_place(self):
        self.refuse("lamps[1].at[2]: expected a number",
                    lamps=[{"at": [0, 0, 0]}, {"at": [0, 0, None]}])

    def test_a_path_that_leads_nowhere(self):
        self.refuse("gone: No such file", media=["gone"])
        self.refuse("gone: No such file", pack="gone")
        self.refuse("gone: No such file", pack=".", texture_map="gone")
        self.refuse("gone: No such file", nodes="gone")
        self.refuse("gone: No such file", nodes=NODES, world={"path": "gone", "at": [0, 0, 0]})

    def test_text_in_another_encoding(self):
        path = self.folder / "old.json"
        for encoding in ("cp1252", "utf-16"):
            path.write_text(json.dumps(cube(description="Scène"), ensure_ascii=False), encoding)
            self.assert_refused(["render", path], "old.json", "not UTF-8")

    def test_other_files_and_versions(self):
        self.refuse("skink-fixture", format=None)
        self.refuse("version is 3", version=3)
        self.assert_refused(["render", "chrat"], "no built-in fixture", "chrat")
        self.assert_refused(["render", "gone.json"], "gone.json", "No such file")

    def test_unknown_names(self):
        self.refuse("unknown key 'camrea'", camrea=1)
        self.refuse("objects[cube]", "unknown key 'colour'",
                    objects=[{"name": "cube", "material": "stone", "colour": 1}])
        self.refuse("unknown material 'gold'", objects=[{"name": "cube", "material": "gold"}])
        self.refuse("unknown class 'rock'", materials=[{"name": "stone", "color": [0, 0, 0],
                                                        "class": "rock"}])
        self.refuse("unknown node 'a:b'", materials=[{"name": "stone", "node": "a:b"}])
        self.refuse("nowhere.png", materials=[{"name": "stone", "texture": "nowhere.png"}])
        self.refuse("unknown setting 'glow'", set={"glow": 1})
        self.refuse("unknown tier 'epic'", tier="epic")
        self.refuse("'dusk' is not", sky="dusk")
        self.refuse("'cube/lid'", measures=[{"name": "m", "on": "cube/lid"}])
        self.refuse("matches no object", frames=[{"name": "f", "light": {"cub": {"sky": 0}}}])
        self.refuse("checks[c]", "'lumen'", checks=[{"name": "c", "value": "top.lumen", "min": 0}])

    def test_unknown_settings_on_the_command_line(self):
        self.refuse("unknown setting 'glow'", words=["--set", "glow=1"])
        self.refuse("NAME=NUMBER", words=["--set", "normal=0,5"])
        self.refuse("from 0 to 1", words=["--set", "wetness=nan"])
        self.refuse("unknown tier", words=["--tier", "epic"])

    def test_a_broken_png(self):
        (self.folder / "art").mkdir()
        whole = (ROOT / "fixtures" / "art" / "default_stone.png").read_bytes()
        (self.folder / "art" / "default_stone.png").write_bytes(whole[:len(whole) // 2])
        self.refuse("art/default_stone.png", words=["--media", "art"])

    def test_values_that_make_no_sense(self):
        self.refuse("size: expected a list of 2", size="big")
        self.refuse("limit of 4096", size=[4097, 1])
        self.refuse("its own eye", camera={"eye": [1, 1, 1], "look_at": [1, 1, 1]})
        self.refuse("outside the frame", measures=[{"name": "m", "on": "cube/top", "pixels": 99}])
        self.refuse("cannot be '../f'", frames=[{"name": "../f"}])
        self.refuse("two items have the name 'f'", frames=[{"name": "f"}, {"name": "f"}])
        self.refuse("expected 'min'", checks=[{"name": "c", "value": "top.luma"}])
        self.refuse("indices", "3 is not between 0 and 2",
                    objects=[{"name": "m", "shape": "mesh", "material": "stone",
                              "vertices": [{"at": [0, 0, 0]}] * 3, "indices": [0, 1, 3]}])
        self.refuse("needs 'nodes'", map=[{"node": "a:b", "at": [0, 0, 0]}])

    def test_keys_that_would_be_passed_over(self):
        stone = {"name": "stone", "texture": "default_stone.png"}
        self.refuse("'tile' needs a 'node'", materials=[{**stone, "tile": "top"}])
        self.refuse("frames_w", "not a whole number",
                    materials=[{**stone, "animation": {"type": "sheet_2d", "frames_w": 1.5}}])
        self.refuse("aliases", aliases={"a": "a:wool"})
        self.refuse("aliases", aliases={"a": "a:wool"}, nodes="nodes.json")
        self.refuse("lists: expected an object", lists=[1, 2])
        self.refuse("for.a", "'for' themselves", lists={"l": [{"for": {"b": [1, 2]}}]},
                    lamps=[{"for": {"a": "l"}, "at": [0, 0, 0]}])
        self.refuse("vertices: expected at least one",
                    objects=[{"name": "m", "shape": "mesh", "vertices": [], "indices": [0, 1, 2]}])

    def test_too_many_named_items(self):
        many = {"for": {"i": list(range(10001))}, "name": "n{i}"}
        self.refuse("objects: more than the limit", objects=[{**many, "material": "stone"}])
        self.refuse("measures: more than the limit", measures=[{**many, "on": "cube/top"}])

    def test_a_for_that_copies_a_large_value(self):
        lists = {"numbers": [[0] * 100000], "text": ["x" * 1000000], "turns": [0] * 30}
        self.refuse("'for' makes more", lists=lists,
                    lamps=[{"for": {"n": "numbers", "t": "turns"}, "at": "{n}"}])
        self.refuse("'for' makes more", lists=lists,
                    lamps=[{"for": {"t": "text"}, "at": "{t}" * 5000}])

    def test_an_endless_for(self):
        digits = {name: "digits" for name in "abcdefghijkl"}
        self.refuse("limit", lists={"digits": list(range(10))},
                    lamps=[{"for": digits, "at": [0, 0, 0]}])
        self.refuse("for.a", lamps=[{"for": {"a": "digits"}, "at": [0, 0, 0]}])
