// Glass, which has no faces between nodes of one kind, and the frame that runs round a body of it.
#include "mesh/near/drawtypes.h"

#include <math.h>

#define FRAME_INSIDE 0.438F // from the node's centre
#define PANE 0.497F

enum {
    TANK_LEVEL_BITS = 63,
    TANK_STANDS_APART_VERTICALLY = 64,
    TANK_STANDS_APART_HORIZONTALLY = 128,
};

void skink_draw_glass(draft *block, const placed_node *node) {
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        if (beside(block, node, step_towards(face)).kind != node->kind) {
            skink_draft_face(block, plain_face(node, face, face));
        }
    }
}

static unsigned tank_bits(const placed_node *node) {
    return node->kind->paramtype2 == SKINK_PARAM2_GLASSLIKELIQUIDLEVEL ? node->param2 : 0;
}

static bool joins(const draft *block, const placed_node *node, offset step) {
    unsigned refusals = (step.y ? TANK_STANDS_APART_VERTICALLY : 0) |
                        (step.x || step.z ? TANK_STANDS_APART_HORIZONTALLY : 0);
    return !(tank_bits(node) & refusals) && beside(block, node, step).kind == node->kind;
}

// The bar along the edge that lies in that direction from the centre.
static skink_box frame_bar(offset edge) {
    const int ends[AXIS_COUNT] = {edge.x, edge.y, edge.z};
    skink_box bar;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        bar.min[axis] = ends[axis] > 0 ? FRAME_INSIDE : -0.5F;
        bar.max[axis] = ends[axis] < 0 ? -FRAME_INSIDE : 0.5F;
    }
    return bar;
}

// An edge has a bar unless it lies inside the body or in a flat side of it.
static void draw_frame(draft *block, const placed_node *node, const bool *joined,
                       turned_tile tile) {
    box_style style = skink_plain_style(tile.slot, tile.quarter_turns, NULL);
    for (unsigned one = 0; one < SKINK_FACE_COUNT; one++) {
        for (unsigned other = (one | 1) + 1; other < SKINK_FACE_COUNT; other++) {
            offset edge = offset_plus(step_towards(one), step_towards(other));
            bool is_hidden = joins(block, node, edge) ? joined[one] && joined[other]
                                                      : joined[one] != joined[other];
            if (!is_hidden) {
                skink_box bar = frame_bar(edge);
                skink_draft_box(block, node, &bar, &style, ALL_FACES);
            }
        }
    }
}

static void draw_pane(draft *block, const placed_node *node, unsigned slot, skink_face face) {
    quad_shape shape = upright_sheet(0, 0, 0);
    for (int i = 0; i < QUAD_CORNERS; i++) {
        shape.corners[i] = vec3_times(corner_direction(face, i), 0.5F);
    }
    shift_shape(&shape, vec3_times(axes_of(face)->normal, PANE - 0.5F));
    skink_draft_quad(block, node, slot, &shape);
}

static void draw_contents(draft *block, const placed_node *node, const bool *joined,
                          unsigned level) {
    float reach[SKINK_FACE_COUNT];
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        reach[face] = joined[face] ? PANE : FRAME_INSIDE;
    }
    float bottom = -reach[SKINK_FACE_BOTTOM];
    float top = reach[SKINK_FACE_TOP] * ((float)level / TANK_LEVEL_BITS * 2 - 1);
    skink_box contents = {{-reach[SKINK_FACE_LEFT], bottom, -reach[SKINK_FACE_FRONT]},
                          {reach[SKINK_FACE_RIGHT], fmaxf(top, bottom), reach[SKINK_FACE_BACK]}};
    box_style style = skink_plain_style(EXTRA_TILE, 0, NULL);
    skink_draft_box(block, node, &contents, &style, ALL_FACES);
}

// The first tile is the frame and the second the pane.
void skink_draw_framed_glass(draft *block, const placed_node *node) {
    box_style tiles = skink_turned_style(block, node);
    bool joined[SKINK_FACE_COUNT];
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        joined[face] = joins(block, node, step_towards(face));
    }
    draw_frame(block, node, joined, tiles.sides[SKINK_FACE_TOP]);
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        if (!joined[face]) {
            draw_pane(block, node, tiles.sides[SKINK_FACE_BOTTOM].slot, face);
        }
    }
    unsigned level = tank_bits(node) & TANK_LEVEL_BITS;
    if (level > 0) {
        draw_contents(block, node, joined, level);
    }
}
