// A map on one thread, in the two games and in ten copies of each side by side: meshing every
// block, editing a node, and a late texture. Times are CPU time.
// Usage: bench_map [PEER]. `PEER GAME X0 Y0 Z0 X1 Y1 Z1` meshes that box with Luanti's
// MapBlockMesh, and prints its blocks, its vertices, the seconds of meshing, and those of copying
// the voxels.
#include "support/made_images.h"
#include "support/real_game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    TURNS = 3,
    PASSES = 3,
    MANY_COPIES = 10,
    COPY_SPACING_BLOCKS = 32,
    EDITS = 200,
    LATE_TEXTURES = 40,
};

static void require(skink_status status) {
    if (status != SKINK_OK) {
        exit(EXIT_FAILURE);
    }
}

static double now_ms(void) {
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

// Returns the vertices of the new pieces.
static size_t catch_up(skink_map *map) {
    size_t vertices = 0;
    skink_piece piece = {0};
    do {
        require(skink_map_work(map, 1, NULL));
        while (skink_map_next_piece(map, &piece)) {
            for (size_t i = 0; i < piece.mesh.surface_count; i++) {
                vertices += piece.mesh.surfaces[i].surface.vertex_count;
            }
        }
    } while (skink_map_count(map).jobs_waiting > 0);
    return vertices;
}

static skink_map *fill_map(const real_game *game, int32_t copies) {
    skink_map *map = NULL;
    const node_dump *kinds = &game->kinds.dump;
    require(skink_map_create(NULL, &(skink_map_desc){kinds->nodes.items, kinds->nodes.count}, &map,
                             NULL));
    require(skink_map_set_content(map, game->content, NULL));
    const block_list *blocks = &game->region.blocks;
    for (size_t i = 0; i < blocks->count * (size_t)copies; i++) {
        grid_point at = blocks->items[i % blocks->count];
        const skink_voxel *voxels =
            skink_map_voxels(game->region.map, (int32_t[]){at.x, at.y, at.z});
        const int32_t place[] = {at.x + (int32_t)(i / blocks->count) * COPY_SPACING_BLOCKS, at.y,
                                 at.z};
        bool is_drawn = voxel_region_draws(&game->region, at);
        require(skink_map_insert(map, place, voxels,
                                 is_drawn ? SKINK_BLOCK_LIVE : SKINK_BLOCK_UNDRAWN, NULL));
    }
    return map;
}

static double time_meshing(const real_game *game, int32_t copies, size_t *vertices) {
    double least = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        double start = now_ms();
        skink_map *map = fill_map(game, copies);
        *vertices = catch_up(map);
        least = fmin(least, now_ms() - start);
        skink_map_free(map);
    }
    return least;
}

static double time_peer(const char *program, const real_game *game, size_t *vertices) {
    const grid_box box = game->region.shape.box;
    const int32_t corners[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    char words[COUNT_OF(corners)][sizeof "-2147483648"];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        (void)snprintf(words[i], sizeof *words, "%d", corners[i]);
    }
    int ends[2];
    if (pipe(ends) == 0 && fork() == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(program, program, game->name, words[0], words[1], words[2], words[3], words[4],
              words[5], NULL);
        _exit(EXIT_FAILURE);
    }
    char line[256] = {0};
    int status = 0;
    if (wait(&status) < 0 || status != 0 || read(ends[0], line, sizeof line - 1) <= 0) {
        say("%s failed", program);
        exit(EXIT_FAILURE);
    }
    close(ends[0]);
    close(ends[1]);
    char *rest = strchr(line, ' ');
    *vertices = strtoul(rest, &rest, 10);
    double meshing = strtod(rest, &rest);
    return 1e3 * (meshing + strtod(rest, NULL));
}

