"""skink audit, and two audits compared."""

import random

from PIL import Image, ImageChops, ImageStat

from audits import SLAB, AuditTest
from harness import BAD_INPUT, CHECK_FAILED


class Audit(AuditTest):
    def pixels_where(self, record, is_counted):
        with Image.open(self.folder / "out" / record["swatch"]) as swatch:
            return sum(is_counted(*pixel) for pixel in swatch.convert("RGB").getdata())

    def test_records_say_where_each_companion_comes_from(self):
        nodes = self.audit()
        self.assertEqual(set(nodes), set(self.nodes))
        found = {name: (node["class"], node["signal"], node["authored"],
                        [(tile["route"], tile["normal"], tile["specular"])
                         for tile in node["tiles"]]) for name, node in nodes.items()}
        self.assertEqual(found["rock:stone"],
                         ("stone", "name", False, [("opaque", "inferred", "classed")]))
        self.assertEqual(found["tree:wood"],
                         ("wood", "name", True, [("opaque", "authored", "classed")]))
        self.assertEqual(found["tree:turned_wood"][3], [("opaque", "composed", "classed")])
        self.assertIsNone(nodes["misc:nothing"]["swatch"])

    def test_a_swatch_has_its_nodes_shape_and_colour(self):
        nodes = self.audit()
        # A unit cube seen along (5, 5, 7), at 64 pixels a node; a slab has half of its sides.
        per_unit = 64 * 64 / 99 ** 0.5
        for name, units in (("rock:stone", 17), ("rock:stone_slab", 11)):
            red = self.pixels_where(nodes[name], lambda r, g, b: r > 1.5 * b)
            self.assertAlmostEqual(red / per_unit, units, delta=0.2)
        self.assertEqual(self.pixels_where(nodes["tree:wood"], lambda r, g, b: r > 1.5 * b), 0)

    def test_a_large_node_stays_in_its_own_swatch(self):
        self.nodes["tree:a_giant"] = {"tiles": ["red.png"], "drawtype": "plantlike",
                                      "paramtype": "light", "visual_scale": 6}
        nodes = self.audit("--only", "tree:a_giant", "--only", "tree:wood")
        self.assertGreater(self.pixels_where(nodes["tree:a_giant"], lambda r, g, b: r > 1.5 * b), 0)
        self.assertEqual(self.pixels_where(nodes["tree:wood"], lambda r, g, b: r > 1.5 * b), 0)

    def test_a_portal_shows_its_own_art(self):
        self.nodes["nether:portal"] = {"tiles": ["red.png"], **SLAB, "light_source": 11,
                                       "walkable": False}
        portal = self.audit()["nether:portal"]
        self.assertEqual([(tile["texture"], tile["route"]) for tile in portal["tiles"]],
                         [("red.png", "portal")])
        self.assertEqual(portal["problems"], [])
        self.assertGreater(self.pixels_where(portal, lambda r, g, b: r > 2 * b), 1000)

    def test_a_leveled_plant_has_a_height(self):
        self.nodes = {"sea:kelp": {"drawtype": "plantlike_rooted", "paramtype2": "leveled",
                                   "tiles": ["blue.png"], "special_tiles": ["red.png"]}}
        kelp = self.audit()["sea:kelp"]
        self.assertGreater(self.pixels_where(kelp, lambda r, g, b: r > 1.5 * b), 1000)

    def test_bad_nodes_are_reported_and_stop_nothing(self):
        (self.folder / "media" / "cut.png").write_bytes(b"\x89PNG\r\n")
        (self.folder / "media" / "junk.b3d").write_bytes(b"junk")
        self.nodes |= {
            "bad:again": {"tiles": ["red.png^gone.png"]},
            "bad:definition": {"tiles": [{"name": []}]},
            "bad:image": {"tiles": ["cut.png"]},
            "bad:lost_model": {"tiles": ["red.png"], "drawtype": "mesh", "mesh": "gone.obj"},
            "bad:model": {"tiles": ["red.png"], "drawtype": "mesh", "mesh": "junk.b3d"},
            "bad:no_tiles": {},
            "bad:no_boxes": {"tiles": ["red.png"], **SLAB, "node_box": {"type": "connected"}},
        }
        nodes = self.audit()
        problems = {name: [(each["kind"], each["name"]) for each in node["problems"]]
                    for name, node in nodes.items() if node["problems"]}
        self.assertEqual(problems, {
            "tree:lost_wood": [("missing_image", "gone.png")],
            "bad:again": [("missing_image", "gone.png")],
            "bad:definition": [("bad_definition", "bad:definition")],
            "bad:image": [("bad_texture", "cut.png")],
            "bad:lost_model": [("missing_model", "gone.obj")],
            "bad:model": [("bad_model", "junk.b3d")],
            "bad:no_boxes": [("no_shape", "bad:no_boxes")],
            "bad:no_tiles": [("placeholder", "bad:no_tiles")],
        })
        self.assertTrue(nodes["tree:wood"]["swatch"])

    def test_no_name_leads_out_of_the_folder_or_onto_another(self):
        names = ["../../up:x", "a:b_c", "a_b:c", "A:b_c", "long:" + "x" * 400]
        self.nodes = {name: {"tiles": ["red.png"]} for name in names}
        files = {node["swatch"].lower() for node in self.audit().values()}
        written = {f"swatches/{path.name.lower()}" for path in self.folder.glob("out/swatches/*")}
        self.assertEqual((len(files), files), (len(names), written))

    def test_only_narrows_the_run_and_changes_no_record(self):
        self.nodes |= {f"many:stone{n}": {"tiles": ["red.png"]} for n in range(70)}
        whole, part = self.audit(), self.audit("--only", "tree:*", out="part")
        self.assertEqual(part, {name: whole[name] for name in whole if name.startswith("tree:")})
        self.assertEqual(self.page("part", "--against", "out").stdout, "")
        self.assert_refused(["audit", "--nodes", "nodes.json", "--out", "x", "--only", "tree"],
                            "nodes.json", "'tree'")

    def test_two_audits_differ_by_what_changed_and_no_more(self):
        self.audit(out="before")
        self.nodes["aaa:first"] = self.nodes.pop("misc:nothing")
        self.nodes["rock:stone_slab"] |= {"groups": {"wool": 1}, "description": "Wool",
                                          "sounds": {"footstep": "cloth"}}
        self.paint("blue_n.png", (161, 128, 255))
        self.audit()
        self.assertEqual(
            self.page("out", "--against", "before", status=CHECK_FAILED).stdout.splitlines(),
            ["aaa:first: added", "misc:nothing: removed", "rock:stone_slab: class stone to cloth",
             "tree:turned_wood: look", "tree:wood: look"])

    def test_a_new_problem_is_a_change_though_no_swatch_shows_it(self):
        self.nodes = {"my:plant": {"drawtype": "plantlike", "tiles": ["red.png", "blue.png"]}}
        self.audit(out="before")
        self.nodes["my:plant"]["tiles"][1] = "gone.png"
        self.audit()
        self.assertEqual(self.page("out", "--against", "before", status=CHECK_FAILED).stdout,
                         "my:plant: new problem\n")

    def test_other_lighting_is_another_look(self):
        self.audit("--only", "rock:stone", out="before")
        self.audit("--only", "rock:stone", "--set", "exposure=2")
        self.assertEqual(self.page("out", "--against", "before", status=CHECK_FAILED).stdout,
                         "rock:stone: look\n")

    def test_audits_in_two_looks_differ_by_their_art_alone(self):
        self.audit("--look", "goanna", out="before")
        self.paint("blue.png", (30, 30, 201))
        self.audit()
        done = self.page("out", "--against", "before", status=CHECK_FAILED)
        self.assertEqual(done.stdout, "tree:turned_wood: look\ntree:wood: look\n")
        self.assertIn("--look goanna", done.stderr)

    def test_a_swatch_reads_as_its_art(self):
        for art in (62, 106, 26), (200, 40, 40), (128, 128, 128):
            self.paint("red.png", art)
            with Image.open(self.folder / "out" / self.audit()["rock:stone"]["swatch"]) as swatch:
                top = swatch.getpixel((64, 36))
            for seen, painted in zip(top, art):
                # No channel is darker than a stone's highlight alone, which is the level 40.
                self.assertAlmostEqual(seen, max(painted, 40), delta=4, msg=f"{art} is {top}")

    def test_a_swatch_is_shifted_as_in_a_world_and_alike_on_any_sheet(self):
        grain = Image.new("RGB", (16, 16))
        chance = random.Random(1)
        grain.putdata([(chance.randrange(90, 200),) * 3 for _ in range(256)])
        grain.save(self.folder / "media/grain.png")
        sand = {"tiles": ["grain.png"], "groups": {"crumbly": 3, "sand": 1, "falling_node": 1}}
        self.nodes = {"a:sand": sand, "b:sand": sand}

        def swatches(out, *flags):
            for node in self.audit(*flags, out=out).values():
                with Image.open(self.folder / out / node["swatch"]) as swatch:
                    yield swatch.convert("L")

        first, second, plain, _ = *swatches("shifted"), *swatches("plain", "--set", "detail=0")
        self.assertLess(ImageStat.Stat(ImageChops.difference(first, second)).mean[0], 0.5)
        self.assertGreater(ImageStat.Stat(ImageChops.difference(first, plain)).mean[0], 5)

    def test_the_page_refuses_another_version(self):
        (self.folder / "audit.json").write_text('{"format": "skink-audit", "version": 2}')
        self.assertIn("version must be 1", self.page(".", status=BAD_INPUT).stderr)
