#include "scene/light_tree.h"

#include "scene/shader_types.h"

#include <assert.h>
#include <skink/maths.h>
#include <stdlib.h>

#define MEAN_COSINE 0.5 // of a triangle that may face any way

typedef struct light_node {
    vec3 centre;
    float radius;
    float lamp_power;
    float lamp_reach;
    float glow_power; // the light that its triangles give at one node, with the noon sun's as 1
    float unused;
} light_node;

typedef struct light_record {
    vec3 first;
    uint32_t triangle;
    vec3 second;
    float unused;
    vec3 third;
    float also_unused;
} light_record;

static_assert(sizeof(light_node) == LIGHT_NODE_TEXELS * sizeof(float[4]) &&
                  sizeof(light_record) == LIGHT_TEXELS * sizeof(float[4]),
              "see interface.h");

void add_lamp_light(light_list *lights, const lit_lamp *source) {
    local_light added = {NO_TRIANGLE,
                         {source->position, source->position, source->position},
                         source->light,
                         source->reach,
                         lights->count};
    LIST_APPEND(lights, added);
}

void add_triangle_light(light_list *lights, const triangle_list *triangles, uint32_t id,
                        vector emission) {
    local_light added = {id, .light = emission, .order = lights->count};
    for (int corner = 0; corner < 3; corner++) {
        added.points[corner] = triangle_corner(&triangles->items[id], corner);
    }
    LIST_APPEND(lights, added);
}

size_t light_tree_bytes(size_t light_count) {
    return light_count == 0
               ? 0
               : (2 * light_count - 1) * sizeof(light_node) + light_count * sizeof(light_record);
}

static double area_of(const local_light *light) {
    const vector *at = light->points;
    return length(cross(minus(at[1], at[0]), minus(at[2], at[0]))) / 2;
}

// `size` receives that of their box.
static light_node enclose(const local_light *lights, size_t count, vector *size) {
    vector low = splat(INFINITY);
    vector high = splat(-INFINITY);
    double lamp_power = 0;
    double glow_power = 0;
    double reach = 1;
    for (const local_light *light = lights; light < lights + count; light++) {
        for (int corner = 0; corner < 3; corner++) {
            low = least_parts(low, light->points[corner]);
            high = greatest_parts(high, light->points[corner]);
        }
        lamp_power += light->triangle == NO_TRIANGLE ? luma(light->light) : 0;
        glow_power += luma(light->light) * area_of(light) * MEAN_COSINE / SKINK_PI;
        reach = fmax(reach, light->reach);
    }
    *size = minus(high, low);
    return (light_node){to_vec3(between(low, high, 0.5)), (float)(length(*size) / 2),
                        (float)lamp_power, (float)reach, (float)glow_power};
}

static double place_along(const local_light *light, const vector *axis) {
    return dot(plus(plus(light->points[0], light->points[1]), light->points[2]), *axis);
}

static int compare_along(const void *left, const void *right, void *axis) {
    const local_light *a = left;
    const local_light *b = right;
    double gap = place_along(a, axis) - place_along(b, axis);
    return gap < 0 || (gap == 0 && a->order < b->order) ? -1 : 1;
}

static void write_subtree(local_light *lights, size_t count, light_node *nodes) {
    vector size;
    *nodes = enclose(lights, count, &size);
    if (count > 1) {
        vector axis = size.x >= fmax(size.y, size.z) ? (vector){1, 0, 0}
                      : size.z >= size.y             ? (vector){0, 0, 1}
                                                     : (vector){0, 1, 0};
        qsort_r(lights, count, sizeof *lights, compare_along, &axis);
        size_t left = count / 2;
        write_subtree(lights, left, nodes + 1);
        write_subtree(lights + left, count - left, nodes + 2 * left);
    }
}

void write_light_tree(light_list *lights, void *bytes) {
    if (lights->count == 0) {
        return;
    }
    write_subtree(lights->items, lights->count, bytes);
    light_record *records = (light_record *)((light_node *)bytes + 2 * lights->count - 1);
    for (size_t i = 0; i < lights->count; i++) {
        const local_light *light = &lights->items[i];
        bool is_lamp = light->triangle == NO_TRIANGLE;
        records[i] =
            (light_record){to_vec3(light->points[0]), light->triangle,
                           to_vec3(is_lamp ? light->light : light->points[1]),
                           .third = to_vec3(is_lamp ? splat(light->reach) : light->points[2])};
    }
}
