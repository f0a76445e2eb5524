#include "scene/block_source.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LAYOUT_AIR = 0
};

bool check_block_count(uint64_t count, failure *why) {
    return count <= MAX_SCENE_BLOCKS ||
           FAIL(why, "%" PRIu64 " mapblocks are past the limit of %d for a scene", count,
                MAX_SCENE_BLOCKS);
}

static bool list_world(void *owner, grid_box nodes, block_list *blocks, failure *why) {
    return world_list_blocks(owner, nodes, blocks, why);
}

static bool read_world(void *owner, grid_point block, skink_voxel *voxels, failure *why) {
    return world_read_block(owner, block, voxels, why);
}

block_source blocks_of_world(world *map) {
    return (block_source){list_world, read_world, map, world_names(map)};
}

void place_nodes(node_layout *layout, grid_box box, const char *name, uint8_t param2) {
    name_table_add(&layout->names, "air"); // first, so that it is LAYOUT_AIR
    uint16_t content = (uint16_t)name_table_add(&layout->names, name);
    LIST_APPEND(&layout->boxes, (placed_box){box, {content, 0, param2}});
}

void place_terrain(node_layout *layout, const terrain *land) {
    name_table_add(&layout->names, "air");
    layout->land = land;
    layout->columns = make_terrain_columns();
    for (int part = 0; part < TERRAIN_PARTS; part++) {
        const char *name = land->nodes[part] ? land->nodes[part] : "air";
        layout->land_contents[part] = (uint16_t)name_table_add(&layout->names, name);
    }
}

void node_layout_free(node_layout *layout) {
    free(layout->boxes.items);
    free(layout->columns);
    name_table_free(&layout->names);
    *layout = (node_layout){0};
}

static bool list_layout(void *owner, grid_box nodes, block_list *blocks, failure *why) {
    const node_layout *layout = owner;
    blocks->count = 0;
    if (layout->boxes.count == 0 && !layout->land) {
        return true;
    }
    grid_box bounds = layout->land ? layout->land->box : layout->boxes.items[0].box;
    for (size_t i = 0; i < layout->boxes.count; i++) {
        bounds = box_union(bounds, layout->boxes.items[i].box);
    }
    grid_box wanted =
        box_overlap(blocks_of_nodes(box_grown(bounds, SKINK_BLOCK_SIDE)), blocks_of_nodes(nodes));
    if (box_volume(wanted) > MAX_FAR_BLOCKS) {
        return FAIL(
            why, "%" PRIu64 " mapblocks are past the limit of %d for a scene, or %d for a far view",
            box_volume(wanted), MAX_SCENE_BLOCKS, MAX_FAR_BLOCKS);
    }
    FOR_EACH_POINT (block, wanted) {
        LIST_APPEND(blocks, block);
    }
    return true;
}

static bool read_layout(void *owner, grid_point block, skink_voxel *voxels, failure *why) {
    (void)why;
    const node_layout *layout = owner;
    if (layout->land) {
        grow_terrain(layout->land, layout->land_contents, layout->columns, block, voxels);
    } else {
        fill_voxels(voxels, SKINK_BLOCK_VOXELS, (skink_voxel){LAYOUT_AIR});
    }
    for (size_t i = 0; i < layout->boxes.count; i++) {
        const placed_box *placed = &layout->boxes.items[i];
        grid_box part = box_overlap(placed->box, nodes_of_block(block));
        FOR_EACH_POINT (node, part) {
            voxels[voxel_index(node)] = placed->voxel;
        }
    }
    return true;
}

block_source blocks_of_layout(node_layout *layout) {
    return (block_source){list_layout, read_layout, layout, &layout->names,
                          .is_unlit = layout->boxes.count > 0};
}
