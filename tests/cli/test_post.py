"""Post passes, and the uniforms and images that a user's shaders take."""

import json
import re
import shlex

from PIL import Image

from harness import BAD_INPUT, CHECK_FAILED
from shading import SKY, WALL, ShadingTest, material

INVERT = """uniform sampler2D frame; in vec2 uv; out vec3 colour;
    void main() { colour = 1.0 - texture(frame, uv).rgb; }"""
GAIN = """uniform sampler2D frame; uniform float gain = 0.5; out vec4 colour;
    void main() { colour = gain * texelFetch(frame, ivec2(gl_FragCoord.xy), 0); }"""


class Passes(ShadingTest):
    def post(self, text, name="post.frag"):
        return "--post", self.put(name, text)

    def test_they_run_in_turn_after_the_fixtures_own(self):
        invert, gain = self.post(INVERT, "invert.frag"), self.post(GAIN, "gain.frag")
        fixture = self.wall(post=["invert.frag"])
        self.assertEqual(self.pixel(at=SKY, fixture=fixture)["rgb"], [131] * 3)
        self.assertEqual(self.pixel(*gain, *invert, at=SKY)["rgb"], [193] * 3)
        self.assertEqual(self.pixel(*gain, "--uniform", "gain=0.2", at=SKY,
                                    fixture=self.wall(post=["invert.frag"]))["rgb"], [26] * 3)

    def test_the_origin_is_the_top_left(self):
        flags = self.post("""uniform vec2 resolution; out vec4 colour;
            void main() { colour = vec4(gl_FragCoord.xy - 0.5, resolution.x, 0) / 255.0; }""")
        for supersample in (1, 2):
            self.skink("render", self.wall(supersample=supersample), *flags)
            frame = Image.open(self.folder / "out/scene/scene_main.png").convert("RGBA")
            self.assertEqual(list(frame.getdata()),
                             [(x, y, 32, 255) for y in range(24) for x in range(32)])

    def test_a_plane_is_read_by_its_name(self):
        flags = self.post("""uniform sampler2D depth, albedo, normal; in vec2 uv; out vec4 c;
            void main() { c = vec4(texture(depth, uv).r / 20.0, texture(albedo, uv).r,
                                   -0.4 * texture(normal, uv).z, 1); }""")
        self.assertEqual(self.pixel(*flags)["rgb"], [51, 255, 102])

    def test_a_discarded_pixel_keeps_its_colour(self):
        flags = self.post("out vec4 c;"
                          "void main() { if (gl_FragCoord.x < 2.0) discard; c = vec4(1); }")
        self.assertEqual([self.pixel(*flags, at=(x, 1))["rgb"][0] for x in (1, 2)], [124, 255])

    def test_mistakes(self):
        for text, causes in {
            "out vec4 c;\nvoid main() { c = 1; }": ["post.frag:2: error"],
            "void main() {}": ["post.frag", "output"],
            "out vec4 a, b; void main() { a = b = vec4(1); }": ["post.frag", "output"],
            "out vec4 c;": ["post.frag", "no main()"],
            "uniform sampler2D dpeth; out vec4 c; void main() { c = texture(dpeth, vec2(0)); }":
                ["post.frag", "'dpeth'", "'depth'?"],
        }.items():
            with self.subTest(text):
                self.assert_refused(["render", self.wall(), *self.post(text)], *causes)
        self.assert_refused(["render", self.wall(), "--post", "absent.frag"], "absent.frag")

    def test_not_a_number_fails_the_fixture(self):
        flags = self.post("out vec4 c; void main() { c = vec4(sqrt(1.0 - gl_FragCoord.x)); }")
        said = self.skink("approve", self.wall(), *flags, "--golden", "g", status=CHECK_FAILED)
        self.assertIn("NaN", said.stdout + said.stderr)

    def test_a_change_is_named_and_the_printed_command_approves_it(self):
        words = [self.wall(), *self.post(GAIN), "--golden", "golden", "--uniform"]
        self.skink("approve", *words, "gain=0.3")
        self.skink("check", *words, "gain=0.30")
        said = self.skink("check", *words, "gain=0.4", status=CHECK_FAILED).stdout
        self.assertIn("'gain'", said)
        self.skink(*shlex.split(re.search(r"skink (approve .*)", said)[1]))
        self.skink("check", *words, "gain=0.4")

    def test_a_folder_replaces_a_fixtures_pass_and_never_the_command_lines(self):
        self.put("gain.frag", GAIN)
        self.put("mine/gain.frag", INVERT)
        self.assertEqual(self.pixel("--shaders", "mine", at=SKY,
                                    fixture=self.wall(post=["gain.frag"]))["rgb"], [131] * 3)
        self.assertEqual(self.pixel("--post", "gain.frag", at=SKY,
                                    fixture=self.wall(shaders="mine"))["rgb"], [62] * 3)
        self.assert_refused(["render", self.wall(), "--shaders", "mine", "--post", "gain.frag"],
                            "mine/gain.frag")

    def test_a_blur_of_many_written_out_reads(self):
        reads = "".join(f"c += texture(frame, uv + {i}e-6) / 121.0;" for i in range(121))
        flags = self.post("uniform sampler2D frame; in vec2 uv; out vec4 c;"
                          f"void main() {{{reads}}}")
        self.assertEqual(self.pixel(*flags, at=SKY)["rgb"], [124] * 3)

    def test_they_never_reach_the_built_in_goldens(self):
        self.assert_refused(["approve", "sky_probe", *self.post(GAIN)], "--golden")

    def test_ab_gives_each_side_its_own(self):
        gain = self.put("gain.frag", GAIN)
        for value, changed in (("0.25", 0), ("1", 32 * 24)):
            done = self.skink("ab", self.wall(), "--json", "--a-post", gain, "--a-uniform",
                              f"gain={value}", "--post", gain, "--uniform", "gain=0.25")
            self.assertEqual(json.loads(done.stdout)["fixtures"][0]["pixels_changed"], changed)


