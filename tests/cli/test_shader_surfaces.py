"""From a ray to a decoded surface, against models."""

import math
import sys

from functions import ART_SIZE, CURVED, OBJECTS, TRIANGLES, FunctionTest
from godot_scenes import ONE, ZERO, Vec, clamp, cross, dot, linear, mirrored, mix, unit
from harness import ROOT
from models import (BLENDED, CUT_OUT, FAR, FLAT_COLOUR, HAS_NORMAL, HAS_SPECULAR, IS_CLOTH,
                    affine, blended, bytes_of, changed, detail_shift, flatness, haze, hit_on,
                    is_hull, length, luma, smooth, tier_of)

sys.path.insert(0, str(ROOT / "scripts"))

from reference.material import METALS  # noqa: E402

TIER_COLOURS = [(1, 1, 1), (0.05, 0.15, 1), (0.05, 0.8, 0.05), (1, 0.9, 0.05), (1, 0.25, 0),
                (0.6, 0, 0.1)]


def attributes(case, weights):
    def mean(member):
        return sum(getattr(corner, member) * weight
                   for corner, weight in zip((case.a, case.b, case.c), weights))

    normal, tangent = unit(mean("normal")), mean("tangent")
    right = unit(tangent.xyz - normal * dot(normal, tangent.xyz))
    side = dot(case.f.hit.face_normal, case.f.triangle.plane.xyz)
    return {"frame": (right, cross(normal, right) * math.copysign(1, tangent.w), normal * side),
            "tint": mean("tint")}


def fragment(case):
    f, ray = case.f, case.ray
    second = clamp(affine(case.second, f.hit.position))
    third = clamp(affine(case.third, f.hit.position), 0, 1 - second)
    weights = Vec(1 - second - third, second, third)
    return {"f": {"hit": hit_on(case, f.triangle, ray), "to_eye": -unit(ray.direction),
                  "range": length(f.hit.position - ray.origin), "weights": weights,
                  "attributes": attributes(case, weights), "shadow_mask": (0, 0),
                  "footprint": case.art.footprint(f.layer, f.hit), "range_behind": FAR,
                  "path_in_front": 0},
            "plain": dict(
                position=f.hit.position, normal=f.attributes.frame[2], albedo=ONE, roughness=1,
                metal=0, specular=0.2, metal_f0=-ONE, emission=ZERO, backlight=ZERO, porosity=0.35,
                occlusion=1, crown_shade=0, rim=0, mirror=0, alpha=1, transmittance=ZERO, height=-1,
                relief={"mip": {"first_texel": 0, "size": (0, 0)}, "presence": 0, "depth": 0,
                        "uv": (0, 0), "height": 0},
                shadows_itself=False, is_lit=True, takes_rain=False, has_even_fill=False,
                ignores_node_light=False)}


def decoded(case):
    f, texel, settings = case.f, case.texel, case.settings
    bumpy, shiny = bool(f.layer.flags & HAS_NORMAL), bool(f.layer.flags & HAS_SPECULAR)
    albedo = texel.albedo.rgb * f.attributes.tint.rgb
    tilt = (texel.normal_map.xy * 2 - 1) * (bumpy * settings.normal * f.layer.normal_gain)
    local = (*tilt, math.sqrt(max(1 - dot(tilt, tilt), 0)))
    f0, blue, glow = texel.categories
    specular = 0.5 if f0 >= 230 else min(math.sqrt(f0 / 255 / 0.16), 1)
    return changed(
        case.plain, albedo=albedo, metal_f0=albedo, rim=bool(f.layer.flags & IS_CLOTH),
        normal=unit(sum(axis * part for axis, part in zip(f.attributes.frame, local))),
        occlusion=clamp(mix(1, texel.normal_map.b, bumpy * settings.ao)),
        roughness=max(mix(1, 1 - texel.smoothness, shiny * settings.roughness), 0.04),
        specular=max(mix(0.2, specular, shiny * settings.specular), 0),
        metal=clamp((f0 >= 230) * shiny * settings.specular),
        porosity=mix(0.35, blue / 65 * (blue < 65), shiny),
        backlight=albedo * (max(blue - 65, 0) / 190 * shiny * settings.sss),
        emission=albedo * (glow % 255 / 255 * shiny * settings.emission))


