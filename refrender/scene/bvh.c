// Each node is cut in half across its longest side, which among voxels serves as well as the
// surface-area heuristic. The tree's shape decides how fast a ray is, never what it meets.
#include "scene/bvh.h"

#include "support/parallel.h"

#include <stdlib.h>
#include <sys/param.h>

#define BOX_PADDING_NODES (1.0 / 1024)
#define LEAST_PADDING_STEPS (1.0 / 32) // more than a ray's origin is rounded by
#define FINEST_STEP_NODES 0x1p-20

enum {
    SERIAL_LEVELS = 5, // the subtrees below these are built in parallel
    MOST_STEPS = UINT16_MAX,
    LEAVES_A_RELEASE = 1 << 18,
};

// A subtree of n leaves has 2n - 1 nodes, so its place is known before it is built.
typedef struct subtree {
    tree_node *leaves;
    uint32_t count;
    uint32_t root;
    int level;
} subtree;

typedef struct tree_builder {
    tree_node *nodes;
    bool is_reversed[3]; // the high side of a cut comes first
    LIST(subtree) deferred;
} tree_builder;

// Twice its middle.
static uint32_t place_of(const tree_node *leaf, int axis) {
    return (uint32_t)leaf->spans[axis].low + leaf->spans[axis].high;
}

// Moves the first side's leaves to the front, and counts them.
static uint32_t partition(const tree_builder *builder, subtree tree) {
    uint32_t least[3] = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
    uint32_t most[3] = {0};
    for (uint32_t i = 0; i < tree.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            least[axis] = MIN(least[axis], place_of(&tree.leaves[i], axis));
            most[axis] = MAX(most[axis], place_of(&tree.leaves[i], axis));
        }
    }
    int axis = most[1] - least[1] >= most[0] - least[0];
    axis = most[2] - least[2] > most[axis] - least[axis] ? 2 : axis;
    if (least[axis] == most[axis]) {
        return tree.count / 2;
    }
    uint32_t middle = (least[axis] + most[axis]) / 2;
    bool is_reversed = builder->is_reversed[axis];
    uint32_t first_count = 0;
    for (uint32_t i = 0; i < tree.count; i++) {
        tree_node moved = tree.leaves[i]; // always, which is quicker than a branch
        tree.leaves[i] = tree.leaves[first_count];
        tree.leaves[first_count] = moved;
        first_count += (place_of(&moved, axis) > middle) == is_reversed;
    }
    return first_count;
}

static tree_node joined(tree_node a, tree_node b, uint32_t skip) {
    for (int axis = 0; axis < 3; axis++) {
        a.spans[axis].low = MIN(a.spans[axis].low, b.spans[axis].low);
        a.spans[axis].high = MAX(a.spans[axis].high, b.spans[axis].high);
    }
    a.next = skip;
    return a;
}

static tree_node add_subtree(tree_builder *builder, subtree tree);

// It returns the node, since a device's memory may be slow to read.
static tree_node add_node(tree_builder *builder, subtree tree) {
    tree_node made = tree.leaves[0];
    if (tree.count > 1) {
        uint32_t first = partition(builder, tree);
        made = add_subtree(builder, (subtree){tree.leaves, first, tree.root + 1, tree.level + 1});
        made = joined(made,
                      add_subtree(builder, (subtree){tree.leaves + first, tree.count - first,
                                                     tree.root + 2 * first, tree.level + 1}),
                      tree.root + 2 * tree.count - 1);
    }
    builder->nodes[tree.root] = made;
    return made;
}

static tree_node add_subtree(tree_builder *builder, subtree tree) {
    if (tree.level != SERIAL_LEVELS) {
        return add_node(builder, tree);
    }
    LIST_APPEND(&builder->deferred, tree);
    tree_node all = tree.leaves[0];
    for (uint32_t i = 1; i < tree.count; i++) {
        all = joined(all, tree.leaves[i], 0);
    }
    return all;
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

static void enclose(const tree_triangle *triangle, vec3 *low, vec3 *high) {
    const vec3 *corners[] = {&triangle->first, &triangle->second, &triangle->third};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        vec3 at = *corners[i];
        *low = (vec3){MIN(low->x, at.x), MIN(low->y, at.y), MIN(low->z, at.z)};
        *high = (vec3){MAX(high->x, at.x), MAX(high->y, at.y), MAX(high->z, at.z)};
    }
}

