"""Which lights a pixel is hidden from, and what else the shadows' passes tell it."""

import random
from itertools import product

from exr import read_exr
from functions import OBJECTS, TRIANGLES, FunctionTest
from godot_scenes import X, Y, Vec, cross, dot, unit
from models import FAR, OFFSET, SCATTERS, affine, changed, is_hull, length
from shading import material
from test_shader_rays import MET_BACK, Faces, FlaggedTest, boxes, nth_face

PANE = {"name": "pane", "shape": "quad", "size": [20, 20], "at": [0, 0, -1], "material": "pane"}
BACK_WALL = {**PANE, "name": "wall", "at": [0, 0, 0], "material": "paint"}
EYE = Vec(0.3, 0.4, -4.4)


def shadowed_by_plane(case):
    caster, normal = case.caster, case.normal
    to_light = caster.target - case.position if caster.reach else caster.target
    is_behind = dot(normal, to_light) <= 0
    start = case.position + normal * (-OFFSET if is_behind else OFFSET)
    end = caster.target if caster.reach else start + to_light * FAR
    return {"shadowed": is_behind and not case.scatters or 0 < caster.reach <= length(to_light)
            or affine(case.plane, start) * affine(case.plane, end) < 0}


def crosses_box(case):
    tree, way = case.shot.tree, case.direction
    low, high = ((side + padding) / tree.steps_a_node + tree.corner for side, padding in (
        (case.low, -tree.padding), (case.high, tree.padding)))
    ranges = list(zip((low - case.origin) / way, (high - case.origin) / way))
    across = cross(Y if abs(way.y) < 0.9 else X, way)
    return {"crosses": max(0, *map(min, ranges)) <= min(case.reach, *map(max, ranges)),
            "across": across, "over": cross(way, across)}


class Tree(FunctionTest):
    def test_a_ray_crosses_a_box_or_its_padding_within_its_reach(self):
        self.assert_modelled(self.cases("""
            seen ivec3 low = ivec3(pick3(0.0, 9000.0));
            seen ivec3 high = low + ivec3(pick3(0.0, 9000.0));
            vec3 corner = mix(vec3(low), vec3(high), floor(pick3(0.0, 2.0)));
            vec3 near = corner + pick3(-3.0, 3.0) * shot.tree.padding;
            seen vec3 direction = pick_unit() * pick(1.0, 1.5);
            seen vec3 origin =
                shot.tree.corner + near / shot.tree.steps_a_node - direction * pick(-0.2, 1.5);
            seen float reach = pick(0.0, 4.0);
            BvhRay ray = make_ray(origin, direction, reach, 0u);
            seen vec3 across = ray.across;
            seen vec3 over = ray.over;
            seen bool crosses = crosses_box(ray, uvec3(low | high << 16));"""), crosses_box)

    def test_a_walk_gives_each_triangle_once_and_only_notes_those_that_may_discard(self):
        count = TRIANGLES + 12 * 4
        cases = self.cases(nth_face(count) + f"""
            if (number < 0) discard;
            seen Ray ray = pick_ray(uint(2 + pick_below({count - 2})), 4.0);
            seen float reach = pick(0.0, 8.0);
            Walk walk = Walk(0, 0);
            uint sum = 0u;
            for (float range; goes_on(walk);) {{
                uint id = next_triangle(make_ray(ray.origin, normalize(ray.direction), reach, 0u),
                                        walk, range);
                sum += id != NO_TRIANGLE ? id : 0u;
            }}
            seen uint sum;
            seen bool has_met_cutter;
            BvhRay outside = make_ray(vec3(99.0), vec3(0.0, 1.0, 0.0), reach, 0u);
            walk.node = 0;
            seen int leaf_outside = next_leaf(outside, 0, walk.node);
            """, glowing=boxes(4, 4))
        faces = Faces(cases[:count])

        def model(case):
            ray = changed(case.ray, direction=unit(case.ray.direction), reach=case.reach, state=0)
            met = [rank % MET_BACK for _, rank, inside in faces.met_by(ray) if inside > 0]
            return {"sum": sum(each for each in met if each >= TRIANGLES), "leaf_outside": 0,
                    "has_met_cutter": any(each < TRIANGLES for each in met)}

        self.assert_modelled(cases, model, 0)

    def test_a_ray_that_misses_the_whole_tree_takes_a_few_iterations(self):
        cases = self.cases("""
            uint before = skink_iterations;
            is_blocked(make_ray(vec3(99.0), vec3(0.0, 1.0, 0.0), FAR_NODES, 0u));
            seen uint iterations = skink_iterations - before;""")
        self.assertLess(cases[0].iterations, 8)


