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

struct map_database {
    sqlite_file file;
    const schema *schema;
    sqlite3_stmt *read;
    sqlite3_stmt *list;
};

static bool prepare_queries(map_database *database, failure *why) {
    sqlite3 *connection = database->file.connection;
    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        database->schema = &schemas[i];
        int status = sqlite3_prepare_v2(connection, schemas[i].read_sql, -1, &database->read, NULL);
        if (status == SQLITE_OK) {
            status = sqlite3_prepare_v2(connection, schemas[i].list_sql, -1, &database->list, NULL);
            return status == SQLITE_OK || fail_in_sqlite(&database->file, why);
        }
        if (status != SQLITE_ERROR) {
            return fail_in_sqlite(&database->file, why);
        }
    }
    return FAIL(why,
                "%s: not a Luanti map: it has no table 'blocks' of (pos, data) or "
                "(x, y, z, data)",
                database->file.path);
}

map_database *map_database_open(const char *path, failure *why) {
    map_database *database = allocate(1, sizeof *database);
    if (!sqlite_file_open(path, &database->file, why) || !prepare_queries(database, why)) {
        map_database_close(database);
        return NULL;
    }
    return database;
}

void map_database_close(map_database *database) {
    if (database) {
        sqlite3_finalize(database->read);
        sqlite3_finalize(database->list);
        sqlite_file_close(&database->file);
        free(database);
    }
}

const char *map_database_path(const map_database *database) {
    return database->file.path;
}

static void bind_point(sqlite3_stmt *query, int first, grid_point point) {
    sqlite3_bind_int(query, first, point.x);
    sqlite3_bind_int(query, first + 1, point.y);
    sqlite3_bind_int(query, first + 2, point.z);
}

// Resetting the query lets go of the file, so that a server can save.
static bool finish_query(const map_database *database, sqlite3_stmt *query, failure *why) {
    return sqlite3_reset(query) == SQLITE_OK || fail_in_sqlite(&database->file, why);
}

static bool list_slab(map_database *database, grid_box slab, block_list *found, failure *why) {
    sqlite3_stmt *query = database->list;
    bind_point(query, 1, slab.min);
    bind_point(query, 4, slab.max);
    while (sqlite3_step(query) == SQLITE_ROW) {
        grid_point block = {sqlite3_column_int(query, 0), sqlite3_column_int(query, 1),
                            sqlite3_column_int(query, 2)};
        if (box_holds(slab, block)) { // a damaged index can give any row
            LIST_APPEND(found, block);
        }
    }
    return finish_query(database, query, why);
}

bool map_database_list(map_database *database, grid_box blocks, block_list *found, failure *why) {
    blocks = box_overlap(blocks, blocks_of_nodes(whole_map));
    bool by_x = database->schema->sorted_by_x;
    grid_box slab = blocks;
    int32_t *low = by_x ? &slab.min.x : &slab.min.z;
    int32_t *high = by_x ? &slab.max.x : &slab.max.z;
    for (int32_t last = *high; *low <= last; ++*low) {
        *high = *low;
        if (!list_slab(database, slab, found, why)) {
            return false;
        }
    }
    return true;
}

bool map_database_read(map_database *database, grid_point block, uint8_t **bytes, size_t *size,
                       failure *why) {
    *bytes = NULL;
    *size = 0;
    if (!box_holds(blocks_of_nodes(whole_map), block)) {
        return true; // its packed key would be another block's
    }
    sqlite3_stmt *query = database->read;
    bind_point(query, 1, block);
    if (sqlite3_step(query) == SQLITE_ROW) {
        const void *blob = sqlite3_column_blob(query, 0);
        *size = blob ? (size_t)sqlite3_column_bytes(query, 0) : 0;
        *bytes = memcpy(allocate(*size + 1, 1), blob ? blob : "", *size);
    }
    return finish_query(database, query, why);
}
