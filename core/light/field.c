#include "light/field.h"

#include <string.h>

enum {
    SIDE = SKINK_BLOCK_SIDE,
    BLOCKS_ACROSS = 3,
};

static uint8_t kind_of(skink_light_traits traits) {
    int flags = traits.absent ? KIND_ABSENT : traits.solid ? KIND_SOLID : traits.lit ? KIND_LIT : 0;
    return (uint8_t)(flags | traits.light_source);
}

static uint64_t tally_of(uint32_t source, uint32_t param1) {
    uint32_t day = (param1 & LEVEL_MASK) > source ? param1 & LEVEL_MASK : source;
    uint32_t night = param1 >> NIGHT_SHIFT > source ? param1 >> NIGHT_SHIFT : source;
    return (uint64_t)skink_light_decode(night) << TALLY_NIGHT |
           (uint64_t)skink_light_decode(day) << TALLY_DAY |
           (uint64_t)night * BYTES_PER_LEVEL << TALLY_BLOCK_LEVEL |
           (uint64_t)sky_level(day, night) * BYTES_PER_LEVEL << TALLY_SKY_LEVEL |
           UINT64_C(1) << TALLY_COUNT;
}

void skink_field_init(light_field *field, const skink_light_table *traits) {
    field->blocks = (skink_neighbourhood){0};
    memset(field->kinds, kind_of(skink_traits_of(traits, traits->count)), sizeof field->kinds);
    for (size_t content = 0; content < traits->count && content < KIND_COUNT; content++) {
        field->kinds[content] = kind_of(skink_traits_of(traits, content));
    }
    for (uint32_t source = 0; source <= SKINK_MAX_LIGHT_SOURCE; source++) {
        for (uint32_t param1 = 0; param1 <= UINT8_MAX; param1++) {
            field->tally_of_levels[source][param1] = tally_of(source, param1);
        }
    }
}

// NULL where the map is unknown.
static const skink_voxel *voxel_at(const light_field *field, int32_t x, int32_t y, int32_t z) {
    uint32_t at[] = {(uint32_t)x + SIDE, (uint32_t)y + SIDE, (uint32_t)z + SIDE};
    if (at[0] >= BLOCKS_ACROSS * SIDE || at[1] >= BLOCKS_ACROSS * SIDE ||
        at[2] >= BLOCKS_ACROSS * SIDE) {
        return NULL;
    }
    uint32_t index = (at[2] / SIDE * BLOCKS_ACROSS + at[1] / SIDE) * BLOCKS_ACROSS + at[0] / SIDE;
    const skink_voxel *block = field->blocks.blocks[index];
    return block ? block + (at[2] % SIDE * SIDE + at[1] % SIDE) * SIDE + at[0] % SIDE : NULL;
}

static uint64_t voxel_tally(const light_field *field, const skink_voxel *voxel) {
    uint8_t kind = field->kinds[voxel->content];
    uint64_t tally = field->tally_of_levels[kind & LEVEL_MASK][voxel->param1];
    return kind & KIND_LIT ? tally : 0;
}

uint8_t skink_field_kind(const light_field *field, const int32_t node[3]) {
    const skink_voxel *voxel = voxel_at(field, node[0], node[1], node[2]);
    return voxel ? field->kinds[voxel->content] : KIND_ABSENT;
}

uint64_t skink_field_tally(const light_field *field, const int32_t node[3]) {
    const skink_voxel *voxel = voxel_at(field, node[0], node[1], node[2]);
    return voxel ? voxel_tally(field, voxel) : 0;
}

static void read_solids(const light_field *field, const skink_voxel *voxels, int count,
                        uint8_t *cells) {
    for (int x = 0; x < count; x++) {
        cells[x] = voxels && field->kinds[voxels[x].content] & KIND_SOLID ? WINDOW_SOLID : 0;
    }
}

static void read_tallies(const light_field *field, const skink_voxel *voxels, int count,
                         uint64_t *tallies) {
    for (int x = 0; x < count; x++) {
        tallies[x] = voxels ? voxel_tally(field, &voxels[x]) : 0;
    }
}

void skink_field_read(light_field *field, uint8_t *window) {
    for (int32_t z = -WINDOW_MARGIN; z < SIDE + WINDOW_MARGIN; z++) {
        for (int32_t y = -WINDOW_MARGIN; y < SIDE + WINDOW_MARGIN; y++, window += WINDOW_SIDE) {
            read_solids(field, voxel_at(field, -WINDOW_MARGIN, y, z), WINDOW_MARGIN, window);
            read_solids(field, voxel_at(field, 0, y, z), SIDE, window + WINDOW_MARGIN);
            read_solids(field, voxel_at(field, SIDE, y, z), WINDOW_MARGIN,
                        window + WINDOW_MARGIN + SIDE);
        }
    }
    for (int32_t z = -1; z <= SIDE; z++) {
        for (int32_t y = -1; y <= SIDE; y++) {
            uint64_t *row = field->tallies[z + 1][y + 1];
            read_tallies(field, voxel_at(field, -1, y, z), 1, row);
            read_tallies(field, voxel_at(field, 0, y, z), SIDE, row + 1);
            read_tallies(field, voxel_at(field, SIDE, y, z), 1, row + 1 + SIDE);
        }
    }
}