static void compare_meshing(const real_game *game, const char *peer) {
    size_t vertices = 0;
    size_t peer_vertices = 0;
    double own = INFINITY;
    double other = INFINITY;
    for (int turn = 0; turn < TURNS; turn++) {
        own = fmin(own, time_meshing(game, 1, &vertices));
        other = peer ? fmin(other, time_peer(peer, game, &peer_vertices)) : other;
    }
    printf("  every block: %.1f ms for %zu vertices\n", own, vertices);
    if (peer) {
        printf("  MapBlockMesh: %.1f ms for %zu, or %.2f x Skink's time\n", other, peer_vertices,
               other / own);
    }
    printf("  ten copies: %.1f ms\n", time_meshing(game, MANY_COPIES, &vertices));
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_spread(const char *what, const char *unit, double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    printf("    %-24s median %.2f, 95th percentile %.2f, worst %.2f %s\n", what, values[count / 2],
           values[count * 95 / 100], values[count - 1], unit);
}

// The top solid node of some column.
static grid_point find_ground(const real_game *game, uint64_t *seed) {
    const grid_box box = game->region.shape.box;
    const skink_light_table traits = skink_content_light_table(game->content);
    grid_point node = {box.min.x + (int32_t)seeded_below(seed, (uint32_t)(box.max.x - box.min.x)),
                       box.max.y - 1,
                       box.min.z + (int32_t)seeded_below(seed, (uint32_t)(box.max.z - box.min.z))};
    while (node.y > box.min.y &&
           !traits.items[voxel_region_node(&game->region, node)->content].solid) {
        node.y--;
    }
    return node;
}

static double time_edit(skink_map *map, grid_point node, skink_voxel voxel) {
    double start = now_ms();
    require(skink_map_set_node(map, (int32_t[]){node.x, node.y, node.z}, voxel, NULL));
    catch_up(map);
    return now_ms() - start;
}

static void time_edits(real_game *game, skink_map *map) {
    const skink_voxel air = {kind_of(&game->kinds, "air")};
    const bool is_default = node_dump_find(&game->dump, "default:torch");
    const skink_voxel torch = {
        kind_of(&game->kinds, is_default ? "default:torch" : "mcl_torches:torch"), 0, 1};
    double times[3][EDITS];
    uint64_t seed = 1;
    for (size_t i = 0; i < EDITS; i++) {
        grid_point node = find_ground(game, &seed);
        times[0][i] = time_edit(map, node, air);
        times[1][i] = time_edit(map, node, torch);
        time_edit(map, node, air);
        times[2][i] = time_edit(map, node, *voxel_region_node(&game->region, node));
    }
    print_spread("digging a node", "ms", times[0], EDITS);
    print_spread("placing a node", "ms", times[2], EDITS);
    print_spread("placing a torch", "ms", times[1], EDITS);
}

// Each is the image of some layer, which is read and decoded again.
static void time_late_textures(real_game *game, skink_map *map) {
    double times[LATE_TEXTURES];
    size_t count = 0;
    skink_content_layers(game->content, &count);
    uint64_t seed = 1;
    for (size_t done = 0; done < LATE_TEXTURES;) {
        const char *name =
            skink_content_layer_source(game->content, seeded_below(&seed, (uint32_t)count))
                ->expression;
        if (*name && !strpbrk(name, "^[")) {
            double start = now_ms();
            skink_media_forget(media_store(game->media), name);
            rebuild_real_game(game);
            require(skink_map_set_content(map, game->content, NULL));
            catch_up(map);
            for (size_t i = 0; i < count; i++) { // as a client uploads them
                const skink_layer *layer = &skink_content_layers(game->content, &count)[i];
                skink_array_layer(game->content, layer->array, layer->index_in_array);
            }
            times[done++] = (now_ms() - start) / (10 * game->content_seconds);
        }
    }
    print_spread("a late texture", "% of building the content", times, LATE_TEXTURES);
}

int main(int argc, char **argv) {
    for (int i = 0; i < REAL_GAMES && has_real_games(); i++) {
        real_game game;
        read_real_game(i, &game);
        printf("%s, whose content takes %.0f ms\n", game.name, 1e3 * game.content_seconds);
        compare_meshing(&game, argc > 1 ? argv[1] : NULL);
        for (int32_t copies = 1; copies <= MANY_COPIES; copies *= MANY_COPIES) {
            skink_map *map = fill_map(&game, copies);
            catch_up(map);
            printf("  in %zu blocks:\n", skink_map_count(map).blocks);
            time_edits(&game, map);
            time_late_textures(&game, map);
            skink_map_free(map);
        }
        real_game_free(&game);
    }
    return EXIT_SUCCESS;
}
