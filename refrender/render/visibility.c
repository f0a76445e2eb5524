// Opaque triangles go straight into the layers. A fragment that may be cut out or discarded is
// first put to coverage.comp, unless something solid already hides it.
#include "render/visibility.h"

#include "render/raster.h"
#include "render/screen.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    BATCH_LANES = 1 << 15,
    DEPTH_BINS = 128,
    BIN_SHIFT = 21, // four bins for each doubling of the depth
};

static const pass_kind alpha_pass = {"coverage.comp", .has_quads = true};
static const pass_kind discard_pass = {"material_coverage.comp", .has_quads = true};

typedef struct raster_job {
    shot_job *job;
    visibility *found;
    int32_t width;
    float *rows[2];    // the nearness along the rows in hand
    program *coverage; // that the lanes wait for
    buffer lanes;
    buffer verdicts;
    float *lane_nearness;
    uint32_t lane_count;
} raster_job;

static seen_pixel *empty_layer(const raster_job *raster) {
    size_t count = (size_t)raster->width * raster->job->shot->camera.height;
    seen_pixel *pixels = or_exit(malloc(count * sizeof *pixels));
    for (size_t i = 0; i < count; i++) {
        pixels[i] = (seen_pixel){NO_TRIANGLE, 0};
    }
    return pixels;
}

static bool is_in_front(seen_pixel a, seen_pixel b) {
    return a.nearness > b.nearness || (a.nearness == b.nearness && a.triangle > b.triangle);
}

static void insert_blended(raster_job *raster, size_t pixel, seen_pixel added) {
    visibility *found = raster->found;
    for (size_t layer = 0; layer < MAX_BLENDED_LAYERS && added.triangle != NO_TRIANGLE; layer++) {
        if (layer == found->blended_count) {
            found->blended[found->blended_count++] = empty_layer(raster);
        }
        seen_pixel held = found->blended[layer][pixel];
        if (held.triangle == added.triangle) {
            return; // two pieces of a clipped triangle
        }
        if (is_in_front(added, held)) {
            found->blended[layer][pixel] = added;
            added = held;
        }
    }
}

// NULL unless it is a Godot shader.
static const godot_material *modes_of(const shot_job *job, uint32_t id) {
    return job->materials.items[job->triangle_materials[id]].godot;
}

static bool passes_depth_test(const godot_material *modes, float nearness, seen_pixel solid) {
    depth_test test = modes ? modes->depth_test : DEPTH_TEST_NEARER;
    return test == DEPTH_TEST_NONE || (nearness >= solid.nearness) == (test == DEPTH_TEST_NEARER);
}

static void show(raster_job *raster, size_t pixel, seen_pixel added) {
    seen_pixel *solid = &raster->found->solid[pixel];
    if (raster->job->triangles->items[added.triangle].flags & TRIANGLE_BLENDED) {
        insert_blended(raster, pixel, added);
    } else if (is_in_front(added, *solid)) {
        *solid = added;
    }
}

// Triangles come in order, so this one wins a tie.
static void draw_opaque(raster_job *raster, const raster_triangle *triangle) {
    const float *nearness = raster->rows[0];
    for (int32_t y = triangle->rows.first; y < triangle->rows.end; y++) {
        pixel_range columns = covered_columns(triangle, y, raster->width);
        seen_pixel *row = &raster->found->solid[(size_t)y * (size_t)raster->width];
        find_nearness(&raster->job->record.camera, triangle->plane, y, columns, raster->rows[0]);
        for (int32_t x = columns.first; x < columns.end; x++) {
            if (nearness[x] >= row[x].nearness) {
                row[x] = (seen_pixel){triangle->id, nearness[x]};
            }
        }
    }
}

static bool test_lanes(raster_job *raster, failure *why) {
    lane *lanes = raster->lanes.bytes;
    const uint32_t *is_kept = raster->verdicts.bytes;
    program_run run = {0, pad_lanes(lanes, raster->lane_count), raster->job->pass};
    bool ok = run_program(&raster->job->programs, raster->coverage, &run, why);
    for (uint32_t i = 0; ok && i < raster->lane_count; i++) {
        if (is_helper(lanes[i])) {
            continue; // it has no pixel, whatever an edited shader says of it
        }
        size_t pixel = (size_t)lanes[i].y * (size_t)raster->width + lanes[i].x;
        seen_pixel added = {lanes[i].triangle, raster->lane_nearness[i]};
        if (is_kept[i] > 1) {
            memcpy(&added.nearness, &is_kept[i], sizeof added.nearness);
        }
        if (is_kept[i] && passes_depth_test(modes_of(raster->job, added.triangle), added.nearness,
                                            raster->found->solid[pixel])) {
            show(raster, pixel, added);
        }
    }
    raster->lane_count = 0;
    return ok;
}

