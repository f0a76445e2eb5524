// Threads that share the machine's cores.
#include "support/parallel.h"
#include "unit/suite.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    OUTER_JOBS = 5,
    INNER_JOBS = 40,
    JOB_MICROSECONDS = 200, // so that jobs overlap if they can
};

static atomic_size_t running;
static atomic_bool has_passed_the_cores;

static void count_call(void *calls, size_t index) {
    if (++running > core_count()) {
        has_passed_the_cores = true;
    }
    usleep(JOB_MICROSECONDS);
    ((atomic_int *)calls)[index]++;
    running--;
}

static void run_inner_jobs(void *calls, size_t index) {
    parallel_for(INNER_JOBS, count_call, (atomic_int *)calls + index * INNER_JOBS);
}

START_TEST(nested_jobs_each_run_once_on_no_more_threads_than_cores) {
    static atomic_int calls[OUTER_JOBS * INNER_JOBS];
    parallel_for(OUTER_JOBS, run_inner_jobs, calls);
    ck_assert(!has_passed_the_cores);
    for (int i = 0; i < OUTER_JOBS * INNER_JOBS; i++) {
        ck_assert_int_eq(calls[i], 1);
    }
}

// Pairs, each begun inside the one before, until one is refused.
typedef struct nest {
    pthread_t caller;
    size_t depth;
    atomic_size_t calls_aside;
    atomic_bool is_released;
} nest;

static void hold_a_core(void *context) {
    nest *all = context;
    all->calls_aside += !pthread_equal(pthread_self(), all->caller);
    while (!all->is_released) {
        usleep(JOB_MICROSECONDS);
    }
}

static void go_deeper(void *context) {
    nest *all = context;
    all->depth += pthread_equal(pthread_self(), all->caller) != 0;
    parallel_pair(go_deeper, hold_a_core, all);
    all->is_released = true;
}

START_TEST(a_pair_needs_an_idle_core_and_gives_it_back) {
    for (int turn = 0; turn < 2; turn++) {
        nest all = {pthread_self()};
        go_deeper(&all);
        ck_assert_uint_eq(all.depth, core_count());
        ck_assert_uint_eq(all.calls_aside, core_count() - 1);
    }
}

TEST_SUITE(nested_jobs_each_run_once_on_no_more_threads_than_cores,
           a_pair_needs_an_idle_core_and_gives_it_back)
