#include "luanti/sqlite_file.h"

#include "support/files.h"
#include "support/inputs.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOCK_WAIT_MS = 10000,
    HEADER_READ_VERSION = 19, // the offset of this field in an SQLite file
    WAL_READ_VERSION = 2,
};

bool fail_in_sqlite(const sqlite_file *database, failure *why) {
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

bool sqlite_file_open(const char *path, sqlite_file *database, failure *why) {
    *database = (sqlite_file){format_text("%s", path)};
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
           fail_in_sqlite(database, why);
}

void sqlite_file_close(sqlite_file *database) {
    sqlite3_close(database->connection);
    free(database->path);
}
