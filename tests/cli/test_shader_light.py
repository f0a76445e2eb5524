"""The sky, each look's light, and the rays for shadows and mirrors, against models."""

import math
from types import SimpleNamespace

import daylight
from daylight import Surroundings, dome_share, has_scenery
from functions import OBJECTS, PIXEL_RADIANS, TRIANGLES, FunctionTest
from godot_scenes import ONE, ZERO, Vec, clamp, dot, mirrored, mix, unit
from models import (CUT_OUT, FAR, OFFSET, affine, colour_of, falloff, haze, length, luma, reflected,
                    smooth, tier_of, water)
from shading import material

OPEN = SimpleNamespace(block=0, sky=1, occlusion=1)
LAMPS = [{"at": [0.9, 1.2, 3.2], "level": 6}, {"at": [-1, -0.6, 5.5], "level": 4},
         {"at": [2, 2, 7], "level": 9}]
SCENE = {"look": "natural", "sky": "afternoon", "lamps": LAMPS}

# In place of gathered.glsl.
GATHERED = "vec4 gathered;\nvec4 gathered_light(int condition) { return gathered; }\n"

# After that, so for mirrors alone: a triangle may lack its corners, as an unseen far one does.
BARE = """
bool are_bare = false;
Triangle load_maybe_bare(uint id) {
    Triangle triangle = load_triangle(id);
    triangle.corners *= int(!are_bare);
    triangle.plane.w *= float(!are_bare);
    return triangle;
}
#define load_triangle load_maybe_bare
"""

# In place of a material's own.
RELIEF = """
SunInRelief relief;
SunInRelief relief_shadow(Fragment f, Surface surface, Condition condition) { return relief; }
"""


def sky(case):
    way, own = case.way, case.condition
    return {"seen_sky": daylight.sky_seen(case, way, own, False),
            "mirrored": daylight.sky_seen(case, way, own, True),
            "light": daylight.sky_light(case, way, own), "haze": daylight.clear_sky(way, own)}


def sky_mirrored(case):
    """A helper's has no clouds."""
    if not has_scenery(case.condition) and not case.surface.mirror:
        return daylight.sky_light(case, case.way, case.condition)
    if case.f.pixel.is_helper and case.way.y > 0:
        return daylight.clear_sky(case.way, case.condition)
    return daylight.sky_seen(case, case.way, case.condition, True)


def response(case):
    surface, (of_f0, of_f90) = case.surface, case.fit
    lost, f0 = 1 / (of_f0 + of_f90) - 1, 0.16 * surface.specular ** 2
    plain, metal = Vec(f0, min(49.5 * f0, 1)) * (1 + f0 * lost), 1 + surface.metal_f0 * lost
    facing = mix(ONE * plain.x, surface.metal_f0 * metal, surface.metal)
    edge = mix(ONE * plain.y, metal, surface.metal)
    diffuse = surface.albedo * ((1 - surface.metal) * clamp(1 - dot(plain, case.fit))) - \
        (1 - surface.albedo) * (f0 * of_f0 * case.settings.sheen_in_art)
    diffuse, shine = diffuse.map(lambda own: max(own, 0)), facing * of_f0 + edge * of_f90
    through = [min(back, max(1 - own - glossy, 0) / (own or 1e-18))
               for back, own, glossy in zip(surface.backlight, diffuse, shine)]
    way, face = reflected(surface.to_eye, surface.normal), surface.face_normal
    return {"response": dict(diffuse=diffuse, f0=facing / edge, f90=1, multiscatter=edge,
                             shine=shine, through=through, conserves=True),
            "way": way if dot(way, face) > 0 else -reflected(way, face)}


def gathered_surroundings(case):
    surface, own = case.surface, Surroundings(case, case.light, case.condition)
    in_open = Surroundings(case, OPEN, case.condition)
    of_face = in_open.daylight(surface.face_normal) + 1e-3
    diffuse, glossy = ((each + 1e-3) / of_face for each in in_open.of(surface, case.way))
    found = Vec(*map(max, case.gathered.rgb, case.condition.ground * (0.002 * own.day)))
    hidden = 0.4 * (1 - surface.metal) * (1 - clamp(luma(found / of_face)))
    gain = glossy.map(lambda part: min(part, mix(1.25, 3, surface.metal)))
    return mix(own.of(surface, case.way) / (1 - surface.crown_shade) ** 2,
               Vec(found * diffuse, found * gain * (1 - hidden)), case.gathered.w)


