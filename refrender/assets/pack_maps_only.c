#include "assets/pack_maps_only.h"

#include "assets/text_lines.h"
#include "support/near_miss.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static bool add_matches(const char *pattern, const texture_map *map, const media_library *game,
                        name_table *textures, failure *why) {
    near_miss near = {0};
    bool is_used = false;
    for (size_t i = 0; i < map->rows.count; i++) {
        const char *name = map->rows.items[i].game_texture;
        char *stem = or_exit(strndup(name, (size_t)(strrchr(name, '.') - name)));
        bool matches = fnmatch(pattern, stem, 0) == 0;
        if (matches && media_locate(game, &(skink_media_key){name})) {
            name_table_add(textures, name);
            is_used = true;
        } else if (!is_used) {
            consider_name(&near, pattern, stem);
        }
        free(stem);
    }
    return is_used ||
           FAIL(why, "'%s' is none of the game's textures that the texture map dresses%s", pattern,
                near.hint);
}

bool read_maps_only(const char *path, const texture_map *map, const media_library *game,
                    name_table *textures, failure *why) {
    *textures = (name_table){0};
    text_lines lines;
    bool ok = text_lines_open(path, &lines, why);
    for (char *line; ok && (line = text_lines_next(&lines));) {
        line = trim_blanks(strsep(&line, "#"));
        if (is_image_name(line)) {
            *strrchr(line, '.') = '\0';
        }
        ok = add_matches(line, map, game, textures, why) ||
             FAIL_WITHIN(why, "%s:%zu", path, lines.number);
    }
    free(lines.text);
    return ok && (textures->names.count > 0 || FAIL(why, "%s names no texture", path));
}
