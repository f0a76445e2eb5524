"""skink export, read back as a client would."""

import io
import json
import math
import os
import struct

from PIL import Image

from test_view import ViewTest, floor

NO_DEVICE = {"VK_ICD_FILENAMES": "none", "VK_DRIVER_FILES": "none"}
FIXTURE = {
    "format": "skink-fixture", "version": 1, "size": [64, 32], "tonemap": "linear",
    "camera": {"eye": [1003, 2, -4], "look_at": [1000, 0, 1], "fov": 40},
    "sky": {"sun": [0, 0.6, -0.8], "energy": 2, "fill": 0.25},
    "materials": [
        {"name": "red", "color": [200, 0, 0], "normal": [128, 204, 51, 255],
         "specular": [204, 10, 0, 51]},
        {"name": "pane", "color": [0, 0, 255, 128], "alpha": "blend", "double_sided": True,
         "normal": "none", "specular": "none"}],
    "objects": [
        {"name": "pane", "shape": "quad", "size": [1, 1], "at": [1000, 0, 0], "material": "pane"},
        {"name": "wall", "shape": "quad", "size": [2, 2], "at": [1000, 0, 1], "material": "red",
         "tint": [255, 128, 0], "light": {"block": 0.2, "occlusion": 0.4}}],
    "frames": [
        {"name": "day"},
        {"name": "cave", "light": {"wall": {"sky": 0}}, "sky": {"background": 0},
         "lamps": [{"at": [1000, 3, -2], "level": 7}],
         "camera": {"eye": [1000, 9, 0], "look_at": [1000, 0, 0], "height": 3}}],
}


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def minus(a, b):
    return [x - y for x, y in zip(a, b)]


def turned(node, vector):
    *axis, w = node["rotation"]
    twice = [2 * part for part in cross(axis, vector)]
    return [v + w * t + c for v, t, c in zip(vector, twice, cross(axis, twice))]


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20:20 + length])
        self.buffer = data[28 + length:]
        self.nodes = {node["name"]: node for node in self.json["nodes"]}
        self.primitives = self.json["meshes"][0]["primitives"]

    def view(self, user):
        view = self.json["bufferViews"][user["bufferView"]]
        return self.buffer[view["byteOffset"]:][:view["byteLength"]]

    def values(self, primitive, name):
        accessor = self.json["accessors"][{**primitive, **primitive["attributes"]}[name]]
        code = {5121: "B", 5125: "I", 5126: "f"}[accessor["componentType"]]
        width = 3 if name == "indices" else int(accessor["type"][-1])
        return list(struct.iter_unpack(f"<{width}{code}", self.view(accessor)))

    def corners(self, primitive):
        shift = self.nodes["surfaces"]["translation"]
        return [tuple(map(sum, zip(at, shift))) for at in self.values(primitive, "POSITION")]

    def material(self, primitive):
        return self.json["materials"][primitive["material"]]

    def texel(self, reference):
        image = self.json["images"][self.json["textures"][reference["index"]]["source"]]
        return Image.open(io.BytesIO(self.view(image))).convert("RGBA").getpixel((0, 0))

    def light(self, name):
        index = self.nodes[name]["extensions"]["KHR_lights_punctual"]["light"]
        return self.json["extensions"]["KHR_lights_punctual"]["lights"][index]


