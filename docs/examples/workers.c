#include "workers.h"

#include "host.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t news = PTHREAD_COND_INITIALIZER;
static pthread_t threads[MOST_WORKERS];
static uint32_t thread_count;
static uint32_t numbered;
static uint32_t running;
static bool may_have_jobs;
static bool is_stopping;

// A job runs without the lock.
static void run_next_job(skink_map *map, uint32_t worker) {
    skink_job *job;
    skink_error error;
    check(skink_map_next_job(map, &job, &error), &error);
    may_have_jobs = job != NULL;
    if (job) {
        running++;
        pthread_mutex_unlock(&lock);
        check(skink_job_run(job, worker, &error), &error);
        pthread_mutex_lock(&lock);
        skink_map_finish_job(map, job);
        running--;
        may_have_jobs = true;
    }
    pthread_cond_broadcast(&news);
}

static void *work(void *map) {
    pthread_mutex_lock(&lock);
    const uint32_t worker = numbered++;
    while (!is_stopping) {
        if (may_have_jobs) {
            run_next_job(map, worker);
        } else {
            pthread_cond_wait(&news, &lock);
        }
    }
    pthread_mutex_unlock(&lock);
    return NULL;
}

void start_workers(skink_map *map, uint32_t count) {
    for (; thread_count < count; thread_count++) {
        if (pthread_create(&threads[thread_count], NULL, work, map) != 0) {
            quit("cannot start a thread");
        }
    }
}

void stop_workers(void) {
    lock_map();
    is_stopping = true;
    unlock_map();
    while (thread_count > 0) {
        pthread_join(threads[--thread_count], NULL);
    }
}

void lock_map(void) {
    pthread_mutex_lock(&lock);
}

void unlock_map(void) {
    may_have_jobs = true;
    pthread_cond_broadcast(&news);
    pthread_mutex_unlock(&lock);
}

void wait_for_workers(void) {
    may_have_jobs = true;
    pthread_cond_broadcast(&news);
    while (may_have_jobs || running > 0) {
        pthread_cond_wait(&news, &lock);
    }
}
