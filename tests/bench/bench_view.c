// Runs `skink view` on the Minetest Game world (256x128x256 nodes) at 1280x720 on two cores, and
// gives the best of several runs beside the budget of 5 s and 1 GiB. Exits with 1 if one is over.
// Usage: bench_view [MEDIA]
#include "support/memory.h"
#include "support/run_cost.h"
#include "support/test_data.h"

#include <fcntl.h>
#include <libgen.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define DEBIAN_MEDIA "/usr/share/games/minetest/games/minetest_game"

enum {
    RUNS = 3,
    BUDGET_SECONDS = 5,
    BUDGET_MIB = 1024,
};

typedef struct view {
    const char *name;
    char *eye;
    char *look_at;
    char *tier; // NULL goes by distance
} view;

static const view views[] = {
    {"hut", "-106,12,645", "-98,11,659"},
    {"landscape", "-250,90,727", "-110,2,710"},
    {"all, from above", "-176,260,687", "-176,0,688"},
    {"all, at tier 0", "-176,260,687", "-176,0,688", "0"},
};

static run_cost run(char *const *words) {
    posix_spawn_file_actions_t quietly;
    posix_spawn_file_actions_init(&quietly);
    posix_spawn_file_actions_addopen(&quietly, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double start = wall_seconds();
    pid_t child = 0;
    bool started = posix_spawn(&child, words[0], &quietly, NULL, words, environ) == 0;
    posix_spawn_file_actions_destroy(&quietly);
    return wait_for_cost(started ? child : -1, start, words[0]);
}

static bool report(const char *name, char *const *words) {
    run_cost least = {INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < RUNS; i++) {
        run_cost once = run(words);
        least = (run_cost){fmin(least.wall_seconds, once.wall_seconds),
                           fmin(least.cpu_seconds, once.cpu_seconds),
                           fmin(least.peak_mib, once.peak_mib)};
    }
    bool fits = least.wall_seconds <= BUDGET_SECONDS && least.peak_mib <= BUDGET_MIB;
    printf("%-16s %5.2f s  (%5.2f s of CPU)  %5.0f MiB%s\n", name, least.wall_seconds,
           least.cpu_seconds, least.peak_mib, fits ? "" : "  over budget");
    return fits;
}

int main(int argc, char **argv) {
    if (!has_test_data("games")) {
        puts("bench_view: skipped: the games' data is absent");
        return EXIT_GOOD;
    }
    keep_to_two_cores();
    arena text = {0};
    const char *folder = dirname(argv[0]);
    char *skink = arena_adopt(&text, format_text("%s/../skink", folder));
    char *out = arena_adopt(&text, format_text("%s/bench_view.png", folder));
    char *world = arena_adopt(&text, test_data_path("games/minetest_game/world"));
    char *nodes = arena_adopt(&text, test_data_path("games/minetest_game/nodes.json"));
    char *media = argc > 1 ? argv[1] : DEBIAN_MEDIA;
    bool all_fit = true;
    for (const view *v = views; v < views + COUNT_OF(views); v++) {
        char *words[] = {
            skink,   "view",  world,  "--nodes",   nodes,      "--media",
            media,   "--out", out,    "--size",    "1280x720", "--range",
            "400",   "--eye", v->eye, "--look-at", v->look_at, v->tier ? "--lod" : NULL,
            v->tier, NULL};
        all_fit &= report(v->name, words);
    }
    arena_free(&text);
    return all_fit ? EXIT_GOOD : EXIT_CHECK_FAILED;
}
