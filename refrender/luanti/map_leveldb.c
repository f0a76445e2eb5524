// A block's key is (z << 24) + (y << 12) + x, written in decimal. Keys of one sign and one length
// sort as their numbers do, so each such run is listed by seeking from one wanted key to the next.
#include "luanti/map_database.h"

#include "luanti/leveldb_folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    AXIS_BITS = 12,
    AXIS_SPAN = 1 << AXIS_BITS,
    MAX_DIGITS = 11,
    KEY_BYTES = 24,
    DECIMAL = 10,
};

typedef struct leveldb_map {
    map_database base;
    leveldb_folder folder;
} leveldb_map;

static int64_t number_of(grid_point block) {
    return ((int64_t)block.z * AXIS_SPAN + block.y) * AXIS_SPAN + block.x;
}

// `number` is not negative. A coordinate runs from -2048 to 2047, and so in a mirror image, whose
// `sign` is -1, from -2047 to 2048.
static grid_point block_of(int64_t number, int sign) {
    int64_t half = AXIS_SPAN / 2 - (sign < 0);
    int64_t row = (number + half) / AXIS_SPAN;
    int64_t slab = (row + half) / AXIS_SPAN;
    return (grid_point){(int32_t)(number - row * AXIS_SPAN), (int32_t)(row - slab * AXIS_SPAN),
                        (int32_t)slab};
}

// The least number from `from` on whose block is in the box, or INT64_MAX.
static int64_t next_within(grid_box box, int sign, int64_t from) {
    grid_point at = block_of(from, sign);
    bool is_in_slab = at.z >= box.min.z;
    bool is_in_row = is_in_slab && at.y >= box.min.y;
    at = (grid_point){is_in_row && at.x >= box.min.x ? at.x : box.min.x,
                      is_in_row ? at.y : box.min.y, is_in_slab ? at.z : box.min.z};
    if (at.x > box.max.x) {
        at = (grid_point){box.min.x, at.y + 1, at.z};
    }
    if (at.y > box.max.y) {
        at = (grid_point){box.min.x, box.min.y, at.z + 1};
    }
    return at.z > box.max.z ? INT64_MAX : number_of(at);
}

static size_t write_key(int64_t number, char key[KEY_BYTES]) {
    return (size_t)snprintf(key, KEY_BYTES, "%" PRId64, number);
}

typedef struct key_run {
    int sign;
    size_t digits;
    int64_t first, end; // without the sign
} key_run;

// The run's first number whose key is not before the cursor's, and whether it is that very key.
static int64_t number_at(const leveldb_iterator_t *cursor, key_run run, bool *is_stored) {
    size_t size = 0;
    const char *key = leveldb_iter_valid(cursor) ? leveldb_iter_key(cursor, &size) : "";
    size_t start = run.sign < 0;
    *is_stored = size == start + run.digits;
    int64_t number = 0;
    for (size_t i = start; i < start + run.digits; i++) {
        int digit = i < size ? key[i] - '0' : 0;
        if (size == 0 || (*key == '-') != (run.sign < 0) || digit < 0 || digit >= DECIMAL) {
            *is_stored = false;
            return run.end;
        }
        number = number * DECIMAL + digit;
    }
    return number + (size > start + run.digits);
}

static grid_point times(int sign, grid_point point) {
    return (grid_point){sign * point.x, sign * point.y, sign * point.z};
}

// Numbering is linear, so the negative keys are those of the box's mirror image.
static void list_run(leveldb_iterator_t *cursor, key_run run, grid_box blocks, block_list *found) {
    grid_box box = box_between(times(run.sign, blocks.min), times(run.sign, blocks.max));
    for (int64_t wanted = next_within(box, run.sign, run.first); wanted < run.end;) {
        int64_t sought = wanted; // a corrupt table may give its keys in any order
        char key[KEY_BYTES];
        leveldb_iter_seek(cursor, key, write_key(run.sign * sought, key));
        bool is_stored = false;
        int64_t number = number_at(cursor, run, &is_stored);
        while (is_stored && number >= wanted && next_within(box, run.sign, number) == number) {
            LIST_APPEND(found, times(run.sign, block_of(number, run.sign)));
            wanted = number + 1;
            leveldb_iter_next(cursor);
            number = number_at(cursor, run, &is_stored);
        }
        wanted = next_within(box, run.sign, number > wanted ? number : wanted + (wanted == sought));
    }
}

static bool list_blocks(map_database *database, grid_box blocks, block_list *found, failure *why) {
    const leveldb_folder *folder = &((leveldb_map *)database)->folder;
    leveldb_iterator_t *cursor = leveldb_create_iterator(folder->database, folder->reading);
    int64_t first = 1;
    for (size_t digits = 1; digits <= MAX_DIGITS; digits++, first *= DECIMAL) {
        list_run(cursor, (key_run){-1, digits, first, first * DECIMAL}, blocks, found);
        list_run(cursor, (key_run){1, digits, digits > 1 ? first : 0, first * DECIMAL}, blocks,
                 found);
    }
    char *error = folder->damage ? format_text("%s", folder->damage) : NULL;
    leveldb_iter_get_error(cursor, &error);
    leveldb_iter_destroy(cursor);
    return check_leveldb(folder, error, &database->is_damaged, why);
}

static bool read_block(map_database *database, grid_point block, uint8_t **bytes, size_t *size,
                       failure *why) {
    const leveldb_folder *folder = &((leveldb_map *)database)->folder;
    char key[KEY_BYTES];
    char *error = NULL;
    char *value = leveldb_get(folder->database, folder->reading, key,
                              write_key(number_of(block), key), size, &error);
    if (value) {
        *bytes = memcpy(allocate(*size + 1, 1), value, *size);
    }
    leveldb_free(value);
    return check_leveldb(folder, error, &database->is_damaged, why);
}

static void close_map(map_database *database) {
    leveldb_folder_close(&((leveldb_map *)database)->folder);
    free(database);
}

map_database *open_leveldb_map(const char *path, failure *why) {
    leveldb_map *map = allocate(1, sizeof *map);
    if (!leveldb_folder_open(path, &map->folder, why)) {
        close_map(&map->base);
        return NULL;
    }
    map->base = (map_database){map->folder.path, list_blocks, read_block, close_map};
    return &map->base;
}
