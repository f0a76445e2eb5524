#include "support/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    MAX_HELPERS = 15
};

typedef struct job_queue {
    void (*job)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} job_queue;

static void *drain(void *argument) {
    job_queue *queue = argument;
    for (size_t index = queue->next++; index < queue->count; index = queue->next++) {
        queue->job(queue->context, index);
    }
    return NULL;
}

size_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

void parallel_for(size_t count, void (*job)(void *context, size_t index), void *context) {
    job_queue queue = {job, context, count, 0};
    size_t cores = core_count();
    pthread_t helpers[MAX_HELPERS];
    size_t started = 0;
    while (started < MAX_HELPERS && started + 1 < cores && started + 1 < count &&
           pthread_create(&helpers[started], NULL, drain, &queue) == 0) {
        started++;
    }
    drain(&queue);
    for (size_t i = 0; i < started; i++) {
        pthread_join(helpers[i], NULL);
    }
}
