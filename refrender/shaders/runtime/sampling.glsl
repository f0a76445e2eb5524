// Texture sampling, after the chapter "Image Operations" of the Vulkan specification. The program
// has decoded every texel to four floats. A sampler's state is a constant, so the inliner keeps
// only the branches that it takes; it can do so where a function's one return is at its end. A
// place is x, y and z, then the layer.

layout(binding = SKINK_BINDING_IMAGES) uniform usamplerBuffer skink_images;
uniform uvec4 skink_mips[SKINK_SAMPLER_SLOTS * SKINK_MIP_SLOTS];

const float SKINK_SUBTEXELS = 256.0; // as on a GPU; so a texel's centre reads that texel alone
const float SKINK_MOST_TAPS = 16.0;
const float SKINK_CUBE_FACES = 6.0;

bool skink_is(const uint handle, const uint state) {
    return (handle & state) != 0u;
}

// A shader with a sampler of the scene's layers defines these three without their prefix. An index
// below 0 is the pixel's own layer, which a whole array is taken to be like.
int default_layer_levels() {
    return 1;
}

uvec4 default_layer_mip(const int index, const int level) {
    return uvec4(1u);
}

vec4 default_layer_texel(const uint handle, const int address) {
    return vec4(0.0);
}

uvec4 skink_mip_of(const uint handle, const int layer, const int level) {
    return skink_is(handle, SKINK_SAMPLER_OF_LAYERS)
               ? default_layer_mip(skink_is(handle, SKINK_SAMPLER_ARRAY) ? layer : -1, level)
               : skink_mips[int(handle >> SKINK_SAMPLER_NUMBER_SHIFT) * SKINK_MIP_SLOTS + level];
}

uvec4 skink_mip(const uint handle, const int level) {
    return skink_mip_of(handle, -1, level);
}

int skink_texture_levels(const uint handle) {
    return skink_is(handle, SKINK_SAMPLER_NO_MIPS) ? 1
           : skink_is(handle, SKINK_SAMPLER_OF_LAYERS)
               ? default_layer_levels()
               : int(skink_mip(handle, SKINK_MIP_SLOTS - 1).x);
}

ivec4 skink_texture_size(const uint handle, const int level) {
    ivec4 size = ivec4(skink_mip(handle, clamp(level, 0, skink_texture_levels(handle) - 1))).yzww;
    int faces = skink_is(handle, SKINK_SAMPLER_CUBE) ? int(SKINK_CUBE_FACES) : 1;
    size.w = skink_is(handle, SKINK_SAMPLER_OF_LAYERS) ? SKINK_ARRAY_LAYERS : size.w / faces;
    return size;
}

vec4 skink_texel(const uint handle, const uvec4 mip, const uvec3 at) {
    int address = int(mip.x + (at.z * mip.z + at.y) * mip.y + at.x);
    return skink_is(handle, SKINK_SAMPLER_OF_LAYERS | SKINK_SAMPLER_BYTES | SKINK_SAMPLER_SINGLE)
               ? default_layer_texel(handle, address)
               : uintBitsToFloat(texelFetch(skink_images, address));
}

