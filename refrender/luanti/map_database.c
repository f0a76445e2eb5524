#include "luanti/map_database.h"

#include "support/files.h"
#include "support/inputs.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOCK_WAIT_MS = 10000,
    HEADER_READ_VERSION = 19, // the offset of this field in an SQLite file
    WAL_READ_VERSION = 2,
};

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
    char *path;
    sqlite3 *connection;
    const schema *schema;
    sqlite3_stmt *read;
    sqlite3_stmt *list;
};

static bool fail_with_cause(const map_database *database, failure *why) {
    const char *path = database->path;
    switch (sqlite3_extended_errcode(database->connection)) {
    case SQLITE_NOTADB:
        return FAIL(why, "%s: not an SQLite database; give a world's folder or its map.sqlite",
                    path);
    case SQLITE_READONLY_ROLLBACK:
        return FAIL(why,
                    "%s: a save was cut short and left a journal; open the world in Luanti "
                    "once to recover it",
                    path);
    case SQLITE_BUSY:
        return FAIL(why, "%s: still locked by another program after %d s", path,
                    LOCK_WAIT_MS / 1000);
    default:
        return FAIL(why, "%s: %s", path, sqlite3_errmsg(database->connection));
    }
}

static bool has_file_beside(const char *path, const char *suffix) {
    char *beside = format_text("%s%s", path, suffix);
    bool found = is_file(beside);
    free(beside);
    return found;
}

// Read through SQLite: closing a descriptor of our own would drop the locks of another thread's
// connection to the file.
static bool is_in_wal_mode(const char *path) {
    sqlite3 *connection = NULL;
    sqlite3_file *file = NULL;
    uint8_t version = 0;
    if (sqlite3_open_v2(path, &connection, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
        sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, &file) == SQLITE_OK) {
        file->pMethods->xRead(file, &version, 1, HEADER_READ_VERSION);
    }
    sqlite3_close(connection);
    return version == WAL_READ_VERSION;
}

typedef struct access_method {
    const char *uri_query;
    const char *first_sql;
} access_method;

// Even read-only, SQLite makes whichever of a WAL database's two side files is missing.
static access_method choose_access(const char *path) {
    if (!has_file_beside(path, "-wal")) {
        return (access_method){is_in_wal_mode(path) ? "immutable=1" : "", ""};
    }
    if (has_file_beside(path, "-shm")) {
        return (access_method){"readonly_shm=1", ""};
    }
    // A copy, so nobody is writing. An exclusive connection keeps the log's index in memory.
    return (access_method){"vfs=unix-none", "PRAGMA locking_mode = EXCLUSIVE"};
}

// Release it with sqlite3_free().
static char *file_uri(const char *path, const char *query) {
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, "file:");
    for (const char *c = path; *c; c++) {
        sqlite3_str_appendf(uri, *c == '/' ? "/" : "%%%02X", (unsigned char)*c);
    }
    sqlite3_str_appendf(uri, "?%s", query);
    return or_exit(sqlite3_str_finish(uri));
}

static bool connect_read_only(map_database *database, failure *why) {
    note_input_read(database->path);
    char *real_path = realpath(database->path, NULL); // the side files lie beside a link's target
    if (!real_path) {
        return FAIL(why, "%s: %s", database->path, strerror(errno));
    }
    if (!is_file(real_path)) {
        free(real_path);
        return FAIL(why, "%s: not a file", database->path);
    }
    char *log = format_text("%s-wal", real_path); // where a running server saves
    note_input_read(log);
    free(log);
    access_method access = choose_access(real_path);
    char *uri = file_uri(real_path, access.uri_query);
    free(real_path);
    int status =
        sqlite3_open_v2(uri, &database->connection, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    sqlite3_free(uri);
    sqlite3 *connection = or_exit(database->connection);
    if (status != SQLITE_OK) {
        return FAIL(why, "%s: %s", database->path, strerror(sqlite3_system_errno(connection)));
    }
    sqlite3_busy_timeout(connection, LOCK_WAIT_MS);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL); // a view can run for ever
    return sqlite3_exec(connection, access.first_sql, NULL, NULL, NULL) == SQLITE_OK ||
           fail_with_cause(database, why);
}

static bool prepare_queries(map_database *database, failure *why) {
    sqlite3 *connection = database->connection;
    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        database->schema = &schemas[i];
        int status = sqlite3_prepare_v2(connection, schemas[i].read_sql, -1, &database->read, NULL);
        if (status == SQLITE_OK) {
            status = sqlite3_prepare_v2(connection, schemas[i].list_sql, -1, &database->list, NULL);
            return status == SQLITE_OK || fail_with_cause(database, why);
        }
        if (status != SQLITE_ERROR) {
            return fail_with_cause(database, why);
        }
    }
    return FAIL(why,
                "%s: not a Luanti map: it has no table 'blocks' of (pos, data) or "
                "(x, y, z, data)",
                database->path);
}

map_database *map_database_open(const char *path, failure *why) {
    map_database *database = allocate(1, sizeof *database);
    database->path = format_text("%s", path);
    if (!connect_read_only(database, why) || !prepare_queries(database, why)) {
        map_database_close(database);
        return NULL;
    }
    return database;
}

void map_database_close(map_database *database) {
    if (database) {
        sqlite3_finalize(database->read);
        sqlite3_finalize(database->list);
        sqlite3_close(database->connection);
        free(database->path);
        free(database);
    }
}

const char *map_database_path(const map_database *database) {
    return database->path;
}

static void bind_point(sqlite3_stmt *query, int first, grid_point point) {
    sqlite3_bind_int(query, first, point.x);
    sqlite3_bind_int(query, first + 1, point.y);
    sqlite3_bind_int(query, first + 2, point.z);
}

// Resetting the query lets go of the file, so that a server can save.
static bool finish_query(const map_database *database, sqlite3_stmt *query, failure *why) {
    return sqlite3_reset(query) == SQLITE_OK || fail_with_cause(database, why);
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
