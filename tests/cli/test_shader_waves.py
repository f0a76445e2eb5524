"""The passes that start, shade and sum a wave of traced paths, on scenes that have no noise."""

import itertools
import json
import math
import re
import statistics

from exr import read_exr
from godot_scenes import Y, Vec
from harness import CHECK_FAILED
from models import OFFSET, TIE, length, luma
from shading import material
from test_immersion import WATER, dive, wall
from test_shader_paths import by_cosine
from test_shader_sampling import sobol_pair
from traces import (BLACK, GLOWING, WHITE, TraceTest, form_factor, level, level_corners,
                    looking_down, scene)

NEAR = 1 / 32
AHEAD = {"eye": [0, 0, 0], "look_at": [0, 0, 1], "fov": 90}


class WaveTest(TraceTest):
    def mine(self, body):
        return {**WHITE, "name": "mine", "shader": self.put("mine.glsl", material(body))}

    def showing(self, emission, more=""):
        return self.mine(f"surface.is_lit = false; surface.emission = {emission}; {more}")

    def pixels(self, frame="main"):
        planes = read_exr(self.folder / f"out/scene/scene_{frame}.exr")
        return list(map(Vec, *(itertools.chain(*planes[f"radiance.{each}"]) for each in "RGB")))


class Camera(WaveTest):
    def test_a_pixel_is_the_mean_of_its_samples_and_their_halves_give_its_error(self):
        """The samples take rounds of 8, 2 and 1, and the first round takes two waves."""
        def seen(pixel, number):
            x, y = (Vec(pixel % 14, pixel // 14) + sobol_pair(pixel, number) - (7, 5)) / 5
            return Vec(x + 2, 2 - y, length((x, y, 1)))

        mine = self.showing("vec3(world_position(f.hit.position).xy + 2.0, f.range)")
        fixture = scene([mine], [wall("mine", 1, 9)], camera=AHEAD, size=[14, 10], trace=11)
        done = self.skink("render", self.write(fixture), "--out", "out", "--json", "--planes",
                          env={"SKINK_TRACE_WAVE": "1024"})
        figures = json.loads(done.stdout)["fixtures"][0]["frames"][0]["trace"]
        samples = [[seen(pixel, number) for number in range(11)] for pixel in range(140)]
        for found, own in zip(self.pixels(), samples):
            self.assert_near(found, sum(own) / 11)
        gaps = [luma(sum(own[::2]) / 6 - sum(own[1::2]) / 5) for own in samples]
        variance = statistics.fmean(gap ** 2 for gap in gaps) * 6 * 5 / 11 ** 2
        self.assertAlmostEqual(figures["standard_error"], math.sqrt(variance), delta=1e-5)

    def test_a_ray_starts_at_the_near_plane(self):
        frames = [{"camera": {**AHEAD, "eye": [0, 0, -share * NEAR]}} for share in (0.9, 1.1)]
        fixture = scene([self.showing("vec3(1.0)")], [wall("mine", 0, 9)], frames=frames)
        self.assertEqual(self.radiances(fixture, 1), [(0, 0, 0), (1, 1, 1)])

    def test_water_round_the_eye_dims_a_ray_and_adds_its_own_light(self):
        passes = 2 ** -0.25
        frames = [{"sky": {"ambient": ambient}} for ambient in (0.25, 0.75)]
        found = self.radiances(dive("black", {}, frames=frames), 1)
        self.assert_near([each.x for each in found], Vec(0.25, 0.75) * (1 - passes) / 2, 1e-4)

    def test_the_top_node_of_a_stream_is_not_round_the_eye(self):
        stream = dive("black", {"drawtype": "flowingliquid", "liquidtype": "flowing",
                                "special_tiles": WATER["tiles"] * 2}, sky={"ambient": 1})
        stream["map"] = [{"node": "test:water", "at": [0, 0, 0]}]
        self.assert_light(self.radiances(stream, 1)[0], 0)


class Surfaces(WaveTest):
    def test_one_sample_finds_both_the_sun_and_a_glowing_speck(self):
        speck = (1, (0.01, 0.01), (1, 0))
        fixture = scene([WHITE, self.showing("vec3(1e5, 0.0, 0.0)")],
                        [level("floor", "white", 0), level("speck", "mine", *speck, "bottom")],
                        sky={"sun": [0, 1, 0], "energy": 0.5})
        self.assert_light(self.radiances(fixture, 1)[0],
                          Vec(1e5, 0, 0) * form_factor(level_corners(*speck)) + 0.5)

    def test_a_nan_out_of_sight_shows_only_in_a_floor_that_reflects_it(self):
        objects = [level("floor", "white", 0), level("roof", "mine", 1, facing="bottom")]
        frames = [{"name": "white"}, {"name": "black", "swap": {"white": "black"}}]
        fixture = scene([WHITE, BLACK, self.mine("surface.albedo.g = sqrt(-f.range);")], objects,
                        frames=frames, trace=1)
        said = self.skink("render", self.write(fixture), "--out", "out", status=CHECK_FAILED).stdout
        self.assertEqual(re.findall(r"(\w+): a shader gave NaN", said), ["white"])

    def test_a_pane_glows_by_its_alpha_and_knows_the_range_of_what_is_behind_it(self):
        mine = self.showing("vec3(f.range, f.range_behind, 0.0)",
                            "surface.alpha = 0.25; surface.transmittance = vec3(0.5);")
        mine["alpha"] = "blend"
        glow = {"name": "glow", "color": [0, 0, 255], **GLOWING}
        fixture = scene([mine, glow], [level("pane", "mine", -2), level("bed", "glow", -5)],
                        camera=looking_down((1, 0), 0), set={"emission": 5, "bounces": 0})
        self.assert_light(self.radiances(fixture, 1)[0], (2 / 4, 5 / 4, 3 / 4 + 0.5 / 4), 1e-4)

    def test_a_sky_shader_shows_through_a_pane_with_a_pixels_derivatives_and_its_own_sun(self):
        sky = self.put("sky.gdshader", """shader_type sky;
            void sky() {
                COLOR = 2.0 + vec3(500.0 * dFdx(EYEDIR.x), 500.0 * dFdy(EYEDIR.y), LIGHT0_ENERGY);
            }""")
        pane = {**BLACK, "name": "pane", "color": [0, 0, 0, 51], "alpha": "blend"}
        fixture = scene([pane], [wall("pane", 1, 9)], shaders=sky, size=[4, 4],
                        camera={**AHEAD, "fov": math.degrees(4 / 500)},
                        sky={"sun": [0, 1, 0], "energy": 0.5})
        self.assert_light(self.radiances(fixture, 1)[0], Vec(3, 1, 2.5) * 0.8, 1e-3)


class Gather(WaveTest):
    def test_the_paths_from_one_spot_leave_by_the_first_samples_of_one_sequence(self):
        mine = self.showing("vec3(1.0 - f.to_eye.xz, f.path_in_front)")
        objects = [level("floor", "white", 0), level("roof", "mine", 1, facing="bottom")]
        self.render(scene([WHITE, mine], objects, camera=looking_down((0.03, 0.03)),
                          size=[2, 2], supersample=1), "--planes")
        ways = [by_cosine(Y, sobol_pair(0, 2 * number)) for number in range(4)]
        found = [Vec(*way.xz + 1, (1 - OFFSET) / way.y + TIE) for way in ways]
        # The lattice weighs the four almost alike.
        self.assert_near(self.pixels()[0], sum(found) / 4, 3e-4)

    def test_a_face_with_no_stored_sky_light_finds_neither_sky_nor_sun(self):
        """Half of what is over a speck of floor is a glowing roof, with the sun under it."""
        cases = list(itertools.product((0, 1), repeat=2))
        frames = [{"name": f"f{low}{high}", "light": {"floor": {"sky": low}, "roof": {"sky": high}}}
                  for low, high in cases]
        objects = [level("floor", "white", 0, (0.01, 0.01)),
                   level("roof", "glow", 1, (200, 400), (100, 0), facing="bottom")]
        fixture = scene([WHITE, {**WHITE, "name": "glow", **GLOWING}], objects, frames=frames,
                        sky={"sun": [0, -1, 0], "energy": 0.5, "ambient": 1}, supersample=1)
        self.render(fixture, "--planes")
        for low, high in cases:
            self.assert_light(self.pixels(f"f{low}{high}")[0], (low + 1 + 1.5 * high) / 2, 0.05)
