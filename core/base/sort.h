// Sorting in place. Not qsort, which may take memory from malloc behind the host's back.
#ifndef SKINK_BASE_SORT_H
#define SKINK_BASE_SORT_H

#include <stddef.h>

// The arguments are qsort's. Equal items end in an order that is the same on every platform.
void skink_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
