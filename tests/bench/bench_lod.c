// Draws a generated world from one corner to the horizon, at 1280x720 on two cores, beside the
// budget of 20 s and 1 GiB; then one of ten times the area, which may take ten times as long.
// Generating the blocks is part of the time. Exits with 1 if either is over.
// Usage: bench_lod [FRAME.png], which draws only the first world and saves it
#include "engines/renderer.h"
#include "fixture/fixture.h"
#include "formats/image_file.h"
#include "gate/measures.h"
#include "scene/world_scene.h"
#include "support/run_cost.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define LAND_FIXTURE SKINK_TESTS_DIR "/../fixtures/lod_continuity.json" // has the nodes and art
#define RELIEF_NODES 88.0
#define AREA_FACTOR 10

enum {
    SIDE_NODES = 2048,
    WIDER_SIDE_NODES = 6480,
    BUDGET_SECONDS = 20,
    BUDGET_MIB = 1024,
};

// Its memory is left for the process's end to release.
static bool draw_world(int32_t side, const char *out, failure *why) {
    static fixture source;
    media_library *media = fixture_read(LAND_FIXTURE, measure_kinds, &source, why)
                               ? media_open(&source.media, why)
                               : NULL;
    if (!media) {
        return false;
    }
    terrain land = *source.frames.items[0].terrain;
    land.box = (grid_box){{0, -32, 0}, {side - 1, 95, side - 1}};
    land.relief = RELIEF_NODES;
    node_layout layout = {0};
    place_terrain(&layout, &land);

    camera_pose pose = {.eye = {32, 110, 32}, .look_at = {400, 20, 400}, .fov_degrees = 60};
    scene drawn = {0};
    origin_near(pose.eye, drawn.origin);
    shot frames = {place_camera(&pose, drawn.origin, 1280, 720), default_settings(LOOK_GOANNA),
                   .condition_count = 1};
    frames.settings.haze = side;
    world_scene_desc desc = {
        blocks_of_layout(&layout),
        {land.box, .tiers.view = lod_view_of(&pose, frames.camera.height, &frames.settings)},
        &source.nodes,
        media,
        &frames.settings,
        .cull_for = &frames};
    bool ok = sky_named("10:00", LOOK_GOANNA, &frames.conditions[0].sky, why) &&
              add_world_to_scene(&desc, &drawn, why);
    frame_renderer *renderer = ok ? renderer_open("cpu", NULL, why) : NULL;
    skink_image frame = {0};
    printf("%5d nodes across, %7zu vertices:", side, scene_vertex_count(&drawn));
    fflush(stdout);
    if (renderer) {
        renderer_load_once(renderer, &drawn);
    }
    return renderer && renderer_draw(renderer, &frames, &frame, why) &&
           (!out || png_write_file(out, &frame, PNG_QUICK, why));
}

static run_cost cost_of_world(int32_t side, const char *out) {
    double start = wall_seconds();
    pid_t child = fork();
    if (child == 0) {
        failure why;
        bool ok = draw_world(side, out, &why);
        if (!ok) {
            say("%s", why.message);
        }
        _exit(ok ? EXIT_GOOD : EXIT_BAD_INPUT);
    }
    run_cost cost = wait_for_cost(child, start, "drawing");
    printf(" %5.1f s (%5.1f s of CPU) %5.0f MiB\n", cost.wall_seconds, cost.cpu_seconds,
           cost.peak_mib);
    fflush(stdout);
    return cost;
}

int main(int argc, char **argv) {
    keep_to_two_cores();
    run_cost usual = cost_of_world(SIDE_NODES, argc > 1 ? argv[1] : NULL);
    bool fits = usual.wall_seconds <= BUDGET_SECONDS && usual.peak_mib <= BUDGET_MIB;
    if (argc == 1) {
        double growth = cost_of_world(WIDER_SIDE_NODES, NULL).cpu_seconds / usual.cpu_seconds;
        printf("%d times the area takes %.1f times the CPU\n", AREA_FACTOR, growth);
        fits &= growth <= AREA_FACTOR;
    }
    if (!fits) {
        puts("over budget");
    }
    return fits ? EXIT_GOOD : EXIT_CHECK_FAILED;
}
