// The tasks that need a job, nearest first.
#ifndef SKINK_MAP_QUEUE_H
#define SKINK_MAP_QUEUE_H

#include "map/tasks.h"

// A binary heap with the nearest first. It has room for every task, so queueing cannot fail.
typedef struct task_heap {
    task **items;
    size_t count;
    size_t capacity;
} task_heap;

// Tasks that are due take turns with the rest, or edits near the eye could hold them up for ever.
typedef struct task_queue {
    task_heap heaps[2]; // by `is_due`
    bool is_turn_of_due;
    double eye[3];
} task_queue;

static inline size_t queued_count(const task_queue *queue) {
    return queue->heaps[0].count + queue->heaps[1].count;
}

// False if memory runs out.
bool skink_queue_reserve(const skink_host *host, task_queue *queue, size_t count,
                         skink_error *error);

// The queue is not empty.
task *skink_queue_first(const task_queue *queue);

void skink_set_due(task_queue *queue, task *work, bool is_due);

// Each takes a task in any state, and disowns its job.
void skink_enqueue(task_queue *queue, task *wanted);
void skink_dequeue(task_queue *queue, task *taken, task_state state);

void skink_queue_move_eye(task_queue *queue, const double eye[3]);

#endif
