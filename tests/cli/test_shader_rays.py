"""Which face stops a ray or covers a pixel, against models."""

import os
import random
from itertools import pairwise, product
from unittest import mock

from functions import OBJECTS, FunctionTest
from godot_scenes import Vec, dot
from harness import ROOT
from models import (BLENDED, CUT_OUT, FAR, FLAT_COLOUR, HOLDS_LAMP, NO_TRIANGLE, SEEKS_LAMP, SHARP,
                    STRAIGHT, TIE, TINY, affine, clamped, detail_shift, flatness, floor, is_hull,
                    length, tier_of)
from traces import BY_BVH

HAS_HOLES, NO_SHADOW = 1 << 18, 1 << 23
MET_BACK = 1 << 31
SLACK = 1 / 8192
WALL = OBJECTS[0]

# After detail.glsl, every triangle has these flags too.
MORE_FLAGS = """
uint more_flags = 0u;
Triangle load_flagged(uint id) {
    Triangle triangle = load_triangle(id);
    triangle.flags |= more_flags;
    return triangle;
}
#define load_triangle load_flagged
Layer load_granular(uint triangle_flags) {
    Layer layer = load_layer(triangle_flags);
    layer.flags |= more_flags != 0u ? LAYER_TAKES_DETAIL : 0u;
    return layer;
}
"""
GRANULAR = "#define load_layer load_granular\n"
FLAGGED = """
    Pixel pixel = pick_pixel();
    more_flags = maybe(TRIANGLE_CUT_OUT, 2) | maybe(TRIANGLE_HAS_HOLES, 2) |
                 maybe(TRIANGLE_BLENDED, 3) | maybe(TRIANGLE_CASTS_NO_SHADOW, 4) |
                 maybe(TRIANGLE_HOLDS_LAMP, 4) | maybe(TRIANGLE_FLAT_COLOUR, 9) |
                 maybe(uint(1 + pick_below(2)) << TRIANGLE_TIER_SHIFT, 2);
    seen Ray ray = pick_ray(pixel.triangle, 30.0);
    seen Fragment f = fragment_along(pixel, ray);
    """

# At a triangle, and often along an axis or a diagonal. Its origin is exact in the grid too.
AIMED = """
TracedRay pick_traced(uint id, float most_depth) {
    Ray aimed = pick_ray(id, most_depth);
    Hit hit = hit_triangle(load_triangle(id), aimed);
    vec3 direction = normalize(aimed.direction);
    direction = one_in(3) ? normalize(round(direction)) : direction;
    vec3 origin = (floor((hit.position - hit.depth * direction) * 1024.0) + 0.5) / 1024.0;
    return new_ray(origin, direction, vec3(1.0), 0u);
}
"""


def veiled_texel(source):
    return [*(source.randrange(256) for _ in range(4))], [128, 128, 255, 255], [0, 10, 0, 255]


def finest_alpha(case, shift=0):
    return case.art.nearest(case.art.mips[0], case.f.hit.uv + shift).albedo.a / 255


def covers(case):
    f = case.f
    shift = detail_shift(case, f) * bool(f.triangle.flags & CUT_OUT)
    if case.is_natural:
        return {"covers": is_hull(case, f) or finest_alpha(case, shift) > 0.5}
    alpha = case.art.sample(f.footprint, f.hit.uv + shift).albedo.a
    return {"covers": alpha >= (1 - flatness(case, f.triangle, f.range)) / 2}


def casts(case):
    f = case.f
    if is_hull(case, f):
        return {"casts": dot(f.triangle.plane.xyz, case.ray.direction) < 0}
    alpha = finest_alpha(case, detail_shift(case, f))
    return {"casts": not f.triangle.flags & CUT_OUT or alpha >= 0.5}


def stops(case):
    f, flags, state = case.f, case.f.triangle.flags, case.state
    is_front = dot(f.triangle.plane.xyz, case.ray.direction) < 0
    if state & STRAIGHT and not is_front or state & SEEKS_LAMP and flags & HOLDS_LAMP or \
            flags & (NO_SHADOW | BLENDED) == NO_SHADOW and not state & SHARP:
        return {"stopped": False}
    if tier_of(f.triangle) and not state & STRAIGHT and not case.is_natural:
        return {"stopped": is_front}
    closed = bool(flags & FLAT_COLOUR) if case.is_natural else flatness(case, f.triangle, f.range)
    least = (1 - closed) / 2 if state & STRAIGHT else 0.5
    return {"stopped": not flags & HAS_HOLES or finest_alpha(case) >= least}


