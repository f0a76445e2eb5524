#include "scene/engine_nodes.h"

#include "scene/smooth_light.h"

#include <skink/classify.h>
#include <sys/param.h>

void describe_nodes(const voxel_region *region, const node_dump *kinds,
                    const skink_content *content, const vector *eye, scene *drawn) {
    const skink_material_table *table = skink_content_table(content);
    for (size_t i = 0; i < kinds->nodes.count; i++) {
        const skink_node *node = &kinds->nodes.items[i];
        const skink_node_material *material = skink_material_table_node(table, i);
        const char *block = skink_material_table_block(table, material->block_id);
        LIST_APPEND(&drawn->kinds,
                    (node_facts){arena_adopt(&drawn->names, format_text("%s", node->name)),
                                 arena_adopt(&drawn->names, format_text("%s", block)),
                                 node->drawtype, skink_node_alpha_mode(node),
                                 skink_route_of(node, SKINK_TILES_BASE, 0, true),
                                 material->material_class, node->light_source, node->waving,
                                 node->post_effect_color});
    }
    LIST_APPEND(&drawn->kinds, (node_facts){"unknown", "", .alpha_mode = SKINK_ALPHA_OPAQUE});
    const skink_voxel *voxel = eye ? voxel_region_node(region, nearest_node(*eye)) : NULL;
    drawn->has_eye_voxel = voxel && voxel->content < kinds->nodes.count;
    drawn->eye_voxel = voxel ? *voxel : (skink_voxel){0};
}

static bool is_along_axis(vector normal) {
    return fabs(normal.x) == 1 || fabs(normal.y) == 1 || fabs(normal.z) == 1;
}

static light_banks light_by_drawtype(smooth_lighter *lighter, skink_drawtype drawtype,
                                     grid_point node, vector point, vector normal) {
    switch (drawtype) {
    case SKINK_DRAW_PLANTLIKE_ROOTED:
        if (!is_along_axis(normal)) {
            node.y++;
            point.y--;
            return light_in_node(lighter, node, point, 0);
        }
        return light_on_face(lighter, node, normal, point);
    case SKINK_DRAW_NORMAL:
    case SKINK_DRAW_LIQUID:
        return light_on_face(lighter, node, normal, point);
    case SKINK_DRAW_ALLFACES:
    case SKINK_DRAW_ALLFACES_OPTIONAL:
    case SKINK_DRAW_FENCELIKE:
    case SKINK_DRAW_GLASSLIKE_FRAMED:
    case SKINK_DRAW_NODEBOX:
    case SKINK_DRAW_MESH:
        return light_in_node(lighter, node, point, MAX(normal.y, 0));
    default:
        return light_in_node(lighter, node, point, 0);
    }
}

static uint8_t as_byte(double brightness) {
    return (uint8_t)MIN(MAX(brightness + 0.5, 0), UINT8_MAX);
}

void read_node_marks(const voxel_region *region, const node_dump *kinds, const int32_t origin[3],
                     scene_surface *surface) {
    const skink_surface *mesh = &surface->mesh;
    vector first = mirror_z(surface->nodes.first);
    grid_point block =
        block_of_node(nearest_node(plus(first, (vector){origin[0], origin[1], origin[2]})));
    smooth_lighter lighter = {voxel_region_around(region, block), kinds};
    const skink_voxel *voxels = lighter.around.blocks[SKINK_NEIGHBOURHOOD_CENTRE];
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        uint8_t *bytes = &mesh->custom0[LIGHT_BYTES * i];
        grid_point node = {bytes[0], bytes[1], bytes[2]};
        size_t kind = MIN(voxels[voxel_index(node)].content, kinds->nodes.count);
        vector point = minus(mirror_z(vector_from_floats(&mesh->positions[3 * i])),
                             plus(first, (vector){node.x, node.y, node.z}));
        light_banks light = light_by_drawtype(
            &lighter,
            kind < kinds->nodes.count ? kinds->nodes.items[kind].drawtype : SKINK_DRAW_NORMAL, node,
            point, mirror_z(vector_from_floats(&mesh->normals[3 * i])));
        surface->nodes.marks[i] = (node_mark){(uint16_t)kind, {bytes[0], bytes[1], bytes[2]}};
        bytes[SKINK_LIGHT_BLOCK] = as_byte(light.night);
        bytes[SKINK_LIGHT_SKY] = as_byte(light.day);
        bytes[SKINK_LIGHT_OCCLUSION] = UINT8_MAX;
    }
}
