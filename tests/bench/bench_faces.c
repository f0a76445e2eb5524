// Whole faces beside two other meshers, on cubes of 62 nodes in the air: merged without light, and
// unmerged with smooth light and corner occlusion. Each side has the voxels in its own layout
// beforehand. Times are the least CPU time of runs that take turns.
// Usage: bench_faces [GREEDY], where that is a shared object with the function `greedy_peer`.
#include "support/light_scene.h"
#include "support/made_game.h"

#include <dlfcn.h>
#include <math.h>
#include <skink/hull.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define STBVOX_CONFIG_MODE 0
#define STB_VOXEL_RENDER_IMPLEMENTATION
#include <stb_voxel_render.h>

enum {
    RUNS = 41,
    CUBE = SKINK_HULL_BLOCKS * SKINK_BLOCK_SIDE, // with its rim of air
    KINDS = 251,
    MADE_KINDS = 6,
    MANY_CUBES = 10,
    STB_BUFFER_BYTES = 1 << 24,
};

// binary-greedy-meshing, which makes its mask from the bytes, 0 for air. Returns its count of
// quads.
static size_t (*greedy_peer)(const uint8_t *voxels);

typedef struct cube {
    uint8_t kinds[CUBE][CUBE][CUBE]; // by [y][x][z]
    uint8_t light[CUBE][CUBE][CUBE];
    skink_voxel blocks[SKINK_HULL_BLOCKS][SKINK_HULL_BLOCKS][SKINK_HULL_BLOCKS][SKINK_BLOCK_VOXELS];
    skink_hull_map map;
} cube;

typedef uint8_t (*kind_rule)(const void *source, grid_point node);

static const grid_box cube_blocks = {
    {0}, {SKINK_HULL_BLOCKS - 1, SKINK_HULL_BLOCKS - 1, SKINK_HULL_BLOCKS - 1}};
static skink_hull_mesher *hull_mesher;
static skink_near_mesher *near_mesher;

static size_t merge_by_skink(cube *nodes) {
    skink_hull hull;
    skink_hull_mesh(hull_mesher, &nodes->map, &hull, NULL);
    return hull.count;
}

static size_t merge_by_peer(cube *nodes) {
    return greedy_peer(nodes->kinds[0][0]);
}

static size_t light_by_skink(cube *nodes) {
    size_t quads = 0;
    FOR_EACH_POINT (at, cube_blocks) {
        skink_neighbourhood around = {.position = {at.x, at.y, at.z}};
        for (int i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
            around.blocks[i] = nodes->map.blocks[at.z + i / 9][at.y + i / 3 % 3][at.x + i % 3];
        }
        static skink_mesh mesh;
        skink_near_mesh(near_mesher, &around, NULL, &mesh, NULL);
        for (size_t i = 0; i < mesh.surface_count; i++) {
            quads += mesh.surfaces[i].surface.vertex_count / 4;
        }
    }
    return quads;
}

static size_t light_by_stb(cube *nodes) {
    static uint32_t buffer[STB_BUFFER_BYTES / sizeof(uint32_t)];
    static stbvox_mesh_maker maker;
    stbvox_init_mesh_maker(&maker);
    stbvox_set_buffer(&maker, 0, 0, buffer, sizeof buffer);
    *stbvox_get_input_description(&maker) =
        (stbvox_input_description){.blocktype = nodes->kinds[0][0], .lighting = nodes->light[0][0]};
    stbvox_set_input_stride(&maker, CUBE * CUBE, CUBE);
    stbvox_set_input_range(&maker, 1, 1, 1, CUBE - 1, CUBE - 1, CUBE - 1);
    return stbvox_make_mesh(&maker) ? (size_t)stbvox_get_quad_count(&maker, 0) : 0;
}

static void fill(cube *nodes, kind_rule rule, const void *source, grid_point from) {
    const grid_box inside = {{1, 1, 1}, {CUBE - 2, CUBE - 2, CUBE - 2}};
    FOR_EACH_POINT (at, box_grown(inside, 1)) {
        grid_point node = {from.x + at.x, from.y + at.y, from.z + at.z};
        uint8_t kind = box_holds(inside, at) ? rule(source, node) : 0;
        grid_point block = block_of_node(at);
        skink_voxel *voxels = nodes->blocks[block.z][block.y][block.x];
        nodes->kinds[at.y][at.x][at.z] = kind;
        nodes->light[at.y][at.x][at.z] = kind ? 0 : UINT8_MAX;
        voxels[voxel_index(at)] = (skink_voxel){kind, kind ? 0 : SKINK_SUN_LEVEL};
        nodes->map.blocks[block.z + 1][block.y + 1][block.x + 1] = voxels;
    }
}

