// An entity's mesh while it is being made. After a failure, additions do nothing.
#ifndef SKINK_MESH_ENTITY_SKETCH_H
#define SKINK_MESH_ENTITY_SKETCH_H

#include "mesh/entity/placement.h"

typedef struct sketch {
    const skink_host *host;
    const skink_entity_desc *desc;
    skink_error *error;
    skink_status status;
    placement entity;
    skink_entity_mesh mesh;
    size_t face_capacity;
    size_t vertex_capacity;
} sketch;

// The vertices that follow belong to it. A face that gets none is dropped.
void skink_sketch_face(sketch *made, uint32_t slot, skink_finish finish, bool on_wall);

void skink_sketch_vertex(sketch *made, dvec3 position, dvec3 normal, double u, double v);

// Part of a panel, from 0 to 1 across and down it.
typedef struct patch {
    double left, top, right, bottom;
} patch;

#define WHOLE_PANEL ((patch){0, 0, 1, 1})
#define WHOLE_IMAGE ((skink_uv_rect){0, 0, 1, 1})

// `shown` is what the whole panel would show.
void skink_sketch_quad(sketch *made, const panel *face, patch part, skink_uv_rect shown);

// The visuals that have files of their own.
void skink_sketch_item(sketch *made);
void skink_sketch_model(sketch *made);
void skink_sketch_plate_side(sketch *made, uint32_t slot, skink_uv_rect shown);

#endif
