// All that a corner carries follows from the eight nodes that meet there, so every face at that
// corner gets the same, whichever node or block it belongs to.
#include "mesh/near/lava.h"

#include "mesh/near/liquid.h"

#include <math.h>

// In nodes a second.
#define FLOW_SPEED 0.25F
#define FALL_SPEED 0.5F

// A node at a corner has a bit in its number for each axis on which it lies beyond the corner.
enum {
    BEYOND_X = 1,
    BEYOND_Z = 2,
    ABOVE = 4,
    CORNER_NODES = 8,
    ONE_LEVEL = (1 << ABOVE) - 1, // the four lower nodes, as a set
    TOTAL_WEIGHT = LAVA_CELLS * LAVA_CELLS,
};

// Each set has a bit for each node.
typedef struct junction {
    unsigned wet;
    unsigned flowing;
    bool is_banked; // a node here hides faces, so the surface has an open edge
    float heights[CORNER_NODES];
} junction;

static const vec3 up = {0, 1, 0};

static offset step_to(unsigned node) {
    return (offset){(node & BEYOND_X) != 0, (node & ABOVE) != 0, (node & BEYOND_Z) != 0};
}

static junction junction_at(const draft *block, const placed_node *node, vec3 towards) {
    liquid own = liquid_of(block, node->kind);
    offset first = {-(towards.x < 0), -(towards.y < 0), -(towards.z < 0)};
    junction met = {0};
    for (unsigned i = 0; i < CORNER_NODES; i++) {
        placed_node other = beside(block, node, offset_plus(first, step_to(i)));
        bool is_wet = other.kind == node->kind || is_part_of(own, other.kind);
        bool is_flowing = is_wet && other.kind->drawtype == SKINK_DRAW_FLOWINGLIQUID;
        met.wet |= (unsigned)is_wet << i;
        met.flowing |= (unsigned)is_flowing << i;
        met.is_banked |= other.kind->is_solid || other.kind->is_unknown_map;
        met.heights[i] = is_flowing ? height_of(&other) : BRIM;
    }
    return met;
}

// From a node's height to that of the next along an axis, if both are lava.
static float drop(const junction *met, unsigned from, unsigned axis_bit) {
    bool is_pair = !(from & axis_bit) && (met->wet >> from & met->wet >> (from | axis_bit) & 1);
    return is_pair ? met->heights[from] - met->heights[from | axis_bit] : 0;
}

static vec3 velocity_at(const junction *met) {
    vec3 downhill = {0};
    for (unsigned i = 0; i < CORNER_NODES; i++) {
        downhill = vec3_plus(downhill, (vec3){drop(met, i, BEYOND_X), 0, drop(met, i, BEYOND_Z)});
    }
    vec3 velocity = vec3_times(vec3_unit_or(downhill, (vec3){0}), FLOW_SPEED);
    bool is_falling = met->flowing & met->wet >> ABOVE;
    velocity.y = is_falling ? -FALL_SPEED : 0;
    return velocity;
}

// Down the gradient of occupancy.
static vec3 direction_at(const junction *met) {
    vec3 outwards = {0};
    for (unsigned i = 0; i < CORNER_NODES; i++) {
        vec3 to_corner = vec3_minus((vec3){BRIM, BRIM, BRIM}, centre_of(step_to(i)));
        outwards = vec3_plus(outwards, vec3_times(to_corner, (float)(met->wet >> i & 1)));
    }
    return vec3_unit_or(outwards, up);
}

// Inside the footprint, lava lies all round a corner; on a fall, it goes on above and below.
static bool has_crust(const junction *met) {
    unsigned below = met->wet & ONE_LEVEL;
    unsigned above = met->wet >> ABOVE;
    return !met->is_banked && ((below | above) == ONE_LEVEL || (below && above));
}

void skink_draft_lava(draft *block, const placed_node *node, paint with, skink_face face,
                      const vec3 corners[QUAD_CORNERS]) {
    const face_axes *axes = axes_of(face);
    vec3 normal =
        vec3_cross(vec3_minus(corners[2], corners[0]), vec3_minus(corners[3], corners[1]));
    lava_face piece = {.paint = with, .normal = vec3_unit_or(normal, axes->normal)};
    piece.tangent = vec3_unit_or(vec3_cross(axes->down, piece.normal), axes->right);
    for (int i = 0; i < QUAD_CORNERS; i++) {
        junction met = junction_at(block, node, corner_direction(face, i));
        vec3 velocity = velocity_at(&met);
        piece.corners[i] = (lava_point){
            .position = vec3_plus(corners[i], centre_of(node->at)),
            .direction = direction_at(&met),
            .velocity = {vec3_dot(velocity, axes->right), vec3_dot(velocity, axes->down)},
            .crust = has_crust(&met),
        };
    }
    skink_draft_lava_face(block, &piece);
}

// Whole numbers, so that an edge has the same sums from either end.
static int corner_weight(int corner, int index) {
    int across = index % LAVA_ROW;
    int down = index / LAVA_ROW;
    return (corner == 1 || corner == 2 ? across : LAVA_CELLS - across) *
           (corner >= 2 ? down : LAVA_CELLS - down);
}

lava_point skink_lava_point(const lava_face *piece, int index) {
    lava_point sum = {0};
    for (int i = 0; i < QUAD_CORNERS; i++) {
        const lava_point *corner = &piece->corners[i];
        float weight = (float)corner_weight(i, index);
        sum.position = vec3_plus(sum.position, vec3_times(corner->position, weight));
        sum.direction = vec3_plus(sum.direction, vec3_times(corner->direction, weight));
        sum.velocity.u += corner->velocity.u * weight;
        sum.velocity.v += corner->velocity.v * weight;
        sum.crust += corner->crust * weight;
    }
    const float total = TOTAL_WEIGHT;
    return (lava_point){{sum.position.x / total, sum.position.y / total, sum.position.z / total},
                        vec3_unit_or(sum.direction, up),
                        {sum.velocity.u / total, sum.velocity.v / total},
                        sum.crust / total};
}

skink_vertex_light skink_lava_light(const skink_vertex_light corners[QUAD_CORNERS], int index) {
    skink_vertex_light light;
    for (size_t byte = 0; byte < sizeof light.custom0; byte++) {
        int custom0 = TOTAL_WEIGHT / 2;
        int custom2 = TOTAL_WEIGHT / 2;
        for (int i = 0; i < QUAD_CORNERS; i++) {
            custom0 += corners[i].custom0[byte] * corner_weight(i, index);
            custom2 += corners[i].custom2[byte] * corner_weight(i, index);
        }
        light.custom0[byte] = (uint8_t)(custom0 / TOTAL_WEIGHT);
        light.custom2[byte] = (uint8_t)(custom2 / TOTAL_WEIGHT);
    }
    return light;
}
