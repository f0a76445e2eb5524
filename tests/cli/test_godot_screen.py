"""The screen, depth and normal-roughness textures, and DEPTH."""

import math

from godot_scenes import (BACKGROUND, FAR, FLAT, HEIGHT, OBLIQUE, ONE, PAINT, WIDTH, Camera,
                          GodotTest, Quad, Vec, spatial)

READER = spatial("""
    uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap, repeat_disable;
    uniform sampler2D depths : hint_depth_texture, filter_nearest;
    uniform sampler2D normals : hint_normal_roughness_texture, filter_nearest;
    uniform int shown;
    uniform vec2 shift = vec2(0.0);
    uniform float level = 0.0;
    void fragment() {
        float depth = texture(depths, SCREEN_UV).r;
        vec4 in_view = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, depth, 1.0);
        vec4 normal = texture(normals, SCREEN_UV);
        vec3 all_of_them[] = {
            textureLod(screen, SCREEN_UV + shift / VIEWPORT_SIZE, level).rgb, vec3(depth),
            (INV_VIEW_MATRIX * vec4(in_view.xyz / in_view.w, 1.0)).xyz, normal.xyz * 2.0 - 1.0,
            vec3(vec2(textureSize(screen, 0)), normal.w)};
        ALBEDO = all_of_them[shown];
    }""", "unshaded")
COLOUR, DEPTH, PLACE, NORMAL, ROUGHNESS = range(5)

TINT = Vec(204, 102, 51)
SOLID = Quad(PAINT, (0.3, 0.1, -1), (20, -30, 10), tint=TINT)
PANE = Quad(READER, (0, 0, 3), size=(20, 20))
CAMERAS = (OBLIQUE, Camera((-1, 2, 5), height=3))


def behind(pixel):
    """The screen under FLAT, clamped at its edges."""
    x, y = min(max(pixel[0], 0), WIDTH - 1), min(max(pixel[1], 0), HEIGHT - 1)
    return TINT / 255 if SOLID.hit(*FLAT.ray((x, y))) else ONE * BACKGROUND


class Screen(GodotTest):
    def read(self, shown, cameras=(FLAT,), others=(), **uniforms):
        return zip(cameras, self.draw([SOLID, PANE, *others], *(
            {"camera": each, "uniforms": {"shown": shown, **uniforms}} for each in cameras)))

    def test_it_holds_the_solids_and_the_sky(self):
        for camera, picture in self.read(COLOUR, CAMERAS):
            self.assert_quad(picture, camera, SOLID, lambda hit: TINT / 255)

    def test_it_is_filtered_between_pixels(self):
        (_, picture), = self.read(COLOUR, shift=[9.25, -3])
        self.assert_picture(picture, lambda at: behind((at[0] + 9, at[1] - 3)) * 0.75
                            + behind((at[0] + 10, at[1] - 3)) * 0.25)

    def test_a_mip_is_the_mean_of_the_one_before(self):
        (_, picture), = self.read(COLOUR, shift=[0.5, 0.5], level=1)
        self.assert_picture(picture, lambda at: None if at[0] % 2 or at[1] % 2 else sum(
            behind((at[0] + x, at[1] + y)) for x in (0, 1) for y in (0, 1)) / 4)

    def test_what_is_blended_is_not_in_it(self):
        veil = Quad(spatial("void fragment() { ALBEDO = vec3(0.9, 0.3, 0.1); ALPHA = 0.25; }",
                            "unshaded"), (0, 0, 0.5))
        (_, picture), = self.read(COLOUR, others=[veil])
        self.assert_picture(picture, behind)

    def test_depth_is_reversed_and_the_sky_is_zero(self):
        for camera, picture in self.read(DEPTH, CAMERAS):
            self.assert_quad(picture, camera, SOLID, lambda hit: ONE * camera.clip_depth(hit.depth),
                             ONE * 0, within=1e-8)

    def test_depth_gives_back_the_place_in_the_world(self):
        for camera, picture in self.read(PLACE, CAMERAS):
            # An orthographic depth spreads a float's 24 bits evenly over 4,000 units.
            self.assert_quad(picture, camera, SOLID, lambda hit: hit.world, None,
                             within=4 * 4000 / 2 ** 24 if camera.is_flat else 2e-5)

    def test_normals_are_in_view_space(self):
        for camera, picture in self.read(NORMAL, CAMERAS):
            self.assert_quad(picture, camera, SOLID, lambda hit: camera.unturned(SOLID.axes[2]),
                             None)

    def test_roughness_is_beside_them(self):
        (_, picture), = self.read(ROUGHNESS)
        self.assert_quad(picture, FLAT, SOLID, lambda hit: (WIDTH, HEIGHT, TINT[1] / 255), None)

    def test_a_written_depth_hides_and_is_read_back(self):
        """It leans from 4 to 8 units away, and so goes through the solid."""
        quad = Quad(spatial("""void fragment() {
            vec4 clip = PROJECTION_MATRIX * vec4(0.0, 0.0, -4.0 - 4.0 * UV.x, 1.0);
            DEPTH = clip.z / clip.w;
        }""", "unshaded"))

        def nearest(camera, pixel):
            solid, own = (each.hit(*camera.ray(pixel)) for each in (SOLID, quad))
            return min((solid.depth if solid else math.inf, TINT / 255), (FAR, ONE * BACKGROUND),
                       (4 + 4 * own.uv[0] if own else math.inf, ONE))
        for camera, picture in self.read(COLOUR, CAMERAS, [quad]):
            self.assert_picture(picture, lambda pixel: nearest(camera, pixel)[1])
        for camera, picture in self.read(DEPTH, CAMERAS, [quad]):
            self.assert_picture(picture, lambda at: ONE * camera.clip_depth(nearest(camera, at)[0]),
                                within=1e-8)
