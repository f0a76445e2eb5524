#include "base/error.h"
#include "base/memory.h"
#include "material/blocks.h"
#include "material/textures.h"

struct skink_material_table {
    skink_host host;
    skink_node_material *nodes;
    size_t node_count;
    skink_textures textures;
    skink_text_set block_names;
};

static skink_status classify_nodes(const skink_host *host, const skink_material_table_desc *desc,
                                   const skink_classifier *classifier, skink_material_table *table,
                                   skink_error *error) {
    table->nodes = skink_allocate(host, desc->node_count, sizeof *table->nodes, error);
    table->node_count = desc->node_count;
    skink_match_memo *memo = skink_allocate_zeroed(host, 1, sizeof *memo, error);
    skink_status status = table->nodes && memo ? SKINK_OK : SKINK_ERROR_MEMORY;
    for (size_t i = 0; i < desc->node_count && status == SKINK_OK; i++) {
        const skink_node *node = &desc->nodes[i];
        skink_verdict verdict;
        skink_judge_node(classifier, node, memo, &verdict);
        table->nodes[i] = (skink_node_material){
            .material_class = verdict.material_class,
            .signal = verdict.signal,
            .owns_light = node->light_source > 0,
        };
        status =
            skink_textures_vote(host, &table->textures, classifier, node, &verdict, memo, error);
    }
    skink_release(host, memo);
    return status;
}

static skink_status fill_table(const skink_host *host, const skink_material_table_desc *desc,
                               skink_material_table *table, skink_error *error) {
    skink_classifier *classifier = NULL;
    skink_status status = skink_classifier_create(host, desc->rules, &classifier, error);
    if (status == SKINK_OK) {
        status = classify_nodes(host, desc, classifier, table, error);
    }
    if (status == SKINK_OK) {
        status = skink_textures_count_votes(host, &table->textures, error);
    }
    if (status == SKINK_OK && desc->mapping_count > 0) {
        status =
            skink_assign_blocks(host, desc, classifier, table->nodes, &table->block_names, error);
    }
    skink_classifier_free(classifier);
    return status;
}

skink_status skink_material_table_create(const skink_host *host,
                                         const skink_material_table_desc *desc,
                                         skink_material_table **table, skink_error *error) {
    static const skink_material_table_desc empty = {0};
    desc = desc ? desc : &empty;
    *table = NULL;
    unsigned long limit = skink_host_limits(host).node_kinds;
    if (desc->node_count > limit) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                          "%zu nodes are past the limit of %lu node kinds", desc->node_count,
                          limit);
    }
    skink_material_table *made = skink_allocate_zeroed(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    made->host = host_copy(host);
    skink_status status = fill_table(host, desc, made, error);
    if (status == SKINK_OK) {
        *table = made;
    } else {
        skink_material_table_free(made);
    }
    return status;
}

void skink_material_table_free(skink_material_table *table) {
    if (table) {
        const skink_host host = table->host;
        skink_release(&host, table->nodes);
        skink_textures_free(&host, &table->textures);
        skink_text_set_free(&host, &table->block_names);
        skink_release(&host, table);
    }
}

const skink_node_material *skink_material_table_node(const skink_material_table *table,
                                                     size_t index) {
    return index < table->node_count ? &table->nodes[index] : NULL;
}

const skink_texture_material *skink_material_table_texture(const skink_material_table *table,
                                                           size_t index) {
    return index < table->textures.names.count ? &table->textures.materials[index] : NULL;
}

const skink_texture_material *skink_material_table_find(const skink_material_table *table,
                                                        const char *tile) {
    uint32_t number = skink_text_set_find(&table->textures.names, skink_tile_base(tile));
    return skink_material_table_texture(table, number);
}

const char *skink_material_table_block(const skink_material_table *table, uint32_t block_id) {
    if (block_id > table->block_names.count) {
        return NULL;
    }
    return block_id > 0 ? skink_text_set_at(&table->block_names, block_id - 1).start : "";
}
