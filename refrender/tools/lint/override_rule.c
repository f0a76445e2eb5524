// The pack's override.txt, against the game's nodes.
#include "luanti/override_slips.h"
#include "luanti/pack_usage.h"
#include "luanti/spelling.h"
#include "tools/lint/rules.h"

#include <stdlib.h>
#include <string.h>

static bool has_image(const media_library *library, const char *name) {
    return strcmp(name, ENGINE_BLANK) == 0 || media_locate(library, &(skink_media_key){name}) ||
           media_locate(library, &(skink_media_key){name, SKINK_IMAGE_ALBEDO, SKINK_MEDIA_PACK});
}

typedef struct override_check {
    const media_library *library;
    const node_dump *nodes;
    name_table node_names;
    const media_file *file;
    findings *found;
} override_check;

// Takes over `message`, which may be NULL, as may the word that is meant.
static void report(override_check *check, const override_line *line, char *message,
                   const char *word, const char *meant) {
    if (message) {
        finding *added =
            add_finding(check->found, RULE_OVERRIDE, check->file->relative_path, "%s", message);
        added->line = strtoul(strrchr(line->place, ':') + 1, NULL, 10);
        added->mend.word = meant ? keep_text(check->found, word) : NULL;
        added->mend.new_word = meant ? keep_text(check->found, meant) : NULL;
    }
    free(message);
}

static void check_images(override_check *check, const override_line *line) {
    name_table images = {0};
    add_images_of_tile(line->texture, &images);
    if (line->texture && images.names.count == 0 && !strchr(line->texture, '[')) {
        name_table_add(&images, line->texture); // with a slip in its extension
    }
    for (size_t i = 0; i < images.names.count; i++) {
        const char *name = images.names.items[i];
        if (!has_image(check->library, name)) {
            near_miss near = nearest_in_pack(media_pack_files(check->library), name);
            near = *near.hint ? near : nearest_in_game(check->library, name);
            spelling given = spelling_of_image(name);
            spelling meant = spelling_of_image(near.name);
            report(check, line,
                   format_text("%s: there is no image '%s'%s", line->place, name, near.hint), name,
                   *near.hint && likeness_of(&given, &meant) != UNLIKE ? near.name : NULL);
        }
    }
    name_table_free(&images);
}

static void check_line(override_check *check, const override_line *line) {
    const char *target = line->unknown_target;
    report(check, line, describe_override_fault(line), target,
           target ? target_meant_by(target) : NULL);
    if (node_dump_find(check->nodes, line->item)) {
        check_images(check, line);
        return;
    }
    size_t count = 0;
    const char *meant = node_meant_by(line->item, &check->node_names, &count);
    report(check, line, describe_unknown_node(line, &check->node_names), line->item,
           count == 1 ? meant : NULL);
}

static void check_file(override_check *check, name_table *named) {
    texture_overrides overrides = {0};
    failure why;
    if (!check->file->is_broken && !texture_overrides_read(check->file->path, &overrides, &why)) {
        add_finding(check->found, RULE_UNREADABLE, check->file->relative_path, "%s", why.message);
    }
    for (size_t i = 0; i < overrides.lines.count; i++) {
        check_line(check, &overrides.lines.items[i]);
    }
    for (size_t i = 0; i < overrides.rules.count; i++) {
        add_images_of_tile(overrides.rules.items[i].texture, named);
    }
    texture_overrides_free(&overrides);
}

void check_overrides(const media_library *library, const node_dump *nodes, name_table *named,
                     findings *found) {
    const media_folder *pack = media_pack_files(library);
    const node_dump none = {0};
    override_check check = {library, nodes ? nodes : &none, .found = found};
    for (size_t i = 0; i < check.nodes->nodes.count; i++) {
        name_table_add(&check.node_names, check.nodes->nodes.items[i].name);
    }
    for (check.file = media_folder_find(pack, OVERRIDE_FILE); check.file;
         check.file = media_folder_next(pack, check.file)) {
        check_file(&check, named);
    }
    for (const media_file *misnamed = NULL;
         (misnamed = next_misnamed_override_file(pack, misnamed));) {
        add_finding(found, RULE_OVERRIDE, misnamed->relative_path, MISNAMED_OVERRIDE_FILE,
                    misnamed->path)
            ->mend.name = OVERRIDE_FILE;
    }
    name_table_free(&check.node_names);
}
