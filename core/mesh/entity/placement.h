// Where an entity's own space lies in the world.
#ifndef SKINK_MESH_ENTITY_PLACEMENT_H
#define SKINK_MESH_ENTITY_PLACEMENT_H

#include "skink/entity.h"

enum {
    X,
    Y,
    Z,
    AXES
};

typedef struct triple {
    double at[AXES];
} triple;

static inline triple triple_of(const double xyz[AXES]) {
    return (triple){{xyz[X], xyz[Y], xyz[Z]}};
}

static inline triple moved(triple from, triple by, double steps) {
    return (triple){{from.at[X] + by.at[X] * steps, from.at[Y] + by.at[Y] * steps,
                     from.at[Z] + by.at[Z] * steps}};
}

static inline triple crossed(triple a, triple b) {
    return (triple){{a.at[Y] * b.at[Z] - a.at[Z] * b.at[Y], a.at[Z] * b.at[X] - a.at[X] * b.at[Z],
                     a.at[X] * b.at[Y] - a.at[Y] * b.at[X]}};
}

// An affine map: where it takes each axis, and the origin.
typedef struct placement {
    triple axes[AXES];
    triple origin;
} placement;

triple skink_place_direction(const placement *by, triple direction);
triple skink_place_point(const placement *by, triple point);

// Of no particular length. It stays square to a surface that is stretched.
triple skink_place_normal(const placement *by, triple normal);

placement skink_entity_placement(const skink_entity_desc *desc);
placement skink_box_placement(const placement *entity, const skink_entity_box *box);

// A parallelogram, seen from its front.
typedef struct panel {
    triple top_left;
    triple across;
    triple down;
} panel;

static inline triple point_on(const panel *face, double across, double down) {
    return moved(moved(face->top_left, face->across, across), face->down, down);
}

// A face of a box that is centred on the placement's origin, upright as on a node.
panel skink_box_panel(const placement *by, triple size, skink_face face);

// An upright sprite's quad, which faces its own +Z in slot 0 and -Z in slot 1.
panel skink_upright_panel(const skink_entity_desc *desc, uint32_t slot);

#endif
