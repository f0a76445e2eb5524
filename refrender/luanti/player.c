#include "luanti/player.h"

#include "luanti/sqlite_file.h"
#include "support/files.h"
#include "support/grid.h"
#include "support/near_miss.h"

#include <stdlib.h>
#include <string.h>

#define UNITS_PER_NODE 10.0
#define EYE_HEIGHT_NODES 1.625

static player_gaze gaze_in(sqlite3_stmt *row) {
    vector feet = {sqlite3_column_double(row, 1), sqlite3_column_double(row, 2),
                   sqlite3_column_double(row, 3)};
    return (player_gaze){{feet.x / UNITS_PER_NODE, feet.y / UNITS_PER_NODE + EYE_HEIGHT_NODES,
                          feet.z / UNITS_PER_NODE},
                         sqlite3_column_double(row, 4),
                         -sqlite3_column_double(row, 5)};
}

static bool is_in_map(const player_gaze *gaze) {
    return fabs(gaze->eye.x) <= GRID_MAX_NODE && fabs(gaze->eye.y) <= GRID_MAX_NODE &&
           fabs(gaze->eye.z) <= GRID_MAX_NODE && isfinite(gaze->yaw_degrees + gaze->pitch_degrees);
}

static bool find_player(const sqlite_file *file, sqlite3_stmt *query, const char *name,
                        player_gaze *gaze, failure *why) {
    near_miss meant = {0};
    int status = SQLITE_ROW;
    while ((status = sqlite3_step(query)) == SQLITE_ROW) {
        const char *own = (const char *)sqlite3_column_text(query, 0);
        if (own && strcmp(own, name) == 0) {
            *gaze = gaze_in(query);
            return is_in_map(gaze) || FAIL(why, "%s: '%s' is outside the map", file->path, name);
        }
        consider_name(&meant, name, own ? own : "");
    }
    return status == SQLITE_DONE
               ? FAIL(why, "%s has no player '%s'%s", file->path, name, meant.hint)
               : fail_in_sqlite(file, why);
}

bool read_player(const char *world_folder, const char *name, player_gaze *gaze, failure *why) {
    char *path = join_path(world_folder, "players.sqlite");
    sqlite_file file;
    sqlite3_stmt *query = NULL;
    bool ok = sqlite_file_open(path, &file, why) &&
              (sqlite3_prepare_v2(file.connection,
                                  "SELECT name, posX, posY, posZ, yaw, pitch FROM player", -1,
                                  &query, NULL) == SQLITE_OK ||
               fail_in_sqlite(&file, why)) &&
              find_player(&file, query, name, gaze, why);
    sqlite3_finalize(query);
    sqlite_file_close(&file);
    free(path);
    return ok;
}
