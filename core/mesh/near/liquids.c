// Liquids: a source is a cube, and a flowing node slopes towards the levels around it.
#include "mesh/near/drawtypes.h"

#include "mesh/near/lava.h"
#include "mesh/near/liquid.h"

#include <math.h>

#define THIN_EDGE (-0.48F) // the height at which a liquid meets the air

enum {
    AROUND = 3, // the node's own column and those beside it, along one axis
};

static bool is_drawn_as_liquid(const node_kind *kind) {
    return kind->drawtype == SKINK_DRAW_LIQUID || kind->drawtype == SKINK_DRAW_FLOWINGLIQUID;
}

static bool hides_source(const node_kind *source, const node_kind *other) {
    return other == source || other->is_solid || other->is_unknown_map ||
           (is_drawn_as_liquid(other) && other->liquid_source == source->liquid_source &&
            other->liquid_flowing == source->liquid_flowing);
}

// Such a neighbour has a face of its own in the same place, to be seen from inside the liquid.
static bool has_whole_faces(const node_kind *kind) {
    return kind->drawtype == SKINK_DRAW_LIQUID || kind->drawtype == SKINK_DRAW_GLASSLIKE ||
           kind->drawtype == SKINK_DRAW_GLASSLIKE_FRAMED || kind->drawtype == SKINK_DRAW_ALLFACES;
}

// One of the nine columns that a flowing node's corners touch.
typedef struct column {
    bool is_full; // a source, or under more of the liquid
    bool is_flowing;
    bool is_air;
    float height;
} column;

// The heights of the surface at the corners, by z and then x.
typedef struct surface_heights {
    float at[2][2];
} surface_heights;

static column column_at(const draft *block, liquid own, const placed_node *node) {
    bool is_flowing = node->kind == own.flowing;
    bool is_covered = !node->kind->is_unknown_map &&
                      is_part_of(own, beside(block, node, step_towards(SKINK_FACE_TOP)).kind);
    return (column){is_covered || node->kind == own.source, is_flowing, node->kind->is_air,
                    is_flowing ? height_of(node) : 0};
}

static float corner_height(const column *first) {
    const column *const touching[] = {first, first + 1, first + AROUND, first + AROUND + 1};
    float sum = 0;
    int flowing = 0;
    int air = 0;
    for (int i = 0; i < QUAD_CORNERS; i++) {
        if (touching[i]->is_full) {
            return BRIM;
        }
        sum += touching[i]->height;
        flowing += touching[i]->is_flowing;
        air += touching[i]->is_air;
    }
    if (air >= 2) {
        return THIN_EDGE;
    }
    return flowing > 0 ? sum / (float)flowing : 0;
}

static surface_heights find_heights(const draft *block, liquid own, const placed_node *node) {
    column columns[AROUND * AROUND];
    for (int i = 0; i < AROUND * AROUND; i++) {
        placed_node other = beside(block, node, (offset){i % AROUND - 1, 0, i / AROUND - 1});
        columns[i] = column_at(block, own, &other);
    }
    return (surface_heights){
        {{corner_height(&columns[0]), corner_height(&columns[1])},
         {corner_height(&columns[AROUND]), corner_height(&columns[AROUND + 1])}}};
}

// A cube's corner, brought down to the surface if it is one of the upper four.
static vec3 wet_corner(const surface_heights *heights, skink_face face, int corner) {
    vec3 point = vec3_times(corner_direction(face, corner), BRIM);
    point.y = point.y > 0 ? heights->at[point.z > 0][point.x > 0] : point.y;
    return point;
}

// The image is the mirror of a cube's, and is cut off at the surface.
static void draw_side(draft *block, const placed_node *node, const surface_heights *heights,
                      skink_face face) {
    quad_shape shape;
    for (int i = 0; i < QUAD_CORNERS; i++) {
        vec3 corner = wet_corner(heights, face, i);
        shape.corners[i] = corner;
        shape.uvs[i] = (vec2){BRIM - vec3_dot(corner, axes_of(face)->right), BRIM - corner.y};
    }
    skink_draft_quad(block, node, face, &shape);
}

static float fraction(double value) {
    return (float)(value - floor(value));
}

// V runs downhill, which is the way that the frames move, and carries on from node to node. On the
// level it runs along +X.
static void draw_top(draft *block, const placed_node *node, const surface_heights *heights) {
    const float(*h)[2] = heights->at;
    vec3 flow = {(h[0][0] + h[1][0]) - (h[0][1] + h[1][1]), 0,
                 (h[0][0] + h[0][1]) - (h[1][0] + h[1][1])};
    float fall = sqrtf(vec3_dot(flow, flow));
    flow = fall > 0 ? (vec3){flow.x / fall, 0, flow.z / fall} : (vec3){1, 0, 0};
    vec3 across = {-flow.z, 0, flow.x};
    double x = (double)absolute(block->map, AXIS_X, node->at.x);
    double z = (double)absolute(block->map, AXIS_Z, node->at.z);
    vec2 centre = {0.5F + fraction(across.x * x + across.z * z),
                   0.5F + fraction(flow.x * x + flow.z * z)};
    quad_shape shape;
    for (int i = 0; i < QUAD_CORNERS; i++) {
        vec3 corner = wet_corner(heights, SKINK_FACE_TOP, i);
        shape.corners[i] = corner;
        shape.uvs[i] =
            (vec2){centre.u + vec3_dot(corner, across), centre.v + vec3_dot(corner, flow)};
    }
    skink_draft_quad(block, node, SKINK_FACE_TOP, &shape);
}

static void draw_lava(draft *block, const placed_node *node, const surface_heights *heights,
                      paint with, skink_face face) {
    vec3 corners[QUAD_CORNERS];
    for (int i = 0; i < QUAD_CORNERS; i++) {
        corners[i] = wet_corner(heights, face, i);
    }
    skink_draft_lava(block, node, with, face, corners);
}

void skink_draw_liquid_source(draft *block, const placed_node *node) {
    static const surface_heights full = {{{BRIM, BRIM}, {BRIM, BRIM}}};
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        const node_kind *other = beside(block, node, step_towards(face)).kind;
        if (!hides_source(node->kind, other)) {
            cube_face side;
            set_turned_face(&side, node, facedir_of(block->content, node->kind, node->param2),
                            face);
            side.paint.sides = has_whole_faces(other) ? ONE_SIDED : side.paint.sides;
            if (is_lava(block, side.paint)) {
                draw_lava(block, node, &full, side.paint, face);
            } else {
                skink_draft_face(block, side);
            }
        }
    }
}

void skink_draw_flowing_liquid(draft *block, const placed_node *node) {
    liquid own = liquid_of(block, node->kind);
    surface_heights heights = find_heights(block, own, node);
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        const node_kind *other = beside(block, node, step_towards(face)).kind;
        if (is_part_of(own, other) || (other->is_solid && face != SKINK_FACE_TOP)) {
            continue;
        }
        if (is_lava(block, paint_of(node, face))) {
            draw_lava(block, node, &heights, paint_of(node, face), face);
        } else if (face == SKINK_FACE_TOP) {
            draw_top(block, node, &heights);
        } else if (face == SKINK_FACE_BOTTOM) {
            skink_draft_face(block, plain_face(node, face, face));
        } else {
            draw_side(block, node, &heights, face);
        }
    }
}
