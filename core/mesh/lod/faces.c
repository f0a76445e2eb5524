// A face is wherever a part, as one block is drawn, meets open space, as the next is drawn. That
// one rule holds inside a block and between any two tiers, so nothing is left for skirts to hide.
#include "base/memory.h"
#include "mesh/lod/face_light.h"

#include <string.h>

typedef struct face_search {
    const skink_host *host;
    const surroundings *around;
    bool lines_crowns;
    patch_list *patches;
    skink_error *error;
    skink_status status; // after a failure, further patches are dropped
} face_search;

// One side of one part of a block.
typedef struct block_side {
    const drawn_block *block;
    int at[AXIS_COUNT]; // in blocks
    part which;
    skink_face face;
    bool is_lining;
} block_side;

static void add_patch(face_search *search, const block_side *side, const node_box *nodes) {
    patch_list *list = search->patches;
    patch *items = search->status != SKINK_OK
                       ? NULL
                       : skink_reserve(search->host, list->items, &list->capacity, list->count + 1,
                                       sizeof *items, search->error);
    if (!items) {
        search->status = SKINK_ERROR_MEMORY;
        return;
    }
    list->items = items;
    patch *added = &items[list->count++];
    *added = (patch){.face = (uint8_t)side->face, .is_lining = side->is_lining};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        added->low[axis] = (int16_t)(side->at[axis] * SIDE + nodes->low[axis]);
        added->high[axis] = (int16_t)(side->at[axis] * SIDE + nodes->high[axis]);
    }
    int axis = axis_of(side->face);
    added->low[axis] = added->high[axis] = (int16_t)(added->low[axis] + (sign_of(side->face) > 0));

    const coarse_cell *cell = cell_of(side->block->level, nodes->low);
    skink_face shown = side->is_lining ? SKINK_FACE_BOTTOM : side->face; // no snow lies inside
    added->look.node = cell->stand_ins[stand_in_slot(side->which, shown)];
    added->look.node.param1 = side->which == PART_CROWN ? side->block->level->crown_shade : 0;
    added->look.light[SKINK_LIGHT_FRESHNESS] = side->block->freshness;
    int front[AXIS_COUNT];
    front_of(added, front);
    skink_light_face(search->around, front, side->block->level, nodes->low, side->which,
                     added->look.light);
}

static bool has_every_node(const node_set *nodes, const node_box *box) {
    unsigned common = row_mask(box);
    FOR_EACH_ROW (y, z, *box) {
        common &= nodes->rows[z][y];
    }
    return common == row_mask(box);
}

// Grows one node into a rectangle of the set, as far as the end of its cell.
static void grow(const node_set *nodes, skink_face face, int cell_size, node_box *box) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        while (axis != axis_of(face) && box->high[axis] & (cell_size - 1)) {
            node_box next = *box;
            next.low[axis] = next.high[axis]++;
            if (!has_every_node(nodes, &next)) {
                break;
            }
            box->high[axis]++;
        }
    }
}

static void add_patches(face_search *search, const block_side *side, node_set *showing) {
    if (is_empty_set(showing)) {
        return;
    }
    FOR_EACH_ROW (y, z, whole_block) {
        while (showing->rows[z][y]) {
            int x = lowest_bit(showing->rows[z][y]);
            node_box box = {{x, y, z}, {x + 1, y + 1, z + 1}};
            grow(showing, side->face, 1 << side->block->level->shift, &box);
            add_patch(search, side, &box);
            FOR_EACH_ROW (taken_y, taken_z, box) {
                showing->rows[taken_z][taken_y] &= (uint16_t)~row_mask(&box);
            }
        }
    }
}

// Solids hide every part, and each other part hides itself.
static node_set nodes_hiding(const chain_level *level, part which) {
    node_set hiding = *level->parts[PART_GROUND];
    skink_nodes_add(&hiding, level->parts[PART_STRUCTURE]);
    skink_nodes_add(&hiding, level->parts[which]);
    return hiding;
}

