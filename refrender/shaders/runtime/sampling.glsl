// Texture sampling, after the chapter "Image Operations" of the Vulkan specification. The program
// has decoded every texel to four floats. A sampler's state is a constant, so the driver keeps only
// the branches that it takes. A place is x, y and z, then the layer.

layout(binding = SKINK_BINDING_IMAGES) uniform usamplerBuffer skink_images;
uniform uvec4 skink_mips[SKINK_SAMPLER_SLOTS * SKINK_MIP_SLOTS];

const float SKINK_SUBTEXELS = 256.0; // as on a GPU; so a texel's centre reads that texel alone
const float SKINK_MOST_TAPS = 16.0;
const float SKINK_CUBE_FACES = 6.0;

bool skink_is(const uint handle, const uint state) {
    return (handle & state) != 0u;
}

uvec4 skink_mip(const uint handle, const int level) {
    return skink_mips[int(handle >> SKINK_SAMPLER_NUMBER_SHIFT) * SKINK_MIP_SLOTS + level];
}

int skink_texture_levels(const uint handle) {
    return skink_is(handle, SKINK_SAMPLER_NO_MIPS) ? 1
                                                   : int(skink_mip(handle, SKINK_MIP_SLOTS - 1).x);
}

ivec4 skink_texture_size(const uint handle, const int level) {
    ivec4 size = ivec4(skink_mip(handle, clamp(level, 0, skink_texture_levels(handle) - 1))).yzww;
    size.w /= skink_is(handle, SKINK_SAMPLER_CUBE) ? int(SKINK_CUBE_FACES) : 1;
    return size;
}

vec4 skink_texel(const uvec4 mip, const uvec3 at) {
    return uintBitsToFloat(
        texelFetch(skink_images, int(mip.x + (at.z * mip.z + at.y) * mip.y + at.x)));
}

// Zero outside the image.
vec4 skink_texel_fetch(const uint handle, const ivec4 place, const ivec3 offset, const int level) {
    bool has_level = uint(level) < uint(skink_texture_levels(handle));
    uvec4 mip = skink_mip(handle, has_level ? level : 0);
    uvec3 at = uvec3(place.xyz + offset + ivec3(0, 0, place.w));
    vec4 texel = skink_texel(mip, at);
    bool is_inside = all(lessThan(at, mip.yzw));
    return has_level && is_inside ? texel : vec4(0.0);
}

// A cube's faces lie in the order +x, -x, +y, -y, +z, -z. The columns are the directions of a
// face's right, its bottom and its middle.
mat3 skink_face_axes(const int face) {
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    return face < 2   ? mat3(0.0, 0.0, -side, 0.0, -1.0, 0.0, side, 0.0, 0.0)
           : face < 4 ? mat3(1.0, 0.0, 0.0, 0.0, 0.0, side, 0.0, side, 0.0)
                      : mat3(side, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, side);
}

int skink_face_towards(const vec3 direction) {
    vec3 size = abs(direction);
    int axis = size.z >= max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
    return 2 * axis + int(direction[axis] < 0.0);
}

// From 0 to 1 across the face, and then its number.
vec3 skink_on_cube(const vec3 direction) {
    int face = skink_face_towards(direction);
    vec3 local = direction * skink_face_axes(face);
    return vec3(0.5 * local.xy / local.z + 0.5, float(face));
}

// A texel that is off its face is folded over the edge, onto the centre of one of the next face's.
vec3 skink_wrap_on_cube(const vec3 at, const vec2 size) {
    vec2 from_middle = 2.0 * at.xy + 1.0 - size; // in half texels
    vec2 on_face = clamp(from_middle, -size, size);
    vec3 folded = vec3(on_face, size.x - float(on_face != from_middle));
    vec3 place = skink_on_cube(skink_face_axes(int(at.z)) * folded);
    return vec3(floor(place.xy * size), place.z);
}

