// The two kinds of node that make up a liquid, and how high it stands in one.
#ifndef SKINK_MESH_NEAR_LIQUID_H
#define SKINK_MESH_NEAR_LIQUID_H

#include "mesh/near/draft.h"

#define BRIM 0.5F

enum {
    LIQUID_LEVELS = 8
};

typedef struct liquid {
    const node_kind *source; // may be NULL
    const node_kind *flowing;
} liquid;

static inline liquid liquid_of(const draft *block, const node_kind *kind) {
    const node_kind *kinds = block->content->kinds;
    return (liquid){kind->liquid_source == NO_KIND ? NULL : &kinds[kind->liquid_source],
                    kind->liquid_flowing == NO_KIND ? kind : &kinds[kind->liquid_flowing]};
}

static inline bool is_part_of(liquid own, const node_kind *kind) {
    return kind == own.source || kind == own.flowing;
}

// A liquid of short range has only the highest levels, and spreads them over the node's height.
static inline float height_of(const placed_node *flowing) {
    int range = flowing->kind->liquid_range;
    int step = flowing->param2 % LIQUID_LEVELS - (LIQUID_LEVELS - range);
    return ((step > 0 ? (float)step : 0) + 0.5F) / (float)range - BRIM;
}

#endif