static block_side side_beyond(const face_search *search, const block_side *side) {
    block_side beyond = *side;
    beyond.at[axis_of(side->face)] += sign_of(side->face);
    beyond.block = block_at(search->around, beyond.at);
    beyond.face = opposite_face(side->face);
    return beyond;
}

// Through a hole in a crown, the near mesh shows the next leaf in. So does a far crown, which would
// otherwise show whatever is behind it.
static void line_crown(face_search *search, block_side side, const chain_level *next) {
    const node_set *crown = side.block->level->parts[PART_CROWN];
    node_set lining =
        skink_nodes_facing(crown, next ? next->parts[PART_CROWN] : skink_no_nodes(), side.face);
    skink_nodes_keep(&lining, crown);
    side.is_lining = true;
    add_patches(search, &side, &lining);
}

// Towards unknown map the land is closed off, but a sea is taken to go on.
static void find_side(face_search *search, const block_side *side) {
    const chain_level *own = side->block->level;
    const chain_level *next = side_beyond(search, side).block->level;
    if (next && own->parts[PART_GROUND] == skink_all_nodes() &&
        next->parts[PART_GROUND] == skink_all_nodes()) {
        return;
    }
    bool goes_on = side->which == PART_LIQUID && side->face != SKINK_FACE_TOP;
    node_set inside = nodes_hiding(own, side->which);
    node_set outside =
        next ? nodes_hiding(next, side->which) : *(goes_on ? skink_all_nodes() : skink_no_nodes());
    node_set hidden = skink_nodes_facing(&inside, &outside, side->face);
    node_set showing = *own->parts[side->which];
    skink_nodes_remove(&showing, &hidden);
    add_patches(search, side, &showing);
    if (side->which == PART_CROWN && search->lines_crowns) {
        line_crown(search, *side, next);
    }
}

// The near mesher leaves out the faces that this block's real nodes hide. Where the coarse block
// has lost those nodes, it draws the faces itself.
static void cap_near_block(face_search *search, const block_side *side) {
    block_side near = side_beyond(search, side);
    if (!near.block->level || near.block->tier != SKINK_NEAR_TIER) {
        return;
    }
    node_set lost = side->block->lacks_voxels ? *skink_all_nodes()
                                              : skink_chain_hiding(side->block->chain, side->face);
    node_set kept = nodes_hiding(side->block->level, PART_GROUND);
    skink_nodes_remove(&lost, &kept);
    node_set showing = skink_nodes_facing(skink_no_nodes(), &lost, near.face);
    skink_nodes_keep(&showing, near.block->level->parts[PART_GROUND]);
    add_patches(search, &near, &showing);
}

static void search_block(face_search *search, const int at[AXIS_COUNT]) {
    block_side side = {block_at(search->around, at), {at[AXIS_X], at[AXIS_Y], at[AXIS_Z]}};
    for (unsigned face = 0; side.block->is_own && face < SKINK_FACE_COUNT; face++) {
        side.face = face;
        side.which = PART_GROUND;
        cap_near_block(search, &side);
        for (unsigned which = 0; which < PART_COUNT; which++) {
            side.which = which;
            if (side.block->level->parts[which] != skink_no_nodes()) {
                find_side(search, &side);
            }
        }
    }
}

skink_status skink_find_patches(const skink_host *host, const surroundings *around,
                                bool lines_crowns, patch_list *patches, skink_error *error) {
    face_search search = {host, around, lines_crowns, patches, error};
    patches->count = 0;
    // An eighth of the region at a time, which is what the tracer can focus on.
    int half = around->side / 2;
    FOR_EACH_PLACE (eighth, 0, 2) {
        FOR_EACH_PLACE (at, 0, half) {
            search_block(&search, (int[]){eighth[AXIS_X] * half + at[AXIS_X],
                                          eighth[AXIS_Y] * half + at[AXIS_Y],
                                          eighth[AXIS_Z] * half + at[AXIS_Z]});
        }
    }
    return search.status;
}