vec3 skink_wrap(const uint handle, const vec3 at, const vec3 size) {
    if (skink_is(handle, SKINK_SAMPLER_CUBE)) {
        return skink_wrap_on_cube(at, size.xy);
    }
    if (skink_is(handle, SKINK_SAMPLER_MIRROR)) {
        vec3 twice = mod(at, 2.0 * size);
        return min(twice, 2.0 * size - 1.0 - twice);
    }
    return skink_is(handle, SKINK_SAMPLER_CLAMP) ? at : mod(at, size);
}

// All that a lookup has but its mip and its place within that.
struct SkinkLookup {
    uint handle;
    float layer;
    vec3 offset;
    float reference;
};

SkinkLookup skink_lookup(const uint handle, const vec4 place, const ivec3 offset,
                         const float reference) {
    float layers = float(skink_texture_size(handle, 0).w);
    float layer =
        skink_is(handle, SKINK_SAMPLER_ARRAY) ? clamp(round(place.w), 0.0, layers - 1.0) : 0.0;
    return SkinkLookup(handle, layer, vec3(offset), reference);
}

// `at` is whole, and may lie outside the image. A comparison passes if the reference is no greater.
vec4 skink_wrapped_texel(const SkinkLookup lookup, const uvec4 mip, const vec3 at) {
    vec3 size = vec3(mip.yzw);
    vec3 inside = skink_wrap(lookup.handle, at, size);
    if (skink_is(lookup.handle, SKINK_SAMPLER_CUBE)) {
        inside.z += lookup.layer * SKINK_CUBE_FACES;
    } else if (!skink_is(lookup.handle, SKINK_SAMPLER_3D)) {
        inside.z = lookup.layer;
    }
    vec4 texel = skink_texel(mip, uvec3(clamp(inside, vec3(0.0), size - 1.0)));
    return skink_is(lookup.handle, SKINK_SAMPLER_COMPARES) ? vec4(lookup.reference <= texel.r)
                                                           : texel;
}

// In texels of a mip. On a cube, z is the middle of its face's slice.
vec3 skink_in_texels(const SkinkLookup lookup, const uvec4 mip, const vec3 place) {
    if (skink_is(lookup.handle, SKINK_SAMPLER_CUBE)) {
        vec3 on_face = skink_on_cube(place);
        return vec3(on_face.xy * vec2(mip.yz), on_face.z + 0.5);
    }
    return place * vec3(mip.yzw) + lookup.offset;
}

// From the centre of the first texel.
vec3 skink_between_texels(const vec3 texels) {
    return floor((texels - 0.5) * SKINK_SUBTEXELS + 0.5) * (1.0 / SKINK_SUBTEXELS);
}

vec4 skink_bilinear(const SkinkLookup lookup, const uvec4 mip, const vec3 low, const vec2 share) {
    return mix(mix(skink_wrapped_texel(lookup, mip, low),
                   skink_wrapped_texel(lookup, mip, low + vec3(1.0, 0.0, 0.0)), share.x),
               mix(skink_wrapped_texel(lookup, mip, low + vec3(0.0, 1.0, 0.0)),
                   skink_wrapped_texel(lookup, mip, low + vec3(1.0, 1.0, 0.0)), share.x),
               share.y);
}

vec4 skink_filter_mip(const SkinkLookup lookup, const int level, const vec3 place) {
    uvec4 mip = skink_mip(lookup.handle, level);
    vec3 texels = skink_in_texels(lookup, mip, place);
    if (skink_is(lookup.handle, SKINK_SAMPLER_NEAREST)) {
        bool stays_on_face = skink_is(lookup.handle, SKINK_SAMPLER_CUBE);
        vec3 at = stays_on_face ? min(texels, vec3(mip.yzw) - 0.5) : texels;
        return skink_wrapped_texel(lookup, mip, floor(at));
    }
    vec3 between = skink_between_texels(texels);
    vec3 low = floor(between);
    vec4 front = skink_bilinear(lookup, mip, low, (between - low).xy);
    if (!skink_is(lookup.handle, SKINK_SAMPLER_3D)) {
        return front;
    }
    return mix(front, skink_bilinear(lookup, mip, low + vec3(0.0, 0.0, 1.0), (between - low).xy),
               between.z - low.z);
}

float skink_bounded_level(const uint handle, const float level) {
    return clamp(level, 0.0, float(skink_texture_levels(handle) - 1));
}

