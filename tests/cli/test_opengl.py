"""The front end for OpenGL's GLSL, and the pipeline that it runs in."""

from engines import PASS_VERTEX, EngineTest, fragment, levels
from harness import CHECK_FAILED
from shading import MIDDLE

SQUARE = "void main() { gl_Position = ftransform(); %s }"
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


class Language(EngineTest):
    def colour(self, final, at=MIDDLE, **files):
        return self.frame(*self.pack(final=final, **files)).getpixel(at)

    def test_each_version_writes_its_own_way(self):
        value = "vec4(0.2, 0.4, 0.6, 1.0)"
        for version, declared, target in [
                (110, "", "gl_FragColor"), (120, "", "gl_FragData[0]"),
                (100, "precision mediump float;", "gl_FragColor"), (130, "out vec4 o;", "o"),
                ("330 compatibility", "layout(location = 0) out vec4 o;", "o")]:
            with self.subTest(version=version):
                self.assertEqual(self.colour(fragment(f"{target} = {value};", declared, version)),
                                 levels(0.2, 0.4, 0.6))

    def test_the_macros_of_its_version(self):
        text = "\n#ifdef GL_ES\n#define ES 1.0\n#else\n#define ES 0.0\n#endif"
        body = "gl_FragColor = vec4(float(__VERSION__) / 255.0, ES, 0.0, 1.0);"
        self.assertEqual(self.colour(fragment(body, text, 100)), (100, 255, 0))
        self.assertEqual(self.colour(fragment(body, text, 120)), (120, 0, 0))

    def test_names_that_later_versions_reserve(self):
        self.assertEqual(self.colour(fragment(
            "vec4 sample = texture2D(texture, vec2(0.5)); float buffer = 0.2, smooth = 0.4;"
            "gl_FragColor = vec4(sample.r > 0.5, buffer, round(smooth), 1.0);",
            "uniform sampler2D texture; float round(float x) { return 2.0 * x; }")),
            levels(1, 0.2, 0.8))

    def test_the_origin_is_at_the_bottom_left(self):
        final = fragment("gl_FragColor = vec4(gl_FragCoord.xy / 127.5, uv.y, 1.0);",
                         "varying vec2 uv;")
        self.assertEqual(self.colour(final, (3, 1), final_vsh=PASS_VERTEX),
                         (7, 45, *levels(22.5 / 24)))

    def test_varyings_of_every_shape(self):
        declared = ("{0} mat2 m; {0} float a[2]; flat {0} ivec2 whole; "
                    "{0} Block {{ vec3 v; }} b;")
        vertex = "#version 150\n" + declared.format("out") + SQUARE % (
            "m = mat2(0.0, 0.0, 0.2, 0.0); a[1] = 0.4; whole.y = 1 << 25 | 51; b.v.z = 0.2;")
        final = fragment("o = vec4(m[1][0], a[1] + b.v.z, float(whole.y & 255) / 255.0, 1.0);",
                         declared.format("in") + "out vec4 o;", 150)
        self.assertEqual(self.colour(final, final_vsh=vertex), levels(0.2, 0.6, 0.2))

    def test_the_fixed_varyings(self):
        vertex = SQUARE % ("gl_FrontColor = vec4(7.0, 0.0, 0.0, 1.0); gl_TexCoord[3].y = 0.4;"
                           "gl_FogFragCoord = 0.6;")
        final = fragment("gl_FragColor = vec4(gl_Color.r / 5.0, gl_TexCoord[3].y, "
                         "gl_FogFragCoord, 1.0);")
        self.assertEqual(self.colour(final, final_vsh=vertex), levels(0.2, 0.4, 0.6))

    def test_derivatives_point_up(self):
        final = fragment("gl_FragColor = vec4(dFdx(uv.x) * 6.4, dFdy(uv.y) * 9.6, 0.0, 1.0);",
                         "varying vec2 uv;")
        self.assertEqual(self.colour(final, final_vsh=PASS_VERTEX), levels(0.2, 0.4, 0))

    def test_includes_from_the_root_and_from_beside(self):
        self.put_all("pack/shaders/lib", {"a.glsl": '#include "b.glsl"\n#define B 0.4\n',
                                          "b.glsl": "#define B 0.0\nconst float A = 0.2;\n"})
        final = fragment("gl_FragColor = vec4(A, B, 0.0, 1.0);", '#include "/lib/a.glsl"')
        self.assertEqual(self.colour(final), levels(0.2, 0.4, 0))

    def test_an_error_keeps_its_file_and_line(self):
        for line, cause in [("float f() { return absent; }", "absent"),
                            ("varying sampler2D v;", "sampler2D"), ("#error stop", "stop"),
                            ('#include "absent.glsl"', "absent.glsl"),
                            ("float skink_mine;", "skink_")]:
            with self.subTest(line=line):
                words = self.pack(
                    final=fragment("gl_FragColor = vec4(1.0);", '#include "my.glsl"'),
                    my_glsl=f"#if 0\n#define A\n#endif\n/*\n*/\n#define B\n{line}\n")
                self.assert_draws_nothing(words, "pack/shaders/my.glsl:7: error", cause)

    def test_stages_that_disagree_are_refused(self):
        words = self.pack(final=fragment("gl_FragColor = uv;", "varying vec4 uv;"),
                          final_vsh=PASS_VERTEX)
        self.assert_draws_nothing(words, "final.fsh:2", "'uv' has another type", "final.vsh")

    def test_a_nan_on_the_screen_fails_its_fixture(self):
        words = self.pack(final=fragment("gl_FragColor = vec4(sqrt(-gl_FragCoord.x));"))
        self.assertIn("NaN", self.skink("render", self.wall(), *words, status=CHECK_FAILED).stdout)

    def test_a_users_uniform_wins(self):
        words = self.pack(final=fragment("gl_FragColor = vec4(rainStrength, mine, 1.0);",
                                         "uniform float rainStrength; uniform vec2 mine;"))
        frame = self.frame(*words, "--uniform", "rainStrength=0.2", "--uniform", "mine=0.4,0.6")
        self.assertEqual(frame.getpixel(MIDDLE), levels(0.2, 0.4, 0.6))


