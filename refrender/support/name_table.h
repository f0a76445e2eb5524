// Gives each distinct name a number, counted from 0 in the order of first sight.
#ifndef SUPPORT_NAME_TABLE_H
#define SUPPORT_NAME_TABLE_H

#include "support/memory.h"

// Zeroed, it is empty.
typedef struct name_table {
    LIST(const char *) names; // by number
    void *tree;
} name_table;

// Whether the table has the name, and if so its number.
bool name_table_find(const name_table *table, const char *name, size_t *number);

bool has_name(const name_table *table, const char *name);

// The name's number. A new name is copied.
size_t name_table_add(name_table *table, const char *name);

// All the names, with commas between. Release it with free().
char *join_names(const name_table *table);

void name_table_free(name_table *table);

#endif
