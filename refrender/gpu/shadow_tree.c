// Splits by the surface-area heuristic over bins: Wald, "On fast Construction of SAH-based Bounding
// Volume Hierarchies" (2007). The tree's shape decides how fast a ray is, never what it meets.
#include "gpu/shadow_tree.h"

#include <float.h>
#include <stdlib.h>

#define BOX_PADDING_NODES (1.0F / 1024)

enum {
    BINS = 8,
    MOST_UNEVEN_LEVELS = 64, // below this, splits are even, which bounds the recursion
};

typedef struct box {
    float low[3];
    float high[3];
} box;

typedef struct bounded_triangle {
    box bounds;
    uint32_t id;
} bounded_triangle;

typedef struct tree_builder {
    const triangle_list *source;
    tree_node *nodes;
    tree_triangle *leaves;
    uint32_t first_leaf_texel;
    uint32_t node_count;
    uint32_t leaf_count;
} tree_builder;

typedef struct split {
    int axis;
    int first_right_bin;
    float cost;
} split;

static const box empty_box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static void enclose(box *outer, const box *inner) {
    for (int axis = 0; axis < 3; axis++) {
        outer->low[axis] =
            inner->low[axis] < outer->low[axis] ? inner->low[axis] : outer->low[axis];
        outer->high[axis] =
            inner->high[axis] > outer->high[axis] ? inner->high[axis] : outer->high[axis];
    }
}

static float half_area(const box *b) {
    float x = b->high[0] - b->low[0];
    float y = b->high[1] - b->low[1];
    float z = b->high[2] - b->low[2];
    return x * y + y * z + z * x;
}

static box padded_bounds(const scene_triangle *triangle) {
    box bounds = empty_box;
    for (int corner = 0; corner < 3; corner++) {
        vec3 low = to_vec3(minus(triangle_corner(triangle, corner), splat(BOX_PADDING_NODES)));
        vec3 high = to_vec3(plus(triangle_corner(triangle, corner), splat(BOX_PADDING_NODES)));
        enclose(&bounds, &(box){{low.x, low.y, low.z}, {high.x, high.y, high.z}});
    }
    return bounds;
}

static int bin_of(const box *item, const box *all, int axis) {
    float centre = 0.5F * (item->low[axis] + item->high[axis]);
    float bin = (centre - all->low[axis]) / (all->high[axis] - all->low[axis]) * BINS;
    return bin < BINS ? (int)bin : BINS - 1;
}

static void try_axis(const bounded_triangle *items, uint32_t count, const box *all, int axis,
                     split *best) {
    box bins[BINS];
    uint32_t counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++) {
        bins[bin] = empty_box;
    }
    for (uint32_t i = 0; i < count; i++) {
        int bin = bin_of(&items[i].bounds, all, axis);
        enclose(&bins[bin], &items[i].bounds);
        counts[bin]++;
    }
    box from_bin[BINS + 1] = {[BINS] = empty_box};
    for (int bin = BINS - 1; bin > 0; bin--) {
        from_bin[bin] = from_bin[bin + 1];
        enclose(&from_bin[bin], &bins[bin]);
    }
    box left = empty_box;
    uint32_t left_count = 0;
    for (int bin = 1; bin < BINS; bin++) {
        enclose(&left, &bins[bin - 1]);
        left_count += counts[bin - 1];
        if (left_count > 0 && left_count < count) {
            float cost = half_area(&left) * (float)left_count +
                         half_area(&from_bin[bin]) * (float)(count - left_count);
            *best = cost < best->cost ? (split){axis, bin, cost} : *best;
        }
    }
}

// Moves the left side's triangles to the front, and counts them.
static uint32_t partition(bounded_triangle *items, uint32_t count, const box *all, int level) {
    split best = {.axis = -1, .cost = FLT_MAX};
    for (int axis = 0; axis < 3 && count > 2 && level < MOST_UNEVEN_LEVELS; axis++) {
        try_axis(items, count, all, axis, &best);
    }
    if (best.axis < 0) {
        return count / 2;
    }
    uint32_t left_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bin_of(&items[i].bounds, all, best.axis) < best.first_right_bin) {
            bounded_triangle moved = items[i];
            items[i] = items[left_count];
            items[left_count++] = moved;
        }
    }
    return left_count;
}

static uint32_t add_leaf(tree_builder *builder, uint32_t id) {
    const scene_triangle *triangle = &builder->source->items[id];
    builder->leaves[builder->leaf_count] = (tree_triangle){
        to_vec3(triangle_corner(triangle, 0)), id, to_vec3(triangle_corner(triangle, 1)),
        triangle->flags, to_vec3(triangle_corner(triangle, 2))};
    return builder->first_leaf_texel + TREE_TRIANGLE_TEXELS * builder->leaf_count++;
}

static void add_subtree(tree_builder *builder, bounded_triangle *items, uint32_t count, int level) {
    box all = count > 0 ? empty_box : (box){0};
    for (uint32_t i = 0; i < count; i++) {
        enclose(&all, &items[i].bounds);
    }
    uint32_t index = builder->node_count++;
    uint32_t leaf = count == 1 ? add_leaf(builder, items[0].id) : 0;
    if (count > 1) {
        uint32_t left_count = partition(items, count, &all, level);
        add_subtree(builder, items, left_count, level + 1);
        add_subtree(builder, items + left_count, count - left_count, level + 1);
    }
    builder->nodes[index] = (tree_node){{all.low[0], all.low[1], all.low[2]},
                                        builder->node_count,
                                        {all.high[0], all.high[1], all.high[2]},
                                        leaf};
}

tree_size measure_shadow_tree(const triangle_list *triangles) {
    // Blended triangles, which cast no shadow, come last.
    uint32_t count = 0;
    while (count < triangles->count && !(triangles->items[count].flags & TRIANGLE_BLENDED)) {
        count++;
    }
    uint32_t nodes = count > 0 ? 2 * count - 1 : 1;
    return (tree_size){nodes, count, nodes * sizeof(tree_node) + count * sizeof(tree_triangle)};
}

void write_shadow_tree(const triangle_list *triangles, void *bytes) {
    tree_size size = measure_shadow_tree(triangles);
    bounded_triangle *items = allocate(size.triangles, sizeof *items);
    for (uint32_t id = 0; id < size.triangles; id++) {
        items[id] = (bounded_triangle){padded_bounds(&triangles->items[id]), id};
    }
    tree_node *nodes = bytes;
    tree_builder builder = {triangles, nodes, (tree_triangle *)(nodes + size.nodes),
                            size.nodes * TREE_NODE_TEXELS};
    add_subtree(&builder, items, size.triangles, 0);
    free(items);
}
