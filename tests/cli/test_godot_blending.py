"""Which fragments of a spatial shader are kept, and how they meet what lies behind them."""

import math

from godot_scenes import (BACKGROUND, FLAT, OBLIQUE, ONE, PIXELS, WALL, WALL_COLOUR, ZERO,
                          GodotTest, Quad, Vec, mix, spatial, sun)

COLOUR = Vec(0.9, 0.3, 0.1)
TO_SUN = (0.75, 0.5, 1)


def coloured(modes="", body="ALPHA = 0.25;", uniforms=""):
    return spatial(f"{uniforms} void fragment() {{ ALBEDO = vec3(0.9, 0.3, 0.1); {body} }}",
                   "unshaded" + (modes and ", " + modes))


class Blending(GodotTest):
    def assert_blends(self, shader, expected, shown=("front",)):
        """Of three quads, one faces the eye, one is turned away and one is behind the wall."""
        quads = {"front": Quad(shader, (1.25, 0, 0), size=(1, 2)),
                 "turned": Quad(shader, (0, 0, 0), (0, 180, 0), (0.5, 2)),
                 "hidden": Quad(shader, (-1.25, 0, -2), size=(1, 2))}
        picture, = self.draw([*quads.values(), WALL], sky=sun(TO_SUN))

        def is_covered(pixel):
            return any(quads[name].hit(*FLAT.ray(pixel)) for name in shown)
        self.assert_picture(picture, lambda pixel: expected if is_covered(pixel) else WALL_COLOUR)
        self.assert_picture(picture, lambda pixel: None if is_covered(pixel) else 1, "shadow")

    def test_alpha_mixes_under_the_default_modes(self):
        for modes in ("", "blend_mix, depth_draw_opaque, depth_test_default, cull_back"):
            self.assert_blends(coloured(modes), mix(WALL_COLOUR, COLOUR, 0.25))

    def test_adding_with_no_depth_test_or_culling(self):
        self.assert_blends(coloured("blend_add, depth_test_disabled, cull_disabled"),
                           WALL_COLOUR + COLOUR * 0.25, ["front", "turned", "hidden"])

    def test_subtracting_with_an_inverted_depth_test(self):
        self.assert_blends(coloured("blend_sub, depth_test_inverted"),
                           WALL_COLOUR - COLOUR * 0.25, ["hidden"])

    def test_multiplying_ignores_alpha_and_cull_front_shows_the_back(self):
        self.assert_blends(coloured("blend_mul, cull_front"), WALL_COLOUR * COLOUR, ["turned"])

    def test_premultiplied_alpha(self):
        self.assert_blends(coloured("blend_premul_alpha, depth_draw_always",
                                    "ALPHA = 0.25; PREMUL_ALPHA_FACTOR = 0.5;"),
                           WALL_COLOUR * 0.75 + COLOUR * 0.5)

    def test_layers_blend_from_the_back(self):
        layers = [Quad(coloured(), (0, 0, 1)), Quad(coloured("blend_mul, cull_front"), ZERO,
                                                    (0, 180, 0)), Quad(coloured(), (0, 0, -0.5))]
        picture, = self.draw([*layers, WALL])
        self.assert_close(picture.at((16, 12)),
                          mix(mix(WALL_COLOUR, COLOUR, 0.25) * COLOUR, COLOUR, 0.25))

    def test_depth_draw_never_covers_but_casts_no_shadow(self):
        """With fog_disabled, the haze that takes the wall leaves it alone."""
        shader = coloured("depth_draw_never, fog_disabled", "")
        self.assert_blends(shader, COLOUR)
        picture, = self.draw([Quad(shader), WALL], set={"haze": 4})
        self.assert_close(picture.at((16, 12)), COLOUR)
        self.assert_close(picture.at((1, 1)), ONE * BACKGROUND, within=1 / 256)

    def test_depth_prepass_alpha_casts_a_shadow_from_a_tenth(self):
        quad = Quad(coloured("depth_prepass_alpha", "ALPHA = 0.4 * UV.x;"))
        picture, = self.draw([quad, WALL], sky=sun(TO_SUN))
        self.assert_quad(picture, FLAT, quad, lambda hit: mix(WALL_COLOUR, COLOUR, 0.4 * hit.uv[0]),
                         WALL_COLOUR)
        self.assert_shadow(picture, TO_SUN, quad, lambda hit: 0.4 * hit.uv[0] >= 0.1)

    def test_depth_prepass_alpha_keeps_what_shows_without_alpha(self):
        for mode, blend in (("blend_mul", WALL_COLOUR * COLOUR),
                            ("blend_premul_alpha", WALL_COLOUR + COLOUR)):
            quad = Quad(coloured(f"depth_prepass_alpha, {mode}", "ALPHA = 0.0;"))
            picture, = self.draw([quad, WALL], sky=sun(TO_SUN))
            self.assert_close(picture.at((16, 12)), blend)


