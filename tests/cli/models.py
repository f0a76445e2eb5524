"""What the models of several shaders share. docs/faults.md says what a model is for."""

import math
from collections import namedtuple
from types import SimpleNamespace

from godot_scenes import Vec, clamp, dot, linear, mix

FLAT_COLOUR, CUT_OUT, BLENDED = 1 << 19, 1 << 24, 1 << 25  # of a triangle
HAS_NORMAL, HAS_SPECULAR, TAKES_DETAIL, IS_CLOTH, IS_AUTHORED = 1, 2, 4, 8, 1 << 23  # of a layer
FAR, TINY = 131072, 1e-18
HOLDS_LAMP, SCATTERS = 1 << 26, 1 << 27  # of a triangle
BOUNCE, STRAIGHT, SHARP, SEES_DOME, SEEKS_LAMP = 1 << 8, 1 << 16, 1 << 17, 1 << 18, 1 << 19
NO_TRIANGLE = 2 ** 32 - 1
OFFSET, TIE = 1 / 512, 1 / 2048  # in nodes: a ray from its face, and faces in one place

Texel = namedtuple("Texel", "albedo normal specular heights")


def changed(value, **members):
    return SimpleNamespace(**vars(value) | members)


def blended(value, share, **members):
    return changed(value, **{name: mix(getattr(value, name), members[name], share)
                             for name in members})


def schlick(f0, f90, cosine):
    return mix(f0, f90, (1 - cosine) ** 5)


def karis(roughness, cosine):
    """The shares of F0 and F90 in a mirrored sky: "Physically Based Shading on Mobile" (2014)."""
    gloss = 1 - roughness
    edge = min(gloss ** 2, 2 ** (-9.28 * cosine)) * gloss + 0.0425 - 0.0275 * roughness
    return Vec(1.04 - 0.572 * roughness - 1.04 * edge, 0.022 * roughness - 0.04 + 1.04 * edge)


def length(vector):
    return math.hypot(*vector)


def smooth(start, end, x):
    share = clamp((x - start) / (end - start))
    return share * share * (3 - 2 * share)


def floor(vector):
    return vector.map(math.floor)


def clamped(vector, low, high):
    return Vec(*map(clamp, vector, low, high))


def luma(colour):
    return dot(colour, (0.2126, 0.7152, 0.0722))


def hue(colour):
    return (colour + 1e-4) / (max(colour) + 1e-4)


def reflected(to_eye, normal):
    return normal * (2 * dot(normal, to_eye)) - to_eye


def along(axes, direction):
    return Vec(*(dot(axis, direction) for axis in axes))


def affine(function, position):
    return dot(function.xyz, position) + function.w


def uv_change(triangle, move):
    return along((triangle.u.xyz, triangle.v.xyz), move)


def tier_of(triangle):
    return triangle.flags >> 20 & 7


def lowbias32(x):
    x %= 2 ** 32
    x = (x ^ x >> 16) * 0x7FEB352D % 2 ** 32
    x = (x ^ x >> 15) * 0x846CA68B % 2 ** 32
    return x ^ x >> 16


def bytes_of(word):
    return Vec(*word.to_bytes(4, "little"))


def colour_of(texel):
    return (texel.albedo.rgb / 255).map(linear)


def mirror_share(case, skin):
    f0 = min(0.16 * skin.specular ** 2, 1)
    fresnel = mix(f0, 1, (1 - clamp(dot(skin.normal, skin.to_eye))) ** 5)
    return fresnel * (1 - skin.roughness) * case.settings.reflection


def water(case, albedo, nodes):
    """Its opacity, and what it passes."""
    path = nodes * case.settings.absorption
    clear = 0.5 ** (path / 4)
    return (1 - clear) / 2, hue(albedo).map(lambda own: clear * 0.25 ** (path * (1 - own) ** 5))


def falloff(distance, reach):
    return clamp(1 - (distance / reach) ** 2) ** 2 / (1 + distance ** 2 / 4)


def flatness(case, triangle, distance):
    share = smooth(case.settings.lod_flatten_near, case.settings.lod_flatten_far, distance)
    return 1 if triangle.flags & FLAT_COLOUR else share if tier_of(triangle) else 0


def is_hull(case, f):
    is_open = max(map(abs, f.triangle.plane.xyz)) < 0.99999 or \
        length(f.hit.position - case.shot.camera.eye) < case.settings.lod_flatten_near
    is_leafy = f.triangle.flags & (CUT_OUT | FLAT_COLOUR) == CUT_OUT
    return tier_of(f.triangle) > 0 and not (case.is_natural and is_leafy and is_open)


