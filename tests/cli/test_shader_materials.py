"""Lava, the portals, glass, ice and water, against models."""

import itertools
import math

from functions import FunctionTest
from godot_scenes import ONE, X, Y, Z, ZERO, Vec, clamp, cross, dot, mix, unit
from models import (FAR, FLAT_COLOUR, along, bytes_of, changed, floor, hit_on, hue, length,
                    lowbias32, mirror_share, smooth, water)

DRIFT = 16 / 256  # nodes a second


def chances(cell, frequency, seed):
    x, y = (each % int(16 * frequency) for each in cell)
    return bytes_of(lowbias32(1 + x + (y << 12) + (seed << 24))) / 255


def noise(at, frequency, seed):
    cell = floor(at * frequency)
    x, y = (smooth(0, 1, part) for part in at * frequency - cell)
    a, b, c, d = (chances(cell + (i % 2, i // 2), frequency, seed) for i in range(4))
    return mix(mix(a, b, x), mix(c, d, x), y)


class Sheet:
    """The plane along the world's axes that a field is drawn on."""

    def __init__(self, case, normal):
        f = self.f = case.f
        self.normal = max((X, Y, Z, -X, -Y, -Z), key=lambda axis: dot(axis, normal))
        down = Z * self.normal.y if self.normal.y else -Y
        self.axes = (cross(self.normal, down), down)
        u, v = (Vec(*axis, dot(axis, case.shot.block_offset) + 0.5) for axis in self.axes)
        endless = changed(f.triangle, u=u, v=v, uv_bounds=Vec(-FAR, -FAR, FAR, FAR))
        self.hit = hit_on(case, endless, f.ray)
        self.grid = f.layer.art_size.map(lambda side: max(side, 16))

    def behind(self, nodes):
        to_eye = self.f.to_eye
        return self.hit.uv - along(self.axes, to_eye) * (nodes / max(dot(self.normal, to_eye), 0.2))

    def sharpness(self, nodes):
        pixel = max(length(self.hit.uv_per_x), length(self.hit.uv_per_y))
        return 1 - smooth(nodes, 3 * nodes, pixel)

    def on_grid(self, at):
        return (floor(at * self.grid) + 0.5) / self.grid


def tinted(f, art):
    return f.attributes.tint.rgb * (1 if f.triangle.flags & FLAT_COLOUR else art)


def glowing(case, glow, passes):
    return {"surface": changed(case.plain, is_lit=False, albedo=ZERO, transmittance=passes,
                               emission=glow * case.settings.emission)}


def flow_from(case, sheet, moved):
    moved = floor(moved * sheet.grid + 0.5) / sheet.grid
    start = sheet.on_grid(sheet.hit.uv) + moved
    cells = (floor(start * 2) + step for step in itertools.product((-1, 0, 1), repeat=2))
    first, second, *_ = sorted((start * 2 - cell - chances(cell, 2, 0).xy for cell in cells),
                               key=length)
    footprint = case.art.footprint(case.f.layer, sheet.hit)
    return Vec(case.art.sample(footprint, sheet.hit.uv + moved).albedo.rgb,
               noise(start, 0.5, 1).x + noise(start, 0.125, 2).x,
               (length(second) - length(first)) / 2, first)


def lava(case):
    f, clock, sheet = case.f, case.shot.clock, Sheet(case, case.f.attributes.frame[2])
    coverage, velocity = (f.attributes.tint.a, f.hit.uv) if f.triangle.flags >> 28 else (1, ZERO.xy)
    stirred = (noise(sheet.on_grid(sheet.hit.uv) + clock * DRIFT, 0.5, 3).xy - 0.5) * 0.7 * coverage
    phases = [(clock / 4 + start) % 1 - 0.5 for start in (0.5, 0)]
    art, raft, depth, lean = sum(
        flow_from(case, sheet, stirred - velocity * 4 * phase) * (1 - 2 * abs(phase))
        for phase in phases)
    art, raft, sharp = tinted(f, art), smooth(0.55, 1.05, raft) * coverage, sheet.sharpness(0.12)
    inside = depth - mix(0.4, 0.04, math.sqrt(raft))
    crust = mix(0.75 * raft, inside > 0 and raft > 0, sharp)
    ember = art * (1, 0.3, 0.15) * mix(0.05, 0.3, ((1 - smooth(0, 0.12, inside)) * sharp) ** 2)
    tilt = sum(axis * part for axis, part in zip(sheet.axes, lean)) * (0.6 * sharp)
    return {"surface": changed(
        case.plain, specular=0, normal=unit(f.hit.face_normal + tilt),
        albedo=Vec(0.024, 0.021, 0.024) * (crust * (0.5 + math.sqrt(art.r))),
        emission=mix(art * (1 + raft), ember, crust) * (0.35 * case.settings.emission))}


def veil(case, at, number):
    rise = case.shot.clock * DRIFT * (2 + number)
    swirl = noise(at + (rise, 0), 0.5, number).xy * 1.6
    return clamp(1 - abs(noise(at + swirl + (0, rise), 1, number + 3).x - 0.5) / 0.11) ** 2


def rim(case, sheet):
    off = case.f.hit.position - floor(case.middle + 0.5)
    x, y = off.z if sheet.normal.x else off.x, off.z if sheet.normal.y else off.y
    contacts = case.f.triangle.flags >> 28
    gaps = [0.5 + way for i, way in enumerate((-x, x, -y, y)) if contacts >> i & 1]
    return clamp(1 - min(gaps, default=1) / 0.375) ** 2


def portal(case):
    f, sheet, heat = case.f, Sheet(case, case.f.hit.face_normal), Vec(0.5, 0.2, 0.5)
    colour, alpha = tinted(f, case.texel.albedo.rgb), case.texel.albedo.a * f.attributes.tint.a
    veils = sum(veil(case, sheet.on_grid(sheet.behind(i / 2)), i) / 2 ** i for i in range(3))
    edge = rim(case, sheet)
    bright = mix(0.25, clamp(veils), sheet.sharpness(0.11))
    bright *= (1 - edge) * case.settings.portal_veils
    glow = colour * 0.12 + (colour + heat * bright) * (bright / 2) + (colour + heat * edge) * edge
    return glowing(case, glow * alpha, mix(ONE, hue(colour), clamp(2 * alpha)) * (1 - alpha)) | {
        "weights": ONE / 3}


def night_layer(case, sheet, depth):
    cool, warm = Vec(0.12, 0.9, 0.6), Vec(0.5, 0.4, 1)
    heading = Vec(depth % 2, depth // 2 % 2) * 2 - 1
    at = sheet.behind(0.75 * depth) + heading * (case.shot.clock * DRIFT)
    own = chances(floor(at * 2), 2, depth)
    inside = at * 2 - floor(at * 2) - own.xy * (7 / 8)
    star = mix(cool, warm, own.w) * (own.z < 0.55 and 0 < min(inside) and max(inside) < 1 / 8)
    nebula = Vec(0.004, 0.022, 0.026) * noise(at, 0.5, 6 + depth).x ** 5
    return mix((cool + warm) / 2 * 0.55 / 64, star, sheet.sharpness(1 / 16)) * 0.9 + nebula


def end_portal(case):
    sheet = Sheet(case, case.f.hit.face_normal)
    night = sum(night_layer(case, sheet, i + 1) * 0.62 ** i for i in range(6))
    return glowing(case, tinted(case.f, case.texel.albedo.rgb) * 0.1 + night, ZERO)


def see_through(case, opacity, passes, **members):
    skin = changed(case.decoded, **members)
    mirror = mirror_share(case, skin)
    return {"surface": changed(skin, mirror=mirror, albedo=skin.albedo * opacity,
                               emission=skin.emission * opacity, metal=skin.metal * opacity,
                               transmittance=passes * (1 - mirror))}


def dyed(case, opacity, **members):
    dye = mix(ONE, hue(case.decoded.albedo), opacity * case.settings.absorption)
    return see_through(case, opacity, dye * (1 - opacity), **members)


def glass(case):
    art, alpha = case.decoded, case.texel.albedo.a * case.f.attributes.tint.a
    return dyed(case, alpha, normal=unit(mix(case.f.attributes.frame[2], art.normal, alpha)),
                roughness=mix(0.08, art.roughness, alpha), specular=mix(0.5, art.specular, alpha))


def ice(case):
    f = case.f
    inside = math.asin(length(cross(f.hit.face_normal, f.to_eye)) / 1.31)
    clear = 1 - min(case.texel.albedo.a * f.attributes.tint.a, 0.75)
    return dyed(case, 1 - clear ** (1 / math.cos(inside)))


def pool(case):
    f, albedo = case.f, case.decoded.albedo
    is_outside = dot(f.hit.face_normal, f.triangle.plane.xyz) > 0
    path = max(f.range_behind - f.range if is_outside else f.path_in_front, 0.75)
    opacity, passes = water(case, albedo, path)
    if is_outside and case.is_natural:
        passes *= water(case, albedo, 0.85 * max(path * dot(f.hit.face_normal, f.to_eye), 0.75))[1]
    churn = clamp((1 - abs(f.hit.face_normal.y)) / 0.02) * case.settings.absorption / 2
    return see_through(case, mix(opacity, 1, churn), passes * (1 - churn), roughness=0.06, metal=0,
                       normal=unit(mix(f.attributes.frame[2], case.decoded.normal, 0.35)),
                       specular=math.sqrt(0.02 / 0.16))


class Materials(FunctionTest):
    def assert_material(self, name, model, before="", after="", within=1e-4, **options):
        self.assert_modelled(self.cases(f"""
            Fragment f = pick_fragment(40.0);
            {before}
            seen Fragment f;
            seen Texel texel = sample_layer(f.footprint, f.hit.uv);
            seen Surface decoded = decode_surface(f, texel);
            seen Surface plain = plain_surface(f);
            Surface surface = plain;
            tested(f, surface);
            seen Surface surface;
            {after}""", include=[f"{name}.glsl"], **options), model, within)

    def test_lava_flows_under_its_crust(self):
        for clock in (37.3, 102.9):
            with self.subTest(clock):
                self.assert_material("lava", lava, clock=clock, within=3e-4)

    def test_a_nether_portal_has_veils_and_a_rim(self):
        self.assert_material("portal", portal, after="""
            seen vec3 middle = triangle_middle(f);
            seen vec3 weights = corner_weights(f.pixel.triangle, middle);""")

    def test_an_end_portal_has_stars_at_six_depths(self):
        self.assert_material("end_portal", end_portal, within=2e-5)

    def test_glass_and_ice_dye_what_is_behind_them(self):
        self.assert_material("glass", glass)
        self.assert_material("ice", ice)

    def test_water_is_murky_by_its_depth_and_its_slope(self):
        for look in ("goanna", "natural"):
            with self.subTest(look):
                self.assert_material("water", pool, look=look, before="""
                    f.range_behind = f.range + pick(0.0, 4.0);
                    f.path_in_front = pick(0.0, 4.0);
                    f.hit.face_normal = pick_near(f.hit.face_normal, 0.2);""")
