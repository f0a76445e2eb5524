"""skink view, on a small game and worlds that the tests write."""

import json
import os
import pty
import subprocess

from PIL import Image, ImageChops, ImageStat

from harness import NO_DEVICE, SKINK, SkinkTest
from worlds import block, blocks_of, write_world

COLOURS = {"grey": (160, 160, 160), "red": (220, 20, 20), "green": (20, 220, 20),
           "blue": (20, 20, 220)}
NODES = {
    **{f"test:{name}": {"tiles": [f"{name}.png"]} for name in COLOURS},
    "test:lamp": {"drawtype": "airlike", "paramtype": "light", "light_source": 14},
    "test:blinker": {"tiles": [{"name": "strip.png", "animation": {
        "type": "vertical_frames", "aspect_w": 16, "aspect_h": 16, "length": 2}}]},
    "test:model": {"drawtype": "mesh", "mesh": "sheet.obj", "paramtype": "light",
                   "tiles": ["green.png"]},
}
LEVEL_SHEET = "v -.5 .4 -.5\nv -.5 .4 .5\nv .5 .4 .5\nv .5 .4 -.5\nf 1 2 3 4\n"
SIZE = (96, 64)
CENTRE = (48, 32)
FROM_ABOVE = ("--eye", "8,12,8", "--look-at", "8,8,8")


def floor(name="test:grey"):
    return {(x, 7, z): (name, 0, 0) for x in range(16) for z in range(16)}


def moved(nodes, by):
    return {tuple(map(sum, zip(position, by))): node for position, node in nodes.items()}


class ViewTest(SkinkTest):
    def setUp(self):
        super().setUp()
        self.media = self.folder / "media"
        self.media.mkdir()
        for name, colour in COLOURS.items():
            Image.new("RGB", (16, 16), colour).save(self.media / f"{name}.png")
        strip = Image.new("RGB", (16, 32), COLOURS["red"])
        strip.paste(COLOURS["blue"], (0, 16, 16, 32))
        strip.save(self.media / "strip.png")
        (self.media / "sheet.obj").write_text(LEVEL_SHEET)
        (self.folder / "nodes.json").write_text(
            json.dumps({"nodes": NODES, "aliases": {"old": "older", "older": "test:red"}}))

    def world(self, nodes, name="world"):
        return write_world(self.folder / name, blocks_of(nodes))

    def with_centre(self, name):
        return self.world({**floor(), (8, 8, 8): (name, 15, 0)}, name)

    def words(self, world, *words):
        size = () if "--size" in words else ("--size", "{}x{}".format(*SIZE))
        return ["view", world, "--nodes", "nodes.json", "--media", self.media,
                "--out", "frames/view.png", *size, *words]

    def view(self, world, *words):
        self.done = self.skink(*self.words(world, *words))
        with Image.open(self.folder / "frames" / "view.png") as frame:
            return frame.convert("RGB")

    def assert_shows(self, frame, colour, at=CENTRE):
        pixel = dict(zip(("red", "green", "blue"), frame.getpixel(at)))
        self.assertGreater(pixel.pop(colour), 60 + max(pixel.values()), frame.getpixel(at))


