// What a child process costs, for the benchmarks that have a budget on two cores.
#ifndef TESTS_SUPPORT_RUN_COST_H
#define TESTS_SUPPORT_RUN_COST_H

#include <sys/types.h>

typedef struct run_cost {
    double wall_seconds;
    double cpu_seconds;
    double peak_mib;
} run_cost;

void keep_to_two_cores(void);

double wall_seconds(void);

// Exits, naming the child, if it failed or is below 0.
run_cost wait_for_cost(pid_t child, double start, const char *name);

#endif
