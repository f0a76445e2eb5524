"""How the tracer picks lights and directions, and weighs them, against models.

A wrong choice may cost only noise, which no mean shows.
"""

import math
import struct

import daylight
from functions import FunctionTest
from godot_scenes import Y, ZERO, Vec, clamp, cross, dot, mix, unit
from models import (BOUNCE, FAR, HOLDS_LAMP, NO_TRIANGLE, OFFSET, SCATTERS, SEEKS_LAMP, SEES_DOME,
                    SHARP, STRAIGHT, TINY, bytes_of, changed, falloff, haze, length, luma,
                    reflected)

SUN_RADIUS = math.radians(0.53 / 2)
SCENE = {"look": "natural", "sky": "afternoon", "trace": 1, "settings": {"haze": 60},
         "lamps": [{"at": [0.9, 1.2, 3.2], "level": 6}, {"at": [-1, -0.6, 5.5], "level": 4},
                   {"at": [2, 2, 7], "level": 9}],
         "glowing": [{"name": f"glow{i}", "shape": "quad", "facing": [1, -i, -1], "size": [1, 0.5],
                      "at": [2 * i - 2, 2 - i, 6.5]} for i in range(3)]}


def chosen(chance, u):
    """Whether it came up, and the sample stretched."""
    return (True, u / chance) if u < chance else (False, (u - chance) / (1 - chance))


def power_share(own, other):
    return own ** 2 / (own ** 2 + other ** 2) if own else 0


def basis(axis):
    side = math.copysign(1, axis.z)
    return [Vec(1, 0, 0) - (axis + (0, 0, side)) * (axis.x / (1 + abs(axis.z))),
            (Y - (axis + (0, 0, side)) * (axis.y / (1 + abs(axis.z)))) * side, axis]


def about(axis, local):
    return sum(each * part for each, part in zip(basis(axis), local))


def on_sphere(height, turns):
    angle, radius = math.tau * (turns - 0.5), math.sqrt(1 - height ** 2)
    return Vec(radius * math.cos(angle), radius * math.sin(angle), height)


def by_cosine(axis, u):
    return about(axis, on_sphere(math.sqrt(1 - u[0]), u[1]))


def by_ggx(surface, u):
    stretch = Vec(surface.roughness ** 2, surface.roughness ** 2, 1)
    eye = unit(Vec(*(dot(axis, surface.to_eye) for axis in basis(surface.normal))) * stretch)
    facet = (on_sphere(1 - u[0] * (1 + eye.z), u[1]) + eye) * stretch
    return reflected(surface.to_eye, unit(about(surface.normal, facet)))


def cosine_density(axis, way):
    return max(dot(axis, way), 0) / math.pi


def vertex(case):
    surface, ray, sun = case.surface, case.ray, case.condition
    own = changed(surface, roughness=max(surface.roughness, 0 if ray.state & SHARP else 0.3))
    is_thin = bool(case.f.triangle.flags & SCATTERS or max(own.backlight))
    has_sun = max(sun.sun_light) > 0 and (is_thin or dot(own.face_normal, sun.to_sun) > 0)
    least, cosine = min(dot(own.face_normal, own.to_eye), 0.05), dot(own.normal, own.to_eye)
    across = unit(own.normal - own.to_eye * cosine)
    bent = own.normal if cosine > least else across * math.sqrt(1 - least ** 2) + own.to_eye * least
    lobes, gloss = case.lobes, own.roughness if own.mirror else 1
    parts = Vec(max(lobes.diffuse), gloss * max(lobes.shine), max(lobes.diffuse * lobes.through))
    scatters = own.is_lit and ray.state >> 8 & 255 <= case.settings.bounces
    made = dict(
        surface=own, weight=ray.weight * (case.presence * scatters), state=ray.state,
        is_lit_from_behind=is_thin,
        samples_sky=not has_sun and own.roughness >= 0.3 and case.light.sky > case.light.block,
        bsdf=dict(surface=changed(own, normal=bent), albedo=sum(parts),
                  response=changed(lobes, multiscatter=lobes.multiscatter * gloss),
                  glossy_chance=parts.y / sum(parts), backward_chance=parts.z / sum(parts)))
    normal = (own.face_normal * (127 * (not is_thin))).map(round) / 127
    return {"vertex": made, "receiver": {"normal": normal}}


