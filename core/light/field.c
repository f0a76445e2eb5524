#include "light/field.h"

#include <string.h>

enum {
    SIDE = SKINK_BLOCK_SIDE,
    BLOCKS_ACROSS = 3,
    NODES_ACROSS = BLOCKS_ACROSS * SIDE,
};

// One row of the neighbourhood along x, in three blocks, any of which may be unknown.
typedef struct voxel_row {
    const skink_voxel *const *blocks;
    uint32_t first;
} voxel_row;

static uint8_t kind_of(skink_light_traits traits) {
    int kind = traits.absent ? KIND_ABSENT : traits.solid ? KIND_SOLID : traits.lit ? KIND_LIT : 0;
    return (uint8_t)(kind | traits.light_source);
}

static tally lit_tally(uint32_t source, uint32_t param1) {
    uint32_t day = (param1 & LEVEL_MASK) > source ? param1 & LEVEL_MASK : source;
    uint32_t night = param1 >> NIGHT_SHIFT > source ? param1 >> NIGHT_SHIFT : source;
    return bank_tally(night, night) << TALLY_NIGHT |
           bank_tally(day, sky_level(day, night)) << TALLY_DAY | (tally)1 << TALLY_LIT;
}

void skink_field_init(light_field *field, const skink_light_table *traits) {
    for (size_t content = 0; content < CONTENT_COUNT; content++) {
        skink_light_traits of_content = skink_traits_of(traits, content);
        field->kinds[content] = kind_of(of_content);
        field->is_empty[content] = !of_content.solid;
    }
    for (uint32_t source = 0; source <= SKINK_MAX_LIGHT_SOURCE; source++) {
        for (uint32_t param1 = 0; param1 <= UINT8_MAX; param1++) {
            field->tally_of[KIND_LIT | source][param1] = lit_tally(source, param1);
            field->tally_of[KIND_SOLID | source][param1] = (tally)1 << TALLY_SOLID;
        }
    }
}

void skink_field_load(light_field *field, const skink_neighbourhood *blocks) {
    field->blocks = *blocks;
    memset(field->is_read, 0, sizeof field->is_read);
}

// `y` and `z` must be inside the neighbourhood.
static voxel_row row_at(const light_field *field, int32_t y, int32_t z) {
    uint32_t up = (uint32_t)(y + SIDE);
    uint32_t along = (uint32_t)(z + SIDE);
    return (voxel_row){
        field->blocks.blocks + (along / SIDE * BLOCKS_ACROSS + up / SIDE) * BLOCKS_ACROSS,
        (along % SIDE * SIDE + up % SIDE) * SIDE,
    };
}

// NULL where the map is unknown.
static const skink_voxel *voxel_in(voxel_row row, int32_t x) {
    uint32_t across = (uint32_t)(x + SIDE);
    const skink_voxel *block = row.blocks[across / SIDE];
    return block ? block + row.first + across % SIDE : NULL;
}

static const skink_voxel *voxel_at(const light_field *field, const int32_t node[3]) {
    for (int axis = 0; axis < 3; axis++) {
        if ((uint32_t)(node[axis] + SIDE) >= NODES_ACROSS) {
            return NULL;
        }
    }
    return voxel_in(row_at(field, node[1], node[2]), node[0]);
}

static tally voxel_tally(const light_field *field, const skink_voxel *voxel) {
    return field->tally_of[field->kinds[voxel->content]][voxel->param1];
}

uint8_t skink_field_kind(const light_field *field, const int32_t node[3]) {
    const skink_voxel *voxel = voxel_at(field, node);
    return voxel ? field->kinds[voxel->content] : KIND_ABSENT;
}

tally skink_field_tally(const light_field *field, const int32_t node[3]) {
    const skink_voxel *voxel = voxel_at(field, node);
    return voxel ? voxel_tally(field, voxel) : 0;
}

static inline void read_tallies(const light_field *field, const skink_voxel *voxels, int count,
                                tally *tallies) {
    for (int x = 0; x < count; x++) {
        tallies[x] = voxels ? voxel_tally(field, &voxels[x]) : 0;
    }
}

static void read_near_row(light_field *field, int y, int z) {
    voxel_row row = row_at(field, y, z);
    tally *tallies = field->tallies + (z + 1) * NEAR_PLANE + (y + 1) * NEAR_SIDE + 1;
    read_tallies(field, voxel_in(row, -1), 1, tallies - 1);
    read_tallies(field, voxel_in(row, 0), SIDE, tallies);
    read_tallies(field, voxel_in(row, SIDE), 1, tallies + SIDE);
    field->is_read[z + 1] |= UINT32_C(1) << (y + 1);
}

void skink_field_read_near(light_field *field, int y, int z) {
    for (int near_z = z; near_z <= z + 1; near_z++) {
        for (int near_y = y; near_y <= y + 1; near_y++) {
            if (!(field->is_read[near_z + 1] >> (near_y + 1) & 1)) {
                read_near_row(field, near_y, near_z);
            }
        }
    }
}

static bool is_solid(const void *scene, const int32_t node[3]) {
    const light_field *field = scene;
    const skink_voxel *voxel = voxel_at(field, node);
    return voxel && !field->is_empty[voxel->content];
}

static inline void read_cells(const light_field *field, const skink_voxel *voxels, int count,
                              uint8_t *empty) {
    for (int x = 0; x < count; x++) {
        empty[x] = voxels ? field->is_empty[voxels[x].content] : 1;
    }
}

static void read_row(void *scene, const int32_t first[3], uint8_t empty[WINDOW_SIDE]) {
    const light_field *field = scene;
    voxel_row row = row_at(field, first[1], first[2]);
    read_cells(field, voxel_in(row, -WINDOW_MARGIN), WINDOW_MARGIN, empty);
    read_cells(field, voxel_in(row, 0), SIDE, empty + WINDOW_MARGIN);
    read_cells(field, voxel_in(row, SIDE), WINDOW_MARGIN, empty + WINDOW_MARGIN + SIDE);
}

cell_source skink_field_cells(light_field *field) {
    return (cell_source){field, is_solid, read_row};
}
