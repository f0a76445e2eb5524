#include "mesh/near/portals.h"

static bool is_portal(const kind_tile *tile) {
    return tile->layers[0].routes[ONE_SIDED] == SKINK_ROUTE_PORTAL;
}

// A portal is a light source, so a block without one is ruled out at little cost.
static bool shows_portal(const draft *block) {
    bool shows = false;
    for (size_t i = 0; i < block->lights.count; i++) {
        const node_kind *kind = &block->content->kinds[block->lights.items[i].content];
        for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
            shows |= is_portal(&kind->tiles[face]);
        }
    }
    return shows;
}

static placed_node node_of(const draft *block, const uint8_t at[AXIS_COUNT]) {
    return node_at(block, node_offset(at));
}

static unsigned contact(const draft *block, const placed_node *node, skink_face towards,
                        unsigned bit) {
    const node_kind *other = beside(block, node, step_towards(towards)).kind;
    return other->is_solid && other != node->kind ? bit : 0;
}

static uint8_t contacts_of(const draft *block, const skink_mesh_space *space,
                           const placed_node *node, skink_face facing) {
    skink_face along_z = space->left_handed ? SKINK_FACE_BACK : SKINK_FACE_FRONT;
    const vec3 *normal = &axes_of(facing)->normal;
    skink_face u = normal->x != 0 ? along_z : SKINK_FACE_RIGHT;
    skink_face v = normal->y != 0 ? along_z : SKINK_FACE_TOP;
    return (uint8_t)(contact(block, node, u, SKINK_CONTACT_POSITIVE_U) |
                     contact(block, node, opposite_face(u), SKINK_CONTACT_NEGATIVE_U) |
                     contact(block, node, v, SKINK_CONTACT_POSITIVE_V) |
                     contact(block, node, opposite_face(v), SKINK_CONTACT_NEGATIVE_V));
}

static skink_face nearest_face(vec3 normal) {
    skink_face nearest = SKINK_FACE_TOP;
    for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
        if (vec3_dot(normal, axes_of(face)->normal) > vec3_dot(normal, axes_of(nearest)->normal)) {
            nearest = face;
        }
    }
    return nearest;
}

// Returns whether the face is to be kept.
static bool frame_quad(const draft *block, const skink_mesh_space *space, quad *piece) {
    placed_node node = node_of(block, piece->at);
    skink_face facing = nearest_face(piece->normal);
    piece->paint.contacts = contacts_of(block, space, &node, facing);
    vec3 middle = vec3_times(vec3_plus(piece->shape.corners[0], piece->shape.corners[2]), 0.5F);
    float reach = vec3_dot(vec3_minus(middle, centre_of(node.at)), axes_of(facing)->normal);
    return reach < 0.5F || beside(block, &node, step_towards(facing)).kind != node.kind;
}

void skink_frame_portals(draft *block, const skink_mesh_space *space) {
    if (!shows_portal(block)) {
        return;
    }
    for (size_t i = 0; i < block->faces.count; i++) {
        cube_face *side = &block->faces.items[i];
        if (is_portal(tile_of(side->paint))) {
            placed_node node = node_of(block, side->at);
            side->paint.contacts = contacts_of(block, space, &node, side->face);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < block->quads.count; i++) {
        quad piece = block->quads.items[i];
        if (!is_portal(tile_of(piece.paint)) || frame_quad(block, space, &piece)) {
            block->quads.items[kept++] = piece;
        }
    }
    block->quads.count = kept;
}
