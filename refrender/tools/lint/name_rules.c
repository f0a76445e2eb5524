// Rules on files that the game would never read.
#include "formats/image_file.h"
#include "luanti/minecraft_tint.h"
#include "luanti/misnaming.h"
#include "luanti/spelling.h"
#include "support/files.h"
#include "tools/lint/rules.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define MEAN_TILT 0.1 // of a whole normal map, as a share of a byte

// For the pack's albedos or for its maps.
static void seek_own_textures(const media_folder *pack, bool of_maps, name_table *sought) {
    for (size_t i = 0; i < pack->files.count; i++) {
        const media_file *file = &pack->files.items[i];
        size_t stem = 0;
        bool is_map = skink_kind_of_file(file->relative_path, &stem) != SKINK_IMAGE_ALBEDO;
        if (file->role != MEDIA_IGNORED && is_map == of_maps &&
            strcmp(file->name, "pack.png") != 0 && (is_map || is_image_name(file->name))) {
            char *albedo = albedo_name(file->relative_path);
            seek_texture(albedo, sought);
            free(albedo);
        }
    }
}

// A map without art is no sign of how another is spelt, but it is of how one should end.
static void find_misnamed(const media_library *library, const node_dump *nodes, misnamings *found) {
    name_search search = search_of(library, nodes);
    name_table sought = {0};
    seek_game_textures(library, &sought);
    find_misnamed_rows(&search, &sought, found);
    seek_own_textures(search.pack, false, &sought);
    find_misnamed_in_pack(&search, &sought, found);
    name_table_free(&sought);

    name_table paired = {0};
    seek_own_textures(search.pack, true, &paired);
    search.doubts_spelling = true;
    size_t known = found->messages.count;
    find_misnamed_in_pack(&search, &paired, found);
    for (size_t i = known; i < found->messages.count; i++) {
        // Of two maps that spell their stem differently, either may be the wrong one.
        const char *proper = found->proper_names.items[i];
        size_t stem = 0;
        bool is_map =
            skink_kind_of_file(basename(found->places.names.items[i]), &stem) != SKINK_IMAGE_ALBEDO;
        found->proper_names.items[i] = is_map ? NULL : proper;
    }
    name_table_free(&paired);
}

static bool looks_like_normals(const skink_image *image) {
    vector mean = mean_colour_of(image);
    return hypot(mean.x - 0.5, mean.y - 0.5) <= MEAN_TILT &&
           mean.z > fmax(mean.x, mean.y) + MEAN_TILT;
}

static bool has_hole(const skink_image *image) {
    bool has = false;
    FOR_EACH_TEXEL(texel, image) {
        has |= texel[3] == 0;
    }
    return has;
}

// Its name says which way its green points, or a .mcmeta goes by it.
static bool needs_its_name(const char *path) {
    char *mcmeta = format_text("%s.mcmeta", path);
    bool does = is_file(mcmeta) ||
                fnmatch("*normal@(dx|gl)*", basename(path), FNM_EXTMATCH | FNM_CASEFOLD) == 0;
    free(mcmeta);
    return does;
}

// A new name would not make a TIFF a PNG, and minecart_normal.png may be a plain minecart.
static void report_misnamed(const media_library *library, const char *place, const char *message,
                            const char *proper_name, findings *found) {
    char *path = join_path(media_pack_files(library)->root, place);
    skink_image image = {0};
    bool is_readable = proper_name && image_read_file(path, IMAGE_AS_DATA, &image, &(failure){0});
    size_t stem = 0;
    bool may_be_art = is_readable && readings_of(basename(place)).items[0].is_doubtful &&
                      skink_kind_of_file(proper_name, &stem) == SKINK_IMAGE_NORMAL &&
                      !looks_like_normals(&image);
    if (!may_be_art || !has_hole(&image)) {
        const char *name = is_readable && !may_be_art && !needs_its_name(path)
                               ? keep_text(found, proper_name)
                               : NULL;
        add_finding(found, RULE_MISNAMED, place, "%s", message)->mend.name = name;
    }
    skink_image_free(NULL, &image);
    free(path);
}

void check_names(const media_library *library, const node_dump *nodes, findings *found) {
    misnamings slips = {0};
    find_misnamed(library, nodes, &slips);
    for (size_t i = 0; i < slips.messages.count; i++) {
        report_misnamed(library, slips.places.names.items[i], slips.messages.items[i],
                        slips.proper_names.items[i], found);
    }
    misnamings_free(&slips);
    const media_folder *pack = media_pack_files(library);
    for (size_t i = 0; i < pack->files.count; i++) {
        const media_file *file = &pack->files.items[i];
        // An image is reported when it is loaded.
        if (file->is_broken && file->role != MEDIA_IGNORED && !is_image_name(file->name)) {
            add_finding(found, RULE_UNREADABLE, file->relative_path, "%s" LEADS_NOWHERE,
                        file->path);
        }
    }
}
