// What a scene lacks, and draws as a placeholder.
#ifndef SCENE_PLACEHOLDERS_H
#define SCENE_PLACEHOLDERS_H

#include "support/name_table.h"

// Zeroed, it is empty.
typedef struct placeholder_list {
    name_table names; // of images, tiles, models and nodes
    arena messages;   // what is wrong with each
} placeholder_list;

static inline void add_placeholder(placeholder_list *list, const char *name, const char *message) {
    if (name_table_add(&list->names, name) == list->messages.count) {
        arena_adopt(&list->messages, format_text("%s", message));
    }
}

static inline void placeholder_list_free(placeholder_list *list) {
    name_table_free(&list->names);
    arena_free(&list->messages);
}

#endif
