// Greedy merging by sorting, which costs by the patch and not by the area of the region.
#include "base/memory.h"
#include "mesh/lod/patches.h"

#include <string.h>

enum {
    GRID_POINTS = REGION_CELLS * SIDE + 1 // along the largest region
};

// A patch's axes, in the order that it is sorted by when it merges along the first.
typedef enum role {
    ROLE_ALONG,
    ROLE_ACROSS,
    ROLE_NORMAL,
    ROLE_FACE, // not an axis
    ROLE_COUNT
} role;

// Rows are level, and are joined first.
static int axis_in_role(const patch *piece, role which, bool joins_rows) {
    int normal = axis_of(piece->face);
    int level = normal == AXIS_X ? AXIS_Z : AXIS_X;
    int other = AXIS_X + AXIS_Y + AXIS_Z - normal - level;
    return which == ROLE_NORMAL ? normal : (which == ROLE_ALONG) == joins_rows ? other : level;
}

static int sort_key(const patch *piece, role which, bool joins_rows) {
    return which == ROLE_FACE ? piece->face : piece->low[axis_in_role(piece, which, joins_rows)];
}

static void sort_stably(const patch *from, size_t count, role by, bool joins_rows, patch *to) {
    size_t starts[GRID_POINTS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[sort_key(&from[i], by, joins_rows) + 1]++;
    }
    for (int key = 1; key < GRID_POINTS; key++) {
        starts[key] += starts[key - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[sort_key(&from[i], by, joins_rows)]++] = from[i];
    }
}

static bool join(patch *first, const patch *next, bool joins_rows) {
    int along = axis_in_role(first, ROLE_ALONG, joins_rows);
    bool fits = first->face == next->face && first->is_lining == next->is_lining &&
                memcmp(&first->look, &next->look, sizeof first->look) == 0;
    for (int axis = 0; fits && axis < AXIS_COUNT; axis++) {
        fits = axis == along
                   ? first->high[axis] == next->low[axis]
                   : first->low[axis] == next->low[axis] && first->high[axis] == next->high[axis];
    }
    if (fits) {
        first->high[along] = next->high[along];
    }
    return fits;
}

static void merge_once(patch_list *patches, patch *spare, bool joins_rows) {
    patch *items = patches->items;
    for (unsigned by = 0; by < ROLE_COUNT; by += 2) {
        sort_stably(items, patches->count, by, joins_rows, spare);
        sort_stably(spare, patches->count, by + 1, joins_rows, items);
    }
    size_t last = 0;
    for (size_t i = 1; i < patches->count; i++) {
        if (!join(&items[last], &items[i], joins_rows)) {
            items[++last] = items[i];
        }
    }
    patches->count = last + 1;
}

skink_status skink_merge_patches(const skink_host *host, patch_list *patches, patch_list *spare,
                                 skink_error *error) {
    if (patches->count == 0) {
        return SKINK_OK;
    }
    patch *items =
        skink_reserve(host, spare->items, &spare->capacity, patches->count, sizeof *items, error);
    if (!items) {
        return SKINK_ERROR_MEMORY;
    }
    spare->items = items;
    merge_once(patches, items, false);
    merge_once(patches, items, true);
    return SKINK_OK;
}
