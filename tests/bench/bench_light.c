// The sampler and the tracer beside a plain walk of the same rays from each vertex, on the real
// worlds, where the test data has them, and on a made one. The sampler's times include reading the
// blocks and smoothing the light; the plain walk has its solids ready and only traces. Each is the
// least CPU time of several passes.
#include "support/plain_light.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    PASSES = 7,
};

typedef struct loose_vertex {
    double point[3];
    float normal[3];
} loose_vertex;

typedef struct block_job {
    grid_point block;
    skink_neighbourhood around;
    skink_face_masks faces;
    LIST(loose_vertex) vertices;
} block_job;

typedef struct bench {
    const light_scene *scene;
    plain_fan *fan;
    skink_sampler *sampler;
    skink_tracer *tracer;
    LIST(block_job) jobs;
    uint32_t checksum; // so that no work can be left out
} bench;

typedef void (*block_work)(bench *run, const block_job *job);
typedef void (*vertex_maker)(block_job *job, const face_vertex *first_of_face);

static void trace_plainly(bench *run, const block_job *job) {
    for (size_t i = 0; i < job->vertices.count; i++) {
        const loose_vertex *v = &job->vertices.items[i];
        run->checksum += plain_trace(run->fan, &run->scene->occupancy, SKINK_SAMPLER_RADIUS,
                                     v->point, v->normal);
    }
}

static void sample_corners(bench *run, const block_job *job) {
    skink_sampler_load(run->sampler, &job->around);
    run->checksum += skink_sampler_corners(run->sampler, &job->faces)->at[0][0][0][0].custom0[2];
}

static void sample_points(bench *run, const block_job *job) {
    skink_sampler_load(run->sampler, &job->around);
    for (size_t i = 0; i < job->vertices.count; i++) {
        const loose_vertex *v = &job->vertices.items[i];
        run->checksum += skink_sampler_at(run->sampler, v->point, v->normal).custom0[2];
    }
}

static void trace_points(bench *run, const block_job *job) {
    grid_point first = nodes_of_block(job->block).min;
    grid_point origin = run->scene->nodes.min;
    skink_tracer_focus(run->tracer,
                       (int32_t[]){first.x - origin.x, first.y - origin.y, first.z - origin.z});
    for (size_t i = 0; i < job->vertices.count; i++) {
        const loose_vertex *v = &job->vertices.items[i];
        run->checksum += skink_tracer_at(run->tracer, v->point, v->normal);
    }
}

static loose_vertex loosened(const face_vertex *vertex) {
    const float *n = face_normals[vertex->face];
    return (loose_vertex){{vertex->point[0], vertex->point[1], vertex->point[2]},
                          {n[0], n[1], n[2]}};
}

static loose_vertex centre_of(const face_vertex *face) {
    loose_vertex centre = loosened(face);
    for (int axis = 0; axis < 3; axis++) {
        centre.point[axis] = (face[0].point[axis] + face[3].point[axis]) / 2;
    }
    return centre;
}

static void add_corners(block_job *job, const face_vertex *face) {
    for (int i = 0; i < 4; i++) {
        LIST_APPEND(&job->vertices, loosened(&face[i]));
    }
}

static void add_centre(block_job *job, const face_vertex *face) {
    LIST_APPEND(&job->vertices, centre_of(face));
}

// Two crossed quads on each top face, moved aside by up to `stray` nodes.
static void add_crossed_quads(block_job *job, const face_vertex *face, double stray) {
    const double half = sqrt(0.125);
    uint32_t luck = scatter((grid_point){face->corner[0], face->corner[1], face->corner[2]}, 1);
    for (int i = 0; i < 8 && face->face == SKINK_FACE_TOP; i++) {
        float across = i & 1 ? 1 : -1;
        float turn = i & 4 ? 1 : -1;
        loose_vertex vertex = centre_of(face);
        vertex.point[0] += half * across + stray * (luck % 16 / 8.0 - 1);
        vertex.point[1] += i >> 1 & 1;
        vertex.point[2] += half * across * turn + stray * ((luck >> 4) % 16 / 8.0 - 1);
        vertex.normal[0] = 1;
        vertex.normal[1] = 0;
        vertex.normal[2] = -turn;
        LIST_APPEND(&job->vertices, vertex);
    }
}

