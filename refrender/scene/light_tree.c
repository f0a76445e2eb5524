#include "scene/light_tree.h"

#include "scene/shader_types.h"

#include <assert.h>
#include <skink/maths.h>
#include <stdlib.h>

#define MEAN_COSINE 0.5 // of a triangle that may face any way

enum {
    MOST_UNEVEN_LEVELS = 40, // below these a node is halved, which bounds the tree's depth
};

typedef struct light_bounds {
    vec3 low;
    float lamp_power;
    vec3 high;
    float glow_power; // the light that its triangles give at one node, with the noon sun's as 1
} light_bounds;

typedef struct light_node {
    light_bounds sides[2];
    uint32_t left_count;
    float brightest_lamps[2];
    float lamp_reach;
} light_node;

typedef struct box {
    vector low;
    vector high;
} box;

static const box no_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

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

void add_lamp_light(light_list *lights, const skink_lamp *source) {
    local_light added = {NO_TRIANGLE,
                         {source->position, source->position, source->position},
                         source->light,
                         source->level,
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
    return light_count * (sizeof(light_node) + sizeof(light_record));
}

static double area_of(const local_light *light) {
    const vector *at = light->points;
    return length(cross(minus(at[1], at[0]), minus(at[2], at[0]))) / 2;
}

static box box_with(box bounds, const local_light *light) {
    for (int corner = 0; corner < 3; corner++) {
        bounds.low = least_parts(bounds.low, light->points[corner]);
        bounds.high = greatest_parts(bounds.high, light->points[corner]);
    }
    return bounds;
}

// Describes one side of a node, and returns its box.
static box enclose(const local_light *lights, size_t count, int side, light_node *node) {
    box bounds = no_box;
    double lamp_power = 0;
    double glow_power = 0;
    for (const local_light *light = lights; light < lights + count; light++) {
        double as_lamp = light->triangle == NO_TRIANGLE ? luma(light->light) : 0;
        bounds = box_with(bounds, light);
        lamp_power += as_lamp;
        glow_power += luma(light->light) * area_of(light) * MEAN_COSINE / SKINK_PI;
        node->brightest_lamps[side] = fmaxf(node->brightest_lamps[side], (float)as_lamp);
        node->lamp_reach = fmaxf(node->lamp_reach, (float)light->reach);
    }
    node->sides[side] = (light_bounds){to_vec3(bounds.low), (float)lamp_power, to_vec3(bounds.high),
                                       (float)glow_power};
    return bounds;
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

static void sort_along_box(local_light *lights, size_t count, box bounds) {
    vector size = minus(bounds.high, bounds.low);
    vector axis = size.x >= fmax(size.y, size.z) ? (vector){1, 0, 0}
                  : size.z >= size.y             ? (vector){0, 0, 1}
                                                 : (vector){0, 1, 0};
    qsort_r(lights, count, sizeof *lights, compare_along, &axis);
}

static double cost_of(box bounds, size_t count) {
    return length(minus(bounds.high, bounds.low)) * (double)count;
}

// How many of the sorted lights to put on the left, so that most lie in a small box. This cuts
// through the gaps between clusters.
static size_t choose_split(const local_light *lights, size_t count) {
    double *costs = allocate(count, sizeof *costs);
    box left = no_box;
    box right = no_box;
    for (size_t i = 1; i < count; i++) {
        left = box_with(left, &lights[i - 1]);
        right = box_with(right, &lights[count - i]);
        costs[i] += cost_of(left, i);
        costs[count - i] += cost_of(right, i);
    }
    size_t best = count / 2;
    for (size_t i = 1; i < count; i++) {
        best = costs[i] < costs[best] ? i : best;
    }
    free(costs);
    return best;
}

static void write_subtree(local_light *lights, size_t count, box bounds, int level,
                          light_node *nodes) {
    if (count > 1) {
        sort_along_box(lights, count, bounds);
        size_t left = level < MOST_UNEVEN_LEVELS ? choose_split(lights, count) : count / 2;
        light_node node = {.left_count = (uint32_t)left, .lamp_reach = 1};
        write_subtree(lights, left, enclose(lights, left, 0, &node), level + 1, nodes + 1);
        write_subtree(lights + left, count - left, enclose(lights + left, count - left, 1, &node),
                      level + 1, nodes + left);
        *nodes = node;
    }
}

void write_light_tree(light_list *lights, void *bytes) {
    if (lights->count == 0) {
        return;
    }
    box bounds = enclose(lights->items, lights->count, 0, &(light_node){0});
    write_subtree(lights->items, lights->count, bounds, 0, bytes);
    light_record *records = (light_record *)((light_node *)bytes + lights->count);
    for (size_t i = 0; i < lights->count; i++) {
        const local_light *light = &lights->items[i];
        bool is_lamp = light->triangle == NO_TRIANGLE;
        records[i] =
            (light_record){to_vec3(light->points[0]), light->triangle,
                           to_vec3(is_lamp ? light->light : light->points[1]),
                           .third = to_vec3(is_lamp ? splat(light->reach) : light->points[2])};
    }
}