class Uniforms(ShadingTest):
    def shown(self, declared, value, *given, **options):
        flags = self.dressed(declared + material(f"surface.emission = vec3({value});"))
        return self.plane("emission", *flags, *(f"--uniform={each}" for each in given), **options)

    def test_each_type(self):
        for declared, value, given, expected in (
                ("uniform float x = 2.5;", "x", [], [2.5] * 3),
                ("uniform ivec2 x; uniform bool on;", "-x, on", ["x=-3, -4", "on=true"], [3, 4, 1]),
                ("uniform mat2 x;", "x[1], x[0].y", ["x=1,2,3,4"], [3, 4, 2]),
                ("uniform float x[3];", "x[2], x[1], x[0]", ["x=1,2,3"], [3, 2, 1]),
                ("struct S { vec2 a; uint b; }; uniform S x;", "x.a, x.b", ["x.a=1,2", "x.b=7"],
                 [1, 2, 7]),
                ("uniform B { vec3 a; } x;", "x.a", ["x.a=4,5,6"], [4, 5, 6])):
            with self.subTest(declared):
                self.assertEqual(self.shown(declared, value, *given), expected)

    def test_a_frames_wins_and_then_the_flags(self):
        fixture = self.wall(uniforms={"x": 1, "y": 1, "z": 1},
                            frames=[{"name": "a", "uniforms": {"x": 3}}, {"name": "b"}])
        self.assertEqual(self.shown("uniform float x, y, z;", "x, y, z", "y=2", fixture=fixture),
                         [3, 2, 1])

    def test_one_with_no_value_is_zero_and_says_so(self):
        done = self.skink("render", self.wall(),
                          *self.dressed("uniform float lost;" + material("surface.metal = lost;")))
        self.assertRegex(done.stderr, "warning.*'lost'")

    def test_an_unknown_or_ill_typed_one_is_refused(self):
        flags = self.dressed("\nuniform int count = 1; uniform vec2 pair = vec2(0);"
                             "uniform float idle = 1.0;"
                             + material("surface.emission = vec3(count, pair);"))
        for given, causes in {"cuont=1": ["'cuont'", "'count'?"], "idle=2": ["'idle'"],
                              "count=1.5": ["mine.glsl:2", "whole number"],
                              "count=a.png": ["mine.glsl:2", "whole number"],
                              "pair=1": ["2 values"], "pair=1,2,3": ["2 values"],
                              "pair=1,nan": ["finite"], "count": ["NAME=VALUE"]}.items():
            with self.subTest(given):
                self.assert_refused(["render", self.wall(), *flags, "--uniform", given], *causes)

    def test_an_image_and_its_options(self):
        image = Image.new("RGB", (2, 1), (51, 0, 0))
        image.putpixel((1, 0), (255, 0, 0))
        image.save(self.folder / "a,b.png")
        reads = ", ".join(f"texture(art, vec2({u}, 0.5)).r" for u in (0.375, 1.25, 1.75))
        for options, expected in {"": [0.4, 0.2, 1], ",nearest": [0.2, 0.2, 1],
                                  ",clamp": [0.4, 1, 1], ",mirror,nearest": [0.2, 1, 0.2],
                                  ",nearest,srgb": [0.033105, 0.033105, 1]}.items():
            self.assert_near(self.shown("uniform sampler2D art;", reads, f"art=a,b.png{options}"),
                             expected)

    def test_an_image_that_is_missing(self):
        words = ["render", self.wall(), *self.dressed(
            "uniform sampler2D art;" + material("surface.albedo = texture(art, f.hit.uv).rgb;"))]
        self.assert_refused(words, "mine.glsl:1", "'art'")
        self.assert_refused([*words, "--uniform", "art=absent.png"], "absent.png")
        self.assert_refused([*words, "--uniform", "art=1"], "'art'", "image")
        self.write_image("a.png")
        self.assert_refused([*words, "--uniform", "art=a.png,naerest"], "'nearest'?")
        self.assert_refused([*words, "--uniform", "art=a.png,clamp,mirror"], "both")

    def with_image(self, path):
        shader = "uniform sampler2D art;" + material("surface.albedo = texture(art, f.hit.uv).rgb;")
        return self.wall(shaders=self.put("art.glsl", shader), uniforms={"art": path})

    def test_a_golden_knows_a_fixtures_image(self):
        words = [self.with_image(self.write_image("a.png")), "--golden", "golden"]
        self.skink("check", *words, status=CHECK_FAILED)
        self.write_image("a.png", 8)
        self.assert_refused(["approve", "--failed", "--golden", "golden"], "changed")
        self.skink("approve", *words)
        self.write_image("a.png")
        self.assertIn("a.png has changed", self.skink("check", *words, status=CHECK_FAILED).stdout)

    def test_an_image_is_safe_from_a_fixture_that_is_drawn_before(self):
        self.skink("render", self.write(WALL, "first"))
        words = ["render", "first.json", self.with_image("out/first/first_main.png")]
        self.assertIn("input", self.skink(*words, status=BAD_INPUT).stderr)

    def test_an_image_is_an_input_that_no_output_replaces(self):
        self.skink("preview", self.write_image("a.png"), "--out", "b.png")
        self.assert_refused(
            ["preview", "a.png", "--out", "b.png", "--uniform", "art=b.png", *self.dressed(
                "uniform sampler2D art;"
                + material("surface.albedo = texture(art, f.hit.uv).rgb;"))],
            "b.png", "input")

    def write_image(self, name, side=4):
        Image.new("RGB", (side, side), "red").save(self.folder / name)
        return name
