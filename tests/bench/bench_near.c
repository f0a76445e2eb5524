// The near mesher on one thread: a block from voxels to lit surfaces. Each time is the least CPU
// time of several passes.
#include "support/made_images.h"
#include "support/real_game.h"
#include "support/stage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define UNIT_VERTICES 20000.0

enum {
    PASSES = 9,
    MADE_BLOCKS = 32, // times that a pass meshes a made block
};

typedef LIST(skink_neighbourhood) block_jobs;

typedef enum manner {
    REUSED_MESH,
    NEW_MESHES,
    UNLIT,
} manner;

static size_t mesh_all(skink_near_mesher *mesher, const block_jobs *jobs, manner how,
                       skink_mesh *mesh) {
    size_t vertices = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        if (how == NEW_MESHES) {
            skink_mesh_free(NULL, mesh);
        }
        if (skink_near_mesh(mesher, &jobs->items[i], NULL, mesh, NULL) != SKINK_OK) {
            exit(EXIT_FAILURE);
        }
        for (size_t part = 0; part < mesh->surface_count; part++) {
            vertices += mesh->surfaces[part].surface.vertex_count;
        }
    }
    return vertices;
}

static double seconds_for(const skink_content *content, const block_jobs *jobs, manner how,
                          size_t *vertices) {
    skink_near_mesher *mesher = NULL;
    skink_near_options options = {.unlit = how == UNLIT};
    if (skink_near_mesher_create(NULL, content, &options, &mesher, NULL) != SKINK_OK) {
        exit(EXIT_FAILURE);
    }
    skink_mesh mesh = {0};
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        clock_t start = clock();
        *vertices = mesh_all(mesher, jobs, how, &mesh);
        best = fmin(best, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    skink_mesh_free(NULL, &mesh);
    skink_near_mesher_free(mesher);
    return best;
}

// Empties `jobs`.
static void report(const char *name, const skink_content *content, block_jobs *jobs) {
    size_t vertices = 0;
    double seconds[UNLIT + 1];
    for (int how = 0; how <= UNLIT; how++) {
        seconds[how] = seconds_for(content, jobs, (manner)how, &vertices);
    }
    double blocks = (double)jobs->count;
    printf("%-24s %6zu %9.0f %9.1f", name, jobs->count, (double)vertices / blocks,
           seconds[REUSED_MESH] / blocks * 1e6);
    for (int how = 0; how <= UNLIT && vertices > 0; how++) {
        printf(" %8.3f", seconds[how] * 1e3 * UNIT_VERTICES / (double)vertices);
    }
    printf("\n");
    free(jobs->items);
    *jobs = (block_jobs){0};
}

static void measure_real_game(int index) {
    real_game game;
    read_real_game(index, &game);
    block_jobs jobs = {0};
    for (size_t i = 0; i < game.region.blocks.count; i++) {
        if (voxel_region_draws(&game.region, game.region.blocks.items[i])) {
            LIST_APPEND(&jobs, voxel_region_around(&game.region, game.region.blocks.items[i]));
        }
    }
    report(game.name, game.content, &jobs);
    real_game_free(&game);
}

// That share of the nodes, at random, among stone and air.
static void measure_made(const char *name, const skink_content *content, uint16_t kind,
                         uint32_t percent) {
    uint64_t seed = 1;
    block_jobs jobs = {0};
    skink_neighbourhood map = {0};
    for (int block = 0; block < SKINK_NEIGHBOURHOOD_BLOCKS; block++) {
        map.blocks[block] = stage.voxels[block];
        for (int i = 0; i < SKINK_BLOCK_VOXELS; i++) {
            uint32_t luck = seeded_below(&seed, 100);
            uint16_t other = seeded_below(&seed, 100) < percent;
            stage.voxels[block][i] =
                (skink_voxel){luck < percent ? kind : kind > 1 && other, (uint8_t)luck, (uint8_t)i};
        }
    }
    for (int i = 0; i < MADE_BLOCKS; i++) {
        LIST_APPEND(&jobs, map);
    }
    report(name, content, &jobs);
}

static void measure_made_blocks(void) {
    const skink_box steps[] = {{{-0.5F, -0.5F, -0.5F}, {0.5F, 0, 0.5F}},
                               {{-0.5F, 0, 0}, {0.5F, 0.5F, 0.5F}}};
    const skink_node_box stair = {SKINK_BOX_FIXED, {steps, 2}};
#define LIT .paramtype = SKINK_PARAM_LIGHT, SIX_TILES
    const skink_node nodes[] = {
        AIR_NODE,
        {"m:stone", SIX_TILES},
        {"m:leaves", LIT, DRAWN_AS(ALLFACES)},
        {"m:stair", LIT, DRAWN_AS(NODEBOX), PARAM2(FACEDIR), .node_box = &stair},
        {"m:grass", LIT, DRAWN_AS(PLANTLIKE)},
        {"m:water", LIT, DRAWN_AS(LIQUID)},
    };
    const struct {
        const char *name;
        uint16_t kind;
        uint32_t percent;
    } blocks[] = {{"cubes", 1, 30},  {"leaves", 2, 15},     {"stairs", 3, 10},    {"plants", 4, 20},
                  {"all air", 1, 0}, {"all stone", 1, 100}, {"all water", 5, 100}};
    made_game game;
    if (start_game(NULL, (skink_content_desc){NODES(nodes)}, &game, NULL) != SKINK_OK ||
        skink_content_build(game.content, 0, NULL) != SKINK_OK) {
        exit(EXIT_FAILURE);
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        measure_made(blocks[i].name, game.content, blocks[i].kind, blocks[i].percent);
    }
    free_game(&game);
}

int main(void) {
    printf("%-24s %6s %9s %9s %s\n", "", "", "vertices", "us", " ms for 20,000 vertices");
    printf("%-24s %6s %9s %9s %8s %8s %8s\n", "", "blocks", "a block", "a block", "reused", "new",
           "unlit");
    for (int i = 0; i < REAL_GAMES && has_real_games(); i++) {
        measure_real_game(i);
    }
    measure_made_blocks();
    return 0;
}
