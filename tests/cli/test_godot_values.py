"""Where a Godot shader's uniforms get their values, and which shader a binding gives a surface."""

import json
import re

from PIL import Image

from godot_projects import SPATIAL, GodotProjectTest, decoded, showing, stored_material
from harness import CHECK_FAILED, ROOT
from shading import SKY, WALL

HALVES = [{**WALL["objects"][0], "name": name, "size": [1, 2], "at": [x, 0, 0]}
          for name, x in (("left", -0.5), ("right", 0.5))]
LEFT, RIGHT = (12, 12), (20, 12)


class Stored(GodotProjectTest):
    def material(self, *parts, **more):
        return "--shaders", self.put("game/looks/mine.tres", stored_material(*parts, **more))

    def image(self, name, *colours):
        image = Image.new("RGB", (len(colours), 1))
        image.putdata(colours)
        image.save(self.folder / name)

    def test_each_type_of_parameter(self):
        cases = [
            ("float", "2.5", "v", [2.5] * 3),
            ("bool", "true", "float(v)", [1] * 3),
            ("ivec2", "Vector2i(-2, 3)", "ivec3(-v.x, v.y, 0)", [2, 3, 0]),
            ("vec3", "Color(0.2, 0.4, 0.6, 0.5)", "v", decoded(0.2, 0.4, 0.6)),
            ("vec4", "Color(0.2, 0.4, 0.6, 0.5)", "v.gba", [*decoded(0.4, 0.6), 0.5]),
            ("vec4", "Vector4(0.2, 0.4, 0.6, 1e-01)", "v.gba", [0.4, 0.6, 0.1]),
            ("mat3", "Basis(1, 2, 3, 4, 5, 6, 7, 8, 9)", "v[0]", [1, 4, 7]),
            ("mat4", "Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 6, 7)", "(v * vec4(1)).xyz",
             [6, 7, 8]),
            ("float[3]", "PackedFloat32Array(4, 5)", "v[0], v[1], v[2]", [4, 5, 0]),
            ("vec3[2]", "PackedColorArray(0, 0, 0, 1, 1, 0.4, 0, 1)", "v[1]", decoded(1, 0.4, 0)),
            ("int[2]", "Array[int]([7, 8])", "ivec3(v[0], v[1], 0)", [7, 8, 0]),
        ]
        self.shader(
            SPATIAL +
            "uniform int which;" +
            "".join(
                f"uniform {case[0]} v{i};" for i,
                case in enumerate(cases)) +
            "void fragment() {" +
            "".join(
                f"if (which == {i}) EMISSION = vec3({re.sub(r'v(?!ec)', f'v{i}', case[2])});" for i,
                case in enumerate(cases)) +
            "}")
        flags = self.material({**{f"v{i}": case[1] for i, case in enumerate(cases)}, "stale": 1})
        for i, case in enumerate(cases):
            with self.subTest(case[1]):
                self.assert_shows(case[3], *flags, "--uniform", f"which={i}")

    def test_the_order_of_values(self):
        self.put("game/project.godot", """[input]
jump={"deadzone": 0.5, "events": [Object(InputEventKey,"keycode":0,"script":null)]}
[shader_globals]
wind={
"type": "vec2",
"value": Vector2(0.25, 7)
}""")
        self.shader(showing("a, b, wind.y", "uniform float a = 1.0; uniform float b = 2.0;"
                                            "global uniform vec2 wind;"))
        flags = self.material({"a": 3, "b": "null"})
        self.assert_shows([3, 2, 7], *flags)
        self.assert_shows([4, 2, 5], *flags, "--uniform", "a=4", "--uniform", "wind=0,5")

    def test_textures_and_their_import_settings(self):
        self.image("game/art.png", (255, 0, 0), (0, 0, 255))
        self.shader(
            showing(
                "textureLod(art, vec2(0.25), 1.0).rgb + texture(many[1], vec2(0.25)).g",
                "uniform sampler2D art; uniform sampler2D many[2] : hint_default_black;"))
        self.image("game/green.png", (0, 51, 0))
        flags = self.material(
            {"art": 'ExtResource("2")', "many": '[null, ExtResource("3")]'},
            '[ext_resource type="Texture2D" path="res://art.png" id="2"]\n'
            '[ext_resource type="Texture2D" path="../green.png" id="3"]')
        self.assert_shows([0.7, 0.2, 0.7], *flags)
        self.put(
            "game/art.png.import",
            '[remap]\nimporter="texture"\n[params]\nmipmaps/generate=false')
        self.assert_shows([1.2, 0.2, 0.2], *flags)
        for text, cause in {"process/normal_map_invert_y=true": "'import_processing'",
                            "process/channel_remap/red=2": "'import_processing'",
                            "mipmaps/generate=Color(": "art.png.import:"}.items():
            self.put("game/art.png.import", "[params]\n" + text)
            self.assert_refused(["render", self.wall(), *flags], cause)

    def test_the_last_of_two_values_counts(self):
        self.shader(showing("a, b, 0.0", "uniform float a; global uniform float b;"))
        setting = 'b={{\n"type": "float",\n"value": {}\n}}\n'.format
        flags = "--shaders", self.put("game/mine.tres",
                                      stored_material({"a": 1}) + "shader_parameter/a = 2\n")
        self.put("game/project.godot", "[shader_globals]\n" + setting(3) + setting(4))
        self.assert_shows([2, 4, 0], *flags)
        self.put("game/override.cfg", "[shader_globals]\n" + setting(5))
        self.assert_shows([2, 5, 0], *flags)
        self.put("game/override.cfg", "[shader_globals]\n" + setting(5).replace("float", "int"))
        self.assert_refused(["render", self.wall(), *flags], "override.cfg has 'b' as")

    def test_packed_vectors_of_another_size(self):
        self.shader(showing("wide[1].x, narrow[1].x, wide[1].w",
                            "uniform vec4 wide[2]; uniform vec3 narrow[2];"))
        self.assert_shows([4, 5, 0], *self.material({
            "wide": "PackedVector3Array(1, 2, 3, 4, 5, 6)",
            "narrow": "PackedVector4Array(1, 2, 3, 4, 5, 6, 7, 8)"}))

    def test_slips_in_parameters(self):
        self.shader(showing("tint * amount", "uniform vec3 tint; uniform float amount = 2.0;"))
        for parameters, cause in (({"amuont": 1}, "did you mean 'shader_parameter/amount'?"),
                                  ({"amount": '"0.8"'}, "'amount' is no float"),
                                  ({"tint": 0.5}, "'tint' is no vec3")):
            self.assert_refused(["render", self.wall(), *self.material(parameters)],
                                "mine.tres", cause)
        self.assert_shows([2, 4, 6], *self.material({"tint": "Vector3(1, 2, 3)", "stale": 1}))

    def test_a_stand_in_that_hides_a_readable_texture_fails(self):
        self.shader(showing("texture(art, UV).rgb", "uniform sampler2D art;"))
        self.image("game/art.png", (255, 0, 0))
        words = ["render", self.wall(), "--uniform", "art=@albedo"]
        link = '[ext_resource type="Texture2D" path="res://art.{}" id="2"]'.format
        flags = self.material({"art": 'ExtResource("2")'}, link("webp"))
        self.skink(*words, *flags)
        words += ["--accept", "generated_textures"]
        self.skink(*words, *flags)
        self.material({"art": 'ExtResource("2")'}, link("png"))
        self.assert_refused([*words, *flags], "no shader needs it")

    def test_a_shader_inside_the_material(self):
        code = showing("1, 2, 3").replace('"', '\\"')
        self.assert_shows([1, 2, 3], "--shaders", self.put(
            "game/own.tres", f'[gd_resource type="ShaderMaterial"]\n[sub_resource type="Shader" '
                             f'id="s"]\ncode = "{code}"\n[resource]\nshader = SubResource("s")'))

    def test_what_it_cannot_take(self):
        self.shader(showing("texture(art, UV).rgb", "uniform sampler2D art;"))
        noise = self.material({"art": 'SubResource("n")'},
                              '[sub_resource type="NoiseTexture2D" id="n"]')
        self.assert_refused(["render", self.wall(), *noise],
                            "mine.tres", "'art'", "generated_textures")
        self.assert_shows([1, 1, 1], *noise, "--accept", "generated_textures")
        for text, cause in {
                stored_material({}) + 'next_pass = SubResource("x")': "'next_pass'",
                stored_material({}) + "render_priority = 2": "'render_priority'",
                stored_material({"a": "Color(1, 1"}): "mine.tres:",
                stored_material({}, shader="res://gone.gdshader"): "gone.gdshader",
                '[gd_resource type="StandardMaterial3D"]': "not a ShaderMaterial"}.items():
            self.assert_refused(["render", self.wall(), "--shaders",
                                self.put("game/mine.tres", text)], cause)

    def test_a_golden_names_each_file_that_changed(self):
        self.image("game/art.png", (9, 9, 9))
        self.put("game/part.gdshaderinc", "const float GAIN = 0.5;")
        self.shader(SPATIAL + 'render_mode unshaded;\n#include "part.gdshaderinc"\n'
                    "uniform sampler2D art; uniform float lift;"
                    "void fragment() { ALBEDO = texture(art, UV).rgb * GAIN + lift; }")
        art = '[ext_resource type="Texture2D" path="res://art.png" id="2"]'
        words = [self.wall(), "--golden", "g", *self.material({"art": 'ExtResource("2")'}, art)]
        lifted = {"art": 'ExtResource("2")', "lift": 0.2}
        changes = {
            "part.gdshaderinc": lambda: self.put("game/part.gdshaderinc", "const float GAIN = 2.;"),
            "art.png": lambda: self.image("game/art.png", (90, 9, 9)),
            "mine.tres": lambda: self.material(lifted, art)}
        for name, change in changes.items():
            self.skink("approve", *words)
            self.skink("check", *words)
            change()
            self.assertIn(
                f"{name} has changed",
                self.skink(
                    "check",
                    *words,
                    status=CHECK_FAILED).stdout)