def flattened(case, near, share):
    f, mean, settings = case.f, case.averages, case.settings
    flags, tint = f.triangle.flags, f.attributes.tint.rgb
    cover = mean.coverage if flags & CUT_OUT and not case.is_natural else 1
    albedo = tint if flags & FLAT_COLOUR else mean.colour * tint * cover
    mapped = bool(f.layer.flags & HAS_SPECULAR and not flags & FLAT_COLOUR)
    far = dict(albedo=albedo, metal_f0=albedo, normal=f.attributes.frame[2], occlusion=1,
               backlight=near.backlight * case.is_natural,
               emission=mean.emission * tint * (mapped * settings.emission),
               specular=mix(0.2, mean.specular, mapped * settings.specular),
               metal=mean.metal * mapped * settings.specular,
               roughness=mix(1, mean.roughness, mapped * settings.roughness))
    own = blended(near, share, **far)
    gain = 0 if case.is_natural else settings.normal * f.layer.normal_gain
    return changed(own, normal=unit(own.normal), roughness=min(
        math.sqrt(own.roughness ** 2 + share * mean.normal_variance * gain ** 2), 1))


def surface(case):
    f = case.f
    own = flattened(case, decoded(case), flatness(case, f.triangle, f.range))
    if case.is_natural and tier_of(f.triangle) and not f.triangle.flags & BLENDED:
        is_closed = f.triangle.flags & CUT_OUT and is_hull(case, f)
        kept, lit = mix(0.54, 1, case.averages.coverage) if is_closed else 1, f.attributes.tint.a
        own = changed(own, crown_shade=1 - lit, albedo=own.albedo * kept,
                      specular=own.specular * lit * math.sqrt(kept))
    stale = clamp((255 - case.freshness) / (255 - 96)) * case.settings.stale_strength
    shade = 0.65 + dot(f.hit.face_normal.xy, (0.15, 0.35))
    return {"surface": blended(own, stale, albedo=luma(own.albedo)),
            "hull": is_hull(case, f), "haze": haze(case, f.range),
            "coded": Vec(*TIER_COLOURS[tier_of(f.triangle)]) * shade}


def wet(case):
    dry = case.dry
    rain = case.settings.wetness * max(dry.face_normal.y, 0) * smooth(0.55, 0.9, case.light.sky)
    rain *= dry.takes_rain
    soaked = rain * (1 - smooth(0.75, 1, dry.height) / 2)
    darkened = 1 - soaked * (0.1 + 0.18 * dry.porosity)
    puddle = (dry.height >= 0) * (1 - smooth(0.2, 0.35, dry.height)) * smooth(0.8, 1, rain)
    return {"wet": changed(
        dry, albedo=dry.albedo * darkened, metal_f0=dry.metal_f0 * darkened,
        roughness=mix(mix(dry.roughness, 0.32, soaked * (0.8 - 0.4 * dry.porosity)), 0.06, puddle),
        specular=mix(mix(dry.specular, 0.4, soaked / 2), math.sqrt(0.02 / 0.16), puddle),
        normal=unit(mix(dry.normal, dry.face_normal, puddle)))}


