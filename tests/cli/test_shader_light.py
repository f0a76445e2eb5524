"""The natural look's sky and light, and the rays for its shadows and mirrors, against models."""

import math
from types import SimpleNamespace

import daylight
from daylight import Surroundings, has_scenery
from functions import TRIANGLES, FunctionTest
from godot_scenes import ONE, Vec, clamp, dot, mix, unit
from models import (CUT_OUT, FAR, affine, colour_of, falloff, haze, length, luma, reflected,
                    smooth, tier_of)

OPEN = SimpleNamespace(block=0, sky=1, occlusion=1)
OFFSET = 1 / 512  # of a ray from its face
LAMPS = [{"at": [0.9, 1.2, 3.2], "level": 6}, {"at": [-1, -0.6, 5.5], "level": 4},
         {"at": [2, 2, 7], "level": 9}]
SCENE = {"look": "natural", "sky": "afternoon", "lamps": LAMPS}

# In place of gathered.glsl.
GATHERED = "vec4 gathered;\nvec4 gathered_light(int condition) { return gathered; }\n"


def sky(case):
    way, own = case.way, case.condition
    return {"seen_sky": daylight.sky_seen(case, way, own, False),
            "mirrored": daylight.sky_seen(case, way, own, True),
            "light": daylight.sky_light(case, way, own), "haze": daylight.clear_sky(way, own)}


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
    seen = daylight.sky_seen(case, case.way, case.condition, True) \
        if has_scenery(case.condition) or surface.mirror \
        else daylight.sky_light(case, case.way, case.condition)
    image = mix(seen * smooth(0, 0.5, own.day), case.scene.rgb, case.scene.a)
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
    passed = mix(1, is_lit[0], settings.shadow) * micro_shadow(sun, 1) * \
        math.exp(4.5 * surface.crown_shade * (dot(surface.to_eye, sun) - 0.5))
    total = case.condition.sun_light * sun_gate(case, light) * (case.of_sun * passed + case.rim)
    for lamp, answer in ((case.lamp0, case.of_lamp0), (case.lamp1, case.of_lamp1),
                         (case.lamp2, case.of_lamp2)):
        passed = is_lit[lamp.caster] if lamp.caster >= 0 else smooth(0, 0.05, light.block)
        total += lamp_light(lamp, surface.position) * passed * (
            answer * micro_shadow(unit(lamp.position - surface.position), 1) + case.rim)
    baked = 1 if tier_of(case.f.triangle) else smooth(case.shot.bake_start, case.shot.bake_end,
                                                      case.f.range)
    upness = (1 + surface.normal.y) / 2
    return {"direct": total * mix(1, surface.occlusion, 0.4)
            * mix(1, light.occlusion * light.sky, settings.vertex_ao_light),
            "fill": {"sky": surface.albedo * case.condition.fill * mix(0.6, 1, upness)
                     * mix(0.65, 1, upness), "baked": surface.albedo * light.block * baked}}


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
             getattr(case, f"caster{lamp.caster}")) for lamp in (case.lamp0, case.lamp1)]
        return sum(given * (dot(normal, way) * (not self.shadows(position, normal, caster)))
                   for given, way, caster in lights)

    def mirrored(self, case):
        f, settings = case.f, case.settings
        origin = f.hit.position + f.hit.face_normal * OFFSET
        met = self.first(origin, case.way, settings.mirror_range)
        if not met:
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
        around = Surroundings(case, light, case.condition)
        arriving = self.arriving(case, position, normal, light) + around.daylight(normal) + \
            around.bounced(albedo) + around.baked(length(position - case.shot.camera.eye))
        cover = (1 - smooth(0.75, 1, distance / settings.mirror_range)) * \
            (1 - haze(case, f.range + distance))
        return (*albedo * arriving + case.averages.emission * settings.emission, cover)


