"""A user's material: its stages, what it sees, and its mistakes."""

import json
import re

from PIL import Image

from harness import CHECK_FAILED, GOOD, ROOT
from shading import SKY, WALL, ShadingTest, material
from worlds import blocks_of, write_world

FAR_NODES = 131072
MOVES = "void vertex(inout Vertex v) { v.position.x += %s; }"
BEHIND = {"name": "behind", "shape": "quad", "size": [4, 3], "at": [0, 0, 1], "material": "plain"}


class Stages(ShadingTest):
    def with_wall_behind(self, text, **changes):
        return self.wall(materials=[{**WALL["materials"][0], "shader": self.put("own.glsl", text)},
                                    {"name": "plain", "color": [255, 255, 255]}],
                         objects=[*WALL["objects"], BEHIND], **changes)

    def test_a_surface_reaches_the_planes(self):
        planes = self.pixel(*self.dressed(material("""
            surface.albedo = vec3(0.1, 0.2, 0.3); surface.roughness = 0.25; surface.metal = 0.75;
            surface.emission = vec3(40, 50, 60); surface.occlusion = 0.5;
            surface.normal = vec3(0.6, 0, 0.8);""")))["planes"]
        self.assert_near([*planes["albedo"], *planes["emission"], *planes["normal"]],
                         [0.1, 0.2, 0.3, 40, 50, 60, 0.6, 0, -0.8])
        self.assert_near([planes[name] for name in ("roughness", "metallic", "occlusion", "depth")],
                         [0.25, 0.75, 0.5, 4])
        self.assertGreater(planes["radiance"][2], 60)

    def test_derivatives_are_of_the_pixels_beside(self):
        flags = self.dressed(material("""
            vec2 p = 3.0 * f.hit.uv;
            surface.emission = vec3(dFdx(p.x), dFdy(p.y), fwidth(p.x - 2.0 * p.y));"""))
        for at in ((16, 12), (8, 4), (23, 19)):  # at a corner, they are off the wall
            self.assert_near(self.plane("emission", *flags, at=at), [3 / 16, 3 / 16, 9 / 16])

    def test_vertex_moves_a_face_and_its_shadow(self):
        text = "void vertex(inout Vertex v) { v.position.x += 1.0; }"
        fixture = self.with_wall_behind(text, sky={"sun": [0, 0.5, -1]})
        left, right = (self.pixel(fixture=fixture, at=(x, 12)) for x in (12, 28))
        self.assertEqual([each["hits"][0]["object"] for each in (left, right)], ["behind", "wall"])
        self.assertEqual([self.plane("shadow", fixture=fixture, at=(x, 22)) for x in (12, 28)],
                         [1, 0])

    def test_a_varying_is_interpolated_with_perspective(self):
        flags = self.dressed("""varying vec3 place;
            void vertex(inout Vertex v) { place = world_position(v.position); }"""
                             + material("surface.emission = place + 2.0;"))
        fixture = self.wall(camera={"eye": [2, 1, -1.5], "look_at": [0, 0, 0], "fov": 60})
        for at in ((16, 12), (19, 9), (13, 14)):
            seen = self.pixel(*flags, fixture=fixture, at=at)
            x, y, z = seen["hits"][0]["position"]
            self.assert_near(seen["planes"]["emission"], [x + 2, y + 2, 2 - z])

    def test_a_flat_varying_is_one_corners(self):
        flags = self.dressed("""flat varying float u; varying int count; varying mat2 turn;
            void vertex(inout Vertex v) { u = v.uv.x; count = -7; turn = mat2(1, 2, 3, 4); }"""
                             + material("surface.emission = vec3(u, -count, turn[1][0]);"))
        u, *rest = self.plane("emission", *flags, at=(14, 9))
        self.assertIn(u, (0, 1))
        self.assert_near(rest, [7, 3])

    def test_vertex_sees_every_attribute_of_a_map(self):
        names = {"position": 3, "normal": 3, "tangent": 4, "uv": 2, "uv2": 2, "color": 4,
                 "custom0": 4, "custom1": 3, "custom2": 4}
        flags = self.dressed(
            "".join(f"varying vec{size} its_{name};" for name, size in names.items())
            + "void vertex(inout Vertex v) {"
            + "".join(f"its_{name} = v.{name};" for name in names)
            + "its_position = world_position(v.position); }"
            + material("".join(f'printf("{name} %f", its_{name});' for name in names)))
        (self.folder / "pack").mkdir()
        Image.new("RGB", (4, 4), "grey").save(self.folder / "pack/stone.png")
        fixture = self.wall(
            materials=[], objects=[], map=[{"node": "a:b", "at": [0, 0, 0]}], pack="pack",
            texture_map=self.put("map.csv", "game_texture,pack_path\ndefault_stone.png,stone.png"),
            nodes={"a:b": {"tiles": ["default_stone.png"], "color": "#ff3300"}})
        seen = self.pixel(*flags, fixture=fixture, at=(17, 10))
        found = {name: json.loads(f"[{line.partition(name)[2]}]")
                 for name, line in zip(names, seen["prints"])}
        for name, expected in {"position": [3 / 16, 3 / 16, 0.5], "normal": [0, 0, 1],
                               "uv": [11 / 16, 5 / 16], "color": [1, 0.2, 0, 1],
                               "custom0": [0, 1, 1, 1], "custom1": [0, 0, 0],
                               "custom2": [1, 0, 1, 1]}.items():
            self.assert_near(found[name], expected, 1 / 255)
        self.assert_near(found["tangent"][:3], [1, 0, 0])
        self.assertGreater(found["uv2"][1], 0)

    def test_discard_cuts_the_face_and_its_shadow(self):
        fixture = self.with_wall_behind(material("if (f.hit.uv.x < 0.5) discard;"),
                                        sky={"sun": [0, 0.5, -1]})
        depths = [self.plane("depth", fixture=fixture, at=(x, 12)) for x in (15, 16)]
        self.assertEqual(depths, [5, 4])
        self.assertEqual([self.plane("shadow", fixture=fixture, at=(x, 22)) for x in (15, 16)],
                         [1, 0])
        self.assertEqual(self.plane("depth", *self.dressed(material("discard;"))), FAR_NODES)

    def test_light_takes_the_place_of_the_reflection(self):
        text = "vec3 light(Surface s, Response r, vec3 l) { return vec3(0, %s, 0); }"
        none, one, two = (self.plane("radiance", *self.dressed(text % gain)) for gain in (0, 1, 2))
        self.assertEqual(one[0], none[0])
        self.assert_near([one[1] - none[1], two[1] - none[1]], [1, 2])

    def test_view_draws_what_vertex_moves_into_sight(self):
        write_world(self.folder / "world", blocks_of({(8, 8, -8): ("a:b", 0, 0)}))
        self.put("nodes.json", json.dumps({"nodes": {"a:b": {"tiles": ["[fill:1x1:red"]}}}))
        text = "void vertex(inout Vertex v) { v.position.z -= 12.0; }"
        self.skink("view", "world", "--nodes", "nodes.json", "--eye", "8,8,0", "--look-at", "8,8,4",
                   "--size", "32x24", *self.dressed(text + material(
                       "surface.albedo = vec3(0); surface.emission = vec3(0, 1, 0);")),
                   "--out", "a.png")
        red, green, _ = Image.open(self.folder / "a.png").convert("RGB").getpixel((16, 12))
        self.assertGreater(green, red + 50)

    def test_the_manuals_examples_draw(self):
        page = (ROOT / "docs/shaders.md").read_text(encoding="utf-8")
        surface, post = re.findall(r"^```glsl\n(.*?)^```", page, re.M | re.S)
        flags = self.dressed(surface)
        self.assert_near(self.plane("albedo", *flags, at=(128, 91),
                                    fixture=self.wall(size=[256, 192])), [0.9, 0.1, 0.1])
        self.assertEqual(self.pixel("--post", self.put("fog.frag", post), at=SKY)["rgb"], [204] * 3)

    def test_a_golden_knows_the_material_and_what_it_includes(self):
        self.put("parts/gain.glsl", "const float GAIN = 0.5;")
        fixture = self.with_wall_behind('#include "parts/gain.glsl"\n'
                                        + material("surface.albedo = vec3(GAIN);"))
        self.skink("approve", fixture, "--golden", "golden")
        self.skink("check", fixture, "--golden", "golden")
        self.put("parts/gain.glsl", "const float GAIN = 0.1;")
        self.assertIn("gain.glsl",
                      self.skink("check", fixture, "--golden", "golden",
                                 status=CHECK_FAILED).stdout)


