// Plain threads, none kept between calls: OpenMP's idle ones spin, and GLib's pool costs memory.
#include "support/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    MAX_HELPERS = 15,
    SHARED_BLOCK_MIB = 24, // a job holds about eight times its largest block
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

typedef struct job_line {
    bool (*job)(void *context, size_t index, failure *why);
    void *context;
    failure *why;
    pthread_mutex_t lock;
    pthread_cond_t has_moved;
    size_t turn;
    atomic_bool has_failed;
} job_line;

static _Thread_local job_line *own_line;
static _Thread_local size_t own_index;

void wait_for_turn(void) {
    if (own_line) {
        pthread_mutex_lock(&own_line->lock);
        while (own_line->turn != own_index) {
            pthread_cond_wait(&own_line->has_moved, &own_line->lock);
        }
        pthread_mutex_unlock(&own_line->lock);
    }
}

void wait_if_large(size_t bytes) {
    size_t threads = own_line ? core_count() : 0;
    if (bytes * (threads <= MAX_HELPERS ? threads : MAX_HELPERS + 1) > SHARED_BLOCK_MIB << 20) {
        wait_for_turn();
    }
}

static void run_in_line(void *context, size_t index) {
    job_line *line = own_line = context;
    own_index = index;
    failure cause;
    bool ok = line->has_failed || line->job(line->context, index, &cause);
    wait_for_turn();
    if (!ok && !line->has_failed) {
        *line->why = cause;
        line->has_failed = true;
    }
    pthread_mutex_lock(&line->lock);
    line->turn++;
    pthread_cond_broadcast(&line->has_moved);
    pthread_mutex_unlock(&line->lock);
    own_line = NULL;
}

bool parallel_in_order(size_t count, bool (*job)(void *context, size_t index, failure *why),
                       void *context, failure *why) {
    job_line line = {job, context, why, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    parallel_for(count, run_in_line, &line);
    return !line.has_failed;
}
