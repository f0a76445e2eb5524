#include "engines/luanti/materials.h"

#include "support/grid.h"

#include <limits.h>
#include <sys/param.h>

#define GLOW_A_LEVEL 2.5 // that a light source adds to its own vertices

enum {
    ALPHA = 3,
    ENTITY_SLOT = SKINK_DRAW_COUNT,
    SLOTS,
    OVERLAY_CLASSES = SLOTS * TILE_MATERIALS,
};

_Static_assert(2 * OVERLAY_CLASSES <= MAX_FACE_CLASSES, "each class has a list");

// By skink_drawtype, which has the engine's numbers.
static const char *const drawtype_names[SKINK_DRAW_COUNT] = {"NORMAL",
                                                             "AIRLIKE",
                                                             "LIQUID",
                                                             "FLOWINGLIQUID",
                                                             "GLASSLIKE",
                                                             "ALLFACES",
                                                             "ALLFACES_OPTIONAL",
                                                             "TORCHLIKE",
                                                             "SIGNLIKE",
                                                             "PLANTLIKE",
                                                             "FENCELIKE",
                                                             "RAILLIKE",
                                                             "NODEBOX",
                                                             "GLASSLIKE_FRAMED",
                                                             "FIRELIKE",
                                                             "GLASSLIKE_FRAMED_OPTIONAL",
                                                             "MESH",
                                                             "PLANTLIKE_ROOTED"};

static bool is_liquid(skink_drawtype drawtype) {
    return drawtype == SKINK_DRAW_LIQUID || drawtype == SKINK_DRAW_FLOWINGLIQUID;
}

static tile_material material_of(skink_alpha_mode alpha, skink_wave wave, bool of_liquid) {
    static const tile_material by_alpha[][SKINK_ALPHA_COUNT] = {
        {0, TILE_OPAQUE, TILE_BASIC, TILE_ALPHA},
        {0, TILE_LIQUID_OPAQUE, TILE_LIQUID_TRANSPARENT, TILE_LIQUID_TRANSPARENT},
        {0, TILE_WAVING_LIQUID_OPAQUE, TILE_WAVING_LIQUID_BASIC, TILE_WAVING_LIQUID_TRANSPARENT}};
    return wave == SKINK_WAVE_PLANT    ? TILE_WAVING_PLANTS
           : wave == SKINK_WAVE_LEAVES ? TILE_WAVING_LEAVES
                                       : by_alpha[wave == SKINK_WAVE_LIQUID ? 2 : of_liquid][alpha];
}

skink_alpha_mode alpha_mode_of(tile_material material) {
    switch (material) {
    case TILE_OPAQUE:
    case TILE_LIQUID_OPAQUE:
    case TILE_WAVING_LIQUID_OPAQUE:
        return SKINK_ALPHA_OPAQUE;
    case TILE_ALPHA:
    case TILE_PLAIN_ALPHA:
    case TILE_LIQUID_TRANSPARENT:
    case TILE_WAVING_LIQUID_TRANSPARENT:
        return SKINK_ALPHA_BLEND;
    default:
        return SKINK_ALPHA_CLIP;
    }
}

uint16_t sort_as_luanti(const scene_surface *surface, const node_facts *facts, bool *is_blended) {
    skink_alpha_mode alpha = alpha_mode_on(surface, facts);
    skink_drawtype drawtype = facts ? facts->drawtype : SKINK_DRAW_NORMAL;
    tile_material material = material_of(
        surface->style.is_entity ? MAX(alpha, SKINK_ALPHA_CLIP) : alpha, surface->nodes.wave,
        facts ? is_liquid(drawtype) : surface->style.route == SKINK_ROUTE_WATER);
    drawtype = drawtype == SKINK_DRAW_ALLFACES_OPTIONAL           ? SKINK_DRAW_ALLFACES
               : drawtype == SKINK_DRAW_GLASSLIKE_FRAMED_OPTIONAL ? SKINK_DRAW_GLASSLIKE
                                                                  : drawtype;
    *is_blended = alpha_mode_of(material) == SKINK_ALPHA_BLEND;
    return (uint16_t)(surface->nodes.is_overlay * OVERLAY_CLASSES + material * SLOTS +
                      (surface->style.is_entity ? ENTITY_SLOT : drawtype));
}

