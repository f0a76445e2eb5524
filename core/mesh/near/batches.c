// A mesh's surfaces past its count, up to its capacity, are empty and keep their memory for later.
#include "mesh/near/batches.h"

#include "base/memory.h"
#include "mesh/near/lava.h"
#include "mesh/surface.h"

void skink_mesh_clear(skink_mesh *mesh) {
    for (size_t i = 0; i < mesh->surface_count; i++) {
        mesh->surfaces[i].surface.vertex_count = 0;
        mesh->surfaces[i].surface.index_count = 0;
        mesh->surfaces[i].surface.custom1 = NULL;
    }
    mesh->surface_count = 0;
    mesh->light_count = 0;
    mesh->reach = (skink_node_range){0};
}

void skink_mesh_free(const skink_host *host, skink_mesh *mesh) {
    for (size_t i = 0; i < mesh->surface_capacity; i++) {
        skink_surface_free(host, &mesh->surfaces[i].surface);
    }
    skink_release(host, mesh->surfaces);
    skink_release(host, mesh->lights);
    *mesh = (skink_mesh){0};
}

static uint32_t number_at(const skink_content *content, const skink_mesh *mesh, size_t index) {
    return skink_material_number(content, &mesh->surfaces[index].material);
}

static void swap_surfaces(skink_mesh *mesh, size_t one, size_t other) {
    skink_material_surface kept = mesh->surfaces[one];
    mesh->surfaces[one] = mesh->surfaces[other];
    mesh->surfaces[other] = kept;
}

void skink_mesh_sort(const skink_content *content, skink_mesh *mesh) {
    for (size_t sorted = 1; sorted < mesh->surface_count; sorted++) {
        for (size_t i = sorted;
             i > 0 && number_at(content, mesh, i - 1) > number_at(content, mesh, i); i--) {
            swap_surfaces(mesh, i - 1, i);
        }
    }
}

skink_status skink_batches_create(const skink_host *host, const skink_content *content,
                                  batch_table *batches, skink_error *error) {
    size_t count = skink_material_count(content);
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
    for (unsigned coat = 0; coat < tile->coat_count; coat++) {
        uint32_t material = tile->coats[coat].materials[with.sides];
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

bool skink_mesh_reserve(const skink_host *host, skink_mesh *mesh, size_t more, skink_error *error) {
    size_t known = mesh->surface_capacity;
    skink_material_surface *surfaces =
        skink_reserve(host, mesh->surfaces, &mesh->surface_capacity, mesh->surface_count + more,
                      sizeof *surfaces, error);
    if (surfaces) {
        mesh->surfaces = surfaces;
        memset(surfaces + known, 0, (mesh->surface_capacity - known) * sizeof *surfaces);
    }
    return surfaces;
}

// `*count` is the number of surfaces in use. An idle one that last held the same material is likely
// to be of the right size.
static skink_surface *surface_for(const skink_content *content, skink_mesh *mesh, size_t *count,
                                  uint32_t material) {
    size_t found = 0;
    while (found < mesh->surface_capacity && number_at(content, mesh, found) != material) {
        found++;
    }
    if (found < *count) {
        return &mesh->surfaces[found].surface;
    }
    if (found < mesh->surface_capacity) {
        swap_surfaces(mesh, *count, found);
    }
    mesh->surfaces[*count].material = skink_numbered_material(content, material);
    return &mesh->surfaces[(*count)++].surface;
}

static uint32_t saturated(uint64_t count) {
    return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

static skink_status reserve_batch(const draft *block, uint32_t material, const batch *sum) {
    bool is_displaced = block->lava.count > 0 &&
                        skink_numbered_material(block->content, material).route == SKINK_ROUTE_LAVA;
    return (is_displaced ? skink_surface_reserve_displaced : skink_surface_reserve)(
        block->host, sum->surface, saturated(sum->vertices), saturated(sum->indices), block->error);
}

static bool add_lights(const draft *block, skink_mesh *mesh) {
    size_t count = mesh->light_count + block->lights.count;
    skink_light_source *lights = skink_reserve(block->host, mesh->lights, &mesh->light_capacity,
                                               count, sizeof *lights, block->error);
    if (lights) {
        memcpy(lights + mesh->light_count, block->lights.items,
               block->lights.count * sizeof *lights);
        mesh->lights = lights;
        mesh->light_count = count;
    }
    return lights;
}

skink_status skink_batches_open(batch_table *batches, const draft *block, skink_mesh *mesh) {
    tally_draft(batches, block);
    if (skink_check_block_size(block, count_vertices(batches)) != SKINK_OK) {
        return SKINK_ERROR_LIMIT;
    }
    if (batches->used_count > 0 &&
        !skink_mesh_reserve(block->host, mesh, batches->used_count, block->error)) {
        return SKINK_ERROR_MEMORY;
    }
    size_t count = mesh->surface_count;
    for (size_t i = 0; i < batches->used_count; i++) {
        batch *sum = &batches->of_material[batches->used[i]];
        sum->surface = surface_for(block->content, mesh, &count, batches->used[i]);
        skink_status status = reserve_batch(block, batches->used[i], sum);
        if (status != SKINK_OK) {
            return status;
        }
    }
    if (block->lights.count > 0 && !add_lights(block, mesh)) {
        return SKINK_ERROR_MEMORY;
    }
    mesh->surface_count = count;
    return SKINK_OK;
}
