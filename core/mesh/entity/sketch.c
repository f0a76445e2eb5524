#include "mesh/entity/sketch.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    MAX_ENTITY_VERTICES = 1 << 22
};

void skink_sketch_face(sketch *made, uint32_t slot, skink_finish finish, bool on_wall) {
    skink_entity_mesh *mesh = &made->mesh;
    if (made->status != SKINK_OK) {
        return;
    }
    skink_entity_face *faces = skink_reserve(made->host, mesh->faces, &made->face_capacity,
                                             mesh->face_count + 1, sizeof *faces, made->error);
    if (!faces) {
        made->status = SKINK_ERROR_MEMORY;
        return;
    }
    mesh->faces = faces;
    faces[mesh->face_count++] =
        (skink_entity_face){.bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY},
                            .slot = slot,
                            .finish = made->desc->blended ? SKINK_FINISH_PLAIN : finish,
                            .on_wall = on_wall};
}

static skink_status make_room_for_vertex(sketch *made) {
    skink_entity_mesh *mesh = &made->mesh;
    if (mesh->vertex_count == MAX_ENTITY_VERTICES) {
        return SKINK_FAIL(made->error, SKINK_ERROR_LIMIT,
                          "an entity is past the limit of %d vertices", MAX_ENTITY_VERTICES);
    }
    skink_vertex *vertices = skink_reserve(made->host, mesh->vertices, &made->vertex_capacity,
                                           mesh->vertex_count + 1, sizeof *vertices, made->error);
    mesh->vertices = vertices ? vertices : mesh->vertices;
    return vertices ? SKINK_OK : SKINK_ERROR_MEMORY;
}

void skink_sketch_vertex(sketch *made, dvec3 position, dvec3 normal, double u, double v) {
    if (made->status == SKINK_OK) {
        made->status = make_room_for_vertex(made);
    }
    if (made->status != SKINK_OK) {
        return;
    }
    double length = dvec3_length(normal);
    skink_vertex vertex = {.uv = {(float)u, (float)v}};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        vertex.position[axis] = position.at[axis];
        vertex.normal[axis] = length > 0 ? (float)(normal.at[axis] / length) : 0;
    }
    if (!isfinite(position.x + position.y + position.z + length + vertex.uv[0] + vertex.uv[1])) {
        made->status = SKINK_FAIL(made->error, SKINK_ERROR_INPUT, "a vertex is not finite");
        return;
    }
    skink_vertex_light light = made->desc->light ? *made->desc->light : skink_light_neutral();
    memset(vertex.color, UINT8_MAX, sizeof vertex.color);
    memcpy(vertex.custom0, light.custom0, sizeof vertex.custom0);
    memcpy(vertex.custom2, light.custom2, sizeof vertex.custom2);
    made->mesh.vertices[made->mesh.vertex_count++] = vertex;

    skink_entity_face *face = &made->mesh.faces[made->mesh.face_count - 1];
    skink_uv_rect was = face->bounds;
    face->bounds = (skink_uv_rect){fminf(was.left, vertex.uv[0]), fminf(was.top, vertex.uv[1]),
                                   fmaxf(was.right, vertex.uv[0]), fmaxf(was.bottom, vertex.uv[1])};
    face->triangles.vertex_count++;
}

void skink_sketch_quad(sketch *made, const panel *face, patch part, skink_uv_rect shown) {
    const double corners[][2] = {{part.left, part.top},     {part.right, part.top},
                                 {part.right, part.bottom}, {part.right, part.bottom},
                                 {part.left, part.bottom},  {part.left, part.top}};
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++) {
        double across = corners[i][0];
        double down = corners[i][1];
        skink_sketch_vertex(made, point_on(face, across, down),
                            dvec3_cross(face->across, face->down),
                            shown.left * (1 - across) + shown.right * across,
                            shown.top * (1 - down) + shown.bottom * down);
    }
}
