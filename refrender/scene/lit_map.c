#include "scene/lit_map.h"

#include "scene/voxel_region.h"
#include "support/text.h"

#include <string.h>

skink_neighbourhood blocks_around_point(const lit_map *map, const double point[3]) {
    if (!map->region || map->region->blocks.count == 0) {
        return (skink_neighbourhood){0};
    }
    grid_point node = nearest_node((vector){point[0], point[1], point[2]});
    return voxel_region_around(map->region, blocks_of_nodes((grid_box){node, node}).min);
}

bool light_as_nodes(const lit_map *map, skink_vertex *vertices, size_t count, failure *why) {
    skink_sampler *sampler = NULL;
    skink_error error;
    skink_sampler_options options = {.tracer.rays = map->occlusion_rays};
    if (skink_sampler_create(NULL, &map->traits, &options, &sampler, &error) != SKINK_OK) {
        return FAIL(why, "%s", error.message);
    }
    for (skink_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        skink_neighbourhood around = blocks_around_point(map, vertex->position);
        skink_sampler_load(sampler, &around);
        skink_vertex_light light = skink_sampler_at(sampler, vertex->position, vertex->normal);
        memcpy(vertex->custom0, light.custom0, sizeof light.custom0);
        memcpy(vertex->custom2, light.custom2, sizeof light.custom2);
    }
    skink_sampler_free(sampler);
    return true;
}

bool mesh_one_node(const lit_map *map, const skink_neighbourhood *around, grid_point node,
                   const int32_t origin[3], skink_mesh *mesh, failure *why) {
    skink_near_options near = {.occlusion_rays = map->occlusion_rays};
    skink_block_options options = {.space.origin = {origin[0], origin[1], origin[2]}};
    skink_near_mesher *mesher = NULL;
    skink_error error;
    bool ok = skink_near_mesher_create(NULL, map->content, &near, &mesher, &error) == SKINK_OK &&
              skink_near_mesh_crack(mesher, around, (int32_t[]){node.x, node.y, node.z}, &options,
                                    mesh, &error) == SKINK_OK;
    skink_near_mesher_free(mesher);
    return ok || FAIL(why, "%s", error.message);
}

double gain_of_tile(const lit_map *map, const char *image) {
    size_t count = 0;
    const skink_layer *layers = map->content ? skink_content_layers(map->content, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const char *tile = skink_content_layer_source(map->content, i)->expression;
        if (strcspn(tile, "^") == strlen(image) && starts_with(tile, image)) {
            return layers[i].normal_gain;
        }
    }
    return 1;
}
