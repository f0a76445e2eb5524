"""What each hint of a uniform does to the value that a shader reads."""

import math

from PIL import Image

from godot_scenes import ONE, PIXELS, GodotTest, Quad, Vec, linear, mix, shown_by_pixel, spatial

# The image's red goes by its column and its green by its row. Every mip's mean is a whole byte.
SIDE = 8
REDS = [0, 240, 32, 160, 224, 16, 96, 192]
GREENS = [208, 48, 128, 0, 64, 176, 240, 32]
BLUE, ALPHA = 51, 102

WHITE = (255, 255, 255, 255)
DEFAULT_TEXTURES = {
    "": WHITE, "hint_default_white": WHITE, "hint_default_black": (0, 0, 0, 255),
    "hint_default_transparent": (0, 0, 0, 0), "hint_normal": (128, 128, 255, 255),
    "hint_roughness_normal": (128, 128, 255, 255), "hint_anisotropy": (255, 128, 255, 255),
    "hint_roughness_r": WHITE, "hint_roughness_g": WHITE, "hint_roughness_b": WHITE,
    "hint_roughness_a": WHITE, "hint_roughness_gray": WHITE}

# Whether each is linear, has mips and is anisotropic.
FILTERS = {
    "": (True, True, False), "filter_nearest": (False, False, False),
    "filter_linear": (True, False, False), "filter_nearest_mipmap": (False, True, False),
    "filter_linear_mipmap": (True, True, False),
    "filter_nearest_mipmap_anisotropic": (False, True, True),
    "filter_linear_mipmap_anisotropic": (True, True, True)}


def along(levels, place, mip, is_linear, repeats):
    """One axis of Vulkan's filtering."""
    step = 2 ** mip
    texels = [sum(levels[i:i + step]) / step / 255 for i in range(0, SIDE, step)]

    def texel(i):
        return texels[i % len(texels) if repeats else min(max(i, 0), len(texels) - 1)]
    at = place * len(texels)
    if not is_linear:
        return texel(math.floor(at))
    return mix(texel(math.floor(at - 0.5)), texel(math.floor(at + 0.5)), (at - 0.5) % 1)


def sampled(uv, level=0, is_linear=True, repeats=True):
    low, high = (Vec(along(REDS, uv[0], mip, is_linear, repeats),
                     along(GREENS, uv[1], mip, is_linear, repeats), BLUE / 255)
                 for mip in (math.floor(level), math.ceil(level)))
    return mix(low, high, level % 1)


def sampler(name, hint):
    return f"uniform sampler2D {name}{' : ' if hint else ''}{hint};\n"


class Hints(GodotTest):
    def setUp(self):
        super().setUp()
        image = Image.new("RGBA", (SIDE, SIDE))
        image.putdata([(red, green, BLUE, ALPHA) for green in GREENS for red in REDS])
        image.save(self.folder / "art.png")

    def assert_reads(self, declarations, expected, **uniforms):
        """`expected` has the value of each vec3 expression."""
        shader = spatial(f"{declarations} void fragment() {{ ALBEDO = vec3(0.0);"
                         f"{shown_by_pixel('ALBEDO', expected)} }}", "unshaded")
        picture, = self.draw([Quad(shader, size=(4, 3))], uniforms=uniforms)
        for pixel, (expression, value) in zip(PIXELS, expected.items()):
            with self.subTest(expression):
                self.assert_close(picture.at(pixel), value)

    def test_default_textures(self):
        names = {f"with_{hint}_alone".replace("__", "_"): hint for hint in DEFAULT_TEXTURES}
        self.assert_reads("".join(sampler(*item) for item in names.items()), {
            f"vec3(texelFetch({name}, ivec2(1), 0).{part})": Vec(*levels) / 255
            for name, hint in names.items() for part, levels in (
                ("rgb", DEFAULT_TEXTURES[hint][:3]), ("a", DEFAULT_TEXTURES[hint][3:] * 3))})

    def test_filters(self):
        """The gradients span one texel across and four down, and the red is the same all down."""
        uv, expected = (0.21875, 0.59375), {}
        names = {hint or "plain": hint for hint in FILTERS}
        for name, hint in names.items():
            is_linear, has_mips, is_anisotropic = FILTERS[hint]
            for level in (0.0, 1.25):
                expected[f"textureLod(its_{name}, vec2{uv}, {level}).rgb"] = sampled(
                    uv, level * has_mips, is_linear)
            expected[f"textureGrad(its_{name}, vec2{uv}, vec2(0.125, 0.0), vec2(0.0, 0.5)).rrr"] = (
                ONE * sampled(uv, 2 if has_mips and not is_anisotropic else 0, is_linear)[0])
        self.assert_reads("".join(sampler(f"its_{name}", hint) for name, hint in names.items()),
                          expected, **{f"its_{name}": "art.png" for name in names})

    def test_repeat(self):
        hints = {"plain": "", "tiled": "repeat_enable", "clamped": "repeat_disable"}
        self.assert_reads("".join(sampler(*item) for item in hints.items()), {
            f"textureLod({name}, vec2{uv}, 0.0).rgb": sampled(uv, repeats=name != "clamped")
            for name in hints for uv in ((1.21875, -0.40625), (0.03125, 0.984375))
        }, **dict.fromkeys(hints, "art.png"))

    def test_colours_and_the_editors_hints(self):
        """source_color decodes all but alpha, and a texture's before it is filtered. The editor's
        hints neither clamp nor round."""
        colour = Vec(0.5, 0.02, 0.8)
        decoded = Vec(*map(linear, colour))
        first, second = (Vec(*(linear(level / 255) for level in (red, GREENS[0], BLUE)))
                         for red in REDS[:2])
        self.assert_reads("""
            uniform vec4 kept : source_color = vec4(0.5, 0.02, 0.8, 0.5);
            uniform vec3 given : source_color;
            uniform vec4 unset : source_color;
            uniform vec3 plain = vec3(0.5, 0.02, 0.8);
            uniform vec3 raw : color_conversion_disabled;
            uniform sampler2D art : source_color;
            uniform float ranged : hint_range(0.0, 1.0, 0.25) = 0.5;
            instance uniform float own : instance_index(3) = 0.75;""", {
            "kept.rgb": decoded, "given": decoded, "plain": colour, "raw": colour,
            "vec3(kept.a, unset.r, unset.a)": (0.5, 0, 1),
            "textureLod(art, vec2(0.125, 0.0625), 0.0).rgb": (first + second) / 2,
            "texelFetch(art, ivec2(0), 0).aaa": ONE * (ALPHA / 255),
            "vec3(ranged, own, 0.0)": (2.6, 0.75, 0),
        }, given=colour, raw=colour, art="art.png", ranged=2.6)

    def test_a_matrix_without_a_default_is_the_identity(self):
        self.assert_reads("uniform mat2 two; uniform mat3 three; uniform mat4 four;", {
            "vec3(two * vec2(2.0, 3.0), 0.0)": (2, 3, 0),
            "three * vec3(2.0, 3.0, 5.0)": (2, 3, 5),
            "(four * vec4(2.0, 3.0, 5.0, 7.0)).xyw": (2, 3, 7),
        })

    def test_an_enums_names_are_for_the_editor(self):
        self.assert_reads("""
            uniform int choice : hint_enum("Low", "High:7") = 7;
            uniform int given : hint_enum("A", "B");""",
                          {"vec3(float(choice), float(given), 0.0)": (7, 5, 0)}, given=5)