class Export(ViewTest):
    def setUp(self):
        super().setUp()
        (self.folder / "scene.json").write_text(json.dumps(FIXTURE))

    def export(self, *words):
        self.skink("export", *words, "--out", "new/x.glb", env=NO_DEVICE)
        return Glb(self.folder / "new/x.glb")

    def assert_near(self, found, expected):
        self.assertLess(math.dist(found, expected), 1e-4, f"{found} is not {expected}")

    def test_a_face_has_its_place_winding_and_frame(self):
        scene = self.export("scene.json")
        wall, _ = scene.primitives
        corners = scene.corners(wall)
        self.assertEqual(dict(zip(scene.values(wall, "TEXCOORD_0"), corners)),
                         {(0, 0): (999, 1, -1), (1, 0): (1001, 1, -1),
                          (0, 1): (999, -1, -1), (1, 1): (1001, -1, -1)})
        self.assertEqual([cross(minus(corners[b], corners[a]), minus(corners[c], corners[a]))
                          for a, b, c in scene.values(wall, "indices")], [[0, 0, 4]] * 2)
        self.assertEqual(scene.values(wall, "NORMAL"), [(0, 0, 1)] * 4)
        self.assertEqual(scene.values(wall, "TANGENT"), [(1, 0, 0, 1)] * 4)
        self.assertEqual(scene.values(wall, "_CUSTOM0"), [(51, 255, 102, 255)] * 4)
        self.assert_near(scene.values(wall, "COLOR_0")[0], (1, 0.21586, 0, 1))

    def test_materials_are_translated_and_kept(self):
        scene = self.export("scene.json")
        red, pane = map(scene.material, scene.primitives)
        self.assertEqual([(m["alphaMode"], m["doubleSided"]) for m in (red, pane)],
                         [("OPAQUE", False), ("BLEND", True)])
        base = red["pbrMetallicRoughness"]
        self.assertEqual(scene.texel(base["baseColorTexture"]), (200, 0, 0, 255))
        self.assertEqual(scene.texel(base["metallicRoughnessTexture"]), (51, 51, 0, 255))
        # A tilt of 0.6 leaves 0.8 upright. F0 is 10/255 = 0.16 * 0.245, which sRGB stores as 136.
        self.assertEqual(scene.texel(red["normalTexture"]), (128, 204, 229, 255))
        specular = red["extensions"]["KHR_materials_specular"]["specularColorTexture"]
        self.assertEqual(scene.texel(specular), (136, 136, 136, 255))
        # A fifth of the albedo's linear 0.578.
        self.assertEqual(scene.texel(red["emissiveTexture"]), (95, 0, 0, 255))
        self.assertEqual(scene.texel(red["extras"]["labpbr_n"]), (128, 204, 51, 255))
        self.assertEqual(scene.texel(red["extras"]["labpbr_s"]), (204, 10, 0, 51))
        self.assertFalse({"normalTexture", "emissiveTexture"} & pane.keys())

    def test_a_clear_gem_is_blended(self):
        gem = {**FIXTURE, "objects": [], "frames": [{"name": "day"}],
               "materials": [{"name": "gem", "texture": "gem_diamond_tool.png"}],
               "entities": [{"name": "gem", "visual": "item", "material": "gem"}]}
        (self.folder / "gem.json").write_text(json.dumps(gem))
        scene = self.export("gem.json")
        face, edge = scene.json["materials"]
        self.assertEqual((face["alphaMode"], edge["alphaMode"]), ("BLEND", "BLEND"))

    def test_the_camera_and_the_sun(self):
        scene = self.export("scene.json")
        camera = scene.nodes["camera"]
        self.assert_near(camera["translation"], (1003, 2, 4))
        self.assert_near(turned(camera, (0, 0, -math.sqrt(38))), (-3, -2, -5))
        self.assert_near(turned(camera, (math.sqrt(34), 0, 0)), (5, 0, -3))
        lens = scene.json["cameras"][0]["perspective"]
        self.assert_near((lens["yfov"], lens["aspectRatio"]), (math.radians(40), 2))
        self.assert_near(turned(scene.nodes["sun"], (0, 0, 1)), (0, 0.6, 0.8))
        self.assertAlmostEqual(scene.light("sun")["intensity"], 2 * math.pi)
        self.assertEqual(scene.json["scenes"][0]["extras"]["sky"]["fill"], [0.25] * 3)

    def test_another_frame_has_its_own_camera_lamps_and_light(self):
        scene = self.export("scene.json", "--frame", "cave")
        lens = scene.json["cameras"][0]["orthographic"]
        self.assert_near((lens["xmag"], lens["ymag"]), (3, 1.5))
        self.assert_near(turned(scene.nodes["camera"], (0, 1, -2)), (0, -2, -1))
        self.assertNotIn("sun", scene.nodes)
        self.assert_near(scene.nodes["lamp"]["translation"], (1000, 3, 2))
        self.assertEqual(scene.light("lamp")["range"], 7)
        self.assertEqual([scene.values(part, "_CUSTOM0")[0][1] for part in scene.primitives],
                         [0, 255])

    def test_a_world_is_cut_to_the_box(self):
        world = self.world({**floor(), (3, 8, 3): ("test:red", 0, 0),
                            (9, 8, 9): ("test:blue", 0, 0)})
        scene = self.export(world, "--box", "4,9,5:2,7,2", "--nodes", "nodes.json",
                            "--media", self.media)
        bounds = {}
        for part in scene.primitives:
            colour = scene.texel(scene.material(part)["pbrMetallicRoughness"]["baseColorTexture"])
            axes = list(zip(*scene.corners(part)))
            bounds[colour[:3]] = (*map(min, axes), *map(max, axes))
        self.assertEqual(bounds, {(160, 160, 160): (1.5, 6.5, -5.5, 4.5, 7.5, -1.5),
                                  (220, 20, 20): (2.5, 7.5, -3.5, 3.5, 8.5, -2.5)})

    def test_refusals(self):
        world = self.world(floor())
        for words, cause in [(["scene.json", "--frame", "night"], "no frame 'night'"),
                             (["scene.json", "--time", "noon"], "--time is for a world"),
                             ([world], "--box"),
                             ([world, "--box", "0,0,0:1,1,1"], "--nodes")]:
            self.assert_refused(["export", *words, "--out", "x.glb"], cause)
        self.assert_refused(["export", "chart", "--out", "x.gltf"], "x.gltf", ".glb")
        self.assertFalse((self.folder / "x.glb").exists())

    def test_an_output_that_is_no_plain_file_is_left_as_it_is(self):
        os.mkfifo(self.folder / "pipe")
        self.assert_refused(["export", "scene.json", "--out", "pipe"], "pipe", "not a plain file")
        self.assertTrue((self.folder / "pipe").is_fifo())
