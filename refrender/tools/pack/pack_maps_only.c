#include "tools/pack/pack_maps_only.h"

#include "formats/text_lines.h"
#include "luanti/media_folder.h"
#include "support/near_miss.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

// Release it with free().
static char *stem_of(const char *name) {
    return or_exit(strndup(name, (size_t)(strrchr(name, '.') - name)));
}

bool maps_only_read(const char *path, maps_only_list *list, failure *why) {
    text_lines lines;
    bool ok = text_lines_open(path, &lines, why);
    *list = (maps_only_list){path, lines.text};
    for (char *line; ok && (line = text_lines_next(&lines));) {
        line = trim_blanks(strsep(&line, "#"));
        if (is_image_name(line)) {
            *strrchr(line, '.') = '\0';
        }
        LIST_APPEND(&list->lines, (maps_only_line){line, lines.number});
    }
    return ok && (list->lines.count > 0 || FAIL(why, "%s names no texture", path));
}

void maps_only_free(maps_only_list *list) {
    free(list->text);
    free(list->lines.items);
}

bool is_maps_only(const maps_only_list *list, const char *texture) {
    char *stem = stem_of(texture);
    bool matches = false;
    for (size_t i = 0; !matches && i < list->lines.count; i++) {
        matches = fnmatch(list->lines.items[i].pattern, stem, 0) == 0;
    }
    free(stem);
    return matches;
}

static bool check_pattern(const char *pattern, const name_table *dressed, failure *why) {
    near_miss near = {0};
    bool matches = false;
    for (size_t i = 0; !matches && i < dressed->names.count; i++) {
        char *stem = stem_of(dressed->names.items[i]);
        matches = fnmatch(pattern, stem, 0) == 0;
        consider_name(&near, pattern, stem);
        free(stem);
    }
    return matches ||
           FAIL(why, "'%s' is none of the game's textures that the texture map dresses%s", pattern,
                near.hint);
}

bool check_maps_only_used(const maps_only_list *list, const name_table *dressed, failure *why) {
    for (size_t i = 0; i < list->lines.count; i++) {
        if (!check_pattern(list->lines.items[i].pattern, dressed, why)) {
            return FAIL_WITHIN(why, "%s:%zu", list->path, list->lines.items[i].number);
        }
    }
    return true;
}
