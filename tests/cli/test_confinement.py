"""No name in an expression, a dump or a model reaches a file outside the folders that were given.

test_pack.py does the same for a zip, test_audit.py for the names of nodes, and test_model.c for a
glTF's buffers."""

import ctypes
import json
import os
import struct

from PIL import Image

from scenes import SceneTest, cube

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
IN_OPEN, IN_CREATE = 0x20, 0x100


class ConfinementTest(SceneTest):
    def setUp(self):
        super().setUp()
        outside = self.folder / "outside"
        for folder in (outside, self.folder / "media"):
            folder.mkdir()
        for name in ("outside/x.png", "outside/x_n.png", "media/a.png"):
            Image.new("RGB", (2, 2)).save(self.folder / name)
        (outside / "x.obj").write_text(TRIANGLE)
        (outside / "x.mtl").write_text("newmtl m\n")
        self.ways_out = ["../outside/x", "..\\outside\\x", f"{outside}/x", "outside/x",
                         "a.png/../../outside/x"]
        libc = ctypes.CDLL(None)
        self.events = libc.inotify_init1(os.O_NONBLOCK)
        self.addCleanup(os.close, self.events)
        watch = libc.inotify_add_watch(self.events, bytes(outside), IN_OPEN | IN_CREATE)
        self.assertGreater(watch, 0)

    def assert_untouched(self):
        self.assertRaises(BlockingIOError, os.read, self.events, 4096)

    def test_the_watch_sees_a_file_that_is_read(self):
        self.skink("compose", "x.png", "--media", "outside", "--out", "out.png")
        self.assertIn(b"x.png", os.read(self.events, 4096))

    def test_an_expression(self):
        for way in self.ways_out:
            for form in ("{}.png", "a.png^[mask:{}.png", "[combine:2x2:0,0={}.png"):
                self.assert_refused(["compose", form.format(way), "--media", "media", "--pack",
                                     "media", "--out", "out.png"], "there is no image")
        self.assert_untouched()

    def test_a_texture_map_and_overrides(self):
        for way in self.ways_out:
            (self.folder / "map.csv").write_text(f"game_texture,pack_path\nb.png,{way}.png\n")
            (self.folder / "media/override.txt").write_text(f"a:b all {way}.png^b.png\n")
            scene = cube(media=["media"], pack="media", texture_map="map.csv", materials=None,
                         objects=None, measures=None, nodes={"a:b": {"tiles": ["a.png"]}},
                         map=[{"node": "a:b", "at": [0, 0, 0]}])
            warnings = self.skink("export", self.write(scene), "--out", "out.glb",
                                  "--allow-unused").stderr
            self.assertIn(f"missing image {way}.png", warnings)
            self.assertIn("missing image b.png", warnings)
        self.assert_untouched()

    def test_a_dump(self):
        nodes = {f"{way}:a": {"drawtype": "mesh", "mesh": f"{way}.obj", "tiles": [f"{way}.png"],
                              "paramtype2": "color", "palette": f"{way}.png"}
                 for way in self.ways_out}
        (self.folder / "nodes.json").write_text(json.dumps({"nodes": nodes}))
        self.skink("audit", "--nodes", "nodes.json", "--media", "media", "--out", "out",
                   "--allow-unused")
        records = json.loads((self.folder / "out/audit.json").read_text())["nodes"]
        for name in nodes:
            self.assertIn("missing_model", json.dumps(records[name]))
            self.assertIn("missing_image", json.dumps(records[name]))
        self.assert_untouched()

    def test_what_a_model_names(self):
        def chunk(tag, body):
            return tag + struct.pack("<I", len(body)) + body

        mesh = chunk(b"MESH", struct.pack("<i", -1) + chunk(b"VRTS", bytes(12 + 36))
                     + chunk(b"TRIS", struct.pack("<4i", -1, 0, 1, 2)))
        node = chunk(b"NODE", b"\0" + struct.pack("<10f", 0, 0, 0, 1, 1, 1, 1, 0, 0, 0) + mesh)
        for way in self.ways_out:
            textures = chunk(b"TEXS", f"{way}.png".encode() + bytes(29))
            (self.folder / "media/m.b3d").write_bytes(chunk(b"BB3D", bytes(4) + textures + node))
            (self.folder / "media/m.obj").write_text(f"mtllib {way}.mtl\nusemtl m\n{TRIANGLE}")
            scene = cube(media=["media"], materials=[{"name": "stone", "texture": "a.png"}],
                         entities=[{"for": {"m": ["m.obj", "m.b3d"]}, "name": "{m}", "mesh": "{m}",
                                    "visual": "mesh", "material": "stone"}])
            self.skink("export", self.write(scene), "--out", "out.glb")
        self.assert_untouched()
