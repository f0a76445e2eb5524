#include "luanti/player.h"

#include "luanti/leveldb_folder.h"
#include "luanti/postgres_link.h"
#include "luanti/sqlite_file.h"
#include "luanti/world.h"
#include "support/byte_reader.h"
#include "support/files.h"
#include "support/near_miss.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define EYE_HEIGHT_NODES 1.625
#define PLAYERS_SQL "SELECT posX, posY, posZ, pitch, yaw, name FROM player"

// What every back end stores, in this order.
enum {
    FEET_X,
    FEET_Y,
    FEET_Z,
    PITCH_DOWN,
    YAW,
    STORED_COUNT,
};

enum {
    LEVELDB_HEADER_BYTES = 3 // a version and hit points
};

typedef struct search {
    const char *folder;
    const conf_file *world_mt;
    const char *name;
    near_miss meant;
    bool is_found;
    double stored[STORED_COUNT];
    arena memory;
} search;

static bool is_sought(search *state, const char *name) {
    bool is = strcmp(name, state->name) == 0;
    state->is_found |= is;
    consider_name(&state->meant, state->name, name);
    return is;
}

static const char *path_in_world(search *state, const char *name) {
    return arena_adopt(&state->memory, join_path(state->folder, name));
}

static bool search_sqlite(search *state, failure *why) {
    sqlite_file file;
    sqlite3_stmt *row = NULL;
    bool ok = sqlite_file_open(path_in_world(state, "players.sqlite"), &file, why) &&
              (sqlite3_prepare_v2(file.connection, PLAYERS_SQL, -1, &row, NULL) == SQLITE_OK ||
               fail_in_sqlite(&file, why));
    while (ok && !state->is_found && sqlite3_step(row) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(row, STORED_COUNT);
        is_sought(state, name ? name : "");
        for (int i = 0; i < STORED_COUNT; i++) {
            state->stored[i] = sqlite3_column_double(row, i);
        }
    }
    ok = ok && (sqlite3_reset(row) == SQLITE_OK || fail_in_sqlite(&file, why));
    sqlite3_finalize(row);
    sqlite_file_close(&file);
    return ok;
}

static bool search_postgres(search *state, failure *why) {
    postgres_link link;
    PGresult *rows = postgres_link_open(state->world_mt, "pgsql_player_connection", &link, why)
                         ? check_postgres(&link, pq.PQexec(link.connection, PLAYERS_SQL), NULL, why)
                         : NULL;
    bool ok = rows != NULL;
    for (int row = 0; ok && !state->is_found && row < pq.PQntuples(rows); row++) {
        is_sought(state, pq.PQgetvalue(rows, row, STORED_COUNT));
        for (int i = 0; i < STORED_COUNT; i++) {
            state->stored[i] = strtod(pq.PQgetvalue(rows, row, i), NULL);
        }
    }
    if (rows) {
        pq.PQclear(rows);
    }
    postgres_link_close(&link);
    return ok;
}

static void read_leveldb_player(search *state, const leveldb_iterator_t *cursor) {
    byte_reader from = {0};
    from.next = (const uint8_t *)leveldb_iter_value(cursor, &from.left);
    take_bytes(&from, LEVELDB_HEADER_BYTES);
    for (int i = 0; i < STORED_COUNT; i++) {
        float number = as_float(take_big_endian(&from, sizeof number));
        state->stored[i] = from.overrun ? NAN : number;
    }
}

