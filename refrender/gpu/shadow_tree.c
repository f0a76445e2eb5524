// Splits by the surface-area heuristic over bins: Wald, "On fast Construction of SAH-based Bounding
// Volume Hierarchies" (2007). The tree's shape decides how fast a ray is, never what it meets.
#include "gpu/shadow_tree.h"

#include "support/parallel.h"

#include <float.h>
#include <stdlib.h>

#define BOX_PADDING_NODES (1.0F / 1024)

enum {
    BINS = 8,
    SERIAL_LEVELS = 5,       // the subtrees below these are built in parallel
    MOST_UNEVEN_LEVELS = 64, // below this, splits are even, which bounds the recursion
};

typedef struct box {
    float low[3];
    float high[3];
} box;

typedef struct leaf {
    box bounds;
    uint32_t texel;
} leaf;

// A subtree of n leaves has 2n - 1 nodes, so its place is known before it is built.
typedef struct subtree {
    leaf *items;
    uint32_t count;
    uint32_t root;
    int level;
} subtree;

typedef struct tree_builder {
    tree_node *nodes;
    LIST(subtree) deferred;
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

static void try_axis(const leaf *items, uint32_t count, const box *all, int axis, split *best) {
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

// Moves the left side's leaves to the front, and counts them.
static uint32_t partition(leaf *items, uint32_t count, const box *all, int level) {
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
            leaf moved = items[i];
            items[i] = items[left_count];
            items[left_count++] = moved;
        }
    }
    return left_count;
}

static void add_subtree(tree_builder *builder, subtree tree);

static void add_node(tree_builder *builder, subtree tree) {
    box all = empty_box;
    for (uint32_t i = 0; i < tree.count; i++) {
        enclose(&all, &tree.items[i].bounds);
    }
    builder->nodes[tree.root] = (tree_node){{all.low[0], all.low[1], all.low[2]},
                                            tree.root + 2 * tree.count - 1,
                                            {all.high[0], all.high[1], all.high[2]},
                                            tree.count == 1 ? tree.items[0].texel : 0};
    if (tree.count > 1) {
        uint32_t left = partition(tree.items, tree.count, &all, tree.level);
        add_subtree(builder, (subtree){tree.items, left, tree.root + 1, tree.level + 1});
        add_subtree(builder, (subtree){tree.items + left, tree.count - left, tree.root + 2 * left,
                                       tree.level + 1});
    }
}

static void add_subtree(tree_builder *builder, subtree tree) {
    if (tree.level == SERIAL_LEVELS) {
        LIST_APPEND(&builder->deferred, tree);
    } else {
        add_node(builder, tree);
    }
}

static void add_deferred(void *context, size_t index) {
    tree_builder *builder = context;
    add_node(builder, builder->deferred.items[index]);
}

static bool starts_quad(const triangle_list *triangles, uint32_t id, uint32_t count) {
    const scene_triangle *first = &triangles->items[id];
    if (id + 1 == count || first[1].surface != first->surface) {
        return false;
    }
    int shared_corners = 0;
    for (int i = 0; i < 3 * 3; i++) {
        shared_corners += first->indices[i / 3] == first[1].indices[i % 3];
    }
    return shared_corners == 2;
}

tree_size measure_shadow_tree(const triangle_list *triangles) {
    // Blended triangles, which cast no shadow, come last.
    uint32_t count = 0;
    while (count < triangles->count && !(triangles->items[count].flags & TRIANGLE_BLENDED)) {
        count++;
    }
    uint32_t leaves = 0;
    for (uint32_t id = 0; id < count; id += 1 + starts_quad(triangles, id, count)) {
        leaves++;
    }
    uint32_t nodes = leaves > 0 ? 2 * leaves - 1 : 1;
    return (tree_size){nodes, count, nodes * sizeof(tree_node) + count * sizeof(tree_triangle)};
}

void write_shadow_tree(const triangle_list *triangles, void *bytes) {
    tree_size size = measure_shadow_tree(triangles);
    tree_builder builder = {bytes};
    tree_triangle *records = (tree_triangle *)(builder.nodes + size.nodes);
    subtree whole = {allocate((size.nodes + 1) / 2, sizeof *whole.items)};
    bool ends_quad = false;
    for (uint32_t id = 0; id < size.triangles; id++) {
        if (!ends_quad) {
            uint32_t texel = size.nodes * TREE_NODE_TEXELS + id * TREE_TRIANGLE_TEXELS;
            whole.items[whole.count++] = (leaf){empty_box, texel};
        }
        const scene_triangle *triangle = &triangles->items[id];
        box bounds = padded_bounds(triangle);
        enclose(&whole.items[whole.count - 1].bounds, &bounds);
        ends_quad = !ends_quad && starts_quad(triangles, id, size.triangles);
        records[id] = (tree_triangle){to_vec3(triangle_corner(triangle, 0)), id,
                                      to_vec3(triangle_corner(triangle, 1)), triangle->flags,
                                      to_vec3(triangle_corner(triangle, 2)), ends_quad};
    }
    if (whole.count > 0) {
        add_subtree(&builder, whole);
        parallel_for(builder.deferred.count, add_deferred, &builder);
    } else {
        builder.nodes[0] = (tree_node){.skip = 1};
    }
    free(builder.deferred.items);
    free(whole.items);
}