def radiance(case):
    surface, lobes = case.surface, case.response
    own = Surroundings(case, case.light, case.condition)
    sharp = 1 - smooth(*mix(Vec(0.1, 0.25), Vec(0.15, 0.75), surface.metal), surface.roughness)
    sharp *= not surface.mirror
    image = mix(sky_mirrored(case) * smooth(0, 0.5, own.day), case.scene.rgb, case.scene.a)
    (diffuse, glossy), baked = gathered_surroundings(case), own.baked(case.f.range)
    behind = lobes.through * bool(case.f.triangle.flags & CUT_OUT)
    shine = lobes.shine * (surface.roughness if surface.mirror else 1)
    indirect = lobes.diffuse * (diffuse * (1 + behind) + baked) + \
        shine * mix(glossy + baked, image, sharp)
    return {"around": {"diffuse": diffuse, "glossy": glossy},
            "radiance": (case.direct + indirect * surface.occlusion) * surface.is_lit
            + surface.emission + image * surface.mirror}


def sun_gate(case, light):
    return mix(1, smooth(0, 0.05, light.sky - light.block), case.settings.sun_gate)


def lamp_light(lamp, position):
    return lamp.light * falloff(length(lamp.position - position), lamp.reach)


def direct(case):
    def micro_shadow(way, share):
        passed = clamp(abs(dot(surface.normal, way)) + 2 * surface.occlusion ** 2 - 1)
        return mix(1, passed, share * settings.micro_shadow)

    surface, light, settings, sun = case.surface, case.light, case.settings, case.condition.to_sun
    is_lit = [not case.f.shadow_mask.x >> caster & 1 for caster in range(3)]
    passed = mix(1, is_lit[0], settings.shadow) * case.relief.passed * \
        micro_shadow(sun, 1 - case.relief.traced_share) * \
        math.exp(4.5 * surface.crown_shade * (dot(surface.to_eye, sun) - 0.5))
    total = case.condition.sun_light * sun_gate(case, light) * (case.of_sun * passed + case.rim)
    for lamp, answer in ((case.lamp0, case.of_lamp0), (case.lamp1, case.of_lamp1),
                         (case.lamp2, case.of_lamp2)):
        passed = is_lit[lamp.caster] if lamp.caster >= 0 else smooth(0, 0.05, light.block)
        total += lamp_light(lamp, surface.position) * passed * (
            answer * micro_shadow(unit(lamp.position - surface.position), 1) + case.rim)
    return {"direct": total * mix(1, surface.occlusion, 0.4)
            * mix(1, light.occlusion * light.sky, settings.vertex_ao_light)}


def fill(case):
    """Of the sky, and baked."""
    surface, light, upness = case.surface, case.light, (1 + case.surface.normal.y) / 2
    if surface.has_even_fill:
        warm = Vec(1, 0.85, 0.6) * (0.6 * light.block)
        return ZERO, surface.albedo * (case.condition.fill * light.sky + warm)
    baked = 1 if tier_of(case.f.triangle) else smooth(case.shot.bake_start, case.shot.bake_end,
                                                      case.f.range)
    return (surface.albedo * case.condition.fill * mix(0.6, 1, upness) * mix(0.65, 1, upness),
            surface.albedo * light.block * baked)


def goanna_radiance(case):
    def ambient(share):
        return mix(case.condition.ambient_horizon, case.condition.ambient_top, share)

    surface, lobes, (of_sky, baked) = case.surface, case.response, fill(case)
    image = dome_share(2 * lobes.n_dot_v * surface.normal.y - surface.to_eye.y)
    shine = (lobes.f0 * case.fit.x + lobes.f90 * case.fit.y).map(lambda own: max(own, 0))
    around = lobes.diffuse * ambient(case.facing) + of_sky + \
        shine * lobes.multiscatter * ambient(mix(image, case.facing, surface.roughness))
    return {"fill": {"sky": of_sky, "baked": baked},
            "radiance": case.direct + baked + surface.emission
            + around * (surface.occlusion * case.light.occlusion * case.light.sky)}


