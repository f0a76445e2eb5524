// Heapsort, so that no input can make it slow.
#include "base/sort.h"

typedef struct heap {
    unsigned char *items;
    size_t count;
    size_t size;
    int (*compare)(const void *, const void *);
} heap;

static unsigned char *item_at(const heap *pile, size_t index) {
    return pile->items + index * pile->size;
}

static void swap_items(const heap *pile, size_t one, size_t other) {
    unsigned char *restrict a = item_at(pile, one);
    unsigned char *restrict b = item_at(pile, other);
    for (size_t i = 0, size = pile->size; i < size; i++) {
        unsigned char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static void sift_down(const heap *pile, size_t parent) {
    while (parent < pile->count / 2) {
        size_t child = 2 * parent + 1;
        child += child + 1 < pile->count &&
                 pile->compare(item_at(pile, child), item_at(pile, child + 1)) < 0;
        if (pile->compare(item_at(pile, parent), item_at(pile, child)) >= 0) {
            return;
        }
        swap_items(pile, parent, child);
        parent = child;
    }
}

void skink_sort(void *items, size_t count, size_t size,
                int (*compare)(const void *, const void *)) {
    heap pile = {items, count, size, compare};
    for (size_t parent = count / 2; parent-- > 0;) {
        sift_down(&pile, parent);
    }
    while (pile.count > 1) {
        swap_items(&pile, 0, --pile.count);
        sift_down(&pile, 0);
    }
}
