"""A gem's skin, interior and lobes, and what an item refracts, against models."""

import math
from collections import namedtuple
from types import SimpleNamespace

from functions import FunctionTest, any_texel
from godot_scenes import ONE, X, Y, Z, ZERO, Vec, clamp, cross, dot, mix, unit
from models import (IS_AUTHORED, along, blended, bytes_of, changed, clamped, colour_of, floor,
                    length, lowbias32, luma, mirror_share, reflected, smooth)

GOLDEN_ANGLE = 2.39996
DIAMOND, QUARTZ = 0, 4
Kind = namedtuple("Kind", "key edges index specular clarity fire absorption scatter")
KINDS = [
    Kind(ZERO, (0.015, 0.055), 2.42, 1, 1, 1, Vec(0.28, 0.07, 0.025), Vec(0.24, 0.62, 0.7)),
    Kind((-0.654, 0.266, -0.708), (0.015, 0.055), 1.58, 0.56, 0.6, 0.4, Vec(0.3, 0.05, 0.28),
         Vec(0.1, 0.6, 0.25)),
    Kind((0.533, -0.24, 0.811), (0.02, 0.08), 1.54, 0.53, 0.55, 0.4, Vec(0.1, 0.3, 0.06),
         Vec(0.55, 0.25, 0.7)),
    Kind((0.074, 0.078, -0.994), (0.1, 0.18), 1.55, 0.54, 0.35, 0.4, Vec(0.03, 0.05, 0.4),
         Vec(0.7, 0.62, 0.1)),
    Kind(ZERO, (0, 0.08), 1.54, 0.53, 0.25, 0.4, Vec(0.04, 0.04, 0.035), Vec(0.6, 0.6, 0.62))]


def turn(number):
    return Vec(math.cos(number * GOLDEN_ANGLE), math.sin(number * GOLDEN_ANGLE))


def refracted(outward, index):
    across = outward.xy / index
    return Vec(*across, math.sqrt(1 - dot(across, across)))


