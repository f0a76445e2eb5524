// What shows under a gem's skin, along the refracted ray: two planes of inner facets, and in an ore
// the rock of the recess that the crystal fills.

const float BLOCK_PATH_TEXELS = 6.0;
const float ITEM_PATH_TEXELS = 3.5;
const int PATH_STEPS = 8;

const float NEAR_PLANE_SHARE = 0.4; // of the path
const float FAR_PLANE_WEIGHT = 0.5; // at full clarity
const float SKIN_COLOUR_SHARE = 0.35;
const float SCATTERED_SHARE = 0.3; // of the absorbed light, which comes back in the scatter colour

const vec2 INNER_FACET_TEXELS = vec2(8.0, 16.0 / 3.0); // on the near plane and the far one
const float ORE_FACET_SCALE = 0.5;
const vec2 INNER_TILTS = vec2(0.1, 0.45);
const vec2 INNER_GAINS = vec2(0.25, 3.0);
const float INNER_FLASHES = 2.5; // from dark to bright and back, as a ray's cosine goes from 0 to 1

const float ROCK_SHARE = 0.5; // of an ore's interior, at full clarity
const float RECESS_WALL_SHADE = 0.45;
const int ROCK_SEARCH_TEXELS = 4;

// The way on into the slab of a ray that comes from `outward`. It still points outward.
vec3 refracted(vec3 outward, float index) {
    vec2 across = outward.xy / index;
    return vec3(across, sqrt(1.0 - dot(across, across)));
}

// Texels sideways for each texel down.
vec2 drift_of(vec3 outward) {
    return -outward.xy / outward.z;
}

// By the Beer-Lambert law.
vec3 transmittance(Gem gem, float texels) {
    return exp(-gem.kind.absorption * texels);
}

// The share of the way from the slab's place to `shift` beyond it that stays in the mask.
float share_in_crystal(Slab slab, vec2 shift) {
    const float PER_STEP = 1.0 / float(PATH_STEPS);
    int taken = 0;
    while (taken < PATH_STEPS &&
           art_at(slab, slab.at + shift * (float(taken + 1) * PER_STEP)).a >= 0.5) {
        taken++;
    }
    return float(taken) * PER_STEP;
}

// The normal of one of the eight triangles that meet in the middle of each square of a plane.
vec3 inner_facet(vec2 at, float side_texels, uint seed) {
    vec2 place = at * (JUST_UNDER_ONE / side_texels); // a pixel's centre often lies on an edge
    vec2 off_middle = fract(place) - 0.5;
    uvec2 square = uvec2(ivec2(floor(place)) & 0xFF);
    uint triangle = uint(off_middle.x < 0.0) | uint(off_middle.y < 0.0) << 1 |
                    uint(abs(off_middle.x) < abs(off_middle.y)) << 2;
    vec4 chance = bytes_of(scramble(triangle | square.x << 8 | square.y << 16 | seed << 24));
    vec2 turn = TURNS[int(chance.x * (float(TURN_COUNT) / 256.0))];
    return normalize(vec3(turn * mix(INNER_TILTS.x, INNER_TILTS.y, chance.y * PER_BYTE), 1.0));
}

// A cut stone's facets turn from dark to bright and back as the eye moves.
float inner_gain(vec3 facet, vec3 ray) {
    vec3 mirrored = reflect(-ray, facet);
    float phase = INNER_FLASHES * (mirrored.z + 0.5 * (mirrored.x - mirrored.y));
    float wave = abs(2.0 * fract(phase) - 1.0);
    return mix(INNER_GAINS.x, INNER_GAINS.y, wave * wave * wave);
}

struct InnerPlane {
    vec3 colour;
    vec3 facet;
    vec3 passes; // of the light, between the plane and the skin
};

// Where the mask ends the plane shows the skin's own colour.
InnerPlane inner_plane(Slab slab, vec3 skin, vec3 ray, float depth, float reach, int number) {
    vec2 at = slab.at + drift_of(ray) * depth;
    vec4 art = art_at(slab, at);
    float side = INNER_FACET_TEXELS[number] * (slab.is_ore ? ORE_FACET_SCALE : 1.0);
    vec3 facet = inner_facet(folded(slab, at), side, uint(number + 1));
    vec3 passes = transmittance(slab.gem, min(depth, reach) / ray.z);
    vec3 colour = mix(skin, art.rgb, depth <= reach ? art.a * slab.resolved : 0.0);
    vec3 scattered = slab.gem.kind.scatter * (SCATTERED_SHARE * dot(colour, LUMA_WEIGHTS));
    float gain = mix(1.0, inner_gain(facet, ray), slab.resolved);
    return InnerPlane((colour * passes + scattered * (1.0 - passes)) * gain, facet, passes);
}

// The art painted over the rock, so the nearest host texels in four directions stand in for it.
// Its weight is 0 where there are none.
vec4 rock_under(Slab slab, vec2 at) {
    const vec2 WAYS[] = {vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)};
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4 * ROCK_SEARCH_TEXELS && (sum.a < 0.5 || (i & 3) != 0); i++) {
        vec4 art = art_at(slab, floor(at) + 0.5 + WAYS[i & 3] * float(1 + (i >> 2)));
        sum += vec4(art.rgb, 1.0) * (1.0 - art.a);
    }
    return vec4(sum.rgb / max(sum.a, TINY), saturate(sum.a));
}

// An ore's interior, with the wall or the floor of its recess showing through.
vec3 over_recess(Slab slab, vec3 ray, vec3 interior) {
    float depth = shot.settings.gem_ore_depth;
    vec2 shift = drift_of(ray) * depth;
    float share = share_in_crystal(slab, shift);
    vec4 rock = rock_under(slab, slab.at + shift * share);
    vec3 seen = rock.rgb * (share < 1.0 ? RECESS_WALL_SHADE : 1.0) *
                transmittance(slab.gem, depth * share / ray.z);
    float shown = ROCK_SHARE * slab.gem.kind.clarity * shot.settings.gem_ore_transmission;
    return mix(interior, seen, shown * rock.a * saturate(depth) * slab.resolved);
}

struct Interior {
    vec3 colour;
    InnerPlane near;
    InnerPlane far;
};

Interior interior_of(Slab slab, vec3 skin, vec3 ray, float path) {
    float reach = path * share_in_crystal(slab, drift_of(ray) * path);
    InnerPlane near = inner_plane(slab, skin, ray, NEAR_PLANE_SHARE * path, reach, 0);
    InnerPlane far = inner_plane(slab, skin, ray, path, reach, 1);
    vec3 planes = mix(near.colour, far.colour, FAR_PLANE_WEIGHT * slab.gem.kind.clarity);
    vec3 colour =
        mix(slab.is_ore ? over_recess(slab, ray, planes) : planes, skin, SKIN_COLOUR_SHARE);
    return Interior(colour, near, far);
}