class Faces:
    """The scene's triangles, each of which a ray is tried against."""

    def __init__(self, cases):
        self.faces = cases[:TRIANGLES]

    def first(self, origin, way, reach):
        """Its range, its face and the weights of its corners, or None."""
        met = []
        for face in self.faces:
            distance = -affine(face.nth.plane, origin) / dot(face.nth.plane.xyz, way)
            given = [affine(each, origin + way * distance) for each in (face.second, face.third)]
            if 0 < distance < reach and min(*given, 1 - sum(given)) >= 0:
                met.append((distance, face, (1 - sum(given), *given)))
        return min(met, key=lambda each: each[0], default=None)

    def shadows(self, position, normal, caster, scatters=False):
        way = caster.target - position if caster.reach else caster.target
        side = math.copysign(OFFSET, dot(normal, way))
        return side < 0 and not scatters or 0 < caster.reach <= length(way) or bool(self.first(
            position + normal * side, unit(way - normal * (side if caster.reach else 0)),
            length(way) if caster.reach else FAR))

    def arriving(self, case, position, normal, light):
        sun = case.condition
        lights = [(sun.sun_light * sun_gate(case, light), sun.to_sun, case.caster0)] + [
            (lamp_light(lamp, position), unit(lamp.position - position),
             getattr(case, f"caster{lamp.caster}"))
            for lamp in (case.lamp0, case.lamp1) if lamp.caster > 0]
        return sum(given * (dot(normal, way) * (not self.shadows(position, normal, caster)))
                   for given, way, caster in lights)

    def mirrored(self, case):
        f, settings = case.f, case.settings
        origin = f.hit.position + f.hit.face_normal * OFFSET
        met = self.first(origin, case.way, settings.mirror_range)
        if not met or not case.is_wanted:
            return (0, 0, 0, 0)
        distance, face, weights = met
        position = origin + case.way * distance
        normal = face.nth.plane.xyz * -math.copysign(1, dot(face.nth.plane.xyz, case.way))
        blur = (f.range + distance) * length(case.shot.camera.direction_per_x) + \
            distance * case.surface.roughness ** 2
        mip = case.art.mips[int(math.log2(max(blur * f.layer.size.x, 1)))]
        uv = Vec(affine(face.nth.u, position), affine(face.nth.v, position))
        albedo = colour_of(case.art.nearest(mip, uv)) * face.tint
        block, day, open_share = sum(own * part for own, part in zip(face.lights, weights)) / 255
        light = SimpleNamespace(block=block * settings.block_light,
                                sky=mix(1, day, settings.sky_light),
                                occlusion=mix(1, open_share, settings.vertex_ao))
        glow = case.averages.emission * settings.emission
        if case.are_bare:
            albedo, light, glow = case.shot.ground_albedo, OPEN, 0
        around = Surroundings(case, light, case.condition)
        arriving = self.arriving(case, position, normal, light) + around.daylight(normal) + \
            around.bounced(albedo) + around.baked(length(position - case.shot.camera.eye))
        cover = (1 - smooth(0.75, 1, distance / settings.mirror_range)) * \
            (1 - haze(case, f.range + distance))
        return (*albedo * arriving + glow, cover)


SURFACE = """
    Fragment f = pick_fragment(40.0);
    f.shadow_mask.x = pick_bits();
    f.pixel.is_helper = number % 16 == 15;
    seen Fragment f;
    Surface surface = pick_surface(f);
    surface.has_even_fill = number % 5 == 4;
    surface.crown_shade *= float(shot_has(FEATURE_EXTRAS));
    seen Surface surface;
    seen NodeLight light = pick_light();
    seen Condition condition = shot.conditions[0];
    """