luanti_class class_numbered(uint16_t number) {
    return (luanti_class){number % OVERLAY_CLASSES / SLOTS, number % SLOTS % ENTITY_SLOT,
                          number % SLOTS == ENTITY_SLOT, number >= OVERLAY_CLASSES};
}

static void write_class_macros(const luanti_class *own, FILE *out) {
#define NAME(name) #name,
    static const char *const material_names[] = {LUANTI_MATERIALS(NAME)};
#undef NAME
    for (size_t i = 0; i < TILE_MATERIALS; i++) {
        fprintf(out, "#define TILE_MATERIAL_%s %zu\n", material_names[i], i);
    }
    for (size_t i = 0; i < SKINK_DRAW_COUNT; i++) {
        fprintf(out, "#define NDT_%s %zu\n", drawtype_names[i], i);
    }
    bool waves =
        own->material >= TILE_WAVING_LIQUID_BASIC && own->material <= TILE_WAVING_LIQUID_OPAQUE;
    skink_alpha_mode alpha = alpha_mode_of(own->material);
    fprintf(out,
            "#define MATERIAL_TYPE %d\n#define DRAW_TYPE %d\n#define MATERIAL_WAVING_LIQUID %d\n"
            "#define MATERIAL_WATER_REFLECTIONS %d\n%s\n",
            own->material, own->drawtype, waves, waves || own->material == TILE_LIQUID_TRANSPARENT,
            alpha == SKINK_ALPHA_CLIP    ? "#define USE_DISCARD_REF 1"
            : alpha == SKINK_ALPHA_BLEND ? "#define USE_DISCARD 1"
                                         : "");
}

char *luanti_header(const luanti_options *options, luanti_version version,
                    const luanti_class *own) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&text, &size));
    fprintf(out, "#version %s\n#include \"luanti_header.glsl\"\n#define inVertexColor gl_Color%s\n",
            options->gles ? "100" : "120", options->gles && version.swaps_colour ? ".bgra" : "");
    write_option_macros(options, out);
    if (own) {
        write_class_macros(own, out);
    }
    fclose(out);
    return text;
}

void darken_frame(const void *world, size_t layer, uint8_t rgba[SKINK_PIXEL_BYTES]) {
    unsigned share = rgba[ALPHA] + (rgba[ALPHA] >> (CHAR_BIT - 1U)); // of 256
    for (int i = 0; ((const scene *)world)->layers.items[layer].frames.count > 1 && i < ALPHA;
         i++) {
        rgba[i] = (uint8_t)(rgba[i] * share >> CHAR_BIT);
    }
}

static unsigned occluded(const uint8_t *light, int bank) {
    return (light[bank] * light[SKINK_LIGHT_OCCLUSION] + UINT8_MAX / 2U) / UINT8_MAX;
}

texel encode_light(const uint8_t *light, unsigned light_source) {
    unsigned night = MIN(
        (unsigned)(occluded(light, SKINK_LIGHT_BLOCK) + GLOW_A_LEVEL * light_source), UINT8_MAX);
    unsigned sum = MAX(occluded(light, SKINK_LIGHT_SKY), night);
    unsigned half = sum / 2;
    unsigned of_day = sum > 0 ? (sum - night) * UINT8_MAX / sum : 0;
    return (texel){{(float)half, (float)half, (float)half, (float)of_day}};
}

// The square roots of 0.45 along x, 0.7 along z and 0.2 downwards.
static float shade_of(const float normal[3]) {
    return 0.670820F * normal[0] * normal[0] +
           (normal[1] < 0 ? 0.447213F : 1) * normal[1] * normal[1] +
           0.836660F * normal[2] * normal[2];
}

