#include "support/stages.h"

#include "support/memory.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#define KIB_PER_MIB 1024.0

typedef struct cost {
    double wall_ms;
    double cpu_ms; // over all threads
    double peak_mib;
} cost;

typedef struct stage {
    const char *name;
    cost spent;
} stage;

static LIST(stage) stages; // empty unless they are timed
static size_t current;
static cost on_entering;

static double read_clock_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double wall_clock_ms(void) {
    return read_clock_ms(CLOCK_MONOTONIC);
}

static cost cost_so_far(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (cost){wall_clock_ms(), read_clock_ms(CLOCK_PROCESS_CPUTIME_ID),
                  (double)usage.ru_maxrss / KIB_PER_MIB};
}

static void add_cost(cost *sum, cost to, cost from) {
    sum->wall_ms += to.wall_ms - from.wall_ms;
    sum->cpu_ms += to.cpu_ms - from.cpu_ms;
    sum->peak_mib += to.peak_mib - from.peak_mib;
}

void start_timing_stages(void) {
    LIST_APPEND(&stages, (stage){STAGE_SCENE});
    on_entering = (cost){wall_clock_ms()};
}

bool stages_are_timed(void) {
    return stages.count > 0;
}

const char *enter_stage(const char *name) {
    if (!stages_are_timed()) {
        return name;
    }
    const char *left = stages.items[current].name;
    cost now = cost_so_far();
    add_cost(&stages.items[current].spent, now, on_entering);
    on_entering = now;
    current = 0;
    while (current < stages.count && strcmp(stages.items[current].name, name) != 0) {
        current++;
    }
    if (current == stages.count) {
        LIST_APPEND(&stages, (stage){format_text("%s", name)});
    }
    return left;
}

static void print_row(const char *name, cost spent) {
    fprintf(stderr, "%-18s %9.1f %9.1f %9.1f\n", name, spent.wall_ms, spent.cpu_ms, spent.peak_mib);
}

void print_stages(void) {
    enter_stage(stages.items[current].name);
    fflush(stdout); // the table follows the results, where both go to one place
    fprintf(stderr, "%-18s %9s %9s %9s\n", "stage", "ms", "CPU ms", "+peak MiB");
    cost total = {0};
    for (size_t i = 0; i < stages.count; i++) {
        print_row(stages.items[i].name, stages.items[i].spent);
        add_cost(&total, stages.items[i].spent, (cost){0});
    }
    print_row("total", total);
}