// `columns` are those covered in the quad's two rows.
static void draw_quad(raster_job *raster, uint32_t id, int32_t left, int32_t top,
                      const pixel_range columns[2]) {
    bool keeps_quad = raster->coverage && raster->coverage->shader.takes_derivatives;
    const godot_material *modes = modes_of(raster->job, id);
    uint32_t count = raster->lane_count;
    bool shows_any = false;
    for (int32_t i = 0; i < QUAD_LANES; i++) {
        int32_t x = left + i % 2;
        size_t pixel = (size_t)(top + i / 2) * (size_t)raster->width + (size_t)x;
        bool shows =
            x >= columns[i / 2].first && x < columns[i / 2].end &&
            ((modes && modes->writes_depth) ||
             passes_depth_test(modes, raster->rows[i / 2][x], raster->found->solid[pixel]));
        if (shows && !raster->coverage) {
            show(raster, pixel, (seen_pixel){id, raster->rows[i / 2][x]});
        } else if (shows || keeps_quad) {
            raster->lane_nearness[count] = shows ? raster->rows[i / 2][x] : 0;
            ((lane *)raster->lanes.bytes)[count++] =
                make_lane((uint32_t)x, (uint32_t)(top + i / 2), id, !shows);
        }
        shows_any |= shows;
    }
    raster->lane_count = shows_any ? count : raster->lane_count;
}

static bool draw_by_quads(raster_job *raster, const raster_triangle *triangle, failure *why) {
    bool ok = true;
    for (int32_t top = triangle->rows.first & ~1; ok && top < triangle->rows.end; top += 2) {
        pixel_range columns[2];
        for (int32_t i = 0; i < 2; i++) {
            columns[i] = covered_columns(triangle, top + i, raster->width);
            find_nearness(&raster->job->record.camera, triangle->plane, top + i, columns[i],
                          raster->rows[i]);
        }
        pixel_range both = joined_ranges(columns[0], columns[1]);
        for (int32_t left = both.first & ~1; left < both.end; left += 2) {
            draw_quad(raster, triangle->id, left, top, columns);
        }
        ok = raster->lane_count < BATCH_LANES || test_lanes(raster, why);
    }
    return ok;
}

// Which test a triangle's fragments must pass: a material's own, from the first of these, or
// another.
enum {
    TEST_OF_ALPHA = MAX_MATERIALS,
    TEST_OF_NOTHING,
    TEST_COUNT,
};

static size_t test_of(const shot_job *job, uint32_t id) {
    uint8_t own = job->triangle_materials[id];
    if (decides_coverage(&job->materials.items[own])) {
        return own;
    }
    return job->triangles->items[id].flags & TRIANGLE_HAS_HOLES ? TEST_OF_ALPHA : TEST_OF_NOTHING;
}

static bool start_test(raster_job *raster, size_t test, failure *why) {
    const shot_job *job = raster->job;
    const char *file = test < TEST_OF_ALPHA ? job->materials.items[test].file : NULL;
    raster->coverage =
        test == TEST_OF_NOTHING
            ? NULL
            : find_program(&job->programs, file ? &discard_pass : &alpha_pass, file, why);
    return test == TEST_OF_NOTHING || raster->coverage;
}

// A triangle that waits for its turn. Each test's are drawn together, and roughly from the front,
// so that most of what is hidden is never tested.
typedef struct waiting_triangle {
    uint32_t key; // its test, and then its bin
    uint32_t index;
} waiting_triangle;

typedef LIST(waiting_triangle) waiting_list;

static uint32_t key_of(const raster_job *raster, const screen_triangle *snapped) {
    const shot_job *job = raster->job;
    const camera *lens = &job->shot->camera;
    vector corner = triangle_corner(&job->triangles->items[snapped->id], 0);
    float depth = (float)MAX(dot(minus(corner, lens->eye), lens->forward), 0) + 1;
    uint32_t bits[2];
    memcpy(bits, (float[]){depth, 1}, sizeof bits);
    return (uint32_t)test_of(job, snapped->id) * DEPTH_BINS +
           MIN((bits[0] - bits[1]) >> BIN_SHIFT, DEPTH_BINS - 1);
}

