"""Godot's shading language: what it has beyond GLSL, what it refuses, and what Skink omits."""

import re

from godot_projects import SPATIAL, GodotProjectTest, showing
from harness import ROOT


class Preprocessor(GodotProjectTest):
    def test_includes_are_found_and_taken_once(self):
        self.put("game/lib/one.gdshaderinc", '#include "two.gdshaderinc"\nconst float ONE = 1.0;')
        self.put("game/lib/two.gdshaderinc", "const float TWO = 2.0; // no line end")
        self.put("game/lib/body.gdshaderinc", "third = 3.0;")
        self.assert_shows([1, 2, 3], *self.shader(
            SPATIAL + '#if 0\n#include "../lib/two.gdshaderinc"\n#include "absent"\n#endif\n'
            '#include "res://lib/one.gdshaderinc"\n#include "../lib/two.gdshaderinc"\n'
            'void fragment() { float third;\n#include "res://lib/body.gdshaderinc"\n'
            "EMISSION = vec3(ONE, TWO, third); }", "game/deep/mine.gdshader"))

    def test_macros_and_conditions(self):
        self.assert_shows([6, 2, 10], *self.shader(showing("TWICE(JOINED(th, ree)), WHICH, 010", """
            #define GL_ON true
            #define TWICE(x) \\
                (2.0 * x)
            #define JOINED(a, b) a##b
            #if GL_ON && CURRENT_RENDERER == RENDERER_FORWARD_PLUS && !defined(OFF)
            #define WHICH (GL_ON ? 2.0 : 9.0)
            #else
            #error not this one
            #endif
            const float three = 3.0;""")))

    def test_a_file_as_windows_saves_it(self):
        text = "\ufeff" + showing("1, 2, 3", "/* é */\n#define A\n").replace("\n", "\r\n")
        self.assert_shows([1, 2, 3], *self.shader(text))

    def test_its_errors(self):
        self.put("game/bad.gdshaderinc", "\n\nconst float A = 1;")
        for line, causes in {'#include "gone.gdshaderinc"': ["mine.gdshader:2", "cannot be found"],
                             '#include "bad.gdshaderinc"': ["bad.gdshaderinc:3"],
                             "#error stop here": ["mine.gdshader:2", "stop here"]}.items():
            self.assert_refused(["render", self.wall(), *self.shader(showing(0, line))], *causes)
        loose = self.shader(showing(0, '#include "res://a.gdshaderinc"'), "loose.gdshader")
        self.assert_refused(["render", self.wall(), *loose], "loose.gdshader:2", "project.godot")


class Language(GodotProjectTest):
    def test_structs_arrays_overloads_and_flow(self):
        self.assert_shows([7, 12, 5], *self.shader(SPATIAL + """
            group_uniforms Looks.Fine;
            uniform int mode : hint_enum("a, b", "c") = 1;
            group_uniforms;
            struct Pair { highp float x; vec2 rest[2]; };
            const float STEPS[] = {1.0, 2.0, 4.0};
            float sum(float[3] of) {
                float total = 0.0;
                for (int i = 0; i < of.length(); i++) { total += of[i]; }
                return total;
            }
            float sum(Pair pair) { return pair.x + pair.rest[1].y; }
            void grow(inout float a, const in float by,) { a *= by; }
            void fragment() {
                Pair pair = Pair(1.0, {vec2(0), vec2(2, 3)});
                float second = sum(pair), third = 0.0;
                pair.rest = {vec2(9), vec2(9)};
                grow(second, 3);
                switch (mode) { case 0: third = 9.0; break; default: third = 2.0; }
                do { third += 1.0; } while (third < pow(2, 2) + 0.5);
                EMISSION = vec3(sum(STEPS), second, third);
            }"""))

    def test_a_name_may_be_one_of_glsls_or_skinks(self):
        names = "uniform float shot = 1.0; uniform int pass = 2; const float input = 3.0;"
        own = "float main(float UV, float sample) { return UV + sample; }"
        self.assert_shows([1, 5, 3], "--uniform", "pass=5",
                          *self.shader(showing("shot, float(pass), main(input, 0.0)", names + own)))

    def test_varyings_go_to_fragment_and_on_to_light(self):
        radiance = self.plane("radiance", *self.shader(SPATIAL + """
            render_mode ambient_light_disabled;
            varying flat int whole; varying float[2] pair; varying vec3 onward;
            float second() { return pair[1]; }
            void vertex() { whole = 3; pair[1] = 2.0; }
            void fragment() { onward = vec3(float(whole), second(), 1.0); }
            void light() { SPECULAR_LIGHT += onward; }"""))
        self.assert_near(radiance, [3, 2, 1])


