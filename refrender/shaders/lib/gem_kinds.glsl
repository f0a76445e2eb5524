// The five kinds of gem, and which texels of a layer are gem.

// The parts of skink_gem_code().
const uint GEM_SOLID = 2u;
const int GEM_KIND_SHIFT = 2;
const int DIAMOND = 0;
const int QUARTZ = 4;

struct GemKind {
    vec3 key;        // the direction of its chroma
    vec2 edges;      // of the mask, on the kind's measure
    float index;     // of refraction
    float specular;  // SPECULAR, which follows the index
    float clarity;   // how much it lets through
    float fire;      // how far it spreads colours, against diamond
    vec3 absorption; // for each texel of the way
    vec3 scatter;
};

// clang-format off
const GemKind GEM_KINDS[] = { // diamond, emerald, amethyst, mese, quartz
    {vec3(0.0),                   vec2(0.015, 0.055), 2.42, 1.00, 1.00, 1.0,
     vec3(0.28, 0.07, 0.025), vec3(0.24, 0.62, 0.70)},
    {vec3(-0.654, 0.266, -0.708), vec2(0.015, 0.055), 1.58, 0.56, 0.60, 0.4,
     vec3(0.30, 0.05, 0.28),  vec3(0.10, 0.60, 0.25)},
    {vec3(0.533, -0.24, 0.811),   vec2(0.02, 0.08),   1.54, 0.53, 0.55, 0.4,
     vec3(0.10, 0.30, 0.06),  vec3(0.55, 0.25, 0.70)},
    {vec3(0.074, 0.078, -0.994),  vec2(0.10, 0.18),   1.55, 0.54, 0.35, 0.4,
     vec3(0.03, 0.05, 0.40),  vec3(0.70, 0.62, 0.10)},
    {vec3(0.0),                   vec2(0.0, 0.08),    1.54, 0.53, 0.25, 0.4,
     vec3(0.04, 0.04, 0.035), vec3(0.60, 0.60, 0.62)}};
// clang-format on

struct Gem {
    GemKind kind;
    int kind_number;
    bool is_solid;
};

Gem gem_of(Layer layer) {
    uint code = layer.flags >> LAYER_GEM_SHIFT;
    int number = int(code >> GEM_KIND_SHIFT);
    return Gem(GEM_KINDS[number], number, has_flag(code, GEM_SOLID));
}

// 1 for a gem's colour and 0 for its host's. Quartz is told by being bright without a colour.
float gem_mask(Gem gem, vec3 colour) {
    float luma = dot(colour, LUMA_WEIGHTS);
    vec3 chroma = colour - luma;
    float measure = gem.kind_number == DIAMOND  ? min(colour.g, colour.b) - colour.r
                    : gem.kind_number == QUARTZ ? luma - 2.0 * length(chroma)
                                                : dot(chroma, gem.kind.key);
    return gem.is_solid ? 1.0 : smoothstep(gem.kind.edges.x, gem.kind.edges.y, measure);
}