class Pipeline(EngineTest):
    def sheets(self, *sheets):
        """Each is a depth, a colour and an alpha mode."""
        return {"materials": [{"name": f"m{i}", "color": colour, "alpha": alpha}
                              for i, (_, colour, alpha) in enumerate(sheets)],
                "objects": [{"name": f"o{i}", "shape": "quad", "size": [2, 2], "at": [0, 0, z],
                             "material": f"m{i}"} for i, (z, *_) in enumerate(sheets)]}

    def plain(self, more=""):
        return self.pack(gbuffers_terrain=fragment(
            "gl_FragColor = texture2D(gtexture, gl_TexCoord[0].st);" + more,
            "uniform sampler2D gtexture;"))

    def test_the_nearest_shows_in_any_order(self):
        for depths in (0, 1), (1, 0):
            scene = self.sheets((depths[0], RED, "opaque"), (depths[1], GREEN, "opaque"))
            self.assertEqual(self.frame(*self.plain(), **scene).getpixel(MIDDLE),
                             GREEN if depths[0] else RED)

    def test_a_discard_and_a_written_depth_show_what_is_behind(self):
        scene = self.sheets((0, RED, "opaque"), (1, GREEN, "opaque"))
        for more in "if (gl_FragColor.r > 0.5) discard;", "gl_FragDepth = gl_FragColor.r / 2.0;":
            self.assertEqual(self.frame(*self.plain(more), **scene).getpixel(MIDDLE), GREEN)

    def test_a_cut_out_drops_what_is_clear(self):
        scene = self.sheets((0, [*RED, 20], "clip"), (1, [*GREEN, 30], "clip"), (2, BLUE, "opaque"))
        self.assertEqual(self.frame(*self.plain(), **scene).getpixel(MIDDLE), GREEN)

    def test_faces_blend_from_the_back(self):
        scene = self.sheets((0, [*RED, 51], "blend"), (1, [*GREEN, 102], "blend"),
                            (2, BLUE, "opaque"))
        self.assert_near(self.frame(*self.plain(), **scene).getpixel(MIDDLE),
                         (51, 0.8 * 102, 0.8 * 153), within=0.5)

    def test_a_face_covers_its_pixels_once_and_only_from_the_front(self):
        scene = self.sheets((0, [*RED, 51], "blend"), (1, GREEN, "opaque"))
        scene["objects"][1]["facing"] = "back"
        frame = self.frame(*self.plain(), **scene)
        self.assertEqual(dict(map(reversed, frame.getcolors(1000)))[frame.getpixel(MIDDLE)], 256)
        self.assertGreater(frame.getpixel(MIDDLE)[2], 128)

    def test_varyings_follow_the_perspective_across_the_near_plane(self):
        """Row 18 looks down by 6.5 in 12, from 2 nodes up."""
        words = self.pack(
            gbuffers_terrain_vsh="varying float z;" + SQUARE % "z = -gl_Vertex.z;",
            gbuffers_terrain=fragment("gl_FragColor = vec4(z / 5.0, gl_FragCoord.w, 0.0, 1.0);",
                                      "varying float z;"))
        frame = self.frame(*words, camera={"eye": [0, 2, 0], "look_at": [0, 2, 1], "fov": 90},
                           objects=[{"name": "floor", "shape": "quad", "size": [40, 40],
                                     "facing": "top", "material": "paint"}])
        self.assertEqual(frame.getpixel((9, 18)), levels(24 / 6.5 / 5, 6.5 / 24, 0))

    def test_the_depth_plane_is_the_engines(self):
        words = self.pack(gbuffers_terrain=fragment("gl_FragColor = vec4(1.0);"),
                          gbuffers_terrain_vsh="void main() { gl_Position = "
                          "gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(0, 0, -2, 0)); }")
        self.assertAlmostEqual(self.plane("depth", *words), 6, delta=1e-3)