class Drawing(ViewTest):
    def test_planes_lie_beside_the_picture_that_they_are_of(self):
        world = self.with_centre("test:red")
        self.view(world, *FROM_ABOVE, "--planes")
        self.assertEqual((self.folder / "frames/view.exr").read_bytes()[:4], b"v/1\x01")
        self.view(world, *FROM_ABOVE)
        self.assertFalse((self.folder / "frames/view.exr").exists())
        self.view(world, *FROM_ABOVE, "--planes")
        (self.folder / "frames/view.png").unlink()
        self.view(world, *FROM_ABOVE)
        self.assertTrue((self.folder / "frames/view.exr").exists())
        self.assert_refused(["view", world, "--nodes", "nodes.json", "--out", "a.exr"], "only PNG")

    def test_axes_are_luantis(self):
        nodes = {**floor(), (8, 8, 8): ("test:red", 0, 0), (10, 8, 8): ("test:green", 0, 0),
                 (8, 10, 8): ("test:blue", 0, 0)}
        frame = self.view(self.world(nodes), "--eye", "8,8,2", "--look-at", "8,8,8")
        self.assertEqual((frame.size, self.done.stderr), (SIZE, ""))
        self.assert_shows(frame, "red")
        self.assert_shows(frame, "green", (68, 32))
        self.assert_shows(frame, "blue", (48, 12))

    def test_the_edge_of_the_map_looks_as_its_middle_does(self):
        nodes = {**floor(), (8, 8, 8): ("test:red", 0, 0)}
        near = self.view(self.world(nodes), "--eye", "5,10,3", "--look-at", "8,8,8")
        far = self.view(self.world(moved(nodes, (30000, 0, -30000)), "far"),
                        "--eye", "30005,10,-29997", "--look-at", "30008,8,-29992")
        self.assertIsNone(ImageChops.difference(near, far).getbbox())

    def test_aliases_and_models(self):
        self.assert_shows(self.view(self.with_centre("old"), *FROM_ABOVE), "red")
        self.assert_shows(self.view(self.with_centre("test:model"), *FROM_ABOVE), "green")

    def test_a_packs_overrides(self):
        (self.folder / "pack").mkdir()
        (self.folder / "pack" / "override.txt").write_text("test:red top blue.png\n")
        self.assert_shows(self.view(self.with_centre("old"), *FROM_ABOVE, "--pack", "pack"), "blue")

    def test_the_clock_picks_a_frame(self):
        world = self.with_centre("test:blinker")
        self.assert_shows(self.view(world, *FROM_ABOVE), "red")
        self.assert_shows(self.view(world, *FROM_ABOVE, "--clock", "1.5"), "blue")

    def test_night_is_dark_but_for_lamps(self):
        def brightness(world, *words):
            return ImageStat.Stat(self.view(world, *FROM_ABOVE, *words).convert("L")).mean[0]
        unlit = self.world(floor())
        lit = write_world(self.folder / "lit", blocks_of(
            {**floor(), (8, 9, 8): ("test:lamp", 0xEF, 0)}, fill=("air", 0xCF, 0)))
        night = brightness(unlit, "--time", "00:00")
        self.assertGreater(brightness(unlit, "--time", "12:00"), 2 * night)
        direct = brightness(lit, "--time", "00:00")
        self.assertGreater(direct, 1.5 * night)
        self.assertNotEqual(brightness(lit, "--time", "00:00", "--set", "lamps=0"), direct)

    def test_a_torch_lights_a_cave_at_any_tier(self):
        world = write_world(self.folder / "cave", blocks_of(floor(), fill=("air", 0, 0)))
        self.assertLess(max(self.view(world, *FROM_ABOVE).getpixel(CENTRE)), 10)
        for tier in ("lowest", "high"):
            frame = self.view(world, *FROM_ABOVE, "--torch", "--tier", tier)
            self.assertGreater(max(frame.getpixel(CENTRE)), 60)

    def test_samples_are_averaged_in_linear_light(self):
        def linear(level):
            share = level / 255
            return share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        world = self.with_centre("test:red")
        pose = ("--eye", "6,10,5", "--look-at", "8,8,8")
        large = self.view(world, *pose, "--size", "96x64", "--supersample", "1")
        small = self.view(world, *pose, "--size", "48x32", "--supersample", "2")
        self.assertEqual(small.size, (48, 32))
        for x, y, band in ((x, y, band) for x in range(48) for y in range(32) for band in range(3)):
            mean = sum(linear(large.getpixel((2 * x + i % 2, 2 * y + i // 2))[band])
                       for i in range(4)) / 4
            level = small.getpixel((x, y))[band]
            self.assertTrue(linear(level - 0.501) <= mean <= linear(level + 0.501), (x, y))

    def test_only_blocks_in_range_are_read(self):
        blocks = {**blocks_of(floor()), (6, 0, 0): b"\x1dbroken"}
        world = write_world(self.folder / "world", blocks)
        self.view(world, *FROM_ABOVE, "--range", "40")
        self.assertEqual(self.done.stderr, "")
        self.view(world, *FROM_ABOVE)
        self.assertIn("block 6,0,0", self.done.stderr)
        broken = write_world(self.folder / "broken", {(0, 0, 0): b"\x1dbroken"})
        self.assert_refused(self.words(broken, *FROM_ABOVE), "block 0,0,0", "corrupt")


class ChoosingAView(ViewTest):
    def test_it_finds_the_ground_and_says_where(self):
        island = {}
        for corner in ((x, 320, z) for x in (-992, -976, -960) for z in (0, 16, 32)):
            island.update(moved(floor("test:green"), corner))
        world = write_world(self.folder / "world", {**blocks_of(island), (900, 0, 0): block()})
        frame = self.view(world)
        self.assert_shows(frame, "green")
        again = self.view(world, *self.done.stdout.split()[2:])
        self.assertIsNone(ImageChops.difference(frame, again).getbbox())
        self.assert_shows(self.view(world, "--eye", "-1000,340,0"), "green")

    def test_it_finds_one_known_node_among_unknown_ones(self):
        blocks = {**blocks_of({(3, 2, 5): ("test:red", 0, 0)}),
                  **{(x, 600, 0): block(fill=("space:vacuum", 0, 0)) for x in (1, 2, 3)}}
        self.view(write_world(self.folder / "world", blocks))
        self.assertIn("--look-at 3,2,5", self.done.stdout)

    def test_a_target_alone(self):
        self.assert_shows(self.view(self.with_centre("test:red"), "--look-at", "8,8,8",
                                    "--range", "40"), "red")


class Messages(ViewTest):
    def test_one_warning_for_each_placeholder(self):
        (self.media / "red.png").unlink()
        (self.media / "sheet.obj").write_text("f 1 2 3\n")
        names = ("gone:node", "test:red", "old", "test:model")
        nodes = {(x, 8, z): (name, 15, 0) for x in (2, 8, 40) for z, name in enumerate(names, 8)}
        frame = self.view(self.world({**floor(), **nodes}), *FROM_ABOVE)
        warnings = self.done.stderr.splitlines()
        self.assertEqual(len(warnings), 3, warnings)
        for name in ("gone:node", "red.png", "sheet.obj"):
            self.assertEqual(sum(name in warning for warning in warnings), 1, warnings)
        bare = self.view(self.world(floor(), "bare"), *FROM_ABOVE)
        self.assertNotEqual(frame.getpixel(CENTRE), bare.getpixel(CENTRE))

    def test_an_empty_view_is_pointed_out(self):
        self.view(self.world(floor()), "--eye", "900,0,0", "--look-at", "0,0,0")
        self.assertIn("nothing to draw", self.done.stderr)
        self.assert_refused(self.words(self.world({}, "empty")), "empty", "no part of the map")

    def test_progress_shows_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run([SKINK, *self.words(self.world(floor()), *FROM_ABOVE)], cwd=self.folder,
                       stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        self.assertIn(b"meshing 100%", os.read(screen, 4096))

    def test_refusals(self):
        world = self.world(floor())
        for words, cause in (
                (("--time", "25:00"), "--time"), (("--size", "100"), "WIDTHxHEIGHT"),
                (("--size", "4097x10"), "limit of 4096"), (("--range", "0"), "--range"),
                (("--size", "2049x10", "--supersample", "2"), "limit of 4096"),
                (("--supersample", "1.5"), "whole"), (("--fov", "nan"), "--fov"),
                (("--eye", "1,2"), "--eye"), (("--tier", "best"), "best"),
                (("--eye", "1,2,3", "--look-at", "1,2,3"), "its own eye")):
            self.assert_refused(self.words(world, *words), cause)
        self.assert_refused(["view", world, "--nodes", "nodes.json", "--out", "frames/x.jpg"],
                            "x.jpg", "only PNG")
        self.assert_refused(self.words(world, "--device", "none such"), "none such",
                            status=NO_DEVICE)
        self.assertFalse((self.folder / "frames").exists())
