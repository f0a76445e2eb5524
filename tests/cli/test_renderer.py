"""What must not change a frame: where the scene stands, what is drawn with it, and threads."""

import json
from pathlib import Path

from harness import ROOT, needs
from PIL import Image
from scenes import SceneTest, cube

VALIDATION_LAYER = Path("/usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json")

# One of everything that has a pass or a pipeline of its own.
BUSY = cube(
    size=[120, 80],
    measures=[{"name": "top", "frame": "day", "on": "cube/top", "pixels": 3}],
    camera={"eye": [2.3, 2.1, -4.4], "look_at": [0, 0, 0]},
    lamps=[{"at": [-1, 1, -1], "level": 8}],
    materials=[
        {"name": "stone", "texture": "default_stone.png"},
        {"name": "sand", "texture": "default_sand.png", "class": "sand"},
        {"name": "leaves", "texture": "default_leaves.png", "class": "leaves"},
        {"name": "glass", "color": [40, 90, 255, 100], "alpha": "blend", "double_sided": True},
    ],
    objects=[
        {"name": "cube", "material": "stone", "overlay": "leaves", "at": [0, 0, 0],
         "turn": [0, 25, 0]},
        {"name": "floor", "material": "sand", "at": [0, -1, 0], "size": [9, 1, 9],
         "uv": [0, 0, 9, 9]},
        {"name": "glass", "material": "glass", "at": [1.4, 0.1, 0]},
    ],
    frames=[
        {"name": "day", "sky": "afternoon"},
        {"name": "shade", "sky": "dawn", "light": {"cube": {"sky": 0.4}}},
        {"name": "night", "sky": "night"},
        {"name": "wet", "set": {"wetness": 1}},
        {"name": "above", "camera": {"eye": [0, 9, 0], "look_at": [0, 0, 0], "height": 5}},
    ],
)


def moved(value, offset, key=None):
    """A fixture with every position shifted."""
    if key in ("at", "eye", "look_at") and len(value) == 3:
        return [f"{part} + {by}" if isinstance(part, str) else part + by
                for part, by in zip(value, offset)]
    if isinstance(value, dict):
        return {name: moved(member, offset, name) for name, member in value.items()}
    return [moved(item, offset) for item in value] if isinstance(value, list) else value


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class SameFrames(SceneTest):
    def assert_same(self, first, second):
        self.assertEqual(first.keys(), second.keys())
        self.assertEqual([name for name in first if first[name] != second[name]], [])

    def test_the_chart_is_the_same_30000_nodes_out(self):
        chart = json.loads((ROOT / "fixtures" / "chart.json").read_text())
        far = moved(chart, (30000, -30000, 30000))
        self.assertEqual(far["camera"]["eye"], [30008.8, -29993, 29984])
        self.assert_same(files_of(self.render(chart)), files_of(self.render(far)))

    def test_lamps_overlays_and_glass_are_the_same_30000_nodes_out(self):
        far = moved(BUSY, (-30000, 30000, -30000))
        self.assert_same(files_of(self.render(BUSY)), files_of(self.render(far)))

    def assert_each_is_as_alone(self, fixture):
        together = files_of(self.render(fixture))
        self.assertEqual(len(set(together.values())), len(together))
        for frame in fixture["frames"]:
            name = f"scene_{frame['name']}.png"
            alone = self.render({**fixture, "frames": [frame], "measures": []}) / name
            self.assertEqual(alone.read_bytes(), together[name], name)

    def test_a_frame_is_the_same_alone_as_among_others(self):
        self.assert_each_is_as_alone(BUSY)

    def test_so_it_is_where_frames_share_their_voxels(self):
        nodes = {"my:stone": {"tiles": ["default_stone.png"]},
                 "my:weed": {"drawtype": "plantlike", "paramtype": "light", "waving": 1,
                             "tiles": ["default_leaves.png"]}}
        land = [{"node": "my:stone", "at": [-20, -1, -20], "to": [20, -1, 20]},
                {"node": "my:weed", "at": [-2, 0, -2], "to": [1, 0, 1]}]

        def seen_from(x):
            return {"eye": [x, 3, -7], "look_at": [0, 0, 0], "fov": 50}

        frames = [{"name": "first", "camera": seen_from(0)},
                  {"name": "moved", "camera": seen_from(17.3)},
                  {"name": "later", "camera": seen_from(17.3), "clock": 1.5},
                  {"name": "built", "camera": seen_from(0),
                   "map": [{"node": "my:stone", "at": [0, 1, 0]}]},
                  {"name": "coarse", "camera": seen_from(0), "lod": {"tier": 2}},
                  {"name": "coarse_moved", "camera": seen_from(-40), "lod": {"tier": 2}}]
        self.assert_each_is_as_alone(cube(materials=None, objects=None, measures=None, nodes=nodes,
                                          map=land, frames=frames, set={"waving": 1}))

    def test_more_frames_than_one_shot_holds(self):
        hours = [{"name": f"{hour}", "sky": f"{hour}:00"} for hour in range(7, 18)]
        together = files_of(self.render(cube(frames=hours, measures=None)))
        last = self.render(cube(frames=hours[-1:], measures=None), name="last") / "last_17.png"
        self.assertEqual(last.read_bytes(), together["scene_17.png"])

    def test_threads_and_vector_width_change_nothing(self):
        usual = files_of(self.render(BUSY))
        narrow = {"LP_NUM_THREADS": "1", "LP_NATIVE_VECTOR_WIDTH": "128",
                  "MESA_SHADER_CACHE_DISABLE": "true"}
        self.assert_same(usual, files_of(self.render(BUSY, env=narrow)))


class Frames(SceneTest):
    def test_a_scene_of_nothing_is_its_background(self):
        empty = cube(materials=None, objects=None, tonemap="linear", size=[1, 1],
                     sky={"background": [1, 0.2158605, 0]},
                     measures=[{"name": "all", "kind": "region"}])
        self.assertEqual(self.numbers(empty)["all"]["rgb"], [255, 128, 0])

    def test_the_largest_sides_are_covered_to_their_last_pixel(self):
        for size in ([4096, 70], [70, 4096]):
            wall = cube(size=size, tonemap="linear", sky={}, measures=None,
                        camera={"eye": [0, 0, -1], "look_at": [0, 0, 0], "height": 1},
                        set={"debug_nodelight": 1},
                        objects=[{"name": "wall", "shape": "quad", "size": [99, 99],
                                  "material": "stone"}])
            with Image.open(self.render(wall) / "scene_main.png") as frame:
                self.assertEqual(frame.convert("RGB").getcolors(), [(4096 * 70, (0, 255, 255))])

    @needs(VALIDATION_LAYER)
    def test_the_validation_layer_is_silent(self):
        validating = {
            "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
            "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
            "VK_LOADER_DEBUG": "layer",
            "ASAN_OPTIONS": "detect_leaks=0",  # the layer's own
        }
        done = self.skink("render", self.write(BUSY), "--json", env=validating)
        self.assertRegex(done.stderr, r'Insert\w* instance layer "?VK_LAYER_KHRONOS_validation')
        self.assertNotRegex(done.stdout + done.stderr, r"VUID|SYNC-|Validation (Error|Warning)")
        self.assertEqual(json.loads(done.stdout)["passed"], 1)
