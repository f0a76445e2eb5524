// What content needs only while it is being built.
#ifndef SKINK_CONTENT_BUILDER_H
#define SKINK_CONTENT_BUILDER_H

#include "content/content.h"
#include "skink/compose.h"

enum {
    PROBLEM_COUNT = SKINK_PROBLEM_UNKNOWN_NODE + 1
};

typedef struct content_builder {
    skink_content *content;
    skink_content_desc desc;
    skink_composer *composer;
    const skink_texture *texture; // whose frames are being made
    skink_status warning_status;  // of warnings given from inside the composer
    skink_text_set warned[PROBLEM_COUNT];
    uint64_t model_bytes;

    connection_index connections;
    bool has_begun;
    uint32_t *needed; // kinds, in order
    size_t needed_count;
    skink_text_set unknown_names;
    size_t next_needed;
    unsigned next_task;

    size_t layers_made;
    layer_run outdated;           // what the run that is being made replaces, if its count is not 0
    skink_text_set palette_names; // numbers the content's palettes
    skink_text_set model_names;   // and its models
    size_t run_capacity;
    size_t layer_capacity;
    size_t share_capacity;
    size_t palette_capacity;
    size_t model_capacity;
} content_builder;

// `builder` may be NULL.
void skink_builder_free(content_builder *builder);

// Tells the host of a problem, unless it has heard of it. `cause` may be NULL.
skink_status skink_builder_warn(content_builder *builder, skink_problem problem, const char *name,
                                const char *cause, skink_error *error);

// For work on the host's media that came back as `cause`: passes on a lack of memory, and turns any
// other failure into a warning.
skink_status skink_builder_excuse(content_builder *builder, skink_problem problem, const char *name,
                                  const skink_error *cause, skink_error *error);

// Fails if so many more bytes would take the content past the host's limit.
skink_status skink_builder_check_room(const content_builder *builder, uint64_t bytes,
                                      skink_error *error);

// `*texture` is NULL, and the host has been warned, if the expression is bad.
skink_status skink_builder_compose(content_builder *builder, const char *expression, uint32_t flags,
                                   const skink_texture **texture, skink_error *error);

// A count, of 1, of the contents that hold something. NULL if memory runs out.
uint32_t *skink_first_holder(const skink_host *host, skink_error *error);

// True if the caller was the last, and is to free what was held. `holders` may be NULL.
bool skink_let_go(const skink_host *host, uint32_t *holders);

// Takes over the earlier content's layers and runs.
skink_status skink_inherit(content_builder *builder, skink_error *error);

// Takes over a kind's tiles, unless any shows a placeholder or an outdated layer.
bool skink_inherit_tiles(content_builder *builder, uint32_t id);

// Finds which kinds differ from the earlier content's.
void skink_compare_kinds(skink_content *content, const skink_content *earlier);

// Room for so many layers, and their shares.
skink_status skink_reserve_layers(content_builder *builder, size_t count, skink_error *error);

// Frees a layer's images, unless another content holds them too.
void skink_release_layer(skink_content *content, size_t layer);

// Each of the following can be repeated after it fails.

skink_status skink_build_placeholder(content_builder *builder, skink_error *error);

// Makes one more of the layers that a tile of `node` needs, if any is lacking. Once they are all
// there it sets `*is_complete`, and `*layer` to the first.
skink_status skink_build_layer(content_builder *builder, const skink_node *node,
                               const skink_tile *tile, uint32_t *layer, bool *is_complete,
                               skink_error *error);

// The same for one layer of one of a kind's tiles, which it then fills in but for its materials.
skink_status skink_build_tile_layer(content_builder *builder, uint32_t id, unsigned slot,
                                    unsigned layer, bool *is_complete, skink_error *error);

skink_status skink_build_palette(content_builder *builder, uint32_t id, skink_error *error);
skink_status skink_build_model(content_builder *builder, uint32_t id, skink_error *error);

// Deals the layers into arrays and describes each.
skink_status skink_finish_layers(content_builder *builder, skink_error *error);

// Lists the layers that portals show, unless that is done already.
skink_status skink_find_portal_layers(skink_content *content, skink_error *error);

// Gives each tile its materials, once the layers are finished.
void skink_finish_tiles(content_builder *builder);

void skink_model_free(const skink_host *host, kind_model *model);

#endif
