#include "map/voxels.h"

#include "base/memory.h"
#include "light/levels.h"
#include "mesh/lod/chain.h"

#include <string.h>

shared_voxels *skink_copy_voxels(const skink_host *host, const skink_voxel *voxels,
                                 skink_error *error) {
    shared_voxels *copy = skink_allocate(host, 1, sizeof *copy, error);
    if (copy) {
        copy->holders = 1;
        copy->is_uniform = false;
        copy->chain = NULL;
        memcpy(copy->voxels, voxels, sizeof copy->voxels);
    }
    return copy;
}

shared_voxels *skink_intern_voxels(const skink_host *host, uniform_blocks *uniform,
                                   const skink_voxel *voxels, skink_error *error) {
    bool is_uniform = memcmp(voxels, voxels + 1, (SKINK_BLOCK_VOXELS - 1) * sizeof *voxels) == 0;
    for (size_t i = 0; is_uniform && i < UNIFORM_BLOCKS; i++) {
        shared_voxels **known = &uniform->items[i];
        if (!*known) {
            *known = skink_copy_voxels(host, voxels, error);
            if (!*known) {
                return NULL;
            }
            (*known)->is_uniform = true;
        }
        if (memcmp((*known)->voxels, voxels, sizeof *voxels) == 0) {
            return skink_hold_voxels(*known);
        }
    }
    return skink_copy_voxels(host, voxels, error);
}

shared_voxels *skink_hold_voxels(shared_voxels *shared) {
    if (shared) {
        shared->holders++;
    }
    return shared;
}

void skink_drop_voxels(const skink_host *host, shared_voxels *shared) {
    if (shared && --shared->holders == 0) {
        skink_drop_chain(host, shared->chain);
        skink_release(host, shared);
    }
}

skink_lod_chain *skink_hold_chain(skink_lod_chain *chain) {
    if (chain) {
        chain->other_holders++;
    }
    return chain;
}

void skink_drop_chain(const skink_host *host, skink_lod_chain *chain) {
    if (chain && chain->other_holders-- == 0) {
        skink_lod_chain_free(host, chain);
    }
}

kind_filter skink_kinds_in(const shared_voxels *shared) {
    kind_filter kinds = {0};
    const skink_voxel *voxels = shared->voxels;
    add_kind(&kinds, voxels[0].content);
    for (size_t i = 1; !shared->is_uniform && i < SKINK_BLOCK_VOXELS; i++) {
        if (voxels[i].content != voxels[i - 1].content) {
            add_kind(&kinds, voxels[i].content);
        }
    }
    return kinds;
}

// For each axis, a bit for each place along it where there is some node of a set.
typedef struct shadows {
    unsigned along[AXIS_COUNT];
} shadows;

static void cast(shadows *set, int x, int y, int z) {
    set->along[AXIS_X] |= 1U << x;
    set->along[AXIS_Y] |= 1U << y;
    set->along[AXIS_Z] |= 1U << z;
}

static skink_node_range range_of(shadows set, const int32_t position[3]) {
    skink_node_range range = {0};
    for (int axis = 0; axis < AXIS_COUNT && set.along[axis]; axis++) {
        int first = lowest_bit(set.along[axis]);
        range.lowest[axis] = position[axis] * SIDE + first;
        while (set.along[axis] >> first >> range.size[axis]) {
            range.size[axis]++;
        }
    }
    return range;
}

block_change skink_whole_change(const int32_t position[3]) {
    const skink_node_range whole = {
        {position[AXIS_X] * SIDE, position[AXIS_Y] * SIDE, position[AXIS_Z] * SIDE},
        {SIDE, SIDE, SIDE}};
    return (block_change){whole, whole};
}

block_change skink_voxels_difference(const skink_light_table *traits, const shared_voxels *one,
                                     const shared_voxels *other, const int32_t position[3]) {
    shadows voxels = {0};
    shadows solids = {0};
    FOR_EACH_ROW (y, z, whole_block) {
        const skink_voxel *a = &one->voxels[SIDE * (y + SIDE * z)];
        const skink_voxel *b = &other->voxels[SIDE * (y + SIDE * z)];
        for (int x = memcmp(a, b, SIDE * sizeof *a) == 0 ? SIDE : 0; x < SIDE; x++) {
            if (memcmp(&a[x], &b[x], sizeof *a) != 0) {
                cast(&voxels, x, y, z);
            }
            if (a[x].content != b[x].content && skink_traits_of(traits, a[x].content).solid !=
                                                    skink_traits_of(traits, b[x].content).solid) {
                cast(&solids, x, y, z);
            }
        }
    }
    return (block_change){range_of(voxels, position), range_of(solids, position)};
}
