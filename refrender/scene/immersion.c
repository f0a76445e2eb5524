#include "scene/immersion.h"

#include <skink/light.h>

enum {
    NIGHT_BANK_SHIFT = 4
};

// NULL unless the node is water. `top` then tells how its surface looks.
static const skink_voxel *water_at(const voxel_region *region, const skink_content *content,
                                   grid_point node, skink_side *top) {
    const skink_voxel *voxel = voxel_region_node(region, node);
    return voxel && skink_content_side(content, *voxel, SKINK_FACE_TOP, SKINK_TILES_BASE, top) &&
                   top->material.route == SKINK_ROUTE_WATER
               ? voxel
               : NULL;
}

static vector albedo_of(const skink_content *content, const skink_side *side) {
    size_t count = 0;
    const float *art = skink_content_layers(content, &count)[side->layer].averages.color;
    vector tint = srgb_to_linear(
        scaled((vector){side->tint[0], side->tint[1], side->tint[2]}, 1.0 / UINT8_MAX));
    return (vector){art[0] * tint.x, art[1] * tint.y, art[2] * tint.z};
}

static double brightness_of(unsigned bank) {
    return (double)skink_light_decode(bank & SKINK_SUN_LEVEL) / UINT8_MAX;
}

immersion immersion_at(const voxel_region *region, const node_kinds *kinds,
                       const skink_content *content, vector eye) {
    grid_point node = nearest_node(eye);
    skink_side top;
    const skink_voxel *voxel = water_at(region, content, node, &top);
    if (!voxel) {
        return (immersion){0};
    }
    immersion found = {true, albedo_of(content, &top),
                       brightness_of(voxel->param1 >> NIGHT_BANK_SHIFT),
                       brightness_of(voxel->param1)};
    grid_point above = node;
    while (water_at(region, content, above, &top)) {
        above.y++;
    }
    found.surface_above = above.y - 0.5 - eye.y;
    found.is_under_water =
        above.y > node.y + 1 ||
        kinds->dump.nodes.items[voxel->content].drawtype != SKINK_DRAW_FLOWINGLIQUID;
    return found;
}
