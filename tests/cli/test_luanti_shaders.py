"""What Luanti's shaders are given. tests/parity holds the real ones against the real client."""

import json
import shutil
import unittest
from pathlib import Path

from engines import NODE, EngineTest, levels
from harness import CHECK_FAILED
from shading import MIDDLE

INSTALLED = next((path for name in ("luanti", "games/minetest", "minetest")
                  if (path := Path("/usr/share") / name / "client/shaders").exists()), None)
FLAT = "void main() { gl_FragColor = vec4(value, 1.0); }"
SCREEN = "varying vec2 uv; void main() { gl_Position = inVertexPosition; uv = inTexCoord0.st; }"


class Environment(EngineTest):
    def shader(self, name, value, declared=""):
        return self.put_all(f"mine/{name}", {
            "opengl_vertex.glsl": f"{declared}\nvarying vec3 value;\nvoid main() {{\n"
            f"gl_Position = mWorldViewProj * inVertexPosition; value = vec3({value}); }}",
            "opengl_fragment.glsl": f"varying vec3 value;\n{FLAT}"})

    def post(self, name, value):
        self.put_all(f"mine/{name}", {
            "opengl_vertex.glsl": SCREEN,
            "opengl_fragment.glsl": "uniform sampler2D texture0, texture1; varying vec2 uv;\n"
            "#define a texture2D(texture0, uv)\n#define b texture2D(texture1, uv)\n"
            f"void main() {{\n gl_FragColor = \n{value}\n; }}"})

    def given(self, value, declared="", *words, **changes):
        words = (*self.shader("nodes_shader", value, declared), *words)
        return self.frame(*words, **{**NODE, **changes}).getpixel(MIDDLE)

    def test_a_vertex_has_half_its_light_shaded_by_its_side(self):
        """The alpha is the day's share of the light."""
        self.assertEqual(self.given("inVertexColor.ra, -inVertexNormal.z"),
                         (round(127 * 0.7 ** 0.5), 255, 255))

    def test_a_lamp_is_all_night_light_and_unshaded(self):
        nodes = {"my:block": {"tiles": ["wool_white.png"], "light_source": 14}}
        self.assertEqual(self.given("inVertexColor.rga", nodes=nodes), (127, 127, 0))

    def test_daylight(self):
        for time, ratio in ("12:00", 1), ("0:00", 0.175), ("5:30", 0.587):
            self.assertEqual(self.given("dayLight * 0.5", "uniform vec3 dayLight;", sky=time),
                             levels(*[(ratio - 0.04) / 2] * 2, (0.98 * ratio + 0.078) / 2))

    def test_lengths_are_tenths_of_a_node(self):
        self.assertEqual(self.given(
            "-inVertexPosition.z / 255.0, (mWorldView * inVertexPosition).z / 255.0, "
            "fogDistance / 1000.0", "uniform float fogDistance;", "--set", "viewing_range=20"),
            (5, 35, 51))

    def test_the_header_names_a_nodes_material_and_the_settings(self):
        nodes = {"my:block": {"drawtype": "allfaces_optional", "tiles": ["wool_white.png"],
                              "waving": 1}}
        self.assertEqual(self.given(
            "MATERIAL_TYPE == TILE_MATERIAL_WAVING_LEAVES && DRAW_TYPE == NDT_ALLFACES, "
            "ENABLE_WAVING_LEAVES - ENABLE_WAVING_PLANTS, animationTimer * 10.0",
            "uniform float animationTimer;", nodes=nodes, clock=2,
            options={"enable_waving_leaves": True}), (255, 255, 51))

    def test_gles(self):
        declared = "#ifdef GL_ES\n#define V 1.0\n#else\n#define V 0.0\n#endif"
        self.assertEqual(self.given("V", declared, "--set", "gles=true"), (255,) * 3)

    def test_an_entity_has_the_object_shader(self):
        self.shader("object_shader", "0.4")
        entities = [{"name": "e", "visual": "cube", "material": "paint", "at": [0, 0, -2]}]
        self.assertEqual(self.given("0.2", entities=entities,
                                    materials=[{"name": "paint", "color": [9, 9, 9]}]),
                         levels(0.4) * 3)

    def test_bloom_adds_four_levels(self):
        self.post("extract_bloom", "a * 0.5")
        self.post("bloom_downsample", "a")
        self.post("bloom_upsample", "a + b")
        self.post("second_stage",
                  "#ifdef ENABLE_BLOOM\nvec4(a.r, b.r, 0, 1)\n#else\na.gbra\n#endif")
        self.assertEqual(self.given("0.2, 0.0, 0.0"), levels(0, 0, 0.2))
        close = {"eye": [0, 0, -4], "look_at": [0, 0, 0], "height": 0.5}
        self.assertEqual(self.given("0.2", "", "--set", "enable_bloom=true", camera=close),
                         levels(0.2, 0.4, 0))

    def test_a_setting_that_could_change_nothing_is_refused(self):
        words = self.shader("nodes_shader", "0.0")
        for change, cause in [("enable_blom=true", "'enable_bloom'"), ("parallax=0", "unused"),
                              ("shadow_filters=2", "without enable_dynamic_shadows"),
                              ("tone_mapping=true", "reads ENABLE_TONE_MAPPING"),
                              ("fog_start=2", "from 0 to 0.99"), ("gles=2", "true or false"),
                              ("enable_bloom=true", "no post passes"),
                              ("debanding=false", "no post passes")]:
            self.assert_draws_nothing([*words, "--set", change], cause)

    def test_a_traced_frame_is_not_theirs(self):
        self.assert_draws_nothing([*self.shader("nodes_shader", "0.0"), "--trace", 1],
                                  "no shader in mine drew anything")


@unittest.skipUnless(INSTALLED, "no Luanti client is installed")
class Installed(EngineTest):
    def test_init_starts_a_gate_that_one_line_fails(self):
        shutil.copytree(INSTALLED, self.folder / "luanti/client/shaders")
        self.skink("init", "luanti")
        path = self.folder / "luanti/fixtures/shore_effects.json"
        effects = json.loads(path.read_text())
        self.assertTrue(effects["options"]["enable_dynamic_shadows"])
        effects["options"]["shadow_map_texture_size"] = 128
        path.write_text(json.dumps(effects))
        self.skink("approve", "luanti/fixtures")
        self.skink("check", "luanti/fixtures")
        shader = self.folder / "luanti/client/shaders/nodes_shader/opengl_vertex.glsl"
        shader.write_text(shader.read_text().replace("0.07 * brightness", "0.08 * brightness"))
        said = self.skink("check", "luanti/fixtures", status=CHECK_FAILED).stdout
        self.assertIn("nodes_shader/opengl_vertex.glsl", said)
