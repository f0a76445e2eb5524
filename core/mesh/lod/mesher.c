// A region goes through five stages: its faces are found, occluded, merged, outlined and written.
#include "mesh/lod/mesher.h"

#include "base/error.h"
#include "base/memory.h"
#include "content/content.h"
#include "mesh/lod/merge.h"
#include "mesh/lod/occluder.h"
#include "mesh/lod/undergrowth.h"
#include "mesh/mesh.h"

struct skink_lod_mesher {
    skink_host host;
    const skink_content *content;
    skink_lod_options options;
    surroundings around;
    occluder grid;
    patch_list patches;
    patch_merger merger;
    corner_set corners;
    outline traced;
    draft undergrowth;
    batch_table batches;
};

skink_status skink_lod_mesher_create(const skink_host *host, const skink_content *content,
                                     const skink_lod_options *options, skink_lod_mesher **mesher,
                                     skink_error *error) {
    *mesher = NULL;
    if (!content || content->builder) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a mesher needs complete content");
    }
    skink_lod_mesher *made = skink_allocate_zeroed(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    made->host = host_copy(host);
    made->content = content;
    made->options = options ? *options : (skink_lod_options){0};
    skink_tracer_options tracing = {.rays = made->options.occlusion_rays};
    skink_status status = skink_tracer_create(host, &tracing, &made->grid.tracer, error);
    made->undergrowth = (draft){.host = &made->host, .content = content};
    if (status == SKINK_OK) {
        status = skink_batches_create(host, content, true, &made->batches, error);
    }
    if (status != SKINK_OK) {
        skink_lod_mesher_free(made);
        return status;
    }
    *mesher = made;
    return SKINK_OK;
}

void skink_lod_mesher_free(skink_lod_mesher *mesher) {
    if (!mesher) {
        return;
    }
    const skink_host host = mesher->host;
    skink_tracer_free(mesher->grid.tracer);
    skink_release(&host, mesher->around.blocks);
    skink_release(&host, mesher->patches.items);
    skink_patch_merger_free(&host, &mesher->merger);
    skink_index_free(&host, &mesher->corners);
    skink_draft_free(&mesher->undergrowth);
    skink_batches_free(&host, &mesher->batches);
    skink_release(&host, mesher);
}

void skink_lod_mesher_choose(skink_lod_mesher *mesher, const skink_lod_options *options) {
    mesher->options = *options;
}

static skink_status draft_region(skink_lod_mesher *mesher, const skink_lod_map *map,
                                 const skink_lod_region *region, skink_error *error) {
    const skink_host *host = &mesher->host;
    skink_status status = skink_surroundings_load(host, map, region, &mesher->around, error);
    if (status == SKINK_OK) {
        status = skink_find_patches(host, &mesher->around, !mesher->options.hollow_crowns,
                                    &mesher->patches, error);
    }
    if (status == SKINK_OK) {
        skink_occlude_patches(&mesher->grid, &mesher->around, &mesher->patches);
    }
    if (status == SKINK_OK && !mesher->options.unmerged) {
        status = skink_merge_patches(host, &mesher->merger, (int)region->tier - FINEST_TIER,
                                     &mesher->patches, error);
    }
    return status == SKINK_OK
               ? skink_gather_corners(host, &mesher->patches, &mesher->corners, error)
               : status;
}

static skink_node_range reach_of(const surroundings *around) {
    skink_node_range reach;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        reach.lowest[axis] = (around->region.position[axis] * around->side - around->margin) * SIDE;
        reach.size[axis] = (uint32_t)(around->side + 2 * around->margin) * SIDE;
    }
    return reach;
}

skink_status skink_lod_mesh(skink_lod_mesher *mesher, const skink_lod_map *map,
                            const skink_lod_region *region, const skink_mesh_space *space,
                            skink_mesh *mesh, skink_error *error) {
    const skink_mesh_space godot = {0};
    surface_job job = {&mesher->host,
                       mesher->content,
                       &mesher->around,
                       space ? space : &godot,
                       mesher->options.flat_colors,
                       mesh};
    skink_mesh_clear(mesh);
    skink_status status = draft_region(mesher, map, region, error);
    if (status == SKINK_OK) {
        status = skink_write_undergrowth(&job, &mesher->undergrowth, &mesher->batches, error);
    }
    for (size_t i = 0; status == SKINK_OK && i < mesher->patches.count; i++) {
        const patch *piece = &mesher->patches.items[i];
        skink_trace_outline(&mesher->around, &mesher->corners, piece, &mesher->traced);
        status = skink_write_patch(&job, piece, &mesher->traced, error);
    }
    if (status == SKINK_OK) {
        mesh->reach = reach_of(&mesher->around);
    } else {
        skink_mesh_clear(mesh);
    }
    skink_mesh_sort(mesh);
    return status;
}
