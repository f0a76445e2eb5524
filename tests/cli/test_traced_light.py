"""The path tracer against closed forms."""

import itertools
import math

from godot_scenes import ONE, Vec, linear, spatial
from shading import material
from traces import (BLACK, BY_BVH, GLOWING, LAMBERT, WHITE, TraceTest, form_factor, level,
                    level_corners, looking_down, scene)

FLOOR = level("floor", "white", 0)
FURNACE = {"ambient": 1, "background": 1}
NOON = {"sun": [0, 1, 0]}
SUN_RADIUS = math.radians(0.53 / 2)


def linear_colour(levels):
    return Vec(*(linear(each / 255) for each in levels))


def lamp_light(at, strength):
    """On a white floor at the origin, as docs/shading.md has it."""
    squared = sum(each ** 2 for each in at)
    falloff = max(1 - squared / strength ** 2, 0) ** 2 / (1 + squared / 4)
    cosine = at[1] / math.sqrt(squared)
    return Vec(*map(linear, (1, 0.85, 0.6))) * (2 * strength / 14 * falloff * cosine)


class Furnaces(TraceTest):
    def test_a_white_surface_gives_back_all_its_light_at_any_roughness_and_angle(self):
        rungs = list(itertools.product((255, 204, 153, 102, 51, 0), (10, 255)))
        materials = [{**WHITE, "name": f"m{i}", "specular": [smoothness, f0, 0, 255]}
                     for i, (smoothness, f0) in enumerate(rungs)]
        plates = [level(f"p{i}", f"m{i}", 0, (1, 1), (2 * i, 0)) for i in range(len(rungs))]
        # Half of the strength makes a metal half a dielectric.
        cases = list(itertools.product(range(len(rungs)), (10, 50, 80), (1, 0.5)))
        frames = [{"set": {"specular": strength},
                   "camera": {"eye": [2 * i, f"cos({angle})", f"sin({angle})"],
                              "look_at": [2 * i, 0, 0], "height": 0.05}}
                  for i, angle, strength in cases]
        fixture = scene(materials, plates, sky=FURNACE, frames=frames, size=[4, 4])
        for (i, angle, strength), radiance in zip(cases, self.radiances(fixture, 512)):
            with self.subTest(rung=rungs[i], angle=angle, strength=strength):
                self.assert_light(radiance, 1)

    def test_a_white_well_is_as_bright_as_the_sky_after_many_bounces(self):
        well = {"name": "well", "material": "well", "size": [1, 2, 1], "at": [0, 1, 0],
                "faces": {"top": False}}
        for name, specular in (("matt", [0, 0, 0, 255]), ("metal", [102, 255, 0, 255]),
                               ("plastic", [51, 10, 0, 255])):
            with self.subTest(name):
                paint = {**WHITE, "name": "well", "specular": specular, "double_sided": True}
                fixture = scene([paint], [well], sky=FURNACE, set={"bounces": 100})
                self.assert_light(self.radiances(fixture, 256)[0], 1)

    def test_a_leaf_adds_the_light_from_behind_it(self):
        leaf = {**WHITE, "name": "leaf", "color": [188, 140, 90], "specular": [0, 0, 255, 255]}
        albedo = linear_colour(leaf["color"])
        found = self.radiances(scene([leaf], [level("leaf", "leaf", 0)], sky=FURNACE), 64)[0]
        self.assert_light(found, albedo + albedo * albedo)

    def test_each_bounce_in_a_glowing_room_adds_a_term_of_the_series(self):
        colour = [225, 188, 90]
        albedo = linear_colour(colour)
        paint = {"name": "paint", "color": colour, "double_sided": True, **GLOWING}
        room = {"name": "room", "material": "paint", "size": [3, 2, 4], "at": [0.4, 1, 0.7]}
        counts = (0, 1, 2, 32)
        frames = [{"set": {"bounces": count}} for count in counts]
        for count, found in zip(counts, self.radiances(scene([paint], [room], frames=frames), 128)):
            with self.subTest(bounces=count):
                terms = range(1, count + 3)
                self.assert_light(found, [sum(each ** k for k in terms) for each in albedo])


