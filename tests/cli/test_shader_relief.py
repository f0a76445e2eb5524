"""The marches through a node's and a skin's heights, and hair's strands, against models."""

import math

from functions import FunctionTest, any_texel
from godot_scenes import Vec, clamp, cross, dot, mix, unit
from models import (BLENDED, CUT_OUT, HAS_SPECULAR, changed, clamped, flatness, floor, length,
                    lowbias32, smooth, uv_change)

HAIR = 12  # its F0's byte


def is_short(case):
    return case.settings.parallax_short >= 0.5


def fade(case):
    limit = case.settings.parallax_short_range if is_short(case) else case.settings.parallax_range
    return (case.f.layer.depth > 0) * (1 - smooth(limit / 2, limit, case.f.range))


class EyeRay:
    """It sinks from 0 at the face to 1 at the field's floor."""

    def __init__(self, f, uv, depth, height_at):
        self.facing = max(dot(f.hit.face_normal, f.to_eye), 0.08)
        self.at = lambda sunk: uv - uv_change(f.triangle, f.to_eye) * (sunk * depth / self.facing)
        self.clearance = lambda sunk: 1 - sunk - height_at(self.at(sunk))

    def crossing(self, steps, halvings):
        taken = next(i for i in range(steps + 1) if self.clearance(i / steps) <= 0)
        above, below = max(taken - 1, 0) / steps, taken / steps
        for _ in range(halvings):
            middle = (above + below) / 2
            above, below = (middle, below) if self.clearance(middle) > 0 else (above, middle)
        return above, below

    def chord(self, above, below):
        high, low = self.clearance(above), self.clearance(below)
        return mix(above, below, high / (high - low)) if high > 0 else above


def steps_of(case, ray, grazing, squarely, depth):
    deeper = clamp(depth / 0.05, 1, 2)
    return 4 if is_short(case) else int(mix(grazing, squarely, ray.facing) * deeper)


def sun_in_relief(case, height_at):
    f, relief, sun = case.f, case.surface.relief, case.condition.to_sun
    cosine = dot(f.hit.face_normal, sun)
    share = relief.presence * case.settings.parallax_shadow
    share *= case.condition.shadows_relief and cosine > 0.05
    steps = 4 if is_short(case) else 8
    climbs = [(1 - relief.height) * (i + 1) / steps for i in range(steps)]
    per_climb = uv_change(f.triangle, sun) * (relief.depth / cosine)
    above = max(height_at(relief.uv + per_climb * up) - relief.height - up for up in climbs)
    return {"passed": 1 - 0.85 * share * clamp(6 * above), "traced_share": share}


def node(case):
    def height_at(uv):
        return case.art.bilinear(f.footprint.finer, uv).normal.a / 255

    f = case.f
    presence = fade(case) * (1 - flatness(case, f.triangle, f.range)) * case.settings.parallax
    presence *= not f.triangle.flags & (CUT_OUT | BLENDED)
    depth = f.layer.depth * presence
    ray = EyeRay(f, f.hit.uv + case.shift, depth, height_at)
    crossing = ray.crossing(steps_of(case, ray, 22, 8, depth), 2 * is_short(case))
    sunk = ray.chord(*crossing) if presence else 0
    texel = case.art.sample(f.footprint, case.surface.relief.uv)
    return {"texel": texel, "sun": sun_in_relief(case, height_at), "surface": changed(
        case.decoded, relief=dict(presence=presence, depth=depth, uv=ray.at(sunk), height=1 - sunk),
        alpha=texel.albedo.a * f.attributes.tint.a, shadows_itself=True, takes_rain=True,
        height=texel.normal_map.a if f.layer.depth else -1)}