class Basics(FunctionTest):
    def test_the_small_functions_are_their_closed_forms(self):
        def model(case):
            v = case.v
            return {"each": v.map(clamp), "one": clamp(v.x), "fifth": v.x ** 5, "most": max(v),
                    "luma": luma(v), "bytes": bytes_of(case.word), "share": case.bytes.x / 255,
                    "normalized": case.tiny / max(length(case.tiny), 1e-9)}

        self.assert_modelled(self.cases("""
            seen vec3 v = pick3(-1.0, 2.0);
            seen vec3 each = saturate(v);
            seen float one = saturate(v.x);
            seen float fifth = pow5(v.x);
            seen float most = strongest(v);
            seen float luma = dot(v, LUMA_WEIGHTS);
            seen uint word = pick_bits();
            seen vec4 bytes = bytes_of(word);
            seen float share = bytes.x * PER_BYTE;
            seen vec3 tiny = v * exp2(pick(-36.0, -24.0)) * float(number > 0);
            seen vec3 normalized = safe_normalize(tiny);"""), model, 1e-6)

    def test_the_records_hold_the_scenes_layers_and_corners(self):
        def model(case):
            is_node, is_curved = 2 <= case.id < 14, case.id == TRIANGLES - 1
            tint = (Vec(*OBJECTS[1]["tint"]) / 255).map(linear) if is_node else ONE
            return {"corner": {"tint": (*tint, 1)} | ({} if is_curved else {"normal": case.plane}),
                    "art_layer": {"size": ART_SIZE, "art_size": ART_SIZE, "depth": 0.05,
                                  "last_mip": 4},
                    "glow_layer": {"depth": 0}, "limbs_bounds": OBJECTS[2]["uv"]}

        cases = self.cases("""
            seen uint id = uint(number % TRIANGLES);
            Triangle triangle = load_triangle(id);
            seen vec3 plane = triangle.plane.xyz;
            seen Corner corner = corner_of(triangle.corners[number % 3]);
            seen Layer art_layer = load_layer(triangle.flags);
            seen Layer glow_layer = load_layer(load_triangle(uint(TRIANGLES)).flags);
            seen vec4 limbs_bounds = load_triangle(14u + id % 12u).uv_bounds;
            """, glowing=[{"name": "glow", "at": [0, 3, 6]}])
        self.assert_modelled(cases, model)
        self.assert_all_near(
            sorted({case.corner.normal for case in cases if case.id == TRIANGLES - 1}),
            sorted(mirrored(unit(corner["normal"])) for corner in CURVED))

    def test_a_pixels_ray_goes_through_its_centre_in_either_projection(self):
        def model(case):
            camera = case.shot.camera
            x, y = case.at + 0.5 - Vec(camera.width, camera.height) / 2
            origin = camera.eye + camera.origin_per_x * x + camera.origin_per_y * y
            return {"world": case.shot.origin + origin, "ray": {
                "origin": origin,
                "direction": (camera.forward + camera.direction_per_x * x
                              + camera.direction_per_y * y)}}

        for lens in ({"fov": 8}, {"height": 0.5}):
            with self.subTest(lens):
                self.assert_modelled(self.cases("""
                    seen ivec2 at = pick_pixel().at;
                    seen Ray ray = pixel_ray(at);
                    seen vec3 world = world_position(ray.origin);
                    """, camera={"eye": [0.3, 0.2, -4], "look_at": [0, 0, 0], **lens}), model)


