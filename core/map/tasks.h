// The blocks and pieces of a map, found by place.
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

#endif