def detail_shift(case, f):
    u, v = f.triangle.u.xyz, f.triangle.v.xyz
    to_middle = floor(f.hit.uv) + 0.5 - f.hit.uv
    middle = f.hit.position + u * (to_middle.x / dot(u, u)) + v * (to_middle.y / dot(v, v))
    x, y, z = floor(middle - f.triangle.plane.xyz / 2 + case.shot.block_offset + 0.5 + 1 / 64)
    chance = bytes_of(lowbias32(1 + x % 16 + y % 16 * 256 + z % 16 * 65536)).xy / 256
    strength = case.settings.detail * bool(f.layer.flags & TAKES_DETAIL and not tier_of(f.triangle))
    return floor(chance * strength * f.layer.art_size) / f.layer.art_size


def haze(case, distance):
    whole = case.settings.haze
    depth = clamp((distance / whole - 0.25) / 0.75) if whole else 0
    return depth ** (4 if case.is_natural else 2) * 255 / 256


def hit_on(case, triangle, ray):
    normal, camera = triangle.plane.xyz, case.shot.camera
    height = affine(triangle.plane, ray.origin)
    depth = -height / dot(normal, ray.direction)
    position = ray.origin + ray.direction * depth

    def per_pixel(turn):
        slide = dot(normal, turn) / dot(normal, ray.direction)
        return uv_change(triangle, (turn - ray.direction * slide) * depth)

    uv = Vec(affine(triangle.u, position), affine(triangle.v, position))
    return SimpleNamespace(
        position=position, depth=depth, face_normal=normal * math.copysign(1, height),
        uv=clamped(uv, triangle.uv_bounds.xy, triangle.uv_bounds.zw),
        uv_per_x=per_pixel(camera.direction_per_x), uv_per_y=per_pixel(camera.direction_per_y))


class Art:
    """A layer's mips, and the ways to filter them."""

    def __init__(self, mips, texels):
        self.mips = mips
        self.texels = [Texel(*map(bytes_of, words)) for words in texels]

    def at(self, mip, x, y):
        first = mip.first_texel - self.mips[0].first_texel
        return self.texels[first + y % mip.size.y * mip.size.x + x % mip.size.x]

    def nearest(self, mip, uv):
        return self.at(mip, *floor(uv * mip.size))

    def bilinear(self, mip, uv):
        place = uv * mip.size - 0.5
        (x, y), share = floor(place), place - floor(place)
        four = [self.at(mip, x + i % 2, y + i // 2) for i in range(4)]
        return Texel(*(mix(mix(a, b, share.x), mix(c, d, share.x), share.y)
                       for a, b, c, d in zip(*four)))

    def footprint(self, layer, hit):
        short, long = sorted((hit.uv_per_x, hit.uv_per_y), key=lambda way: length(way * layer.size))
        texels = length(long * layer.size)
        taps = min(round(texels / length(short * layer.size)), 8)
        mantissa, exponent = math.frexp(max(texels / taps, 1))
        return SimpleNamespace(
            finer=self.mips[exponent - 1], coarser=self.mips[exponent], coarseness=2 * mantissa - 1,
            taps=taps, tap_step=long / taps, first_tap=long * (1 / taps - 1) / 2,
            albedo_spread=1 - 1 / max(texels * layer.art_size.x / layer.size.x, 1))

    def sample(self, footprint, uv, contain=None):
        """With `contain`, it is read as a skin is."""
        read, contain = (self.nearest, contain) if contain else (self.bilinear, lambda at: at)
        colour = weight = alpha = normal = smoothness = 0
        for mip, share in ((footprint.finer, 1 - footprint.coarseness),
                           (footprint.coarser, footprint.coarseness)):
            for tap in range(footprint.taps):
                offset = footprint.first_tap + footprint.tap_step * tap
                part = share / footprint.taps
                art = self.nearest(mip, contain(uv + offset * footprint.albedo_spread))
                maps = read(mip, contain(uv + offset))
                own = max(art.albedo.a / 255, 1 / 1024) * part
                colour, weight = colour + colour_of(art) * own, weight + own
                alpha += art.albedo.a / 255 * part
                normal += maps.normal / 255 * part
                smoothness += maps.specular.r / 255 * part
        nearer = footprint.finer if footprint.coarseness < 0.5 else footprint.coarser
        return SimpleNamespace(albedo=Vec(*colour / weight, alpha), normal_map=normal,
                               smoothness=smoothness,
                               categories=self.nearest(nearer, contain(uv)).specular.gba)
