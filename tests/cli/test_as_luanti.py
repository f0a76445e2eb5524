"""Odd and faulty media, definitions and maps, which Skink draws as Luanti does."""

import json
import random
import struct

from PIL import Image, ImageChops

from harness import SkinkTest
from worlds import block, blocks_of, write_world

RED, GREEN, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 0, 0)
SQUARE = "v -.5 -.5 0\nv .5 -.5 0\nv .5 .5 0\nv -.5 .5 0\nf 1 2 3 4\n"


class MediaTest(SkinkTest):
    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, tuple):
            Image.new("RGBA", (16, 16), content).save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def composed(self, expression, media="media"):
        self.skink("compose", expression, "--media", media, "--out", "composed.png")
        with Image.open(self.folder / "composed.png") as image:
            return list(image.convert("RGBA").getdata())

    def audit(self, nodes, *words, **keys):
        self.put("nodes.json", json.dumps({"nodes": nodes, **keys}))
        self.skink("audit", "--nodes", "nodes.json", "--media", "media", "--out", "out", *words)
        return json.loads((self.folder / "out" / "audit.json").read_text())["nodes"]


class Images(MediaTest):
    def test_the_top_bit_of_a_16_bit_tga_is_its_alpha(self):
        colours = struct.pack("<2H", 0xFC00, 0x03E0)
        for kind, palette, bits, pixels in ((2, 0, 16, colours), (10, 0, 16, b"\1" + colours),
                                            (1, 2, 8, colours + b"\0\1")):
            self.put("media/a.tga", struct.pack("<3B2HB4H2B", 0, palette > 0, kind, 0, palette, 16,
                                                0, 0, 2, 1, bits, 0x20) + pixels)
            self.assertEqual(self.composed("a.tga"), [RED, (0, 255, 0, 0)])

    def test_tga_and_bmp_give_what_an_editor_saved(self):
        noise = Image.frombytes("RGBA", (5, 3), random.Random(1).randbytes(60))
        noise.paste(RED, (1, 1, 5, 2))
        self.put("media/x.png", RED)
        for name, mode, options in (
                *(("a.tga", mode, {"rle": rle, "orientation": way})
                  for mode in ("RGBA", "RGB", "L", "LA") for rle, way in ((False, 1), (True, -1))),
                ("a.bmp", "RGB", {}), ("a.bmp", "L", {})):
            with self.subTest(name=name, mode=mode, **options):
                noise.convert(mode).save(self.folder / "media" / name, **options)
                self.assertEqual(self.composed(name),
                                 list(noise.convert(mode).convert("RGBA").getdata()))
        self.put("media/a.bmp", (self.folder / "media/a.bmp").read_bytes()[:-4])
        self.assert_refused(["compose", "a.bmp", "--media", "media", "--out", "x.png"], "early")

    def test_a_missing_image_of_the_engines_is_named_as_that(self):
        self.put("media/a.png", RED)
        for expression, name in (("a.png^[crack:1:3", "crack_anylength"), ("air.png", "air.png")):
            self.assert_refused(["compose", expression, "--media", "media", "--out", "x.png"], name,
                                "textures/base/pack")

    def test_of_two_files_with_one_name_the_servers_choice_is_taken(self):
        rivals = [("m/textures", "m/models"), ("m/textures/sub", "m/media"),
                  ("m/media/sub", "m/models"), ("m/textures/hd", "m/old/textures"),
                  ("z/textures", "m/textures"), ("m/textures", "a/textures")]
        self.put("game/game.conf", "first_mod = a\nlast_mod = z\n")
        for mod in "amz":
            self.put(f"game/mods/{mod}/init.lua", "")
        for number, (winner, loser) in enumerate(rivals):
            self.put(f"game/mods/{winner}/{number}.png", GREEN)
            self.put(f"game/mods/{loser}/{number}.png", RED)
            self.assertEqual(self.composed(f"{number}.png", "game")[0], GREEN, (winner, loser))