def nth_face(count):
    return f"""
        seen vec4 plane = triangle_field(uint(min(number, {count - 1})), 0);
        seen vec4 second = triangle_field(uint(min(number, {count - 1})), 4);
        seen vec4 third = triangle_field(uint(min(number, {count - 1})), 5);"""


def of_art(objects):
    return [{"name": f"part{i}", **each, "material": "art"} for i, each in enumerate(objects)]


def boxes(count, spread):
    source = random.Random(1)
    return [{"name": f"box{i}", "size": [source.uniform(0.5, spread / 4) for _ in range(3)],
             "at": [spread * source.uniform(least, least + 2) for least in (-1, -1, 1)],
             "turn": [source.uniform(0, 90) * (i % 2) for _ in range(3)]} for i in range(count)]


def sheet(place, indices):
    corners = [(-0.4, -0.3, 0.1), (0.3, -0.4, -0.2), (0.4, 0.3, -0.1), (-0.3, 0.4, 0.2)]
    return {"shape": "mesh", "indices": indices, "vertices": [
        {"at": list(Vec(*at) + place), "uv": at[:2]} for at in corners[:max(indices) + 1]]}


def crowd():
    """A lone triangle, parallelograms with each corner as the apex, sheets that share a cell and
    face either way, nodes that touch, and two in one place."""
    firsts = ([0, 1, 2], [1, 2, 0], [2, 0, 1])
    return [WALL, sheet((-2, 0, 3), [0, 1, 2]),
            *(sheet((i, 2, 3), first + [0, 2, 3]) for i, first in enumerate(firsts)),
            *({"shape": "quad", "size": [0.9, 0.9], "at": [x, -1, 3 + i / 8],
               "facing": "back" if x * i % 2 else "front"}
              for x in (-3, -2, -1, 1) for i in range(-1, 2)),
            *({"at": at} for at in [*product((0, 1), (0, 1), (4, 5)), (0, 0, 4)])]


class Faces:
    """Each case has shown one."""

    def __init__(self, cases):
        self.faces = [(face.plane, [edge / length(edge.xyz) for edge in (
            face.second, face.third, (0, 0, 0, 1) - face.second - face.third)]) for face in cases]

    def met_by(self, ray):
        """Each one's range and rank, and how far inside its nearest edge the ray is, in nodes."""
        (x, y, z), (dx, dy, dz) = ray.origin, ray.direction
        for number, ((a, b, c, d), edges) in enumerate(self.faces):
            approach = a * dx + b * dy + c * dz
            distance = -(a * x + b * y + c * z + d) / approach if abs(approach) > 1e-9 else 0
            if 0 < distance <= ray.reach and (approach < 0 or not ray.state & STRAIGHT):
                px, py, pz = x + dx * distance, y + dy * distance, z + dz * distance
                yield distance, number | MET_BACK * (approach > 0), min(
                    e * px + f * py + g * pz + h for e, f, g, h in edges)


def mirrored_ray(case):
    ray, grid = case.ray, case.grid
    falls, origin = ray.direction.map(lambda way: way < 0), ray.origin - grid.corner
    origin += (grid.size - origin * 2) * falls
    way = ray.direction.map(abs) + TINY
    start = max(*-origin / way, ray.start - TIE, 0)
    return {"end": min(*(grid.size - origin) / way, ray.reach + TIE), "entered": {
        "range": start, "cell": clamped(floor(origin + way * start), (0, 0, 0), grid.size - 1)}}


def cells_crossed(case):
    """Each one, the sides by which the ray comes in and leaves, and the range where it leaves."""
    ray, origin = case.ray, case.ray.origin + case.shot.origin
    crossings = sorted(((edge + 0.5 - origin[axis]) / way, 2 * axis + (way > 0))
                       for axis, way in enumerate(ray.direction) if way for edge in range(-42, 22))
    for (enters, came), (leaves, side) in pairwise(crossings):
        if leaves > case.entered.range and enters < case.end:
            middle = (enters + leaves) / 2
            yield (tuple(round(at + way * middle) for at, way in zip(origin, ray.direction)),
                   came ^ 1, side, leaves)