def leaving(case, way, weight, state, **members):
    own = case.vertex
    side = math.copysign(OFFSET, dot(own.surface.face_normal, way))
    return dict(origin=own.surface.position + own.surface.face_normal * side, direction=way,
                weight=weight * (side > 0 or own.is_lit_from_behind), state=state, reach=FAR,
                target=NO_TRIANGLE, density=0, sky_share=1, start=0, range=-1 / 2048) | members


def skyward(case):
    return unit(case.vertex.surface.face_normal + Y * 1.25)


def scattered(case):
    own, bsdf, (u, v) = case.vertex, case.vertex.bsdf, case.u
    is_glossy, u = chosen(bsdf.glossy_chance, u)
    is_back, u = chosen(0 if is_glossy else bsdf.backward_chance / (1 - bsdf.glossy_chance), u)
    axes = (bsdf.surface.normal, -bsdf.surface.face_normal)
    way = by_ggx(bsdf.surface, (u, v)) if is_glossy else by_cosine(axes[is_back], (u, v))
    chances = (1 - bsdf.glossy_chance - bsdf.backward_chance, bsdf.backward_chance)
    density = bsdf.glossy_chance * case.of_ggx + dot(chances, [cosine_density(axis, way)
                                                               for axis in axes])
    kept = (SHARP | SEES_DOME) * (is_glossy and own.surface.roughness < 0.3)
    value = case.reflected * (own.surface.occlusion / math.pi)
    of_sky = cosine_density(skyward(case), way)
    return {"scattered": leaving(
        case, way, own.weight * value / (density or 1), (own.state & (kept | 0xFFFF)) + BOUNCE,
        density=density, target=own.packed_normal,
        sky_share=power_share(density, of_sky) if own.samples_sky else 1)}


def onward(case):
    own, mirror = case.vertex, case.vertex.surface.mirror
    passed, scatters = max(case.passing.weight), max(own.weight) * own.bsdf.albedo
    mirrors = max(own.weight) * (math.sqrt(mirror) if own.state & SHARP else mirror)
    total = passed + mirrors + scatters
    if not total:
        return {}
    passes, u = chosen(passed / total, case.choice)
    if passes:
        return {"onward": changed(case.passing, weight=case.passing.weight * (total / passed))}
    if u < mirrors / (mirrors + scatters):
        return {"onward": leaving(case, case.mirrored, own.weight * (mirror * total / mirrors),
                                  (own.state & 0x7FFFFFFF & ~STRAIGHT) + BOUNCE)}
    return {"onward": {"weight": case.onward_weight * (total / scatters)}}


def distant(case):
    own, sun = case.vertex, case.condition
    if own.samples_sky:
        way = by_cosine(skyward(case), case.u)
        density = cosine_density(skyward(case), way)
        light = daylight.sky_light(case, way, sun) * case.sky_value * (
            power_share(density, case.sky_density) / density)
    else:
        way = about(sun.to_sun, on_sphere(mix(1, math.cos(SUN_RADIUS), case.u.x), case.u.y))
        passed = case.relief.passed * case.micro_shadow
        light = sun.sun_light * (case.of_sun * passed + own.response.rim) * (
            mix(1, own.surface.occlusion, 0.4) * case.hot_spot)
    return {"distant": leaving(case, way, own.weight * light, 0), "distant_is_suns": True}


def roulette(case):
    ray = case.passing
    chance = 1 if ray.state >> 8 & 255 < 2 else min(4 * max(ray.weight), 1)
    survives = case.choice < chance and ray.state & 255 < 250
    return {"survivor": ray.weight / chance if survives else ZERO}


