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

static char *describe_fault(const override_line *line) {
    if (line->unknown_target) {
        return format_text("%s: %s has no target '%s'", line->place, line->item,
                           line->unknown_target);
    }
    return line->texture ? NULL : format_text("%s: expected ITEM TARGETS TEXTURE", line->place);
}

// A pack may well dress the nodes of other mods, so only a near miss counts.
static char *describe_unknown_node(const override_line *line, const name_table *drawn) {
    spelling given = spelling_of(line->item);
    for (size_t i = 0; i < drawn->names.count; i++) {
        const char *name = drawn->names.items[i];
        const char *colon = strchr(name, ':');
        spelling meant = spelling_of(name);
        if (likeness_of(&given, &meant) != UNLIKE ||
            (colon && strcmp(colon + 1, line->item) == 0)) {
            return format_text("%s: there is no node '%s'; did you mean '%s'?", line->place,
                               line->item, name);
        }
    }
    return NULL;
}

static bool is_meant_as_override_file(const char *name) {
    return is_one_edit(name, OVERRIDE_FILE) || strcasecmp(name, OVERRIDE_FILE) == 0 ||
           strcasecmp(name, OVERRIDE_FILE ".txt") == 0 || strcasecmp(name, "override") == 0;
}

static char *describe_misnamed_file(const media_folder *pack) {
    for (size_t i = 0; i < pack->files.count; i++) {
        const media_file *file = &pack->files.items[i];
        if (file->role != MEDIA_IGNORED && is_meant_as_override_file(file->name) &&
            !media_folder_find(pack, OVERRIDE_FILE)) {
            return format_text("%s goes unused; did you mean '" OVERRIDE_FILE "'?", file->path);
        }
    }
    return NULL;
}

void list_override_slips(const texture_overrides *overrides, const media_folder *pack,
                         const node_dump *nodes, const name_table *drawn, name_table *messages) {
    add_message(messages, describe_misnamed_file(pack));
    for (size_t i = 0; i < overrides->lines.count; i++) {
        const override_line *line = &overrides->lines.items[i];
        const skink_node *node = node_dump_find(nodes, line->item);
        if (!node || has_name(drawn, node->name)) {
            add_message(messages, node ? describe_fault(line) : describe_unknown_node(line, drawn));
        }
    }
}