class Instances(GodotProjectTest):
    def test_each_object_has_its_own_value_or_else_the_materials(self):
        flags = self.shader(showing("tint.rg, float(count)", "instance uniform int count = 2;"
                                    "instance uniform vec4 tint : source_color = vec4(0.4);"))
        fixture = self.wall(objects=[{**HALVES[0], "uniforms": {"tint": [0.2, 0.8, 0], "count": 7}},
                                     HALVES[1]])
        self.assert_shows([*decoded(0.2, 0.8), 7], *flags, fixture=fixture, at=LEFT)
        self.assert_shows([*decoded(0.4, 0.4), 3], *flags, "--uniform", "count=3", fixture=fixture,
                          at=RIGHT)

    def test_one_that_no_shader_has(self):
        fixture = self.wall(objects=[{**HALVES[0], "uniforms": {"gain": 1}}])
        done = self.skink("render", fixture, *self.shader(showing("gain", "uniform float gain;")),
                          status=2)
        self.assertIn("instance uniform called 'gain'", done.stderr)


class Feeds(GodotProjectTest):
    def two_materials(self, **changes):
        paints = [{"name": "a", "color": [255, 51, 0], "class": "wood",
                   "normal": [51, 102, 255, 255]},
                  {"name": "b", "color": [0, 102, 255], "class": "leaves",
                   "specular": [204, 10, 0, 255]}]
        objects = [{**half, "material": name} for half, name in zip(HALVES, "ab")]
        return self.wall(materials=paints, objects=objects, **changes)

    def fed(self, **values):
        return [word for name, value in values.items()
                for word in ("--uniform", f"{name}=@{value}")]

    def test_images(self):
        flags = self.shader(showing(
            "texture(own, UV).g, texture(all, vec3(UV, 1.0 - UV2.x)).g,"
            "texelFetch(bumps, ivec3(0, 0, int(UV2.x)), 0).r",
            "uniform sampler2D own : source_color; uniform sampler2DArray all;"
            "uniform sampler2DArray bumps;"))
        self.assert_shows([*decoded(0.2), 0.4, 0.2], *flags, at=LEFT, fixture=self.two_materials(),
                          *self.fed(own="albedo", all="albedo", bumps="normal"))

    def test_a_layers_values_alone_and_as_tables(self):
        flags = self.shader(
            showing(
                "float(kind), float(kinds[int(UV2.x) - 1]), means[1].g",
                "uniform int kind; uniform int kinds[256]; uniform vec3 means[256];"))
        self.assert_shows([3, 2, *decoded(0.4)], *flags, at=RIGHT, fixture=self.two_materials(),
                          *self.fed(kind="class", kinds="class", means="mean_colour"))

    def test_layers_past_the_first_array(self):
        paints = [{"name": f"m{i}", "color": [i % 256, i // 256 * 255, 0]} for i in range(260)]
        fixture = self.wall(materials=paints, objects=[{**WALL["objects"][0], "material": "m258"}])
        flags = self.shader(showing("texture(albedo_array, vec3(UV, UV2.x)).rg, UV2.x",
                                    "uniform sampler2DArray albedo_array;"))
        self.assert_shows([2 / 255, 1, 2], *flags, fixture=fixture)

    def test_each_frame_of_a_shot_has_its_own_sky_and_light(self):
        frames = [{"name": f"f{i}", "sky": {"sun": [0, 0, -1], "background": top},
                   "light": {"wall": {"sky": light}}}
                  for i, (top, light) in enumerate([(0.25, 1), (0.5, 0.2), (0.25, 0.2), (0.5, 1)])]
        measures = [{"name": f["name"], "frame": f["name"], "on": "wall", "plane": "emission",
                     "pixels": 2} for f in frames]
        flags = self.shader(showing("top.r, sky_light, strength", "uniform vec3 top; uniform float "
                                    "strength; varying float sky_light;"
                                    "void vertex() { sky_light = CUSTOM0.g; }"))
        self.skink("render", self.wall(frames=frames, measures=measures), *flags, "--set", "sss=3",
                   *self.fed(top="sky_top", strength="set.sss"))
        numbers = json.loads((self.folder / "out/scene/numbers.json").read_text())
        self.assertEqual([numbers[f["name"]]["rgb"] for f in frames],
                         [[0.25, 1, 3], [0.5, 0.2, 3], [0.25, 0.2, 3], [0.5, 1, 3]])

    def test_every_value_compiles_and_is_in_the_manual(self):
        table = (ROOT / "refrender/compiler/godot/feeds.c").read_text().split("feeds[] = {")[1]
        names = " ".join(re.findall(r'"([a-z_ ]+)"', table.split("};")[0])).split()
        manual = (ROOT / "docs/godot.md").read_text()
        self.assertEqual([name for name in names if f"`@{name}`" not in manual], [])
        numbers = names[3:]
        flags = self.shader(showing(" + ".join(f"of_{name}" for name in numbers),
                                    "".join(f"uniform float of_{name};" for name in numbers)))
        self.skink("render", self.wall(), *flags, *self.fed(**{f"of_{n}": n for n in numbers}))

    def test_mistakes(self):
        words = ["render", self.wall(), *self.shader(showing("a", "uniform float a;"))]
        self.assert_refused([*words, *self.fed(a="albedo")], "mine.gdshader:2", "cannot take")
        self.assert_refused([*words, *self.fed(a="to_snu")], "did you mean 'to_sun'?")


class Bindings(GodotProjectTest):
    def routes(self):
        paints = [{"name": "a", "color": [9, 9, 9]}, {
            "name": "b", "color": [9, 9, 9], "route": "ice"}]
        return self.wall(materials=paints, objects=[{**half, "material": name}
                                                    for half, name in zip(HALVES, "ab")])

    def bind(self, **keys):
        self.put("game/skink-binding.json",
                 json.dumps({"format": "skink-binding", "version": 1, **keys}))
        return "--shaders", "game"

    def shader_at(self, at, *flags):
        return self.pixel(*flags, fixture=self.routes(), at=at)["hits"][0]["shader"]

    def test_a_projects_own(self):
        self.shader(showing("a, b, c", "render_mode wireframe; uniform float a; uniform float b;"
                                       "uniform float c;"), "game/art/blocks.gdshader")
        self.shader("shader_type sky; void sky() { COLOR = vec3(7.0); }", "game/sky.gdshader")
        flags = self.bind(
            uniforms={"a": 1, "b": 1, "c": 1}, each_rule={"b": 2, "c": 2}, accept=["wireframe"],
            shaders=[{"routes": ["opaque"], "shader": "res://art/blocks.gdshader",
                      "uniforms": {"c": "@set.emission"}},
                     {"routes": ["sky"], "shader": "sky.gdshader"}])
        self.assert_shows([1, 2, 4], *flags, fixture=self.routes(), at=LEFT)
        self.assert_shows([1, 2, 4], "--shaders", "game/art/blocks.gdshader")
        self.assertEqual(self.shader_at(RIGHT, *flags), "ice.glsl")
        self.assertEqual(self.plane("radiance", *flags, fixture=self.routes(), at=SKY), [7] * 3)

    def test_a_value_may_be_for_a_shader_that_no_rule_names(self):
        flags = self.shader(showing("own", "uniform float own;"), "game/far/other.gdshader")
        self.bind(uniforms={"own": 3})
        self.assert_shows([3] * 3, *flags)

    def test_a_misnamed_one_is_refused(self):
        self.put("game/skink_binding.json", "{}")
        self.assert_refused(["render", self.wall(), *self.shader(SPATIAL)],
                            "skink_binding.json", "did you mean 'skink-binding.json'?")

    def test_goannas_goes_by_the_files_that_are_there(self):
        own = showing("normal_strength", "uniform float normal_strength = 9.0;")
        for name in ("glass", "water"):
            self.shader(own, f"game/shaders/{name}.gdshader")
        done = self.skink("render", self.routes(), "--shaders", "game", status=2)
        self.assertIn("skink-binding.json", done.stderr)
        self.assert_shows([9] * 3, "--shaders", "game/shaders/glass.gdshader")
        self.shader(own, "game/shaders/nodes_array.gdshader")
        self.assert_shows([1] * 3, "--shaders", "game/shaders/glass.gdshader")
        self.assertEqual([self.shader_at(at, "--shaders", "game") for at in (LEFT, RIGHT)],
                         ["nodes_array.gdshader", "glass.gdshader"])

    def test_mistakes(self):
        self.shader(SPATIAL + "uniform float tint;")
        self.shader(SPATIAL + "junk", "game/broken.gdshader")
        rule = {"routes": ["opaque"], "shader": "mine.gdshader"}
        unseen = {"routes": ["water"], "shader": "broken.gdshader"}
        for keys, cause in (({"shaders": [{**rule, "routes": ["opaqe"]}]}, "opaqe"),
                            ({"shaders": [{**rule, "shader": "gone.gdshader"}]}, "gone.gdshader"),
                            ({"shaders": [{**rule, "routes": ["sky"]}]}, "no sky shader"),
                            ({"uniforms": {"a": "@albdeo"}}, "did you mean 'albedo'?"),
                            ({"shaders": [rule, unseen]}, "broken.gdshader:2"),
                            ({"shaders": [rule, rule]}, "no route that an earlier rule lacks"),
                            ({"shaders": [{**rule, "uniforms": {"tnit": 1}}]}, "mean 'tint'?"),
                            ({"shaders": [rule], "each_rule": {"tnit": 1}}, "mean 'tint'?"),
                            ({"shaders": [rule], "uniforms": {"tnit": 1}}, "mean 'tint'?"),
                            ({"accept": ["pionts"]}, "did you mean 'points'?")):
            self.assert_refused(["render", self.wall(), *self.bind(**keys)], cause)

    def test_shards_do_not_merge_across_an_edit_of_an_include(self):
        self.shader(showing("GAIN", '#include "part.gdshaderinc"'))
        flags = self.bind(shaders=[{"routes": ["opaque"], "shader": "mine.gdshader"}])
        for name in "ab":
            self.put(f"fixtures/{name}.json", json.dumps(WALL))
        self.put("game/part.gdshaderinc", "const float GAIN = 0.1;")
        self.skink("approve", "fixtures", *flags)
        for shard, gain in ((1, 0.1), (2, 0.2)):
            self.put("game/part.gdshaderinc", f"const float GAIN = {gain};")
            self.skink("check", *flags, "--shard", f"{shard}/2", "--out", f"s{shard}")
        merge = [ROOT / "scripts/report.py", "all", "--merge", "s1", "s2"]
        self.run_program(*merge, status=2)
        self.skink("check", *flags, "--shard", "1/2", "--out", "s1")
        self.run_program(*merge)
