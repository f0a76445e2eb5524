"""A frame that is not what its fixture asks for fails, and cannot be approved."""

import json
import shutil

from harness import CHECK_FAILED, NO_DRIVER, ROOT
from projects import NODES, ProjectTest

ORIGIN = [0, 0, 0]
NO_OBJECTS = {"materials": None, "objects": None, "measures": None, "checks": None}
LIT = [{"name": "lit", "value": "it.luma", "min": 0}]


def stone_at(*places):
    return [{"node": "my:stone", "at": place} for place in places]


class FlawTest(ProjectTest):
    def assert_flawed(self, *causes, flags=()):
        self.assertIn("not approved", self.skink("approve", "cube", *flags,
                                                 status=CHECK_FAILED).stdout)
        said = self.skink("check", *flags, status=CHECK_FAILED).stdout
        self.skink("approve", "--failed", *flags, status=CHECK_FAILED)
        self.assertNotIn("skink approve", said)
        self.assertFalse((self.folder / "golden").exists())
        for cause in causes:
            self.assertIn(cause, said)

    def assert_sound(self, *flags):
        self.skink("approve", "cube", *flags)
        said = self.skink("check", *flags).stdout
        shutil.rmtree(self.folder / "golden")
        return said


class Frames(FlawTest):
    def test_each_kind_of_placeholder_fails_unless_it_is_expected_by_name(self):
        self.put("textures/bad.obj", "f 1 2 3")
        for definition, placed, name, hint in (
                ({"tiles": ["default_stoen.png"]}, "my:a", "default_stoen.png", "default_stone"),
                (NODES["my:stone"], "my:stnoe", "my:stnoe", "'my:stone'?"),
                ({"tiles": ["default_stone.png^[x"]}, "my:a", "default_stone.png^[x", ""),
                ({"drawtype": "mesh", "mesh": "no.obj", **NODES["my:stone"]}, "my:a", "no.obj", ""),
                ({"drawtype": "mesh", "mesh": "bad.obj", **NODES["my:stone"]}, "my:a", "bad.obj",
                 "")):
            with self.subTest(name):
                keys = {"nodes": {**NODES, "my:a": definition}, **NO_OBJECTS,
                        "map": [{"node": placed, "at": ORIGIN}]}
                self.fixture(**keys)
                self.assert_flawed("placeholder", name, hint)
                self.fixture(**keys, expect={"placeholders": [name]})
                self.assert_sound()

    def test_an_expectation_that_is_not_met_fails(self):
        for key, value in (("placeholders", ["a.png"]), ("not_finite", True),
                           ("empty_world", True)):
            self.fixture(expect={key: value})
            self.assert_flawed(f"expect.{key}")

    def test_a_box_of_a_world_that_is_empty_or_out_of_view(self):
        shutil.copytree(ROOT / "tests/releases/0.1.0/project/world", self.folder / "stored")
        self.empty_world()
        away = {"eye": [0, 99, 0], "look_at": [1, 199, 0]}
        for path, keys in (("../world", {}), ("../stored", {"camera": away})):
            keys = {**keys, **NO_OBJECTS, "nodes": NODES,
                    "world": {"path": path, "at": ORIGIN, "to": [15, 15, 15]}}
            self.fixture(**keys)
            self.assert_flawed("shows no node of its box")
            self.fixture(**keys, expect={"empty_world": True})
            self.assert_sound()

    def test_objects_that_no_frame_shows(self):
        away = {"name": "away", "camera": {"eye": [2, 2, -3], "look_at": [9, 2, -9]}}
        keys = {"measures": None, "checks": None, "frames": [away]}
        self.fixture(**keys)
        self.assert_flawed("no frame shows any of its objects")
        for change in ({"expect": {"empty_world": True}}, {"frames": [away, {"name": "main"}]}):
            self.fixture(**keys | change)
            self.assert_sound()

    def test_nodes_entities_or_materials_that_no_frame_shows(self):
        far = [100, 0, -100]
        entity = {"name": "e", "visual": "cube", "material": self.cube["materials"][0]["name"]}
        for keys, kind in (({"nodes": NODES, "map": [{"node": "my:stone", "at": far}]}, "nodes"),
                           ({"entities": [{**entity, "at": far}]}, "entities"),
                           ({}, "materials")):
            self.fixture(**keys, objects=None, measures=None, checks=None, pack=None)
            self.assert_flawed(f"no frame shows any of its {kind}")
        self.fixture(entities=[{**entity, "at": ORIGIN}], objects=None, measures=None, checks=None)
        self.assert_sound()

    def test_a_slip_in_a_nodes_key(self):
        self.fixture(nodes={"my:slab": {"tiles": ["default_stone.png"], "nodebox": {}}})
        self.assert_refused(["render", "cube"], "'nodebox'; did you mean 'node_box'?")

    def test_an_audit_with_nan(self):
        self.put("nan.glsl", "void material(Fragment f, inout Surface s) { s.metal = 0.0 / 0.0; }")
        self.assert_refused(["audit", "--nodes", self.put("nodes.json", {"nodes": NODES}),
                             "--media", "textures", "--out", "a", "--shaders", "nan.glsl"], "NaN")

    def test_nan_and_infinity(self):
        flags = ("--shaders", "mine")
        for value in ("0.0 / 0.0", "1.0 / 0.0", "-1.0 / 0.0"):
            shutil.rmtree(self.folder / "mine", ignore_errors=True)
            self.edit_shader("sky.comp", "return sky_seen(",
                             f"return pixel.at == ivec2(7, 4) ? vec3(0, {value}, 0) : sky_seen(")
            self.fixture()
            self.assert_flawed("NaN or infinity at 1 of its pixels, first at 7,4", flags=flags)
        self.fixture(supersample=2)
        self.assert_flawed("first at 3,2", flags=flags)
        self.fixture(expect={"not_finite": True})
        self.assert_sound(*flags)
        done = self.skink(*self.empty_world(), *flags, "--out", "a.png")
        self.assertIn("NaN or infinity", done.stderr)

    def test_a_link_to_an_image_that_is_gone(self):
        (self.folder / "pack/unused.png").symlink_to("gone")
        self.assert_sound()
        (self.folder / "pack/default_stone_n.png").unlink()
        (self.folder / "pack/default_stone_n.png").symlink_to("gone")
        self.assert_flawed("pack/default_stone_n.png is a link that leads nowhere")

    def test_built_in_art_is_announced_and_never_takes_the_place_of_the_users(self):
        self.fixture(media=None, pack=None)
        self.assertIn("drawn with Skink's built-in art: default_stone.png", self.assert_sound())
        self.assertIn("default_stone.png", self.result()["fixtures"][0]["notes"][0])
        self.assertIn("built-in art", self.skink("export", "cube", "--out", "a.glb").stderr)
        (self.folder / "textures/default_stone.png").unlink()
        for name in ("textures/default_stone.jpg", "textures/Default_stone.png",
                     "fixtures/default_stone.TGA"):
            self.paint(name)
            self.assert_flawed("stands in for", name, "exact name")
            (self.folder / name).unlink()
        self.paint("textures/default_stone.png")
        self.assert_flawed("stands in for", "textures/default_stone.png")
        self.fixture(media=None, pack=None, expect={"built_in_art": ["default_stone.png"]})
        self.assert_sound()

    def test_built_in_art_does_not_fill_a_gap_in_media(self):
        flags = ("--media", "textures", "--golden", "golden")
        materials = [*self.cube["materials"], {"name": "sand", "texture": "default_sand.png"}]
        self.fixture(media=None, materials=materials)
        self.assert_flawed("--media has no default_sand.png", flags=flags)


