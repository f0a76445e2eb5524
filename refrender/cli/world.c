#include "luanti/world.h"
#include "cli/commands.h"
#include "cli/place_flags.h"
#include "formats/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const flag world_flags[] = {
    {"box", "X,Y,Z:X,Y,Z", "count the nodes in this box, its corners included"},
    {"at", "X,Y,Z", "show this node"},
    {"json", NULL, "write JSON"},
    {0},
};

static void add_point(cJSON *object, const char *key, grid_point point) {
    const int xyz[] = {point.x, point.y, point.z};
    cJSON_AddItemToObject(object, key, or_exit(cJSON_CreateIntArray(xyz, COUNT_OF(xyz))));
}

static void add_box(cJSON *report, grid_box box) {
    cJSON *corners = or_exit(cJSON_AddObjectToObject(report, "box"));
    add_point(corners, "min", box.min);
    add_point(corners, "max", box.max);
}

// Each of the show_ functions adds to `report`, or prints text if that is NULL.
static bool show_node(world *map, grid_point node, cJSON *report, failure *why) {
    skink_voxel voxels[SKINK_BLOCK_VOXELS];
    if (!world_read_block(map, block_of_node(node), voxels, why)) {
        return false;
    }
    skink_voxel voxel = voxels[voxel_index(node)];
    const char *name = world_names(map)->names.items[voxel.content];
    if (report) {
        cJSON_AddStringToObject(report, "name", name);
        cJSON_AddNumberToObject(report, "param1", voxel.param1);
        cJSON_AddNumberToObject(report, "param2", voxel.param2);
    } else {
        print_line("%s param1=%u param2=%u", name, voxel.param1, voxel.param2);
    }
    return true;
}

typedef struct tally {
    const char *name;
    uint64_t count;
} tally;

static int most_first(const void *a, const void *b) {
    const tally *p = a;
    const tally *q = b;
    return p->count != q->count ? (p->count < q->count ? 1 : -1) : strcmp(p->name, q->name);
}

static bool count_nodes(world *map, grid_box box, const block_list *blocks, tally *tallies,
                        failure *why) {
    uint64_t not_stored = box_volume(box);
    for (size_t i = 0; i < blocks->count; i++) {
        skink_voxel voxels[SKINK_BLOCK_VOXELS];
        if (!world_read_block(map, blocks->items[i], voxels, why)) {
            return false;
        }
        grid_box part = box_overlap(box, nodes_of_block(blocks->items[i]));
        not_stored -= box_volume(part);
        FOR_EACH_POINT (node, part) {
            tallies[voxels[voxel_index(node)].content].count++;
        }
    }
    tallies[WORLD_IGNORE].count += not_stored;
    return true;
}

static void show_tallies(const name_table *names, tally *tallies, cJSON *report) {
    size_t kinds = names->names.count;
    for (size_t i = 0; i < kinds; i++) {
        tallies[i].name = names->names.items[i];
    }
    qsort(tallies, kinds, sizeof *tallies, most_first);
    cJSON *counts = report ? or_exit(cJSON_AddObjectToObject(report, "counts")) : NULL;
    for (const tally *t = tallies; t < tallies + kinds && t->count > 0; t++) {
        if (counts) {
            cJSON_AddNumberToObject(counts, t->name, (double)t->count);
        } else {
            print_line("%12" PRIu64 "  %s", t->count, t->name);
        }
    }
}

static bool show_counts(world *map, grid_box box, const block_list *blocks, cJSON *report,
                        failure *why) {
    tally *tallies = allocate(UINT16_MAX + 1, sizeof *tallies);
    bool ok = count_nodes(map, box, blocks, tallies, why);
    if (ok && report) {
        cJSON_AddNumberToObject(report, "blocks", (double)blocks->count);
        add_box(report, box);
    }
    if (ok) {
        show_tallies(world_names(map), tallies, report);
    }
    free(tallies);
    return ok;
}

static void show_extent(const block_list *blocks, cJSON *report) {
    grid_box box = blocks->count > 0 ? nodes_of_blocks(blocks) : (grid_box){0};
    if (report) {
        cJSON_AddNumberToObject(report, "blocks", (double)blocks->count);
        if (blocks->count > 0) {
            add_box(report, box);
        }
    } else if (blocks->count > 0) {
        printf("%zu blocks within %d,%d,%d:%d,%d,%d\n", blocks->count, box.min.x, box.min.y,
               box.min.z, box.max.x, box.max.y, box.max.z);
    } else {
        puts("no blocks");
    }
}

static bool show_box(world *map, grid_box box, bool with_counts, cJSON *report, failure *why) {
    block_list blocks = {0};
    bool ok = world_list_blocks(map, box, &blocks, why);
    if (ok && with_counts) {
        ok = show_counts(map, box, &blocks, report, why);
    } else if (ok) {
        show_extent(&blocks, report);
    }
    free(blocks.items);
    return ok;
}

static bool run_world(const arguments *args, failure *why) {
    bool has_box = flag_value(args, "box") != NULL;
    bool has_node = flag_value(args, "at") != NULL;
    if (has_box && has_node) {
        return FAIL(why, "give --box or --at, not both");
    }
    grid_box box = whole_map;
    grid_point node = {0};
    if (!read_box_flag(args, "box", &box, why) || !read_node_flag(args, "at", &node, why)) {
        return false;
    }
    world *map = world_open(args->operands[0], why);
    if (!map) {
        return false;
    }
    cJSON *report = flag_value(args, "json") ? or_exit(cJSON_CreateObject()) : NULL;
    bool ok =
        has_node ? show_node(map, node, report, why) : show_box(map, box, has_box, report, why);
    if (ok && report) {
        json_print(report);
    }
    cJSON_Delete(report);
    world_close(map);
    return ok;
}

const command world_command = {
    .name = "world",
    .operands = "WORLD",
    .summary = "Show a world's extent, count the nodes in a box, or show one node.",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {world_flags},
    .run = run_world,
};
