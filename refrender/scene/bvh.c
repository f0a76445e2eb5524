// Splits by the surface-area heuristic over bins: Wald, "On fast Construction of SAH-based Bounding
// Volume Hierarchies" (2007). The tree's shape decides how fast a ray is, never what it meets.
#include "scene/bvh.h"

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

static void enclose_padded(box *outer, vec3 point) {
    const float pad = BOX_PADDING_NODES;
    enclose(outer, &(box){{point.x - pad, point.y - pad, point.z - pad},
                          {point.x + pad, point.y + pad, point.z + pad}});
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

shadow_casters find_shadow_casters(const triangle_list *triangles, const unseen_list *unseen,
                                   const uint8_t *owners) {
    // Blended triangles come last, and few cast a shadow.
    const uint32_t idle = TRIANGLE_BLENDED | TRIANGLE_CASTS_NO_SHADOW;
    uint32_t count = (uint32_t)triangles->count;
    while (count > 0 && (triangles->items[count - 1].flags & idle) == idle) {
        count--;
    }
    return (shadow_casters){triangles, unseen, owners, count, count + (uint32_t)unseen->count};
}

static tree_triangle caster_at(const shadow_casters *casters, uint32_t index) {
    if (index < casters->listed_count) {
        const scene_triangle *listed = &casters->triangles->items[index];
        return (tree_triangle){
            to_vec3(triangle_corner(listed, 0)), index, to_vec3(triangle_corner(listed, 1)),
            (listed->flags & ~TRIANGLE_LAYER_MASK) | (casters->owners ? casters->owners[index] : 0),
            to_vec3(triangle_corner(listed, 2))};
    }
    const unseen_triangle *unseen = &casters->unseen->items[index - casters->listed_count];
    return (tree_triangle){to_vec3(vector_from_floats(unseen->corners[0])),
                           (uint32_t)casters->triangles->count + unseen->facing,
                           to_vec3(vector_from_floats(unseen->corners[1])),
                           unseen->holds_lamp ? TRIANGLE_HOLDS_LAMP : 0,
                           to_vec3(vector_from_floats(unseen->corners[2]))};
}

static bool is_same_point(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool has_corner(const tree_triangle *triangle, vec3 point) {
    return is_same_point(triangle->first, point) || is_same_point(triangle->second, point) ||
           is_same_point(triangle->third, point);
}

// Takes the triangle at `index`, and the next too if the two make a quad. Returns how many.
static uint32_t take_leaf(const shadow_casters *casters, uint32_t index, tree_triangle pair[2]) {
    pair[0] = caster_at(casters, index);
    if (index + 1 < casters->count) {
        pair[1] = caster_at(casters, index + 1);
        int shared_corners = has_corner(pair, pair[1].first) + has_corner(pair, pair[1].second) +
                             has_corner(pair, pair[1].third);
        pair[0].shares_leaf = shared_corners == 2;
    }
    return 1 + pair[0].shares_leaf;
}

tree_size measure_shadow_tree(const shadow_casters *casters) {
    uint32_t leaves = 0;
    tree_triangle pair[2];
    for (uint32_t index = 0; index < casters->count; index += take_leaf(casters, index, pair)) {
        leaves++;
    }
    uint32_t nodes = leaves > 0 ? 2 * leaves - 1 : 1;
    return (tree_size){nodes, nodes * sizeof(tree_node) + casters->count * sizeof(tree_triangle)};
}

void write_shadow_tree(const shadow_casters *casters, tree_size size, void *bytes) {
    tree_builder builder = {bytes};
    tree_triangle *records = (tree_triangle *)(builder.nodes + size.nodes);
    subtree whole = {allocate((size.nodes + 1) / 2, sizeof *whole.items)};
    for (uint32_t index = 0; index < casters->count;) {
        leaf added = {empty_box, size.nodes * TREE_NODE_TEXELS + index * TREE_TRIANGLE_TEXELS};
        tree_triangle pair[2];
        for (uint32_t i = 0, count = take_leaf(casters, index, pair); i < count; i++) {
            enclose_padded(&added.bounds, pair[i].first);
            enclose_padded(&added.bounds, pair[i].second);
            enclose_padded(&added.bounds, pair[i].third);
            records[index++] = pair[i];
        }
        whole.items[whole.count++] = added;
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