def facet(at, side, seed):
    place = at / side * (1 - 2 ** -24)  # an edge belongs to the square before it
    (x, y), off = floor(place), place - floor(place) - 0.5
    eighth = (off.x < 0) + 2 * (off.y < 0) + 4 * (abs(off.x) < abs(off.y))
    chance = bytes_of(lowbias32(eighth | x % 256 << 8 | y % 256 << 16 | seed << 24))
    return unit((*turn(chance.x * 13 // 256) * mix(0.1, 0.45, chance.y / 255), 1))


class Slab:
    """The gem under a fragment, in texels of its art."""

    def __init__(self, case, uv, is_node):
        f, code = case.f, case.f.layer.flags >> 24
        self.case, self.settings, self.is_node = case, case.settings, is_node
        self.number, self.kind, self.is_solid = code >> 2, KINDS[code >> 2], bool(code & 2)
        self.is_ore = is_node and not self.is_solid
        bounds, art = f.triangle.uv_bounds, f.layer.art_size
        is_whole = is_node or min(bounds.zw - bounds.xy) > 0.999
        self.size = art * (16 / art.x) if is_whole and art.x > 16 else art
        self.at = uv * self.size
        low, high = (floor(uv), floor(uv) + 1) if is_node else (bounds.xy, bounds.zw)
        self.low, self.high = low * self.size, high * self.size
        self.axes = (unit(f.triangle.u.xyz), unit(f.triangle.v.xyz), f.hit.face_normal)
        self.pixel = max(length(way * self.size) for way in (f.hit.uv_per_x, f.hit.uv_per_y))
        self.resolved = 1 - smooth(0.35, 1.25, self.pixel)
        self.ray = refracted(along(self.axes, f.to_eye), self.kind.index)
        self.drift = -self.ray.xy / self.ray.z
        self.path = 6 if self.is_solid else 3.5

    def mask(self, colour):
        chroma = colour - luma(colour)
        measure = {DIAMOND: min(colour.gb) - colour.r, QUARTZ: luma(colour) - 2 * length(chroma)}
        return 1 if self.is_solid else smooth(
            *self.kind.edges, measure.get(self.number, dot(chroma, self.kind.key)))

    def folded(self, at):
        return clamped(clamped(at, self.low, self.high) * 2 - at, self.low, self.high)

    def art(self, at):
        texel = self.case.art.nearest(self.case.f.footprint.finer, self.folded(at) / self.size)
        return Vec(*colour_of(texel), self.mask(colour_of(texel)) * (texel.albedo.a >= 128))

    def passes(self, texels):
        return (self.kind.absorption * -texels).map(math.exp)

    def bevel(self, axis):
        middle = floor(self.at) + 0.5
        off = dot(self.at - middle, axis)
        other = self.art(middle + axis * math.copysign(1, off))
        falls = other.a < 0.5 or luma(other.rgb) < luma(self.art(middle).rgb) - 0.02
        covered = clamp((abs(off) - 0.36) / self.pixel + 0.5)
        return math.copysign(0.6, off) * falls * covered * (1 - smooth(0.12, 0.45, self.pixel))

    def normal(self, surface, colour):
        is_authored = self.case.f.layer.flags & IS_AUTHORED
        tilt = turn(int(12 * luma(colour))) * (0.16 * self.resolved * self.settings.gem_facets)
        if not (self.is_node and is_authored):
            tilt += Vec(self.bevel(X.xy), self.bevel(Y.xy)) * self.settings.gem_bevels
        base = surface.normal if is_authored else self.case.f.attributes.frame[2]
        return unit(base + (self.axes[0] * tilt.x + self.axes[1] * tilt.y) * self.settings.normal)

    def share_inside(self, depth):
        return next((i for i in range(8)
                     if self.art(self.at + self.drift * (depth * (i + 1) / 8)).a < 0.5), 8) / 8

    def plane(self, skin, share, side, seed):
        depth, reach = share * self.path, self.share_inside(self.path) * self.path
        at = self.at + self.drift * depth
        own = facet(self.folded(at), side / 2 if self.is_ore else side, seed)
        art, passes = self.art(at), self.passes(min(depth, reach) / self.ray.z)
        colour = mix(skin, art.rgb, art.a * self.resolved * (depth <= reach))
        wave = abs(2.5 * dot(reflected(self.ray, own), (0.5, -0.5, 1)) % 1 * 2 - 1)
        gain = mix(1, mix(0.25, 3, wave ** 3), self.resolved)
        return SimpleNamespace(facet=own, passes=passes, colour=mix(
            self.kind.scatter * 0.3 * luma(colour), colour, passes) * gain)

    def over_recess(self, interior):
        depth = self.settings.gem_ore_depth
        share = self.share_inside(depth)
        middle, rock = floor(self.at + self.drift * (depth * share)) + 0.5, Vec(0, 0, 0, 0)
        for away in range(1, 5):
            ring = [self.art(middle + way.xy * away) for way in (X, -X, Y, -Y)]
            rock += sum(Vec(*art.rgb, 1) * (1 - art.a) for art in ring) * (rock.a < 0.5)
        seen = rock.rgb / (rock.a or 1) * self.passes(depth * share / self.ray.z)
        shown = self.kind.clarity / 2 * self.settings.gem_ore_transmission * self.resolved
        weight = shown * clamp(rock.a) * clamp(depth)
        return mix(interior, seen * (0.45 if share < 1 else 1), weight)

    def cut(self, surface, colour):
        """The surface, and what its lobes need."""
        settings, kind, tint = self.settings, self.kind, self.case.f.attributes.tint.rgb
        mask = self.mask(colour) * settings.gem
        near, far = self.plane(colour, 0.4, 8, 1), self.plane(colour, 1, 16 / 3, 2)
        planes = mix(near.colour, far.colour, kind.clarity / 2)
        interior = mix(self.over_recess(planes) if self.is_ore else planes, colour, 0.35)
        gem = dict(normal=self.normal(surface, colour), metal=0, porosity=0, rim=0,
                   roughness=mix(1, mix(0.28, 0.13, self.resolved), settings.roughness),
                   specular=mix(0.2, kind.specular, settings.specular),
                   albedo=mix(surface.albedo, interior * tint, settings.gem_interior))
        own = blended(surface, mask, **gem)
        own.normal = unit(own.normal)
        own.mirror = 0.4 * mask * mirror_share(self.case, own)
        sparkle = mask * self.resolved * settings.specular
        glint = tint * kind.scatter * (4 * sparkle * settings.gem_interior)
        return own, SimpleNamespace(
            axes=self.axes, index=kind.index, mask=mask, path=self.path, ray=self.ray,
            fire_facet=facet(self.at, 2, 0), glint_facets=(near.facet, far.facet),
            fire=self.passes(2) * (3.5 * kind.fire * sparkle * settings.gem_fire),
            glints=Vec(glint * near.passes, glint * far.passes * kind.clarity),
            scatter=tint * kind.scatter * (0.08 * mask * settings.gem_interior))


def node(case):
    slab = Slab(case, case.before.relief.uv, True)
    surface, crystal = slab.cut(case.before, case.texel.albedo.rgb)
    return {"surface": surface, "crystal": crystal}


def way_through(f, slab, facet_normal):
    """To where the bent ray leaves the slab."""
    across = (facet_normal * dot(facet_normal, f.to_eye) - f.to_eye) / slab.kind.index
    inward = across - facet_normal * math.sqrt(1 - dot(across, across))
    density = max(length(f.triangle.u.xyz) * slab.size.x, length(f.triangle.v.xyz) * slab.size.y)
    return inward * (slab.path / density / max(-dot(inward, f.hit.face_normal), 0.2))


def screen_move(case, move):
    """In pixels."""
    f, camera = case.f, case.shot.camera
    deeper = dot(move, camera.forward)
    per_pixel = (camera.direction_per_x, camera.direction_per_y)
    return along(per_pixel, move - f.ray.direction * deeper) / (
        max(f.hit.depth + deeper, 1 / 32) * length(per_pixel[0]) ** 2)


def backdrop_pixel(case, offset):
    last = Vec(case.shot.camera.width, case.shot.camera.height) - 1
    at, reach = case.f.pixel.at, (last.y + 1) // 16
    fade = smooth(0, (last.y + 1) / 20, min(*at, *last - at))
    steps = floor(clamped(offset * fade, [-reach] * 2, [reach] * 2) + 0.5)
    return at if case.f.range > 0 else clamped(at + steps, (0, 0), last)


def item(case):
    f, settings, slab = case.f, case.settings, Slab(case, case.f.hit.uv, False)
    surface, crystal = slab.cut(changed(case.before, has_even_fill=True), case.texel.albedo.rgb)
    opacity = mix(0.32 if slab.is_solid else 0.24, 0.9, (1 - dot(f.hit.face_normal, f.to_eye)) ** 2)
    clear = (1 - opacity) * slab.kind.clarity * crystal.mask * settings.gem_transparency
    move = screen_move(case, way_through(f, slab, case.surface.normal))
    larger = changed(slab, size=slab.size / case.scale)
    return {"surface": changed(surface, albedo=surface.albedo * (1 - clear), transmittance=(
                slab.passes(slab.path / 2 * settings.absorption) * clear)),
            "crystal": changed(crystal, scatter=crystal.scatter * (1 - clear),
                               glints=crystal.glints * (1 - clear)),
            "refracts": clear > 0, "move": move / 100,
            "refracted_pixel": backdrop_pixel(case, move * settings.gem_refraction),
            "way_if_larger": way_through(f, larger, case.any_facet)}


def lobes(case):
    def flash(own, width):
        return (1 + (length(cross(own, halfway)) / width) ** 2) ** -2

    crystal, to_light = case.crystal, case.to_light
    light = along(crystal.axes, to_light)
    halfway = unit(refracted(light, crystal.index) + crystal.ray)
    spread = unit(crystal.fire_facet * (ONE - Z)) * 0.04
    fire = Vec(*(flash(crystal.fire_facet + spread * side, 0.035) for side in (1, 0, -1)))
    glints = sum(crystal.glints * [flash(own, 0.09) for own in crystal.glint_facets])
    wrapped = clamp((dot(case.surface.normal, to_light) + 0.5) / 1.5)
    return {"lit": case.plain + (fire * crystal.fire + glints) * math.sqrt(max(light.z, 0))
            + crystal.scatter * wrapped}


def dull_texel(source):
    """Many lie near the edge of a mask."""
    albedo, normal, specular = any_texel(source)
    grey, spread = source.randrange(60, 200), source.choice([8, 25, 55])
    albedo[:3] = (grey + source.randint(-spread, spread) for _ in range(3))
    return albedo, normal, specular


def rich_texel(source):
    """Nearly all are diamond, so that rock is often far off."""
    albedo, normal, specular = dull_texel(source)
    return albedo if source.random() < 0.14 else [60, 200, 220, 255], normal, specular


class Gems(FunctionTest):
    def test_a_node_is_cut_and_sparkles(self):
        cases = self.cases("""
            seen Fragment f = pick_fragment(7.0);
            Surface before, surface;
            seen Texel texel = apply_layer(f, before);
            seen Surface before;
            tested(f, surface);
            seen Surface surface;
            seen Crystal crystal;
            seen vec3 to_light = pick_near(reflect(-f.to_eye, f.hit.face_normal), pick(0.0, 1.5));
            Response response = response_of(surface);
            seen vec3 plain = reflected(surface, response, to_light);
            seen vec3 lit = light(surface, response, to_light);
            """, include=["gem.glsl"], texel=dull_texel)
        self.assert_modelled(cases, node)
        self.assert_modelled(cases, lobes)

    def test_a_shallow_ore_shows_the_nearest_rock_within_four_texels(self):
        self.assert_modelled(self.cases("""
            Fragment f = pick_fragment(2.0);
            f.layer.flags &= (1u << LAYER_GEM_SHIFT) - 1u; // a diamond's ore
            seen Fragment f;
            seen vec2 uv = pick2(0.0, 1.0);
            seen vec3 interior = pick3(0.0, 1.0);
            Slab slab = slab_at(f, uv, true);
            vec3 ray = refracted(f.to_eye * slab.axes, slab.gem.kind.index);
            seen vec3 colour = over_recess(slab, ray, interior);
            """, include=["gem.glsl"], texel=rich_texel, settings={"gem_ore_depth": 0.6}),
            lambda case: {"colour": Slab(case, case.uv, True).over_recess(case.interior)})

    def test_an_item_is_cut_and_lets_light_through(self):
        self.assert_modelled(self.cases("""
            Fragment f = pick_fragment(7.0);
            f.range = 0.0; // so that none of the backdrop is in front of it
            seen Fragment f;
            seen Texel texel = sample_skin(skin_of(f), f.hit.uv);
            seen Surface before = decode_surface(f, texel);
            Surface surface;
            tested(f, surface);
            seen Surface surface;
            seen Crystal crystal;
            seen bool refracts;
            seen vec2 move = move_on_screen(f, way_through(f, surface.normal)) / 100.0;
            seen ivec2 refracted_pixel;
            seen vec3 any_facet = pick_unit();
            seen vec2 scale = pick2(1.0, 40.0);
            f.triangle.u /= scale.x;
            f.triangle.v /= scale.y;
            seen vec3 way_if_larger = way_through(f, any_facet);
            """, include=["gem_item.glsl"], texel=dull_texel, settings={"gem_refraction": 0.6}),
            item)

    def test_only_a_face_that_shows_a_whole_image_counts_as_16_texels(self):
        self.assert_modelled(self.cases("""
            Fragment f = own;
            seen vec2 part = vec2(one_in(2) ? 1.0 : 0.5, one_in(2) ? 1.0 : 0.5);
            vec2 corner = pick2(0.0, 2.0);
            f.triangle.uv_bounds = vec4(corner, corner + part);
            seen int height = 1 + number % 40;
            f.layer.art_size = vec2(64.0, height);
            seen vec2 size = gem_art_size(f, false);
            f.triangle.u = f.triangle.v = vec4(0.0);
            seen vec3 way_without_uvs = way_through(f, f.hit.face_normal);
            """, include=["gem_item.glsl"]), lambda case: {
                "size": ((16, max((case.height + 2) // 4, 1)) if min(case.part) == 1
                         else (64, case.height)), "way_without_uvs": ZERO})

    def test_the_kinds_have_their_figures_and_their_masks(self):
        def model(case):
            slab = Slab(case, case.f.hit.uv, False)
            return {"gem": {"kind": slab.kind._asdict(), "is_solid": slab.is_solid},
                    "mask": slab.mask(case.colour), "size": slab.size,
                    "turn": turn(case.number_of_turn)}

        self.assert_modelled(self.cases("""
            seen Fragment f = pick_fragment(7.0);
            seen Gem gem = gem_of(f.layer);
            seen vec3 colour = pick(0.0, 0.5) + pick3(0.0, 0.15) + gem.kind.key * 0.08;
            seen float mask = gem_mask(gem, colour);
            seen vec2 size = gem_art_size(f, false);
            seen int number_of_turn = number % TURN_COUNT;
            seen vec2 turn = TURNS[number_of_turn];
            """, include=["gem_kinds.glsl", "gem_skin.glsl"]), model)

    def test_refraction_fades_at_the_frames_edges_and_has_a_reach(self):
        self.assert_modelled(self.cases("""
            Fragment f = pick_fragment(7.0);
            f.range *= float(one_in(5)); // with no backdrop, all of it is at the eye
            seen Fragment f;
            seen vec2 offset = pick2(-7.0, 7.0);
            seen ivec2 pixel = backdrop_pixel(f, offset);
            """, include=["backdrop.glsl"]),
            lambda case: {"pixel": backdrop_pixel(case, case.offset)})
