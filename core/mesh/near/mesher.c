// A block goes through four stages: it is drafted and lit, its surfaces are sized, and it is laid
// out.
#include "mesh/near/mesher.h"

#include "base/error.h"
#include "base/memory.h"
#include "mesh/mesh.h"
#include "mesh/near/layout.h"
#include "mesh/near/lighting.h"
#include "mesh/near/portals.h"
#include "mesh/near/reach.h"
#include "mesh/near/scan.h"

struct skink_near_mesher {
    skink_host host;
    uint64_t *scan_table;
    skink_sampler *sampler; // NULL when unlit
    draft block;
    batch_table batches;
};

static skink_status equip(skink_near_mesher *mesher, const skink_near_options *options,
                          skink_error *error) {
    const skink_content *content = mesher->block.content;
    mesher->scan_table = skink_scan_table(&mesher->host, content, error);
    if (!mesher->scan_table) {
        return SKINK_ERROR_MEMORY;
    }
    skink_status status =
        skink_batches_create(&mesher->host, content, false, &mesher->batches, error);
    if (status != SKINK_OK || options->unlit) {
        return status;
    }
    skink_light_table traits = skink_content_light_table(content);
    skink_sampler_options sampling = {.tracer.rays = options->occlusion_rays,
                                      .untraced = options->untraced};
    return skink_sampler_create(&mesher->host, &traits, &sampling, &mesher->sampler, error);
}

skink_status skink_near_mesher_create(const skink_host *host, const skink_content *content,
                                      const skink_near_options *options, skink_near_mesher **mesher,
                                      skink_error *error) {
    *mesher = NULL;
    if (!content || content->builder) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a mesher needs complete content");
    }
    skink_near_mesher *made = skink_allocate_zeroed(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    made->host = host_copy(host);
    made->block = (draft){.host = &made->host, .content = content};
    made->block.marks_nodes = options && options->marks_nodes;
    skink_status status = equip(made, options ? options : &(skink_near_options){0}, error);
    if (status != SKINK_OK) {
        skink_near_mesher_free(made);
        return status;
    }
    *mesher = made;
    return SKINK_OK;
}

void skink_near_mesher_free(skink_near_mesher *mesher) {
    if (!mesher) {
        return;
    }
    const skink_host host = mesher->host;
    skink_draft_free(&mesher->block);
    skink_batches_free(&host, &mesher->batches);
    skink_sampler_free(mesher->sampler);
    skink_release(&host, mesher->scan_table);
    skink_release(&host, mesher);
}

// `cracked` is NULL for the whole block.
static const draft *make_draft(skink_near_mesher *mesher, const skink_neighbourhood *map,
                               const offset *cracked, const skink_mesh_space *space,
                               skink_error *error) {
    draft *block = &mesher->block;
    skink_draft_begin(block, map, error);
    block->is_crack = cracked != NULL;
    skink_scan_block(block, mesher->scan_table);
    skink_frame_portals(block, space);
    if (cracked) {
        skink_draft_keep_node(block, *cracked);
    }
    if (block->status == SKINK_OK) {
        skink_light_draft(block, mesher->sampler);
    }
    if (block->status == SKINK_OK && block->marks_nodes) {
        skink_mark_nodes(block);
    }
    return block;
}

const draft *skink_last_draft(const skink_near_mesher *mesher) {
    return &mesher->block;
}

static skink_status make_mesh(skink_near_mesher *mesher, const skink_neighbourhood *map,
                              const offset *cracked, const skink_block_options *options,
                              skink_mesh *mesh, skink_error *error) {
    static const skink_block_options defaults;
    options = options ? options : &defaults;
    skink_mesh_clear(mesh);
    const draft *block = make_draft(mesher, map, cracked, &options->space, error);
    skink_status status = block->status == SKINK_OK
                              ? skink_batches_open(&mesher->batches, block, mesh)
                              : block->status;
    if (status != SKINK_OK) {
        skink_mesh_clear(mesh);
        return status;
    }
    skink_lay_out(block, &mesher->batches, options);
    skink_mesh_sort(mesh);
    mesh->reach = skink_draft_reach(block, mesher->sampler != NULL);
    return SKINK_OK;
}

skink_status skink_near_mesh(skink_near_mesher *mesher, const skink_neighbourhood *map,
                             const skink_block_options *options, skink_mesh *mesh,
                             skink_error *error) {
    return make_mesh(mesher, map, NULL, options, mesh, error);
}

skink_status skink_near_mesh_crack(skink_near_mesher *mesher, const skink_neighbourhood *map,
                                   const int32_t node[3], const skink_block_options *options,
                                   skink_mesh *mesh, skink_error *error) {
    int at[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int64_t within = node[axis] - absolute(map, axis, 0);
        if (within < 0 || within >= SKINK_BLOCK_SIDE) {
            skink_mesh_clear(mesh);
            return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "the node is not in the centre block");
        }
        at[axis] = (int)within;
    }
    return make_mesh(mesher, map, &(offset){at[AXIS_X], at[AXIS_Y], at[AXIS_Z]}, options, mesh,
                     error);
}