// Zero outside the image.
vec4 skink_texel_fetch(const uint handle, const ivec4 place, const ivec3 offset, const int level) {
    bool has_level = uint(level) < uint(skink_texture_levels(handle));
    uvec4 mip = skink_mip_of(handle, place.w, has_level ? level : 0);
    int slice = skink_is(handle, SKINK_SAMPLER_OF_LAYERS) ? 0 : place.w;
    uvec3 at = uvec3(place.xyz + offset + ivec3(0, 0, slice));
    vec4 texel = skink_texel(handle, mip, at);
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

vec3 skink_mirror(const vec3 at, const vec3 size) {
    vec3 twice = mod(at, 2.0 * size);
    return min(twice, 2.0 * size - 1.0 - twice);
}

vec3 skink_wrap(const uint handle, const vec3 at, const vec3 size) {
    return skink_is(handle, SKINK_SAMPLER_CUBE)     ? skink_wrap_on_cube(at, size.xy)
           : skink_is(handle, SKINK_SAMPLER_MIRROR) ? skink_mirror(at, size)
           : skink_is(handle, SKINK_SAMPLER_CLAMP)  ? at
                                                    : mod(at, size);
}

// All that a lookup has but its mip and its place within that.
struct SkinkLookup {
    uint handle;
    float layer;
    vec3 offset;
    float reference;
};

float skink_layer(const uint handle, const float given) {
    return clamp(round(given), 0.0, float(skink_texture_size(handle, 0).w) - 1.0);
}

SkinkLookup skink_lookup(const uint handle, const vec4 place, const ivec3 offset,
                         const float reference) {
    float layer = skink_is(handle, SKINK_SAMPLER_ARRAY) ? skink_layer(handle, place.w) : 0.0;
    return SkinkLookup(handle, layer, vec3(offset), reference);
}

// `at` is whole, and may lie outside the image.
uvec3 skink_inside(const SkinkLookup lookup, const uvec4 mip, const vec3 at) {
    vec3 size = vec3(mip.yzw);
    vec3 wrapped = skink_wrap(lookup.handle, at, size);
    float slice = skink_is(lookup.handle, SKINK_SAMPLER_CUBE)
                      ? wrapped.z + lookup.layer * SKINK_CUBE_FACES
                  : skink_is(lookup.handle, SKINK_SAMPLER_3D) ? wrapped.z
                                                              : lookup.layer;
    return uvec3(clamp(vec3(wrapped.x, wrapped.y, slice), vec3(0.0), size - 1.0));
}

// A comparison passes if the reference is no greater.
vec4 skink_read(const SkinkLookup lookup, const uvec4 mip, const uvec3 at) {
    vec4 texel = skink_texel(lookup.handle, mip, at);
    return skink_is(lookup.handle, SKINK_SAMPLER_COMPARES) ? vec4(lookup.reference <= texel.r)
                                                           : texel;
}

// The texels at `low`, to its right, below it, and below to the right. Only on a cube does the way
// that one axis wraps depend on the other.
mat4 skink_corners(const SkinkLookup lookup, const uvec4 mip, const vec3 low) {
    bool is_cube = skink_is(lookup.handle, SKINK_SAMPLER_CUBE);
    uvec3 first = skink_inside(lookup, mip, low);
    uvec3 last = skink_inside(lookup, mip, low + vec3(1.0, 1.0, 0.0));
    uvec3 right = is_cube ? skink_inside(lookup, mip, low + vec3(1.0, 0.0, 0.0))
                          : uvec3(last.x, first.y, first.z);
    uvec3 below = is_cube ? skink_inside(lookup, mip, low + vec3(0.0, 1.0, 0.0))
                          : uvec3(first.x, last.y, first.z);
    return mat4(skink_read(lookup, mip, first), skink_read(lookup, mip, right),
                skink_read(lookup, mip, below), skink_read(lookup, mip, last));
}

// z is the middle of its face's slice.
vec3 skink_in_cube_texels(const uvec4 mip, const vec3 place) {
    vec3 on_face = skink_on_cube(place);
    return vec3(on_face.xy * vec2(mip.yz), on_face.z + 0.5);
}

vec3 skink_in_texels(const SkinkLookup lookup, const uvec4 mip, const vec3 place) {
    return skink_is(lookup.handle, SKINK_SAMPLER_CUBE) ? skink_in_cube_texels(mip, place)
                                                       : place * vec3(mip.yzw) + lookup.offset;
}

// From the centre of the first texel.
vec3 skink_between_texels(const vec3 texels) {
    return floor((texels - 0.5) * SKINK_SUBTEXELS + 0.5) * (1.0 / SKINK_SUBTEXELS);
}

vec4 skink_bilinear(const SkinkLookup lookup, const uvec4 mip, const vec3 low, const vec3 share) {
    mat4 corners = skink_corners(lookup, mip, low);
    return mix(mix(corners[0], corners[1], share.x), mix(corners[2], corners[3], share.x), share.y);
}

vec4 skink_nearest(const SkinkLookup lookup, const uvec4 mip, const vec3 texels) {
    bool stays_on_face = skink_is(lookup.handle, SKINK_SAMPLER_CUBE);
    vec3 at = stays_on_face ? min(texels, vec3(mip.yzw) - 0.5) : texels;
    return skink_read(lookup, mip, skink_inside(lookup, mip, floor(at)));
}

vec4 skink_linear(const SkinkLookup lookup, const uvec4 mip, const vec3 texels) {
    vec3 between = skink_between_texels(texels);
    vec3 low = floor(between);
    vec3 share = between - low;
    vec4 front = skink_bilinear(lookup, mip, low, share);
    return skink_is(lookup.handle, SKINK_SAMPLER_3D)
               ? mix(front, skink_bilinear(lookup, mip, low + vec3(0.0, 0.0, 1.0), share), share.z)
               : front;
}

vec4 skink_filter_mip(const SkinkLookup lookup, const int level, const vec3 place) {
    uvec4 mip = skink_mip_of(lookup.handle, int(lookup.layer), level);
    vec3 texels = skink_in_texels(lookup, mip, place);
    return skink_is(lookup.handle, SKINK_SAMPLER_NEAREST) ? skink_nearest(lookup, mip, texels)
                                                          : skink_linear(lookup, mip, texels);
}

float skink_bounded_level(const uint handle, const float level) {
    return clamp(level, 0.0, float(skink_texture_levels(handle) - 1));
}

// With a loop here, Mesa 22's time to compile would grow as the square of the reads.
vec4 skink_filter_mips(const SkinkLookup lookup, const float level, const vec3 place) {
    float bounded = skink_bounded_level(lookup.handle, level);
    float share = fract(bounded);
    vec4 finer = skink_filter_mip(lookup, int(bounded), place);
    return share > 0.0 ? mix(finer, skink_filter_mip(lookup, int(bounded) + 1, place), share)
                       : finer;
}

vec4 skink_filter(const SkinkLookup lookup, const float level, const vec3 place) {
    return skink_is(lookup.handle, SKINK_SAMPLER_PLAIN)
               ? skink_read(lookup, skink_mip(lookup.handle, 0), uvec3(0u))
           : skink_is(lookup.handle, SKINK_SAMPLER_NO_MIPS)
               ? skink_filter_mip(lookup, 0, place)
               : skink_filter_mips(lookup, level, place);
}

vec4 skink_texture_lod(const uint handle, const vec4 place, const ivec3 offset,
                       const float reference, const float level) {
    return skink_filter(skink_lookup(handle, place, offset, reference), level, place.xyz);
}

float skink_cube_texels_crossed(const vec2 size, const vec3 place, const vec3 change) {
    mat3 axes = skink_face_axes(skink_face_towards(place));
    vec3 local = place * axes;
    vec3 moved = change * axes;
    return length((moved.xy * local.z - local.xy * moved.z) * size) * 0.5 / (local.z * local.z);
}

// How many texels of the finest mip a change of place crosses.
float skink_texels_crossed(const uint handle, const vec3 place, const vec3 change) {
    vec3 size = vec3(skink_mip(handle, 0).yzw);
    return skink_is(handle, SKINK_SAMPLER_CUBE) ? skink_cube_texels_crossed(size.xy, place, change)
                                                : length(change * size);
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
        float most = skink_is(handle, SKINK_SAMPLER_FOUR_TAPS) ? 4.0 : SKINK_MOST_TAPS;
        taps = clamp(ceil(longer / max(min(along_x, along_y), 1.0)), 1.0, most);
    }
    return SkinkFootprint(log2(longer / taps), taps, along_x > along_y ? per_x : per_y);
}