class FormFactors(TraceTest):
    def test_the_sky_through_an_opening_whatever_the_stored_light_says(self):
        roof = [level(f"roof{i}", "black", 1, size, at) for i, (size, at) in enumerate(
            [((100, 200), (-50.5, 0)), ((100, 200), (51.5, 0)),
             ((2, 100), (0.5, -50.25)), ((2, 100), (0.5, 50.75))])]
        frames = [{"light": {"floor": {"sky": sky}}} for sky in (1, 0)]
        fixture = scene([WHITE, BLACK], [FLOOR, *roof], sky=FURNACE, frames=frames)
        for found in self.radiances(fixture, 256):
            self.assert_light(found, form_factor(level_corners(1, (2, 1), (0.5, 0.25))))

    def test_glowing_patches_large_small_and_far(self):
        patches = [([255, 0, 0], 0.5, (2, 1), (1.2, 0)), ([0, 255, 0], 1, (0.25, 0.25), (-0.3, 0)),
                   ([0, 0, 200], 4, (3, 2), (-4, 3))]
        materials = [{"name": f"m{i}", "color": patch[0], **GLOWING}
                     for i, patch in enumerate(patches)]
        quads = [level(f"p{i}", f"m{i}", *patch[1:], facing="bottom")
                 for i, patch in enumerate(patches)]
        fixture = scene([WHITE, *materials], [FLOOR, *quads], set={"emission": 5, "bounces": 0})
        self.assert_light(self.radiances(fixture, 2048)[0],
                          sum(linear_colour(patch[0]) * form_factor(level_corners(*patch[1:]))
                              for patch in patches))

    def test_lamps_add_up_but_for_one_in_shadow_and_one_out_of_reach(self):
        seen = [([0.5, 1, 0], 14), ([-3, 2, 1], 9), ([4, 0.5, -4], 12), ([0, 6, 3], 8),
                ([9, 3, 0], 5)]
        lamps = [{"at": at, "level": strength} for at, strength in [*seen, ([0, 2, -2], 14)]]
        shade = level("shade", "black", 1, (0.2, 0.2), (0, -1))
        fixture = scene([WHITE, BLACK], [FLOOR, shade], lamps=lamps, set={"lamp": 1})
        self.assert_light(self.radiances(fixture, 64)[0], sum(lamp_light(*lamp) for lamp in seen))

    def test_an_edge_covers_a_segment_of_the_suns_disc(self):
        height, offsets = 100, (-1.1, -0.5, 0, 0.7, 1.1)
        roof = level("roof", "black", height, (10, 10), (5, 0))
        frames = [{"camera": looking_down((offset * height * SUN_RADIUS, 0))} for offset in offsets]
        found = self.radiances(scene([WHITE, BLACK], [FLOOR, roof], sky=NOON, frames=frames), 256)
        for offset, radiance in zip(offsets, found):
            x = min(max(offset, -1), 1)
            self.assert_light(radiance, (math.acos(x) - x * math.sqrt(1 - x * x)) / math.pi)


class Passage(TraceTest):
    def test_a_cut_out_lets_the_sky_and_the_sun_through_its_holes(self):
        lattice = {"name": "lattice", **LAMBERT,
                   "texture": "[combine:2x2:0,0=[fill\\:1x1\\:#000000"}
        roof = level("roof", "lattice", 1, (200, 200), uv=[0, 0, 1600, 1600])
        frames = [{"sky": FURNACE}, {"sky": NOON}]
        fixture = scene([WHITE, lattice], [FLOOR, roof], frames=frames,
                        camera=looking_down(width=1))
        for found in self.radiances(fixture, 256):
            self.assert_light(found, 3 / 4)

    def test_stained_panes_multiply_and_dye_the_sun_too(self):
        colour, alpha = [255, 128, 40], 0.4
        glass = {"name": "glass", "color": [*colour, 255 * alpha], "route": "stained_glass",
                 **LAMBERT}
        panes = [level(f"pane{i}", "glass", i + 1, (0.1, 0.1)) for i in range(3)]
        each = (ONE * (1 - alpha) + linear_colour(colour) * alpha) * (1 - alpha)
        fixture = scene([WHITE, glass], [FLOOR, *panes], sky=NOON,
                        set={"reflection": 0, "bounces": 0})
        self.assert_light(self.radiances(fixture, 16)[0], each * each * each)

    def test_a_ray_gives_up_after_250_faces(self):
        clear = {"name": "clear", "color": [255, 255, 255, 0], "alpha": "blend", **LAMBERT}
        for count, light in ((240, 1), (260, 0)):
            panes = [level(f"pane{i}", "clear", -i / 8) for i in range(count)]
            found, = self.radiances(scene([clear], panes, sky={"background": [1, 1, 1]}), 1)
            self.assert_near(found, [light] * 3, 1e-4)
            roof = [level(f"pane{i}", "clear", 1 + i / 8) for i in range(count)]
            found, = self.radiances(scene([clear, WHITE], [level("floor", "white", 0), *roof],
                                          sky={"sun": [0, 1, 0]}), 1)
            self.assertEqual(found.x > 0, bool(light))

    def test_water_absorbs_by_beer_and_lamberts_law(self):
        colour, depths = [40, 140, 220], (1, 2, 4)
        hue = linear_colour(colour) / linear(max(colour) / 255)
        halvings = [0.25 + 2 * (1 - each) ** 5 for each in hue]
        water = {"name": "water", "color": [*colour, 160], "route": "water", "normal": "none"}
        beds = [level(f"bed{depth}", "white", -depth, (2, 2), (10 * depth, 0)) for depth in depths]
        # A black bed leaves what the water itself gives back.
        cases = list(itertools.product(depths, (False, True)))
        frames = [{"camera": looking_down((10 * depth, 0), 0.25 if is_dry else 0.25 - depth),
                   "swap": swap} for swap in ({}, {"white": "black"}) for depth, is_dry in cases]
        fixture = scene([WHITE, BLACK, water], [level("pool", "water", 0), *beds], frames=frames,
                        sky={"sun": [0, 0.8, 0.6]}, set={"reflection": 0, "bounces": 0})
        found = self.radiances(fixture, 256)
        for (depth, is_dry), white, black in zip(cases, found, found[len(cases):]):
            with self.subTest(depth=depth, is_dry=is_dry):
                path = depth / 0.8 + (depth if is_dry else 0)
                self.assert_light(white - black, [0.8 * 2 ** (-each * path) for each in halvings])


