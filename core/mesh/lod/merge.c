// The greedy merger takes one face a cell, but a coarse cell may hold several patches. So they go
// to it in groups, which look one way and lie equally deep in their cells.
#include "mesh/lod/merge.h"

#include "base/memory.h"

#include <string.h>

enum {
    GROUPS = 2 * SKINK_FACE_COUNT * SIDE
};

static int group_of(const patch *piece, int shift) {
    int depth = piece->low[axis_of(piece->face)] & ((1 << shift) - 1);
    return (piece->is_lining * SKINK_FACE_COUNT + piece->face) * SIDE + depth;
}

// Keeps their order within a group, in which a patch follows any that it can join.
static void sort_into_groups(const patch_list *patches, int shift, uint32_t *order,
                             size_t ends[GROUPS]) {
    memset(ends, 0, GROUPS * sizeof *ends);
    for (size_t i = 0; i < patches->count; i++) {
        ends[group_of(&patches->items[i], shift)]++;
    }
    for (size_t group = 0, start = 0; group < GROUPS; group++) {
        size_t count = ends[group];
        ends[group] = start;
        start += count;
    }
    for (uint32_t i = 0; i < patches->count; i++) {
        order[ends[group_of(&patches->items[i], shift)]++] = i;
    }
}

static bool continues(const patch *first, const patch *next, int along) {
    bool fits = memcmp(&first->look, &next->look, sizeof first->look) == 0;
    for (int axis = 0; fits && axis < AXIS_COUNT; axis++) {
        fits = axis == along
                   ? first->high[axis] == next->low[axis]
                   : first->low[axis] == next->low[axis] && first->high[axis] == next->high[axis];
    }
    return fits;
}

// NULL if the grid has no face there.
static const patch *patch_in(const patch_merger *merger, const patch *patches, int x, int y,
                             int z) {
    return x >= 0 && merger->grid.cells.rows[row_index(y, z)] >> x & 1
               ? &patches[merger->patch_at[z][y][x]]
               : NULL;
}

// False if its cell is taken.
static bool place(patch_merger *merger, const patch *patches, uint32_t number, int shift) {
    const patch *piece = &patches[number];
    const int x = piece->low[AXIS_X] >> shift;
    const int y = piece->low[AXIS_Y] >> shift;
    const int z = piece->low[AXIS_Z] >> shift;
    if (patch_in(merger, patches, x, y, z)) {
        return false;
    }
    const uint64_t bit = UINT64_C(1) << x;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const patch *before = patch_in(merger, patches, x - (axis == AXIS_X), y - (axis == AXIS_Y),
                                       z - (axis == AXIS_Z));
        uint64_t *joins = &merger->joins[axis].rows[row_index(y, z)];
        *joins = before && continues(before, piece, axis) ? *joins | bit : *joins & ~bit;
    }
    merger->grid.cells.rows[row_index(y, z)] |= bit;
    merger->grid.rows_in_use[z] |= UINT64_C(1) << y;
    merger->patch_at[z][y][x] = number;
    return true;
}

static void add_merged(patch_merger *merger, const patch *patches, const skink_hull_quad *quad) {
    const int x = quad->lowest[AXIS_X];
    const int y = quad->lowest[AXIS_Y];
    const int z = quad->lowest[AXIS_Z];
    uint32_t last = merger->patch_at[z + quad->size[AXIS_Z] - 1][y + quad->size[AXIS_Y] - 1]
                                    [x + quad->size[AXIS_X] - 1];
    patch *whole = &merger->merged.items[merger->merged.count++];
    *whole = patches[merger->patch_at[z][y][x]];
    memcpy(whole->high, patches[last].high, sizeof whole->high);
}

// The joins are not transitive: two patches that each join one of a run may differ in height.
static void merge_placed(patch_merger *merger, const patch *patches, skink_face face) {
    for (int z = 0; z < MERGE_CELLS; z++) {
        const skink_hull_quad *end =
            merge_slice((greedy_job){&merger->grid, merger->joins, false, face}, z, merger->quads);
        for (const skink_hull_quad *quad = merger->quads; quad < end; quad++) {
            add_merged(merger, patches, quad);
        }
    }
}

// Those that find their cell taken wait for another round.
static void merge_group(patch_merger *merger, const patch *patches, uint32_t *numbers, size_t count,
                        int shift) {
    while (count > 0) {
        skink_face face = patches[numbers[0]].face;
        size_t waiting = 0;
        for (size_t i = 0; i < count; i++) {
            numbers[waiting] = numbers[i];
            waiting += !place(merger, patches, numbers[i], shift);
        }
        merge_placed(merger, patches, face);
        count = waiting;
    }
}

skink_status skink_merge_patches(const skink_host *host, patch_merger *merger, int shift,
                                 patch_list *patches, skink_error *error) {
    patch_list *merged = &merger->merged;
    uint32_t *order = skink_reserve(host, merger->order, &merger->order_capacity, patches->count,
                                    sizeof *order, error);
    merger->order = order ? order : merger->order;
    patch *items = !order ? NULL
                          : skink_reserve(host, merged->items, &merged->capacity, patches->count,
                                          sizeof *items, error);
    if (!items) {
        return SKINK_ERROR_MEMORY;
    }
    merged->items = items;
    merged->count = 0;
    size_t ends[GROUPS];
    sort_into_groups(patches, shift, order, ends);
    for (size_t group = 0, start = 0; group < GROUPS; start = ends[group++]) {
        merge_group(merger, patches->items, order + start, ends[group] - start, shift);
    }
    patch_list unmerged = *patches;
    *patches = *merged;
    *merged = unmerged;
    return SKINK_OK;
}

void skink_patch_merger_free(const skink_host *host, patch_merger *merger) {
    skink_release(host, merger->order);
    skink_release(host, merger->merged.items);
}
