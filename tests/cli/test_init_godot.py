"""skink init, in a Godot project."""

import json
import re

from PIL import Image

from harness import BAD_INPUT, CHECK_FAILED, SkinkTest

PAINTED = """shader_type spatial;
render_mode unshaded;
uniform vec4 paint : source_color;
uniform vec3 plain;
uniform int steps = 1;
uniform sampler2D art : source_color;
uniform float idle;
void fragment() { ALBEDO = (paint.rgb * paint.a + plain) * texture(art, UV).rgb / float(steps); }
"""
SKY = "shader_type sky; void sky() { COLOR = abs(EYEDIR) * 0.5; }"
LINKS = """[ext_resource type="Shader" path="res://%s" id="1"]
[ext_resource type="Texture2D" path="res://art.png" id="2"]
[sub_resource type="NoiseTexture2D" id="noise"]
"""
VALUES = """shader_parameter/paint = Color(0.8, 0.4, 0.2, 0.5)
shader_parameter/plain = Color(0.5, 0.25, 0, 1)
shader_parameter/art = ExtResource("2")
shader_parameter/idle = 3.0
shader_parameter/gone = 1.0
"""


def tres(shader, values=VALUES):
    return (f'[gd_resource type="ShaderMaterial" format=3]\n{LINKS % shader}'
            f'[resource]\nshader = ExtResource("1")\n{values}')


def tscn(shader, values=VALUES):
    return (f'[gd_scene format=3]\n{LINKS % shader}[sub_resource type="ShaderMaterial" id="m"]\n'
            f'shader = ExtResource("1")\n{values}[node name="Top" type="Node3D"]\n')


