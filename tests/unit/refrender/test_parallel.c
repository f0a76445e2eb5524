// Threads that share the machine's cores.
#include "support/parallel.h"
#include "unit/suite.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    OUTER_JOBS = 5,
    INNER_JOBS = 40,
    NAP_MICROSECONDS = 200,
};

static void count_call(void *calls, size_t index) {
    usleep(NAP_MICROSECONDS); // so that jobs overlap if they can
    ((atomic_int *)calls)[index]++;
}

static void run_inner_jobs(void *calls, size_t index) {
    parallel_for(INNER_JOBS, count_call, (atomic_int *)calls + index * INNER_JOBS);
}

START_TEST(nested_jobs_each_run_once) {
    static atomic_int calls[OUTER_JOBS * INNER_JOBS];
    parallel_for(OUTER_JOBS, run_inner_jobs, calls);
    for (int i = 0; i < OUTER_JOBS * INNER_JOBS; i++) {
        ck_assert_int_eq(calls[i], 1);
    }
}

// Where there are two cores, it ends only once a second job has begun.
static void await_company(void *begun, size_t index) {
    (void)index;
    for (++*(atomic_size_t *)begun; *(atomic_size_t *)begun < MIN(core_count(), 2);) {
        usleep(NAP_MICROSECONDS);
    }
}

START_TEST(jobs_run_at_once_on_idle_cores) {
    atomic_size_t begun = 0;
    parallel_for(2, await_company, &begun);
    ck_assert_uint_eq(begun, 2);
}

// Pairs, each begun inside the one before, until one is refused.
typedef struct nest {
    pthread_t caller;
    size_t depth;
    atomic_size_t calls_aside;
    atomic_size_t long_jobs; // begun while no core is idle
    atomic_bool is_released;
} nest;

static void hold_a_core(void *context) {
    nest *all = context;
    all->calls_aside += !pthread_equal(pthread_self(), all->caller);
    while (!all->is_released) {
        usleep(NAP_MICROSECONDS);
    }
}

static void go_deeper(void *context) {
    nest *all = context;
    all->depth += pthread_equal(pthread_self(), all->caller) != 0;
    if (!parallel_pair(go_deeper, hold_a_core, all)) {
        parallel_on_each_core(await_company, &all->long_jobs);
    }
    all->is_released = true;
}

START_TEST(a_pair_needs_an_idle_core_and_long_jobs_do_not) {
    for (int turn = 0; turn < 2; turn++) {
        nest all = {pthread_self()};
        go_deeper(&all);
        ck_assert_uint_eq(all.depth, core_count());
        ck_assert_uint_eq(all.calls_aside, core_count() - 1);
        ck_assert_uint_eq(all.long_jobs, core_count());
    }
}

TEST_SUITE(nested_jobs_each_run_once, jobs_run_at_once_on_idle_cores,
           a_pair_needs_an_idle_core_and_long_jobs_do_not)