class Mistakes(GodotProjectTest):
    def assert_mistakes(self, mistakes, frame="{}"):
        for text, cause in mistakes.items():
            with self.subTest(text):
                flags = self.shader(SPATIAL + "// Two.\n" + frame.replace("{}", text))
                self.assert_refused(["render", self.wall(), *flags],
                                    "mine.gdshader:3: error", cause)

    def test_no_int_becomes_a_float(self):
        self.assert_mistakes({"float a = 1;": "as in 1.0",
                              "ALPHA = 1;": "float and int",
                              "ALBEDO *= 2;": "'*='",
                              "ALPHA = UV.x > 0 ? 1.0 : 0.0;": "'>'",
                              "ALPHA = true ? 1.0 : 0;": "float and int",
                              "int i = 1; ALPHA = sin(i);": "'sin'",
                              "int i = 1; ALPHA = max(UV.x, i);": "'max'",
                              "float a[2] = {1.0, 2};": "float and int",
                              "int i = 1; ALBEDO = vec3(i, 0.0, 0.0);": "'vec3'",
                              "int i = 1; ALBEDO = vec3(i);": "'vec3'",
                              "ivec2 i; ALBEDO = vec3(i, 0.0);": "'vec3'",
                              "int i = 1; ALPHA = textureLod(t, UV, i).x;": "'textureLod'",
                              "ALPHA = texture(t, ivec2(1)).x;": "'texture'",
                              "ALBEDO = vec3(texture(t, UV) * 2.0);": "is given 4 numbers",
                              "ALBEDO = vec3(COLOR);": "is given 4 numbers",
                              "mat2 m = mat2(1.0, 0.0, 0.0, 1.0);": "of its columns",
                              "uint a = 1u << 2;": "uint and int",
                              "ALPHA = textureSize(t, 0).x;": "float and int"},
                             "uniform sampler2D t; void fragment() { {} }")
        self.assert_mistakes({"float f() { return 0; }": "'return'",
                              "void f(float a) {} void g(int i) { f(i); }": "no f() takes",
                              "struct S { int n; }; float f(S s) { return s.n; }": "float and int"})

    def test_built_ins_keep_to_their_functions(self):
        self.assert_mistakes({
            "void vertex() { ALBEDO = vec3(1.0); }": "no ALBEDO in vertex(); fragment() has it",
            "void fragment() { UV.x += 1.0; }": "fragment() cannot write UV",
            "void light() { ALBEDO = vec3(1.0); }": "light() cannot write ALBEDO",
            "void f(out vec2 a) {} void fragment() { f(UV); }": "cannot write UV",
            "vec2 f() { return UV; }": "no UV in f()",
            "void fragment() { ALBDEO = vec3(1.0); }": "did you mean 'ALBEDO'?",
            "void vertex() { discard; }": "vertex() cannot use 'discard'",
            "float f() { return dFdx(TIME); } void vertex() { UV.x = f(); }": "cannot use 'dFdx'",
            "void fragment() { return; }": "no 'return' in fragment()",
            "void fragment() { ALPHA = gl_FragCoord.x; }": "'gl_FragCoord' is not declared"})

    def test_declarations(self):
        self.assert_mistakes({
            "render_mode unshaded, cull_disable;": "did you mean 'cull_disabled'?",
            "render_mode cull_back, cull_front;": "'cull_back' is stated already",
            "uniform vec4 c : hint_color;": "no hint 'hint_color'",
            "uniform float c : source_color;": "no hint for a float",
            "uniform vec3 c : hint_range(0, 1);": "no hint for a vec3",
            'uniform float c : hint_enum("a");': "no hint for a float",
            "uniform sampler2D t : filter_linear, filter_nearest;": "stated already",
            "uniform sampler2D t : hint_normal, hint_default_black;": "stated already",
            "instance uniform mat4 m;": "no such uniform",
            "group_uniforms a uniform float b;": "expected ';'",
            "uniform sampler2D a : repeat_disable; uniform sampler2D b; void f(sampler2D t) {}"
            "void fragment() { f(a); f(b); }": "filter or repeat differs",
            "uniform float a[2] = 1.0;": "no default",
            "uniform float a; void fragment() { a = 1.0; }": "'a' is a uniform",
            "uniform float a; void fragment() { float a; }": "redefinition of 'a'",
            "uniform\u00a0float a;": "a no-break space",
            "float loose = 1.0;": "must be a const, a uniform or a varying",
            "varying int n;": "must be flat",
            "varying float v; void light() { v = 1.0; }": "only vertex() or fragment()",
            "varying float v; void vertex() { v = 1.0; } void fragment() { v++; }": "not both",
            "float f() { return f(); }": "calls itself",
            "void fragment() { ALPHA = later(); }": "no function later()",
            "void fragment() { ALPHA = 1.0\n}": "expected ';'",
            "void fragment() {": "before the end of the file",
            "const float DEEP = " + "(" * 500: "nested past the limit"})

    def test_what_glslang_finds_has_the_users_names(self):
        self.assert_mistakes({"uniform vec2 size; void vertex() { VERTEX = size; }": "'assign'",
                              "void fragment() { float a; float a; }": "'a' : redefinition"})

    def test_a_file_that_is_no_shader_of_its_own(self):
        for text, cause in {"": "starts with its type",
                            "shader_type canvas_item;": "'other_shader_types'"}.items():
            self.assert_refused(["render", self.wall(), *self.shader(text)],
                                "mine.gdshader:1", cause)