class Skin:
    def __init__(self, case):
        self.art, self.mip = case.art, case.f.footprint.finer
        bounds, margin = case.f.triangle.uv_bounds, Vec(1, 1) / 16 / case.f.layer.size
        margin = Vec(*map(min, margin, (bounds.zw - bounds.xy) / 2))
        self.least, self.most = bounds.xy + margin, bounds.zw - margin

    def contain(self, uv):
        return clamped(uv, self.least, self.most)

    def texel(self, uv):
        return self.art.nearest(self.mip, self.contain(uv))

    def height(self, uv):
        return self.texel(uv).normal.a / 255

    def is_drawn(self, uv):
        return self.texel(uv).albedo.a >= 128

    def is_hair(self, uv):
        return self.is_drawn(uv) and self.texel(uv).specular.g == HAIR


def sunk_in_skin(case, skin, ray, art_depth):
    steps = steps_of(case, ray, 16, 6, art_depth)
    sunk = ray.crossing(steps, 2 if is_short(case) else 5)[1] \
        if case.settings.entity_refine >= 0.5 else ray.chord(*ray.crossing(steps, 0))
    if not case.f.triangle.flags & CUT_OUT or skin.is_drawn(ray.at(sunk)):
        return sunk
    drawn = 0
    for halving in range(1, 6):
        drawn += sunk / 2 ** halving * skin.is_drawn(ray.at(drawn + sunk / 2 ** halving))
    return drawn


def depth_scale(f):
    density = length(cross(f.triangle.u.xyz, f.triangle.v.xyz)) * math.prod(f.layer.art_size)
    return density and 16 / math.sqrt(density)


def sun_in_skin(case):
    skin, has_holes = Skin(case), case.f.triangle.flags & CUT_OUT
    return sun_in_relief(case, lambda uv: skin.height(uv) * (skin.is_drawn(uv) or not has_holes))


def entity(case):
    f, skin = case.f, Skin(case)
    presence = fade(case) * case.settings.parallax * case.settings.entity_parallax
    relief = dict(presence=presence, depth=f.layer.depth * presence * depth_scale(f),
                  uv=f.hit.uv, height=1)
    if presence:
        ray = EyeRay(f, f.hit.uv, relief["depth"], skin.height)
        sunk = sunk_in_skin(case, skin, ray, f.layer.depth * presence)
        relief["uv"] = skin.contain(ray.at(sunk))
        relief["height"] = max(1 - sunk, skin.height(relief["uv"]))
    return {"surface": changed(case.decoded, relief=relief), "sun": sun_in_skin(case),
            "texel": case.art.sample(f.footprint, case.surface.relief.uv, skin.contain)}


WAVE, CLUMP, FIBRE, BRIGHTNESS, WANDER, SHIFT, SHINE, TIP, LOCK = range(9)


def chance(use, first, second=0):
    word = lowbias32(use * 0x9E3779B1 + first * 0x85EBCA6B + second * 0xC2B2AE35)
    return (word >> 8) / 2 ** 23 - 1


def wander(use, line, along):
    knot = math.floor(along)
    return mix(chance(use, line, knot), chance(use, line, knot + 1), smooth(0, 1, along - knot))


class Strand:
    def __init__(self, lock, across, per_texel, pixel):
        self.number = 32 * lock + math.floor(across * per_texel)
        self.aside = across * per_texel % 1 * 2 - 1
        self.shows = smooth(2, 3.5, 1 / per_texel / pixel)

    def tone(self, use, contrast):
        return 1 + self.shows * contrast * chance(use, self.number)


def lock_ends(case, tipwards):
    skin, size = Skin(case), case.f.layer.art_size
    centre = (floor(case.before.relief.uv * size) + 0.5) / size
    after, before = centre + Vec(0, tipwards) / size, centre - Vec(0, tipwards) / size
    height, ends_with_face = skin.height(centre), tipwards > 0 and after.y > skin.most.y
    return dict(
        is_tip=ends_with_face or not skin.is_hair(after) or skin.height(after) < height - 0.1,
        is_overhung=skin.is_hair(before) and skin.height(before) > height + 0.02)


