#include "scene/lamps.h"

#include "scene/shader_types.h"

#include <stdlib.h>

static const vector flame_colour = {1, 0.85, 0.6}; // sRGB

#define BRIGHTEST_LEVEL 14.0
#define BRIGHTEST_ENERGY 2.0 // the noon sun's is 1
#define TOUCHING_NODES 1.75  // a little over a node's diagonal
#define POOL_REACH_NODES 64.0
#define BAKE_END_PER_REACH 1.5
#define BAKE_END_MARGIN_NODES 48.0

typedef struct ranked_lamp {
    double distance;
    size_t index;
} ranked_lamp;

static int nearer_first(const void *left, const void *right) {
    const ranked_lamp *a = left;
    const ranked_lamp *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

static size_t at_most(size_t count, double limit) {
    return (double)count < limit ? count : (size_t)limit;
}

// Lamps that touch share one lamp's light, or a lake of lava would bleach its cave.
static size_t crowd_size(const scene *world, const ranked_lamp *ranks, size_t rank) {
    const lamp *own = &world->lamps.items[ranks[rank].index];
    double farthest = ranks[rank].distance + TOUCHING_NODES;
    size_t count = 0;
    size_t first = rank;
    while (first > 0 && ranks[first - 1].distance >= ranks[rank].distance - TOUCHING_NODES) {
        first--;
    }
    for (size_t i = first; i < world->lamps.count && ranks[i].distance <= farthest; i++) {
        const lamp *other = &world->lamps.items[ranks[i].index];
        count += other->level == own->level &&
                 length(minus(other->position, own->position)) < TOUCHING_NODES;
    }
    return count;
}

// Release it with free().
static ranked_lamp *rank_lamps(const scene *world, const shot *frames) {
    ranked_lamp *ranks = allocate(world->lamps.count, sizeof *ranks);
    for (size_t i = 0; i < world->lamps.count; i++) {
        vector position = to_mesh_space(world->lamps.items[i].position, world->origin);
        ranks[i] = (ranked_lamp){length(minus(position, frames->camera.eye)), i};
    }
    qsort(ranks, world->lamps.count, sizeof *ranks, nearer_first);
    return ranks;
}

static void light_lamps(const scene *world, const shot *frames, const ranked_lamp *ranks,
                        size_t count, lit_lamp *lit) {
    vector colour = srgb_to_linear(flame_colour);
    for (size_t i = 0; i < count; i++) {
        const lamp *source = &world->lamps.items[ranks[i].index];
        double energy = frames->settings.lamp * BRIGHTEST_ENERGY * source->level / BRIGHTEST_LEVEL /
                        (double)crowd_size(world, ranks, i);
        lit[i] = (lit_lamp){to_mesh_space(source->position, world->origin), scaled(colour, energy),
                            source->level};
    }
}

lit_lamp *light_every_lamp(const scene *world, const shot *frames) {
    ranked_lamp *ranks = rank_lamps(world, frames);
    lit_lamp *lit = allocate(world->lamps.count, sizeof *lit);
    light_lamps(world, frames, ranks, world->lamps.count, lit);
    free(ranks);
    return lit;
}

void choose_lamps(const scene *world, const shot *frames, lamp_pool *pool) {
    size_t total = world->lamps.count;
    ranked_lamp *ranks = rank_lamps(world, frames);
    pool->count = at_most(total, frames->settings.lamps);
    pool->shadowed_count = at_most(pool->count, frames->settings.shadowed_lamps);
    light_lamps(world, frames, ranks, pool->count, pool->lamps);

    if (pool->count == 0) {
        // With no lamp to stand in for it, baked light is whole from the eye outwards.
        pool->bake_start = -1;
        pool->bake_end = 0;
    } else {
        double first_left_out = pool->count < total ? ranks[pool->count].distance : INFINITY;
        // In the natural look far tiers have lamps too, so the pool may reach any distance.
        double reach = look_of(&frames->settings) == LOOK_NATURAL ? FAR_NODES : POOL_REACH_NODES;
        pool->bake_start = fmin(reach, first_left_out);
        pool->bake_end = BAKE_END_PER_REACH * pool->bake_start + BAKE_END_MARGIN_NODES;
    }
    free(ranks);
}
