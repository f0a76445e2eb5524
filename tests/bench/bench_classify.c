// Classifies 10,000 nodes, parsing aside: bench_classify [DUMP]
//
// Without a dump the nodes are made up. A dump's nodes are repeated, or cut short, to that count.
#include "luanti/node_dump.h"

#include <skink/classify.h>
#include <skink/route.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    NODE_COUNT = 10000,
    GROUP_COUNT = 8,
    TILE_COUNT = 3,
    NODES_PER_TEXTURE = 4,
    RUNS = 31,
};

#define PICK(words, index) (words)[(index) % COUNT_OF(words)]

static const char *const adjectives[] = {"mossy", "cursed", "red", "polished", "elven"};
static const char *const materials[] = {"sandstone", "pinewood", "steel",   "wool",
                                        "glass",     "leaves",   "galvorn", "dirt",
                                        "marble",    "bricks",   "ice"};
static const char *const shapes[] = {"block", "stair", "slab", "wall", "door", "lamp", "panel"};
static const char *const footsteps[] = {"default_hard_footstep", "default_wood_footstep", NULL,
                                        "default_grass_footstep"};
static const char *const group_names[] = {
    "handy",  "cracky", "flammable",          "building_block", "not_in_creative_inventory",
    "choppy", "solid",  "fire_encouragement", "opaque",         "oddly_breakable_by_hand",
    "stair",  "wood",   "dig_by_piston"};

static skink_node made_up_node(size_t index, arena *memory) {
    size_t family = index / NODES_PER_TEXTURE;
    const char *adjective = PICK(adjectives, family);
    const char *material = PICK(materials, family);
    skink_tile *tiles = arena_allocate(memory, TILE_COUNT, sizeof *tiles);
    for (size_t i = 0; i < TILE_COUNT; i++) {
        tiles[i].name = arena_adopt(memory, format_text("somemod_%s_%s_%zu%s.png", adjective,
                                                        material, family, i == 0 ? "_top" : ""));
    }
    skink_group *groups = arena_allocate(memory, GROUP_COUNT, sizeof *groups);
    for (size_t i = 0; i < GROUP_COUNT; i++) {
        groups[i] = (skink_group){PICK(group_names, index + i), 1};
    }
    const char *shape = PICK(shapes, index);
    return (skink_node){
        .name = arena_adopt(memory,
                            format_text("somemod:%s_%s_%s_%zu", adjective, material, shape, index)),
        .description = arena_adopt(
            memory, format_text("\033(T@somemod)%s %s %s\033E", adjective, material, shape)),
        .footstep = PICK(footsteps, family),
        .groups = groups,
        .group_count = GROUP_COUNT,
        .drawtype = index % NODES_PER_TEXTURE ? SKINK_DRAW_NODEBOX : SKINK_DRAW_NORMAL,
        .tiles[SKINK_TILES_BASE] = {tiles, TILE_COUNT},
    };
}

static double cpu_milliseconds(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static void classify(const skink_material_table_desc *desc) {
    skink_material_table *table = NULL;
    skink_material_table_create(NULL, desc, &table, NULL);
    skink_material_table_free(or_exit(table));
}

static void route(const skink_material_table_desc *desc) {
    for (const skink_node *node = desc->nodes; node < desc->nodes + desc->node_count; node++) {
        for (size_t slot = 0; slot < node->tiles[SKINK_TILES_BASE].count; slot++) {
            skink_route_of(node, SKINK_TILES_BASE, slot, true);
            skink_gem_code(node->tiles[SKINK_TILES_BASE].items[slot].name);
        }
    }
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(const char *title, void (*work)(const skink_material_table_desc *desc),
                    skink_material_table_desc desc) {
    double times[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        double start = cpu_milliseconds();
        work(&desc);
        times[run] = cpu_milliseconds() - start;
    }
    qsort(times, RUNS, sizeof *times, compare_times);
    printf("%-32s %6.2f ms median, %6.2f ms least\n", title, times[RUNS / 2], times[0]);
}

int main(int argc, char **argv) {
    node_dump dump = {0};
    failure why;
    if (argc > 1 && !node_dump_read_file(argv[1], &dump, &why)) {
        say("%s", why.message);
        return EXIT_BAD_INPUT;
    }
    skink_node *nodes = arena_allocate(&dump.memory, NODE_COUNT, sizeof *nodes);
    skink_block_mapping *mappings = arena_allocate(&dump.memory, NODE_COUNT, sizeof *mappings);
    size_t mapping_count = 0;
    for (size_t i = 0; i < NODE_COUNT; i++) {
        nodes[i] = dump.nodes.count > 0 ? dump.nodes.items[i % dump.nodes.count]
                                        : made_up_node(i, &dump.memory);
        const skink_tile *side = skink_node_tile(&nodes[i], SKINK_TILES_BASE, SKINK_FACE_FRONT);
        if (side && i % NODES_PER_TEXTURE == 0) {
            mappings[mapping_count++] = (skink_block_mapping){side->name, PICK(materials, i)};
        }
    }
    printf("%d nodes, CPU time of %d runs\n", NODE_COUNT, RUNS);
    measure("default rules", classify, (skink_material_table_desc){nodes, NODE_COUNT});
    measure("default rules, with block IDs", classify,
            (skink_material_table_desc){nodes, NODE_COUNT, NULL, mappings, mapping_count});
    measure("goanna rules", classify,
            (skink_material_table_desc){nodes, NODE_COUNT, skink_rules_built_in("goanna")});
    measure("routes and gems of all tiles", route, (skink_material_table_desc){nodes, NODE_COUNT});
    node_dump_free(&dump);
    return EXIT_GOOD;
}
