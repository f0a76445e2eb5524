// Texture filtering. Albedo is read nearest and companions linear, both between two mips and at
// several places along the pixel's longer axis.

const int MAX_TAPS = 8;
const float CUT_OUT_ALPHA = 0.5;

// A texel's four words.
#define ALBEDO x
#define NORMAL_MAP y
#define SPECULAR_MAP z
#define HEIGHTS w // its own height, then those to its right, below it, and below to the right

struct Layer {
    int address;
    vec2 size;
    int last_mip;
    uint flags;
    float depth; // of its height field, in nodes
    float normal_gain;
    vec2 art_size;
};

struct Mip {
    int first_texel;
    ivec2 size;
};

// The part of a layer that one pixel covers.
struct Footprint {
    Mip finer;
    Mip coarser;
    float coarseness; // the coarser mip's share
    int taps;
    vec2 first_tap; // from the pixel's centre
    vec2 tap_step;
    float albedo_spread; // how much of the way to each tap the albedo is read
};

// Filtered over a footprint, each value from 0 to 1.
struct Texel {
    vec4 albedo; // linear
    vec4 normal_map;
    float smoothness;
    // The rest of `_s`, in bytes. They name materials, and one halfway between two is a third, so
    // they come from a single texel.
    vec3 categories;
};

Layer load_layer(uint triangle_flags) {
    int address = int(triangle_flags & TRIANGLE_LAYER_MASK) * LAYER_TEXELS;
    uvec4 counts = layer_field(address);
    vec4 figures = uintBitsToFloat(layer_field(address + 1));
    return Layer(address, vec2(ivec2(counts.xy)), int(counts.z), counts.w, figures.x, figures.y,
                 figures.zw);
}

Mip load_mip(Layer layer, int level) {
    int address = layer.address + LAYER_HEADER_TEXELS + min(level, layer.last_mip);
    ivec4 record = ivec4(layer_field(address));
    return Mip(record.x, record.yz);
}

Footprint footprint_of(Layer layer, Hit hit) {
    vec2 along_x = hit.uv_per_x * layer.size;
    vec2 along_y = hit.uv_per_y * layer.size;
    float x_length = length(along_x);
    float y_length = length(along_y);
    float longer = max(x_length, y_length);
    float most_taps = layer.last_mip > 0 ? float(MAX_TAPS) : 1.0;
    float taps = clamp(floor(longer / max(min(x_length, y_length), TINY) + 0.5), 1.0, most_taps);
    float per_tap = 1.0 / taps;

    // A float's exponent and mantissa are its logarithm, joined by straight lines. Just on a
    // mip, the one before still counts as the finer, which is the one that a march reads.
    uint width_bits = floatBitsToUint(max(longer * per_tap * JUST_UNDER_ONE, 1.0));
    int level = int(width_bits >> 23) - 127;

    Footprint footprint;
    footprint.finer = load_mip(layer, level);
    footprint.coarser = load_mip(layer, level + 1);
    footprint.coarseness = float(int(width_bits & 0x007FFFFFu)) / 8388608.0;
    footprint.taps = int(taps);
    footprint.tap_step = (x_length > y_length ? hit.uv_per_x : hit.uv_per_y) * per_tap;
    footprint.first_tap = footprint.tap_step * (0.5 - 0.5 * taps);

    // A nearest texel is already one texel wide, so the albedo's taps span only the rest. Art that
    // is magnified stays crisp, even on a layer whose finer companions are not.
    float art_texels = longer * layer.art_size.x / layer.size.x;
    footprint.albedo_spread = 1.0 - 1.0 / max(art_texels, 1.0);
    return footprint;
}

vec2 texel_position(Mip mip, vec2 uv) {
    return (uv - floor(uv)) * vec2(mip.size);
}

// Takes coordinates from -1 to the size.
ivec2 wrapped(Mip mip, ivec2 at) {
    return at + ivec2(lessThan(at, ivec2(0))) * mip.size -
           ivec2(greaterThanEqual(at, mip.size)) * mip.size;
}

uvec4 texel_at(Mip mip, ivec2 at) {
    return mip_texel(mip.first_texel, mip.size, at);
}

uvec4 nearest_texel(Mip mip, vec2 uv) {
    return texel_at(mip, wrapped(mip, ivec2(texel_position(mip, uv))));
}

// The four texels whose centres surround a point.
struct Cell {
    ivec2 low;
    ivec2 high;
    vec2 share; // of the high ones
};

Cell cell_around(Mip mip, vec2 uv) {
    vec2 position = texel_position(mip, uv) - 0.5;
    vec2 low = floor(position);
    return Cell(wrapped(mip, ivec2(low)), wrapped(mip, ivec2(low) + 1), position - low);
}

