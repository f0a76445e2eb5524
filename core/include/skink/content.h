// Content: a game's node definitions and media, taken to the tiles, layers and materials that the
// meshers draw with.
//
// Ownership: once complete, it holds no pointer to anything that its description named. All that it
//   returns lives in it.
// Threads: one at a time builds it, in steps. Once complete it never changes, and any number may
//   read it. Contents that descend from one another share layers, so one thread at a time creates,
//   builds or frees any of them.
// Errors: bad media is a warning and no failure. Creating it fails as a material table does, and
//   with ARGUMENT without media or on a node with a value outside its enum. Building fails only for
//   MEMORY.
#ifndef SKINK_CONTENT_H
#define SKINK_CONTENT_H

#include "skink/classify.h"
#include "skink/layer.h"
#include "skink/light.h"
#include "skink/media.h"
#include "skink/route.h"
#include "skink/voxel.h"
#include "skink/wave.h"

#ifdef __cplusplus
extern "C" {
#endif

// In Luanti's axes and in nodes, about the node's centre and before its `visual_scale`.
typedef struct skink_model_vertex {
    float position[3];
    float normal[3]; // all zero takes the mean of the triangles that share the vertex
    float uv[2];     // V runs down the image
} skink_model_vertex;

// The triangles of one material, clockwise from the front.
typedef struct skink_model_part {
    const skink_model_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t tile; // the slot that it shows: any past the sixth shows the sixth
} skink_model_part;

typedef struct skink_model {
    const skink_model_part *parts;
    size_t part_count;
} skink_model;

// What is drawn as a placeholder. Of a tile with a mistake, the part that Luanti draws is drawn.
typedef enum skink_problem {
    SKINK_PROBLEM_MISSING_IMAGE = 0,
    SKINK_PROBLEM_BAD_TILE, // its expression, or an image in it, is malformed or past a limit
    SKINK_PROBLEM_MISSING_MODEL,
    SKINK_PROBLEM_BAD_MODEL,
    SKINK_PROBLEM_UNKNOWN_NODE,
} skink_problem;

// Any of them may be NULL. They are called only from skink_content_build(), must not call the
// content, and are never given a NULL `error`.
typedef struct skink_content_callbacks {
    // Asked once for each name. The arrays stay the host's, and must last until it is next asked or
    // the build call returns. SKINK_ERROR_MISSING means that there is no such model.
    skink_status (*load_model)(void *user, const char *name, skink_model *model,
                               skink_error *error);
    // Decodes the file inside a `[png`, as skink_composer_options describes.
    skink_status (*decode)(void *user, const skink_host *host, const uint8_t *bytes, size_t size,
                           skink_image *image, skink_error *error);
    // Hears of each problem once. `message` is one line that gives the name and the cause.
    void (*warn)(void *user, skink_problem problem, const char *name, const char *message);
    void *user;
} skink_content_callbacks;

typedef struct skink_content skink_content;

// All that it points to must stay as it is until the content is complete.
typedef struct skink_content_desc {
    // A voxel's content indexes these, and one past the last is an unknown node. "air" and "ignore"
    // are told by their names.
    const skink_node *nodes;
    size_t node_count;
    // The names of the nodes to prepare, in any order: NULL for all. A name that has no definition
    // is reported as an unknown node. A node that was left out draws as a placeholder.
    const char *const *needed;
    size_t needed_count;
    skink_media *media;
    skink_content_callbacks callbacks;

    const skink_rules *rules; // these three as in skink_material_table_desc
    const skink_block_mapping *mappings;
    size_t mapping_count;
    double relief_strength; // these two as in skink_layer_desc; the texture size is the media's
    bool no_class_specular;

    // For a host that keeps no texture arrays: UV2.x indexes skink_content_layers(), and every
    // material's array is 0.
    bool one_layer_list;
    uint32_t array_layers; // most layers in an array: 0 selects 256
    bool connected_glass;  // Luanti's setting: frames "glasslike_framed_optional" nodes

    bool reload_models; // with `earlier`: asks for all again, and not only for those that it lacked
    // For late media: complete content of the same host and description, but for `needed` and the
    // callbacks. Its layers keep their places, and only those that the media has outdated are made.
    const skink_content *earlier;
} skink_content_desc;

// Classifies the nodes, and loads nothing yet. Keeps a copy of `desc`.
SKINK_API skink_status skink_content_create(const skink_host *host, const skink_content_desc *desc,
                                            skink_content **content, skink_error *error);

// `content` may be NULL, and need not be complete.
SKINK_API void skink_content_free(skink_content *content);

// Takes at most `steps` more steps, or with 0 all that are left. A step makes at most one layer,
// palette or model. Bad media is a problem to warn of and no failure; after a failure the content
// is as it was before that step, and the call may be repeated.
SKINK_API skink_status skink_content_build(skink_content *content, size_t steps,
                                           skink_error *error);

// From 0 to 1, which it is only when the content is complete.
SKINK_API double skink_content_progress(const skink_content *content);

// ---- Complete content. What these calls return lives in it.

// What faces must have in common to be drawn together.
typedef struct skink_material {
    uint32_t array;
    skink_route route;
    bool double_sided;
    bool owns_light;    // the faces belong to a light source, and must not shadow lamps
    bool is_overlay;    // each face lies exactly on one of another material, and must show over it
    bool is_far;        // from a far tier: see docs/lod.md for how it is shaded
    bool is_flat_color; // shows no layer: the vertex colour is its whole albedo
    // A portal of either kind shows this one of skink_content_layers(), and takes none from an
    // array. It is 0 on any other route.
    uint32_t portal_layer;
    skink_wave wave; // no far tier waves
} skink_material;

// Every layer, to be uploaded to its `array` at its `index_in_array`. The frames of an animation
// follow each other, here and in their array, and a mesh names the first.
SKINK_API const skink_layer *skink_content_layers(const skink_content *content, size_t *count);

// The shape of one texture array, which is the same for all three kinds of image.
typedef struct skink_array {
    uint32_t width;
    uint32_t height;
    uint32_t level_count;
    uint32_t layer_count;
    const uint32_t *layers; // from a place in the array, as UV2.x is, to skink_content_layers()
} skink_array;

SKINK_API const skink_array *skink_content_arrays(const skink_content *content, size_t *count);

// What a layer was made from.
typedef struct skink_layer_source {
    const char
        *expression; // empty for the placeholder, and for a layer that late media left unused
    uint8_t gem_code;
    bool clamp_horizontal; // the image does not repeat, so a filter must not wrap round its edge
    bool clamp_vertical;
} skink_layer_source;

// NULL for an index past the last layer.
SKINK_API const skink_layer_source *skink_content_layer_source(const skink_content *content,
                                                               size_t layer);

// The layer that shows in place of `layer`, `seconds` after the clock started: itself, unless it is
// a frame of an animation. Both index skink_content_layers().
SKINK_API size_t skink_content_layer_at(const skink_content *content, size_t layer, double seconds);

// Whether a layer's pixels are not those of the `earlier` content, and so are to be uploaded.
SKINK_API bool skink_content_layer_is_new(const skink_content *content, size_t layer);

// Which meshes of the `earlier` content are out of date where they hold or touch a node.
typedef enum skink_outdated {
    SKINK_OUTDATED_NONE = 0,
    SKINK_OUTDATED_FAR, // far tiers have the mean colours of layers in their vertices
    SKINK_OUTDATED_ALL,
} skink_outdated;

SKINK_API skink_outdated skink_content_outdates(const skink_content *content, uint16_t node);

// The class of each node and texture, and the names of the block IDs.
SKINK_API const skink_material_table *skink_content_table(const skink_content *content);

// What light needs to know of every node, for a sampler or for skink_light_propagate().
SKINK_API skink_light_table skink_content_light_table(const skink_content *content);

// How one side of a node looks.
typedef struct skink_side {
    skink_material material;
    size_t layer; // indexes skink_content_layers()
    uint32_t block_id;
    uint8_t tint[4];
} skink_side;

// The base or overlay tile that a voxel, turned and coloured by its param2, shows towards `face`.
// False if it has none there.
SKINK_API bool skink_content_side(const skink_content *content, skink_voxel voxel, skink_face face,
                                  skink_tile_set set, skink_side *side);

#ifdef __cplusplus
}
#endif
#endif
