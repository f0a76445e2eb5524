#include "mesh/near/batches.h"

#include "base/memory.h"
#include "mesh/mesh.h"
#include "mesh/near/lava.h"
#include "mesh/surface.h"

skink_status skink_batches_create(const skink_host *host, const skink_content *content, bool is_far,
                                  batch_table *batches, skink_error *error) {
    size_t count = skink_material_count(content);
    batches->is_far = is_far;
    batches->of_material = skink_allocate_zeroed(host, count, sizeof *batches->of_material, error);
    batches->used = skink_allocate(host, count, sizeof *batches->used, error);
    return batches->of_material && batches->used ? SKINK_OK : SKINK_ERROR_MEMORY;
}

void skink_batches_free(const skink_host *host, batch_table *batches) {
    skink_release(host, batches->of_material);
    skink_release(host, batches->used);
}

static void tally(batch_table *batches, paint with, uint32_t vertices, uint32_t indices) {
    const kind_tile *tile = tile_of(with);
    for (unsigned layer = 0; layer < tile->layer_count; layer++) {
        uint32_t material = material_of(batches, with, &tile->layers[layer]);
        batch *sum = &batches->of_material[material];
        if (sum->indices == 0) {
            batches->used[batches->used_count++] = material;
        }
        sum->vertices += vertices;
        sum->indices += indices;
    }
}

static void tally_draft(batch_table *batches, const draft *block) {
    while (batches->used_count > 0) {
        batches->of_material[batches->used[--batches->used_count]] = (batch){0};
    }
    for (size_t i = 0; i < block->faces.count; i++) {
        tally(batches, block->faces.items[i].paint, QUAD_CORNERS, QUAD_INDICES);
    }
    for (size_t i = 0; i < block->quads.count; i++) {
        tally(batches, block->quads.items[i].paint, QUAD_CORNERS, QUAD_INDICES);
    }
    for (size_t i = 0; i < block->lava.count; i++) {
        tally(batches, block->lava.items[i].paint, LAVA_VERTICES, LAVA_INDICES);
    }
    for (size_t i = 0; i < block->models.count; i++) {
        const model_piece *piece = &block->models.items[i];
        tally(batches, piece->paint, piece->mesh->vertex_count, piece->mesh->index_count);
    }
}

// However few vertices a model's triangles share, each two of them count as one.
static uint64_t count_vertices(const batch_table *batches) {
    uint64_t count = 0;
    for (size_t i = 0; i < batches->used_count; i++) {
        const batch *sum = &batches->of_material[batches->used[i]];
        uint64_t by_indices = sum->indices / QUAD_INDICES;
        count += sum->vertices > by_indices ? sum->vertices : by_indices;
    }
    return count;
}

static uint32_t saturated(uint64_t count) {
    return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

static skink_status open_batch(const batch_table *batches, uint32_t number, const draft *block,
                               skink_mesh *mesh) {
    batch *sum = &batches->of_material[number];
    skink_material material = skink_numbered_material(block->content, number);
    material.is_far = batches->is_far;
    sum->surface = skink_mesh_surface(block->host, mesh, &material, NULL);
    bool is_displaced = block->lava.count > 0 && material.route == SKINK_ROUTE_LAVA;
    return (is_displaced ? skink_surface_reserve_displaced : skink_surface_reserve)(
        block->host, sum->surface, saturated(sum->vertices), saturated(sum->indices), block->error);
}

skink_status skink_batches_open(batch_table *batches, const draft *block, skink_mesh *mesh) {
    tally_draft(batches, block);
    skink_status status = skink_check_block_size(block, count_vertices(batches));
    if (status != SKINK_OK) {
        return status;
    }
    if ((batches->used_count > 0 &&
         !skink_mesh_reserve(block->host, mesh, batches->used_count, block->error)) ||
        !skink_mesh_add_lights(block->host, mesh, block->lights.items, block->lights.count,
                               block->error)) {
        return SKINK_ERROR_MEMORY;
    }
    for (size_t i = 0; status == SKINK_OK && i < batches->used_count; i++) {
        status = open_batch(batches, batches->used[i], block, mesh);
    }
    return status;
}
