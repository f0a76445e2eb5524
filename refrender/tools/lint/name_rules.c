// Rules on files that the game would never read.
#include "luanti/misnaming.h"
#include "support/files.h"
#include "tools/lint/rules.h"

#include <stdlib.h>

// Adds the names that both maps would have, for each albedo or for each map of the folder.
static void add_map_names(const media_folder *folder, bool of_maps, name_table *names) {
    for (size_t i = 0; i < folder->files.count; i++) {
        const char *name = folder->files.items[i].name;
        size_t stem = 0;
        bool is_map = skink_kind_of_file(name, &stem) != SKINK_IMAGE_ALBEDO;
        for (skink_image_kind kind = SKINK_IMAGE_NORMAL;
             is_image_name(name) && is_map == of_maps && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            char *map = format_text("%.*s%s", (int)stem, name, skink_companion_suffix(kind));
            name_table_add(names, map);
            free(map);
        }
    }
}

static void check_name(const media_library *library, const media_file *file,
                       const name_table *sought, const name_table *paired, findings *found) {
    near_miss meant = guess_map_meant(library, file, sought);
    meant = *meant.hint ? meant : guess_map_meant(library, file, paired);
    if (*meant.hint) {
        add_finding(found, RULE_MISNAMED, file->relative_path, "it is not read as a map%s",
                    meant.hint);
    }
    // An image is reported when it is loaded.
    if (file->is_broken && file->role != MEDIA_IGNORED && !is_image_name(file->name)) {
        add_finding(found, RULE_UNREADABLE, file->relative_path, "%s" LEADS_NOWHERE, file->path);
    }
}

void check_names(const media_library *library, findings *found) {
    const media_folder *pack = media_pack_files(library);
    name_table sought = {0};
    const media_folder *game = NULL;
    for (size_t i = 0; (game = media_game_files(library, i)); i++) {
        add_map_names(game, false, &sought);
    }
    add_map_names(pack, false, &sought);
    // A map without art is no sign of how another is spelt, but it is of how one should end.
    name_table paired = {0};
    add_map_names(pack, true, &paired);
    for (size_t i = 0; i < pack->files.count; i++) {
        check_name(library, &pack->files.items[i], &sought, &paired, found);
    }
    name_table_free(&paired);
    name_table_free(&sought);
}