class InitGodot(SkinkTest):
    def project(self, files, root="."):
        for name, text in {"project.godot": "config_version=5\n", **files}.items():
            (self.folder / root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / root / name).write_text(text)
        Image.new("RGB", (2, 2), (250, 200, 150)).save(self.folder / root / "art.png")

    def fixture(self, name):
        return json.loads((self.folder / "fixtures" / name).read_text())

    def listed(self, folder="fixtures"):
        return sorted(path.name for path in (self.folder / folder).glob("[!.]*"))

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_the_gate_is_green_until_an_edit(self):
        self.project({"a.gdshader": PAINTED, "a.tscn": tscn("a.gdshader"),
                      "z.tres": tres("a.gdshader"), "sky.gdshader": SKY})
        for command in re.findall(r"^  skink (.*)", self.skink("init").stdout, re.M):
            self.skink(*command.split())
        self.assertEqual(self.listed("golden"), ["a", "sky"])
        self.assertEqual(self.fixture("a.json")["materials"][0]["shader"], "../z.tres")
        for folder in ("fixtures", "golden", "out"):
            self.assertTrue((self.folder / folder / ".gdignore").exists())
        self.project({"a.gdshader": PAINTED.replace("+", "-"),
                      "sky.gdshader": SKY.replace("0.5", "0.6")})
        self.assertIn("0 passed, 2 failed", self.skink("check", status=CHECK_FAILED).stdout)

    def test_a_scenes_values_draw_as_a_materials_do(self):
        values = VALUES + "shader_parameter/steps = Vector2(1, 2)\n"
        self.project({"a.gdshader": PAINTED, "a.tscn": tscn("a.gdshader", values),
                      "b.gdshader": PAINTED, "b.tres": tres("b.gdshader")})
        self.assertRegex(self.skink("init").stdout, "left out: .*'steps'")
        uniforms = self.fixture("a.json")["uniforms"]
        self.assertAlmostEqual(uniforms.pop("plain")[0], (0.555 / 1.055) ** 2.4)
        self.assertEqual(uniforms, {"paint": [0.8, 0.4, 0.2, 0.5], "art": "../art.png"})
        self.skink("render", "fixtures")
        self.skink("diff", "out/a/a_main.png", "out/b/b_main.png")

    def test_a_tile_stands_in_and_a_broken_material_is_passed_over(self):
        self.project({"a.gdshader": PAINTED, "b.gdshader": PAINTED,
                      "a.tres": tres("a.gdshader", 'shader_parameter/art = SubResource("noise")'),
                      "b.tres": tres("b.gdshader").replace("art.png", "lost.png")})
        said = self.skink("init").stdout
        self.assertRegex(said, "stands in for 'art', which is no PNG")
        self.assertRegex(said, "not with b.tres: .*lost.png")
        for name in ("a.json", "b.json"):
            self.assertEqual(self.fixture(name)["uniforms"], {"art": "@albedo"})

    def test_no_shader_stops_the_rest(self):
        spatial = "shader_type spatial; uniform float u;\nvoid fragment() { %s }"
        self.project({"broken.gdshader": spatial % "ALPHA = 1;",
                      "clear.gdshader": spatial % "ALPHA = u;",
                      "nan.gdshader": spatial % "EMISSION = vec3(u / u);",
                      "skin.gdshader": spatial % "SSS_STRENGTH = u;",
                      "ui.gdshader": "shader_type canvas_item;"})
        said = self.skink("init").stdout
        for text in ("broken.gdshader:2: error", "mend them .*: 1", "shows nothing", "NaN",
                     "drawn without 'subsurface'", "neither spatial nor sky: 1"):
            self.assertRegex(said, text)
        self.assertEqual(self.listed(), ["clear.json.disabled", "nan.json.disabled", "skin.json"])
        self.assertIn("fixtures are disabled: 2", self.skink("init").stdout)
        self.skink("approve", "fixtures")

    def test_names_are_distinct_and_what_godot_ignores_is_left(self):
        self.project({name: SKY for name in (
            "day/sky.gdshader", "night/Sky.gdshader", '-a "b".gdshader', ".godot/c.gdshader",
            "old/.gdignore", "old/d.gdshader", "inner/project.godot", "inner/e.gdshader")})
        (self.folder / "day" / "round").symlink_to("..")
        self.skink("init")
        self.assertEqual(self.listed(), ["_a__b_.json", "day_sky.json", "night_Sky.json"])
        self.assertEqual(self.fixture("_a__b_.json")["shaders"], '../-a "b".gdshader')

    def test_running_again_adds_only_what_is_missing(self):
        self.project({"a.gdshader": SKY, "b.gdshader": SKY, ".github/workflows/skink.yml": "mine"})
        self.assertIn("Kept .github/workflows/skink.yml", self.skink("init").stdout)
        (self.folder / "fixtures/a.json").rename(self.folder / "fixtures/c.json")
        self.project({"more/c.gdshader": SKY})
        before = self.contents()
        self.skink("init")
        after = self.contents()
        del after[self.folder / "fixtures/more_c.json"]
        self.assertEqual(after, before)

    def test_the_project_may_lie_below_or_above(self):
        (self.folder / ".git").mkdir()
        self.project({"a.gdshader": SKY}, "game")
        self.skink("init", 'game/"x": ${{ y')
        self.assertEqual(self.listed('game/"x": ${{ y/fixtures'), ["a.json"])
        self.assertIn(r'''{FOLDER: "game/\"x\": ${{ '${{' }} y"}''',
                      (self.folder / ".github/workflows/skink.yml").read_text())
        self.skink("init")
        self.assertEqual(self.fixture("a.json")["shaders"], "../game/a.gdshader")

    def test_the_games_own_folders_are_never_hidden(self):
        self.project({"a.gdshader": SKY, "fixtures/lamp.glb": "x", "golden/coin.png": "x"})
        self.assert_refused(["init"], "fixtures/lamp.glb", "skink init gate")
        (self.folder / "fixtures/lamp.glb").unlink()
        self.assertIn("golden/coin.png", self.skink("init").stderr)
        self.assertFalse((self.folder / "golden/.gdignore").exists())

    def test_a_project_with_nothing_to_check_gets_no_file(self):
        self.project({"ui.gdshader": "shader_type canvas_item;"})
        before = self.contents()
        self.assertIn("no spatial or sky shader", self.skink("init", status=BAD_INPUT).stderr)
        self.assertEqual(self.contents(), before)
