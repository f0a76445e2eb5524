// Where an entity's own space lies in the world.
#ifndef SKINK_MESH_ENTITY_PLACEMENT_H
#define SKINK_MESH_ENTITY_PLACEMENT_H

#include "base/vec3.h"
#include "skink/entity.h"

// An affine map: where it takes each axis, and the origin.
typedef struct placement {
    dvec3 axes[AXIS_COUNT];
    dvec3 origin;
} placement;

dvec3 skink_place_direction(const placement *by, dvec3 direction);
dvec3 skink_place_point(const placement *by, dvec3 point);

// Of no particular length. It stays square to a surface that is stretched.
dvec3 skink_place_normal(const placement *by, dvec3 normal);

placement skink_entity_placement(const skink_entity_desc *desc);
placement skink_box_placement(const placement *entity, const skink_entity_box *box);

// A parallelogram, seen from its front.
typedef struct panel {
    dvec3 top_left;
    dvec3 across;
    dvec3 down;
} panel;

static inline dvec3 point_on(const panel *face, double across, double down) {
    return dvec3_moved(dvec3_moved(face->top_left, face->across, across), face->down, down);
}

// A face of a box that is centred on the placement's origin, upright as on a node.
panel skink_box_panel(const placement *by, dvec3 size, skink_face face);

// An upright sprite's quad, which faces its own +Z in slot 0 and -Z in slot 1.
panel skink_upright_panel(const skink_entity_desc *desc, uint32_t slot);

#endif
