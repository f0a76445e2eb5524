// Which blocks cannot change a shot, and so need no mesh.
#include "scene/culling.h"

// How far outside its block a node can show, in nodes.
enum {
    PLAIN_REACH = 2,
    FAR_REACH = SKINK_MAX_LIGHT_SOURCE + 1, // as a lamp's shadow, or as a large model
    GATHER_REACH = 24,                      // by hiding the sky or in a mirror, enough to be missed
};

enum {
    BOX_CORNERS = 8
};

static vector corner_of(grid_box box, int corner) {
    return (vector){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                    corner & 4 ? box.max.z : box.min.z};
}

// A bit for each plane of the view that has all of the moved box outside it.
static unsigned planes_outside(const culling *cull, grid_box box, vector moved_by) {
    const camera *lens = &cull->frames->camera;
    unsigned planes = ~0U;
    for (int corner = 0; corner < BOX_CORNERS; corner++) {
        vector point = to_mesh_space(plus(corner_of(box, corner), moved_by), cull->origin);
        projected p = camera_project(lens, point);
        planes &= (p.x < 0) | (p.x > p.w * lens->width) << 1 | (p.y < 0) << 2 |
                  (p.y > p.w * lens->height) << 3 | (p.depth < 0) << 4;
    }
    return planes;
}

// From the box to where its shadow has left the scene.
static vector shadow_path(const culling *cull, grid_box box, vector to_sun) {
    grid_box all = box_grown(cull->bounds, FAR_REACH);
    double across = length(minus(corner_of(all, BOX_CORNERS - 1), corner_of(all, 0)));
    double drop = box.max.y - cull->bounds.min.y + 1;
    return scaled(to_sun, to_sun.y * across > drop ? -drop / to_sun.y : -across);
}

bool is_gathered_from(const culling *cull, grid_box box) {
    vector eye = cull->frames->camera.eye;
    vector first = to_mesh_space(corner_of(box, 0), cull->origin);
    vector last = to_mesh_space(corner_of(box, BOX_CORNERS - 1), cull->origin);
    vector nearest =
        greatest_parts(least_parts(first, last), least_parts(eye, greatest_parts(first, last)));
    return length(minus(nearest, eye)) < gathering_range(&cull->frames->settings);
}

bool culls_box(const culling *cull, grid_box box) {
    if (!cull->frames) {
        return false;
    }
    box = is_gathered_from(cull, box) ? box_grown(box, GATHER_REACH) : box;
    unsigned planes = planes_outside(cull, box, splat(0));
    for (size_t i = 0; i < cull->frames->condition_count; i++) {
        vector to_sun = cull->frames->conditions[i].sky.to_sun;
        planes &= planes_outside(cull, box, shadow_path(cull, box, to_sun));
    }
    return planes != 0;
}

static bool is_lamp(const skink_node *node) {
    return node->light_source > 0;
}

static bool may_be_large(const skink_node *node) {
    return node->drawtype == SKINK_DRAW_MESH || node->drawtype == SKINK_DRAW_NODEBOX ||
           node->visual_scale > PLAIN_REACH;
}

static bool has_any(const culling *cull, const skink_voxel *voxels,
                    bool (*is)(const skink_node *)) {
    for (size_t i = 0; voxels && i < SKINK_BLOCK_VOXELS; i++) {
        uint16_t kind = voxels[i].content;
        if (kind < cull->kinds->nodes.count && is(&cull->kinds->nodes.items[kind])) {
            return true;
        }
    }
    return false;
}

static bool reaches_far(const culling *cull, const skink_neighbourhood *around) {
    bool found = has_any(cull, around->blocks[SKINK_NEIGHBOURHOOD_CENTRE], may_be_large);
    for (size_t i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS && !found; i++) {
        found = has_any(cull, around->blocks[i], is_lamp);
    }
    return found;
}

bool culls_block(const culling *cull, const skink_neighbourhood *around) {
    const int32_t *at = around->position;
    grid_box nodes = nodes_of_block((grid_point){at[0], at[1], at[2]});
    // A lamp out of sight still counts among the nearest, which decides how the others are lit.
    return culls_box(cull, box_grown(nodes, PLAIN_REACH)) &&
           !has_any(cull, around->blocks[SKINK_NEIGHBOURHOOD_CENTRE], is_lamp) &&
           (culls_box(cull, box_grown(nodes, FAR_REACH)) || !reaches_far(cull, around));
}