static void compare(const char *title, cube *cubes, size_t count) {
    struct {
        const char *name;
        size_t (*run)(cube *);
        double ms;
        size_t quads;
    } sides[] = {{"merged, Skink", merge_by_skink, INFINITY},
                 {"merged, binary-greedy-meshing", greedy_peer ? merge_by_peer : NULL, INFINITY},
                 {"lit, Skink", light_by_skink, INFINITY},
                 {"lit, stb_voxel_render", light_by_stb, INFINITY}};
    for (size_t turn = 0; turn < RUNS * COUNT_OF(sides); turn++) {
        size_t i = turn % COUNT_OF(sides);
        sides[i].quads = 0;
        clock_t start = clock();
        for (size_t which = 0; sides[i].run && which < count; which++) {
            sides[i].quads += sides[i].run(&cubes[which]);
        }
        sides[i].ms = fmin(sides[i].ms, 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    puts(title);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (sides[i].run) {
            printf("  %-30s %7.3f ms %5.2f x Skink's time, for %zu quads\n", sides[i].name,
                   sides[i].ms, sides[i].ms / sides[i - i % 2].ms, sides[i].quads);
        }
    }
}

// Hills over caves: a skin of two kinds, and four more in beds below.
static uint8_t made_kind(const void *source, grid_point node) {
    (void)source;
    double ground = 36 + 9 * sin(node.x * 0.11) * cos(node.z * 0.13) + 3 * sin(node.z * 0.31);
    double hollow = sin(node.x * 0.23) + sin(node.y * 0.37 + node.z * 0.1) + sin(node.z * 0.19);
    int depth = (int)ground - node.y;
    if (depth < 0 || hollow > 1.6) {
        return 0;
    }
    return (uint8_t)(depth < 4 ? 1 + (depth > 0) : 3 + depth / 5 % (MADE_KINDS - 2));
}

static uint8_t real_kind(const void *scene, grid_point node) {
    return scene_traits(scene, node).solid ? 1 + scene_voxel(scene, node)->content % (KINDS - 1)
                                           : 0;
}

static void make_meshers(made_game *game) {
    static skink_node nodes[KINDS] = {AIR_NODE};
    static char names[KINDS][sizeof "m:000"];
    const skink_node stone = {SIX_TILES};
    for (unsigned i = 1; i < KINDS; i++) {
        (void)snprintf(names[i], sizeof *names, "m:%u", (uint8_t)i);
        nodes[i] = stone;
        nodes[i].name = names[i];
    }
    if (start_game(NULL, (skink_content_desc){NODES(nodes)}, game, NULL) != SKINK_OK ||
        skink_content_build(game->content, 0, NULL) != SKINK_OK) {
        exit(EXIT_FAILURE);
    }
    skink_light_table traits = skink_content_light_table(game->content);
    if (skink_hull_mesher_create(NULL, &traits, NULL, &hull_mesher, NULL) != SKINK_OK ||
        skink_near_mesher_create(NULL, game->content, &(skink_near_options){.untraced = true},
                                 &near_mesher, NULL) != SKINK_OK) {
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    void *library = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;
    *(void **)&greedy_peer = library ? dlsym(library, "greedy_peer") : NULL;
    if (argc > 1 && !greedy_peer) {
        (void)fprintf(stderr, "%s\n", dlerror());
        return EXIT_FAILURE;
    }
    static cube cubes[MANY_CUBES];
    made_game game;
    make_meshers(&game);
    for (int i = 0; i < MANY_CUBES; i++) {
        fill(&cubes[i], made_kind, NULL, (grid_point){i * CUBE, 0, i * CUBE});
    }
    compare("Hills, caves and six kinds", cubes, 1);
    compare("Ten such cubes", cubes, MANY_CUBES);
    for (int i = 0; i < REAL_SCENES && has_real_scenes(); i++) {
        light_scene scene = read_real_scene(i);
        fill(cubes, real_kind, &scene, box_grown(scene.nodes, -SKINK_BLOCK_SIDE).min);
        compare(real_scene_names[i], cubes, 1);
        light_scene_free(&scene);
    }
    skink_near_mesher_free(near_mesher);
    skink_hull_mesher_free(hull_mesher);
    free_game(&game);
    return EXIT_SUCCESS;
}