// A loop, so that the driver compiles the filter once.
vec4 skink_filter(const SkinkLookup lookup, const float level, const vec3 place) {
    if (skink_is(lookup.handle, SKINK_SAMPLER_NO_MIPS)) {
        return skink_filter_mip(lookup, 0, place);
    }
    float bounded = skink_bounded_level(lookup.handle, level);
    float share = 1.0;
    vec4 result = vec4(0.0);
    for (int mip = int(bounded); mip <= int(ceil(bounded)); mip++) {
        result = mix(result, skink_filter_mip(lookup, mip, place), share);
        share = fract(bounded);
    }
    return result;
}

vec4 skink_texture_lod(const uint handle, const vec4 place, const ivec3 offset,
                       const float reference, const float level) {
    return skink_filter(skink_lookup(handle, place, offset, reference), level, place.xyz);
}

// How many texels of the finest mip a change of place crosses.
float skink_texels_crossed(const uint handle, const vec3 place, const vec3 change) {
    vec3 size = vec3(skink_mip(handle, 0).yzw);
    if (!skink_is(handle, SKINK_SAMPLER_CUBE)) {
        return length(change * size);
    }
    mat3 axes = skink_face_axes(skink_face_towards(place));
    vec3 local = place * axes;
    vec3 moved = change * axes;
    return length((moved.xy * local.z - local.xy * moved.z) * size.xy) * 0.5 / (local.z * local.z);
}

struct SkinkFootprint {
    float level;
    float taps;
    vec3 long_axis;
};

SkinkFootprint skink_footprint(const uint handle, const vec3 place, const vec3 per_x,
                               const vec3 per_y) {
    float along_x = skink_texels_crossed(handle, place, per_x);
    float along_y = skink_texels_crossed(handle, place, per_y);
    float longer = max(along_x, along_y);
    float taps = 1.0;
    if (skink_is(handle, SKINK_SAMPLER_ANISOTROPIC)) {
        taps = clamp(ceil(longer / max(min(along_x, along_y), 1.0)), 1.0, SKINK_MOST_TAPS);
    }
    return SkinkFootprint(log2(longer / taps), taps, along_x > along_y ? per_x : per_y);
}

vec4 skink_texture_grad(const uint handle, const vec4 place, const ivec3 offset,
                        const float reference, const float bias, const vec3 per_x,
                        const vec3 per_y) {
    SkinkLookup lookup = skink_lookup(handle, place, offset, reference);
    SkinkFootprint footprint = skink_footprint(handle, place.xyz, per_x, per_y);
    if (!skink_is(handle, SKINK_SAMPLER_ANISOTROPIC)) {
        return skink_filter(lookup, footprint.level + bias, place.xyz);
    }
    vec4 sum = vec4(0.0);
    for (float tap = 0.5; tap < footprint.taps; tap++) {
        sum += skink_filter(lookup, footprint.level + bias,
                            place.xyz + footprint.long_axis * (tap / footprint.taps - 0.5));
    }
    return sum / footprint.taps;
}

vec2 skink_texture_query_lod(const uint handle, const vec4 place, const vec3 per_x,
                             const vec3 per_y) {
    float level = skink_footprint(handle, place.xyz, per_x, per_y).level;
    return vec2(skink_bounded_level(handle, level), level);
}

vec4 skink_texture_gather(const uint handle, const vec4 place, const ivec3 offset,
                          const float reference, const int channel) {
    SkinkLookup lookup = skink_lookup(handle, place, offset, reference);
    uvec4 mip = skink_mip(handle, 0);
    vec3 low = floor(skink_between_texels(skink_in_texels(lookup, mip, place.xyz)));
    return vec4(skink_wrapped_texel(lookup, mip, low + vec3(0.0, 1.0, 0.0))[channel],
                skink_wrapped_texel(lookup, mip, low + vec3(1.0, 1.0, 0.0))[channel],
                skink_wrapped_texel(lookup, mip, low + vec3(1.0, 0.0, 0.0))[channel],
                skink_wrapped_texel(lookup, mip, low)[channel]);
}
