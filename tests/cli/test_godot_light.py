"""Godot's lighting models, against the published equations that its Forward+ renderer uses."""

import math
from types import SimpleNamespace

from godot_scenes import (FLAT, OBLIQUE, ONE, WALL, WALL_COLOUR, ZERO, GodotTest, Quad, Vec, clamp,
                          dot, linear, mirrored, mix, spatial, sun, unit)
from models import karis, schlick

PLAIN = {"ALBEDO": Vec(0.8, 0.4, 0.1), "ROUGHNESS": 0.5, "METALLIC": 0, "SPECULAR": 0.5,
         "EMISSION": ZERO, "AO": 1, "AO_LIGHT_AFFECT": 0, "BACKLIGHT": ZERO}
LAYERED = {**PLAIN, "RIM": 0, "RIM_TINT": 0, "CLEARCOAT": 0, "CLEARCOAT_ROUGHNESS": 0.5,
           "NORMAL_MAP": Vec(0.5, 0.5, 1), "NORMAL_MAP_DEPTH": 1, "RADIANCE": Vec(0, 0, 0, 0),
           "IRRADIANCE": Vec(0, 0, 0, 0), "LIGHT_VERTEX": ZERO}
BRUSHED = {**PLAIN, "ANISOTROPY": 0, "ANISOTROPY_FLOW": Vec(1, 0)}

SUN_LIGHT = Vec(1, 0.75, 0.5)
MIRRORED_SUN, LOW_SUN, SUN_BEHIND = (-0.4, 0.1, 1), (1, 0.3, 0.25), (1, 0.2, -0.2)
SHADOW_OPACITY = 0.85
LAMPS = [(Vec(0.5, 0.5, 1.5), 9), (Vec(-2, -1, 3), 14)]
LAMP_COLOUR = Vec(*map(linear, (1, 0.85, 0.6)))


def smoothstep(low, high, x):
    share = clamp((x - low) / (high - low))
    return share * share * (3 - 2 * share)


def ggx(alpha, cosine):
    return alpha ** 2 / (math.pi * (cosine ** 2 * (alpha ** 2 - 1) + 1) ** 2)


def lamp_light(lamp, point):
    """By docs/shading.md: the direction to it, its colour and its falloff."""
    at, level = lamp
    square = dot(at - point, at - point)
    return (unit(at - point), LAMP_COLOUR * (math.pi * 2 * level / 14),
            (1 - square / level ** 2) ** 2 / (1 + square / 4))


def lamp_keys(lamps):
    return [{"at": mirrored(at), "level": level} for at, level in lamps]


