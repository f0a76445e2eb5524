"""What skink view draws besides nodes at rest: entities, waving, the crack and a clear sky."""

import json
import struct

from PIL import Image, ImageChops

from test_view import CENTRE, FROM_ABOVE, NODES, ViewTest, floor
from worlds import block, entity, sized, write_world

FROM_SOUTH = ("--eye", "8,8,5", "--look-at", "8,8,8")
AT = (8, 8, 8)
CHEST = (struct.pack(">BHHI", 2, 1, 0, 1) + sized(b"text") + struct.pack(">I", 13)
         + b"EndInventory\n\0List main 1\nWidth 0\nItem x\nEndInventoryList\nEndInventory\n")
ENTITIES = {
    "test:crate": {"visual": "cube", "textures": ["grey.png"] * 4 + ["green.png", "red.png"]},
    "test:mob": {"visual": "mesh", "mesh": "wall.obj", "visual_size": {"x": 10, "y": 10},
                 "backface_culling": False},
    "test:spark": {"textures": ["strip.png"], "spritediv": {"x": 1, "y": 2},
                   "initial_sprite_basepos": {"x": 0, "y": 1}},
    "test:shelf": {"visual": "wielditem", "textures": ["test:gem"]},
    "test:frame": {"visual": "wielditem", "textures": ["air"]},
    "test:ghost": {"textures": ["red.png"], "is_visible": False},
    "test:lost": {"textures": ["gone.png"]},
}


class ExtrasTest(ViewTest):
    def define(self, nodes=None, **more):
        dump = {"nodes": NODES | (nodes or {}), **more}
        (self.folder / "nodes.json").write_text(json.dumps(dump))


class Entities(ExtrasTest):
    def setUp(self):
        super().setUp()
        self.define(entities=ENTITIES, items={"test:gem": {"image": "green.png"},
                                              "test:red": {"scale": {"x": 2}, "stack_max": 1}})
        (self.media / "wall.obj").write_text("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n")
        self.count = 0

    def see(self, *objects, words=(), version=29):
        self.count += 1
        stored = block(floor(), objects=objects, metadata=CHEST, version=version)
        world = write_world(self.folder / f"world{self.count}", {(0, 0, 0): stored})
        return self.view(world, *FROM_SOUTH, "--time", "noon", *words)

    def test_each_has_the_look_that_it_is_registered_or_saved_with(self):
        for stored, colour in (
                (entity("test:crate", AT), "red"), (entity("test:crate", AT, yaw=180), "green"),
                (entity("test:spark", AT), "blue"), (entity("test:shelf", AT), "green"),
                (entity("test:mob", AT, 'return {["textures"] = {"red.png"}, hp = -1/0}'), "red"),
                (entity("test:mob", AT, 'local _={};_[1]={};_[2]="b\\108ue.png";_[1][1]=_[2];'
                        '_[1].own=_[1];return {base_texture=_[1],note="\\"}",x=_[1]}'), "blue"),
                (entity("__builtin:item", AT, 'return {itemstring="test:gem 5",age=1}'), "green"),
                (entity("__builtin:item", AT, "test:blue"), "blue"),
                (entity("__builtin:falling_node", AT, 'return {node={name="test:red"}}'), "red")):
            with self.subTest(stored):
                self.assert_shows(self.see(stored), colour)
                self.assertEqual(self.done.stderr, "")
        self.assert_shows(self.see(entity("test:crate", AT), version=28), "red")

    def test_sizes(self):
        def outline(frame):
            return ImageChops.subtract(*frame.split()[:2]).point(lambda red: red > 60).getbbox()

        falling = self.see(entity("__builtin:falling_node", AT, 'return {node={name="test:red"}}'))
        self.assertEqual(outline(falling),
                         outline(self.view(self.with_centre("test:red"), *FROM_SOUTH)))
        # A full stack is 0.45 nodes a side, before its wield_scale.
        flat = ("--projection", "isometric", "--height", 1.6)
        left, top, right, bottom = outline(self.see(entity("__builtin:item", AT, "test:red"),
                                                    words=flat))
        self.assertEqual((right - left, bottom - top), (36, 18))

    def test_the_rest_are_left_out_and_named(self):
        bare = self.see()
        self.assertEqual(self.see(entity("test:crate", AT), words=["--no-entities"]), bare)
        self.assertEqual(self.see(*(entity(name, AT, "return {{") for name in (
            "test:ghost", "test:lost", "test:mob", "test:frame", "other:thing"))), bare)
        self.assertRegex(self.done.stderr, "^.*test:lost is left out.*gone.png.*\n"
                                           ".*their look: test:mob, test:frame, other:thing\n$")


