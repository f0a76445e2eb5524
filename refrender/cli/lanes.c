#include "cli/lanes.h"

#include "cli/number_flags.h"
#include "support/parallel.h"
#include "support/stages.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    DEFAULT_LANES = 2,
    MOST_LANES = 16,
    LEAST_DRAWINGS_A_LANE = 2, // with fewer, its renderer's pipelines cost more than it saves
};

typedef struct lane_run {
    renderer *first;
    const lane_work *work;
    atomic_size_t next;
    atomic_bool is_ended;
    pthread_mutex_t reporting; // guards the two below
    bool *is_drawn;
    size_t reported;
} lane_run;

const flag lane_flags[] = {
    {"jobs", "N", "how many fixtures are drawn at once; by default, 2"},
    {NULL},
};

bool read_lane_count(const arguments *args, size_t *lanes, failure *why) {
    long count = DEFAULT_LANES;
    bool ok = read_whole_flag(args, "jobs", 1, MOST_LANES, &count, why);
    *lanes = stages_are_timed() ? 1 : (size_t)count;
    return ok;
}

static void report_drawn(lane_run *run, size_t index) {
    pthread_mutex_lock(&run->reporting);
    run->is_drawn[index] = true;
    while (!run->is_ended && run->reported < run->work->count && run->is_drawn[run->reported]) {
        run->is_ended = !run->work->report(run->work->context, run->reported++);
    }
    pthread_mutex_unlock(&run->reporting);
}

static void draw_while_any_is_left(lane_run *run, renderer *drawer) {
    for (size_t index = run->next++; index < run->work->count && !run->is_ended;
         index = run->next++) {
        run->work->draw(run->work->context, index, drawer);
        report_drawn(run, index);
    }
}

// A lane that gets no renderer leaves its share to the first.
static void run_lane(void *context, size_t lane) {
    lane_run *run = context;
    if (lane == 0 || !run->first) {
        draw_while_any_is_left(run, run->first);
    } else if (run->next < run->work->count && !run->is_ended) {
        renderer *own = renderer_open_twin(run->first, &(failure){0});
        if (own) {
            draw_while_any_is_left(run, own);
        }
        renderer_close(own);
    }
}

bool run_in_lanes(renderer *first, size_t lanes, const lane_work *work) {
    lane_run run = {first, work, .reporting = PTHREAD_MUTEX_INITIALIZER,
                    .is_drawn = allocate(work->count, sizeof *run.is_drawn)};
    while (lanes > 1 && lanes * LEAST_DRAWINGS_A_LANE > work->count) {
        lanes--;
    }
    parallel_for(lanes, run_lane, &run);
    free(run.is_drawn);
    return !run.is_ended;
}