def thinned(case):
    own, other = luma(case.ray.weight) * case.presence, luma(case.passing.weight)
    first, second = case.ray.weight, case.passing.weight
    if other and not (case.keeps_both and own):
        chance = own / (own + other)
        first, second = first / chance if case.choice < chance else second / (1 - chance), ZERO
    return {"first": {"weight": first}, "second": {"weight": second}}


def hazed(case):
    ray = case.ray
    clear = (1 - haze(case, ray.range)) / (1 - haze(case, ray.start)) if ray.state & STRAIGHT else 1
    colour = daylight.clear_sky(-case.f.to_eye, case.condition)
    return {"haze": ray.weight * colour * (1 - clear), "hazed": {"weight": ray.weight * clear}}


class LightTree:
    def __init__(self, cases):
        self.count, self.lights = cases[0].light_count, [case.nth_light for case in cases]
        self.words = [case.nth_record for case in cases]

    def floats(self, address):
        return Vec(*struct.unpack("4f", struct.pack("4I", *self.words[address])))

    def importance(self, address, brightest, reach, receiver):
        low, high = self.floats(address), self.floats(address + 1)
        extent, offset = (high.xyz - low.xyz) / 2, (low.xyz + high.xyz) / 2 - receiver.position
        nearest = length((offset.map(abs) - extent).map(lambda gap: max(gap, 0)))
        usual = dot(offset, offset) + dot(extent, extent) / 3 + TINY
        lamps = falloff(nearest, reach) * max(
            low.w * (4 + nearest ** 2) / (4 + usual), brightest) if reach else 0
        height = dot(receiver.normal, offset) + dot(receiver.normal.map(abs), extent)
        cosine = height / math.sqrt(usual)
        return (lamps + high.w / usual) * mix(0.3, 1, clamp(cosine)) * (cosine > -0.01)

    def chances(self, receiver, node=0, count=None):
        """Of each light under a node."""
        count = count or self.count
        if count == 1:
            return [1]
        on_left, (_, *brightest, reach) = self.words[5 * node + 4].x, self.floats(5 * node + 4)
        left, right = (self.importance(5 * node + 2 * side, brightest[side], reach, receiver)
                       for side in (0, 1))
        return [each * own / (left + right or 1)
                for own, child, size in ((left, node + 1, on_left),
                                         (right, node + on_left, count - on_left))
                for each in self.chances(receiver, child, size)]

    def link(self, case):
        own, light, choice = case.vertex, self.lights[case.picked.number], case.picked
        chances = self.chances(case.receiver)
        found = {"picked": {"chance": chances[choice.number]}, "local_is_suns": False,
                 "wanted": {"chance": chances[case.wanted_number]}}
        if not choice.chance:
            return found | {"local": {"weight": ZERO}}
        is_lamp, weights = light.triangle == NO_TRIANGLE, case.u - min(case.u) / 2
        edges = (light.second - light.first, light.third - light.first)
        point = light.first + (0 if is_lamp else edges[0] * weights.x + edges[1] * weights.y)
        start = leaving(case, point - own.surface.position, own.weight, SEEKS_LAMP * is_lamp)
        way, distance = unit(point - start["origin"]), length(point - start["origin"])
        density = 2 * distance ** 2 / abs(dot(cross(*edges), way))
        given = light.second * falloff(distance, light.third.x) * case.of_lamp if is_lamp else \
            case.value * (power_share(choice.chance * density, case.density) / density)
        return found | {"local": start | dict(
            direction=way, weight=start["weight"] * given / choice.chance, target=light.triangle,
            reach=distance + OFFSET * (not is_lamp))}

    def glow(self, case):
        light, ray = self.lights[case.wanted_number], case.bounce
        if light.triangle == NO_TRIANGLE or not ray.density:
            return {"glow": 1}
        normal = bytes_of(ray.target).xyz.map(lambda byte: ((byte ^ 128) - 128) / 127)
        chance = self.chances(changed(case.receiver, position=ray.origin, normal=normal))
        area = cross(light.second - light.first, light.third - light.first) / 2
        density = chance[case.wanted_number] * ray.range ** 2 / abs(dot(area, ray.direction))
        return {"glow": power_share(ray.density, density)}

    def touch(self, case):
        """A receiver may lie at no distance from a light."""
        return {"touched": {"chance": self.chances(case.on_light)[case.wanted_number]}}


