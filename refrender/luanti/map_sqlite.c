#include "luanti/map_database.h"

#include "luanti/sqlite_file.h"

#include <stdlib.h>
#include <string.h>

// ?1, ?2, ?3 are a block, or the low corner of a slab of blocks; ?4, ?5, ?6 are its high corner.
typedef struct schema {
    const char *read_sql;
    const char *list_sql;
    bool sorted_by_x; // else by z: a slab one block thick on that axis is one run of the index
} schema;

static const schema schemas[] = {
    {"SELECT data FROM blocks WHERE x = ?1 AND y = ?2 AND z = ?3",
     "SELECT x, y, z FROM blocks WHERE x = ?1 AND z BETWEEN ?3 AND ?6 AND y BETWEEN ?2 AND ?5",
     true},
    {"SELECT data FROM blocks WHERE pos = (?3 << 24) + (?2 << 12) + ?1",
     "SELECT ((pos + 0x800) & 0xFFF) - 0x800 AS column_x, (pos - (?3 << 24) + 0x800) >> 12, ?3 "
     "FROM blocks WHERE pos BETWEEN (?3 << 24) + (?2 << 12) + ?1 AND (?3 << 24) + (?5 << 12) + ?4 "
     "AND column_x BETWEEN ?1 AND ?4",
     false},
};

typedef struct sqlite_map {
    map_database base;
    sqlite_file file;
    const schema *schema;
    sqlite3_stmt *read;
    sqlite3_stmt *list;
} sqlite_map;

static void bind_point(sqlite3_stmt *query, int first, grid_point point) {
    sqlite3_bind_int(query, first, point.x);
    sqlite3_bind_int(query, first + 1, point.y);
    sqlite3_bind_int(query, first + 2, point.z);
}

// Resetting the query lets go of the file, so that a server can save.
static bool finish_query(sqlite_map *map, sqlite3_stmt *query, failure *why) {
    int status = sqlite3_reset(query);
    map->base.is_damaged = status == SQLITE_OK ? map->base.is_damaged : status == SQLITE_CORRUPT;
    return status == SQLITE_OK || fail_in_sqlite(&map->file, why);
}

static bool list_slab(sqlite_map *map, grid_box slab, block_list *found, failure *why) {
    sqlite3_stmt *query = map->list;
    bind_point(query, 1, slab.min);
    bind_point(query, 4, slab.max);
    while (sqlite3_step(query) == SQLITE_ROW) {
        grid_point block = {sqlite3_column_int(query, 0), sqlite3_column_int(query, 1),
                            sqlite3_column_int(query, 2)};
        if (box_holds(slab, block)) { // a damaged index can give any row
            LIST_APPEND(found, block);
        }
    }
    return finish_query(map, query, why);
}

static bool list_blocks(map_database *database, grid_box blocks, block_list *found, failure *why) {
    sqlite_map *map = (sqlite_map *)database;
    grid_box slab = blocks;
    int32_t *low = map->schema->sorted_by_x ? &slab.min.x : &slab.min.z;
    int32_t *high = map->schema->sorted_by_x ? &slab.max.x : &slab.max.z;
    bool ok = true;
    for (int32_t last = *high; *low <= last && (ok || database->is_damaged); ++*low) {
        *high = *low;
        ok &= list_slab(map, slab, found, why);
    }
    return ok;
}

static bool read_block(map_database *database, grid_point block, uint8_t **bytes, size_t *size,
                       failure *why) {
    sqlite_map *map = (sqlite_map *)database;
    bind_point(map->read, 1, block);
    if (sqlite3_step(map->read) == SQLITE_ROW) {
        const void *blob = sqlite3_column_blob(map->read, 0);
        *size = blob ? (size_t)sqlite3_column_bytes(map->read, 0) : 0;
        *bytes = memcpy(allocate(*size + 1, 1), blob ? blob : "", *size);
    }
    return finish_query(map, map->read, why);
}

static void close_map(map_database *database) {
    sqlite_map *map = (sqlite_map *)database;
    sqlite3_finalize(map->read);
    sqlite3_finalize(map->list);
    sqlite_file_close(&map->file);
    free(map);
}

static bool prepare_queries(sqlite_map *map, failure *why) {
    sqlite3 *connection = map->file.connection;
    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        map->schema = &schemas[i];
        int status = sqlite3_prepare_v2(connection, schemas[i].read_sql, -1, &map->read, NULL);
        if (status == SQLITE_OK) {
            status = sqlite3_prepare_v2(connection, schemas[i].list_sql, -1, &map->list, NULL);
            return status == SQLITE_OK || fail_in_sqlite(&map->file, why);
        }
        if (status != SQLITE_ERROR) {
            return fail_in_sqlite(&map->file, why);
        }
    }
    return FAIL(why,
                "%s: not a Luanti map: it has no table 'blocks' of (pos, data) or "
                "(x, y, z, data)",
                map->file.path);
}

map_database *open_sqlite_map(const char *path, failure *why) {
    sqlite_map *map = allocate(1, sizeof *map);
    if (!sqlite_file_open(path, &map->file, why) || !prepare_queries(map, why)) {
        close_map(&map->base);
        return NULL;
    }
    map->base = (map_database){map->file.path, list_blocks, read_block, close_map};
    return &map->base;
}