def ends_tone(ends, strand, along):
    row, from_edge, tone = math.floor(along), along % 1, 1
    if ends["is_tip"]:
        width = (1 - from_edge - 0.45 * (1 + chance(TIP, strand.number, row)) / 2) / 0.2
        ragged = smooth(-0.25, 0.25, width - abs(strand.aside))
        tone *= mix(0.7, 1, mix(clamp((0.9 - from_edge) / 0.45), ragged, strand.shows))
    if ends["is_overhung"]:
        reach = 0.375 + 0.125 * strand.shows * chance(LOCK, strand.number, row)
        tone *= mix(0.7, 1, smooth(reach / 2, reach, from_edge))
    return tone


def combed(case):
    f, uv = case.f, case.before.relief.uv
    is_hair = bool(f.layer.flags & HAS_SPECULAR) and case.texel.categories.x == HAIR
    is_top = abs(f.hit.face_normal.y) > math.sqrt(0.5)
    tipwards, bounds = -1 if is_top else 1, f.triangle.uv_bounds
    turn = math.pi / 4 * (2 * (uv.y - bounds.y) / (bounds.w - bounds.y) - 1) * tipwards
    share = is_hair * case.settings.hair_shader
    return dict(lobes=max(is_hair * case.settings.hair, share), strands=share, is_top=is_top,
                tipwards=tipwards, to_tip=f.attributes.frame[1] * -tipwards, turn=turn, shine=1)


def hair(case):
    f, own = case.f, combed(case)
    ends = lock_ends(case, own["tipwards"])
    surface = changed(case.before, alpha=case.texel.albedo.a * f.attributes.tint.a,
                      has_even_fill=True)
    if not own["strands"]:
        return {"surface": surface, "hair": own, "ends": ends}
    place, share = surface.relief.uv * f.layer.art_size, own["strands"]
    pixel = (f.hit.uv_per_x.map(abs) + f.hit.uv_per_y.map(abs)) * f.layer.art_size
    lock, along = math.floor(place.x), place.y * own["tipwards"]
    across = place.x % 1 + 0.01 * wander(WAVE, lock, along / 2)
    strand, clump, fibre = (Strand(lock, across, count, pixel.x) for count in (10, 2, 23))
    along_shows = smooth(2, 3.5, 0.45 / pixel.y)
    streaks = 0.14 * wander(WANDER, strand.number, 0.8 * along) * along_shows
    gap = 0.35 * (smooth(0.5, 1, abs(strand.aside)) - 0.25)
    tone = strand.tone(BRIGHTNESS, 0.2) * clump.tone(CLUMP, 0.1) * fibre.tone(FIBRE, 0.06) * \
        (1 + strand.shows * (streaks - gap)) * \
        mix(1, ends_tone(ends, strand, along), along_shows)
    tilt = f.attributes.frame[0] * (0.35 * strand.aside * strand.shows * share)
    turn = own["turn"] + 0.17 * strand.shows * share * chance(SHIFT, strand.number)
    return {"hair": own | dict(turn=turn, shine=strand.tone(SHINE, 0.7)), "ends": ends,
            "surface": changed(surface, albedo=surface.albedo * mix(1, tone, share),
                               normal=unit(surface.normal + tilt), rim=surface.rim * (1 - share))}


def hairy_texel(source):
    albedo, normal, specular = any_texel(source)
    albedo[3], normal[3] = source.choice([255] * 7 + [90]), source.randrange(200, 256)
    return albedo, normal, [specular[0], source.choice([HAIR] * 7 + [10]), 0, 255]


