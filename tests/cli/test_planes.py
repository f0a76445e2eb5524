"""--planes, the measures that read a plane, and skink pixel."""

import sys

from PIL import Image

from exr import read_exr
from godot_scenes import Picture, spatial
from harness import CHECK_FAILED, ROOT
from shading import MIDDLE, SKY, WALL, ShadingTest, material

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


class Contents(ShadingTest):
    def test_normals_are_in_luantis_axes_and_a_godot_shader_has_no_vertex_occlusion(self):
        shaders = {
            "own.glsl": material("surface.occlusion = 0.5; surface.normal = vec3(0.6, 0, 0.8);"),
            "own.gdshader": spatial("void fragment() { AO = 0.5; }", "unshaded")}
        fixture = self.wall(
            materials=[{"name": f"m{i}", "color": [255, 0, 0], "shader": self.put(*shader)}
                       for i, shader in enumerate(shaders.items())],
            objects=[{"name": f"q{i}", "shape": "quad", "at": [i - 0.5, 0, 0], "material": f"m{i}",
                      "light": {"occlusion": 0.6}} for i in range(2)], set={"vertex_ao": 1})
        left, right = (self.pixel(fixture=fixture, at=(x, 12))["planes"] for x in (12, 20))
        self.assert_near([*left["normal"], *right["normal"]], [0.6, 0, -0.8, 0, 0, -1])
        self.assert_near([left["occlusion"], right["occlusion"]], [0.5 * 0.6, 0.5])

    def test_discard_adds_to_the_holes_of_a_clipped_texture(self):
        Image.frombytes("LA", (2, 1), bytes([255, 127, 255, 128])).save(self.folder / "holed.png")
        folder = self.render({**WALL, "media": ["."], "materials": [{
            "name": "paint", "texture": "holed.png", "alpha": "clip",
            "shader": self.put("cut.glsl", material("if (f.hit.uv.y > 0.5) discard;"))}]},
            "--planes")
        picture = Picture(folder / "scene_main.exr")
        self.assertEqual([picture.at((x, y), "depth") == 4 for y in (8, 16) for x in (12, 20)],
                         [False, True, False, False])

    def test_each_pixel_of_each_frame_keeps_its_place_in_every_band(self):
        """So wide a frame is shaded 32 rows at a time. The strip's edges cut through quads."""
        shader = self.put("place.glsl", material("""
            surface.is_lit = false;
            surface.emission = vec3(0, gl_FragCoord.y > 33.0, dFdx(gl_FragCoord.x));"""))
        skies = {"black": (0, (0, 0, 0)), "white": (1, (255, 255, 255))}
        folder = self.render({
            **WALL, "size": [4096, 36], "camera": {**WALL["camera"], "height": 36},
            "shaders": shader, "objects": [{**WALL["objects"][0], "size": [2, 34]}],
            "frames": [{"name": name, "sky": {**WALL["sky"], "background": level}}
                       for name, (level, _) in skies.items()]})
        for name, (_, colour) in skies.items():
            expected = Image.new("RGB", (4096, 36), colour)
            expected.paste((0, 0, 255), (2047, 1, 2049, 33))
            expected.paste((0, 255, 255), (2047, 33, 2049, 35))
            with Image.open(folder / f"scene_{name}.png") as image:
                self.assertTrue(image.convert("RGB").tobytes() == expected.tobytes(), name)

    def test_a_clear_pane_passes_all_light_but_shows_no_less_than_the_haze_before_it(self):
        """The nearer haze takes a ninth of the pane, and the further starts behind it."""
        shader = self.put("clear.glsl", material(
            "surface.is_lit = false; surface.emission = vec3(-1, 0.1, 3); surface.alpha = 0.0;"))
        fixture = self.wall(
            shaders=shader, materials=[*WALL["materials"],
                                       {"name": "pane", "color": [9, 9, 9], "alpha": "blend"}],
            objects=[{**WALL["objects"][0], "at": [0, 0, 2]},
                     {"name": "pane", "shape": "quad", "at": [0.5, 0, 0], "material": "pane"}],
            frames=[{"name": f"to{whole}", "set": {"haze": whole}} for whole in (8, 20)])
        self.skink("render", fixture, "--planes")
        for whole, least in ((8, 0.2 * 255 / 256 / 9), (20, -1)):
            picture = Picture(self.folder / f"out/scene/scene_to{whole}.exr")
            bare, through = picture.at((12, 12)), picture.at((20, 12))
            self.assertLess(bare.r, 0)
            self.assert_near(through, [max(part, least) for part in bare])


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
