// Node definitions: what Luanti's register_node() says of how a node looks, as plain data.
// A NULL string is an empty one. A zeroed node is an opaque cube without tiles. Axes are Luanti's
// and lengths are in nodes.
//
// Ownership: every string and array is the host's, and the library only reads them.
// Threads: any number may read a definition, while none writes to it.
// Errors: no call here fails. Content refuses a node with a value outside its enum.
#ifndef SKINK_NODE_H
#define SKINK_NODE_H

#include "skink/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// The drawtypes, param types, liquid types and box types have the numbers of Luanti's protocol.
typedef enum skink_drawtype {
    SKINK_DRAW_NORMAL = 0,
    SKINK_DRAW_AIRLIKE,
    SKINK_DRAW_LIQUID,
    SKINK_DRAW_FLOWINGLIQUID,
    SKINK_DRAW_GLASSLIKE,
    SKINK_DRAW_ALLFACES,
    SKINK_DRAW_ALLFACES_OPTIONAL,
    SKINK_DRAW_TORCHLIKE,
    SKINK_DRAW_SIGNLIKE,
    SKINK_DRAW_PLANTLIKE,
    SKINK_DRAW_FENCELIKE,
    SKINK_DRAW_RAILLIKE,
    SKINK_DRAW_NODEBOX,
    SKINK_DRAW_GLASSLIKE_FRAMED,
    SKINK_DRAW_FIRELIKE,
    SKINK_DRAW_GLASSLIKE_FRAMED_OPTIONAL,
    SKINK_DRAW_MESH,
    SKINK_DRAW_PLANTLIKE_ROOTED,
    SKINK_DRAW_COUNT
} skink_drawtype;

// A set of drawtypes is the OR of these.
#define SKINK_DRAW_BIT(drawtype) (UINT32_C(1) << (drawtype))

typedef enum skink_paramtype {
    SKINK_PARAM_NONE = 0,
    SKINK_PARAM_LIGHT, // param1 holds light, which passes through the node
    SKINK_PARAM_COUNT
} skink_paramtype;

typedef enum skink_paramtype2 {
    SKINK_PARAM2_NONE = 0,
    SKINK_PARAM2_FULL,
    SKINK_PARAM2_FLOWINGLIQUID,
    SKINK_PARAM2_FACEDIR,
    SKINK_PARAM2_WALLMOUNTED,
    SKINK_PARAM2_LEVELED,
    SKINK_PARAM2_DEGROTATE,
    SKINK_PARAM2_MESHOPTIONS,
    SKINK_PARAM2_COLOR,
    SKINK_PARAM2_COLORFACEDIR,
    SKINK_PARAM2_COLORWALLMOUNTED,
    SKINK_PARAM2_GLASSLIKELIQUIDLEVEL,
    SKINK_PARAM2_COLORDEGROTATE,
    SKINK_PARAM2_4DIR,
    SKINK_PARAM2_COLOR4DIR,
    SKINK_PARAM2_COUNT
} skink_paramtype2;

typedef enum skink_liquid_type {
    SKINK_LIQUID_NONE = 0,
    SKINK_LIQUID_FLOWING,
    SKINK_LIQUID_SOURCE,
    SKINK_LIQUID_COUNT
} skink_liquid_type;

// `use_texture_alpha`.
typedef enum skink_alpha_mode {
    SKINK_ALPHA_BY_DRAWTYPE = 0, // skink_node_alpha_mode() says which of the others
    SKINK_ALPHA_OPAQUE,
    SKINK_ALPHA_CLIP,
    SKINK_ALPHA_BLEND,
    SKINK_ALPHA_COUNT
} skink_alpha_mode;

// In the order of a node's tiles.
typedef enum skink_face {
    SKINK_FACE_TOP = 0, // +Y
    SKINK_FACE_BOTTOM,  // -Y
    SKINK_FACE_RIGHT,   // +X
    SKINK_FACE_LEFT,    // -X
    SKINK_FACE_BACK,    // +Z
    SKINK_FACE_FRONT,   // -Z
    SKINK_FACE_COUNT
} skink_face;

// A node has three sets of tiles, each of six slots.
typedef enum skink_tile_set {
    SKINK_TILES_BASE = 0, // `tiles`: one a face, or one a material of a mesh
    SKINK_TILES_OVERLAY,  // `overlay_tiles`: drawn over the base tile of the same slot
    SKINK_TILES_SPECIAL,  // `special_tiles`: a flowing liquid, a rooted plant, a tank's contents
    SKINK_TILES_COUNT
} skink_tile_set;

// An sRGB colour that multiplies a tile.
typedef struct skink_tint {
    bool is_set;
    uint8_t rgba[4];
} skink_tint;

typedef enum skink_align_style {
    SKINK_ALIGN_NODE = 0,
    SKINK_ALIGN_WORLD,
    SKINK_ALIGN_USER, // as the player's settings say; by default, to the world
    SKINK_ALIGN_COUNT
} skink_align_style;

typedef enum skink_animation_type {
    SKINK_ANIMATION_NONE = 0,
    SKINK_ANIMATION_VERTICAL_FRAMES,
    SKINK_ANIMATION_SHEET_2D,
    SKINK_ANIMATION_COUNT
} skink_animation_type;