vec4 skink_filter_along(const SkinkLookup lookup, const SkinkFootprint footprint, const float level,
                        const vec3 place) {
    vec4 sum = vec4(0.0);
    for (float tap = 0.5; tap < footprint.taps; tap++) {
        sum +=
            skink_filter(lookup, level, place + footprint.long_axis * (tap / footprint.taps - 0.5));
    }
    return sum / footprint.taps;
}

vec4 skink_texture_grad(const uint handle, const vec4 place, const ivec3 offset,
                        const float reference, const float bias, const vec3 per_x,
                        const vec3 per_y) {
    SkinkLookup lookup = skink_lookup(handle, place, offset, reference);
    SkinkFootprint footprint = skink_footprint(handle, place.xyz, per_x, per_y);
    float level = footprint.level + bias;
    return skink_is(handle, SKINK_SAMPLER_ANISOTROPIC)
               ? skink_filter_along(lookup, footprint, level, place.xyz)
               : skink_filter(lookup, level, place.xyz);
}

vec2 skink_texture_query_lod(const uint handle, const vec4 place, const vec3 per_x,
                             const vec3 per_y) {
    float level = skink_footprint(handle, place.xyz, per_x, per_y).level;
    return vec2(skink_bounded_level(handle, level), level);
}

vec4 skink_texture_gather(const uint handle, const vec4 place, const ivec3 offset,
                          const float reference, const int channel) {
    SkinkLookup lookup = skink_lookup(handle, place, offset, reference);
    uvec4 mip = skink_mip_of(handle, int(lookup.layer), 0);
    vec3 low = floor(skink_between_texels(skink_in_texels(lookup, mip, place.xyz)));
    mat4 corners = skink_corners(lookup, mip, low);
    return vec4(corners[2][channel], corners[3][channel], corners[1][channel], corners[0][channel]);
}