float bilinear(vec4 corners, vec2 share) {
    return mix(mix(corners.x, corners.y, share.x), mix(corners.z, corners.w, share.x), share.y);
}

float sample_height(Mip mip, vec2 uv) {
    Cell cell = cell_around(mip, uv);
    return bilinear(bytes_of(texel_at(mip, cell.low).HEIGHTS), cell.share) * PER_BYTE;
}

float alpha_of(uvec4 texel) {
    return bytes_of(texel.ALBEDO).a * PER_BYTE;
}

vec2 tap_offset(Footprint footprint, int tap) {
    return footprint.first_tap + float(tap) * footprint.tap_step;
}

float sample_alpha(Footprint footprint, vec2 uv) {
    float sum = 0.0;
    for (int tap = 0; tap < footprint.taps; tap++) {
        vec2 at = uv + tap_offset(footprint, tap) * footprint.albedo_spread;
        sum += mix(alpha_of(nearest_texel(footprint.finer, at)),
                   alpha_of(nearest_texel(footprint.coarser, at)), footprint.coarseness);
    }
    return sum / float(footprint.taps);
}

// One mip at one place, ready to be summed.
struct Tap {
    vec4 weighted_colour; // weighted by alpha, so that hidden colour stays hidden; then the weight
    vec4 normal_map;
    float alpha;
    float smoothness;
};

Tap sample_mip(Mip mip, vec2 albedo_uv, vec2 uv) {
    const float LEAST_WEIGHT = 1.0 / 1024.0;
    Cell cell = cell_around(mip, uv);
    uvec4 a = texel_at(mip, cell.low);
    uvec4 b = texel_at(mip, ivec2(cell.high.x, cell.low.y));
    uvec4 c = texel_at(mip, ivec2(cell.low.x, cell.high.y));
    uvec4 d = texel_at(mip, cell.high);
    uvec4 nearest = nearest_texel(mip, albedo_uv);
    uvec4 specular_maps = uvec4(a.SPECULAR_MAP, b.SPECULAR_MAP, c.SPECULAR_MAP, d.SPECULAR_MAP);

    Tap tap;
    tap.alpha = alpha_of(nearest);
    tap.weighted_colour = vec4(linear_colour(nearest.ALBEDO), 1.0) * max(tap.alpha, LEAST_WEIGHT);
    tap.normal_map =
        mix(mix(bytes_of(a.NORMAL_MAP), bytes_of(b.NORMAL_MAP), cell.share.x),
            mix(bytes_of(c.NORMAL_MAP), bytes_of(d.NORMAL_MAP), cell.share.x), cell.share.y);
    tap.smoothness = bilinear(vec4(ivec4(specular_maps & 0xFFu)), cell.share);
    return tap;
}

void add_tap(inout Tap sum, Tap tap, float weight) {
    sum.weighted_colour += tap.weighted_colour * weight;
    sum.normal_map += tap.normal_map * weight;
    sum.alpha += tap.alpha * weight;
    sum.smoothness += tap.smoothness * weight;
}

// Each tap is read in the finer mip, and then in the coarser unless that has no share.
struct Read {
    Mip mip;
    vec2 offset;
    float weight;
};

int read_count(Footprint footprint) {
    return footprint.coarseness > 0.0 ? 2 * footprint.taps : footprint.taps;
}

Read read_at(Footprint footprint, int number) {
    bool is_coarser = number >= footprint.taps;
    return Read(is_coarser ? footprint.coarser : footprint.finer,
                tap_offset(footprint, is_coarser ? number - footprint.taps : number),
                is_coarser ? footprint.coarseness : 1.0 - footprint.coarseness);
}

Texel mean_of_taps(Tap sum, Footprint footprint, vec2 uv) {
    float per_tap = 1.0 / float(footprint.taps);
    Mip nearer_mip = footprint.coarseness < 0.5 ? footprint.finer : footprint.coarser;
    Texel texel;
    texel.albedo = vec4(sum.weighted_colour.rgb / sum.weighted_colour.a, sum.alpha * per_tap);
    texel.normal_map = sum.normal_map * per_tap * PER_BYTE;
    texel.smoothness = sum.smoothness * per_tap * PER_BYTE;
    texel.categories = bytes_of(nearest_texel(nearer_mip, uv).SPECULAR_MAP).gba;
    return texel;
}

Texel sample_layer(Footprint footprint, vec2 uv) {
    Tap sum = Tap(vec4(0.0), vec4(0.0), 0.0, 0.0);
    for (int i = 0; i < read_count(footprint); i++) {
        Read read = read_at(footprint, i);
        vec2 albedo_uv = uv + read.offset * footprint.albedo_spread;
        add_tap(sum, sample_mip(read.mip, albedo_uv, uv + read.offset), read.weight);
    }
    return mean_of_taps(sum, footprint, uv);
}
