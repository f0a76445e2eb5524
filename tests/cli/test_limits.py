"""docs/hardening.md: each limit of the program is met in bounded memory and CPU time."""

import base64
import io
import json
import math
import resource
import struct
import zipfile
import zlib
from functools import cache

from PIL import Image

from harness import SKINK
from scenes import SceneTest, cube
from worlds import VOXELS, block, write_world

MIB = 1 << 20
NODES = {"a:b": {"tiles": ["default_stone.png"]}}


@cache
def is_sanitized():
    """ASan reserves terabytes of address space, so no cap on memory lets it start."""
    return b"__asan_init" in SKINK.read_bytes()


def png(width, height):
    """Black, at one bit a pixel."""
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    rows = zlib.compress(bytes((1 + math.ceil(width / 8)) * height))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIB4x", width, height, 1))
            + chunk(b"IDAT", rows) + chunk(b"IEND", b""))


def inline(image):
    return "[png:" + base64.b64encode(image).decode()


class LimitTest(SceneTest):
    memory_mib = 256

    def cap(self):
        """The caps catch a run that would not end; they do not time one."""
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (120 if is_sanitized() else 20,) * 2)
        if not is_sanitized():
            resource.setrlimit(resource.RLIMIT_DATA, (self.memory_mib * MIB,) * 2)

    def run_program(self, *words, **options):
        return super().run_program(*words, preexec_fn=self.cap, **options)

    def put(self, name, data):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        return name

    def refuse_scene(self, limit, **changes):
        """`export` builds the scene without Vulkan, whose memory is the driver's affair."""
        self.assert_refused(["export", self.write(cube(**changes)), "--out", "x.glb"], limit)