class UsersShaders(TraceTest):
    def assert_lights_the_floor(self, file, text):
        """The shader lowers a roof to a height of 1, cuts away its west half, and makes it glow."""
        mine = {**WHITE, "name": "mine", "shader": self.put(file, text)}
        roof = level("roof", "mine", 3, (2, 2), facing="bottom")
        found = self.radiances(scene([WHITE, mine], [FLOOR, roof], sky=FURNACE), 256)[0]
        covered = form_factor(level_corners(1, (1, 2), (0.5, 0)))
        self.assert_light(found, Vec(4, 2, 0) * covered + (1 - covered))

    def test_a_material(self):
        self.assert_lights_the_floor(
            "mine.glsl", "void vertex(inout Vertex v) { v.position.y -= 2.0; }\n" + material(
                "if (world_position(f.hit.position).x < 0.0) discard;"
                "surface.is_lit = false; surface.emission = vec3(4.0, 2.0, 0.0);"))

    def test_a_derivative_is_a_pixels_step_as_in_the_raster_pass(self):
        mine = {**WHITE, "name": "mine", "shader": self.put("mine.glsl", material(
            "vec3 at = f.hit.position; surface.is_lit = false;"
            "surface.emission = 1.0 + vec3(dFdx(at.x), dFdy(at.z), dFdx(at.z) + dFdy(at.x));"))}
        above = {"eye": [0, 4, 0], "look_at": [0, 0, 0], "up": [0, 0, 1]}
        frames = [{"camera": {**above, "height": 8}}, {"camera": {**above, "fov": 90}}]
        for found in self.radiances(scene([mine], [level("floor", "mine", 0)], frames=frames), 1):
            self.assert_light(found, (1.5, 1.5, 1), 1e-4)

    def test_a_hole_in_a_face_shows_the_face_that_it_touches(self):
        ghost = {**WHITE, "name": "ghost", "double_sided": True,
                 "shader": self.put("mine.glsl", material("discard;"))}
        # Enough triangles for the grid, and the faces touch where its cells do.
        box = {"name": "box", "material": "ghost", "at": [0, 0, 0], "cells": 4}
        floor = level("floor", "black", -0.5, (3, 3))
        for order, env in itertools.product((1, -1), ({}, BY_BVH)):
            fixture = scene([BLACK, ghost][::order], [floor, box][::order], sky=FURNACE,
                            camera=looking_down(above=2))
            self.assert_light(self.radiances(fixture, 1, env=env)[0], 0)

    def test_a_godot_shader(self):
        self.assert_lights_the_floor("mine.gdshader", spatial("""
            varying float east;
            void vertex() { VERTEX.y -= 2.0; east = VERTEX.x; }
            void fragment() {
                if (east < 0.0) discard;
                ALBEDO = vec3(0.0); SPECULAR = 0.0; EMISSION = vec3(4.0, 2.0, 0.0);
            }""", "world_vertex_coords"))