class Choice(ShadingTest):
    """Which file draws, where several could."""

    def setUp(self):
        super().setUp()
        for number, name in enumerate(("own/a.glsl", "all.glsl", "mine/a.glsl", "flag/a.glsl"), 1):
            self.put(name, material(f"surface.emission.r = {number}.0;"))
        self.own = {"materials": [{**WALL["materials"][0], "shader": "own/a.glsl"}]}

    def drawn(self, *words, **keys):
        return self.plane("emission", *words, fixture=self.wall(**keys))[0]

    def test_the_nearer_choice_wins_and_the_command_line_over_all(self):
        self.assertEqual(self.drawn(shaders="all.glsl"), 2)
        self.assertEqual(self.drawn(shaders="mine", **self.own), 1)
        self.assertEqual(self.drawn("--shaders", "mine", **self.own), 3)
        self.assertEqual(self.drawn("--shaders", "flag/a.glsl", shaders="mine", **self.own), 4)

    def test_one_that_draws_nothing_is_refused(self):
        self.assert_refused(["render", self.wall(shaders="all.glsl", **self.own)], "all.glsl")
        spare = {"name": "spare", "color": [0, 0, 0], "shader": "all.glsl"}
        self.assert_refused(["render", self.wall(materials=[*WALL["materials"], spare])],
                            "all.glsl")
        self.assert_refused(["export", self.wall(post=["absent.frag"]), "--out", "a.glb"], "absent")

    def test_a_replacement_under_a_wrong_name(self):
        self.skink("shaders", "lighting.glsl", "--out", "edits")
        for name in ("a.glsl.txt", "a", "A.glsl", "a (1).glsl"):
            path = self.put(f"edits/{name}", "")
            self.assert_refused(["render", self.wall(**self.own), "--shaders", "edits"], path,
                                "'a.glsl'?")
            (self.folder / path).unlink()

    def test_a_fixtures_folder_that_could_serve_none(self):
        self.put("art/a.png", "")
        self.assert_refused(["render", self.wall(shaders="art")], "holds no shader")
        self.skink("shaders", "tone.glsl", "--out", "edits")
        for name in ("edits/tone (1).glsl", "edits/lib/tone.glsl"):
            self.assert_refused(["render", self.wall(shaders="edits")], self.put(name, ""))
            (self.folder / name).unlink()


