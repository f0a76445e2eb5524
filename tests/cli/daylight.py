"""Models of the sky, and of the light that the natural look takes from it."""

from godot_scenes import Vec, clamp, dot, mix, unit
from models import bytes_of, floor, length, lowbias32, smooth

FLAME = Vec(1, 0.692, 0.319)
DISTANT_GROUND = 0.15


def dome_share(height):
    return max(height, 0) ** 0.45


def to_sun(sky):
    return -sky.to_sun if sky.is_moon else sky.to_sun


def has_scenery(sky):
    return sky.lit_cloud.g > 0


def clear_sky(way, sky):
    glow = ((1 + dot(way, to_sun(sky))) / 2) ** 6 * (1 - abs(way.y)) ** 4
    return mix(sky.dome_horizon, sky.dome_top, dome_share(way.y)) + sky.glow * glow


def spread_glow(case, sunward, sky):
    return sky.glow * (0.024 * case.settings.ambient * (1 + sunward))


def sky_light(case, way, sky):
    if has_scenery(sky) and way.y < 0:
        return sky.ground * DISTANT_GROUND
    return mix(sky.ambient_horizon, sky.ambient_top, dome_share(way.y)) + \
        spread_glow(case, dot(way, to_sun(sky)), sky)


def cloud_noise(at, period, seed):
    """Its value, and its slope by differences."""
    def value(place):
        (x, y), part = floor(place), place - floor(place)
        a, b, c, d = ((lowbias32((x + i % 2) % period + (y + i // 2 << 12) + seed) >> 24) / 255
                      for i in range(4))
        return mix(mix(a, b, smooth(0, 1, part.x)), mix(c, d, smooth(0, 1, part.x)),
                   smooth(0, 1, part.y))

    step = 1e-7
    rises = [value(at + move) - value(at) for move in ((step, 0), (0, step))]
    return Vec(value(at), *(rise / step for rise in rises))


def clouds(case, way, sky):
    """Their colour, and their cover."""
    at, total = way.xz * (2.2 / (way.y + 0.15)) + (case.shot.clock / 16, 0), 0
    for octave in range(5):
        total += cloud_noise(at, 16 << octave, octave + 1 << 24) * (0.52 / 2 ** octave)
        at = at * 2 + 0.37
    lit = clamp(0.95 - 0.9 * smooth(0.52, 0.9, total.x) - dot(total.yz, sky.to_sun.xz) / 2)
    return (mix(sky.shaded_cloud, sky.lit_cloud, lit),
            smooth(0.52, 0.66, total.x) * smooth(0.02, 0.2, way.y))


def stars(way, pixel):
    cell = floor(way * (48 / max(map(abs, way))) + 0.5)
    own = bytes_of(lowbias32(cell.x % 256 | cell.y % 256 << 8 | cell.z % 256 << 16)) / 255
    radius = max(pixel, 0.0011)
    spot = clamp(1 - (length(way - unit(cell + own.xyz / 2 - 0.25)) / radius) ** 2)
    return 0.3 * spot * (0.0011 / radius) ** 2 * own.w ** 8 * smooth(0, 0.25, way.y)


def heavenly_bodies(case, way, sky):
    def disc(towards, radius):
        """Its share of the pixel, and its halo."""
        off = length(way - towards)
        return clamp(0.5 + (radius - off) / pixel), 0.04 / (1 + (off / 0.09) ** 2) ** 2

    pixel, sun = length(case.shot.camera.direction_per_x), to_sun(sky)
    on_moon, halo = disc(-sun, 0.032)
    seas = cloud_noise(((way + sun).zy + (way + sun).x) / 0.016, 64, 0).x
    moon = Vec(0.2, 0.21, 0.22) * ((on_moon * (1 - seas / 2) + halo) * clamp(-8 * sun.y))
    starlight = stars(way, pixel) * sky.stars * (1 - on_moon)
    return (sky.sun_disc * sum(disc(sun, 0.022)) + moon + starlight) * smooth(-0.03, 0, way.y)


def sky_seen(case, way, sky, is_mirrored):
    seen = clear_sky(way, sky)
    if not has_scenery(sky):
        return seen
    if not is_mirrored:
        seen += heavenly_bodies(case, way, sky)
    if way.y > 0:
        return mix(seen, *clouds(case, way, sky))
    return sky.ground * DISTANT_GROUND if is_mirrored else seen


class Surroundings:
    """What a vertex's light says of the light from all round."""

    def __init__(self, case, light, sky):
        self.case, self.light, self.sky = case, light, sky
        self.day = light.sky * smooth(0, 0.05, light.sky - light.block)
        self.openness = light.occlusion * mix(0.3 * self.day ** 2, 1, self.day ** 16)
        self.below = sky.ground * case.shot.ground_albedo * (0.75 * self.day ** 4) \
            if has_scenery(sky) else sky.ambient_horizon * self.openness
        self.shelter = self.below * ((1 - self.openness) * 0.6 / 0.75)
        self.flame = FLAME * (light.block ** 2 * case.settings.lamp)

    def daylight(self, normal):
        sky, upness = self.sky, (1 + normal.y) / 2
        glow = spread_glow(self.case, dot(normal, to_sun(sky)) * 2 / 3, sky)
        top = 0.318 + 0.408 * normal.y + 0.09 * normal.y ** 2
        upper = sky.ambient_horizon * (upness - top) + sky.ambient_top * top + glow * upness
        fill = self.case.settings.sky_fill / 0.4 if has_scenery(sky) else 1
        return upper * self.openness + mix(self.below, self.shelter, upness) * fill

    def bounced(self, albedo):
        return self.flame * 0.55 * ((albedo + 0.2) / 2).map(lambda wall: wall / (1 - wall))

    def baked(self, distance):
        share = smooth(self.case.shot.bake_start, self.case.shot.bake_end, distance)
        return self.flame * (1.1 * self.light.block * share)

    def of(self, surface, way):
        """About its normal, and along the way that it mirrors."""
        around, width = self.daylight(surface.normal), 0.05 + surface.roughness
        above = sky_light(self.case, Vec(way.x, abs(way.y), way.z), self.sky) * self.openness
        sharp = mix(self.below, above + self.shelter, smooth(-width, width, way.y))
        bounced = self.bounced(surface.albedo)
        return Vec(around + bounced, mix(sharp, around, surface.roughness ** 2) + bounced)