class Model:
    """One point of a surface. Directions are in its own frame, where Z is the unmapped normal."""

    def __init__(self, modes, values, to_eye):
        self.modes, self.to_eye = modes, to_eye
        self.its = its = SimpleNamespace(**{
            name.lower(): value for name, value in {**BRUSHED, **LAYERED, **values}.items()})
        self.is_brushed = "ANISOTROPY" in values
        x, y, _ = its.normal_map * 2 - 1
        self.normal = unit(mix(Vec(0, 0, 1), Vec(x, y, math.sqrt(1 - x * x - y * y)),
                               its.normal_map_depth))
        self.n_v = dot(self.normal, to_eye)
        self.f0 = mix(ONE * (0.16 * its.specular ** 2), its.albedo, its.metallic)
        self.gain = ONE
        if "ambient_light_disabled" not in modes and "diffuse_toon" not in modes:
            self.gain = 1 + self.f0 * (1 / sum(karis(its.roughness, self.n_v)) - 1)

    def diffuse(self, n_l, l_h):
        """Times pi, and with the cosine."""
        rough = self.its.roughness
        if "diffuse_lambert_wrap" in self.modes:
            return max(n_l + rough, 0) / (1 + rough) ** 2
        if "diffuse_toon" in self.modes:
            return smoothstep(-rough, max(rough, 0.01), n_l)
        if "diffuse_burley" in self.modes and n_l > 0:
            grazing = 0.5 + 2 * rough * l_h ** 2
            return n_l * schlick(1, grazing, n_l) * schlick(1, grazing, self.n_v)
        return max(n_l, 0)

    def brushed_facets(self, to_light, half, n_l):
        its, alpha = self.its, self.its.roughness ** 2
        aspect = math.sqrt(1 - 0.9 * its.anisotropy)
        widths = Vec(alpha / aspect, alpha * aspect, 1)
        cos, sin = unit(its.anisotropy_flow) if its.anisotropy > 0.01 else (1, 0)
        light, eye, half = (Vec(x * cos + y * sin, y * cos - x * sin, z)
                            for x, y, z in (to_light, self.to_eye, half))
        spread = 1 / (math.pi * widths[0] * widths[1] * math.hypot(*half / widths) ** 4)
        lambdas = sum(math.hypot(*each * widths) / each[2] - 1 for each in (light, eye)) / 2
        return spread / (1 + lambdas) / (4 * n_l * self.n_v)

    def highlight(self, to_light, half, n_l):
        its, alpha = self.its, self.its.roughness ** 2
        if n_l <= 0 or alpha == 0 or {"specular_toon", "specular_disabled"} & set(self.modes):
            return ZERO
        facets = (self.brushed_facets(to_light, half, n_l) if self.is_brushed else
                  ggx(alpha, dot(self.normal, half))
                  / (2 * mix(2 * n_l * self.n_v, n_l + self.n_v, alpha)))
        f90 = ONE * clamp(16.5 * sum(self.f0), its.metallic)
        return self.gain * schlick(self.f0, f90, dot(to_light, half)) * (facets * n_l)

    def direct(self, to_light, colour, falloff, shadow):
        its, half = self.its, unit(to_light + self.to_eye)
        n_l, l_h = dot(self.normal, to_light), dot(to_light, half)
        matt = (its.backlight * (1 - self.diffuse(n_l, l_h)) + self.diffuse(n_l, l_h)) / math.pi
        if "specular_toon" in self.modes:
            edge = (1 - its.roughness) ** 2
            matt += edge * smoothstep(edge - its.roughness / 2, edge + its.roughness / 2,
                                      dot(self.normal * (2 * n_l) - to_light, self.to_eye))
        coat = (its.clearcoat * ggx(mix(0.001, 0.1, its.clearcoat_roughness), half[2])
                * schlick(0.04, 1, l_h) / (4 * (l_h ** 2 + 1e-4)) * max(n_l, 0))
        rim = mix(ONE, its.albedo, its.rim_tint) * (
            its.rim * max(1 - self.n_v, 1e-4) ** (16 * (1 - its.roughness)))
        reflected = (its.albedo * (1 - its.metallic) * (matt * shadow + rim)
                     + (self.highlight(to_light, half, n_l) + coat) * shadow)
        return colour * reflected * (falloff * mix(1, its.ao, its.ao_light_affect))

    def ambient(self, sky):
        its = self.its
        if "ambient_light_disabled" in self.modes:
            return ZERO
        coat = its.clearcoat * schlick(0.04, 1, self.to_eye[2])
        matt = mix(sky, Vec(*its.irradiance[:3]), its.irradiance[3]) * ((1 - coat) * its.ao)
        shine = mix(mix(sky, Vec(*its.radiance[:3]), its.radiance[3]), sky, coat)
        if "specular_occlusion_disabled" not in self.modes:
            seen = clamp(8 * dot(matt, (0.3, 0.59, 0.11)))
            shine *= clamp(10 * (1 - its.roughness) * its.metallic * seen, seen)
        if "diffuse_toon" in self.modes:
            shine *= its.albedo * (2 * its.specular * its.metallic)
        else:
            of_f0, of_f90 = karis(its.roughness, self.n_v)
            shine *= self.gain * (self.f0 * of_f0 + clamp(50 * self.f0[1], its.metallic) * of_f90)
        return its.albedo * (1 - its.metallic) * matt + shine


def lit_shader(modes, values):
    """It takes each of those built-ins from a uniform; LIGHT_VERTEX is moved by its own."""
    types = {name: f"vec{len(value)}" if isinstance(value, Vec) else "float"
             for name, value in values.items()}
    return spatial("".join(f"uniform {kind} {name.lower()};\n" for name, kind in types.items())
                   + "void fragment() {\n"
                   + "".join(f"{name} {'+=' if name == 'LIGHT_VERTEX' else '='} {name.lower()};\n"
                             for name in values) + "}", ", ".join(modes))


def case(to_sun=MIRRORED_SUN, ambient=ZERO, lamps=(), **values):
    return SimpleNamespace(to_sun=unit(to_sun), ambient=ambient, lamps=lamps, values=values)


SKY = Vec(0.3, 0.4, 0.6)
DIM_SKY = SKY / 20
EVERY_MODEL = [
    case(), case(LOW_SUN, ROUGHNESS=0.9), case(SUN_BEHIND), case(ambient=SKY, METALLIC=0.6),
    case(ambient=DIM_SKY, ROUGHNESS=0.3, SPECULAR=0.2), case(lamps=LAMPS),
    case(SUN_BEHIND, BACKLIGHT=Vec(0.2, 0.5, 1)), case(LOW_SUN, BACKLIGHT=Vec(0.2, 0.5, 1))]