class Faces(FlawTest):
    def measuring(self, on, *objects, kind="patch", materials=(), **keys):
        where = {"where": keys.pop("where")} if "where" in keys else {}
        anchor = {keys.pop("anchor", "on"): on}
        self.fixture(**{"objects": [*self.cube["objects"], *objects], "checks": LIT,
                        "materials": [*self.cube["materials"], *materials],
                        "measures": [{"name": "it", "kind": kind, **anchor, **where}], **keys})

    def lid(self, material="stone", **keys):
        return {"name": "lid", "shape": "quad", "facing": "top", "at": [0, 0.51, 0],
                "material": material, **keys}

    def test_a_face_that_is_turned_away_has_no_figures_unless_it_is_double_sided(self):
        self.measuring("cube/bottom")
        self.assert_flawed("measures[it]: in main, its face is turned away", "FAIL lit: nan")
        sheet = {"name": "sheet", "color": [9, 99, 9], "double_sided": True}
        self.measuring("lid", self.lid("sheet", facing="bottom"), materials=[sheet])
        self.assert_sound()

    def test_a_covered_face_fails_on_another_renderers_frames_too(self):
        for height in (0.51, 0.5):
            self.measuring("cube/top", self.lid(at=[0, height, 0]))
            self.assert_flawed("covered by 'lid'")
        self.assertIn("covered by 'lid'", self.skink("measure", "cube", "out/cube", env=NO_DRIVER,
                                                     status=CHECK_FAILED).stdout)
        self.measuring("cube/top", self.lid(), anchor="through")
        self.assert_sound()

    def test_glass_and_holes_cover_nothing(self):
        for alpha, mode, covers in ((0, "clip", False), (128, "clip", True), (200, "blend", False),
                                    (255, "blend", True)):
            with self.subTest(alpha=alpha, mode=mode):
                pane = {"name": "pane", "color": [99, 9, 9, alpha], "alpha": mode}
                self.measuring("cube/top", self.lid("pane"), materials=[pane])
                self.assert_flawed("covered") if covers else self.assert_sound()

    def test_a_region_may_keep_clear_of_an_obstacle_but_not_of_its_whole_face(self):
        strip = self.lid(at=[-0.4, 0.501, 0], size=[0.2, 1])
        self.measuring("cube/top", strip, kind="region")
        self.assert_flawed("covered")
        self.measuring("cube/top", strip, kind="region", where="u > 0.3")
        self.assert_sound()
        self.measuring("cube/top", self.lid(), kind="region", where="r > 250",
                       checks=[{"name": "no red", "value": "it.count", "max": 0}])
        self.assert_flawed("covered", "FAIL no red")

    def test_a_patch_must_lie_mostly_on_its_face(self):
        self.measuring("lid", self.lid(size=[0.05, 0.05]))
        self.assert_flawed("of its 169 pixels")

    def test_a_face_that_is_cut_out_is_absent_but_may_be_compared_with(self):
        hole = {"name": "hole", "color": [0, 0, 0, 0]}
        self.measuring("lid", self.lid("hole"), materials=[hole])
        self.assert_flawed("cut out there")
        change = {"name": "it", "kind": "difference", "on": "cube/top", "frame": "a",
                  "against": "b"}
        keys = {"materials": [*self.cube["materials"], hole], "measures": [change], "checks": None,
                "objects": [*self.cube["objects"], self.lid("hole")]}
        self.fixture(**keys, frames=[{"name": "a"}, {"name": "b", "swap": {"stone": "hole"}}])
        self.assert_sound()
        self.fixture(**keys, frames=[{"name": "a"}, {"name": "b", "swap": {"hole": "stone"}}])
        self.assert_flawed("in b, its face is covered by 'lid'")

    def test_a_patch_on_a_distant_node_may_take_in_its_neighbours_but_not_the_sky(self):
        keys = {"objects": None, "nodes": NODES,
                "camera": {"eye": [0, 40, -40], "look_at": ORIGIN}}
        self.measuring({"node": ORIGIN, "face": "top"}, map=stone_at(ORIGIN), **keys)
        self.assert_flawed("of its 169 pixels")
        floor = [{"node": "my:stone", "at": [-9, 0, -9], "to": [9, 0, 9]}]
        self.measuring({"node": ORIGIN, "face": "top"}, map=floor, **keys)
        self.assert_sound()

    def test_a_buried_face_is_covered_though_its_node_shows_beside_it(self):
        self.fixture(objects=None, nodes=NODES, map=stone_at(ORIGIN, [0, 1, 0]), checks=LIT,
                     measures=[{"name": "it", "on": {"node": ORIGIN, "face": "top"},
                                "at": [0.5, 0.9]}])
        self.assert_flawed("covered by a node")

    def test_a_nodes_face(self):
        def measuring(face, placed):
            self.measuring({"node": ORIGIN, "face": face}, objects=None, map=placed, nodes={
                **NODES, "my:slab": {"drawtype": "nodebox", **NODES["my:stone"], "node_box": {
                    "type": "fixed", "fixed": [-0.5, -0.5, -0.5, 0.5, 0.3, 0.5]}}})

        for face, placed, cause in (("top", stone_at([0, -1, 0]), "absent"),
                                    ("top", stone_at(ORIGIN, [0, 1, 0]), "covered by a node"),
                                    ("bottom", stone_at(ORIGIN), "turned away")):
            measuring(face, placed)
            self.assert_flawed(cause)
        for placed in (stone_at(ORIGIN), [{"node": "my:slab", "at": ORIGIN}]):
            measuring("top", placed)
            self.assert_sound()

    def test_an_entitys_face(self):
        crate = [{"name": "crate", "visual": "cube", "material": "stone"}]
        self.measuring("crate/top", objects=None, entities=crate)
        self.assert_sound()
        self.measuring("crate/bottom", objects=None, entities=crate)
        self.assert_flawed("turned away")

    def test_a_gap_between_colours_is_unknown_if_one_is(self):
        patches = [{"name": side, "group": "g", "on": f"cube/{side}"}
                   for side in ("top", "bottom", "right")]
        self.fixture(measures=[*patches, {"name": "apart", "group": "g", "kind": "separability",
                                          "of": "*"}], checks=None)
        self.skink("render", "cube", status=CHECK_FAILED)
        numbers = json.loads((self.folder / "out/cube/numbers.json").read_text())
        self.assertIsNone(numbers["g"]["apart"]["gap"])
