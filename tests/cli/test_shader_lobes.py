"""The terms of the BRDFs, against their definitions and against integrals over the hemisphere."""

import itertools
import math

from functions import FunctionTest, seeded_points, seeded_units
from godot_scenes import ONE, Z, Vec, clamp, cross, dot, mix, unit
from models import along, karis, schlick, smooth

CASES = 24
LIGHTS, EYES = seeded_units(CASES, 1, upwards=True), seeded_units(CASES, 2, upwards=True)
ALPHAS = seeded_points(CASES, 3, 0.2, 1)

# A row for each power of a bicubic's second variable.
ALBEDO_FIT = [(0.99608, 0.20303, -1.57312, 1.52297), (-0.15946, -0.49123, 3.79293, -3.65902),
              (3.45529, -19.7592, 24.54751, -7.85018), (-5.85146, 27.26431, -36.79649, 15.28993)]
EDGE_FIT = [(-0.00016, 0.99398, 0.00676, -0.01491), (0.0098, 0.67158, -1.83687, 1.57634),
            (-0.00176, -6.7943, 7.84677, -1.74704), (-0.01827, 5.92598, -8.31621, 1.77606)]


def raised(cosine):
    """A direction with that cosine to the normal."""
    return Vec(math.sqrt(1 - cosine ** 2), 0, cosine)


def distribution(alpha_x, alpha_y, h):
    slopes = (h[0] / alpha_x) ** 2 + (h[1] / alpha_y) ** 2 + h[2] ** 2
    return 1 / (math.pi * alpha_x * alpha_y * slopes ** 2)


def visibility(alpha_x, alpha_y, to_light, to_eye):
    def masked(w):
        return (math.hypot(alpha_x * w[0], alpha_y * w[1], w[2]) / w[2] - 1) / 2

    return 1 / (1 + masked(to_light) + masked(to_eye)) / (4 * to_light[2] * to_eye[2])


