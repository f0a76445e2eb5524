#include "luanti/override_slips.h"

#include "luanti/spelling.h"
#include "support/near_miss.h"

#include <stdlib.h>
#include <string.h>

// Takes over `message`, which may be NULL.
static void add_message(name_table *messages, char *message) {
    if (message) {
        name_table_add(messages, message);
    }
    free(message);
}

char *describe_override_fault(const override_line *line) {
    if (line->unknown_target) {
        return format_text("%s: %s has no target '%s'", line->place, line->item,
                           line->unknown_target);
    }
    return line->texture ? NULL : format_text("%s: expected ITEM TARGETS TEXTURE", line->place);
}

const char *node_meant_by(const char *item, const name_table *nodes, size_t *count) {
    spelling given = spelling_of(item);
    const char *first = NULL;
    *count = 0;
    for (size_t i = 0; i < nodes->names.count; i++) {
        const char *name = nodes->names.items[i];
        const char *colon = strchr(name, ':');
        spelling meant = spelling_of(name);
        if (likeness_of(&given, &meant) != UNLIKE || (colon && strcmp(colon + 1, item) == 0)) {
            first = ++*count == 1 ? name : first;
        }
    }
    return first;
}

char *describe_unknown_node(const override_line *line, const name_table *nodes) {
    size_t count = 0;
    const char *meant = node_meant_by(line->item, nodes, &count);
    return meant ? format_text("%s: there is no node '%s'; did you mean '%s'?", line->place,
                               line->item, meant)
                 : NULL;
}

// An editor's backup is not.
static bool is_meant_as_override_file(const char *name) {
    return (is_one_edit(name, OVERRIDE_FILE) && !strchr(name, '~')) ||
           strcasecmp(name, OVERRIDE_FILE) == 0 || strcasecmp(name, OVERRIDE_FILE ".txt") == 0 ||
           strcasecmp(name, "override") == 0;
}

const media_file *next_misnamed_override_file(const media_folder *pack, const media_file *after) {
    for (size_t i = after ? (size_t)(after - pack->files.items) + 1 : 0; i < pack->files.count;
         i++) {
        const media_file *file = &pack->files.items[i];
        if (file->role != MEDIA_IGNORED && is_meant_as_override_file(file->name) &&
            !media_folder_find(pack, OVERRIDE_FILE)) {
            return file;
        }
    }
    return NULL;
}

void list_override_slips(const texture_overrides *overrides, const media_folder *pack,
                         const node_dump *nodes, const name_table *drawn, name_table *messages) {
    const media_file *misnamed = next_misnamed_override_file(pack, NULL);
    add_message(messages, misnamed ? format_text(MISNAMED_OVERRIDE_FILE, misnamed->path) : NULL);
    for (size_t i = 0; i < overrides->lines.count; i++) {
        const override_line *line = &overrides->lines.items[i];
        const skink_node *node = node_dump_find(nodes, line->item);
        if (!node || has_name(drawn, node->name)) {
            add_message(messages,
                        node ? describe_override_fault(line) : describe_unknown_node(line, drawn));
        }
    }
}
