// Low-discrepancy samples: pairs of Sobol's first two dimensions, each shuffled and scrambled on
// its own. Burley, "Practical Hash-based Owen Scrambling" (2020).

// A pixel's even and odd samples are two independent sequences, whose difference gives its error.
struct Sequence {
    uint seed;
    uint reversed_index;
};

Sequence sequence_of(uint pixel, uint number) {
    uint salt = scramble(uint(shot.settings.trace_seed));
    return Sequence(scramble(2u * pixel + (number & 1u) + 1u) ^ salt, bitfieldReverse(number >> 1));
}

// Each bit is flipped or not by those below it. The constants are Nathan Vegdahl's.
uint laine_karras_hash(uint x, uint seed) {
    x = (x ^ x * 0x3D20ADEAu) + seed;
    x *= seed >> 16 | 1u;
    x ^= x * 0x05526C56u;
    return x ^ x * 0x53A22864u;
}

// Pascal's triangle, modulo 2, is the second dimension's matrix.
uint reversed_second_dimension(uint x) {
    x ^= x >> 1 & 0x55555555u;
    x ^= x >> 2 & 0x33333333u;
    x ^= x >> 4 & 0x0F0F0F0Fu;
    x ^= x >> 8 & 0x00FF00FFu;
    return x ^ x >> 16;
}

// Each is at least 0 and under 1.
vec2 sample_pair(Sequence sequence, uint pair) {
    const uint GOLDEN_STEP = 0x9E3779B9u;
    uint seed = scramble(sequence.seed + pair * GOLDEN_STEP);
    uint index = bitfieldReverse(laine_karras_hash(sequence.reversed_index, seed));
    uint first_seed = scramble(seed);
    uvec2 reversed =
        uvec2(laine_karras_hash(index, first_seed),
              laine_karras_hash(reversed_second_dimension(index), scramble(first_seed)));
    return vec2(ivec2(bitfieldReverse(reversed) >> 8)) * (1.0 / 16777216.0);
}

// Says whether an event of that chance came up, and stretches what is left of the sample to use it
// again.
bool happens(float chance, inout float u) {
    bool does = u < chance;
    u = min((does ? u : u - chance) / (does ? chance : 1.0 - chance), JUST_UNDER_ONE);
    return does;
}