static void add_plant(block_job *job, const face_vertex *face) {
    add_crossed_quads(job, face, 0);
}

static void add_stray_plant(block_job *job, const face_vertex *face) {
    add_crossed_quads(job, face, 0.145); // as Luanti's random offset does
}

static void drop_jobs(bench *run) {
    while (run->jobs.count > 0) {
        free(run->jobs.items[--run->jobs.count].vertices.items);
    }
}

// One job for each inner block that has vertices. Returns how many there are in all.
static size_t plan(bench *run, vertex_maker make) {
    drop_jobs(run);
    size_t total = 0;
    grid_box blocks = box_grown(blocks_of_nodes(run->scene->nodes), -1);
    FOR_EACH_POINT (block, blocks) {
        block_job job = {block, scene_neighbourhood(run->scene, block),
                         visible_faces(run->scene, block)};
        face_vertex_list corners = vertices_of_faces(&job.faces, block);
        for (size_t i = 0; i < corners.count; i += 4) {
            make(&job, &corners.items[i]);
        }
        free(corners.items);
        if (job.vertices.count > 0) {
            LIST_APPEND(&run->jobs, job);
            total += job.vertices.count;
        }
    }
    return total;
}

static double seconds_for(bench *run, block_work work) {
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        clock_t start = clock();
        for (size_t i = 0; i < run->jobs.count; i++) {
            work(run, &run->jobs.items[i]);
        }
        best = fmin(best, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
}

static void compare(bench *run, const char *name, vertex_maker make, block_work ours) {
    double vertices = (double)plan(run, make);
    double blocks = (double)run->jobs.count;
    double fast = seconds_for(run, ours);
    double slow = seconds_for(run, trace_plainly);
    printf("  %-26s %3.0f blocks of %5.0f vertices: %6.1f us a block, %5.1f ns a vertex; plain "
           "%4.0f ns, %5.1fx\n",
           name, blocks, vertices / blocks, fast / blocks * 1e6, fast / vertices * 1e9,
           slow / vertices * 1e9, slow / fast);
}

static void measure(const char *name, light_scene scene) {
    bench run = {&scene, make_plain_fan(1)};
    if (skink_sampler_create(NULL, &scene.traits, NULL, &run.sampler, NULL) != SKINK_OK ||
        skink_tracer_create(NULL, NULL, &run.tracer, NULL) != SKINK_OK ||
        skink_tracer_load(run.tracer, &scene.occupancy, SKINK_SAMPLER_RADIUS, NULL) != SKINK_OK) {
        exit(EXIT_FAILURE);
    }
    printf("%s\n", name);
    compare(&run, "face corners, batched", add_corners, sample_corners);
    compare(&run, "face corners, one by one", add_corners, sample_points);
    compare(&run, "a plant on each top face", add_plant, sample_points);
    compare(&run, "plants at random offsets", add_stray_plant, sample_points);
    compare(&run, "tracer alone, face centres", add_centre, trace_points);
    printf("  checksum %08x\n", run.checksum);
    drop_jobs(&run);
    free(run.jobs.items);
    free(run.fan);
    skink_tracer_free(run.tracer);
    skink_sampler_free(run.sampler);
    light_scene_free(&scene);
}

// Three nodes in ten are solid, which gives a block about 20,000 vertices.
static uint16_t sponge(grid_point node) {
    return scatter(node, 2) % 10 < 3 ? STONE : AIR;
}

int main(void) {
    for (int i = 0; i < REAL_SCENES && has_real_scenes(); i++) {
        measure(real_scene_names[i], read_real_scene(i));
    }
    measure("sponge", make_light_scene((grid_box){{0, 0, 0}, {63, 47, 63}}, sponge));
    return 0;
}