class Relief(FunctionTest):
    def marched(self, apply, **options):
        return self.cases(f"""
            seen Fragment f = pick_fragment(shot.settings.parallax_short > 0.0 ? 8.0 : 35.0);
            Condition condition = pick_condition();
            condition.to_sun = pick_near(f.hit.face_normal, 1.4);
            seen Condition condition;
            seen vec2 shift = detail_shift(f.triangle, f.layer, f.hit.position, f.hit.uv);
            Surface surface;
            seen Texel texel = {apply}(f, surface);
            seen Surface surface;
            seen Surface decoded = decode_surface(f, texel);
            seen SunInRelief sun = default_relief_shadow(f, surface, condition);""", **options)

    def test_a_nodes_heights_are_met_on_a_chord(self):
        for settings in ({}, {"parallax_short": 0.5}):
            with self.subTest(settings):
                self.assert_modelled(self.marched("apply_layer", settings=settings), node)

    def test_a_skins_heights_are_met_by_halving(self):
        for settings in ({}, {"parallax_short": 1, "entity_refine": 0.5}, {"entity_refine": 0}):
            with self.subTest(settings):
                self.assert_modelled(self.marched("apply_skin", settings=settings,
                                                  include=["entity_surface.glsl"]), entity)

    def test_a_skin_is_read_inside_its_face_and_at_the_middle_of_a_sliver(self):
        self.assert_modelled(self.cases("""
            Fragment f = pick_fragment(1.0);
            vec2 corner = pick2(0.0, 0.9);
            f.triangle.uv_bounds = vec4(corner, corner + pick2(0.0, 0.03));
            seen Fragment f;
            seen vec2 uv = corner + pick2(-0.01, 0.03);
            seen vec2 inside = contained(skin_of(f), uv);
            """, include=["skin.glsl"]), lambda case: {"inside": Skin(case).contain(case.uv)}, 1e-6)

    def test_a_skins_depth_follows_its_texels_size_and_is_none_if_they_have_no_area(self):
        self.assert_modelled(self.cases("""
            Fragment f = pick_fragment(1.0);
            f.triangle.u *= pow(pick_share(), 4.0);
            seen Fragment f;
            seen float scale = depth_scale(f);
            """, include=["entity_surface.glsl"]), lambda case: {"scale": depth_scale(case.f)})

    def test_a_skin_shadows_its_hollows_but_its_holes_cast_nothing(self):
        self.assert_modelled(self.cases("""
            seen Fragment f = pick_fragment(1.0);
            Surface surface = plain_surface(f);
            surface.relief = Relief(f.footprint.finer, pick(0.1, 1.0), pick(0.0, 0.3), f.hit.uv,
                                    pick(0.2, 1.0));
            seen Surface surface;
            Condition condition = pick_condition();
            condition.to_sun = pick_near(f.hit.face_normal, 1.1);
            seen Condition condition;
            seen SunInRelief sun = relief_shadow(f, surface, condition);
            """, include=["entity_surface.glsl"]), lambda case: {"sun": sun_in_skin(case)})

    def test_a_strands_chance_is_the_top_24_bits_of_its_hash(self):
        self.assert_modelled(self.cases("""
            seen ivec3 key = ivec3(pick_below(9), pick2(-999.0, 999.0));
            seen float chance = hair_chance(key.x, key.y, key.z);
            """, include=["entity.glsl"]), lambda case: {"chance": chance(*case.key)}, 0)

    def test_hair_is_rounded_no_further_past_a_faces_edge(self):
        self.assert_modelled(self.cases("""
            Fragment f = pick_fragment(1.0);
            seen float side = one_in(2) ? 1.0 : -1.0;
            seen Hair far = hair_at(f, sample_layer(f.footprint, f.hit.uv), vec2(30.0 * side));
            """, include=["entity.glsl"]), lambda case: {
                "far": {"turn": math.pi / 4 * case.side * case.far.tipwards}})

    def test_hair_has_strands_tips_and_locks(self):
        self.assert_modelled(self.cases("""
            Fragment f = pick_fragment(1.0);
            float zoom = exp(pick(-2.0, 1.0));
            f.hit.uv_per_x *= zoom;
            f.hit.uv_per_y *= zoom;
            seen Fragment f;
            Surface before, surface;
            seen Texel texel = apply_skin(f, before);
            seen Surface before;
            tested(f, surface);
            seen Surface surface;
            seen Hair hair;
            seen LockEnds ends =
                lock_ends(f, skin_of(f), floor(before.relief.uv * f.layer.art_size));
            """, include=["entity.glsl"], texel=hairy_texel), hair)
