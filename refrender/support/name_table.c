#include "support/name_table.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct named {
    const char *name;
    size_t number;
    char text[];
} named;

static int compare_named(const void *a, const void *b) {
    return strcmp(((const named *)a)->name, ((const named *)b)->name);
}

bool name_table_find(const name_table *table, const char *name, size_t *number) {
    named *const *found = tfind(&(named){name}, &table->tree, compare_named);
    *number = found ? (*found)->number : 0;
    return found != NULL;
}

bool has_name(const name_table *table, const char *name) {
    return name_table_find(table, name, &(size_t){0});
}

size_t name_table_add(name_table *table, const char *name) {
    size_t number = 0;
    if (name_table_find(table, name, &number)) {
        return number;
    }
    size_t size = strlen(name) + 1;
    named *added = allocate(1, sizeof *added + size);
    added->name = memcpy(added->text, name, size);
    added->number = table->names.count;
    or_exit(tsearch(added, &table->tree, compare_named));
    LIST_APPEND(&table->names, added->name);
    return added->number;
}

char *join_names(const name_table *table) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&text, &size));
    for (size_t i = 0; i < table->names.count; i++) {
        fprintf(stream, "%s%s", i > 0 ? ", " : "", table->names.items[i]);
    }
    fclose(stream);
    return text;
}

void name_table_free(name_table *table) {
    tdestroy(table->tree, free);
    free(table->names.items);
    *table = (name_table){0};
}