class Sight(ShadingTest):
    """A measure is of what was drawn."""

    def measured(self, text, status, on="wall", **changes):
        fixture = self.wall(
            materials=[{**WALL["materials"][0], "shader": self.put("own.glsl", text)},
                       {"name": "plain", "color": [255, 255, 255]}],
            measures=[{"name": "it", "on": on, "pixels": 3}],
            **{"objects": [*WALL["objects"], BEHIND], **changes})
        done = self.skink("approve", fixture, "--golden", "golden", status=status)
        return done.stdout + done.stderr

    def test_a_face_that_has_gone(self):
        for text in (material("discard;"), material("if (f.hit.uv.x > 0.3) discard;"), MOVES % 1.5):
            for supersample in (1, 2):
                self.assertIn("its face is absent",
                              self.measured(text, CHECK_FAILED, supersample=supersample))
        self.measured(MOVES % 0.3, GOOD)
        self.measured(material("if (f.hit.uv.x < 0.2) discard;"), GOOD)

    def test_one_that_is_uncovered_or_newly_covered(self):
        self.measured(material("discard;"), GOOD, on="behind")
        self.measured(MOVES % 1.5, GOOD, on="behind")
        aside = [{**WALL["objects"][0], "at": [-1.5, 0, 0]}, BEHIND]
        self.assertIn("covered by 'wall'",
                      self.measured(MOVES % 1.5, CHECK_FAILED, on="behind", objects=aside))

    def test_a_nodes_face(self):
        fixture = self.wall(materials=[], objects=[], map=[{"node": "a:b", "at": [0, 0, 0]}],
                            nodes={"a:b": {"tiles": ["default_stone.png"]}},
                            measures=[{"name": "it", "pixels": 3,
                                       "on": {"node": [0, 0, 0], "face": "front"}}])
        for shift, status in ((0.1, GOOD), (1.5, CHECK_FAILED)):
            self.skink("approve", fixture, "--golden", "g", *self.dressed(MOVES % shift),
                       status=status)