class Waving(ExtrasTest):
    def test_only_what_waves_moves_and_only_with_a_clock(self):
        for drawtype, waving, moves in (("allfaces_optional", 1, True), ("plantlike", 1, True),
                                        ("liquid", 3, True), ("normal", 1, False)):
            self.define({f"test:{drawtype}": {"drawtype": drawtype, "waving": waving,
                                              "paramtype": "light", "tiles": ["green.png"]}})
            world = self.with_centre(f"test:{drawtype}")
            frames = [self.view(world, *FROM_SOUTH, "--look", "goanna", *words) for words in (
                (), ("--clock", 7, "--set", "waving=0"), ("--clock", 7))]
            self.assertEqual((frames[0] == frames[1], frames[0] != frames[2]), (True, moves))


class Crack(ExtrasTest):
    def test_it_lies_on_that_node_alone_at_its_stage(self):
        strip = Image.new("RGBA", (16, 32))
        strip.paste("blue", (0, 0, 8, 16))
        strip.paste("red", (0, 16, 8, 32))
        strip.save(self.media / "crack_anylength.png")
        self.define({"test:wide": {"tiles": [{"name": "green.png", "align_style": "world",
                                              "scale": 4}]}})
        world = self.world(floor("test:wide"))
        above = ("--projection", "top", "--look-at", "8,7,8", "--height", 2, "--crack", "8,7,8")
        for dug, colour in ((0, "blue"), (1, "red")):
            frame = self.view(world, *above, "--dug", dug)
            for x, shown in ((24, "green"), (40, colour), (56, "green"), (72, "green")):
                self.assert_shows(frame, shown, (x, 32))
        self.assert_refused(self.words(world, *FROM_ABOVE, "--crack", "8,9,8"), "no node to crack")


class ClearSky(ExtrasTest):
    def test_alpha_is_coverage_and_no_edge_has_the_skys_colour(self):
        world = self.world({AT: ("test:red", 0, 0)})
        (self.folder / "same.frag").write_text(
            "uniform sampler2D frame;\nout vec4 colour;\n"
            "void main() { colour = texelFetch(frame, ivec2(gl_FragCoord.xy), 0); }\n")
        for words, has_edges in (((), True), (("--post", "same.frag"), True),
                                 (("--trace", 2), False)):
            self.view(world, "--projection", "isometric", "--look-at", "8,8,8", "--height", 3,
                      "--transparent", *words)
            self.assertEqual(self.done.stderr, "")
            with Image.open(self.folder / "frames/view.png") as frame:
                self.assertEqual(frame.getpixel((0, 0)), (0, 0, 0, 0))
                self.assertEqual(frame.getpixel(CENTRE)[3], 255)
                edges = [pixel for pixel in frame.getdata() if 0 < pixel[3] < 255]
                # A unit cube's isometric outline has the area of the root of 3.
                area = sum(pixel[3] for pixel in frame.getdata()) / 255 / (64 / 3) ** 2
            self.assertAlmostEqual(area, 3 ** 0.5, delta=0.05)
            self.assertEqual(bool(edges), has_edges)
            self.assertTrue(all(red > 2 * blue for red, _, blue, _ in edges))
