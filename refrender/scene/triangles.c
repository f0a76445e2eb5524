#include "scene/triangles.h"

#include "scene/shader_types.h"

static uint32_t mark_of(const scene_surface *surface, uint32_t vertex) {
    return surface->contacts ? surface->contacts[vertex] : surface->mesh.custom1 != NULL;
}

static uint32_t flags_of(const scene *world, const scene_surface *surface, uint32_t vertex) {
    uint32_t layer = (uint32_t)surface->mesh.uv2s[2 * vertex];
    return layer | mark_of(surface, vertex) << TRIANGLE_MARK_SHIFT |
           (has_holes(surface->style) ? TRIANGLE_HAS_HOLES : 0) |
           (surface->style.coverage == COVERAGE_CUT_OUT ? TRIANGLE_CUT_OUT : 0) |
           (surface->style.coverage >= COVERAGE_BLENDED ? TRIANGLE_BLENDED : 0) |
           (surface->style.casts_no_shadow || surface->style.coverage >= COVERAGE_BLENDED
                ? TRIANGLE_CASTS_NO_SHADOW
                : 0) |
           surface->style.tier << TRIANGLE_TIER_SHIFT |
           (surface->style.is_flat_color ? TRIANGLE_FLAT_COLOUR : 0) |
           (surface->style.holds_lamp ? TRIANGLE_HOLDS_LAMP : 0) |
           (world->layers.items[layer].has_scattering ? TRIANGLE_SCATTERS : 0);
}

static void list_surface(const scene *world, const scene_surface *surface, uint32_t first_vertex,
                         triangle_list *list) {
    for (uint32_t i = 0; i < surface->mesh.index_count; i += 3) {
        const uint32_t *indices = &surface->mesh.indices[i];
        scene_triangle triangle = {surface, indices, first_vertex,
                                   flags_of(world, surface, indices[0])};
        vector normal = triangle_normal(&triangle);
        if (dot(normal, normal) > 0) {
            LIST_APPEND(list, triangle);
        }
    }
}

triangle_list list_triangles(const scene *world) {
    triangle_list list = {0};
    for (coverage pass = 0; pass < COVERAGE_COUNT; pass++) {
        uint32_t first_vertex = 0;
        for (size_t i = 0; i < world->surfaces.count; i++) {
            const scene_surface *surface = &world->surfaces.items[i];
            if (surface->style.coverage == pass) {
                list_surface(world, surface, first_vertex, &list);
            }
            first_vertex += surface->mesh.vertex_count;
        }
    }
    return list;
}