static bool search_leveldb(search *state, failure *why) {
    leveldb_folder folder;
    bool ok = leveldb_folder_open(path_in_world(state, "players.db"), &folder, why);
    if (ok) {
        leveldb_iterator_t *cursor = leveldb_create_iterator(folder.database, folder.reading);
        for (leveldb_iter_seek_to_first(cursor); !state->is_found && leveldb_iter_valid(cursor);
             leveldb_iter_next(cursor)) {
            size_t size = 0;
            const char *key = leveldb_iter_key(cursor, &size);
            is_sought(state, arena_adopt(&state->memory, or_exit(strndup(key, size))));
            read_leveldb_player(state, cursor);
        }
        char *error = NULL;
        leveldb_iter_get_error(cursor, &error);
        ok = check_leveldb(&folder, error, NULL, why) || state->is_found;
        leveldb_iter_destroy(cursor);
    }
    leveldb_folder_close(&folder);
    return ok;
}

// Its position is "(x,y,z)".
static void read_player_file(search *state, const conf_file *file) {
    char *text = format_text("%s %s %s", conf_value(file, "position", ""),
                             conf_value(file, "pitch", "0"), conf_value(file, "yaw", "0"));
    char *rest = NULL;
    for (int i = 0; i < STORED_COUNT; i++) {
        const char *number = strtok_r(i == 0 ? text : NULL, "(), ", &rest);
        state->stored[i] = number ? strtod(number, NULL) : NAN;
    }
    free(text);
}

// A file has its player's name, with a number after it where the disk ignores case.
static bool search_files(search *state, failure *why) {
    const char *folder = path_in_world(state, "players");
    arena names = {0};
    bool ok = list_folder(folder, &names, why);
    for (size_t i = 0; ok && !state->is_found && i < names.count; i++) {
        conf_file file = {0};
        bool may_be_own = starts_with(names.items[i], state->name);
        ok = !may_be_own || conf_file_read(folder, names.items[i], &file, why);
        if (is_sought(state, conf_value(&file, "name", names.items[i]))) {
            read_player_file(state, &file);
        }
        conf_file_free(&file);
    }
    arena_free(&names);
    return ok;
}

static bool search_backend(search *state, failure *why) {
    static const struct {
        const char *name;
        bool (*run)(search *, failure *);
    } backends[] = {{"sqlite3", search_sqlite},
                    {"postgresql", search_postgres},
                    {"leveldb", search_leveldb},
                    {"files", search_files}};
    const char *usual = is_folder(path_in_world(state, "players")) ? "files" : "sqlite3";
    const char *chosen = conf_value(state->world_mt, "player_backend", usual);
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        if (strcmp(backends[i].name, chosen) == 0) {
            return backends[i].run(state, why);
        }
    }
    return FAIL(why, "%s: the players' back end is '%s', which stores none that Skink reads",
                state->world_mt->path, chosen);
}

static bool is_in_map(const player_gaze *gaze) {
    return fabs(gaze->eye.x) <= GRID_MAX_NODE && fabs(gaze->eye.y) <= GRID_MAX_NODE &&
           fabs(gaze->eye.z) <= GRID_MAX_NODE && isfinite(gaze->yaw_degrees + gaze->pitch_degrees);
}

bool read_player(const char *world_path, const char *name, player_gaze *gaze, failure *why) {
    conf_file world_mt;
    search state = {world_path, &world_mt, name};
    if (is_file(world_path)) {
        state.folder = arena_adopt(&state.memory, folder_of_file(world_path));
    }
    bool ok = conf_file_read(state.folder, WORLD_SETTINGS, &world_mt, why) &&
              search_backend(&state, why) &&
              (state.is_found ||
               FAIL(why, "%s has no player '%s'%s", state.folder, name, state.meant.hint));
    const double *stored = state.stored;
    *gaze = (player_gaze){{stored[FEET_X] / UNITS_PER_NODE,
                           stored[FEET_Y] / UNITS_PER_NODE + EYE_HEIGHT_NODES,
                           stored[FEET_Z] / UNITS_PER_NODE},
                          stored[YAW],
                          -stored[PITCH_DOWN]};
    ok = ok && (is_in_map(gaze) ||
                FAIL(why, "%s: '%s' has no position within the map", state.folder, name));
    conf_file_free(&world_mt);
    arena_free(&state.memory);
    return ok;
}
