#include "luanti/map_database.h"

#include "luanti/postgres_link.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PARAMETERS = 6,
    NUMBER_BYTES = 12,
    DECIMAL = 10,
    AS_TEXT = 0,
    AS_BYTES = 1,
    MOST_SPLITS = 4096, // of one listing, since a corrupt index fails every query
};

// The key is (posX, posY, posZ), so with one x at a time the index narrows y too.
#define LIST_SQL                                                                                   \
    "SELECT posX, posY, posZ FROM blocks "                                                         \
    "WHERE posX = ANY (ARRAY(SELECT generate_series($1::int4, $4::int4))) "                        \
    "AND posY BETWEEN $2::int4 AND $5::int4 AND posZ BETWEEN $3::int4 AND $6::int4"
#define READ_SQL                                                                                   \
    "SELECT data FROM blocks WHERE posX = $1::int4 AND posY = $2::int4 AND posZ = $3::int4"

typedef struct postgres_map {
    map_database base;
    postgres_link link;
} postgres_map;

// The points' coordinates are the parameters.
static PGresult *query(map_database *database, const char *sql, const grid_point *points,
                       int point_count, int format, failure *why) {
    const postgres_link *link = &((postgres_map *)database)->link;
    char numbers[MOST_PARAMETERS][NUMBER_BYTES];
    const char *values[MOST_PARAMETERS] = {0};
    for (int i = 0; i < 3 * point_count; i++) {
        grid_point point = points[i / 3];
        snprintf(numbers[i], NUMBER_BYTES, "%d", (int32_t[]){point.x, point.y, point.z}[i % 3]);
        values[i] = numbers[i];
    }
    return check_postgres(
        link,
        pq.PQexecParams(link->connection, sql, 3 * point_count, NULL, values, NULL, NULL, format),
        &database->is_damaged, why);
}

static int32_t whole_at(const PGresult *rows, int row, int column) {
    return (int32_t)strtol(pq.PQgetvalue(rows, row, column), NULL, DECIMAL);
}

static bool list_at_once(map_database *database, grid_box blocks, block_list *found, failure *why) {
    PGresult *rows =
        query(database, LIST_SQL, (grid_point[]){blocks.min, blocks.max}, 2, AS_TEXT, why);
    if (!rows) {
        return false;
    }
    for (int i = 0; i < pq.PQntuples(rows); i++) {
        LIST_APPEND(found,
                    (grid_point){whole_at(rows, i, 0), whole_at(rows, i, 1), whole_at(rows, i, 2)});
    }
    pq.PQclear(rows);
    return true;
}

// Leaves the lower half along its longest side, and gives the upper.
static grid_box split_box(grid_box *box) {
    grid_box upper = *box;
    int32_t *ends[] = {&box->max.x, &box->max.y, &box->max.z};
    int32_t *starts[] = {&upper.min.x, &upper.min.y, &upper.min.z};
    size_t axis = 0;
    for (size_t i = 1; i < COUNT_OF(ends); i++) {
        axis = *ends[i] - *starts[i] > *ends[axis] - *starts[axis] ? i : axis;
    }
    *ends[axis] = *starts[axis] + (*ends[axis] - *starts[axis]) / 2;
    *starts[axis] = *ends[axis] + 1;
    return upper;
}

// A query that meets a corrupt page gives nothing, so its box is halved until the damage is alone.
static bool list_blocks(map_database *database, grid_box blocks, block_list *found, failure *why) {
    LIST(grid_box) boxes = {0};
    LIST_APPEND(&boxes, blocks);
    bool ok = true;
    for (size_t i = 0; i < boxes.count && (ok || database->is_damaged); i++) {
        grid_box box = boxes.items[i];
        if (list_at_once(database, box, found, why)) {
            continue;
        }
        ok = false;
        if (box_volume(box) > 1 && boxes.count < 2 * (size_t)MOST_SPLITS) {
            grid_box upper = split_box(&box);
            LIST_APPEND(&boxes, box);
            LIST_APPEND(&boxes, upper);
        }
    }
    free(boxes.items);
    return ok;
}

static bool read_block(map_database *database, grid_point block, uint8_t **bytes, size_t *size,
                       failure *why) {
    PGresult *rows = query(database, READ_SQL, &block, 1, AS_BYTES, why);
    if (!rows) {
        return false;
    }
    if (pq.PQntuples(rows) > 0) {
        *size = (size_t)pq.PQgetlength(rows, 0, 0);
        *bytes = memcpy(allocate(*size + 1, 1), pq.PQgetvalue(rows, 0, 0), *size);
    }
    pq.PQclear(rows);
    return true;
}

static void close_map(map_database *database) {
    postgres_link_close(&((postgres_map *)database)->link);
    free(database);
}

map_database *open_postgres_map(const conf_file *world_mt, failure *why) {
    postgres_map *map = allocate(1, sizeof *map);
    if (!postgres_link_open(world_mt, "pgsql_connection", &map->link, why)) {
        close_map(&map->base);
        return NULL;
    }
    map->base = (map_database){map->link.name, list_blocks, read_block, close_map};
    return &map->base;
}
