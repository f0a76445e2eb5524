// Strands that the shader draws on hair, at the screen's own frequency: in a map they would be a
// pixel or two wide, and its mips would leave only grain. Lengths are in art texels. Each term
// multiplies the art's colour, and fades to exactly 1 before it is too fine to see.

const float STRANDS_PER_TEXEL = 10.0;
const float CLUMPS_PER_TEXEL = 2.0;
const float FIBRES_PER_TEXEL = 2.3 * STRANDS_PER_TEXEL;
const float STRAND_WAVE = 0.01;
const float WAVES_PER_TEXEL = 0.5;
const float WANDERS_PER_TEXEL = 0.8;

const float STRAND_CONTRAST = 0.2; // each to either side of 1
const float CLUMP_CONTRAST = 0.1;
const float FIBRE_CONTRAST = 0.06;
const float WANDER_CONTRAST = 0.14;
const float GAP_DARKNESS = 0.35;
const float STRAND_TILT = 0.35;  // of the normal, at a strand's side
const float SHIFT_JITTER = 0.17; // radians
const float SHINE_JITTER = 0.7;

const float TIP_STEP = 0.1; // of the stored height
const float TIP_DEPTH = 0.45;
const float TIP_TAPER = 0.2;
const float TIP_SHADOW = 0.3;
const float LOCK_STEP = 0.02;
const float LOCK_SHADOW = 0.3;
const float LEAST_LOCK_SHADOW = 0.25; // long; the longest is twice that

const float UNSEEN_PIXELS = 2.0; // in one period
const float CLEAR_PIXELS = 3.5;

// What a random number is for, so that no two uses agree.
const int FOR_WAVE = 0, FOR_CLUMP = 1, FOR_FIBRE = 2, FOR_BRIGHTNESS = 3, FOR_WANDER = 4,
          FOR_SHIFT = 5, FOR_SHINE = 6, FOR_TIP = 7, FOR_LOCK = 8;

// From -1 to 1.
float hair_chance(int use, int first, int second) {
    uint state = uint(use) * 0x9E3779B1u + uint(first) * 0x85EBCA6Bu + uint(second) * 0xC2B2AE35u;
    state = (state ^ state >> 16) * 0x7FEB352Du;
    state = (state ^ state >> 15) * 0x846CA68Bu;
    return float(int((state ^ state >> 16) >> 8)) / 8388608.0 - 1.0;
}

float hair_noise(int use, int line, float along) {
    int knot = int(floor(along));
    return mix(hair_chance(use, line, knot), hair_chance(use, line, knot + 1),
               smoothstep(0.0, 1.0, along - floor(along)));
}

float resolved(float period, float texels_per_pixel) {
    return smoothstep(UNSEEN_PIXELS, CLEAR_PIXELS, period / max(texels_per_pixel, TINY));
}

struct Strand {
    int number;
    float aside; // from -1 to 1 across it
    float shows; // 0 where it is too fine to see
};

// `across` is from the side of a lock, which is a column of texels.
Strand strand_at(int lock, float across, float per_texel, float texels_per_pixel) {
    const int NUMBERS_PER_LOCK = 32;
    float place = across * per_texel;
    return Strand(lock * NUMBERS_PER_LOCK + int(floor(place)), 2.0 * (place - floor(place)) - 1.0,
                  resolved(1.0 / per_texel, texels_per_pixel));
}

float own_tone(Strand strand, int use, float contrast) {
    return 1.0 + strand.shows * contrast * hair_chance(use, strand.number, 0);
}

float strand_tone(Strand strand, float along, float along_shows) {
    const float MEAN_GAP = 0.25;
    float gap = smoothstep(0.5, 1.0, abs(strand.aside)) - MEAN_GAP;
    float wander = hair_noise(FOR_WANDER, strand.number, along * WANDERS_PER_TEXEL) * along_shows;
    return own_tone(strand, FOR_BRIGHTNESS, STRAND_CONTRAST) *
           (1.0 + strand.shows * (WANDER_CONTRAST * wander - GAP_DARKNESS * gap));
}