class Habits(ShadingTest):
    def test_a_name_of_skinks_may_be_defined_again(self):
        flags = self.dressed(
            "const float PI = 3.0; struct Ray { float far; };"
            "float saturate(float x) { return 2.0 * x; } float evaluate = 5.0;"
            + material("surface.emission = vec3(PI, saturate(Ray(2.0).far), evaluate);"))
        self.assertEqual(self.plane("emission", *flags), [3, 4, 5])

    def test_forms_of_varying_and_the_side_that_is_seen(self):
        flags = self.dressed(
            "varying float[2] pair; centroid varying float one;"
            "void vertex(inout Vertex v) { pair[1] = 2.0; one = 1.0; }"
            + material("surface.emission = vec3(pair[1], one, gl_FrontFacing);"))
        self.assertEqual(self.plane("emission", *flags), [2, 1, 1])

    def test_a_golden_sees_each_of_two_shaders_with_one_name(self):
        paints = [{"name": name, "color": [9, 9, 9], "shader": self.put(
            f"{name}/m.glsl", f"// {name}\n" + material(""))} for name in ("paint", "other")]
        fixture = self.wall(materials=paints, objects=[
            *WALL["objects"], {**BEHIND, "material": "other"}])
        for name in ("paint", "other"):
            self.skink("approve", fixture, "--golden", "g")
            self.put(f"{name}/m.glsl", material("surface.albedo.r = 0.0;") + f"// {name}")
            self.assertIn("m.glsl", self.skink("check", fixture, "--golden", "g",
                                               status=CHECK_FAILED).stdout)

    def test_an_old_post_pass(self):
        old = self.put("old.frag", "uniform sampler2D frame; varying vec2 uv;"
                                   "void main() { gl_FragColor = texture2D(frame, uv).bgra; }")
        self.assertEqual(self.pixel("--post", old)["rgb"], self.pixel()["rgb"][::-1])


