#include "support/run_cost.h"

#include "support/failure.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

enum {
    CORES = 2,
    KIB_PER_MIB = 1024,
};

void keep_to_two_cores(void) {
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    for (int core = 0; CPU_COUNT(&cores) > CORES; core++) {
        CPU_CLR(core, &cores);
    }
    sched_setaffinity(0, sizeof cores, &cores);
}

double wall_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

run_cost wait_for_cost(pid_t child, double start, const char *name) {
    int status = 0;
    struct rusage used;
    if (child < 0 || wait4(child, &status, 0, &used) < 0 || status != 0) {
        say("%s failed", name);
        exit(EXIT_BAD_INPUT);
    }
    return (run_cost){wall_seconds() - start, seconds_of(used.ru_utime) + seconds_of(used.ru_stime),
                      (double)used.ru_maxrss / KIB_PER_MIB};
}