class Textures(LimitTest):
    def refuse(self, expression, limit):
        self.put("media/a.png", png(1, 1))
        self.refuse_scene(limit, media=["media"],
                          materials=[{"name": "stone", "texture": expression}])

    def test_the_size_of_an_image_in_any_form(self):
        jpeg, tga = io.BytesIO(), struct.pack("<2xB9x2HBx", 10, 9000, 9000, 24)
        Image.new("L", (8, 8)).save(jpeg, "JPEG")
        at = jpeg.getvalue().index(b"\xff\xc0") + 5
        jpeg = jpeg.getvalue()[:at] + struct.pack(">2H", 9000, 9000) + jpeg.getvalue()[at + 4:]
        for image in (png(8193, 8192), jpeg, tga + b"\xff\0\0\0" * (9000 * 9000 // 128 + 1)):
            self.put("media/large.png", image)
            self.refuse("large.png", "67108864 pixels")
        self.refuse(inline(png(23001, 1)), "23000 pixels a side")
        self.refuse("[fill:8193x8192:red", "67108864 pixels")
        self.put("media/a_n.png", png(23001, 1))
        self.refuse("a.png", "23000 pixels a side")

    def test_the_scans_of_a_jpeg(self):
        saved = io.BytesIO()
        Image.new("L", (8, 8)).save(saved, "JPEG", progressive=True, icc_profile=b"\xff\xda" * 99)
        whole = saved.getvalue()
        self.skink("compose", inline(whole), "--out", "x.png")
        last_scan = whole[whole.rindex(b"\xff\xda"):-2]
        self.refuse(inline(whole[:-2] + last_scan * 64 + whole[-2:]), "64 scans")

    def test_an_expression_s_length_and_depth(self):
        self.refuse("a.png" + "^" * MIB, "1048576 bytes")
        for opening, closing in (("(", ")"), ("a.png^[mask:(", ")"), ("[lowpart:9:(", ")")):
            self.refuse(opening * 20000 + "a.png" + closing * 20000, "64 levels")

    def test_the_largest_tree(self):
        self.memory_mib = 512
        self.refuse("[combine:1x1" + ":" * (MIB - 12), "an image is expected")

    def test_an_expression_s_memory_and_work(self):
        self.refuse("[fill:8192x8192:red^(" * 5 + "a.png" + ")" * 5, "past the limit of 1073741824")
        self.refuse("[fill:2000x2000:red" + "^[transformR90" * 70000, "pixel operations")
        self.refuse(inline(png(8000, 8000)), "past the limit")

    def test_the_work_on_companions_counts(self):
        self.put("media/a_s.png", png(2048, 2048))
        turning = "a.png" + "^[transformR90" * 50
        self.put("media/a.png", png(1, 1))
        words = ["compose", turning, "--media", "media", "--out", "x.png"]
        self.assert_refused(words, "pixel operations")
        self.skink(*words, "--no-companions")


class Fixtures(LimitTest):
    def test_frames(self):
        def frames(count):
            return [{"for": {"i": list(range(count))}, "name": "f{i}"}]

        self.refuse_scene("4096 pixels a side", size=[4097, 1])
        self.refuse_scene("268435456 pixels", size=[4096, 4096], frames=frames(17))
        self.refuse_scene("10000 items", frames=frames(10001))
        many = {"for": {"i": list(range(600))}}
        self.refuse_scene("262144 in all", frames=frames(600), lamps=[{**many, "at": [0, 0, 0]}])
        self.refuse_scene("262144 in all", frames=frames(600), objects=None,
                          materials=[{**many, "name": "m{i}", "color": [0, 0, 0]}])

    def test_numbers_and_formulas(self):
        self.refuse_scene("65536", lamps=[{"at": [65537, 0, 0]}])
        self.refuse_scene("4096 bytes", clock="1+" * 2048 + "1")
        self.refuse_scene("a missing value", clock="(" * 4096)

    def test_for(self):
        self.memory_mib = 512
        lists = {"ten": list(range(10)), "text": ["x" * MIB]}
        self.refuse_scene("16 variables", lamps=[{"for": {f"v{i}": [0] for i in range(17)}}])
        self.refuse_scene("2097152 values", lists=lists,
                          lamps=[{"for": dict.fromkeys("abcdefghi", "ten")}])
        self.refuse_scene("67108864 bytes", lists=lists,
                          lamps=[{"for": {"t": "text"}, "at": "{t}" * 65}])

    def test_a_later_frames_scene_has_the_limits_too(self):
        vast = {"name": "vast", "map": [{"node": "a:b", "at": [0, 0, 0], "to": [700] * 3}]}
        scene = self.write(cube(nodes=NODES, measures=None, frames=[{"name": "first"}, vast]))
        self.memory_mib = 4096
        self.assert_refused(["render", scene], "65536 for a scene")

    def test_mapblocks(self):
        whole_map = {"at": [-32768] * 3, "to": [32767] * 3}
        self.refuse_scene("65536 for a scene", nodes=NODES,
                          map=[{"node": "a:b", "at": [0, 0, 0], "to": [700] * 3}])
        self.refuse_scene("4194304 for a far view", nodes=NODES,
                          terrain={"rock": "a:b", **whole_map}, lod={"tier": 3})

    def test_the_nesting_of_json(self):
        self.assert_refused(["render", self.put("deep.json", b"[" * MIB)], "deep.json:1:1001")

    def test_the_length_of_a_file(self):
        with open(self.folder / "long.json", "wb") as file:
            file.truncate(1024 * MIB + 1)
        self.assert_refused(["render", "long.json"], "long.json", "1024 MiB")


class Games(LimitTest):
    def refuse_nodes(self, limit, nodes, *flags):
        dump = self.put("nodes.json", {"nodes": nodes})
        self.assert_refused(["classify", "--nodes", dump, *flags],
                            limit)

    def test_node_kinds(self):
        self.refuse_nodes("65536 node kinds", {f"a:{i}": {} for i in range(65537)})
        self.refuse_scene("65536 kinds of node", nodes={f"a:{i}": {} for i in range(65535)},
                          map=[{"node": "a:0", "at": [0, 0, 0]}])

    def test_the_tables_of_a_definition(self):
        for field in ({"connects_to": ["a"] * 200000}, {"node_box": {"fixed": [[]] * 200000}},
                      {"groups": {f"g{i}": 1 for i in range(200000)}}):
            self.refuse_nodes("4096 entries", {"a:b": field})

    def test_a_long_name_is_not_copied_into_each_warning(self):
        nodes = {"x" * MIB: {"connect_sides": ["up"] * 4096}}
        self.skink("classify", "--nodes", self.put("nodes.json", {"nodes": nodes}))

    def test_the_steps_of_rules(self):
        rules = {"version": 1, "steps": [{"signal": "name", "vocabulary": "v"}] * 65,
                 "vocabularies": {"v": []}}
        self.refuse_nodes("64 steps", NODES, "--rules", self.put("rules.json", rules))

    def test_a_stored_block(self):
        for version in (28, 29):
            bomb = block(metadata=bytes(64 * MIB + 1), version=version)
            world = write_world(self.folder / str(version), {(0, 0, 0): bomb})
            self.assert_refused(["world", world, "--at", "0,0,0"], "64 MiB")

    def test_the_names_in_a_world(self):
        places = [(i % 16, i // 16 % 16, i // 256) for i in range(VOXELS)]
        blocks = {(x, 0, 0): block({at: (f"a:{x}{at}", 0, 0) for at in places}) for x in range(16)}
        self.assert_refused(["world", write_world(self.folder / "world", blocks),
                             "--box", "0,0,0:255,0,0"], "65536 kinds of node")

    def test_the_vertices_of_a_block(self):
        self.memory_mib = 1024
        boxes = {"type": "fixed", "fixed": [[0, 0, 0, 0.1, 0.1, 0.1]] * 400}
        self.put("media/m.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\n" + b"f 1 2 3\n" * 1000)
        self.put("media/default_stone.png", png(1, 1))
        for shape in ({"drawtype": "nodebox", "node_box": boxes},
                      {"drawtype": "mesh", "mesh": "m.obj"}):
            self.refuse_scene("8388608 vertices", nodes={"a:b": {**NODES["a:b"], **shape}},
                              media=["media"], map=[{"node": "a:b", "at": [0] * 3, "to": [15] * 3}])


class Models(LimitTest):
    def refuse(self, name, data, limit):
        self.put(f"media/{name}", data)
        self.refuse_scene(limit, media=["media"], materials=[{"name": "stone", "color": [0, 0, 0]}],
                          entities=[{"name": "e", "visual": "mesh", "mesh": name,
                                     "material": "stone"}])

    def test_an_obj(self):
        self.refuse("m.obj", b"\n" * (16 * MIB + 1), "16 MiB")
        self.refuse("m.obj", b"v 0 0 0\nf" + b" 1" * (MIB + 1), "1048576 vertices")
        self.refuse("m.obj", b"v 0 0 0\n" + b"g a\nf 1 1 1\n" * 16385, "16384 parts")

    def test_a_b3d(self):
        def chunk(tag, body):
            return tag + struct.pack("<I", len(body)) + body

        def node(inner=b""):
            return chunk(b"NODE", bytes(41) + inner)

        deep = node()
        for _ in range(256):
            deep = node(deep)
        parts = node(chunk(b"MESH", bytes(4) + chunk(b"TRIS", bytes(4)) * 16385))
        vertices = node(chunk(b"MESH", bytes(4) + chunk(b"VRTS", bytes(12 * (MIB + 2)))))
        for body, limit in ((deep, "256 levels"), (parts, "16384 parts"),
                            (vertices, "1048576 vertices")):
            self.refuse("m.b3d", chunk(b"BB3D", bytes(4) + body), limit)

    def test_an_x(self):
        self.refuse("m.x", b"xof 0303txt 0032" + b"Frame {" * 9000, "256 levels")
        self.refuse("m.x", b"xof 0303txt 0032 Mesh { 4000000000; " + b"0;" * 4 * MIB,
                    "1048576 vertices")

    def test_a_gltf(self):
        def gltf(nodes, vertices=3, indices=3, parts=1):
            accessors = [{"componentType": 5126, "type": "VEC3", "count": vertices},
                         {"componentType": 5125, "type": "SCALAR", "count": indices}]
            primitives = [{"attributes": {"POSITION": 0}, "indices": 1}] * parts
            return {"asset": {"version": "2.0"}, "nodes": nodes, "accessors": accessors,
                    "meshes": [{"primitives": primitives}]}

        shown = [{"mesh": 0}]
        self.refuse("m.gltf", gltf(shown, vertices=1 << 31), "limit of 1048576")
        self.refuse("m.gltf", gltf(shown * 3000, indices=3000), "2097152 triangles")
        self.refuse("m.gltf", gltf(shown * 200, parts=200), "16384 parts")
        self.refuse("m.gltf", gltf([{"children": [i + 1]} for i in range(9000)] + shown),
                    "256 levels")


class Packs(LimitTest):
    def refuse(self, files, limit, patch=lambda whole: whole):
        self.put("game/stone.png", png(1, 1))
        self.put("map.csv", b"pack_block,game_texture\nstone,stone.png\n")
        saved = io.BytesIO()
        with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in {"block/stone.png": png(1, 1), **files}.items():
                archive.writestr(name, data)
        pack = self.put("pack.zip", patch(saved.getvalue()))
        self.assert_refused(["pack", pack, "--media", "game",
                             "--texture-map", "map.csv", "--out", "out"], limit)

    def test_what_a_zip_holds(self):
        def enlarge(whole):
            at = whole.index(b"PK\1\2") + 24
            return whole[:at] + struct.pack("<I", 256 * MIB + 1) + whole[at + 4:]

        self.refuse({}, "256 MiB", enlarge)
        self.refuse({"block/stone/mat.yml": b"[" * 65537}, "64 KiB")
        self.refuse({"LICENSE": b"x" * (16 * MIB + 1)}, "16 MiB")

    def test_the_number_of_files_in_a_zip(self):
        def repeat_entry(whole):
            start, end, count = whole.index(b"PK\1\2"), whole.index(b"PK\5\6"), MIB + 1
            entries = whole[start:end] * count
            return b"".join((
                whole[:start], entries,
                b"PK\6\6", struct.pack("<Q2H8x4Q", 44, 45, 45, count, count, len(entries), start),
                b"PK\6\7", struct.pack("<4xQI", start + len(entries), 1),
                b"PK\5\6", bytes(4), b"\xff" * 12, bytes(2)))

        self.memory_mib = 512
        self.refuse({}, "1048576 files", repeat_entry)
