#include "mesh/mesh.h"

#include "base/error.h"
#include "base/memory.h"
#include "mesh/surface.h"

#include <string.h>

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

// Differs between materials, and rises in the order in which they are drawn.
static uint64_t rank_of(const skink_material *material) {
    uint64_t rank = (uint64_t)material->is_overlay * SKINK_ROUTE_COUNT + material->route;
    rank = rank << 32 | material->array | material->portal_layer; // one of the two is 0
    rank = rank << 1 | material->double_sided;
    rank = rank << 1 | material->owns_light;
    rank = rank << 1 | material->is_far;
    rank = rank << 1 | material->is_flat_color;
    return rank * SKINK_WAVE_COUNT + material->wave;
}

static void swap_surfaces(skink_mesh *mesh, size_t one, size_t other) {
    skink_material_surface kept = mesh->surfaces[one];
    mesh->surfaces[one] = mesh->surfaces[other];
    mesh->surfaces[other] = kept;
}

void skink_mesh_sort(skink_mesh *mesh) {
    const skink_material_surface *all = mesh->surfaces;
    for (size_t sorted = 1; sorted < mesh->surface_count; sorted++) {
        for (size_t i = sorted; i > 0 && rank_of(&all[i - 1].material) > rank_of(&all[i].material);
             i--) {
            swap_surfaces(mesh, i - 1, i);
        }
    }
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

// An idle surface that last held the same material is likely to be of the right size.
skink_surface *skink_mesh_surface(const skink_host *host, skink_mesh *mesh,
                                  const skink_material *material, skink_error *error) {
    const uint64_t rank = rank_of(material);
    size_t found = 0;
    while (found < mesh->surface_capacity && rank_of(&mesh->surfaces[found].material) != rank) {
        found++;
    }
    if (found < mesh->surface_count) {
        return &mesh->surfaces[found].surface;
    }
    if (found < mesh->surface_capacity) {
        swap_surfaces(mesh, mesh->surface_count, found);
    } else if (!skink_mesh_reserve(host, mesh, 1, error)) {
        return NULL;
    }
    mesh->surfaces[mesh->surface_count].material = *material;
    return &mesh->surfaces[mesh->surface_count++].surface;
}

bool skink_mesh_add_lights(const skink_host *host, skink_mesh *mesh,
                           const skink_light_source *lights, size_t count, skink_error *error) {
    if (count == 0) {
        return true;
    }
    skink_light_source *all = skink_reserve(host, mesh->lights, &mesh->light_capacity,
                                            mesh->light_count + count, sizeof *all, error);
    if (all) {
        memcpy(all + mesh->light_count, lights, count * sizeof *all);
        mesh->lights = all;
        mesh->light_count += count;
    }
    return all;
}

uint64_t skink_mesh_bytes(const skink_mesh *mesh) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < mesh->surface_count; i++) {
        bytes += skink_surface_bytes(&mesh->surfaces[i].surface);
    }
    return bytes;
}

static skink_status make_room(const skink_host *host, const skink_mesh *part, skink_mesh *mesh,
                              skink_error *error) {
    skink_status status = SKINK_OK;
    for (size_t i = 0; status == SKINK_OK && i < part->surface_count; i++) {
        const skink_surface *from = &part->surfaces[i].surface;
        skink_surface *to = skink_mesh_surface(host, mesh, &part->surfaces[i].material, error);
        status = !to ? SKINK_ERROR_MEMORY
                     : (from->custom1 ? skink_surface_reserve_displaced : skink_surface_reserve)(
                           host, to, from->vertex_count, from->index_count, error);
    }
    return status != SKINK_OK ||
                   skink_mesh_add_lights(host, mesh, part->lights, part->light_count, error)
               ? status
               : SKINK_ERROR_MEMORY;
}

skink_status skink_mesh_add(const skink_host *host, const skink_mesh *part, skink_mesh *mesh,
                            skink_error *error) {
    if (part == mesh) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a mesh cannot be added to itself");
    }
    size_t held = mesh->surface_count;
    skink_status status = make_room(host, part, mesh, error);
    if (status != SKINK_OK) {
        mesh->surface_count = held;
        return status;
    }
    for (size_t i = 0; i < part->surface_count; i++) {
        const skink_surface *from = &part->surfaces[i].surface;
        skink_surface *to = skink_mesh_surface(host, mesh, &part->surfaces[i].material, NULL);
        for (uint32_t index = 0; index < from->index_count; index++) {
            to->indices[to->index_count++] = to->vertex_count + from->indices[index];
        }
        skink_surface_copy_vertices(from, 0, from->vertex_count, to);
    }
    skink_mesh_sort(mesh);
    mesh->reach = skink_node_ranges_join(&mesh->reach, &part->reach);
    return SKINK_OK;
}