class Tiles(MediaTest):
    def setUp(self):
        super().setUp()
        self.put("media/red.png", RED)
        self.put("media/green.png", GREEN)
        self.put("media/clear.png", CLEAR)
        self.put("media/square.obj", SQUARE)

    def test_a_mistake_costs_only_its_own_part_and_is_still_a_problem(self):
        greens = ["green.png", "green.png^[nonsense", "[brighten^green.png", "^green.png",
                  "green.png^[colorize:mud", "[combine:16x16:0,0=green.png:0,8=",
                  "green.png^[mask:", "green.png^[fill:1x1:99,0:red", "red.png^([bad)^green.png",
                  "[bad^[combine:16x16:0,0=green.png", "green.png^[resize:0x0"]
        nodes = self.audit({f"m:{i}": {"tiles": [tile]}
                            for i, tile in enumerate([*greens, "green.png^([bad)"])})
        swatches = [Image.open(self.folder / "out" / nodes[f"m:{i}"]["swatch"]).convert("RGB")
                    for i in range(len(nodes))]
        for i, tile in enumerate(greens):
            with self.subTest(tile):
                gap = ImageChops.difference(swatches[i], swatches[0])
                self.assertLess(max(high for _, high in gap.getextrema()), 8)
                self.assertEqual(bool(nodes[f"m:{i}"]["problems"]), i > 0)
        self.assertGreater(ImageChops.difference(swatches[-1], swatches[0]).getextrema()[0][1], 99)

    def test_a_blank_tile_is_no_glass_and_a_waving_model_is_cut_out(self):
        self.put("media/faint.png", (0, 0, 255, 20))
        model = {"drawtype": "mesh", "mesh": "square.obj", "paramtype": "light"}
        nodes = self.audit({
            "m:blank": {**model, "tiles": ["clear.png"], "use_texture_alpha": "blend"},
            "m:faint": {**model, "tiles": ["faint.png"], "use_texture_alpha": "blend"},
            **{f"m:{waving}": {**model, "tiles": ["faint.png"], "waving": waving}
               for waving in range(4)}})
        self.assertEqual({name: node["tiles"][0]["route"] for name, node in nodes.items()},
                         {"m:blank": "double_sided", "m:faint": "stained_glass", "m:0": "opaque",
                          "m:1": "double_sided", "m:2": "double_sided", "m:3": "opaque"})

    def test_a_blended_picture_with_holes_is_no_glass(self):
        holed = Image.new("RGBA", (4, 4))
        holed.paste("green", (0, 0, 2, 4))
        holed.save(self.folder / "media/holed.png")
        holed.putpixel((2, 0), (0, 255, 0, 99))
        holed.save(self.folder / "media/soft.png")
        cases = {("plantlike", "holed"): "double_sided", ("plantlike", "soft"): "double_sided",
                 ("nodebox", "holed"): "cutout", ("nodebox", "soft"): "stained_glass",
                 ("glasslike", "holed"): "stained_glass"}
        nodes = self.audit({f"m:n{i}": {"drawtype": drawtype, "tiles": [f"{image}.png"],
                                        "use_texture_alpha": "blend"}
                            for i, (drawtype, image) in enumerate(cases)})
        self.assertEqual([node["tiles"][0]["route"] for node in nodes.values()], [*cases.values()])

    def test_what_a_server_has_loaded_is_read_whatever_its_type(self):
        odd = {"m:a": {"tiles": [{"name": "red.png", "animation": "none"}], "node_box": "regular",
                       "connects_to": ["m:a", 1], "walkable": {}, "groups": ["cracky"]}}
        self.assertEqual(self.audit(odd, engine="Luanti 5.18", mods=["m"])["m:a"]["problems"], [])
        self.assertTrue(self.audit({**odd, "m:b": {"tiles": ["red.png"]}})["m:a"]["problems"])