class Surfaces(FunctionTest):
    def test_a_ray_meets_its_triangle(self):
        objects = [{**each, "material": "art"} for each in OBJECTS]
        objects[1]["uv"] = [1, 0, 0, 1]  # a mirrored image has a frame of the other hand
        self.assert_modelled(self.cases("""
            Pixel pixel = pick_pixel();
            seen Ray ray = pick_ray(pixel.triangle, 40.0);
            seen Fragment f = fragment_along(pixel, ray);
            seen vec4 second = triangle_field(pixel.triangle, 4);
            seen vec4 third = triangle_field(pixel.triangle, 5);
            seen Corner a = corner_of(f.triangle.corners.x);
            seen Corner b = corner_of(f.triangle.corners.y);
            seen Corner c = corner_of(f.triangle.corners.z);
            seen Surface plain = plain_surface(f);""", objects=objects), fragment)

    def test_a_ray_along_a_plane_meets_it_between_the_near_and_far_limits(self):
        def model(case):
            descent = case.descent if abs(case.descent) >= 1e-9 else 1e-9
            return {"hit": {"depth": clamp(case.height / descent, 1 / 32, FAR),
                            "face_normal": (0, 0, math.copysign(1, case.height))}}

        self.assert_modelled(self.cases("""
            Triangle level = own.triangle;
            level.plane = vec4(0.0, 0.0, 1.0, 0.0);
            seen float height = pick(-1.0, 1.0) * exp2(pick(-36.0, -8.0));
            seen float descent = pick(-3e-9, 3e-9) * float(!one_in(4));
            seen Hit hit = hit_triangle(level, Ray(vec3(0, 0, height), vec3(1, 0, -descent)));
            """), model)

    def test_a_material_is_told_its_pixel_its_depth_and_its_side(self):
        def model(case):
            f = case.f
            return {"place": (*(f.pixel.at + 0.5), 1 / 32 / f.hit.depth, 1 / f.hit.depth),
                    "is_front": dot(f.ray.direction, f.triangle.plane.xyz) < 0}

        self.assert_modelled(self.cases("""
            seen Fragment f = pick_fragment(9.0);
            evaluate_material(f);
            seen vec4 place = gl_FragCoord;
            seen bool is_front = gl_FrontFacing;"""), model)

    def test_a_plain_surface_shades_no_sun_and_a_helper_has_nothing_behind_it(self):
        self.assert_modelled(self.cases("""
            Fragment f = own;
            f.pixel.is_helper = true;
            seen SunInRelief sun = default_relief_shadow(f, plain_surface(f), pick_condition());
            seen vec3 lying_behind = radiance_behind(f, 0);"""), lambda case: {
                "sun": {"passed": 1, "traced_share": 0}, "lying_behind": ZERO})

    def test_a_layer_is_shifted_and_filtered(self):
        def model(case):
            f, texel = case.f, case.art.sample(case.f.footprint, case.uv)
            return {"texel": texel, "alpha": texel.albedo.a, "shift": detail_shift(case, f),
                    "height": case.art.bilinear(f.footprint.finer, case.uv).normal.a / 255,
                    "footprint": case.art.footprint(f.layer, f.hit), "taps_without_mips": 1,
                    "taps_with_one": case.footprint.taps}

        self.assert_modelled(self.cases("""
            seen Fragment f = pick_fragment(60.0);
            seen vec2 uv = pick2(-1.0, 2.0);
            seen Footprint footprint = footprint_of(f.layer, f.hit);
            Layer lone = f.layer;
            lone.last_mip = 0;
            seen int taps_without_mips = footprint_of(lone, f.hit).taps;
            lone.last_mip = 1;
            seen int taps_with_one = footprint_of(lone, f.hit).taps;
            seen Texel texel = sample_layer(f.footprint, uv);
            seen float alpha = sample_alpha(f.footprint, uv);
            seen float height = sample_height(f.footprint.finer, uv);
            seen vec2 shift = detail_shift(f.triangle, f.layer, f.hit.position, f.hit.uv);
            """), model)

    def test_a_tile_between_two_nodes_takes_the_shift_of_the_higher(self):
        self.assert_modelled(self.cases("""
            Fragment f = pick_fragment(9.0);
            f.triangle.flags &= TRIANGLE_LAYER_MASK;
            f.layer.flags |= LAYER_TAKES_DETAIL;
            f.hit.position += pick3(0.46, 0.5);
            seen Fragment f;
            seen vec2 shift = detail_shift(f.triangle, f.layer, f.hit.position, f.hit.uv);
            """), lambda case: {"shift": detail_shift(case, case.f)})

    def test_taps_are_read_on_the_side_where_the_footprint_puts_them(self):
        def model(case):
            texel = case.art.sample(case.footprint, case.uv)
            return {"texel": texel, "alpha": texel.albedo.a}

        self.assert_modelled(self.cases("""
            Footprint footprint = pick_fragment(60.0).footprint;
            footprint.first_tap = footprint.tap_step;
            seen Footprint footprint;
            seen vec2 uv = pick2(0.0, 1.0);
            seen Texel texel = sample_layer(footprint, uv);
            seen float alpha = sample_alpha(footprint, uv);"""), model)

    def test_just_on_a_mip_the_one_before_is_the_finer(self):
        self.assert_modelled(self.cases("""
            seen int level = 1 + number % 4;
            Hit hit = own.hit;
            hit.uv_per_x = vec2(1 << level, 0) / own.layer.size;
            hit.uv_per_y = vec2(0, 1 << level) / own.layer.size;
            seen Footprint footprint = footprint_of(own.layer, hit);"""), lambda case: {
                "footprint": {"finer": case.art.mips[case.level - 1], "coarseness": 1,
                              "coarser": case.art.mips[case.level], "taps": 1}})

    def test_every_byte_is_decoded_and_strengths_past_1_meet_the_limits(self):
        cases = self.cases("""
            Fragment f = pick_fragment(9.0);
            f.triangle.flags &= TRIANGLE_LAYER_MASK;
            f.layer.flags |= LAYER_HAS_SPECULAR;
            seen Fragment f;
            seen Texel texel = Texel(vec4(pick3(0.2, 1.0), 1.0), vec4(pick3(0.0, 1.0), 1.0),
                                     pick_share(), vec3(number));
            seen Surface plain = plain_surface(f);
            seen Surface surface = decode_surface(f, texel);
            Surface mapped = plain;
            decode_normal_map(mapped, f.layer, texel, f.attributes.frame);
            seen vec3 mapped_normal = mapped.normal;
            """, settings={"normal": 1.4, "ao": 1.5, "roughness": 1.2, "specular": 2.5})
        self.assert_modelled(cases, lambda case: {"surface": decoded(case)})
        # To the bit, or a near face would change when far tiers come into the shot.
        self.assert_modelled(cases, lambda case: {"mapped_normal": case.surface.normal}, 0)

    def test_a_texel_is_decoded_and_flattens_with_distance(self):
        for look in ("goanna", "natural"):
            with self.subTest(look):
                self.assert_modelled(self.cases("""
                    Fragment f = pick_fragment(40.0);
                    f.triangle.flags |= maybe(1u << TRIANGLE_TIER_SHIFT, 2) *
                                        uint(tier_of(f.triangle) == 0);
                    seen Fragment f;
                    seen Texel texel = sample_layer(f.footprint, f.hit.uv);
                    seen Averages averages = load_averages(f.layer);
                    seen float freshness = light_of_corner(f.triangle.corners.x).a;
                    seen Surface plain = plain_surface(f);
                    seen Surface surface = decode_surface(f, texel);
                    seen bool hull = is_hull(f.triangle, f.hit.position);
                    seen float haze = haze_share(f.range);
                    seen vec3 coded = tier_colour(f.triangle, f.hit.face_normal);
                    """, look=look, settings={"haze": 30, "lod_flatten_near": 8}), surface)

    def test_the_full_standard_has_fresnels_reflectance_for_eight_metals(self):
        def model(case):
            named = METALS.get(case.f0_byte)
            indices = [complex(n, k) for n, k in zip(*named)] if named else []
            fresnel = Vec(*(abs((n - 1) / (n + 1)) ** 2 for n in indices)) if named else ONE
            return {"reflectance": case.albedo * mix(ONE, fresnel, 0.9),
                    "specular": mix(1, math.sqrt(case.f0_byte / 255 / 0.16), 0.9)}

        self.assert_modelled(self.cases("""
            seen int f0_byte = 228 + number % 12;
            seen vec3 albedo = pick3(0.5, 1.0);
            seen vec3 reflectance = metal_reflectance(float(f0_byte), albedo);
            seen float specular = dielectric_specular(float(f0_byte));
            """, settings={"labpbr_full": 0.9}), model)

    def test_haze_may_end_within_a_node_and_roughness_ends_at_1(self):
        self.assert_modelled(self.cases("""
            seen float range = pick(0.0, 0.6);
            seen float haze = haze_share(range);
            Surface rough = plain_surface(own);
            seen float given = pick(0.5, 2.5);
            rough.roughness = given;
            finish_surface(rough);
            seen float roughness = rough.roughness;""", settings={"haze": 0.5}), lambda case: {
                "haze": haze(case, case.range), "roughness": min(case.given, 1)})

    def test_a_metal_reflects_its_albedo_unless_told_and_infinity_is_no_nan(self):
        def model(case):
            given = case.given
            return {"finished": changed(
                given, roughness=1 if case.is_endless else given.roughness, specular=0,
                metal_f0=given.albedo if case.is_open else given.metal_f0)}

        self.assert_modelled(self.cases("""
            seen bool is_open = one_in(2);
            seen bool is_endless = one_in(2);
            seen Surface given = pick_surface(pick_fragment(9.0));
            Surface finished = given;
            if (is_open) finished.metal_f0 = plain_surface(own).metal_f0;
            if (is_endless) finished.roughness = finished.specular = uintBitsToFloat(0x7F800000u);
            finish_surface(finished);
            finished.specular = 0.0;
            seen Surface finished;"""), model)

    def test_a_far_face_keeps_its_texture_for_even_one_traced_sample(self):
        self.assert_modelled(self.cases("""
            Triangle far = own.triangle;
            far.flags |= 1u << TRIANGLE_TIER_SHIFT;
            seen float share = flatness(far, 100.0);""", look="natural", trace=1), lambda case: {
                "share": 0})

    def test_rain_soaks_and_floods(self):
        self.assert_modelled(self.cases("""
            Surface dry = pick_surface(pick_fragment(9.0));
            dry.face_normal = pick_near(vec3(0.0, 1.0, 0.0), one_in(4) ? 2.0 : 0.4);
            seen Surface dry;
            seen NodeLight light = pick_light();
            seen Surface wet = rained_on(dry, light);"""), wet)
