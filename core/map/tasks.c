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
    skink_index_remove(&table->index, hash_of(&gone->place), number, hash_of(&last->place),
                       (uint32_t)table->count);
    table->items[number] = last;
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
    skink_index_clear(&table->index);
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
