#include "mesh/hull/masks.h"

#include "base/bits.h"
#include "light/levels.h"

enum {
    LAST = HULL_SIDE - 1
};

typedef struct flag_row {
    uint64_t solid;
    uint64_t hiding;
} flag_row;

void skink_hull_kinds_init(const skink_light_table *traits, hull_kinds *kinds) {
    for (size_t content = 0; content <= UINT16_MAX; content++) {
        skink_light_traits of = skink_traits_of(traits, content);
        kinds->flags[content] = of.absent ? HIDES : of.solid ? IS_SOLID | HIDES : 0;
    }
}

// Adds to `bits` each run of `joining` that follows one of them, by a carry through it.
static uint64_t run_on(uint64_t bits, uint64_t joining) {
    return bits | (joining & ~(joining + (bits << 1 & joining)));
}

// A node that repeats one beside it takes that one's flags, so few are looked up.
// `by_content` holds the slice before, and gets this one; `flags` allows for unknown map.
static void flag_slice(const hull_kinds *kinds, const hull_slice *slice,
                       uint64_t *const repeats[AXIS_COUNT], flag_row *by_content, flag_row *flags) {
    flag_row under = {0};
    for (int row = 0; row < SLICE_ROWS; row++) {
        uint64_t as_under = row > 0 ? repeats[AXIS_Y][row] : 0;
        uint64_t as_before = repeats[AXIS_Z][row];
        flag_row own = {(under.solid & as_under) | (by_content[row].solid & as_before),
                        (under.hiding & as_under) | (by_content[row].hiding & as_before)};
        const uint64_t joining = ~(as_under | as_before) & repeats[AXIS_X][row];
        for (uint64_t fresh = ~(as_under | as_before | joining); fresh; fresh &= fresh - 1) {
            int x = lowest_bit(fresh);
            uint64_t found = kinds->flags[slice->contents[row][x]];
            own.solid |= (found & IS_SOLID) << x;
            own.hiding |= found / HIDES << x;
        }
        own = (flag_row){run_on(own.solid, joining), run_on(own.hiding, joining)};
        by_content[row] = under = own;
        flags[row] = (flag_row){own.solid & ~slice->unknown[row], own.hiding | slice->unknown[row]};
    }
}

static uint64_t hides(const hull_kinds *kinds, const skink_voxel *voxel) {
    return !voxel || kinds->flags[voxel->content] & HIDES;
}

// `front`, `own` and `back` start at the cube's lowest row of three slices.
static void find_faces(const hull_kinds *kinds, const skink_hull_map *map, int z,
                       const flag_row *front, const flag_row *own, const flag_row *back,
                       hull_masks *masks) {
    uint64_t has_faces[SKINK_FACE_COUNT] = {0};
    for (int y = 0; y < HULL_SIDE; y++) {
        uint64_t solid = own[y].solid;
        if (!solid) {
            continue;
        }
        uint64_t left = solid & 1 ? hides(kinds, hull_voxel(map, -1, y, z)) : 0;
        uint64_t right = solid >> LAST ? hides(kinds, hull_voxel(map, HULL_SIDE, y, z)) : 0;
        const uint64_t hidden[SKINK_FACE_COUNT] = {
            [SKINK_FACE_TOP] = own[y + 1].hiding,
            [SKINK_FACE_BOTTOM] = own[y - 1].hiding,
            [SKINK_FACE_RIGHT] = own[y].hiding >> 1 | right << LAST,
            [SKINK_FACE_LEFT] = own[y].hiding << 1 | left,
            [SKINK_FACE_BACK] = back[y].hiding,
            [SKINK_FACE_FRONT] = front[y].hiding,
        };
        for (int face = 0; face < SKINK_FACE_COUNT; face++) {
            masks->faces[face].cells.rows[row_index(y, z)] = solid & ~hidden[face];
            has_faces[face] |= (uint64_t)((solid & ~hidden[face]) != 0) << y;
        }
    }
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        masks->faces[face].rows_in_use[z] = has_faces[face];
    }
}

void skink_hull_masks_read(const hull_kinds *kinds, const skink_hull_map *map, hull_masks *masks) {
    // Before the first slice lies one of content 0.
    hull_slice slice = {0};
    flag_row by_content[SLICE_ROWS];
    for (int row = 0; row < SLICE_ROWS; row++) {
        by_content[row] = (flag_row){kinds->flags[0] & IS_SOLID ? UINT64_MAX : 0,
                                     kinds->flags[0] & HIDES ? UINT64_MAX : 0};
    }
    flag_row last[3][SLICE_ROWS];
    for (int z = -1; z <= HULL_SIDE; z++) {
        int first = row_index(-1, z);
        uint64_t *const repeats[] = {masks->repeats[AXIS_X].rows + first,
                                     masks->repeats[AXIS_Y].rows + first,
                                     masks->repeats[AXIS_Z].rows + first};
        skink_hull_slice_read(map, z, &slice, repeats);
        flag_slice(kinds, &slice, repeats, by_content, last[(z + 1) % 3]);
        if (z > 0) {
            find_faces(kinds, map, z - 1, last[(z - 1) % 3] + 1, last[z % 3] + 1,
                       last[(z + 1) % 3] + 1, masks);
        }
    }
}
