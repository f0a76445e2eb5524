// What complete content holds, for the meshers to read.
#ifndef SKINK_CONTENT_CONTENT_H
#define SKINK_CONTENT_CONTENT_H

#include "base/text_set.h"
#include "content/kind.h"
#include "skink/content.h"

enum {
    PLACEHOLDER_LAYER = 0,
    SPINS_PER_DEGREE = 2,
    SPIN_COUNT = 360 * SPINS_PER_DEGREE,
};

// The layers of one tile image: one, or one for each frame.
typedef struct layer_run {
    uint32_t first;
    uint32_t count;
    uint32_t expression; // its number in the content's set
    skink_layer_source source;
    bool is_complete;
    bool is_outdated; // by the media, so it is made again when a tile needs it
} layer_run;

typedef struct layer_share {
    uint32_t *holders; // how many contents have these images
    bool is_new;
    bool is_outdated; // as its run is
} layer_share;

// What content must have in common with an earlier one.
typedef struct lineage {
    uintptr_t media;
    double relief_strength;
    uint32_t array_layers;
    bool no_class_specular;
    bool one_layer_list;
} lineage;

struct skink_content {
    skink_host host;
    uint32_t other_holders;          // maps and their jobs, which each free it once more
    struct content_builder *builder; // NULL once the content is complete
    skink_material_table *table;
    uint32_t *table_holders; // how many contents have it
    node_kind *kinds;        // one for each definition, and then the unknown node and unknown map
    skink_light_traits *light_traits; // one for each definition
    size_t node_count;
    facedir facedirs[FACEDIR_COUNT];
    vec3 spins[SPIN_COUNT]; // where +X goes as it turns towards +Z

    skink_layer *layers;
    layer_share *shares; // one a layer
    size_t layer_count;
    skink_text_set run_keys; // numbers the runs
    layer_run *runs;
    uint64_t layer_bytes;
    lineage lineage;
    uintptr_t earlier;           // the address of the content that it follows
    uint64_t generation;         // how many came before it
    uint64_t media_revision;     // when it was created
    skink_layer_source *sources; // one a layer
    skink_text_set expressions;  // which the sources point into
    skink_array *arrays;         // with their lists of layers after them, in the one block
    uint32_t array_count;
    uint32_t material_arrays; // that materials tell apart
    uint32_t *portal_layers;  // each has materials of its own
    uint32_t portal_layer_count;

    rgba **palettes; // NULL for one that could not be loaded
    size_t palette_count;
    kind_model *models;
    size_t model_count;
};

static inline skink_content *hold_content(skink_content *content) {
    content->other_holders++;
    return content;
}

// Whether it was built with that one as its `earlier`.
bool skink_content_follows(const skink_content *content, const skink_content *earlier);

static inline const node_kind *unknown_kind(const skink_content *content) {
    return &content->kinds[content->node_count];
}

static inline const node_kind *unknown_map_kind(const skink_content *content) {
    return &content->kinds[content->node_count + 1];
}

static inline const node_kind *kind_of(const skink_content *content, uint16_t id) {
    return id < content->node_count ? &content->kinds[id] : unknown_kind(content);
}

static inline const facedir *facedir_of(const skink_content *content, const node_kind *kind,
                                        uint8_t param2) {
    return &content->facedirs[facedir_number(kind->turning, param2)];
}

static inline bool is_portal_route(skink_route route) {
    return route == SKINK_ROUTE_PORTAL || route == SKINK_ROUTE_END_PORTAL;
}

// A layer's place among the portal layers, or their count if it is not one.
uint32_t skink_portal_place(const skink_content *content, uint32_t layer);

// Materials are numbered from 0 in the order in which they are drawn, whether in use or not.
uint32_t skink_material_count(const skink_content *content);
uint32_t skink_material_number(const skink_content *content, const skink_material *material);
skink_material skink_numbered_material(const skink_content *content, uint32_t number);

#endif
