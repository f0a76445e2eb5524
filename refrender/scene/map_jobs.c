#include "scene/map_jobs.h"

#include "support/grid.h"
#include "support/parallel.h"
#include "support/sorted.h"

#include <pthread.h>
#include <string.h>

typedef struct crew {
    map_work *work;
    pthread_mutex_t lock; // of all that is not a job
    pthread_cond_t has_news;
    size_t running;
    size_t done;
    skink_error error;
} crew;

// Waits while a job that is running may bring another.
static skink_job *next_job(crew *all) {
    skink_job *job = NULL;
    while (all->error.status == SKINK_OK &&
           skink_map_next_job(all->work->map, &job, &all->error) == SKINK_OK && !job &&
           all->running > 0) {
        pthread_cond_wait(&all->has_news, &all->lock);
    }
    return job;
}

static void take_pieces(crew *all) {
    map_work *work = all->work;
    for (made_piece made = {0}; skink_map_next_piece(work->map, &made.piece);
         made = (made_piece){0}) {
        if (work->trim) {
            pthread_mutex_unlock(&all->lock);
            work->trim(work->context, &made);
            pthread_mutex_lock(&all->lock);
        }
        LIST_APPEND(&work->pieces, made);
    }
}

static void work_as(void *context, size_t worker) {
    crew *all = context;
    const map_work *work = all->work;
    pthread_mutex_lock(&all->lock);
    for (skink_job *job; (job = next_job(all));) {
        skink_error error;
        all->running++;
        pthread_mutex_unlock(&all->lock);
        skink_status status = skink_job_run(job, (uint32_t)worker, &error);
        pthread_mutex_lock(&all->lock);
        skink_map_finish_job(work->map, job);
        all->running--;
        all->done++;
        if (status != SKINK_OK) {
            all->error = error;
        }
        pthread_cond_broadcast(&all->has_news);
        if (work->progress) {
            size_t left = all->running + skink_map_count(work->map).jobs_waiting;
            work->progress("meshing", all->done, all->done + left);
        }
        take_pieces(all);
    }
    pthread_mutex_unlock(&all->lock);
}

static int by_tier_and_place(const void *one, const void *other) {
    const skink_lod_region *a = &((const made_piece *)one)->piece.region;
    const skink_lod_region *b = &((const made_piece *)other)->piece.region;
    return a->tier != b->tier
               ? (int)a->tier - (int)b->tier
               : compare_grid_points(&(grid_point){a->position[0], a->position[1], a->position[2]},
                                     &(grid_point){b->position[0], b->position[1], b->position[2]});
}

bool run_map_jobs(map_work *work, failure *why) {
    crew all = {work, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    parallel_on_each_core(work_as, &all);
    LIST_SORT(&work->pieces, by_tier_and_place);
    return all.error.status == SKINK_OK || FAIL(why, "%s", all.error.message);
}

void move_piece(skink_piece *piece, const int32_t origin[3]) {
    const int32_t *from = piece->origin;
    const float shift[] = {(float)(from[0] - origin[0]), (float)(from[1] - origin[1]),
                           (float)(origin[2] - from[2])}; // a mesh's z is mirrored
    bool moves = memcmp(from, origin, sizeof piece->origin) != 0;
    for (size_t i = 0; moves && i < piece->mesh.surface_count; i++) {
        const skink_surface *surface = &piece->mesh.surfaces[i].surface;
        for (size_t vertex = 0; vertex < surface->vertex_count; vertex++) {
            for (size_t axis = 0; axis < 3; axis++) {
                surface->positions[3 * vertex + axis] += shift[axis];
            }
        }
    }
    memcpy(piece->origin, origin, sizeof piece->origin);
}