VERTEX = """
    Fragment f = pick_fragment(9.0);
    f.triangle.flags |= maybe(TRIANGLE_SCATTERS, 6);
    seen Fragment f;
    Surface surface = pick_surface(f);
    surface.backlight *= float(one_in(2));
    seen Surface surface;
    seen NodeLight light = pick_light();
    seen Condition condition = shot.conditions[0];
    TracedRay ray = new_ray(surface.position, -f.to_eye, pick3(0.1, 1.0),
        uint(one_in(4) ? 248 + pick_below(4) : 3) + uint(pick_below(4)) * ONE_BOUNCE |
        maybe(RAY_IS_STRAIGHT, 2) | maybe(RAY_IS_SHARP, 2) | maybe(RAY_SEES_DOME, 2) |
        maybe(RAY_MET_BACK, 2));
    ray.start = pick(0.0, 30.0);
    ray.range = ray.start + pick(0.0, 25.0);
    seen TracedRay ray;
    seen float presence = pick_share();
    seen PathVertex vertex = path_vertex(f, surface, light, ray, presence);
    seen Receiver receiver = receiver_at(
        surface.position + surface.face_normal * RAY_OFFSET_NODES, vertex.packed_normal);
    seen vec2 u = pick2(0.01, 0.99);
    seen float choice = pick(0.0, 1.0);
    """


