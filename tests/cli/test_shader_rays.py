"""Which face stops a ray or covers a pixel, against models."""

import random

from functions import OBJECTS, FunctionTest
from godot_scenes import dot
from harness import ROOT
from models import (BLENDED, CUT_OUT, FAR, FLAT_COLOUR, affine, detail_shift, flatness, is_hull,
                    length, tier_of)

HAS_HOLES, NO_SHADOW, HOLDS_LAMP = 1 << 18, 1 << 23, 1 << 26
STRAIGHT, SHARP, SEEKS_LAMP = 1 << 16, 1 << 17, 1 << 19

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
FLAGGED = """
    Pixel pixel = pick_pixel();
    more_flags = maybe(TRIANGLE_CUT_OUT, 2) | maybe(TRIANGLE_HAS_HOLES, 2) |
                 maybe(TRIANGLE_BLENDED, 3) | maybe(TRIANGLE_CASTS_NO_SHADOW, 4) |
                 maybe(TRIANGLE_HOLDS_LAMP, 4) | maybe(TRIANGLE_FLAT_COLOUR, 9) |
                 maybe(uint(1 + pick_below(2)) << TRIANGLE_TIER_SHIFT, 2);
    seen Ray ray = pick_ray(pixel.triangle, 30.0);
    seen Fragment f = fragment_along(pixel, ray);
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
    return {"casts": not f.triangle.flags & CUT_OUT or finest_alpha(case) >= 0.5}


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


def boxes(count, spread):
    source = random.Random(1)
    return [{"name": f"box{i}", "size": [source.uniform(0.5, spread / 4) for _ in range(3)],
             "at": [spread * source.uniform(least, least + 2) for least in (-1, -1, 1)],
             "turn": [source.uniform(0, 90) * (i % 2) for _ in range(3)]} for i in range(count)]


def met_by(ray, faces):
    """Each face's range, and how far inside its nearest edge the ray is, in nodes."""
    for face in faces:
        distance = -affine(face.plane, ray.origin) / dot(face.plane.xyz, ray.direction)
        edges = (face.second, face.third, (0, 0, 0, 1) - face.second - face.third)
        at = ray.origin + ray.direction * distance
        if 0 < distance <= ray.reach:
            yield distance, min(affine(edge, at) / length(edge.xyz) for edge in edges)


class Rays(FunctionTest):
    def flagged(self, body, more="", **options):
        detail = (ROOT / "refrender/shaders/lib/detail.glsl").read_text()
        self.put("given/detail.glsl", detail + MORE_FLAGS + more)
        return self.cases(FLAGGED + body + "more_flags = 0u;", "--shaders", "given",
                          texel=veiled_texel, **options)

    def test_a_cut_out_covers_and_casts_by_its_alpha_until_it_is_far(self):
        for look in ("goanna", "natural"):
            cases = self.flagged("""
                seen bool covers = passes_alpha_test(pixel, ray);
                seen bool casts = is_solid_at(pixel.triangle, f.hit.position, ray.direction);
                """, look=look, include=["cut_out.glsl", "shadow_ray.glsl"])
            with self.subTest(look):
                self.assert_modelled(cases, covers)
                self.assert_modelled(cases, casts)

    def test_a_granular_cut_out_has_its_holes_where_its_art_is_shifted_to(self):
        self.assert_modelled(self.flagged("""
            f.layer = load_layer(f.triangle.flags);
            seen Fragment granular = f;
            seen float alpha = finest_alpha(f.triangle, f.hit.position);
            """, "#define load_layer load_granular\n", include=["bvh_ray.glsl"]), lambda case: {
                "alpha": finest_alpha(case, detail_shift(case, case.granular))})

    def test_a_face_stops_each_kind_of_traced_ray_or_lets_it_by(self):
        for look in ("goanna", "natural"):
            with self.subTest(look):
                self.assert_modelled(self.flagged("""
                    seen uint state = maybe(RAY_IS_STRAIGHT, 2) | maybe(RAY_IS_SHARP, 2) |
                                      maybe(RAY_SEEKS_LAMP, 3);
                    TracedRay traced = new_ray(ray.origin, -f.to_eye, vec3(1.0), state);
                    seen bool stopped = stops(traced, meet_plane(traced, pixel.triangle));
                    """, look=look, trace=1), stops)

    def test_traced_rays_meet_what_a_search_of_every_triangle_does(self):
        for spread in (4, 20, 100):
            objects = [{**each, "material": "art"} for each in OBJECTS[:1] + boxes(16, spread)]
            count = 2 + 12 * 16
            cases = self.cases(f"""
                uint id = uint(min(number, {count - 1}));
                seen vec4 plane = triangle_field(id, 0);
                seen vec4 second = triangle_field(id, 4);
                seen vec4 third = triangle_field(id, 5);
                Ray aimed = pick_ray(uint(2 + pick_below({count - 2})), 4.0 * {spread});
                TracedRay ray = new_ray(aimed.origin, normalize(aimed.direction), vec3(1.0), 0u);
                ray.reach = one_in(3) ? pick(0.0, 2.0 * {spread}) : FAR_NODES;
                seen TracedRay ray;
                vec4 ranges;
                for (int i = 0; i < 4; i++) {{
                    ray = traced_on(ray, ray.triangle != NO_TRIANGLE);
                    ranges[i] = ray.range;
                }}
                seen vec4 ranges;""", trace=1, objects=objects)
            for case in cases:
                case.met = sorted(met_by(case.ray, cases[:count]))
            # A face is a little wider than it is, so that no ray slips past.
            sure = [case for case in cases if all(abs(inside) > 2e-3 for _, inside in case.met)]
            with self.subTest(spread):
                self.assertGreater(len(sure), 0.9 * len(cases))
                self.assert_modelled(sure, lambda case: {"ranges": (
                    [own for own, inside in case.met if inside > 0] + [FAR] * 4)[:4]},
                    1e-4 * spread)
