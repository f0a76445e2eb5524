// qsort() and bsearch() for lists, whose items are NULL while they are empty.
#ifndef SUPPORT_SORTED_H
#define SUPPORT_SORTED_H

#include <stdlib.h>

typedef int item_order(const void *a, const void *b);

static inline void sort_items(void *items, size_t count, size_t size, item_order *order) {
    if (count > 0) {
        qsort(items, count, size, order);
    }
}

static inline const void *find_sorted(const void *key, const void *items, size_t count, size_t size,
                                      item_order *order) {
    return count > 0 ? bsearch(key, items, count, size, order) : NULL;
}

#define LIST_SORT(list, order)                                                                     \
    sort_items((list)->items, (list)->count, sizeof *(list)->items, order)

// NULL if no item matches the key.
#define LIST_FIND(list, key, order)                                                                \
    find_sorted(key, (list)->items, (list)->count, sizeof *(list)->items, order)

#endif
