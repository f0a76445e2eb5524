// Plain threads, none kept between calls: OpenMP's idle ones spin, and GLib's pool costs memory.
#include "support/parallel.h"

#include <limits.h>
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

typedef struct helper {
    void (*work)(void *context);
    void *context;
    pthread_t thread;
} helper;

// Jobs nest, and threads past the count of cores would only cost time.
static atomic_int helpers_at_work;

static void *help(void *argument) {
    const helper *own = argument;
    own->work(own->context);
    helpers_at_work--;
    return NULL;
}

static bool start_helper(helper *own, int threads, void (*work)(void *context), void *context) {
    *own = (helper){work, context};
    bool ok = ++helpers_at_work < threads && pthread_create(&own->thread, NULL, help, own) == 0;
    helpers_at_work -= !ok;
    return ok;
}

// The caller's core is idle meanwhile.
static void await_helper(const helper *own) {
    helpers_at_work--;
    pthread_join(own->thread, NULL);
    helpers_at_work++;
}

static void drain(void *argument) {
    job_queue *queue = argument;
    for (size_t index = queue->next++; index < queue->count; index = queue->next++) {
        queue->job(queue->context, index);
    }
}

size_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

// Before each of its own jobs, the caller starts helpers while the process has under `threads`.
static void spread(job_queue *queue, int threads) {
    helper helpers[MAX_HELPERS];
    size_t started = 0;
    for (size_t index = queue->next++; index < queue->count; index = queue->next++) {
        while (started < MAX_HELPERS && index + started + 1 < queue->count &&
               start_helper(&helpers[started], threads, drain, queue)) {
            started++;
        }
        queue->job(queue->context, index);
    }
    for (size_t i = 0; i < started; i++) {
        await_helper(&helpers[i]);
    }
}

void parallel_for(size_t count, void (*job)(void *context, size_t index), void *context) {
    spread(&(job_queue){job, context, count, 0}, (int)core_count());
}

void parallel_on_each_core(void (*job)(void *context, size_t core), void *context) {
    spread(&(job_queue){job, context, core_count(), 0}, INT_MAX);
}

bool parallel_pair(void (*here)(void *context), void (*aside)(void *context), void *context) {
    helper other;
    bool has_helper = start_helper(&other, (int)core_count(), aside, context);
    if (has_helper) {
        here(context);
        await_helper(&other);
    }
    return has_helper;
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