def first_groups(case, nodes):
    """A node's list has a face on each side, and the wall's has only inner ones. The meshes' Z
    is the opposite of a fixture's."""
    for (x, y, z), came, side, leaves in cells_crossed(case):
        if (x, y, -z) in nodes or z == 0 and max(abs(x), abs(y)) <= 7:
            return {"has_list": True, "walk": {"range": leaves},
                    "offsets": (1 + side) << 4 | 1 + came if z else 1}
    return {"has_list": False, "offsets": 0}


class FlaggedTest(FunctionTest):
    def add_after_detail(self, text):
        detail = (ROOT / "refrender/shaders/lib/detail.glsl").read_text()
        self.put("given/detail.glsl", detail + text)

    def flagged(self, body, more="", **options):
        self.add_after_detail(MORE_FLAGS + more)
        return self.cases(FLAGGED + body + "more_flags = 0u;", "--shaders", "given",
                          texel=veiled_texel, **options)


class Rays(FlaggedTest):
    def searched(self, objects, count, body):
        """Cases with the first faces that `ray` meets, and those that it should as `met`."""
        cases = self.cases(nth_face(count) + body + """
            seen TracedRay ray;
            vec4 ranges;
            uvec4 ranks;
            for (int i = 0; i < 4; i++) {
                ray = traced_on(ray, ray.triangle != NO_TRIANGLE);
                ranges[i] = ray.range;
                ranks[i] = ray.triangle | ray.state & RAY_MET_BACK;
            }
            seen vec4 ranges;
            seen uvec4 ranks;""", trace=1, objects=of_art(objects), helpers=AIMED)
        faces, sure = Faces(cases[:count]), []
        for case in cases:
            met = list(faces.met_by(case.ray))
            case.met = sorted((own, -rank) for own, rank, inside in met if inside > 0)
            case.met += [(FAR, -NO_TRIANGLE)] * 4
            # A face is a little wider than it is, so that no ray slips past.
            sure += [case] * all(abs(inside) > 2e-3 for *_, inside in met)
        self.assertGreater(len(sure), 0.9 * len(cases))
        return sure

    def test_a_cut_out_covers_and_casts_by_its_alpha_until_it_is_far(self):
        for look in ("goanna", "natural"):
            cases = self.flagged("""
                seen bool covers = passes_alpha_test(pixel, ray);
                seen bool casts = is_solid_at(pixel.triangle, f.hit.position, ray.direction);
                """, GRANULAR, look=look, include=["cut_out.glsl", "shadow_ray.glsl"])
            with self.subTest(look):
                self.assert_modelled(cases, covers)
                self.assert_modelled(cases, casts)

    def test_a_pixel_that_is_just_half_covered_is_cut_out(self):
        cases = self.flagged("""
            given_alpha = one_in(4) ? 0.5 : pick(0.0, 0.5);
            seen float alpha = given_alpha;
            seen bool covers = passes_alpha_test(pixel, ray);""", helpers="""
            float given_alpha;
            #define sample_alpha(footprint, uv) given_alpha
            #include "cut_out.glsl"
            """, settings={"lod_flatten_near": 0, "lod_flatten_far": 8})
        self.assert_modelled(cases, lambda case: {
            "covers": case.alpha > (1 - flatness(case, case.f.triangle, case.f.range)) / 2})

    def test_a_granular_cut_out_has_its_holes_where_its_art_is_shifted_to(self):
        self.assert_modelled(self.flagged("""
            f.layer = load_layer(f.triangle.flags);
            seen Fragment granular = f;
            seen float alpha = finest_alpha(f.triangle, f.hit.position);
            """, GRANULAR, include=["bvh_ray.glsl"]), lambda case: {
                "alpha": finest_alpha(case, detail_shift(case, case.granular))})

    def test_a_hole_reaches_to_the_very_edge_of_its_texel(self):
        self.assert_modelled(self.cases("""
            seen vec2 uv = floor(pick2(1.0, 8.0)) / 8.0 * JUST_UNDER_ONE;
            Triangle triangle = own.triangle;
            triangle.u = vec4(0.0, 0.0, 0.0, uv.x);
            triangle.v = vec4(0.0, 0.0, 0.0, uv.y);
            seen float alpha = finest_alpha(triangle, vec3(0.0));""", trace=1), lambda case: {
                "alpha": case.art.nearest(case.art.mips[0], case.uv).albedo.a / 255})

    def test_a_face_stops_each_kind_of_traced_ray_or_lets_it_by(self):
        for look in ("goanna", "natural"):
            with self.subTest(look):
                self.assert_modelled(self.flagged("""
                    seen uint state = maybe(RAY_IS_STRAIGHT, 2) | maybe(RAY_IS_SHARP, 2) |
                                      maybe(RAY_SEEKS_LAMP, 3);
                    TracedRay traced = new_ray(ray.origin, -f.to_eye, vec3(1.0), state);
                    seen bool stopped = stops(traced, meet_plane(traced, pixel.triangle));
                    """, look=look, trace=1), stops)

    def test_a_walk_leaps_to_the_first_cell_with_faces_and_tries_the_sides_that_it_crosses(self):
        source = random.Random(1)
        nodes = [tuple(source.randrange(low, low + 38) for low in (-19, -19, 2)) for _ in range(16)]
        cases = self.cases("""
            TracedRay ray = pick_traced(uint(224 + number), 90.0);
            ray.start = one_in(4) ? pick(0.0, 1.0) * pick(0.0, 60.0) : 0.0;
            ray.reach = one_in(4) ? pick(0.0, 20.0) : FAR_NODES;
            seen TracedRay ray;
            seen Grid grid = pass.wave.grid;
            GridWalk walk;
            GridRay through = grid_ray(ray, walk);
            seen float end = through.end;
            seen GridWalk entered = walk;
            Groups groups = next_groups(through, walk, Groups(0, 0u));
            seen GridWalk walk;
            seen bool has_list = groups.list != 0;
            seen uint offsets = groups.offsets;
            bool has_more;
            seen uint of_no_group = first_in_group(ray, Groups(groups.list, 0u), FAR_NODES,
                                                   Meeting(NO_TRIANGLE, -1.0), has_more).rank;
            """, trace=1, helpers=AIMED, objects=of_art(
                [{**WALL, "cells": 12}, *({"at": at} for at in nodes)]))
        self.assert_modelled(cases, mirrored_ray, 1e-5)
        self.assert_modelled(cases, lambda case: first_groups(case, nodes), 1e-5)
        self.assertEqual({case.of_no_group for case in cases}, {NO_TRIANGLE})

    def test_a_ray_through_an_edge_leaves_a_cube_along_one_axis(self):
        def model(case):
            ranges = (case.cell + case.side - case.origin) / case.way
            axis = ranges.index(min(ranges))
            reached = floor(case.origin + case.way * min(ranges))
            return {"left": {"range": min(ranges), "entry_shift": axis, "cell": [
                own + case.side if i == axis else min(reached[i], own + case.side - 1)
                for i, own in enumerate(case.cell)]}}

        self.assert_modelled(self.cases("""
            seen ivec3 cell = ivec3(pick3(0.0, 9.0));
            seen vec3 origin = vec3(cell) + floor(pick3(0.0, 2.0)) / 2.0;
            seen vec3 way = floor(pick3(1.0, 3.0));
            seen int side = 1 + pick_below(4);
            seen GridWalk left = leave_cube(
                GridRay(origin, way, 1.0 / way, ivec3(0), 0, 0u, uvec3(0u, 1u, 2u), 0.0), cell,
                side);""", trace=1), model, 0)

    def test_a_face_of_the_grid_is_a_little_wider_than_its_triangle_or_parallelogram(self):
        def model(case):
            given = [affine(edge, case.target) for edge in (case.second, case.third)]
            weights = [1 - sum(given), *given]
            slack = SLACK * sum(map(abs, (*case.second.xyz, *case.third.xyz)))
            is_second = case.apex < 3 and weights.pop(case.apex) < 0
            is_inside = all(-slack <= weight <= 1 + slack for weight in weights)
            return {"rank": case.id + is_second if is_inside else NO_TRIANGLE}

        self.assert_modelled(self.cases("""
            seen uint id = pick_pixel().triangle;
            seen uint apex = uint(pick_below(4));
            vec4 plane = triangle_field(id, 0);
            seen vec4 second = triangle_field(id, 4);
            seen vec4 third = triangle_field(id, 5);
            vec2 weights = floor(pick2(0.0, 3.0)) / 2.0 + pick2(-5e-4, 5e-4);
            seen vec3 target = (vec3(0.0, weights) - vec3(plane.w, second.w, third.w)) *
                               inverse(mat3(plane.xyz, second.xyz, third.xyz));
            seen uint rank = meet_face(new_ray(target + plane.xyz, -plane.xyz, vec3(1.0), 0u),
                                       id | apex << GRID_SHAPE_SHIFT).rank;""", trace=1), model, 0)

    def test_of_faces_within_a_tie_of_the_last_only_those_of_lower_rank_are_ahead(self):
        def model(case):
            last, met = case.last, case.met
            return {"ahead": met.range > last.range + (-TIE if met.rank < last.rank else TIE),
                    "fresh": dict(triangle=0, range=-TIE, start=0, reach=FAR, target=NO_TRIANGLE)}

        self.assert_modelled(self.cases("""
            seen Meeting last = Meeting(pick_below(4) | maybe(RAY_MET_BACK, 2), pick(0.0, 4.0));
            seen Meeting met = Meeting(pick_below(4) | maybe(RAY_MET_BACK, 2),
                                       last.range + pick(-1e-3, 1e-3));
            seen TracedRay fresh = new_ray(vec3(0.0), vec3(0.0), vec3(1.0), 0u);
            TracedRay ray = fresh;
            ray.triangle = triangle_of(last);
            ray.state = last.rank & RAY_MET_BACK | maybe(RAY_IS_SHARP, 2);
            ray.start = last.range;
            seen bool ahead = is_ahead(ray, met);""", trace=1), model, 0)

    def test_faces_in_one_place_or_one_cell_are_met_in_order_by_the_grid_and_the_bvh(self):
        count = 2 + 1 + 3 * 2 + 12 * 2 + 9 * 12
        for name, variables in {"grid": {}, "BVH": BY_BVH}.items():
            with self.subTest(name), mock.patch.dict(os.environ, variables):
                cases = self.searched(crowd(), count, f"""
                    uint id = uint(2 + pick_below(one_in(2) ? 31 : {count - 2}));
                    TracedRay ray = pick_traced(id, 4.0);
                    ray.state = maybe(RAY_IS_STRAIGHT, 2);
                    float range = meet_plane(ray, id).range;
                    bool is_short = one_in(4) && range > 0.0 && range < 9.0;
                    ray.reach = is_short ? range + TIE_NODES * (pick_below(2) - 0.5) : FAR_NODES;
                    """)
                self.assert_modelled(cases, lambda case: {
                    "ranks": [-rank for _, rank in case.met[:4]]}, 0)

    def test_a_bvh_of_one_leaf_stops_a_ray_unless_it_is_not_wanted(self):
        with mock.patch.dict(os.environ, BY_BVH):
            cases = self.cases("""
                seen bool is_wanted = one_in(2);
                TracedRay ray = new_ray(shot.camera.eye, pick_near(shot.camera.forward, 0.5),
                                        vec3(1.0), 0u);
                seen bool meets = traced_on(ray, is_wanted).triangle != NO_TRIANGLE;
                """, trace=1, objects=of_art([WALL]))
        self.assertEqual({(case.is_wanted, case.meets) for case in cases}, {(0, 0), (1, 1)})

    def test_traced_rays_meet_what_a_search_of_every_triangle_does(self):
        for spread in (4, 20, 100):
            with self.subTest(spread):
                cases = self.searched([WALL, *boxes(16, spread)], 2 + 12 * 16, f"""
                    Ray aimed = pick_ray(uint(2 + pick_below(12 * 16)), 4.0 * {spread});
                    TracedRay ray =
                        new_ray(aimed.origin, normalize(aimed.direction), vec3(1.0), 0u);
                    ray.reach = one_in(3) ? pick(0.0, 2.0 * {spread}) : FAR_NODES;""")
                self.assert_modelled(cases, lambda case: {
                    "ranges": [own for own, _ in case.met[:4]]}, 1e-4 * spread)
