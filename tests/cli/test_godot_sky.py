"""A sky shader's built-ins and render modes."""

import math

from godot_scenes import (FLAT, ONE, PAINT, WALL_COLOUR, WALL_TINT, Camera, GodotTest, Quad, Vec,
                          mix, screen_uv, sun, unit)

TO_SUN = unit((0.3, 0.5, -1))
LIGHTS = ("LIGHT0_ENABLED", "LIGHT0_ENERGY", "LIGHT0_SIZE", "LIGHT0_DIRECTION", "LIGHT0_COLOR",
          "LIGHT1_ENABLED", "LIGHT1_ENERGY", "LIGHT1_SIZE", "LIGHT1_DIRECTION", "LIGHT1_COLOR",
          "LIGHT2_ENABLED", "LIGHT2_ENERGY", "LIGHT2_SIZE", "LIGHT2_DIRECTION", "LIGHT2_COLOR",
          "LIGHT3_ENABLED", "LIGHT3_ENERGY", "LIGHT3_SIZE", "LIGHT3_DIRECTION", "LIGHT3_COLOR")
SHOWN = ("EYEDIR", "SKY_COORDS, 0.0", "SCREEN_UV, 0.0", "FRAGCOORD.xyz", "FRAGCOORD.w", "POSITION",
         "TIME", "PI, TAU, E", "COLOR", "ALPHA", "FOG.rgb + FOG.a", "clock_elsewhere()",
         "float(AT_HALF_RES_PASS), float(AT_QUARTER_RES_PASS), 0.0",
         *(f"float({name})" if name.endswith("ENABLED") else name for name in LIGHTS))
PROBE = """shader_type sky;
    uniform int shown;
    uniform vec4 fog = vec4(0.0);
    vec3 clock_elsewhere() { return POSITION * TIME + LIGHT0_DIRECTION; }
    void sky() {
        vec3 all_of_them[] = {%s};
        COLOR = all_of_them[shown];
        FOG = fog;
    }""" % ", ".join(f"vec3({each})" for each in SHOWN)


def eye_direction(camera, pixel):
    """Godot reads only the projection's scale, so an orthographic camera's sky fans out too."""
    return unit(camera.turned((*camera.across(pixel), -1)))


class SkyTest(GodotTest):
    def draw_sky(self, shader, *frames, quads=(), **keys):
        return self.draw(quads, *frames, shaders=self.put("sky.gdshader", shader), **keys)


class BuiltIns(SkyTest):
    def show(self, names, camera=FLAT, **keys):
        return self.draw_sky(PROBE, *({"camera": camera, "uniforms": {"shown": SHOWN.index(name)}}
                                      for name in names), **keys)

    def assert_constants(self, expected, **keys):
        for (name, value), picture in zip(expected.items(), self.show(expected, **keys)):
            self.assert_close(picture.at((5, 7)), ONE * value, name)

    def test_directions(self):
        """SKY_COORDS goes round from -Z through +X, and down from +Y."""
        def coordinates(pixel):
            x, y, z = eye_direction(camera, pixel)
            return math.atan2(x, -z) / math.tau % 1, math.acos(y) / math.pi, 0
        for camera in (Camera((0, 0, 4), fov=90), Camera((1, 2, 3), (-4, 6, 9)),
                       Camera((1, 2, 3), (5, 3, 0), height=3)):
            direction, place = self.show(["EYEDIR", "SKY_COORDS, 0.0"], camera)
            self.assert_picture(direction, lambda pixel: eye_direction(camera, pixel))
            self.assert_picture(place, coordinates)

    def test_the_screen(self):
        uv, coordinates = self.show(["SCREEN_UV, 0.0", "FRAGCOORD.xyz"])
        self.assert_picture(uv, lambda pixel: (*screen_uv(pixel), 0))
        self.assert_picture(coordinates, lambda pixel: (pixel[0] + 0.5, pixel[1] + 0.5, 0))

    def test_constants_and_what_it_starts_with(self):
        eye = Vec(20000.5, 30, -7)
        self.assert_constants({
            "POSITION": eye, "TIME": 2.5, "PI, TAU, E": (math.pi, math.tau, math.e),
            "FRAGCOORD.w": 1, "COLOR": 0, "ALPHA": 1, "FOG.rgb + FOG.a": 0,
            "clock_elsewhere()": eye * 2.5 + TO_SUN,
            "float(AT_HALF_RES_PASS), float(AT_QUARTER_RES_PASS), 0.0": 0,
        }, camera=Camera(eye, eye + (1, 1, 1)), clock=3602.5, sky=sun(TO_SUN))

    def test_the_sun_is_the_one_light(self):
        """Unlike a spatial shader's LIGHT_COLOR, its energy has no pi in it."""
        names = SHOWN[-len(LIGHTS):]
        self.assert_constants(
            {**dict.fromkeys(names, 0), **dict(zip(names, (1, 2, 0, TO_SUN, (1, 0.5, 0.25))))},
            sky=sun(TO_SUN, energy=(2, 1, 0.5)))
        self.assert_constants(dict.fromkeys(names[:2], 0), sky={"background": 1})

    def test_fog_covers_the_sky_and_the_sky_no_object(self):
        quad = Quad(PAINT, tint=WALL_TINT)
        uniforms = {"shown": SHOWN.index("ALPHA"), "fog": [0, 2, 4, 0.25]}
        picture, = self.draw_sky(PROBE, {"uniforms": uniforms}, quads=[quad])
        self.assert_quad(picture, FLAT, quad, lambda hit: WALL_COLOUR, mix(ONE, Vec(0, 2, 4), 0.25))


class Modes(SkyTest):
    def test_smaller_passes_hand_on_their_colour_and_alpha(self):
        """With disable_fog, FOG is ignored in all three."""
        picture, = self.draw_sky("""shader_type sky;
            render_mode use_half_res_pass, use_quarter_res_pass, disable_fog;
            void sky() {
                if (AT_QUARTER_RES_PASS) {
                    COLOR = vec3(1.0, 2.0, 3.0); ALPHA = 0.5;
                } else if (AT_HALF_RES_PASS) {
                    COLOR = vec3(40.0, 80.0, 120.0); ALPHA = 0.25;
                } else {
                    COLOR = HALF_RES_COLOR.rgb * HALF_RES_COLOR.a
                            + QUARTER_RES_COLOR.rgb * QUARTER_RES_COLOR.a;
                }
                FOG = vec4(1.0);
            }""")
        self.assert_picture(picture, lambda pixel: (10.5, 21, 31.5))

    def test_debanding_adds_a_level_of_interleaved_gradient_noise(self):
        """Jimenez (2014). A float's rounding may cross a step of the noise."""
        def expected(pixel):
            inner = (0.06711056 * (pixel[0] + 0.5) + 0.00583715 * (pixel[1] + 0.5)) % 1
            noise = 52.9829189 * inner % 1
            is_clear = all(1e-4 < each < 1 - 1e-4 for each in (inner, noise))
            return Vec(1, -1, 1) * ((2 * noise - 1) / 255) + 0.5 if is_clear else None
        picture, = self.draw_sky("""shader_type sky; render_mode use_debanding;
            void sky() { COLOR = vec3(0.5); }""")
        self.assert_picture(picture, expected, within=1e-6)