static bool is_sprite(skink_drawtype drawtype, const float normal[3]) {
    bool is_askew = fabsf(normal[0]) != 1 && fabsf(normal[1]) != 1 && fabsf(normal[2]) != 1;
    return drawtype == SKINK_DRAW_TORCHLIKE || drawtype == SKINK_DRAW_SIGNLIKE ||
           drawtype == SKINK_DRAW_PLANTLIKE || drawtype == SKINK_DRAW_FIRELIKE ||
           drawtype == SKINK_DRAW_RAILLIKE || (drawtype == SKINK_DRAW_PLANTLIKE_ROOTED && is_askew);
}

// The engine keeps a byte for each channel, after the light, after the shade and after the tint.
static void light_vertex(const face_corner *corner, luanti_version version, gl_vertex *own) {
    const node_facts plain = {0};
    const node_facts *facts = corner->facts ? corner->facts : &plain;
    bool flows = facts->drawtype == SKINK_DRAW_FLOWINGLIQUID;
    bool has_no_normal = is_sprite(facts->drawtype, own->normal);
    float shade = has_no_normal || flows || facts->light_source > 0 ? 1 : shade_of(own->normal);
    texel light = encode_light(corner->light, facts->light_source);
    for (int i = 0; i < ALPHA; i++) {
        float shaded = (float)(int)(light.rgba[i] * shade + 0.5F);
        own->colour[i] = (float)(int)(shaded * own->colour[i]) / UINT8_MAX;
    }
    own->colour[ALPHA] = light.rgba[ALPHA] / UINT8_MAX;
    if (has_no_normal || (flows && !version.has_post_processing)) {
        memset(own->normal, 0, sizeof own->normal);
    }
}

static int contrast(const face_corner *a, const face_corner *b) {
    return abs(a->light[SKINK_LIGHT_SKY] - b->light[SKINK_LIGHT_SKY]) +
           abs(a->light[SKINK_LIGHT_BLOCK] - b->light[SKINK_LIGHT_BLOCK]);
}

// A whole face is cut between the two corners that are lit most alike.
static void cut_evenly(const face_corner corners[FACE_CORNERS], gl_vertex vertices[FACE_CORNERS]) {
    skink_drawtype drawtype = corners->facts->drawtype;
    if ((drawtype == SKINK_DRAW_NORMAL || drawtype == SKINK_DRAW_LIQUID) &&
        contrast(&corners[1], &corners[3]) < contrast(&corners[0], &corners[2])) {
        gl_vertex first = vertices[0];
        memmove(vertices, vertices + 1, (FACE_CORNERS - 1) * sizeof first);
        vertices[FACE_CORNERS - 1] = first;
    }
}

// A node shows the light its back. From 5.7, a plant shows it both sides.
static face_sides casting_sides(const luanti_space *space, scene_face face, face_sides shown) {
    luanti_class own = class_numbered(face.face_class);
    bool keeps_both = shown == BOTH_SIDES && space->version.has_post_processing &&
                      alpha_mode_of(own.material) != SKINK_ALPHA_BLEND;
    return space->has_translucent_foliage && own.material == TILE_WAVING_LEAVES ? FRONT_SIDE
           : own.is_entity || keeps_both                                        ? shown
                                                                                : BACK_SIDE;
}

face_shape fill_luanti_face(const void *source, size_t index, gl_vertex vertices[FACE_CORNERS]) {
    const luanti_space *space = ((const face_source *)source)->engine;
    face_corner corners[FACE_CORNERS];
    face_shape shape = read_face(source, index, vertices, corners);
    for (size_t i = 0; i < shape.corners; i++) {
        gl_vertex *own = &vertices[i];
        vector at = plus(scaled(mirror_z(vector_from_floats(own->position)), UNITS_PER_NODE),
                         space->origin);
        memcpy(own->position, (float[]){(float)at.x, (float)at.y, (float)at.z},
               sizeof own->position);
        own->normal[2] = 0 - own->normal[2];
        if (!corners[i].surface->style.is_entity) {
            light_vertex(&corners[i], space->version, own);
        }
    }
    if (corners->facts && shape.corners == FACE_CORNERS) {
        cut_evenly(corners, vertices);
    }
    if (space->casts_shadows) {
        shape.sides =
            casting_sides(space, ((const face_source *)source)->faces[index], shape.sides);
    }
    return shape;
}
