#include "cli/workers.h"

#include "cli/number_flags.h"
#include "support/parallel.h"
#include "support/stages.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    CORES_A_WORKER = 2,
    LEAST_DEFAULT_WORKERS = 2,
    MOST_DEFAULT_WORKERS = 8,
    MOST_WORKERS = 16,
    LEAST_DRAWINGS_A_WORKER = 2, // with fewer, its own translations cost more than it saves
};

typedef struct worker_run {
    frame_renderer *first;
    const worker_work *work;
    size_t *order;
    atomic_size_t next; // in that
    atomic_bool is_ended;
    pthread_mutex_t reporting; // guards the two below
    bool *is_drawn;
    size_t reported;
} worker_run;

const flag worker_flags[] = {
    {"jobs", "N", "how many fixtures are drawn at once; by default, 2 to 8, by the cores"},
    {NULL},
};

bool read_worker_count(const arguments *args, size_t *workers, failure *why) {
    long count =
        (long)MIN(MAX(core_count() / CORES_A_WORKER, LEAST_DEFAULT_WORKERS), MOST_DEFAULT_WORKERS);
    bool ok = read_whole_flag(args, "jobs", 1, MOST_WORKERS, &count, why);
    *workers = stages_are_timed() ? 1 : MIN((size_t)count, core_count());
    return ok;
}

static void report_drawn(worker_run *run, size_t index) {
    pthread_mutex_lock(&run->reporting);
    run->is_drawn[index] = true;
    while (!run->is_ended && run->reported < run->work->count && run->is_drawn[run->reported]) {
        run->is_ended = !run->work->report(run->work->context, run->reported++);
    }
    pthread_mutex_unlock(&run->reporting);
}

static void draw_while_any_is_left(worker_run *run, frame_renderer *renderer) {
    for (size_t turn = run->next++; turn < run->work->count && !run->is_ended; turn = run->next++) {
        run->work->draw(run->work->context, run->order[turn], renderer);
        report_drawn(run, run->order[turn]);
    }
}

// A worker that gets no renderer leaves its share to the first.
static void run_worker(void *context, size_t worker) {
    worker_run *run = context;
    if (worker == 0 || !run->first) {
        draw_while_any_is_left(run, run->first);
    } else if (run->next < run->work->count && !run->is_ended) {
        frame_renderer *own = renderer_open_twin(run->first, &(failure){0});
        if (own) {
            draw_while_any_is_left(run, own);
        }
        renderer_close(own);
    }
}

// Release it with free().
static size_t *order_of(const worker_work *work, size_t workers) {
    size_t *order = allocate(work->count, sizeof *order);
    size_t count = 0;
    for (int takes_long = true; takes_long >= false; takes_long--) {
        for (size_t index = 0; index < work->count; index++) {
            if ((workers > 1 && work->is_long(work->context, index)) == takes_long) {
                order[count++] = index;
            }
        }
    }
    return order;
}

bool run_on_workers(frame_renderer *first, size_t workers, const worker_work *work) {
    worker_run run = {first, work, .reporting = PTHREAD_MUTEX_INITIALIZER,
                      .is_drawn = allocate(work->count, sizeof *run.is_drawn)};
    reuse_freed_memory();
    while (workers > 1 && workers * LEAST_DRAWINGS_A_WORKER > work->count) {
        workers--;
    }
    run.order = order_of(work, workers);
    parallel_for(workers, run_worker, &run);
    free(run.order);
    free(run.is_drawn);
    return !run.is_ended;
}