class Casters(FlaggedTest):
    def test_a_shadow_ray_runs_from_just_off_its_face_to_the_light(self):
        self.assert_modelled(self.cases("""
            seen vec4 plane = triangle_field(0u, 0);
            Hit hit;
            hit.position = pick_beside(plane);
            hit.face_normal = pick_unit();
            seen vec3 position = hit.position;
            seen vec3 normal = hit.face_normal;
            seen bool scatters = !one_in(4);
            seen Caster caster = one_in(3) ? Caster(pick_near(plane.xyz, 0.9), 0.0)
                                           : Caster(pick_beside(plane), pick(0.0, 2.0));
            seen bool shadowed = is_shadowed(hit, scatters, caster);""", helpers="""
            vec3 pick_beside(vec4 plane) {
                float height = pick(-1.0, 1.0) * (one_in(4) ? 1.0 : 0.005);
                return vec3(pick2(-0.4, 0.4), 0.0) + plane.xyz * (height - plane.w);
            }""", objects=[{**OBJECTS[0], "material": "art"}]), shadowed_by_plane)

    def test_a_cut_out_stops_a_shadow_ray_by_the_texel_that_the_ray_meets(self):
        self.assert_modelled(self.flagged("""
            more_flags = TRIANGLE_CUT_OUT;
            Triangle wall = load_triangle(0u);
            vec3 at = vec3(pick2(-6.0, 6.0), 0.0) - wall.plane.xyz * wall.plane.w;
            vec3 way = pick_near(wall.plane.xyz, 0.9);
            seen vec2 uv = uv_at(wall, at);
            seen bool blocked = is_blocked(make_ray(at + 2.0 * way, -way, 2.1, 0u));
            """), lambda case: {
                "blocked": case.art.nearest(case.art.mips[0], case.uv).albedo.a > 127})

    def test_a_pixels_mask_has_a_bit_for_each_light_that_it_is_hidden_from(self):
        def model(case):
            scatters = case.lit.triangle.flags & SCATTERS and not is_hull(case, case.lit)
            mask = case.if_it_scatters if scatters else case.if_not
            return {"mask": mask * (not case.is_helper), "given_wrongly": (0, 0)}

        source = random.Random(1)
        for count in (0, 40):
            lamps = [{"at": [source.uniform(-4, 4), source.uniform(-2, 2), source.uniform(-2, 7)],
                      "level": 14} for _ in range(count)]
            with self.subTest(lamps=count):
                self.assert_modelled(self.flagged("""
                    more_flags = more_flags & TRIANGLE_TIER_MASK | maybe(TRIANGLE_SCATTERS, 2);
                    pixel.at = ivec2(pick(0.0, 256.0), pick(-100.0, 200.0));
                    pixel.is_helper = one_in(8);
                    seen Fragment lit = fragment_along(pixel, pixel_ray(pixel.at));
                    seen bool is_helper = pixel.is_helper;
                    seen uvec2 mask = trace_shadows(pixel);
                    seen uvec2 if_it_scatters = one_by_one(lit.hit, true);
                    seen uvec2 if_not = one_by_one(lit.hit, false);
                    more_flags = 0u;
                    bool scatters = has_flag(own.triangle.flags, TRIANGLE_SCATTERS);
                    seen uvec2 given_wrongly = own.shadow_mask ^ one_by_one(own.hit, scatters);
                    """, helpers="""
                    uvec2 one_by_one(Hit hit, bool scatters) {
                        uvec2 mask = uvec2(0u);
                        for (int i = 0; i < shot.caster_count; i++) {
                            bool is_dark = is_shadowed(hit, scatters, shot.casters[i]);
                            mask[i / 32] |= uint(is_dark) << i % 32;
                        }
                        return mask;
                    }""", lamps=lamps, settings={"shadowed_lamps": 40}), model, 0)


class Passes(FunctionTest):
    def planes_through(self, shader, size, pane={}, **keys):
        """Of a pane that is a node in front of a wall, at 8 pixels a node."""
        camera = {"eye": list(EYE), "look_at": [*EYE.xy, 0], "height": size[1] / 8}
        materials = [{"name": "pane", "color": [255] * 3, "shader": self.put("pane.glsl", shader),
                      **pane}, {"name": "paint", "color": [255] * 3}]
        scene = self.wall(**{"size": size, "camera": camera, "materials": materials,
                             "objects": [PANE, BACK_WALL], **keys})
        self.skink("render", scene, "--planes", "--out", "out")
        return read_exr(self.folder / "out/scene/scene_main.exr")

    def test_a_material_cuts_its_shadow_by_its_range_from_the_eye_and_has_no_pixel_there(self):
        to_sun = Vec(0.25, 0.5, -1)
        found = self.planes_through(material("""
            #ifdef IN_SHADOW_PASS
            bool has_pixel = f.pixel.at != ivec2(0) || f.pixel.index != 0 || f.pixel.is_helper ||
                             f.hit.uv_per_x != vec2(0.0) || f.hit.uv_per_y != vec2(0.0);
            if (has_pixel || f.range > 3.7 || world_position(f.hit.position).x < 0.0)
            #endif
            discard;"""), [32, 24], sky={"sun": list(to_sun)})["shadow"]
        for y, x in product(range(24), range(32)):
            met = Vec(EYE.x + (x - 15.5) / 8, EYE.y - (y - 11.5) / 8, 0) + to_sun
            self.assertEqual(found[y][x], length(met - EYE) > 3.7 or met.x < 0, (x, y))

    def test_a_helper_past_the_frames_edge_has_the_range_behind_the_nearest_pixel(self):
        facing = Vec(0.1, 0.2, -1)
        found = self.planes_through("""
            vec3 pixel_radiance(Fragment f, Surface s, float d, int i) {
                return vec3(f.range_behind, dFdx(f.range_behind), dFdy(f.range_behind));
            }""" + material(""), [7, 5], {"alpha": "blend"},
            objects=[PANE, {**BACK_WALL, "facing": list(facing)}])
        for y, x in product(range(5), range(7)):
            behind = dot(EYE + ((x - 3) / 8, (2 - y) / 8, 0), facing)
            self.assert_near([found[f"radiance.{channel}"][y][x] for channel in "RGB"],
                             [behind, facing.x / 8 * (x < 6), -facing.y / 8 * (y < 4)])