typedef struct skink_tile_animation {
    skink_animation_type type;
    uint32_t aspect_w; // vertical frames: the proportions of one frame
    uint32_t aspect_h;
    float length;      // vertical frames: seconds for the whole loop
    uint32_t frames_w; // sheet: frames across and down
    uint32_t frames_h;
    float frame_length; // sheet: seconds for one frame
} skink_tile_animation;

typedef struct skink_tile {
    const char *name;      // a texture expression
    bool double_sided;     // not `backface_culling`
    bool clamp_horizontal; // not `tileable_horizontal`
    bool clamp_vertical;   // not `tileable_vertical`
    skink_tint color;      // replaces the node's colour and palette
    skink_align_style align_style;
    uint32_t scale; // nodes that a world-aligned tile spans: 0 selects 1
    skink_tile_animation animation;
} skink_tile;

typedef struct skink_tile_list {
    const skink_tile *items;
    size_t count; // as the definition lists them: skink_node_tile() fills in the rest
} skink_tile_list;

// About the node's centre: a whole node runs from -0.5 to 0.5.
typedef struct skink_box {
    float min[3];
    float max[3];
} skink_box;

typedef struct skink_box_list {
    const skink_box *items;
    size_t count;
} skink_box_list;

typedef enum skink_node_box_type {
    SKINK_BOX_REGULAR = 0, // the whole node
    SKINK_BOX_FIXED,
    SKINK_BOX_WALLMOUNTED,
    SKINK_BOX_LEVELED, // `fixed`, with each top at the node's level
    SKINK_BOX_CONNECTED,
    SKINK_BOX_COUNT
} skink_node_box_type;

typedef struct skink_node_box {
    skink_node_box_type type;
    skink_box_list fixed;
    // NULL selects Luanti's plate, 1/16 thick, against +Y, -Y and -X in turn.
    const skink_box *wall_top;
    const skink_box *wall_bottom;
    const skink_box *wall_side;
    skink_box_list connect[SKINK_FACE_COUNT];    // where that side connects
    skink_box_list disconnect[SKINK_FACE_COUNT]; // where it does not: `disconnected_top`...
    skink_box_list disconnected;                 // where no side connects
    skink_box_list disconnected_sides;           // where none but the top or the bottom does
} skink_node_box;

typedef struct skink_group {
    const char *name;
    int32_t rating;
} skink_group;

enum {
    SKINK_MAX_LIGHT_SOURCE = 14,
    SKINK_MAX_LEVELED = 127,    // 64ths of a node
    SKINK_MAX_LIQUID_RANGE = 8, // nodes
};

typedef struct skink_node {
    const char *name;        // "mod:local_name"
    const char *description; // may hold Luanti's escape sequences
    const char *footstep;    // the sound's name
    const skink_group *groups;
    size_t group_count;

    skink_drawtype drawtype;
    skink_paramtype paramtype;
    skink_paramtype2 paramtype2;
    skink_alpha_mode alpha_mode;
    skink_tile_list tiles[SKINK_TILES_COUNT];
    const char *palette;          // a texture expression
    const char *mesh;             // a model's file name
    float visual_scale;           // 0 selects 1
    skink_tint color;             // of a node without a palette
    skink_tint post_effect_color; // over the view from inside the node
    uint8_t light_source;
    bool sunlight_propagates;

    const skink_node_box *node_box; // NULL for the whole node
    const char *const *connects_to; // node names, and groups as "group:a"
    size_t connects_to_count;
    uint8_t connect_sides; // bit n is skink_face n; 0 lets neighbours connect to any side
    uint8_t leveled;       // the level where param2 gives none
    uint8_t leveled_max;   // 0 selects SKINK_MAX_LEVELED
    bool passable;         // not `walkable`
    int32_t damage_per_second;
    uint8_t place_param2;
    uint8_t waving; // 1 as a plant, 2 as leaves, 3 as a liquid

    uint8_t liquid_viscosity;
    uint8_t liquid_range; // 0 selects SKINK_MAX_LIQUID_RANGE; Luanti draws its own 0 as 1
    skink_liquid_type liquid_type;
    const char *liquid_source; // the names of the liquid's two nodes
    const char *liquid_flowing;
} skink_node;

// Luanti's name for a drawtype, or NULL for a value outside the enum.
SKINK_API const char *skink_drawtype_name(skink_drawtype drawtype);

// The tile in a slot from 0 to 5, or NULL if the slot is empty. As in Luanti, the last base tile
// and the last overlay repeat to fill their sets.
SKINK_API const skink_tile *skink_node_tile(const skink_node *node, skink_tile_set set,
                                            size_t slot);

// Never SKINK_ALPHA_BY_DRAWTYPE.
SKINK_API skink_alpha_mode skink_node_alpha_mode(const skink_node *node);

// The node's rating in a group: 0 if it is not a member.
SKINK_API int32_t skink_node_group(const skink_node *node, const char *group);

#ifdef __cplusplus
}
#endif
#endif
