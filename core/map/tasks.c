#include "map/tasks.h"

#include "base/memory.h"
#include "base/sort.h"
#include "mesh/lod/tiers.h"

#include <string.h>

static uint32_t hash_of(const skink_lod_region *place) {
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = place->tier;
    for (int axis = 0; axis < 3; axis++) {
        hash = ((hash << 21 | hash >> 43) ^ (uint32_t)place->position[axis]) * golden;
    }
    return (uint32_t)(hash >> 32);
}

typedef struct search {
    const task_table *table;
    const skink_lod_region *place;
} search;

static bool is_there(const void *key, uint32_t number) {
    const search *sought = key;
    return memcmp(&sought->table->items[number]->place, sought->place, sizeof *sought->place) == 0;
}

static uint32_t number_at(const task_table *table, const skink_lod_region *place) {
    return skink_index_find(&table->index, hash_of(place), is_there, &(search){table, place});
}

void *skink_task_at(const task_table *table, const skink_lod_region *place) {
    uint32_t number = number_at(table, place);
    return number == SKINK_NOT_FOUND ? NULL : table->items[number];
}

void *skink_task_add(const skink_host *host, task_table *table, const skink_lod_region *place,
                     size_t size, skink_error *error) {
    task **items = skink_reserve(host, table->items, &table->capacity, table->count + 1,
                                 sizeof(task *), error);
    table->items = items ? items : table->items;
    task *added = items && skink_index_reserve(host, &table->index, table->count, error)
                      ? skink_allocate_zeroed(host, 1, size, error)
                      : NULL;
    if (added) {
        added->place = *place;
        skink_index_add(&table->index, hash_of(place), (uint32_t)table->count);
        items[table->count++] = added;
    }
    return added;
}

void skink_task_remove(const skink_host *host, task_table *table, task *gone) {
    uint32_t number = number_at(table, &gone->place);
    task *last = table->items[--table->count];
    skink_index_remove(&table->index, hash_of(&gone->place), number);
    if (last != gone) {
        skink_index_remove(&table->index, hash_of(&last->place), (uint32_t)table->count);
        skink_index_add(&table->index, hash_of(&last->place), number);
        table->items[number] = last;
    }
    skink_release(host, gone);
}

static int nearer_first(const void *one, const void *other) {
    double a = (*(task *const *)one)->distance;
    double b = (*(task *const *)other)->distance;
    return (a > b) - (a < b);
}

void skink_tasks_sort(task_table *table, const double eye[3]) {
    if (table->count == 0) {
        return;
    }
    for (size_t i = 0; i < table->count; i++) {
        table->items[i]->distance = skink_squared_distance(eye, &table->items[i]->place);
    }
    skink_sort(table->items, table->count, sizeof(task *), nearer_first);
    memset(table->index.slots, 0, table->index.slot_count * sizeof *table->index.slots);
    for (uint32_t i = 0; i < table->count; i++) {
        skink_index_add(&table->index, hash_of(&table->items[i]->place), i);
    }
}

void skink_tasks_free(const skink_host *host, task_table *table) {
    for (size_t i = 0; i < table->count; i++) {
        skink_release(host, table->items[i]);
    }
    skink_release(host, table->items);
    skink_index_free(host, &table->index);
}

// ---- The queue

static void put_at(task_heap *heap, size_t rank, task *moved) {
    heap->items[rank] = moved;
    moved->rank = rank;
}

// Finds `moved` its place in the heap, starting from a gap.
static void settle(task_heap *heap, size_t gap, task *moved) {
    task **items = heap->items;
    for (; gap > 0 && items[(gap - 1) / 2]->distance > moved->distance; gap = (gap - 1) / 2) {
        put_at(heap, gap, items[(gap - 1) / 2]);
    }
    for (size_t child = 2 * gap + 1; child < heap->count; gap = child, child = 2 * gap + 1) {
        child += child + 1 < heap->count && items[child + 1]->distance < items[child]->distance;
        if (!(items[child]->distance < moved->distance)) {
            break;
        }
        put_at(heap, gap, items[child]);
    }
    put_at(heap, gap, moved);
}

static void push(task_queue *queue, task *added) {
    task_heap *heap = &queue->heaps[added->is_due];
    added->distance = skink_squared_distance(queue->eye, &added->place);
    settle(heap, heap->count++, added);
}

static void pull(task_queue *queue, const task *taken) {
    task_heap *heap = &queue->heaps[taken->is_due];
    task *last = heap->items[--heap->count];
    if (last != taken) {
        settle(heap, taken->rank, last);
    }
}

bool skink_queue_reserve(const skink_host *host, task_queue *queue, size_t count,
                         skink_error *error) {
    for (task_heap *heap = queue->heaps; heap < queue->heaps + 2; heap++) {
        task **items =
            skink_reserve(host, heap->items, &heap->capacity, count, sizeof(task *), error);
        if (!items) {
            return false;
        }
        heap->items = items;
    }
    return true;
}

task *skink_queue_first(const task_queue *queue) {
    bool is_due = queue->heaps[queue->is_turn_of_due].count > 0 ? queue->is_turn_of_due
                                                                : !queue->is_turn_of_due;
    return queue->heaps[is_due].items[0];
}

void skink_set_due(task_queue *queue, task *work, bool is_due) {
    if (work->state == TASK_QUEUED) {
        pull(queue, work);
    }
    work->is_due = is_due;
    if (work->state == TASK_QUEUED) {
        push(queue, work);
    }
}

void skink_enqueue(task_queue *queue, task *wanted) {
    if (wanted->state != TASK_QUEUED) {
        wanted->state = TASK_QUEUED;
        wanted->job = NULL;
        push(queue, wanted);
    }
}

void skink_dequeue(task_queue *queue, task *taken, task_state state) {
    if (taken->state == TASK_QUEUED) {
        pull(queue, taken);
    }
    taken->state = state;
    taken->job = NULL;
}

void skink_queue_move_eye(task_queue *queue, const double eye[3]) {
    memcpy(queue->eye, eye, sizeof queue->eye);
    for (task_heap *heap = queue->heaps; heap < queue->heaps + 2; heap++) {
        size_t count = heap->count;
        for (heap->count = 0; heap->count < count;) {
            push(queue, heap->items[heap->count]);
        }
    }
}