// Whether this texel is the last of its lock, and whether it lies under another.
struct LockEnds {
    bool is_tip;
    bool is_overhung;
};

LockEnds lock_ends(Fragment f, Skin skin, vec2 texel) {
    vec2 per_texel = 1.0 / f.layer.art_size;
    vec2 centre = (texel + 0.5) * per_texel;
    vec2 tipwards = vec2(0.0, hair.tipwards * per_texel.y);
    float height = height_of(skin_texel(skin, centre));
    uvec4 next = skin_texel(skin, centre + tipwards);
    uvec4 previous = skin_texel(skin, centre - tipwards);
    // A top's hair runs on over its edge.
    bool ends_with_face = !hair.is_top && centre.y + tipwards.y > skin.most_uv.y;
    return LockEnds(ends_with_face || !is_hair(next) || height_of(next) < height - TIP_STEP,
                    is_hair(previous) && height_of(previous) > height + LOCK_STEP);
}

// Each strand thins and stops at its own length, and past it lies darker hair.
float tip_tone(Strand strand, float to_edge, int row) {
    float shortfall = TIP_DEPTH * (0.5 + 0.5 * hair_chance(FOR_TIP, strand.number, row));
    float width = (to_edge - shortfall) / TIP_TAPER;
    float ragged = smoothstep(-0.25, 0.25, width - abs(strand.aside));
    float even = saturate((to_edge - 0.5 * TIP_TAPER) / TIP_DEPTH);
    return 1.0 - TIP_SHADOW * (1.0 - mix(even, ragged, strand.shows));
}

float overhung_tone(Strand strand, float from_edge, int row) {
    float reach =
        LEAST_LOCK_SHADOW * (1.5 + 0.5 * strand.shows * hair_chance(FOR_LOCK, strand.number, row));
    return 1.0 - LOCK_SHADOW * (1.0 - smoothstep(0.5 * reach, reach, from_edge));
}

float ends_tone(LockEnds ends, Strand strand, float along) {
    float from_edge = along - floor(along);
    int row = int(floor(along));
    return (ends.is_tip ? tip_tone(strand, 1.0 - from_edge, row) : 1.0) *
           (ends.is_overhung ? overhung_tone(strand, from_edge, row) : 1.0);
}

// Changes the surface, and `hair`.
void draw_strands(Fragment f, Skin skin, vec2 uv, inout Surface surface) {
    vec2 place = uv * f.layer.art_size;
    vec2 pixel = (abs(f.hit.uv_per_x) + abs(f.hit.uv_per_y)) * f.layer.art_size;
    int lock = int(floor(place.x));
    float along = place.y * hair.tipwards;
    float across = place.x - floor(place.x) +
                   STRAND_WAVE * hair_noise(FOR_WAVE, lock, along * WAVES_PER_TEXEL);
    Strand strand = strand_at(lock, across, STRANDS_PER_TEXEL, pixel.x);
    Strand clump = strand_at(lock, across, CLUMPS_PER_TEXEL, pixel.x);
    Strand fibre = strand_at(lock, across, FIBRES_PER_TEXEL, pixel.x);
    float along_shows = resolved(TIP_DEPTH, pixel.y);

    float tone = strand_tone(strand, along, along_shows) *
                 own_tone(clump, FOR_CLUMP, CLUMP_CONTRAST) *
                 own_tone(fibre, FOR_FIBRE, FIBRE_CONTRAST) *
                 mix(1.0, ends_tone(lock_ends(f, skin, floor(place)), strand, along), along_shows);
    float shows = strand.shows * hair.strands;
    surface.albedo *= mix(1.0, tone, hair.strands);
    surface.normal = safe_normalize(surface.normal +
                                    f.attributes.frame[0] * (STRAND_TILT * strand.aside * shows));
    surface.rim *= 1.0 - hair.strands;
    hair.turn += SHIFT_JITTER * shows * hair_chance(FOR_SHIFT, strand.number, 0);
    hair.shine = own_tone(strand, FOR_SHINE, SHINE_JITTER);
}
