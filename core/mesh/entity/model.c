// A model in its rest pose, sorted into faces. Loaders may repeat a vertex for each triangle, so
// two vertices count as one where they agree in position, normal and UV.
#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "mesh/entity/sketch.h"

#include <string.h>

enum {
    KEY_WORDS = sizeof(skink_model_vertex) / sizeof(uint32_t),
    NO_MORE = 0, // ends a face's chain: the first triangle never follows another
};

typedef struct corner {
    uint32_t key[KEY_WORDS];
    uint32_t triangle;
} corner;

typedef struct membership {
    uint32_t leader; // an earlier triangle of its face, or itself
    uint32_t next;
} membership;

static corner corner_of(const skink_model_vertex *vertex, uint32_t triangle) {
    const uint32_t negative_zero = UINT32_C(1) << 31;
    corner made = {.triangle = triangle};
    memcpy(made.key, vertex, sizeof made.key);
    for (int i = 0; i < KEY_WORDS; i++) {
        made.key[i] = made.key[i] == negative_zero ? 0 : made.key[i];
    }
    return made;
}

static int compare_corners(const void *a, const void *b) {
    return memcmp(((const corner *)a)->key, ((const corner *)b)->key, sizeof((corner *)0)->key);
}

static uint32_t first_of_face(membership *triangles, uint32_t triangle) {
    while (triangles[triangle].leader != triangle) {
        triangles[triangle].leader = triangles[triangles[triangle].leader].leader;
        triangle = triangles[triangle].leader;
    }
    return triangle;
}

// Chains each face's triangles in order, from its first.
static void find_faces(const skink_model_part *part, corner *corners, membership *triangles) {
    for (uint32_t i = 0; i < part->index_count; i++) {
        corners[i] = corner_of(&part->vertices[part->indices[i]], i / 3);
        triangles[i / 3] = (membership){i / 3, NO_MORE};
    }
    skink_sort(corners, part->index_count, sizeof *corners, compare_corners);
    for (uint32_t i = 1; i < part->index_count; i++) {
        if (compare_corners(&corners[i - 1], &corners[i]) == 0) {
            uint32_t a = first_of_face(triangles, corners[i - 1].triangle);
            uint32_t b = first_of_face(triangles, corners[i].triangle);
            triangles[a > b ? a : b].leader = a > b ? b : a;
        }
    }
    for (uint32_t triangle = part->index_count / 3; triangle-- > 0;) {
        uint32_t first = first_of_face(triangles, triangle);
        if (first != triangle) {
            triangles[triangle].next = triangles[first].next;
            triangles[first].next = triangle;
        }
    }
}

static void sketch_triangle(sketch *made, const skink_model_part *part, uint32_t triangle) {
    for (uint32_t i = 3 * triangle; i < 3 * triangle + 3; i++) {
        const skink_model_vertex *v = &part->vertices[part->indices[i]];
        dvec3 position = {{v->position[AXIS_X], v->position[AXIS_Y], v->position[AXIS_Z]}};
        dvec3 normal = {{v->normal[AXIS_X], v->normal[AXIS_Y], v->normal[AXIS_Z]}};
        skink_sketch_vertex(made, skink_place_point(&made->entity, position),
                            skink_place_normal(&made->entity, normal), v->uv[0], v->uv[1]);
    }
}

static void sketch_faces(sketch *made, const skink_model_part *part, const membership *triangles) {
    for (uint32_t first = 0; first < part->index_count / 3; first++) {
        if (triangles[first].leader != first) {
            continue;
        }
        skink_sketch_face(made, part->tile, SKINK_FINISH_CARVED, false);
        sketch_triangle(made, part, first);
        for (uint32_t i = triangles[first].next; i != NO_MORE; i = triangles[i].next) {
            sketch_triangle(made, part, i);
        }
    }
}

static bool is_sound(const skink_model_part *part) {
    bool sound = part->index_count % 3 == 0;
    for (uint32_t i = 0; i < part->index_count; i++) {
        sound &= part->indices[i] < part->vertex_count;
    }
    return sound;
}

static void sketch_part(sketch *made, const skink_model_part *part) {
    if (!is_sound(part)) {
        made->status = SKINK_FAIL(made->error, SKINK_ERROR_INPUT,
                                  "a model's indices are not whole triangles of its vertices");
        return;
    }
    corner *corners = skink_allocate(made->host, part->index_count, sizeof *corners, made->error);
    membership *triangles =
        skink_allocate_zeroed(made->host, part->index_count / 3, sizeof *triangles, made->error);
    if (corners && triangles) {
        find_faces(part, corners, triangles);
        sketch_faces(made, part, triangles);
    } else {
        made->status = SKINK_ERROR_MEMORY;
    }
    skink_release(made->host, corners);
    skink_release(made->host, triangles);
}

void skink_sketch_model(sketch *made) {
    const skink_model *model = made->desc->model;
    if (!model) {
        made->status = SKINK_FAIL(made->error, SKINK_ERROR_ARGUMENT, "a mesh needs a model");
        return;
    }
    for (size_t i = 0; i < model->part_count && made->status == SKINK_OK; i++) {
        sketch_part(made, &model->parts[i]);
    }
}
