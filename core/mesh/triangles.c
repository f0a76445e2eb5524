// Any triangles into a surface: the change of axes, and the tangent frames that their UVs imply.
#include "base/error.h"
#include "base/memory.h"
#include "mesh/surface.h"
#include "mesh/vertices.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

// Sums over the triangles that share a vertex, in Luanti's axes.
typedef struct frame {
    dvec3 normal;
    dvec3 along_u;
    dvec3 along_v;
} frame;

// Rounded to float here, so that a mesh moved along with its origin keeps every bit.
static dvec3 local_position(const skink_vertex *vertex, const skink_mesh_space *space) {
    return (dvec3){{(float)(vertex->position[0] - space->origin[0]),
                    (float)(vertex->position[1] - space->origin[1]),
                    (float)(vertex->position[2] - space->origin[2])}};
}

static void add_triangle_frame(const skink_vertex *vertices, const uint32_t corners[3],
                               const skink_mesh_space *space, frame *frames) {
    const skink_vertex *first = &vertices[corners[0]];
    dvec3 edges[2];
    double du[2];
    double dv[2];
    for (int i = 0; i < 2; i++) {
        const skink_vertex *other = &vertices[corners[i + 1]];
        edges[i] = dvec3_moved(local_position(other, space), local_position(first, space), -1);
        du[i] = (double)other->uv[0] - first->uv[0];
        dv[i] = (double)other->uv[1] - first->uv[1];
    }
    double mirror = du[0] * dv[1] - du[1] * dv[0] < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        frame *sum = &frames[corners[i]];
        sum->normal = dvec3_moved(sum->normal, dvec3_cross(edges[0], edges[1]), 1);
        sum->along_u = dvec3_moved(sum->along_u, edges[0], dv[1] * mirror);
        sum->along_u = dvec3_moved(sum->along_u, edges[1], -dv[0] * mirror);
        sum->along_v = dvec3_moved(sum->along_v, edges[0], -du[1] * mirror);
        sum->along_v = dvec3_moved(sum->along_v, edges[1], du[0] * mirror);
    }
}

// For a face whose UVs do not vary.
static dvec3 any_perpendicular(dvec3 normal) {
    return dvec3_unit_or(dvec3_cross(normal, (dvec3){{0, 1, 0}}), (dvec3){{1, 0, 0}});
}

static vec3 narrowed(dvec3 v) {
    return (vec3){(float)v.x, (float)v.y, (float)v.z};
}

static void append_vertex(const skink_vertex *vertex, const frame *sum,
                          const skink_triangles *triangles, const skink_mesh_space *space,
                          skink_surface *surface) {
    dvec3 stated = {{vertex->normal[0], vertex->normal[1], vertex->normal[2]}};
    dvec3 normal = dvec3_unit_or(stated, dvec3_unit_or(sum->normal, (dvec3){{0, 1, 0}}));
    dvec3 flattened = dvec3_moved(sum->along_u, normal, -dvec3_dot(sum->along_u, normal));
    dvec3 tangent = dvec3_unit_or(flattened, any_perpendicular(normal));
    bool points_up = dvec3_dot(dvec3_cross(normal, tangent), sum->along_v) < 0;
    skink_vertex_light light;
    memcpy(light.custom0, vertex->custom0, sizeof light.custom0);
    memcpy(light.custom2, vertex->custom2, sizeof light.custom2);

    const vertex_writer writer = writer_for(space);
    size_t at = surface->vertex_count++;
    write_position(&writer, surface, at, narrowed(local_position(vertex, space)));
    write_frames(&writer, surface, at, 1,
                 (tangent_frame){narrowed(normal), narrowed(tangent), points_up ? 1 : -1});
    memcpy(&surface->uvs[2 * at], vertex->uv, sizeof vertex->uv);
    write_values(surface, at, 1,
                 (vertex_values){{(float)triangles->layer, (float)triangles->block_id},
                                 vertex->color,
                                 &light,
                                 0,
                                 light.custom0[SKINK_LIGHT_FRESHNESS]});
}

// As it is stored: a position that is finite as a double need not be so as a float.
static bool is_finite(const skink_vertex *v) {
    return fabs(v->position[0]) <= FLT_MAX && fabs(v->position[1]) <= FLT_MAX &&
           fabs(v->position[2]) <= FLT_MAX &&
           isfinite((double)v->normal[0] + v->normal[1] + v->normal[2] + v->uv[0] + v->uv[1]);
}

static skink_status validate(const skink_triangles *triangles, skink_error *error) {
    if (triangles->index_count % 3 != 0) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT, "%" PRIu32 " indices are not whole triangles",
                          triangles->index_count);
    }
    for (uint32_t i = 0; i < triangles->index_count; i++) {
        if (triangles->indices[i] >= triangles->vertex_count) {
            return SKINK_FAIL(error, SKINK_ERROR_INPUT,
                              "index %" PRIu32 " is past the last of %" PRIu32 " vertices",
                              triangles->indices[i], triangles->vertex_count);
        }
    }
    for (uint32_t i = 0; i < triangles->vertex_count; i++) {
        if (!is_finite(&triangles->vertices[i])) {
            return SKINK_FAIL(error, SKINK_ERROR_INPUT, "vertex %" PRIu32 " is not finite", i);
        }
    }
    return SKINK_OK;
}

static void append(const skink_triangles *triangles, const skink_mesh_space *space, frame *frames,
                   skink_surface *surface) {
    const vertex_writer writer = writer_for(space);
    for (uint32_t i = 0; i < triangles->index_count; i += 3) {
        add_triangle_frame(triangles->vertices, &triangles->indices[i], space, frames);
        add_triangle(&writer, surface, surface->vertex_count, &triangles->indices[i]);
    }
    for (uint32_t i = 0; i < triangles->vertex_count; i++) {
        append_vertex(&triangles->vertices[i], &frames[i], triangles, space, surface);
    }
}

skink_status skink_surface_add(const skink_host *host, const skink_mesh_space *space,
                               const skink_triangles *triangles, skink_surface *surface,
                               skink_error *error) {
    skink_status status = validate(triangles, error);
    if (status != SKINK_OK) {
        return status;
    }
    frame *frames = skink_allocate_zeroed(host, triangles->vertex_count, sizeof *frames, error);
    if (!frames) {
        return SKINK_ERROR_MEMORY;
    }
    status = skink_surface_reserve(host, surface, triangles->vertex_count, triangles->index_count,
                                   error);
    if (status == SKINK_OK) {
        append(triangles, space ? space : &(skink_mesh_space){0}, frames, surface);
    }
    skink_release(host, frames);
    return status;
}