def ggx_albedo(alpha, cosine, steps=96):
    """The shares of F0 and of F90, summed over microfacets that are spread as GGX has them."""
    to_eye = raised(cosine)
    total = Vec(0, 0)
    for i, j in itertools.product(range(steps), range(steps // 2)):
        turn, quarter = math.tau * (j + 0.5) / steps, math.pi / 2 * (i + 0.5) / steps
        slope = alpha * math.tan(quarter)
        h = unit(Vec(slope * math.cos(turn), slope * math.sin(turn), 1))
        to_light = h * (2 * dot(h, to_eye)) - to_eye
        if to_light[2] > 0:
            share = math.sin(2 * quarter) * math.pi / steps ** 2
            weight = 4 * visibility(alpha, alpha, to_light, to_eye) * to_light[2] * share
            edge = (1 - dot(h, to_eye)) ** 5
            total += Vec(1 - edge, edge) * (weight * dot(h, to_eye) / h[2])
    return total


def fitted_albedo(alpha, cosine):
    def bicubic(fit, x, y):
        return sum(own * x ** i * y ** j for j, row in enumerate(fit) for i, own in enumerate(row))

    whole = min(bicubic(ALBEDO_FIT, alpha / (alpha + cosine / 1.5), alpha), 1)
    edge = clamp(bicubic(EDGE_FIT, (1 - cosine) ** 5, alpha / (alpha + cosine)))
    return Vec(1 - edge, edge) * whole


def godot_response(case):
    surface = case.surface
    cosine = clamp(dot(surface.normal, surface.to_eye), 1e-4)
    f0 = mix(ONE * min(0.16 * surface.specular ** 2, 1), surface.metal_f0, surface.metal)
    diffuse, fit = surface.albedo * (1 - surface.metal), karis(surface.roughness, cosine)
    rim = 0.6 * surface.rim * (1 - cosine) ** (16 * (1 - surface.roughness))
    return {"fit": fit, "response": dict(
        n_dot_v=cosine, diffuse=diffuse, f0=f0, f90=clamp(16.5 * sum(f0), surface.metal),
        multiscatter=1 + f0 * (1 / sum(fit) - 1), conserves=False,
        rim=diffuse * mix(ONE, surface.albedo, 0.35) * (math.pi * rim))}


def plain_lobes(case):
    surface, own, to_light = case.surface, case.response, case.to_light
    facing, halfway = dot(surface.face_normal, to_light), unit(to_light + surface.to_eye)
    lit, seen = clamp(dot(surface.normal, to_light)) * (facing > 0), own.n_dot_v
    alpha, half_cosine = surface.roughness ** 2, dot(to_light, halfway)
    if own.conserves:
        diffuse = lit + own.through * max(-facing, 0)
        masking = lit and visibility(alpha, alpha, raised(lit), raised(seen))
    else:
        f90 = 0.5 + 2 * half_cosine ** 2 * surface.roughness
        diffuse = mix(schlick(1, f90, lit) * schlick(1, f90, seen) * lit, 1, surface.backlight)
        masking = min(0.5 / mix(2 * lit * seen, lit + seen, alpha), 1)
    spread = distribution(alpha, alpha, raised(dot(surface.normal, halfway)))
    fresnel, highlight = schlick(own.f0, own.f90, half_cosine), math.pi * lit * spread * masking
    return {"lobes": dict(diffuse=diffuse, fresnel=fresnel, highlight=highlight),
            "radiance": own.diffuse * diffuse + fresnel * own.multiscatter * highlight}


def hair_lobe(case, turn, alpha):
    normal, tip = case.surface.normal, case.hair.to_tip
    flat = unit(tip - normal * dot(normal, tip))
    axes = (flat * math.cos(turn) - normal * math.sin(turn), cross(normal, flat),
            normal * math.cos(turn) + flat * math.sin(turn))
    light, eye = along(axes, case.to_light), along(axes, case.surface.to_eye)
    seen_from = Vec(eye.x, eye.y, max(eye.z, 1e-4))
    return light.z > 0 and math.pi * light.z * distribution(*alpha, unit(light + eye)) * min(
        visibility(*alpha, light, seen_from), 1)


def hair(case):
    surface, own, plain = case.surface, case.hair, case.plain
    alpha = Vec(0.35, 1 / 0.35) * min(surface.roughness + 0.15 * own.strands, 1) ** 2
    facing = dot(surface.face_normal, case.to_light)
    highlight = (surface.albedo * 0.6 * hair_lobe(case, own.turn + 0.14, alpha * (1.5, 1))
                 + hair_lobe(case, own.turn - 0.08, alpha)) * smooth(0, 0.1, facing) \
        * mix(1, own.shine / 2, own.strands)
    wrapped = max(dot(surface.normal, case.to_light) + 0.3, 0) / 1.3 ** 2 * smooth(-0.3, 0, facing)
    radiance = case.response.diffuse * mix(plain.diffuse, wrapped, own.strands) + \
        plain.fresnel * case.response.multiscatter * mix(plain.highlight, highlight, own.lobes)
    return {"radiance": radiance,
            "of_entity": radiance if own.lobes else plain_lobes(case)["radiance"]}


class Lobes(FunctionTest):
    def assert_ratios(self, found, expected, within=1e-4):
        self.assert_near([each[0] / other for each, other in zip(found, expected)],
                         [1] * len(expected), within)

    def test_ggx_and_smith_are_as_published(self):
        rows = self.evaluate(
            ["D_GGX(c.x, vec3(0, 0, 1), a)", "D_GGX_Anisotropic(c.xy, a)",
             "V_SmithGGXCorrelated(c.x, a.z, b.z)",
             "V_SmithGGXCorrelated_Anisotropic(c.xy, a, b)"],
            LIGHTS, EYES, ALPHAS, include=["hair.glsl"])
        cases = list(zip(LIGHTS, EYES, ALPHAS))
        self.assert_ratios(rows[0], [distribution(c[0], c[0], a) for a, _, c in cases])
        self.assert_ratios(rows[1], [distribution(*c[:2], a) for a, _, c in cases])
        self.assert_ratios(rows[2], [visibility(c[0], c[0], a, b) for a, b, c in cases])
        self.assert_ratios(rows[3], [min(visibility(*c[:2], a, b), 1) for a, b, c in cases])

    def test_the_fit_of_the_highlights_albedo_is_near_its_integral(self):
        cases = [Vec(alpha, cosine, 0)
                 for alpha in (0.02, 0.1, 0.3, 0.6, 1) for cosine in (1 / 6, 0.35, 0.6, 1)]
        found, = self.evaluate(["ggx_albedo(a.x, a.y), 0.0"], cases)
        exact = [ggx_albedo(alpha, cosine) for alpha, cosine, _ in cases]
        self.assert_near([sum(fit) / sum(own) for fit, own in zip(found, exact)],
                         [1] * len(cases), 0.005)
        self.assert_near([fit[1] for fit in found], [own[1] for own in exact], 0.01)

    def test_the_highlights_albedo_is_two_bicubics_and_never_passes_one(self):
        self.assert_modelled(self.cases("""
            seen float alpha = pow(pick(0.04, 1.0), 2.0);
            seen float cosine = pick(0.001, 1.0);
            seen vec2 fit = ggx_albedo(alpha, cosine);
            """), lambda case: {"fit": fitted_albedo(case.alpha, case.cosine)}, 2e-5)

    def test_the_goanna_look_has_godots_f90_multiscatter_and_rim(self):
        self.assert_modelled(self.cases("""
            Surface surface = pick_surface(pick_fragment(5.0));
            surface.specular *= one_in(4) ? 5.0 : 1.0;
            // A material may leave its normal too long.
            surface.normal = one_in(8) ? surface.to_eye * 1.1 : surface.normal;
            seen Surface surface;
            seen Response response = goanna_response(surface);
            seen vec2 fit = EnvBRDFApprox(surface.roughness, response.n_dot_v);
            """), godot_response, 2e-5)

    def test_a_light_gives_diffuse_backlight_and_a_highlight_in_either_look(self):
        self.assert_modelled(self.cases("""
            seen Surface surface = pick_surface(pick_fragment(5.0));
            seen Response response = one_in(2) ? natural_response(surface)
                                               : goanna_response(surface);
            seen vec3 to_light = pick_near(surface.face_normal, 1.6);
            seen Lobes lobes = plain_lobes(surface, response, to_light);
            seen vec3 radiance = reflected(surface, response, to_light);
            """), plain_lobes)

    def test_wrapped_diffuse_has_as_much_light_in_all_as_lamberts(self):
        steps = 200
        lights = [raised(2 * (i + 0.5) / steps - 1) for i in range(steps)]
        found, = self.evaluate(
            ["wrapped(surface, a)"], lights, include=["hair.glsl"],
            helpers="float wrapped(Surface s, vec3 l) { s.normal = vec3(0, 0, 1); "
                    "s.face_normal = l; return wrapped_diffuse(s, l); }")
        lambert = sum(max(dot(each, Z), 0) for each in lights)
        self.assertAlmostEqual(sum(each[0] for each in found) / lambert, 1, delta=1e-3)

    def test_hair_has_a_white_lobe_and_a_coloured_one(self):
        self.assert_modelled(self.cases("""
            seen Surface surface = pick_surface(pick_fragment(5.0));
            hair = Hair(pick_share(), pick_share(), false, 1.0, pick_unit(), pick(-0.8, 0.8),
                        pick(0.3, 1.7));
            seen Hair hair;
            seen vec3 to_light = pick_near(surface.face_normal, 1.3);
            seen Response response = response_of(surface);
            seen Lobes plain = plain_lobes(surface, response, to_light);
            seen vec3 radiance = reflected_by_hair(surface, response, to_light);
            seen vec3 of_entity = light(surface, response, to_light);
            """, include=["entity.glsl"]), hair, 3e-4)

    def test_a_crystal_refracts_by_snells_law(self):
        found, = self.evaluate(["refracted(a, 1.0 + b.x)"], LIGHTS, ALPHAS,
                               include=["gem_kinds.glsl", "gem_skin.glsl", "gem_interior.glsl"])
        bent = [Vec(*way[:2]) / (1 + more[0]) for way, more in zip(LIGHTS, ALPHAS)]
        self.assert_all_near(found, [(x, y, math.sqrt(1 - x * x - y * y)) for x, y in bent])

    def test_a_crystal_is_no_metal_no_sponge_and_no_cloth(self):
        found, = self.evaluate(
            ["polished(surface, a.x)"], ALPHAS, include=["gem_kinds.glsl", "gem_skin.glsl"],
            helpers="vec3 polished(Surface s, float mask) { Slab slab; "
                    "s.metal = s.porosity = s.rim = 1.0; polish(s, slab, s.normal, mask); "
                    "return vec3(s.metal, s.porosity, s.rim); }")
        self.assert_all_near(found, [1 - mask for mask, _, _ in ALPHAS])
