// The pack's override.txt, against the game's nodes.
#include "luanti/override_slips.h"
#include "luanti/pack_usage.h"
#include "tools/lint/rules.h"

#include <string.h>

static bool has_image(const media_library *library, const char *name) {
    return strcmp(name, ENGINE_BLANK) == 0 || media_locate(library, &(skink_media_key){name}) ||
           media_locate(library, &(skink_media_key){name, SKINK_IMAGE_ALBEDO, SKINK_MEDIA_PACK});
}

static void check_images(const media_library *library, const override_line *line, findings *found) {
    name_table images = {0};
    add_images_of_tile(line->texture, &images);
    if (line->texture && images.names.count == 0 && !strchr(line->texture, '[')) {
        name_table_add(&images, line->texture); // with a slip in its extension
    }
    for (size_t i = 0; i < images.names.count; i++) {
        const char *name = images.names.items[i];
        if (!has_image(library, name)) {
            add_finding(found, RULE_OVERRIDE, OVERRIDE_FILE, "%s: there is no image '%s'%s",
                        line->place, name, nearest_in_pack(media_pack_files(library), name).hint);
        }
    }
    name_table_free(&images);
}

static void check_lines(const media_library *library, const texture_overrides *overrides,
                        const node_dump *nodes, findings *found) {
    name_table all = {0};
    for (size_t i = 0; i < nodes->nodes.count; i++) {
        name_table_add(&all, nodes->nodes.items[i].name);
    }
    name_table slips = {0};
    list_override_slips(overrides, media_pack_files(library), nodes, &all, &slips);
    for (size_t i = 0; i < slips.names.count; i++) {
        add_finding(found, RULE_OVERRIDE, OVERRIDE_FILE, "%s", slips.names.items[i]);
    }
    for (size_t i = 0; i < overrides->lines.count; i++) {
        if (node_dump_find(nodes, overrides->lines.items[i].item)) {
            check_images(library, &overrides->lines.items[i], found);
        }
    }
    name_table_free(&slips);
    name_table_free(&all);
}

void check_overrides(const media_library *library, const node_dump *nodes, findings *found) {
    const media_folder *pack = media_pack_files(library);
    texture_overrides overrides = {0};
    failure why;
    for (const media_file *file = media_folder_find(pack, OVERRIDE_FILE); file;
         file = media_folder_next(pack, file)) {
        if (!file->is_broken && !texture_overrides_read(file->path, &overrides, &why)) {
            add_finding(found, RULE_UNREADABLE, file->relative_path, "%s", why.message);
        }
    }
    check_lines(library, &overrides, nodes ? nodes : &(node_dump){0}, found);
    texture_overrides_free(&overrides);
}
