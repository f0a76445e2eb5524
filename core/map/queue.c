#include "map/queue.h"

#include "base/memory.h"
#include "mesh/lod/tiers.h"

#include <string.h>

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