class Fog(GodotTest):
    def test_its_own_fog_takes_the_place_of_the_haze(self):
        quad = Quad(coloured(body="FOG = vec4(0.0, 1.0, 2.0, UV.x);"))
        picture, = self.draw([quad], set={"haze": 6})
        self.assert_quad(picture, FLAT, quad, lambda hit: mix(COLOUR, Vec(0, 1, 2), hit.uv[0]))

    def test_the_haze_covers_an_unshaded_surface(self):
        picture, = self.draw([WALL], {"camera": OBLIQUE}, set={"haze": 9})
        self.assert_quad(picture, OBLIQUE, WALL, lambda hit: mix(
            WALL_COLOUR, ONE * BACKGROUND,
            255 / 256 * ((math.dist(hit.world, OBLIQUE.at) / 9 - 0.25) / 0.75) ** 2))


class Cutting(GodotTest):
    CUT = coloured(uniforms="uniform float threshold; uniform vec2 cut = vec2(2.0);", body="""
        ALPHA = UV.x; ALPHA_SCISSOR_THRESHOLD = threshold;
        if (UV.y > (IN_SHADOW_PASS ? cut.y : cut.x)) { discard; }""")

    def assert_cut(self, uniforms, shows, casts):
        quad = Quad(self.CUT)
        picture, = self.draw([quad, WALL], {"uniforms": uniforms}, sky=sun(TO_SUN))
        self.assert_quad(picture, FLAT, quad, lambda hit: COLOUR if shows(*hit.uv) else WALL_COLOUR,
                         WALL_COLOUR)
        self.assert_shadow(picture, TO_SUN, quad, lambda hit: casts(*hit.uv))

    def test_scissor_keeps_what_reaches_the_threshold_whole(self):
        self.assert_cut({"threshold": 0.3}, lambda u, v: u >= 0.3, lambda u, v: u >= 0.3)

    def test_discard_cuts_each_pass_by_itself(self):
        self.assert_cut({"threshold": 0, "cut": [0.5, 0.875]},
                        lambda u, v: v <= 0.5, lambda u, v: v <= 0.875)

    def test_a_written_depth_decides_what_a_wall_hides(self):
        """The quad stands behind the wall, which is 5 units away, and claims from 0 to 10."""
        quad = Quad(coloured(body="""
            vec4 clip = PROJECTION_MATRIX * vec4(0.0, 0.0, -10.0 * UV.x, 1.0);
            DEPTH = clip.z / clip.w;"""), (0, 0, -2))
        picture, = self.draw([quad, WALL])
        self.assert_quad(picture, FLAT, quad, lambda hit: COLOUR if hit.uv.x < 0.5 else WALL_COLOUR,
                         WALL_COLOUR)

    def hashed(self, *cases):
        """For each alpha and scale, whether each pixel is kept."""
        quad = Quad(coloured(uniforms="uniform float alpha; uniform float scale;",
                             body="ALPHA = alpha; ALPHA_HASH_SCALE = scale;"), size=(4, 3))
        pictures = self.draw([quad, WALL], *(
            {"uniforms": {"alpha": alpha, "scale": scale}} for alpha, scale in cases))
        kept = [{pixel: each.at(pixel, "depth") < 4.5 for pixel in PIXELS} for each in pictures]
        for picture, mask in zip(pictures, kept):
            self.assert_picture(picture, lambda pixel: COLOUR if mask[pixel] else WALL_COLOUR)
        return kept

    def test_hash_keeps_alphas_share_of_the_pixels(self):
        """To within four deviations of so many independent trials."""
        cases = [(alpha, scale) for alpha in (0, 0.1, 0.5, 0.8, 1) for scale in (1, 0.7)]
        for (alpha, scale), kept in zip(cases, self.hashed(*cases)):
            self.assertAlmostEqual(sum(kept.values()) / len(PIXELS), alpha, msg=f"scale {scale}",
                                   delta=4 * math.sqrt(alpha * (1 - alpha) / len(PIXELS)))

    def test_hash_scale_is_the_side_of_its_cells_in_pixels(self):
        kept, = self.hashed((0.5, 4))
        self.assertEqual(kept, {(x, y): kept[x & ~3, y & ~3] for x, y in PIXELS})
        self.assertNotEqual(kept, {(x, y): kept[x & ~7, y] for x, y in PIXELS})
