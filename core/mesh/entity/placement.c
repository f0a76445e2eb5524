#include "mesh/entity/placement.h"

#include "skink/maths.h"

#include <string.h>

#define DEGREES_PER_TURN 360.0

static const struct {
    triple across;
    triple down;
} upright_faces[SKINK_FACE_COUNT] = {
    [SKINK_FACE_TOP] = {{{1, 0, 0}}, {{0, 0, -1}}},
    [SKINK_FACE_BOTTOM] = {{{1, 0, 0}}, {{0, 0, 1}}},
    [SKINK_FACE_RIGHT] = {{{0, 0, 1}}, {{0, -1, 0}}},
    [SKINK_FACE_LEFT] = {{{0, 0, -1}}, {{0, -1, 0}}},
    [SKINK_FACE_BACK] = {{{-1, 0, 0}}, {{0, -1, 0}}},
    [SKINK_FACE_FRONT] = {{{1, 0, 0}}, {{0, -1, 0}}},
};

static triple times(triple v, double factor) {
    return (triple){{v.at[X] * factor, v.at[Y] * factor, v.at[Z] * factor}};
}

triple skink_place_direction(const placement *by, triple direction) {
    triple sum = {0};
    for (int axis = 0; axis < AXES; axis++) {
        sum = moved(sum, by->axes[axis], direction.at[axis]);
    }
    return sum;
}

triple skink_place_point(const placement *by, triple point) {
    return moved(by->origin, skink_place_direction(by, point), 1);
}

triple skink_place_normal(const placement *by, triple normal) {
    const triple *axes = by->axes;
    placement cofactors = {
        {crossed(axes[Y], axes[Z]), crossed(axes[Z], axes[X]), crossed(axes[X], axes[Y])}};
    return skink_place_direction(&cofactors, normal);
}

// Luanti's angles run against the turn from each axis to the next.
static triple turned_about(int axis, triple v, const double degrees[AXES]) {
    double sine = skink_sin_turns(-degrees[axis] / DEGREES_PER_TURN);
    double cosine = skink_cos_turns(-degrees[axis] / DEGREES_PER_TURN);
    int from = (axis + 1) % AXES;
    int towards = (axis + 2) % AXES;
    triple turned = v;
    turned.at[from] = v.at[from] * cosine - v.at[towards] * sine;
    turned.at[towards] = v.at[from] * sine + v.at[towards] * cosine;
    return turned;
}

static triple rotated_axis(int axis, double length, const double degrees[AXES]) {
    triple v = {0};
    v.at[axis] = length;
    return turned_about(Y, turned_about(X, turned_about(Z, v, degrees), degrees), degrees);
}

placement skink_entity_placement(const skink_entity_desc *desc) {
    const double *size = desc->visual_size;
    bool has_size = size[X] != 0 || size[Y] != 0 || size[Z] != 0;
    placement entity = {.origin = triple_of(desc->position)};
    for (int axis = 0; axis < AXES; axis++) {
        entity.axes[axis] = rotated_axis(axis, has_size ? size[axis] : 1, desc->rotation);
    }
    if (desc->visual == SKINK_VISUAL_SPRITE) {
        entity.axes[X] = times(triple_of(desc->view_right), has_size ? size[X] : 1);
        entity.axes[Y] = times(triple_of(desc->view_up), has_size ? size[Y] : 1);
    }
    if (desc->visual == SKINK_VISUAL_UPRIGHT_SPRITE && desc->is_player) {
        entity.origin = moved(entity.origin, entity.axes[Y], 0.5);
    }
    return entity;
}

placement skink_box_placement(const placement *entity, const skink_entity_box *box) {
    placement placed = {.origin = skink_place_point(entity, triple_of(box->centre))};
    for (int axis = 0; axis < AXES; axis++) {
        placed.axes[axis] = skink_place_direction(entity, rotated_axis(axis, 1, box->rotation));
    }
    return placed;
}

static triple stretched(triple v, triple size) {
    return (triple){{v.at[X] * size.at[X], v.at[Y] * size.at[Y], v.at[Z] * size.at[Z]}};
}

panel skink_box_panel(const placement *by, triple size, skink_face face) {
    triple across = upright_faces[face].across;
    triple down = upright_faces[face].down;
    triple corner = moved(moved(crossed(across, down), across, -1), down, -1);
    return (panel){skink_place_point(by, times(stretched(corner, size), 0.5)),
                   skink_place_direction(by, stretched(across, size)),
                   skink_place_direction(by, stretched(down, size))};
}

panel skink_upright_panel(const skink_entity_desc *desc, uint32_t slot) {
    placement entity = skink_entity_placement(desc);
    return skink_box_panel(&entity, (triple){{1, 1, 0}},
                           slot == 0 ? SKINK_FACE_BACK : SKINK_FACE_FRONT);
}

void skink_entity_point(const skink_entity_desc *desc, const skink_entity_box *box,
                        const double local[3], double world[3]) {
    placement by = skink_entity_placement(desc);
    if (box) {
        by = skink_box_placement(&by, box);
    }
    triple point = skink_place_point(&by, triple_of(local));
    memcpy(world, point.at, sizeof point.at);
}
