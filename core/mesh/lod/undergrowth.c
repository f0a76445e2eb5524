#include "mesh/lod/undergrowth.h"

#include "mesh/lod/face_light.h"
#include "mesh/near/layout.h"
#include "mesh/near/scan.h"

// The share of a plant's sheets that lies behind the others, seen from 30 to 40 degrees above.
#define SHEET_OVERLAP 0.25F

enum {
    MOST_MODEL_INDICES = 3 * 64 // a torch, a lantern or a flower, but nothing carved
};

static bool is_small_shape(const node_kind *kind) {
    size_t indices = 0;
    switch (kind->drawtype) {
    case SKINK_DRAW_MESH:
        for (size_t i = 0; i < kind->model.part_count; i++) {
            indices += kind->model.parts[i].mesh.index_count;
        }
        return indices <= MOST_MODEL_INDICES;
    case SKINK_DRAW_PLANTLIKE:
    case SKINK_DRAW_PLANTLIKE_ROOTED:
    case SKINK_DRAW_SIGNLIKE:
    case SKINK_DRAW_TORCHLIKE:
    case SKINK_DRAW_FIRELIKE:
    case SKINK_DRAW_NODEBOX:
        return true;
    default: // the reducer was given other definitions than the content
        return false;
    }
}

// A flat colour would close a plant's sheets, and a portal is framed by its neighbours.
static bool can_be_drawn(const surface_job *job, const node_kind *kind) {
    const kind_tile *tile = kind->tiles;
    return !job->flat_colors && kind->is_prepared && is_small_shape(kind) &&
           !is_portal_route(tile->layers[0].routes[tile->sides]);
}

// Wide sheets overlap only where they cross, so they hide more for their area than narrow ones.
static float width_for(const draft *block, const quad *piece, unsigned count) {
    const skink_layer *layer = &block->content->layers[tile_of(piece->paint)->layers[0].texture];
    return 1 + (float)(count - 1) * (1 - SHEET_OVERLAP * layer->averages.coverage);
}

// The image repeats, so that its texels, and so its mips, stay as they are.
static void widen(quad_shape *shape, vec3 centre, float width) {
    for (int i = 0; i < QUAD_CORNERS; i++) {
        shape->corners[i].x += (shape->corners[i].x - centre.x) * (width - 1);
        shape->corners[i].z += (shape->corners[i].z - centre.z) * (width - 1);
        shape->uvs[i].u *= width;
    }
}

static void draft_shape(draft *block, const placed_node *node, unsigned count) {
    size_t first = block->quads.count;
    skink_draw_shape(block, node);
    for (size_t i = first; i < block->quads.count; i++) {
        quad *piece = &block->quads.items[i];
        widen(&piece->shape, centre_of(node->at), width_for(block, piece, count));
    }
}

// Adds the light of a node of the block at `at`, for that many vertices.
static void add_light(const surroundings *around, const int at[AXIS_COUNT], offset node,
                      size_t vertices, draft *block) {
    const int inside[] = {node.x, node.y < SIDE ? node.y : LAST, node.z};
    const int place[] = {at[AXIS_X] * SIDE + node.x, at[AXIS_Y] * SIDE + node.y,
                         at[AXIS_Z] * SIDE + node.z};
    uint8_t bytes[4];
    skink_light_face(around, place, block_at(around, at)->level, inside, PART_SHEER, bytes);
    skink_vertex_light light =
        skink_light_from_brightness(bytes[SKINK_LIGHT_BLOCK], bytes[SKINK_LIGHT_SKY], UINT8_MAX);
    size_t first = block->vertex_lights.count;
    skink_draft_add_vertex_lights(block, vertices);
    for (size_t i = first; i < block->vertex_lights.count; i++) {
        block->vertex_lights.items[i] = light;
    }
}

static void light_shapes(const surroundings *around, const int at[AXIS_COUNT], draft *block) {
    for (size_t i = 0; i < block->quads.count; i++) {
        const quad *piece = &block->quads.items[i];
        offset node = node_offset(piece->at);
        node.y += piece->paint.kind->is_solid; // a rooted plant stands above its node
        add_light(around, at, node, QUAD_CORNERS, block);
    }
    for (size_t i = 0; i < block->models.count; i++) {
        const model_piece *piece = &block->models.items[i];
        offset node = {(int)piece->centre.x, (int)piece->centre.y, (int)piece->centre.z};
        add_light(around, at, node, piece->mesh->vertex_count, block);
    }
}

static void draft_kept_nodes(const surface_job *job, const int at[AXIS_COUNT], draft *block) {
    const chain_level *level = block_at(job->around, at)->level;
    for (const kept_node *kept = level->kept; kept < level->kept + level->kept_count; kept++) {
        placed_node node = {kind_of(job->content, kept->look.content), node_offset(kept->at),
                            kept->look.param2};
        if (kept->count == 0) {
            skink_draft_light(block, &node);
        } else if (can_be_drawn(job, node.kind)) {
            draft_shape(block, &node, kept->count);
        }
    }
}

static skink_status write_block(const surface_job *job, const int at[AXIS_COUNT], draft *block,
                                batch_table *batches, skink_error *error) {
    const surroundings *around = job->around;
    skink_neighbourhood unknown = {0};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        unknown.position[axis] = around->region.position[axis] * around->side + at[axis];
    }
    skink_draft_begin(block, &unknown, error);
    draft_kept_nodes(job, at, block);
    light_shapes(around, at, block);
    skink_status status =
        block->status == SKINK_OK ? skink_batches_open(batches, block, job->mesh) : block->status;
    if (status == SKINK_OK) {
        skink_block_options options = {*job->space, block_at(around, at)->freshness};
        skink_lay_out(block, batches, &options);
    }
    block->map = NULL;
    return status;
}

skink_status skink_write_undergrowth(const surface_job *job, draft *block, batch_table *batches,
                                     skink_error *error) {
    skink_status status = SKINK_OK;
    FOR_EACH_PLACE (at, 0, job->around->side) {
        const drawn_block *drawn = block_at(job->around, at);
        if (status == SKINK_OK && drawn->is_own && drawn->level->kept_count > 0) {
            status = write_block(job, at, block, batches, error);
        }
    }
    return status;
}
