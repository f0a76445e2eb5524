// Wall plates: upright sprites that lie on a wall, and are drawn as part of it.
#include "mesh/entity/sketch.h"
#include "mesh/entity/surroundings.h"

#include <math.h>

#define MOST_GAP 0.03     // nodes, from the face
#define MOST_TILT 0.001   // radians
#define LEAST_STRIP 0.001 // nodes: a boundary any nearer to the plate's edge does not cut it

enum {
    GRID_SIDE = 3,
    LEAST_BACKED_POINTS = 5,
    NO_AXIS = -1,
};

static int axis_along(dvec3 v) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double stray = fabs(v.at[(axis + 1) % AXIS_COUNT]) + fabs(v.at[(axis + 2) % AXIS_COUNT]);
        if (stray < MOST_TILT * fabs(v.at[axis])) {
            return axis;
        }
    }
    return NO_AXIS;
}

static skink_face facing_of(const panel *side) {
    dvec3 normal = dvec3_cross(side->across, side->down);
    if (fabs(normal.x) > fabs(normal.z)) {
        return normal.x > 0 ? SKINK_FACE_RIGHT : SKINK_FACE_LEFT;
    }
    return normal.z > 0 ? SKINK_FACE_BACK : SKINK_FACE_FRONT;
}

static int axis_of(skink_face facing) {
    return facing == SKINK_FACE_RIGHT || facing == SKINK_FACE_LEFT ? AXIS_X : AXIS_Z;
}

static int backed_points(const panel *side, const skink_plate *plate,
                         const skink_neighbourhood *map, const skink_light_table *traits) {
    double outwards =
        plate->facing == SKINK_FACE_RIGHT || plate->facing == SKINK_FACE_BACK ? 0.5 : -0.5;
    int count = 0;
    for (int row = 0; row < GRID_SIDE; row++) {
        for (int column = 0; column < GRID_SIDE; column++) {
            dvec3 behind = point_on(side, (column + 0.5) / GRID_SIDE, (row + 0.5) / GRID_SIDE);
            dvec3 before = behind;
            behind.at[axis_of(plate->facing)] = plate->plane - outwards;
            before.at[axis_of(plate->facing)] = plate->plane + outwards;
            count += skink_node_holding(map, traits, behind).traits.solid &&
                     !skink_node_holding(map, traits, before).traits.solid;
        }
    }
    return count;
}

bool skink_plate_find(const skink_entity_desc *desc, const skink_neighbourhood *map,
                      const skink_light_table *traits, skink_plate *plate) {
    *plate = (skink_plate){0};
    if (desc->visual != SKINK_VISUAL_UPRIGHT_SPRITE || desc->blended || desc->attached) {
        return false;
    }
    for (uint32_t slot = 0; slot < 2; slot++) {
        panel side = skink_upright_panel(desc, slot);
        int axis = axis_of(facing_of(&side));
        double place = point_on(&side, 0.5, 0.5).at[axis];
        skink_plate found = {facing_of(&side), floor(place) + 0.5};
        if (axis_along(dvec3_cross(side.across, side.down)) == axis &&
            axis_along(side.across) != NO_AXIS && fabs(place - found.plane) <= MOST_GAP &&
            backed_points(&side, &found, map, traits) >= LEAST_BACKED_POINTS) {
            *plate = found;
            return true;
        }
    }
    return false;
}

// The share of a side at which it next crosses a node boundary after `from`, or 1.
static double next_cut(dvec3 start, dvec3 side, double from) {
    int axis = axis_along(side);
    if (axis == NO_AXIS) {
        return 1;
    }
    double length = fabs(side.at[axis]);
    double origin = side.at[axis] > 0 ? start.at[axis] : -start.at[axis];
    double boundary = floor(origin + from * length + 0.5 + LEAST_STRIP) + 0.5;
    return boundary < origin + length - LEAST_STRIP ? (boundary - origin) / length : 1;
}

void skink_sketch_plate_side(sketch *made, uint32_t slot, skink_uv_rect shown) {
    const skink_plate *plate = made->desc->plate;
    panel side = skink_upright_panel(made->desc, slot);
    int axis = axis_of(plate->facing);
    side.top_left.at[axis] = plate->plane;
    side.across.at[axis] = side.down.at[axis] = 0;
    bool is_seen = facing_of(&side) == plate->facing;
    skink_sketch_face(made, slot, SKINK_FINISH_CARVED, is_seen);
    if (!is_seen) {
        skink_sketch_quad(made, &side, WHOLE_PANEL, shown);
        return;
    }
    patch part = {0};
    while (part.bottom < 1 && made->status == SKINK_OK) {
        part = (patch){0, part.bottom, 0, next_cut(side.top_left, side.down, part.bottom)};
        while (part.right < 1 && made->status == SKINK_OK) {
            part.left = part.right;
            part.right = next_cut(side.top_left, side.across, part.left);
            skink_sketch_quad(made, &side, part, shown);
        }
    }
}