// The steps are a power of two and start at a whole node, so that a node's faces lie on them.
static Tree frame_round(vec3 low, vec3 high) {
    vec3 corner = {floorf(low.x), floorf(low.y), floorf(low.z)};
    double side =
        fmax((double)high.x - corner.x, fmax((double)high.y - corner.y, (double)high.z - corner.z));
    double step = FINEST_STEP_NODES;
    while (side > MOST_STEPS * step && isfinite(step)) {
        step *= 2;
    }
    return (Tree){corner, (float)(1 / step),
                  (float)fmax(BOX_PADDING_NODES / step, LEAST_PADDING_STEPS)};
}

tree_plan plan_shadow_tree(const shadow_casters *casters) {
    vec3 low = {0};
    vec3 high = {0};
    uint32_t leaves = 0;
    for (uint32_t index = 0; index < casters->count; leaves++) {
        tree_triangle pair[2];
        uint32_t count = take_leaf(casters, index, pair);
        for (uint32_t i = 0; i < count; i++) {
            enclose(&pair[i], &low, &high);
        }
        index += count;
    }
    tree_plan plan = {frame_round(low, high)};
    plan.shape.node_count = leaves > 0 ? 2 * (int)leaves - 1 : 0;
    plan.bytes =
        (size_t)plan.shape.node_count * sizeof(tree_node) + casters->count * sizeof(tree_triangle);
    return plan;
}

static tree_span span_between(float low, float high, float corner, double steps_a_node) {
    double first = MIN(MAX(((double)low - corner) * steps_a_node, 0), MOST_STEPS);
    double last = MIN(MAX(((double)high - corner) * steps_a_node, 0), MOST_STEPS);
    return (tree_span){(uint16_t)first, (uint16_t)((uint16_t)last + ((uint16_t)last < last))};
}

// Writes its triangles, and moves `index` past them.
static tree_node write_leaf(const shadow_casters *casters, const Tree *shape, uint32_t *index,
                            tree_triangle *records) {
    uint32_t texel = (uint32_t)shape->node_count + *index * TREE_TRIANGLE_TEXELS;
    tree_triangle pair[2];
    uint32_t count = take_leaf(casters, *index, pair);
    vec3 low = pair[0].first;
    vec3 high = low;
    for (uint32_t i = 0; i < count; i++) {
        enclose(&pair[i], &low, &high);
        records[(*index)++] = pair[i];
    }
    return (tree_node){{span_between(low.x, high.x, shape->corner.x, shape->steps_a_node),
                        span_between(low.y, high.y, shape->corner.y, shape->steps_a_node),
                        span_between(low.z, high.z, shape->corner.z, shape->steps_a_node)},
                       TREE_LEAF | texel};
}

void write_shadow_tree(const shadow_casters *casters, const tree_plan *plan, vector to_light,
                       void *bytes) {
    tree_builder builder = {bytes, {to_light.x < 0, to_light.y < 0, to_light.z < 0}};
    tree_triangle *records = (tree_triangle *)(builder.nodes + plan->shape.node_count);
    subtree whole = {allocate((size_t)(plan->shape.node_count + 1) / 2, sizeof *whole.leaves)};
    for (uint32_t index = 0; index < casters->count;) {
        whole.leaves[whole.count++] = write_leaf(casters, &plan->shape, &index, records);
        if (casters->spends_unseen && whole.count % LEAVES_A_RELEASE == 0 &&
            index > casters->listed_count) {
            release_pages(casters->unseen->items,
                          (index - casters->listed_count) * sizeof(unseen_triangle));
        }
    }
    if (whole.count > 0) {
        add_subtree(&builder, whole);
        parallel_for(builder.deferred.count, add_deferred, &builder);
    }
    free(builder.deferred.items);
    free(whole.leaves);
}
