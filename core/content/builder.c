// Content's making: what is known at once, and then the order of the steps.
#include "content/builder.h"

#include "base/error.h"
#include "base/memory.h"

// What there is to do for each needed node. The first tasks are the layers of its tiles.
enum {
    TILE_LAYERS = 2,
    TASK_PALETTE = KIND_TILES * TILE_LAYERS,
    TASK_SHAPE,
    TASK_COUNT
};

void skink_builder_free(content_builder *builder) {
    if (!builder) {
        return;
    }
    const skink_host *host = &builder->content->host;
    skink_composer_free(builder->composer);
    skink_connection_index_free(host, &builder->connections);
    for (int problem = 0; problem < PROBLEM_COUNT; problem++) {
        skink_text_set_free(host, &builder->warned[problem]);
    }
    skink_text_set_free(host, &builder->unknown_names);
    skink_text_set_free(host, &builder->palette_names);
    skink_text_set_free(host, &builder->model_names);
    skink_release(host, builder->needed);
    skink_release(host, builder);
}

// The first node of each name.
typedef struct name_index {
    skink_text_set names;
    uint32_t *ids;
} name_index;

static skink_status index_names(const skink_host *host, const skink_content_desc *desc,
                                name_index *index, skink_error *error) {
    index->ids = skink_allocate(host, desc->node_count, sizeof *index->ids, error);
    skink_status status = index->ids ? SKINK_OK : SKINK_ERROR_MEMORY;
    for (uint32_t id = 0; id < desc->node_count && status == SKINK_OK; id++) {
        uint32_t known = index->names.count;
        uint32_t number = 0;
        status = skink_text_set_add(host, &index->names, skink_text_of(desc->nodes[id].name),
                                    &number, error);
        if (status == SKINK_OK && number == known) {
            index->ids[number] = id;
        }
    }
    return status;
}

static uint32_t find_kind(const name_index *index, const char *name) {
    uint32_t number = skink_text_set_find(&index->names, skink_text_of(name));
    return number == SKINK_NOT_FOUND || !name || !*name ? NO_KIND : index->ids[number];
}

static skink_status init_kinds(content_builder *builder, const name_index *index,
                               skink_error *error) {
    skink_content *content = builder->content;
    content->kinds =
        skink_allocate_zeroed(&content->host, content->node_count + 2, sizeof(node_kind), error);
    content->light_traits =
        skink_allocate(&content->host, content->node_count, sizeof(skink_light_traits), error);
    if (!content->kinds || !content->light_traits) {
        return SKINK_ERROR_MEMORY;
    }
    for (uint32_t id = 0; id < content->node_count; id++) {
        const skink_node *node = &builder->desc.nodes[id];
        node_kind *kind = &content->kinds[id];
        skink_status status = skink_kind_init(node, builder->desc.connected_glass, kind, error);
        if (status != SKINK_OK) {
            return status;
        }
        content->light_traits[id] = skink_node_light_traits(node, false);
        kind->is_prepared = !builder->desc.needed || kind->drawtype == SKINK_DRAW_AIRLIKE;
        kind->block_id = skink_material_table_node(content->table, id)->block_id;
        kind->liquid_source = find_kind(index, node->liquid_source);
        kind->liquid_flowing = find_kind(index, node->liquid_flowing);
    }
    node_kind *unknown = &content->kinds[content->node_count];
    unknown[0] = (node_kind){.is_prepared = true, .is_solid = true};
    unknown[1] = (node_kind){.drawtype = SKINK_DRAW_AIRLIKE, .is_unknown_map = true};
    return SKINK_OK;
}

static skink_status list_needed(content_builder *builder, const name_index *index,
                                skink_error *error) {
    skink_content *content = builder->content;
    const skink_content_desc *desc = &builder->desc;
    for (size_t i = 0; desc->needed && i < desc->needed_count; i++) {
        uint32_t id = find_kind(index, desc->needed[i]);
        if (id != NO_KIND) {
            content->kinds[id].is_prepared = true;
        } else if (skink_text_set_add(&content->host, &builder->unknown_names,
                                      skink_text_of(desc->needed[i]), &id, error) != SKINK_OK) {
            return SKINK_ERROR_MEMORY;
        }
    }
    builder->needed = skink_allocate(&content->host, content->node_count, sizeof(uint32_t), error);
    for (uint32_t id = 0; builder->needed && id < content->node_count; id++) {
        if (content->kinds[id].is_prepared && content->kinds[id].drawtype != SKINK_DRAW_AIRLIKE) {
            builder->needed[builder->needed_count++] = id;
        }
    }
    return builder->needed ? SKINK_OK : SKINK_ERROR_MEMORY;
}

static skink_status classify(skink_content *content, const skink_content_desc *desc,
                             skink_error *error) {
    if (desc->earlier) {
        content->table = desc->earlier->table;
        content->table_holders = desc->earlier->table_holders;
        ++*content->table_holders;
        return SKINK_OK;
    }
    skink_material_table_desc game = {desc->nodes, desc->node_count, desc->rules, desc->mappings,
                                      desc->mapping_count};
    content->table_holders = skink_first_holder(&content->host, error);
    return content->table_holders
               ? skink_material_table_create(&content->host, &game, &content->table, error)
               : SKINK_ERROR_MEMORY;
}

