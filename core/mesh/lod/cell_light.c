#include "mesh/lod/cell_light.h"

typedef struct brightness_sums {
    uint32_t count;
    uint32_t sum;
    uint32_t squares;
} brightness_sums;

void skink_find_outdoors(const block_survey *block, outdoors *found) {
    found->nodes = block->skylit;
    node_set lamplit = block->daylit; // a lamp shines in both banks
    for (node_set reached = block->skylit; !is_empty_set(&reached);) {
        skink_nodes_add(&found->nodes, &reached);
        skink_nodes_remove(&lamplit, &reached);
        reached = is_empty_set(&lamplit) ? lamplit : skink_nodes_beside(&reached);
        skink_nodes_keep(&reached, &lamplit);
    }
    node_set filled = block->sets[TRAIT_SOLID];
    skink_nodes_add(&filled, &block->sets[TRAIT_SHEER]);
    found->surfaces = skink_nodes_beside(&filled);
    skink_nodes_keep(&found->surfaces, &found->nodes);
}

static brightness_sums add_up(const uint8_t *brightness, const node_set *nodes,
                              const node_box *box) {
    brightness_sums sums = {0};
    FOR_EACH_ROW (y, z, *box) {
        for (unsigned row = nodes->rows[z][y] & row_mask(box); row; row &= row - 1) {
            uint32_t value = brightness[index_at(lowest_bit(row), y, z)];
            sums.count++;
            sums.sum += value;
            sums.squares += value * value;
        }
    }
    return sums;
}

static uint8_t quotient(uint32_t dividend, uint32_t divisor) {
    return (uint8_t)(divisor ? (dividend + divisor / 2) / divisor : 0);
}

// Weighing each node by its own brightness keeps darkness from dimming the light in its cell.
static uint8_t weighted_mean(brightness_sums sums) {
    return quotient(sums.squares, sums.sum);
}

// A cell that is partly outdoors takes its light from there alone, or a lamp in a cave would shine
// through the hill. Lamplight on the land is a plain mean, or one torch would light the whole cell.
void skink_light_cell(const block_survey *block, const outdoors *open, const node_box *box,
                      coarse_cell *cell) {
    const node_set *shown =
        has_any_node(&open->nodes, box) ? &open->nodes : &block->sets[TRAIT_LIT];
    brightness_sums on_land = add_up(block->night, &open->surfaces, box);
    cell->day = weighted_mean(add_up(block->day, shown, box));
    cell->night = on_land.count > 0 ? quotient(on_land.sum, on_land.count)
                                    : weighted_mean(add_up(block->night, shown, box));
}