class Light(FunctionTest):
    def test_the_sky_has_clouds_a_sun_a_moon_and_stars(self):
        cases = self.cases("""
            Condition condition = pick_condition();
            condition.to_sun.y *= one_in(3) ? 0.1 : 1.0;
            condition.to_sun = normalize(condition.to_sun);
            seen Condition condition;
            vec3 body = condition.to_sun * sign(condition.to_sun.y);
            seen vec3 way = pick_near(body, one_in(2) ? pick(0.0, 0.05) : pick(0.0, 1.5));
            seen vec3 seen_sky = sky_seen(way, false, condition);
            seen vec3 mirrored = sky_seen(way, true, condition);
            seen vec3 light = sky_light_from(way, condition);
            seen vec3 haze = haze_colour(-way, condition);
            seen float pixel = one_in(4) ? pick(0.0, 0.002) : pick(0.005, 0.02);
            seen float stars = 1e3 * stars_in(way, pixel);""", **SCENE)
        self.assert_modelled(cases, sky)
        self.assert_modelled(cases, lambda case: {
            "stars": 1e3 * daylight.stars(case.way, case.pixel)}, 1e-3)

    def test_the_camera_sees_the_sun_in_the_sky(self):
        case = self.cases("seen Condition condition = shot.conditions[0];", **SCENE)[0]
        way = case.condition.to_sun
        camera = {"eye": ZERO, "look_at": mirrored(way), "fov": math.degrees(PIXEL_RADIANS)}
        scene = self.wall(size=[1, 1], camera=camera, objects=[], supersample=1, clock=37.3,
                          **SCENE)
        self.assert_near(self.plane("radiance", at=(0, 0), fixture=scene),
                         daylight.sky_seen(case, way, case.condition, False), 1e-3)

    def test_a_surface_takes_light_from_all_round(self):
        self.put("given/gathered.glsl", GATHERED)
        stated = {"sun": [1, 2, 1], "ambient": [0.2, 0.3, 0.4], "background": 0.6}
        for name, reach in (("afternoon", 3), (stated, 3), (stated, 0)):
            settings = {"lamps": 2, "mirror_range": reach}
            cases = self.cases(SURFACE + """
                gathered = vec4(pick3(0.0, 1.0) * pow(pick(0.0, 1.0), 4.0), pick_share());
                gathered.w *= float(shot_has(FEATURE_OUTDOORS));
                seen vec4 gathered;
                seen Response response = response_of(surface);
                seen vec2 fit = ggx_albedo(pow(surface.roughness, 2.0), response.n_dot_v);
                seen vec3 way = mirror_direction(surface);
                seen Surroundings around = surroundings_of(f, surface, way, light, 0);
                seen vec4 scene = mirrored_scene(f, surface, way, !f.pixel.is_helper, condition);
                seen vec3 direct = direct_light(f, surface, response, light, condition);
                seen vec3 radiance = natural_radiance(f, surface, light, 0);
                """, "--shaders", "given", settings=settings, **SCENE | {"sky": name})
            with self.subTest(name, reach=reach):
                self.assert_modelled(cases, response)
                self.assert_modelled(cases, radiance)

    def test_a_divers_sun_comes_through_the_water_above_the_face(self):
        self.put("given/underwater.comp", "void main() {}\n")  # it would tint the numbers
        nodes = {"test:water": {"drawtype": "liquid", "liquidtype": "source",
                                "use_texture_alpha": "blend", "tiles": ["[fill:1x1:#4090e0a0"]}}
        pool = [{"node": "test:water", "at": [-8, -1, -5], "to": [8, 1, 1]}]
        cases = self.cases("""
            own.hit.position = pick3(-4.0, 4.0);
            seen float depth = 1.5 - (own.hit.position.y - shot.camera.eye.y);
            Condition condition = shot.conditions[0];
            condition.to_sun.y = pick(-0.2, 1.0) * pick(0.0, 1.0);
            seen float height = condition.to_sun.y;
            seen vec3 passes = sun_through_water(own, condition);
            """, "--shaders", "given", nodes=nodes, map=pool, **SCENE)
        self.assert_modelled(cases, lambda case: {"passes": water(
            case, case.shot.immersion.albedo, max(case.depth, 0) / max(case.height, 0.05))[1]})

    def test_an_albedo_past_white_bounces_a_bounded_light(self):
        lit = "NodeLight(1.0, 0.0, 1.0)"
        flame, found = self.evaluate([f"flame_light({lit})", f"bounced_lamp_light({lit}, a)"],
                                     [(1.5, 1.8, 50)] * 4)
        self.assert_all_near([own / each for own, each in zip(found, flame)],
                             [0.55 * 0.7 / 0.3] * 4)

    def test_the_sun_and_lamps_are_gated_and_shadowed(self):
        body = (SURFACE + """
            relief = SunInRelief(pick_share(), pick_share());
            seen SunInRelief relief;
            seen Response response = response_of(surface);
            seen vec3 rim = response.rim;
            seen vec2 fit = EnvBRDFApprox(surface.roughness, response.n_dot_v);
            seen float facing = dome_share_around(surface.normal.y);
            seen vec3 radiance = lit_radiance(f, surface, light, condition);
            seen vec3 of_sun = reflected(surface, response, condition.to_sun);
            seen vec3 direct = direct_light(f, surface, response, light, condition);
            seen Fill fill = fill_of(f, surface, light, condition);""" + "".join(f"""
            seen Lamp lamp{i} = shot.lamps[{i}];
            vec3 to_lamp{i} = normalize(lamp{i}.position - surface.position);
            seen vec3 of_lamp{i} = reflected(surface, response, to_lamp{i});""" for i in range(3)))
        for settings in ({}, {"wetness": 0, "stale_strength": 0}):  # with the extras, and without
            cases = self.cases(body, helpers=RELIEF, settings=settings,
                               **SCENE | {"look": "goanna"})
            self.assert_modelled(cases, direct)
            self.assert_modelled(cases, goanna_radiance)

    def test_a_face_adds_the_sky_that_it_mirrors_and_if_blended_what_it_lets_through(self):
        glassy = self.dressed(material("""
            surface.is_lit = false; surface.emission = vec3(0.1, 0.2, 0.3); surface.mirror = 0.4;
            surface.transmittance = vec3(0.3, 0.5, 0.7); surface.alpha = 0.75;"""))
        wall = {**OBJECTS[0], "material": "paint", "light": {"sky": 0.8, "occlusion": 0.6}}
        background = 0.2
        for look, seen_share in (("goanna", 0.8 * 0.6), ("natural", 1)):
            own = Vec(0.1, 0.2, 0.3) + 0.4 * background * seen_share
            over = mix(background, own + Vec(0.3, 0.5, 0.7) * background, 0.75)
            for alpha, expected in (("opaque", own), ("blend", over)):
                scene = self.wall(look=look, objects=[wall], supersample=1, set={"gather_range": 0},
                                  materials=[{"name": "paint", "color": [9] * 3, "alpha": alpha}])
                with self.subTest(look, alpha=alpha):
                    self.assert_near(self.plane("radiance", *glassy, fixture=scene), expected)

    def test_each_of_64_casters_has_a_bit_of_its_own(self):
        self.assert_modelled(self.cases("""
            seen int caster = number % 64;
            uint low = pick_bits();
            seen uvec2 mask = uvec2(low, number < 64 ? ~low : pick_bits());
            seen bool is_set = is_in_shadow(mask, caster);
            seen uvec2 bit = bit_of_caster(caster);"""), lambda case: {
                "is_set": (case.mask.y << 32 | case.mask.x) >> case.caster & 1,
                "bit": divmod(1 << case.caster, 1 << 32)[::-1]}, 0)

    def test_rays_meet_what_a_search_of_every_triangle_does(self):
        self.put("given/gathered.glsl", GATHERED + BARE)
        body = (SURFACE + """
            uint id = uint(min(number, TRIANGLES - 1));
            seen Triangle nth = load_triangle(id);
            seen vec4 second = triangle_field(id, 4);
            seen vec4 third = triangle_field(id, 5);
            seen vec3 tint = corner_of(nth.corners.x).tint.rgb;
            seen mat3 lights = mat3(light_of_corner(nth.corners.x).xyz,
                light_of_corner(nth.corners.y).xyz, light_of_corner(nth.corners.z).xyz);
            seen Averages averages = load_averages(f.layer);
            seen Lamp lamp0 = shot.lamps[0];
            seen Lamp lamp1 = shot.lamps[1];
            seen vec3 way = pick_near(f.hit.face_normal, 3.0);
            seen bool scatters = one_in(3);
            seen bool is_wanted = !one_in(8);
            are_bare = one_in(4);
            seen bool are_bare;
            seen vec4 scene = mirrored_scene(f, surface, way, is_wanted, condition);
            seen vec3 arriving = direct_light_on(f.hit, light, true, condition);""" + "".join(f"""
            seen Caster caster{i} = shot.casters[{i}];
            seen bool shadowed{i} = is_shadowed(f.hit, scatters, caster{i});""" for i in range(3)))
        cases, near, baked = (
            self.cases(body, "--shaders", "given", settings=settings, **SCENE) for settings in (
                {"haze": 60, "lamps": 2}, {"lamps": 2, "shadowed_lamps": 1, "mirror_range": 0.9},
                {"lamps": 0}))
        faces = Faces(cases)
        self.assert_modelled(cases, lambda case: {
            f"shadowed{i}": faces.shadows(case.f.hit.position, case.f.hit.face_normal,
                                          getattr(case, f"caster{i}"), case.scatters)
            for i in range(3)})
        self.assertTrue(any(case.scene.w for case in near))
        self.assert_modelled(cases + near + baked, lambda case: {
            "scene": faces.mirrored(case),
            "arriving": faces.arriving(case, case.f.hit.position, case.f.hit.face_normal,
                                       case.light)})