SURFACE = """
    Fragment f = pick_fragment(40.0);
    f.shadow_mask.x = pick_bits();
    seen Fragment f;
    seen Surface surface = pick_surface(f);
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

    def test_a_surface_takes_light_from_all_round(self):
        self.put("given/gathered.glsl", GATHERED)
        stated = {"sun": [1, 2, 1], "ambient": [0.2, 0.3, 0.4], "background": 0.6}
        for name in ("afternoon", stated):
            cases = self.cases(SURFACE + """
                gathered = vec4(pick3(0.0, 1.0) * pow(pick(0.0, 1.0), 4.0), pick_share());
                seen vec4 gathered;
                seen Response response = response_of(surface);
                seen vec2 fit = ggx_albedo(pow(surface.roughness, 2.0), response.n_dot_v);
                seen vec3 way = mirror_direction(surface);
                seen Surroundings around = surroundings_of(f, surface, way, light, 0);
                seen vec4 scene = mirrored_scene(f, surface, way, true, condition);
                seen vec3 direct = direct_light(f, surface, response, light, condition);
                seen vec3 radiance = natural_radiance(f, surface, light, 0);
                """, "--shaders", "given", settings={"lamps": 2}, **SCENE | {"sky": name})
            with self.subTest(name):
                self.assert_modelled(cases, response)
                self.assert_modelled(cases, radiance)

    def test_an_albedo_past_white_bounces_a_bounded_light(self):
        found, = self.evaluate(["bounced_lamp_light(NodeLight(1.0, 0.0, 1.0), a) / "
                                "flame_light(NodeLight(1.0, 0.0, 1.0))"], [(1.5, 1.8, 50)] * 4)
        self.assert_all_near(found, [0.55 * 0.7 / 0.3] * 4)

    def test_the_sun_and_lamps_are_gated_and_shadowed(self):
        body = (SURFACE + """
            Response response = response_of(surface);
            seen vec3 rim = response.rim;
            seen vec3 of_sun = reflected(surface, response, condition.to_sun);
            seen vec3 direct = direct_light(f, surface, response, light, condition);
            seen Fill fill = fill_of(f, surface, light, condition);""" + "".join(f"""
            seen Lamp lamp{i} = shot.lamps[{i}];
            vec3 to_lamp{i} = normalize(lamp{i}.position - surface.position);
            seen vec3 of_lamp{i} = reflected(surface, response, to_lamp{i});""" for i in range(3)))
        self.assert_modelled(self.cases(body, **SCENE | {"look": "goanna"}), direct)

    def test_each_of_64_casters_has_a_bit_of_its_own(self):
        self.assert_modelled(self.cases("""
            seen int caster = number % 64;
            seen uvec2 mask = uvec2(pick_bits(), pick_bits());
            seen bool is_set = is_in_shadow(mask, caster);
            seen uvec2 bit = bit_of_caster(caster);"""), lambda case: {
                "is_set": (case.mask.y << 32 | case.mask.x) >> case.caster & 1,
                "bit": divmod(1 << case.caster, 1 << 32)[::-1]}, 0)

    def test_rays_meet_what_a_search_of_every_triangle_does(self):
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
            seen vec4 scene = mirrored_scene(f, surface, way, true, condition);
            seen bool scatters = one_in(3);""" + "".join(f"""
            seen Caster caster{i} = shot.casters[{i}];
            seen bool shadowed{i} = is_shadowed(f.hit, scatters, caster{i});""" for i in range(3)))
        cases = self.cases(body, settings={"haze": 60, "lamps": 2}, **SCENE)
        faces = Faces(cases)
        self.assert_modelled(cases, lambda case: {"scene": faces.mirrored(case)} | {
            f"shadowed{i}": faces.shadows(case.f.hit.position, case.f.hit.face_normal,
                                          getattr(case, f"caster{i}"), case.scatters)
            for i in range(3)})
        near = self.cases(body, settings={"lamps": 2, "mirror_range": 0.9}, **SCENE)
        self.assertTrue(any(case.scene.w for case in near))
        self.assert_modelled(near, lambda case: {"scene": faces.mirrored(case)})