// A counting sort. Release the result with free().
static waiting_triangle *in_order(const waiting_list *waiting) {
    waiting_triangle *sorted = allocate(waiting->count, sizeof *sorted);
    uint32_t *starts = allocate(TEST_COUNT * DEPTH_BINS + 1, sizeof *starts);
    for (size_t i = 0; i < waiting->count; i++) {
        starts[waiting->items[i].key + 1]++;
    }
    for (size_t key = 0; key < (size_t)TEST_COUNT * DEPTH_BINS; key++) {
        starts[key + 1] += starts[key];
    }
    for (size_t i = 0; i < waiting->count; i++) {
        sorted[starts[waiting->items[i].key]++] = waiting->items[i];
    }
    free(starts);
    return sorted;
}

static size_t lane_room(const shot_job *job) {
    return whole_workgroups(BATCH_LANES + 2 * ((size_t)job->shot->camera.width + 1));
}

static bool draw_waiting(raster_job *raster, const screen_triangle *snapped,
                         const waiting_list *waiting, failure *why) {
    shot_programs *programs = &raster->job->programs;
    waiting_triangle *sorted = in_order(waiting);
    bool ok = bind_new_buffer(programs, BINDING_LANES, BUFFER_LANES,
                              lane_room(raster->job) * sizeof(lane), &raster->lanes, why) &&
              bind_new_buffer(programs, SKINK_BINDING_RESULTS, BUFFER_RESULTS,
                              lane_room(raster->job) * sizeof(uint32_t), &raster->verdicts, why);
    for (size_t i = 0; ok && i < waiting->count; i++) {
        size_t test = sorted[i].key / DEPTH_BINS;
        if (i == 0 || test != sorted[i - 1].key / DEPTH_BINS) {
            ok = test_lanes(raster, why) && start_test(raster, test, why);
        }
        raster_triangle triangle =
            start_raster_of(&snapped[sorted[i].index], raster->job->triangles);
        ok = ok && draw_by_quads(raster, &triangle, why);
    }
    free(sorted);
    ok = ok && test_lanes(raster, why);
    unbind_buffer(programs, &raster->lanes);
    unbind_buffer(programs, &raster->verdicts);
    return ok;
}

static bool draw_triangles(raster_job *raster, const screen_triangles *all, bool are_blended,
                           failure *why) {
    const shot_job *job = raster->job;
    waiting_list waiting = {0};
    for (uint32_t i = 0; i < all->count; i++) {
        const screen_triangle *snapped = &all->items[i];
        if (are_blended != ((job->triangles->items[snapped->id].flags & TRIANGLE_BLENDED) != 0)) {
            continue;
        }
        if (are_blended || test_of(job, snapped->id) != TEST_OF_NOTHING) {
            LIST_APPEND(&waiting, (waiting_triangle){key_of(raster, snapped), i});
        } else {
            raster_triangle triangle = start_raster_of(snapped, job->triangles);
            draw_opaque(raster, &triangle);
        }
    }
    bool ok = waiting.count == 0 || draw_waiting(raster, all->items, &waiting, why);
    free(waiting.items);
    return ok;
}

static screen_triangles project_by_materials(const shot_job *job) {
    uint8_t sides[MAX_MATERIALS] = {0};
    for (size_t i = 0; i < job->materials.count; i++) {
        const godot_material *modes = job->materials.items[i].godot;
        sides[i] = modes ? modes->shows_front * SHOWS_FRONT | modes->shows_back * SHOWS_BACK : 0;
    }
    return project_sides(job->triangles, job->triangle_materials, sides, &job->shot->camera);
}

bool find_visibility(shot_job *job, visibility *found, failure *why) {
    size_t width = job->shot->camera.width;
    arena memory = {0};
    raster_job raster = {job,
                         found,
                         (int32_t)width,
                         {arena_allocate(&memory, width, sizeof(float)),
                          arena_allocate(&memory, width, sizeof(float))},
                         .lane_nearness = arena_allocate(&memory, lane_room(job), sizeof(float))};
    *found = (visibility){empty_layer(&raster)};
    screen_triangles all = project_by_materials(job);
    bool ok = draw_triangles(&raster, &all, false, why) && capture_screen(job, found, why) &&
              draw_triangles(&raster, &all, true, why);
    free(all.items);
    arena_free(&memory);
    return ok;
}

void visibility_free(visibility *found) {
    free(found->solid);
    for (size_t i = 0; i < found->blended_count; i++) {
        free(found->blended[i]);
    }
    *found = (visibility){0};
}
