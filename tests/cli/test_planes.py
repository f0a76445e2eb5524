"""--planes, the measures that read a plane, and skink pixel."""

import sys

from exr import read_exr
from harness import CHECK_FAILED, ROOT
from shading import MIDDLE, SKY, ShadingTest, material

CHANNELS = {"radiance": "RGB", "albedo": "RGB", "normal": "XYZ", "emission": "RGB", "depth": "",
            "roughness": "", "metallic": "", "occlusion": "", "shadow": ""}


class Files(ShadingTest):
    def test_it_holds_what_pixel_shows(self):
        self.skink("render", self.wall(), "--planes")
        channels = read_exr(self.folder / "out/scene/scene_main.exr")
        self.assertEqual(list(channels), sorted(channels))
        for x, y in (MIDDLE, SKY, (9, 18)):
            planes = self.pixel(at=(x, y))["planes"]
            self.assertEqual(planes, {
                name: [channels[f"{name}.{part}"][y][x] for part in parts] or channels[name][y][x]
                for name, parts in CHANNELS.items()})
        self.assertEqual([channels["depth"][y][x] for x, y in (MIDDLE, SKY)], [4, 131072])

    def test_the_frame_is_the_same_with_them(self):
        frame = self.folder / "out/scene/scene_main.png"
        self.skink("render", self.wall(), "--planes")
        with_planes = frame.read_bytes()
        self.skink("render", self.wall())
        self.assertEqual(frame.read_bytes(), with_planes)
        self.assertFalse(frame.with_suffix(".exr").exists(), "it would pass for this run's")

    def test_another_programs_file_stays(self):
        theirs = self.folder / self.put("out/scene/scene_main.exr", "v/1\x01 by another program")
        self.assert_refused(["render", self.wall(), "--planes"], "scene_main.exr", "not replaced")
        self.skink("render", self.wall())
        self.assertIn("another", theirs.read_text())

    def test_they_are_merged_with_their_shard(self):
        self.skink("check", "sky_probe", "--planes", "--shard", "1/1", "--out", "1")
        merge = [sys.executable, "-B", ROOT / "scripts/report.py", "all", "--merge", "1"]
        self.run_program(*merge)
        self.run_program(*merge)
        merged = next(self.folder.glob("all/sky_probe/*.exr"))
        merged.write_bytes(b"v/1\x01 by another program")
        self.assertIn("not replaced", self.run_program(*merge, status=2).stderr)


class Measures(ShadingTest):
    def test_a_check_sees_a_change_that_clipping_hides(self):
        fixture = self.wall(
            shaders=self.put("glow.glsl", "uniform float glow = 8.0;" + material(
                "surface.albedo = vec3(0); surface.specular = 0.0;"
                "surface.emission = vec3(glow);")),
            measures=[{"name": "bright", "on": "wall", "plane": "radiance"}],
            checks=[{"name": "it glows", "value": "bright.luma", "near": 8, "within": 0.1}])
        self.skink("approve", fixture, "--golden", "golden")
        self.assertEqual(self.pixel("--uniform", "glow=9", fixture=fixture)["rgb"], [255] * 3)
        said = self.skink("check", fixture, "--golden", "golden", "--uniform", "glow=9",
                          status=CHECK_FAILED).stdout
        self.assertIn("it glows", said)

    def test_another_renderers_images_have_none(self):
        self.skink("render", "tone_probe", "plane_probe")
        said = self.skink("measure", "tone_probe", "out/tone_probe").stdout
        self.assertRegex(said, "not checked.*unclipped")
        self.assertNotRegex(said, "ok .*unclipped")
        self.skink("measure", "plane_probe", "out/plane_probe", status=CHECK_FAILED)
        fixture = self.wall(measures=[{"name": "a", "on": "wall", "plane": "depth"}])
        self.skink("render", fixture)
        self.assert_refused(["measure", fixture, "out/scene"], "float plane")

    def test_an_unknown_plane(self):
        fixture = self.wall(measures=[{"name": "a", "on": "wall", "plane": "radience"}])
        self.assert_refused(["render", fixture], "plane", "radiance")


class Pixel(ShadingTest):
    def test_what_was_hit(self):
        (hit,) = self.pixel(at=(20, 7))["hits"]
        self.assertEqual((hit["object"], hit["material"], hit["shader"]),
                         ("wall", "paint", "node.glsl"))
        self.assert_near([*hit["position"], *hit["uv"]], [9 / 16, 9 / 16, 0, 25 / 32, 7 / 32])
        self.assertEqual(self.pixel(at=SKY)["hits"], [])

    def test_prints_are_of_that_pixel_alone_and_once_each(self):
        flags = [*self.dressed(material(
            'for (int i = -1; i < 1; i++) printf("%d of %f, 100%%", i, f.hit.uv);')),
            "--post", self.put("a.frag", "out vec4 c;\nvoid main() { c = vec4(1);"
                                         ' printf("at %u", uint(gl_FragCoord.x)); }')]
        self.assertEqual(self.pixel(*flags, at=(20, 7))["prints"],
                         ["mine.glsl:1: -1 of 0.781250, 0.218750, 100%",
                          "mine.glsl:1: 0 of 0.781250, 0.218750, 100%", "a.frag:2: at 20"])
        self.assertEqual(len(self.pixel(*flags, at=SKY)["prints"]), 1)
        self.assertEqual(self.skink("render", self.wall(), *flags).stderr, "")

    def test_the_text_names_every_plane(self):
        said = self.skink("pixel", self.wall(), "16,12").stdout
        for name in (*CHANNELS, "wall"):
            self.assertIn(name, said)

    def test_a_place_that_is_not_in_the_frame(self):
        for place in ("32,0", "0,24", "1", "1.5,2", "a,b"):
            self.assert_refused(["pixel", self.wall(), place], place)
        self.assert_refused(["pixel", self.wall(), "1,1", "--frame", "mian"], "'main'")


class Arithmetic(ShadingTest):
    def test_a_device_with_no_exact_operation_of_its_own_draws_the_same(self):
        self.skink("check", "everyday_shaders", "sky_probe", env={"SKINK_EMULATE_ARITHMETIC": "1"})
