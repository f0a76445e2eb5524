#include "mesh/entity/placement.h"

#include "base/faces.h"
#include "skink/maths.h"

#include <string.h>

#define DEGREES_PER_TURN 360.0

dvec3 skink_place_direction(const placement *by, dvec3 direction) {
    dvec3 sum = {0};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        sum = dvec3_moved(sum, by->axes[axis], direction.at[axis]);
    }
    return sum;
}

dvec3 skink_place_point(const placement *by, dvec3 point) {
    return dvec3_moved(by->origin, skink_place_direction(by, point), 1);
}

dvec3 skink_place_normal(const placement *by, dvec3 normal) {
    const dvec3 *axes = by->axes;
    placement cofactors = {{dvec3_cross(axes[AXIS_Y], axes[AXIS_Z]),
                            dvec3_cross(axes[AXIS_Z], axes[AXIS_X]),
                            dvec3_cross(axes[AXIS_X], axes[AXIS_Y])}};
    return skink_place_direction(&cofactors, normal);
}

// Luanti's angles run against the turn from each axis to the next.
static dvec3 turned_about(int axis, dvec3 v, const double degrees[AXIS_COUNT]) {
    double sine = skink_sin_turns(-degrees[axis] / DEGREES_PER_TURN);
    double cosine = skink_cos_turns(-degrees[axis] / DEGREES_PER_TURN);
    int from = (axis + 1) % AXIS_COUNT;
    int towards = (axis + 2) % AXIS_COUNT;
    dvec3 turned = v;
    turned.at[from] = v.at[from] * cosine - v.at[towards] * sine;
    turned.at[towards] = v.at[from] * sine + v.at[towards] * cosine;
    return turned;
}

static dvec3 rotated_axis(int axis, double length, const double degrees[AXIS_COUNT]) {
    dvec3 v = {0};
    v.at[axis] = length;
    return turned_about(AXIS_Y, turned_about(AXIS_X, turned_about(AXIS_Z, v, degrees), degrees),
                        degrees);
}

placement skink_entity_placement(const skink_entity_desc *desc) {
    const double *size = desc->visual_size;
    bool has_size = size[AXIS_X] != 0 || size[AXIS_Y] != 0 || size[AXIS_Z] != 0;
    placement entity = {.origin = dvec3_from(desc->position)};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        entity.axes[axis] = rotated_axis(axis, has_size ? size[axis] : 1, desc->rotation);
    }
    if (desc->visual == SKINK_VISUAL_SPRITE) {
        entity.axes[AXIS_X] =
            dvec3_times(dvec3_from(desc->view_right), has_size ? size[AXIS_X] : 1);
        entity.axes[AXIS_Y] = dvec3_times(dvec3_from(desc->view_up), has_size ? size[AXIS_Y] : 1);
    }
    if (desc->visual == SKINK_VISUAL_UPRIGHT_SPRITE && desc->is_player) {
        entity.origin = dvec3_moved(entity.origin, entity.axes[AXIS_Y], 0.5);
    }
    return entity;
}

placement skink_box_placement(const placement *entity, const skink_entity_box *box) {
    placement placed = {.origin = skink_place_point(entity, dvec3_from(box->centre))};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        placed.axes[axis] = skink_place_direction(entity, rotated_axis(axis, 1, box->rotation));
    }
    return placed;
}

static dvec3 stretched(dvec3 v, dvec3 size) {
    return (dvec3){{v.x * size.x, v.y * size.y, v.z * size.z}};
}

panel skink_box_panel(const placement *by, dvec3 size, skink_face face) {
    const face_axes *axes = axes_of(face);
    dvec3 across = {{axes->right.x, axes->right.y, axes->right.z}};
    dvec3 down = {{axes->down.x, axes->down.y, axes->down.z}};
    dvec3 corner = dvec3_moved(dvec3_moved(dvec3_cross(across, down), across, -1), down, -1);
    return (panel){skink_place_point(by, dvec3_times(stretched(corner, size), 0.5)),
                   skink_place_direction(by, stretched(across, size)),
                   skink_place_direction(by, stretched(down, size))};
}

panel skink_upright_panel(const skink_entity_desc *desc, uint32_t slot) {
    placement entity = skink_entity_placement(desc);
    return skink_box_panel(&entity, (dvec3){{1, 1, 0}},
                           slot == 0 ? SKINK_FACE_BACK : SKINK_FACE_FRONT);
}

void skink_entity_point(const skink_entity_desc *desc, const skink_entity_box *box,
                        const double local[3], double world[3]) {
    placement by = skink_entity_placement(desc);
    if (box) {
        by = skink_box_placement(&by, box);
    }
    dvec3 point = skink_place_point(&by, dvec3_from(local));
    memcpy(world, point.at, sizeof point.at);
}