class Mistakes(ShadingTest):
    def assert_mistake(self, text, *causes):
        self.assert_refused(["render", self.wall(), *self.dressed(text)], *causes)
        self.assertEqual(list(self.folder.glob("out/*/*.png")), [])

    def test_each_names_its_file_and_line(self):
        for body, cause in {"surface.albedo = tint;": "'tint'",
                            "surface.albedo = 1.0;": "cannot convert",
                            "surface.albdeo = vec3(1);": "albdeo",
                            "double d = f.range; surface.metal = float(d * d);": "32-bit"}.items():
            with self.subTest(body):
                self.assert_mistake("// One.\n/* Two,\nthree. */\n" + material(body),
                                    "mine.glsl:4: error", cause)

    def test_a_file_that_ends_too_soon(self):
        for text in ("\n" + material("")[:-2], material("") + "const float left = 1.0\n"):
            self.assert_mistake(text, "mine.glsl:2: error", "ends too soon")
        self.assert_refused(["render", self.wall(), "--post", self.put("p.frag", "void main() {")],
                            "p.frag:1: error", "ends too soon")
        self.skink("shaders", "tone.glsl", "--out", "mine")
        self.put("mine/tone.glsl", (self.folder / "mine/tone.glsl").read_text()[:-2])
        self.assert_refused(["render", self.wall(), "--shaders", "mine"], "mine/tone.glsl:",
                            "ends too soon")
        self.assert_mistake("#if 1\n" + material(""), "mine.glsl", "#endif")

    def test_a_function_that_cannot_be_linked(self):
        use = material("surface.metal = wave(f.hit.uv);")
        for text, cause in {"float wave(vec2 p);": "never defined",
                            "float wave(vec2 p); float wave(vec3 p) { return p.x; }": "never",
                            "float wave(vec2 p) { return wave(p); }": "calls itself"}.items():
            self.assert_mistake(f"// A wave.\n{text}\n{use}", "mine.glsl:2: error: wave()", cause)

    def test_a_varying_without_perspective(self):
        self.assert_mistake("\nnoperspective varying float h;" + material("surface.metal = h;"),
                            "mine.glsl:2: error", "smooth or flat")

    def test_a_name_that_the_file_itself_defines_twice(self):
        self.assert_mistake("const float PI = 3.0;\nconst float PI = 4.0;" + material(""),
                            "mine.glsl:2: error", "redefinition")

    def test_a_file_that_defines_nothing(self):
        for text in ("", "void fragment() {}", "void materal(Fragment f, inout Surface s) {}"):
            self.assert_mistake(text, "mine.glsl", "material")

    def test_a_misnamed_function_beside_a_right_one(self):
        for wrong, right, meant in (
                ("void vertx(inout Vertex v) {}", material(""), "vertex"),
                ("vec3 lihgt(Surface s, Response r, vec3 l) { return l; }", material(""), "light"),
                ("void shade(Fragment f, inout Surface s) {}", MOVES % 0, "material"),
                ("void fragment() {}", MOVES % 0, "material")):
            self.assert_mistake(f"\n{wrong}\n{right}", "mine.glsl:2: error", f"'{meant}'?")
        spare = "void stripes(Fragment f, inout Surface s) {}"
        self.skink("render", self.wall(), *self.dressed(spare + material("")))

    def test_a_clamp_hides_no_nan(self):
        for field in ("roughness", "specular"):
            flags = self.dressed(material(f"surface.{field} = sqrt(-f.range);"))
            done = self.skink("approve", self.wall(), *flags, "--golden", "g", status=CHECK_FAILED)
            self.assertIn("NaN", done.stdout + done.stderr)

    def test_a_loop_that_never_ends(self):
        for loop in ("while (surface.metal >= 0.0) surface.metal += f.range;",
                     "for (int i = 0; i != 1; i += 2) surface.metal += f.range;",
                     "for (int i = 0; i < 70000; i++) surface.metal += sin(f.range + float(i));",
                     "for (int i = 0; i < 300; i++) for (int j = 0; j < 300; j++)"
                     " surface.metal += fract(f.range * float(i ^ j));"):
            with self.subTest(loop):
                self.assert_mistake("\n" + material(loop), "mine.glsl:2: error", "loop")

    def test_a_long_loop_runs_to_its_end(self):
        flags = self.dressed(material(
            "for (int i = 0; i < int(500.0 * f.hit.depth + 0.5); i++) surface.emission.r += 1.0;"))
        self.assertEqual(self.plane("emission", *flags), [2000, 0, 0])

    def test_a_vertex_that_goes_nowhere(self):
        self.assert_mistake("void vertex(inout Vertex v) { v.position.x /= 0.0; }", "mine.glsl",
                            "vertex()")
        self.assert_mistake("void vertex(inout Vertex v) { v.color.r = sqrt(-1.0 - v.uv.x); }",
                            "mine.glsl", "vertex()")
