// The writer of the vertex layout, for every mesher. It takes Luanti's axes and winding to the
// host's. The surface must have room.
#ifndef SKINK_MESH_VERTICES_H
#define SKINK_MESH_VERTICES_H

#include "base/vec3.h"
#include "skink/light.h"
#include "skink/mesh.h"

#include <string.h>

typedef struct vertex_writer {
    float z_sign;               // -1 in a right-handed space
    uint32_t triangle_order[3]; // of a triangle's corners
} vertex_writer;

static inline vertex_writer writer_for(const skink_mesh_space *space) {
    uint32_t second = space->counter_clockwise ? 2 : 1;
    return (vertex_writer){space->left_handed ? 1 : -1, {0, second, 3 - second}};
}

// Adding zero leaves no negative zero, so that equal values have equal bytes.
static inline vec3 mirrored(const vertex_writer *writer, vec3 v) {
    return (vec3){v.x + 0.0F, v.y + 0.0F, v.z * writer->z_sign + 0.0F};
}

static inline void store(vec3 v, float *values) {
    values[0] = v.x;
    values[1] = v.y;
    values[2] = v.z;
}

static inline void write_position(const vertex_writer *writer, const skink_surface *surface,
                                  size_t vertex, vec3 position) {
    store(mirrored(writer, position), &surface->positions[3 * vertex]);
}

typedef struct tangent_frame {
    vec3 normal;
    vec3 tangent;
    float handedness; // the tangent's w
} tangent_frame;

static inline void write_frames(const vertex_writer *writer, const skink_surface *surface,
                                size_t first, size_t count, tangent_frame frame) {
    float *restrict normals = surface->normals + 3 * first;
    float *restrict tangents = surface->tangents + 4 * first;
    const vec3 normal = mirrored(writer, frame.normal);
    float tangent[4];
    store(mirrored(writer, frame.tangent), tangent);
    tangent[3] = frame.handedness * writer->z_sign; // mirroring an axis turns a cross product round
    for (size_t i = 0; i < count; i++) {
        store(normal, normals + 3 * i);
        memcpy(tangents + 4 * i, tangent, sizeof tangent);
    }
}

// What is not geometry.
typedef struct vertex_values {
    float uv2[2];
    const uint8_t *tint;
    const skink_vertex_light *lights;
    size_t light_step; // from one vertex to the next: 0 lights them alike
    uint8_t freshness;
} vertex_values;

static inline void write_values(const skink_surface *surface, size_t first, size_t count,
                                vertex_values values) {
    float *restrict uv2s = surface->uv2s + 2 * first;
    uint8_t *restrict colors = surface->colors + 4 * first;
    uint8_t *restrict custom0 = surface->custom0 + 4 * first;
    uint8_t *restrict custom2 = surface->custom2 + 4 * first;
    uint32_t tint;
    memcpy(&tint, values.tint, sizeof tint);
    for (size_t i = 0; i < count; i++) {
        const skink_vertex_light *light = &values.lights[i * values.light_step];
        uv2s[2 * i] = values.uv2[0]; // singly: copying a pair that was just written stalls
        uv2s[2 * i + 1] = values.uv2[1];
        memcpy(colors + 4 * i, &tint, sizeof tint);
        memcpy(custom0 + 4 * i, light->custom0, sizeof light->custom0);
        memcpy(custom2 + 4 * i, light->custom2, sizeof light->custom2);
        custom0[4 * i + SKINK_LIGHT_FRESHNESS] = values.freshness;
    }
}

// Adds a triangle, whose `corners` count from the vertex `first`.
static inline void add_triangle(const vertex_writer *writer, skink_surface *surface, uint32_t first,
                                const uint32_t corners[3]) {
    for (int i = 0; i < 3; i++) {
        surface->indices[surface->index_count++] = first + corners[writer->triangle_order[i]];
    }
}

#endif
