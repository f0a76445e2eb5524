// A kind of node as the meshers read it: its definition, with every name resolved.
#ifndef SKINK_CONTENT_KIND_H
#define SKINK_CONTENT_KIND_H

#include "content/connections.h"
#include "content/orientation.h"
#include "skink/mesh.h"
#include "skink/wave.h"

#define NO_KIND UINT32_MAX

enum {
    PALETTE_COLORS = 256,
    EXTRA_TILE = SKINK_FACE_COUNT, // a rooted plant, or what a glass tank holds
    KIND_TILES,
    FARTHEST_REACH = 1 << 15, // nodes, and the largest scale: their product fits an int32_t
};

// False for what is not a number, too.
static inline bool is_in_reach(float coordinate) {
    return coordinate >= -FARTHEST_REACH && coordinate <= FARTHEST_REACH;
}

typedef struct rgba {
    uint8_t bytes[4];
} rgba;

typedef enum sidedness {
    ONE_SIDED,
    TWO_SIDED,
    SIDEDNESS_COUNT
} sidedness;

// One image of a tile: its base, or the overlay on that.
// A tile's base or its overlay, as Luanti's TileLayer is.
typedef struct tile_layer {
    uint32_t texture; // among the content's layers
    float uv_layer;   // UV2.x
    uint32_t materials[SIDEDNESS_COUNT];
    uint8_t routes[SIDEDNESS_COUNT];
    skink_tint color; // opaque
} tile_layer;

typedef struct kind_tile {
    tile_layer layers[2];
    uint8_t layer_count; // 0 draws nothing
    sidedness sides;
    skink_wave wave;
    uint32_t world_span; // in nodes: 0 for a tile that is aligned to its node
} kind_tile;

// In Luanti's axes and winding.
typedef struct model_part {
    skink_surface mesh;
    uint32_t slot;
} model_part;

typedef struct kind_model {
    model_part *parts;
    size_t part_count;
    uint32_t *holders; // how many contents have these parts
    uint64_t bytes;
} kind_model;

// A node box whose boxes follow it in the same block of memory, each with its corners in order.
typedef struct kind_boxes {
    skink_node_box shape;
    skink_box storage[];
} kind_boxes;

typedef struct node_kind {
    skink_drawtype drawtype; // never an optional one
    skink_paramtype2 paramtype2;
    turning turning;
    bool is_prepared; // otherwise it draws as the placeholder, and its pointers are NULL
    bool is_air;
    bool is_unknown_map; // Luanti's "ignore"
    bool is_solid;       // a whole opaque cube
    bool is_opaque;      // its alpha is never read
    bool is_connected;   // a node box of that type
    uint8_t outdated;    // a skink_outdated
    uint8_t light_source;
    uint8_t connect_sides;
    uint8_t leveled;
    uint8_t liquid_range;
    skink_liquid_type liquid_type;
    uint32_t liquid_source; // kinds, or NO_KIND
    uint32_t liquid_flowing;
    int32_t rail_group;
    uint32_t block_id;
    float visual_scale;
    rgba color;
    const rgba *palette;
    kind_model model;     // the content's; without parts if it is missing
    kind_boxes *boxes;    // of a node box
    uint8_t *connects_to; // of a connected node box: a bit for each kind that is defined
    kind_tile tiles[KIND_TILES];
} node_kind;

// Fills in all that needs no media and no other node. A kind starts out unprepared.
skink_status skink_kind_init(const skink_node *node, bool connected_glass, node_kind *kind,
                             skink_error *error);

// Copies a node box's boxes, and finds which nodes it connects to.
skink_status skink_kind_add_boxes(const skink_host *host, const skink_node *node,
                                  const connection_index *connections, node_kind *kind,
                                  skink_error *error);

void skink_kind_free(const skink_host *host, node_kind *kind);

// Four bytes, where they lie: a colour that was put together would be slow to read as one word.
static inline const uint8_t *tint_of(const node_kind *kind, const tile_layer *layer,
                                     uint8_t param2) {
    return layer->color.is_set ? layer->color.rgba
           : kind->palette     ? kind->palette[param2].bytes
                               : kind->color.bytes;
}

#endif