# Between the low sun and a part of the quad, and out of sight.
BLOCKER = Quad(None, (6, 2.4, 1.5), (0, 90, 0), (1, 1))


class LightTest(GodotTest):
    def assert_lit(self, modes, defaults, cases):
        quad = Quad(lit_shader(modes, defaults), (0.1, 0, 0), (5, -8, 25))
        pictures = self.draw([quad, BLOCKER], *({
            "camera": OBLIQUE, "lamps": lamp_keys(each.lamps),
            "sky": sun(each.to_sun, energy=SUN_LIGHT, ambient=each.ambient),
            "uniforms": {name.lower(): value for name, value in {**defaults, **each.values}.items()}
        } for each in cases))
        for each, picture in zip(cases, pictures):
            with self.subTest(case=vars(each)):
                values = {**defaults, **each.values}
                self.assert_quad(picture, OBLIQUE, quad, relative=1e-4, expected=lambda hit: (
                    self.radiance(modes, values, each, quad, hit.world)))

    def radiance(self, modes, values, lights, quad, point):
        is_shadowed = BLOCKER.hit(point, lights.to_sun) and "shadows_disabled" not in modes
        point += OBLIQUE.turned(values.get("LIGHT_VERTEX", ZERO))
        model = Model(modes, values, quad.unturned(unit(OBLIQUE.at - point)))
        total = values["EMISSION"] + model.ambient(lights.ambient) + model.direct(
            quad.unturned(lights.to_sun), SUN_LIGHT * math.pi, 1,
            1 - SHADOW_OPACITY if is_shadowed else 1)
        for to_lamp, colour, falloff in (lamp_light(lamp, point) for lamp in lights.lamps):
            total += model.direct(quad.unturned(to_lamp), colour, falloff, 1)
        return total


class Models(LightTest):
    def test_the_blocker_shadows_a_part_of_the_quad(self):
        self.assertTrue(BLOCKER.hit(Vec(0, 0.6, 0), Vec(*LOW_SUN)))
        self.assertFalse(BLOCKER.hit(Vec(0, -0.6, 0), Vec(*LOW_SUN)))

    def test_burley_without_ambient_light(self):
        self.assert_lit(["diffuse_burley", "ambient_light_disabled"], PLAIN, EVERY_MODEL)

    def test_wrap_without_highlights_shadows_or_specular_occlusion(self):
        self.assert_lit(["diffuse_lambert_wrap", "specular_disabled", "shadows_disabled",
                         "specular_occlusion_disabled"], PLAIN, EVERY_MODEL)

    def test_toon(self):
        self.assert_lit(["diffuse_toon", "specular_toon"], PLAIN, EVERY_MODEL)

    def test_the_default_is_lambert_and_ggx_with_any_anisotropy(self):
        flow = Vec(0.3, -0.4)
        self.assert_lit([], BRUSHED, [
            *EVERY_MODEL, case(ANISOTROPY=0.8), case(ANISOTROPY=0.8, ANISOTROPY_FLOW=flow),
            case(ANISOTROPY=-0.7, ANISOTROPY_FLOW=flow), case(lamps=LAMPS, ANISOTROPY=1)])


