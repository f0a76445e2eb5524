// How Luanti's client draws a face: its material type, its shader's header, and its vertices.
#ifndef ENGINES_LUANTI_MATERIALS_H
#define ENGINES_LUANTI_MATERIALS_H

#include "engines/luanti/options.h"
#include "opengl/faces.h"

// In the order of the engine's TILE_MATERIAL_* numbers.
#define LUANTI_MATERIALS(X)                                                                        \
    X(BASIC)                                                                                       \
    X(ALPHA)                                                                                       \
    X(LIQUID_TRANSPARENT)                                                                          \
    X(LIQUID_OPAQUE)                                                                               \
    X(WAVING_LEAVES)                                                                               \
    X(WAVING_PLANTS)                                                                               \
    X(OPAQUE)                                                                                      \
    X(WAVING_LIQUID_BASIC)                                                                         \
    X(WAVING_LIQUID_TRANSPARENT) X(WAVING_LIQUID_OPAQUE) X(PLAIN) X(PLAIN_ALPHA)

typedef enum tile_material {
#define NUMBER(name) TILE_##name,
    LUANTI_MATERIALS(NUMBER)
#undef NUMBER
    TILE_MATERIALS
} tile_material;

typedef struct luanti_class {
    tile_material material;
    skink_drawtype drawtype;
    bool is_entity;
    bool is_overlay;
} luanti_class;

face_sorter sort_as_luanti;
luanti_class class_numbered(uint16_t number);

// What becomes of a fragment's alpha.
skink_alpha_mode alpha_mode_of(tile_material material);

// What differs between the client's versions, as far as their shaders tell.
typedef struct luanti_version {
    bool has_post_processing; // from 5.7
    bool swaps_colour;        // under GL_ES, its vertex shaders take blue first
    bool darkens_frames;      // of an animation, by their alpha: it blends each onto black
} luanti_version;

// `own` is NULL for a shader that draws no face of the scene. Release it with free().
char *luanti_header(const luanti_options *options, luanti_version version, const luanti_class *own);

// What a face_source's `engine` points to.
typedef struct luanti_space {
    vector origin; // of the scene, in the engine's units and from its camera offset
    luanti_version version;
    bool has_translucent_foliage;
    bool casts_shadows;
} luanti_space;

face_shape fill_luanti_face(const void *source, size_t index, gl_vertex vertices[FACE_CORNERS]);

// As an albedo_editor, with the scene for its context.
void darken_frame(const void *world, size_t layer, uint8_t rgba[SKINK_PIXEL_BYTES]);

// Half of the brightness, and in alpha the day's share of it. `light` is CUSTOM0.
texel encode_light(const uint8_t *light, unsigned light_source);

#endif