class Paths(FunctionTest):
    def test_a_path_scatters_is_mirrored_or_passes(self):
        cases = self.cases(VERTEX + """
            Surface bent = vertex.bsdf.surface;
            seen Response lobes = natural_response(bent);
            seen TracedRay scattered = scattered_ray(vertex, u);
            seen vec3 reflected = reflected(bent, vertex.bsdf.response, scattered.direction);
            seen float of_ggx = ggx_density(bent.roughness * bent.roughness, bent.normal,
                                            bent.to_eye, scattered.direction);
            TracedRay passing = ray;
            passing.weight = pick3(0.0, 0.4) * float(!one_in(3));
            seen TracedRay passing;
            seen vec3 mirrored = mirror_direction(bent);
            seen TracedRay onward = onward_ray(vertex, passing, vec2(choice, u.y));
            seen vec3 onward_weight =
                ray_leaving(vertex, onward.direction, vertex.weight, 0u).weight
                * bsdf_value(vertex.bsdf, onward.direction)
                / max(bsdf_density(vertex.bsdf, onward.direction), TINY);
            seen vec3 survivor = after_roulette(passing, choice);
            TracedRay first = ray, second = passing, hazed = ray;
            seen bool keeps_both = one_in(2);
            thin_links(first, second, keeps_both, presence, choice);
            seen TracedRay first;
            seen TracedRay second;
            seen vec3 haze = gather_haze(f, hazed);
            seen TracedRay hazed;""", **SCENE)
        for model in (vertex, scattered, onward, roulette, thinned, hazed):
            with self.subTest(model.__name__):
                self.assert_modelled(cases, model, 3e-4)

    def test_a_dim_sun_keeps_its_link_and_no_sun_leaves_it_to_the_sky(self):
        for sky in ({"sun": [1, 2, -3], "energy": 0.01}, {"ambient": 1}):
            self.assert_modelled(self.cases(VERTEX + """
                seen Response lobes = natural_response(vertex.bsdf.surface);
                """, **SCENE | {"sky": sky}), vertex, 3e-4)

    def test_a_normal_is_bent_until_even_a_grazing_eye_sees_it(self):
        def model(case):
            cosine, across = clamp(case.eye.y, 2e-4, 0.05), cross((0, 0, 1), case.eye)
            return {"bent": case.eye * cosine + across * math.sqrt(1 - cosine ** 2)}

        self.assert_modelled(self.cases("""
            Surface surface = plain_surface(own);
            seen vec3 eye = normalize(vec3(1.0, exp(pick(-10.0, -2.0)), 0.0));
            surface.to_eye = eye;
            surface.face_normal = vec3(0.0, 1.0, 0.0);
            surface.normal = normalize(vec3(pick(-1.0, -0.2), 1.0, 0.0));
            seen vec3 bent = normal_towards_eye(surface);""", **SCENE), model, 1e-6)

    def test_links_go_to_the_sun_the_sky_lamps_and_glowing_triangles(self):
        body = VERTEX + """
            seen SunInRelief relief = SunInRelief(pick_share(), pick_share());
            seen TracedRay distant = distant_link(vertex, relief, u);
            seen bool distant_is_suns = is_lit_by_sun;
            seen vec3 sky_value = bsdf_value(vertex.bsdf, distant.direction);
            seen float sky_density = bsdf_density(vertex.bsdf, distant.direction);
            seen vec3 of_sun = reflected(vertex.surface, vertex.response, condition.to_sun);
            seen float micro_shadow = micro_shadow(surface, condition.to_sun,
                                                  1.0 - relief.traced_share);
            seen float hot_spot = hot_spot(surface, condition.to_sun);
            seen int light_count = pass.wave.light_count;
            seen uvec4 nth_record = texelFetch(light_records, number);
            seen LocalLight nth_light = load_light(number);
            seen LightChoice picked = descend_light_tree(receiver, -1, choice, true);
            seen int wanted_number = pick_below(light_count);
            seen LightChoice wanted = descend_light_tree(receiver, wanted_number, 0.0, true);
            seen TracedRay local = local_link(vertex, choice, u, true);
            seen bool local_is_suns = is_lit_by_sun;
            seen vec3 of_lamp = under_point_light(vertex, local.direction, SunInRelief(1.0, 0.0));
            seen vec3 value = bsdf_value(vertex.bsdf, local.direction);
            seen float density = bsdf_density(vertex.bsdf, local.direction);
            TracedRay bounce = scattered_ray(vertex, u);
            bounce.triangle = load_light(wanted_number).triangle;
            bounce.triangle *= uint(bounce.triangle != NO_TRIANGLE); // the wall is no light
            bounce.range = pick(0.2, 2.0);
            bounce.density *= float(!one_in(8));
            seen TracedRay bounce;
            seen float glow = glow_share(bounce);
            seen Receiver on_light = Receiver(load_light(wanted_number).first, receiver.normal);
            seen LightChoice touched = descend_light_tree(on_light, wanted_number, 0.0, true);"""
        unlike = [{"name": f"glow{i}", "shape": "mesh", "indices": [0, 1, 2], "vertices": [
            {"at": at} for at in ([i - 3, 2, 6], [i - 2.2, 2, 6.5], [i - 3, 1.7 - i / 4, 6])]}
            for i in range(6)]
        for count, own in ((9, {}), (6, {"lamps": [], "glowing": unlike})):
            cases = self.cases(body, **SCENE | own)
            tree = LightTree(cases)
            self.assertEqual(tree.count, count)
            for model in (distant, tree.link, tree.glow, tree.touch):
                with self.subTest(model.__name__, lights=count):
                    self.assert_modelled(cases, model, 3e-4)

    def test_each_step_of_a_path_takes_four_pairs_of_its_own(self):
        def model(case):
            trust = 1 if case.light.sky > case.light.block else 0.1
            links = thinned(changed(case, ray=case.distant, passing=case.local, presence=trust,
                                    keeps_both=case.vertex.state & SHARP, choice=case.choices.y))
            return {"rays": {
                "onward": changed(case.onward, weight=case.survivor),
                "first_link": links["first"], "second_link": links["second"]}}

        cases = self.cases(VERTEX + """
            ray.state = ray.state & ~COUNT_MASK | uint(1 + pick_below(5));
            vertex.weight = one_in(8) ? vec3(1.0) : vertex.weight;
            uint path = uint(number);
            Sequence sequence = sequence_of(pixel_number_of(path), sample_number_of(path));
            uint last = 4u * (ray.state & COUNT_MASK);
            seen vec2 choices = sample_pair(sequence, last);
            seen TracedRay onward = onward_ray(vertex, ray, sample_pair(sequence, last - 3u));
            seen vec3 survivor = after_roulette(onward, choices.y);
            seen TracedRay distant = distant_link(vertex, relief_shadow(f, surface, condition),
                                                  sample_pair(sequence, last - 2u));
            seen TracedRay local = local_link(vertex, choices.x, sample_pair(sequence, last - 1u),
                                              vertex.weight != vec3(0.0));
            seen Departures rays = scatter(path, f, vertex, ray, light);""", helpers="""
            SunInRelief relief_shadow(Fragment f, Surface surface, Condition condition) {
                return SunInRelief(condition.to_sun.y, 0.25);
            }""", **SCENE)
        self.assert_modelled(cases, model, 3e-4)

    def test_a_helper_lies_a_pixel_to_the_side_of_its_ray(self):
        def model(case):
            camera, axes = case.shot.camera, basis(case.ray.direction)
            per_x = camera.origin_per_x + camera.direction_per_x * case.depth
            per_y = camera.origin_per_y + camera.direction_per_y * case.depth
            if case.ray.state & STRAIGHT:
                return {"across": per_x, "down": per_y}
            return {"across": axes[0] * length(per_x), "down": axes[1] * length(per_x)}

        self.assert_modelled(self.cases("""
            seen TracedRay ray = new_ray(vec3(0.0), pick_unit(), vec3(1.0),
                                         maybe(RAY_IS_STRAIGHT, 2));
            seen float depth = pick(5.0, 90.0);
            seen vec3 across = dFdx(helper_offset(ray, depth));
            seen vec3 down = dFdy(helper_offset(ray, depth));""", **SCENE), model)

    def test_a_traced_fragment_is_read_at_its_finest(self):
        def model(case):
            ray, camera, is_straight = case.ray, case.shot.camera, case.ray.state & STRAIGHT
            from_eye = ray.origin + ray.direction * ray.range - camera.eye
            depth = dot(from_eye, camera.forward) if is_straight else length(from_eye)
            return {"f": dict(
                range=ray.range if is_straight else length(from_eye), to_eye=-ray.direction,
                path_in_front=0 if is_straight else ray.range - ray.start,
                hit=dict(depth=depth, position=from_eye + camera.eye, uv_per_x=(0, 0)),
                footprint={"taps": 1, "coarseness": 0}, pixel={"index": 0},
                layer={"depth": 0.05 if ray.state & SHARP else 0}),
                "counted": not (case.flags & HOLDS_LAMP and case.stand_in) or ray.state & SHARP > 0}

        self.assert_modelled(self.cases("""
            Fragment met = pick_fragment(9.0);
            TracedRay ray = new_ray(met.ray.origin, -met.to_eye, vec3(1.0),
                                    maybe(RAY_IS_STRAIGHT, 2) | maybe(RAY_IS_SHARP, 2));
            ray.triangle = met.pixel.triangle;
            ray.range = met.range;
            ray.start = pick(0.0, met.range);
            seen TracedRay ray;
            seen Fragment f = traced_fragment(ray, 0u);
            f.triangle.flags |= maybe(TRIANGLE_HOLDS_LAMP, 2);
            seen uint flags = f.triangle.flags;
            seen bool stand_in = pass.wave.lamps_stand_in != 0;
            seen float counted = counted_glow(f, ray);""", eye=(0.3, 0.2, -4), **SCENE), model)
