#include "luanti/world.h"

#include "formats/text_lines.h"
#include "luanti/map_block.h"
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
    name_table names;
    bool passes_damage;
    bool has_sound_block;
    name_table damage; // a message for each block that was passed over
};

static bool add_database(world *map, const char *path, failure *why) {
    map_database *database = map_database_open(path, why);
    if (database) {
        LIST_APPEND(&map->databases, database);
    }
    return database != NULL;
}

static bool check_setting(const char *name, const char *value, bool *has_seed_map, failure *why) {
    bool is_seed_backend = strcmp(name, "readonly_backend") == 0;
    *has_seed_map |= is_seed_backend;
    if ((is_seed_backend || strcmp(name, "backend") == 0) && strcmp(value, "sqlite3") != 0) {
        return FAIL(why,
                    "the map's back end is '%s', and Skink reads only sqlite3; convert a copy "
                    "with Luanti's --migrate sqlite3",
                    value);
    }
    if (strcmp(name, "blocksize") == 0 && strtol(value, NULL, 10) != SKINK_BLOCK_SIDE) {
        return FAIL(why, "blocksize is %s, and Skink reads only %d", value, SKINK_BLOCK_SIDE);
    }
    return true;
}

static bool read_world_settings(const char *path, bool *has_seed_map, failure *why) {
    text_lines lines;
    bool ok = text_lines_open(path, &lines, why);
    for (char *line; ok && (line = text_lines_next(&lines));) {
        char *name = strsep(&line, "=");
        ok = !line || check_setting(trim_blanks(name), trim_blanks(line), has_seed_map, why) ||
             FAIL_WITHIN(why, "%s:%zu", path, lines.number);
    }
    free(lines.text);
    return ok;
}

static bool open_folder(world *map, const char *folder, failure *why) {
    arena text = {0};
    const char *settings = arena_adopt(&text, format_text("%s/world.mt", folder));
    const char *own_map = arena_adopt(&text, format_text("%s/map.sqlite", folder));
    const char *seed_map = arena_adopt(&text, format_text("%s/readonly/map.sqlite", folder));
    bool has_seed_map = false;
    bool ok = (!is_file(settings) || read_world_settings(settings, &has_seed_map, why)) &&
              add_database(map, own_map, why) &&
              (!has_seed_map || add_database(map, seed_map, why));
    arena_free(&text);
    return ok;
}

world *world_open(const char *path, failure *why) {
    world *map = allocate(1, sizeof *map);
    map->decoder = block_decoder_create();
    name_table_add(&map->names, "ignore");
    if (!(is_folder(path) ? open_folder(map, path, why) : add_database(map, path, why))) {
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
        map_database_close(map->databases.items[i]);
    }
    free(map->databases.items);
    block_decoder_free(map->decoder);
    name_table_free(&map->names);
    name_table_free(&map->damage);
    free(map);
}

const name_table *world_names(const world *map) {
    return &map->names;
}

bool world_list_blocks(world *map, grid_box nodes, block_list *blocks, failure *why) {
    blocks->count = 0;
    for (size_t i = 0; i < map->databases.count; i++) {
        if (!map_database_list(map->databases.items[i], blocks_of_nodes(nodes), blocks, why)) {
            return false;
        }
    }
    sort_without_repeats(blocks);
    return true;
}

static bool fail_in_block(const map_database *database, grid_point block, failure *why) {
    grid_box nodes = nodes_of_block(block);
    return FAIL_WITHIN(why, "%s: block %d,%d,%d (nodes %d,%d,%d:%d,%d,%d)",
                       map_database_path(database), block.x, block.y, block.z, nodes.min.x,
                       nodes.min.y, nodes.min.z, nodes.max.x, nodes.max.y, nodes.max.z);
}

bool world_read_block(world *map, grid_point block, skink_voxel voxels[SKINK_BLOCK_VOXELS],
                      failure *why) {
    uint8_t *bytes = NULL;
    size_t size = 0;
    map_database *database = NULL;
    for (size_t i = 0; !bytes && i < map->databases.count; i++) {
        database = map->databases.items[i];
        if (!map_database_read(database, block, &bytes, &size, why)) {
            free(bytes);
            return false;
        }
    }
    bool is_sound = bytes && (decode_block(map->decoder, bytes, size, &map->names, voxels, why) ||
                              fail_in_block(database, block, why));
    bool is_damaged = bytes && !is_sound;
    free(bytes);
    map->has_sound_block |= is_sound;
    if (is_damaged && map->passes_damage) {
        name_table_add(&map->damage, why->message);
    }
    for (size_t i = 0; !is_sound && i < SKINK_BLOCK_VOXELS; i++) {
        voxels[i] = (skink_voxel){WORLD_IGNORE};
    }
    return !is_damaged || map->passes_damage;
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
        say("warning: %s; the block is left out", map->damage.names.items[i]);
    }
    if (count > DAMAGED_BLOCKS_NAMED) {
        say("warning: %zu more damaged blocks are left out", count - DAMAGED_BLOCKS_NAMED);
    }
    return true;
}