class Omissions(GodotProjectTest):
    NEEDS = {
        "subsurface": "void fragment() { SSS_STRENGTH = SSS_TRANSMITTANCE_DEPTH = "
                      "SSS_TRANSMITTANCE_BOOST = SSS_TRANSMITTANCE_COLOR.a = 1.0; }",
        "bent_normals": "void fragment() { BENT_NORMAL_MAP = vec3(0.5); }",
        "vertex_lighting": "render_mode vertex_lighting;",
        "alpha_to_coverage": "render_mode alpha_to_coverage; void fragment() {"
                             "ALPHA_ANTIALIASING_EDGE = ALPHA_TEXTURE_COORDINATE.x = 0.3; }",
        "wireframe": "render_mode wireframe;",
        "points": "void vertex() { POINT_SIZE = 2.0; } void fragment() { AO = POINT_COORD.x; }",
        "stencil": "stencil_mode write, compare_always, 1;",
        "z_clip_scale": "void vertex() { Z_CLIP_SCALE = 0.5; }",
        "shadow_maps": "bool f() { return IN_SHADOW_PASS; } void vertex() { UV.x = float(f()); }",
        "discard_in_light": "void cut() { discard; } void light() { cut(); }",
        "external_textures": "uniform samplerExternalOES feed;",
        "runtime_globals": "global uniform float wind; void fragment() { AO = wind; }",
    }
    OTHERS = {"other_shader_types", "sky_radiance", "generated_textures", "next_pass",
              "import_processing", "render_priority", "cut_shadows"}

    def test_each_is_refused_by_name_and_line_until_it_is_accepted(self):
        for name, text in self.NEEDS.items():
            with self.subTest(name):
                flags = self.shader(f"{SPATIAL}\n{text}")
                self.assert_refused(["render", self.wall(), *flags], "mine.gdshader:3", f"'{name}'")
        everything = SPATIAL + self.NEEDS["points"] + "".join(
            self.NEEDS[name] for name in ("wireframe", "stencil", "discard_in_light"))
        fixture = self.wall(accept=["points", "wireframe"], shaders=self.shader(everything)[1])
        shown = self.pixel("--accept", "stencil", "--accept", "discard_in_light", fixture=fixture)
        self.assertEqual(shown["rgb"], [0, 0, 0])
        self.assertEqual(shown["planes"]["depth"], 4)

    def test_a_skys(self):
        flags = self.shader(
            "shader_type sky; void sky() {"
            "COLOR = texture(RADIANCE, EYEDIR).rgb + (AT_CUBEMAP_PASS ? 1.0 : 0.5); }")
        self.assert_refused(["render", self.wall(), *flags], "'sky_radiance'")
        self.assertEqual(self.plane("radiance", *flags, "--accept", "sky_radiance", at=(1, 1)),
                         [0.5] * 3)

    def test_a_cut_by_the_shadow(self):
        flags = self.shader(SPATIAL + "render_mode shadow_to_opacity;"
                            "void fragment() { ALPHA_SCISSOR_THRESHOLD = 0.5; }")
        self.assert_refused(["render", self.wall(), *flags], "mine.gdshader", "'cut_shadows'")

    def test_accepting_what_nothing_needs_is_an_error(self):
        words = ["render", self.wall(), *self.shader(SPATIAL), "--accept"]
        self.assertIn("no shader needs it", self.skink(*words, "points", status=2).stderr)
        self.assertIn("did you mean 'points'?", self.skink(*words, "pionts", status=2).stderr)

    def test_the_manual_has_the_same_table(self):
        source = (ROOT / "refrender/compiler/godot/omissions.c").read_text()
        source += (ROOT / "refrender/compiler/godot/omissions.h").read_text()
        listed = set(re.findall(r'(?:\{|OMISSION_\w+ )"(\w+)"', source)) | {"other_shader_types"}
        table = (
            ROOT /
            "docs/godot.md").read_text().split("does not imitate\n")[1].split("\n## ")[0]
        self.assertEqual(set(re.findall(r"^\| `(\w+)` \|", table, re.M)), listed)
        self.assertEqual(set(self.NEEDS) | self.OTHERS, listed)
