#include "luanti/world.h"

#include "support/files.h"

#include <stdlib.h>
#include <string.h>

enum {
    DAMAGED_BLOCKS_NAMED = 10
};

struct world {
    // The world's own map, then the read-only one that may lie under it.
    LIST(map_database *) databases;
    block_decoder *decoder;
    block_findings found;
    bool passes_damage;
    bool has_sound_block;
    name_table damage; // a message for each block, or part of a database, passed over
};

static bool add_database(world *map, map_database *database) {
    if (database) {
        LIST_APPEND(&map->databases, database);
    }
    return database != NULL;
}

static map_database *open_database(const conf_file *world_mt, const char *backend,
                                   const char *folder, failure *why) {
    if (strcmp(backend, "postgresql") == 0) {
        return open_postgres_map(world_mt, why);
    }
    bool is_leveldb = strcmp(backend, "leveldb") == 0;
    if (!is_leveldb && strcmp(backend, "sqlite3") != 0) {
        describe_failure(why, EXIT_BAD_INPUT,
                         "%s: the map's back end is '%s', and Skink reads sqlite3, leveldb and "
                         "postgresql; convert a copy with Luanti's --migrate sqlite3",
                         world_mt->path, backend);
        return NULL;
    }
    char *path = format_text("%s/%s", folder, is_leveldb ? "map.db" : "map.sqlite");
    map_database *database = (is_leveldb ? open_leveldb_map : open_sqlite_map)(path, why);
    free(path);
    return database;
}

static bool check_block_size(const conf_file *world_mt, failure *why) {
    const char *size = conf_value(world_mt, "blocksize", NULL);
    return !size || strtol(size, NULL, 10) == SKINK_BLOCK_SIDE ||
           FAIL(why, "%s: blocksize is %s, and Skink reads only %d", world_mt->path, size,
                SKINK_BLOCK_SIDE);
}

static bool open_folder(world *map, const char *folder, failure *why) {
    conf_file world_mt;
    bool ok =
        conf_file_read(folder, WORLD_SETTINGS, &world_mt, why) &&
        check_block_size(&world_mt, why) &&
        add_database(map, open_database(&world_mt, conf_value(&world_mt, "backend", "sqlite3"),
                                        folder, why));
    const char *seed_backend = conf_value(&world_mt, "readonly_backend", NULL);
    if (ok && seed_backend) {
        char *seed_folder = join_path(folder, "readonly");
        ok = add_database(map, open_database(&world_mt, seed_backend, seed_folder, why));
        free(seed_folder);
    }
    conf_file_free(&world_mt);
    return ok;
}

world *world_open(const char *path, failure *why) {
    world *map = allocate(1, sizeof *map);
    map->decoder = block_decoder_create();
    name_table_add(&map->found.names, "ignore");
    if (!(is_folder(path) ? open_folder(map, path, why)
                          : add_database(map, open_sqlite_map(path, why)))) {
        world_close(map);
        return NULL;
    }
    return map;
}

void world_close(world *map) {
    if (!map) {
        return;
    }
    for (size_t i = 0; i < map->databases.count; i++) {
        map->databases.items[i]->close(map->databases.items[i]);
    }
    free(map->databases.items);
    block_decoder_free(map->decoder);
    name_table_free(&map->found.names);
    stored_entities_free(&map->found.entities);
    name_table_free(&map->damage);
    free(map);
}

const name_table *world_names(const world *map) {
    return &map->found.names;
}

// Whether the work may go on after a failure.
static bool pass_over(world *map, bool is_damage, const char *what, const failure *why) {
    if (is_damage && map->passes_damage) {
        char *message = format_text("%s; %s is left out", why->message, what);
        name_table_add(&map->damage, message);
        free(message);
    }
    return is_damage && map->passes_damage;
}

bool world_list_blocks(world *map, grid_box nodes, block_list *blocks, failure *why) {
    blocks->count = 0;
    grid_box box = box_overlap(blocks_of_nodes(nodes), blocks_of_nodes(whole_map));
    for (size_t i = 0; box_volume(box) > 0 && i < map->databases.count; i++) {
        map_database *database = map->databases.items[i];
        if (!database->list(database, box, blocks, why) &&
            !pass_over(map, database->is_damaged, "that part", why)) {
            return false;
        }
    }
    sort_without_repeats(blocks);
    return true;
}

static bool fail_in_block(const map_database *database, grid_point block, failure *why) {
    grid_box nodes = nodes_of_block(block);
    return FAIL_WITHIN(why, "%s: block %d,%d,%d (nodes %d,%d,%d:%d,%d,%d)", database->name, block.x,
                       block.y, block.z, nodes.min.x, nodes.min.y, nodes.min.z, nodes.max.x,
                       nodes.max.y, nodes.max.z);
}

// Leaves `*is_sound` false where the block is not stored, or is passed over.
static bool read_stored(world *map, grid_point block, skink_voxel *voxels, bool *is_sound,
                        failure *why) {
    for (size_t i = 0; i < map->databases.count; i++) {
        map_database *database = map->databases.items[i];
        uint8_t *bytes = NULL;
        size_t size = 0;
        if (!database->read(database, block, &bytes, &size, why)) {
            free(bytes);
            return pass_over(map, database->is_damaged, "that part", why);
        }
        if (bytes) {
            *is_sound = decode_block(map->decoder, bytes, size, &map->found, voxels, why) ||
                        fail_in_block(database, block, why);
            free(bytes);
            return *is_sound || pass_over(map, true, "the block", why);
        }
    }
    return true;
}

bool world_read_block(world *map, grid_point block, skink_voxel voxels[SKINK_BLOCK_VOXELS],
                      failure *why) {
    bool is_sound = false;
    // Outside the map, its packed key would be another block's.
    bool ok = !box_holds(blocks_of_nodes(whole_map), block) ||
              read_stored(map, block, voxels, &is_sound, why);
    map->has_sound_block |= is_sound;
    for (size_t i = 0; !is_sound && i < SKINK_BLOCK_VOXELS; i++) {
        voxels[i] = (skink_voxel){WORLD_IGNORE};
    }
    return ok;
}

const stored_entities *world_keep_entities(world *map) {
    map->found.keeps_entities = true;
    return &map->found.entities;
}

void world_pass_damage(world *map) {
    map->passes_damage = true;
}

bool world_report_damage(const world *map, failure *why) {
    size_t count = map->damage.names.count;
    if (count > 0 && !map->has_sound_block) {
        return FAIL(why, "%s", map->damage.names.items[0]);
    }
    for (size_t i = 0; i < count && i < DAMAGED_BLOCKS_NAMED; i++) {
        say("warning: %s", map->damage.names.items[i]);
    }
    if (count > DAMAGED_BLOCKS_NAMED) {
        say("warning: %zu more damaged blocks are left out", count - DAMAGED_BLOCKS_NAMED);
    }
    return true;
}