class Layers(LightTest):
    # The mode for skin changes nothing without SSS_STRENGTH.
    MODES = ["diffuse_lambert", "specular_schlick_ggx", "sss_mode_skin"]

    def assert_cases(self, *cases):
        self.assert_lit(self.MODES, LAYERED, cases)

    def test_lambert_and_ggx(self):
        self.assert_cases(*EVERY_MODEL, case(ROUGHNESS=0), case(ROUGHNESS=1, SPECULAR=1),
                          case(METALLIC=1, ROUGHNESS=0.2), case(EMISSION=Vec(3, 2, 1)))

    def test_rim_ignores_shadows_and_fades_with_a_lamps_distance(self):
        rim = {"RIM": 0.7, "ROUGHNESS": 0.95}
        self.assert_cases(case(**rim), case(LOW_SUN, RIM_TINT=0.6, **rim), case(SUN_BEHIND, **rim),
                          case(lamps=LAMPS, **rim))

    def test_clearcoat_lies_over_the_normal_map(self):
        self.assert_cases(case(CLEARCOAT=0.8, CLEARCOAT_ROUGHNESS=1),
                          case(ambient=SKY, CLEARCOAT=1, RADIANCE=Vec(1, 2, 3, 1)),
                          case(lamps=LAMPS, CLEARCOAT=1, NORMAL_MAP=Vec(0.6, 0.4, 1)))

    def test_normal_map_ignores_its_blue(self):
        self.assert_cases(case(NORMAL_MAP=Vec(0.7, 0.35, 0)),
                          case(NORMAL_MAP=Vec(0.3, 0.8, 1), NORMAL_MAP_DEPTH=0.4))

    def test_occlusion(self):
        self.assert_cases(case(ambient=SKY, AO=0.2), case(ambient=SKY, AO=0.2, AO_LIGHT_AFFECT=0.7),
                          case(ambient=DIM_SKY, AO=0.5, METALLIC=0.5))

    def test_its_own_ambient_light(self):
        self.assert_cases(case(ambient=SKY, IRRADIANCE=Vec(2, 1, 0, 0.25)),
                          case(ambient=SKY, RADIANCE=Vec(0, 5, 9, 0.75), METALLIC=0.5))

    def test_light_vertex_moves_the_point_that_is_lit(self):
        self.assert_cases(case(lamps=LAMPS, LIGHT_VERTEX=Vec(0.5, -0.3, 0.4)))


class OwnLight(GodotTest):
    def test_it_runs_for_the_sun_and_each_lamp(self):
        """The albedo and the metalness come in after it, and its ALPHA blends."""
        albedo, to_sun = Vec(0.8, 0.4, 0.1), unit(LOW_SUN)
        quad = Quad(spatial("""
            varying float gain;
            void fragment() {
                ALBEDO = vec3(0.8, 0.4, 0.1); METALLIC = 0.25; ALPHA = 0.9; gain = UV.x;
                NORMAL = normalize(vec3(0.0, 0.6, 0.8));
            }
            void light() {
                DIFFUSE_LIGHT += LIGHT_COLOR * ATTENUATION * dot(NORMAL, LIGHT) * gain;
                SPECULAR_LIGHT += LIGHT * (LIGHT_IS_DIRECTIONAL ? 1.0 : 3.0) * SPECULAR_AMOUNT;
                ALPHA *= 0.75;
            }"""))

        def expected(hit):
            shadow = 1 - SHADOW_OPACITY if BLOCKER.hit(hit.world, to_sun) else 1
            lights = [(to_sun, SUN_LIGHT * math.pi, shadow),
                      *(lamp_light(lamp, hit.world) for lamp in LAMPS)]
            total = ZERO
            for (to_light, colour, share), weight in zip(lights, (1, 3, 3)):
                to_light = OBLIQUE.unturned(to_light)
                total += to_light * weight + colour * albedo * (
                    0.75 * share * dot(to_light, (0, 0.6, 0.8)) * hit.uv[0])
            return mix(WALL_COLOUR, total, 0.9 * 0.75 ** 3)
        picture, = self.draw([quad, BLOCKER, WALL], {"camera": OBLIQUE}, lamps=lamp_keys(LAMPS),
                             sky=sun(to_sun, energy=SUN_LIGHT))
        self.assert_quad(picture, OBLIQUE, quad, expected, WALL_COLOUR, relative=1e-4)

    def test_shadow_to_opacity_shows_the_shadow_alone(self):
        """Its alpha is the least of its own, the shadow's depth and the ambient light's length."""
        modes, to_sun = ["shadow_to_opacity", "specular_disabled"], unit(LOW_SUN)
        values = {**PLAIN, "ALPHA": 0.95}
        quad = Quad(lit_shader(modes, values))
        cases = [(ONE * 2, 0.95), (SKY, 0.95), (ONE * 2, 0.3)]
        pictures = self.draw([quad, BLOCKER, WALL], *({
            "sky": sun(to_sun, ambient=sky),
            "uniforms": {name.lower(): value for name, value in {**values, "ALPHA": alpha}.items()}
        } for sky, alpha in cases))
        for (sky, alpha), picture in zip(cases, pictures):
            def expected(hit):
                depth = SHADOW_OPACITY if BLOCKER.hit(hit.world, to_sun) else 0
                model = Model(modes, values, unit(FLAT.at - hit.world))
                lit = model.ambient(sky) + model.direct(to_sun, ONE * math.pi, 1, 1 - depth)
                return mix(WALL_COLOUR, lit, min(alpha, depth, math.hypot(*sky * PLAIN["ALBEDO"])))
            self.assert_quad(picture, FLAT, quad, expected, WALL_COLOUR, relative=1e-4)
