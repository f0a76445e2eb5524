// The blocks and pieces of a map, found by place, and the queue of those that need a job.
#ifndef SKINK_MAP_TASKS_H
#define SKINK_MAP_TASKS_H

#include "base/hash_index.h"
#include "skink/map.h"

typedef enum task_state {
    TASK_DONE,
    TASK_QUEUED,
    TASK_WAITING, // for content, or for a block to be reduced
    TASK_RUNNING,
} task_state;

// The first member of a block, which is to be reduced, and of a piece, which is to be meshed.
typedef struct task {
    skink_lod_region place; // a block's has tier 0
    bool is_piece;
    bool is_due; // a change of tiers waits for it
    task_state state;
    size_t rank;     // in the queue's heap
    double distance; // squared, from the eye
    const skink_job *job;
} task;

// Zeroed, it is empty.
typedef struct task_table {
    task **items;
    size_t count;
    size_t capacity;
    skink_hash_index index;
} task_table;

// NULL if there is none.
void *skink_task_at(const task_table *table, const skink_lod_region *place);

// Adds a record of `size` bytes, which is zero but for its place. NULL if memory runs out.
void *skink_task_add(const skink_host *host, task_table *table, const skink_lod_region *place,
                     size_t size, skink_error *error);

// Frees it. The last task takes its number.
void skink_task_remove(const skink_host *host, task_table *table, task *gone);

// Numbers them from the nearest to the farthest.
void skink_tasks_sort(task_table *table, const double eye[3]);

void skink_tasks_free(const skink_host *host, task_table *table);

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