class Worlds(MediaTest):
    def view(self, *words):
        self.done = self.skink("view", "world", "--nodes", "nodes.json", "--media", "media",
                               "--size", "64x48", "--look", "goanna", "--out", "view.png", *words)
        with Image.open(self.folder / "view.png") as frame:
            return frame.convert("RGB")

    def test_only_an_even_grain_that_tiles_is_shifted(self):
        chance = random.Random(2)
        grain = Image.new("RGB", (16, 16))
        grain.putdata([(chance.randrange(90, 150),) * 3 for _ in range(256)])
        furrows = grain.copy()
        for x in range(0, 16, 4):
            furrows.paste((70, 70, 70), (x, 0, x + 1, 16))
        turf = grain.copy()
        turf.paste(Image.new("RGB", (16, 6), (60, 145, 60)))  # as bright as the rest
        write_world(self.folder / "world",
                    blocks_of({(x, 7, z): ("m:sand", 0, 0) for x in range(16) for z in range(16)}))
        self.put("media/sand.png", RED)
        for art, tiles, shifts in ((grain, True, True), (grain, False, False),
                                   (furrows, True, False), (turf, True, False)):
            art.save(self.folder / "media/sand.png")
            self.put("nodes.json", json.dumps({"nodes": {"m:sand": {
                "tiles": [{"name": "sand.png", "tileable_vertical": tiles}]}}}))
            frames = [self.view("--eye", "8,10,7", "--look-at", "8,7,8", "--set", f"detail={each}")
                      for each in (0, 1)]
            self.assertEqual(frames[0] != frames[1], shifts)

    def test_a_connection_follows_an_alias_and_only_some_drawtypes_take_a_scale(self):
        def frame(**keys):
            self.put("nodes.json", json.dumps({"aliases": {"old": "m:b"}, "nodes": {
                "m:a": {"tiles": ["red.png"], "paramtype": "light", **keys},
                "m:b": {"tiles": ["red.png"]}}}))
            return self.view("--eye", "7,10,6", "--look-at", "8,8,8")

        self.put("media/red.png", RED)
        write_world(self.folder / "world",
                    blocks_of({(8, 8, 8): ("m:a", 15, 0), (9, 8, 8): ("m:b", 0, 0)}))
        wire = {"drawtype": "nodebox",
                "node_box": {"type": "connected", "connect_right": [0, 0, 0, 0.5, 0.3, 0.3]}}
        joined = frame(**wire, connects_to=["m:b"])
        self.assertEqual(frame(**wire, connects_to=["old"]), joined)
        self.assertNotEqual(frame(**wire, connects_to=["older"]), joined)
        for drawtype, scales in (("allfaces", True), ("allfaces_optional", False),
                                 ("fencelike", False)):
            self.assertEqual(frame(drawtype=drawtype) != frame(drawtype=drawtype, visual_scale=0.5),
                             scales)

    def test_a_damaged_block_is_left_out_and_named_but_fails_a_fixture(self):
        self.put("media/red.png", RED)
        self.put("nodes.json", json.dumps({"nodes": {"m:a": {"tiles": ["red.png"]}}}))
        write_world(self.folder / "world", {**blocks_of({(14, 8, 8): ("m:a", 0, 0)}),
                                            (1, 0, 0): block()[:-9]})
        red, green, _ = self.view("--eye", "12,10,7", "--look-at", "14,8,8").getpixel((32, 24))
        self.assertGreater(red, green + 60)
        self.assertRegex(self.done.stderr, r"block 1,0,0 .*corrupt.*left out")
        self.put("f.json", json.dumps({
            "format": "skink-fixture", "version": 1, "nodes": "nodes.json", "media": ["media"],
            "size": [16, 16],
            "world": {"path": "world", "at": [0, 0, 0], "to": [31, 15, 15]},
            "camera": {"eye": [12, 10, 7], "look_at": [14, 8, 8]}}))
        self.assert_refused(["render", "f.json", "--out", "out"], "block 1,0,0")