static skink_status read_nodes(content_builder *builder, skink_error *error) {
    const skink_host *host = &builder->content->host;
    const skink_content_desc *desc = &builder->desc;
    name_index index = {0};
    skink_status status = classify(builder->content, desc, error);
    status = status == SKINK_OK ? skink_index_connections(host, desc->nodes, desc->node_count,
                                                          &builder->connections, error)
                                : status;
    status = status == SKINK_OK ? index_names(host, desc, &index, error) : status;
    status = status == SKINK_OK ? init_kinds(builder, &index, error) : status;
    status = status == SKINK_OK ? list_needed(builder, &index, error) : status;
    skink_text_set_free(host, &index.names);
    skink_release(host, index.ids);
    return status;
}

static void table_turns(skink_content *content) {
    for (unsigned number = 0; number < FACEDIR_COUNT; number++) {
        content->facedirs[number] = skink_facedir(number);
    }
    for (unsigned i = 0; i < SPIN_COUNT; i++) {
        content->spins[i] = skink_rotation(AXIS_X, AXIS_Z, (double)i / SPINS_PER_DEGREE).x;
    }
}

skink_status skink_content_create(const skink_host *host, const skink_content_desc *desc,
                                  skink_content **content, skink_error *error) {
    *content = NULL;
    if (!desc || !desc->media) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "content needs media");
    }
    skink_content *made = skink_allocate_zeroed(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    made->host = host_copy(host);
    made->node_count = desc->node_count;
    table_turns(made);
    skink_status status = SKINK_ERROR_MEMORY;
    made->builder = skink_allocate(host, 1, sizeof *made->builder, error);
    if (made->builder) {
        *made->builder = (content_builder){.content = made, .desc = *desc};
        status = skink_inherit(made->builder, error);
        status = status == SKINK_OK ? read_nodes(made->builder, error) : status;
    }
    if (status != SKINK_OK) {
        skink_content_free(made);
        return status;
    }
    *content = made;
    return SKINK_OK;
}

static skink_status begin(content_builder *builder, skink_error *error) {
    for (uint32_t i = 0; i < builder->unknown_names.count; i++) {
        const char *name = skink_text_set_at(&builder->unknown_names, i).start;
        if (skink_builder_warn(builder, SKINK_PROBLEM_UNKNOWN_NODE, name, NULL, error) !=
            SKINK_OK) {
            return SKINK_ERROR_MEMORY;
        }
    }
    skink_status status =
        builder->desc.earlier ? SKINK_OK : skink_build_placeholder(builder, error);
    builder->has_begun = status == SKINK_OK;
    return status;
}

static skink_status build_shape(content_builder *builder, uint32_t id, skink_error *error) {
    const skink_content_desc *desc = &builder->desc;
    node_kind *kind = &builder->content->kinds[id];
    if (kind->drawtype == SKINK_DRAW_NODEBOX) {
        return skink_kind_add_boxes(&builder->content->host, &desc->nodes[id],
                                    &builder->connections, kind, error);
    }
    return kind->drawtype == SKINK_DRAW_MESH ? skink_build_model(builder, id, error) : SKINK_OK;
}

static skink_status do_task(content_builder *builder, skink_error *error) {
    uint32_t id = builder->needed[builder->next_needed];
    if (builder->next_task == 0 && skink_inherit_tiles(builder, id)) {
        builder->next_task = TASK_PALETTE;
    }
    unsigned task = builder->next_task;
    bool is_complete = true;
    skink_status status = task == TASK_SHAPE ? build_shape(builder, id, error)
                          : task == TASK_PALETTE
                              ? skink_build_palette(builder, id, error)
                              : skink_build_tile_layer(builder, id, task / TILE_LAYERS,
                                                       task % TILE_LAYERS, &is_complete, error);
    if (status == SKINK_OK && is_complete && ++builder->next_task == TASK_COUNT) {
        builder->next_task = 0;
        builder->next_needed++;
    }
    return status;
}

static size_t things_made(const content_builder *builder) {
    const skink_content *content = builder->content;
    return builder->layers_made + content->palette_count + content->model_count;
}

// Goes on until something is made or a node is done, since most tasks find their work done already.
static skink_status advance(content_builder *builder, skink_error *error) {
    size_t made = things_made(builder);
    size_t node = builder->next_needed;
    skink_status status = SKINK_OK;
    while (status == SKINK_OK && things_made(builder) == made && builder->next_needed == node) {
        status = do_task(builder, error);
    }
    return status;
}

static skink_status finish(skink_content *content, skink_error *error) {
    skink_status status = skink_find_portal_layers(content, error);
    if (status == SKINK_OK) {
        status = skink_finish_layers(content->builder, error);
    }
    if (status == SKINK_OK) {
        skink_finish_tiles(content->builder);
        if (content->builder->desc.earlier) {
            skink_compare_kinds(content, content->builder->desc.earlier);
        }
        skink_builder_free(content->builder);
        content->builder = NULL;
    }
    return status;
}

static skink_status step(skink_content *content, skink_error *error) {
    content_builder *builder = content->builder;
    if (!builder->has_begun) {
        return begin(builder, error);
    }
    return builder->next_needed < builder->needed_count ? advance(builder, error)
                                                        : finish(content, error);
}

skink_status skink_content_build(skink_content *content, size_t steps, skink_error *error) {
    skink_status status = SKINK_OK;
    for (size_t taken = 0; content->builder && status == SKINK_OK && (!steps || taken < steps);
         taken++) {
        status = step(content, error);
    }
    return status;
}

double skink_content_progress(const skink_content *content) {
    const content_builder *builder = content->builder;
    return builder ? (double)builder->next_needed / (double)(builder->needed_count + 1) : 1;
}
