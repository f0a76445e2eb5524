#include "luanti/misnaming.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

// How other tools end the name of a map. A file manager that hides extensions doubles them.
#define OTHER_MAP_ENDING                                                                           \
    "[-_.]@(n|nm|nrm|norm|normal|normals|normalmap|s|spec|specular)+(.+([a-z]))"

// NULL if the name ends as no map's does. Release it with free().
static char *proper_map_name(const char *name) {
    const char *ending = name;
    while (*ending && fnmatch(OTHER_MAP_ENDING, ending, FNM_EXTMATCH | FNM_CASEFOLD) != 0) {
        ending++;
    }
    if (!*ending) {
        return NULL;
    }
    skink_image_kind kind = strchr("nN", ending[1]) ? SKINK_IMAGE_NORMAL : SKINK_IMAGE_SPECULAR;
    return format_text("%.*s%s", (int)(ending - name), name, skink_companion_suffix(kind));
}

// Without its digits and its _n or _s. Release it with free().
static char *family_of(const char *name) {
    size_t stem = 0;
    skink_kind_of_file(name, &stem);
    const char *dot = strrchr(name, '.');
    char *family = format_text("%.*s%s", (int)stem, name, dot ? dot : "");
    char *end = family;
    for (const char *at = family; *at; at++) {
        *end = *at;
        end += !isdigit((unsigned char)*at);
    }
    *end = '\0';
    return family;
}

// stone2.png and stone_n.png are no slips for stone.png.
static bool is_slip_for(const char *name, const char *sought) {
    if (!is_near_miss(name, sought)) {
        return false;
    }
    char *families[] = {family_of(name), family_of(sought)};
    bool is_slip = strcmp(families[0], families[1]) != 0;
    free(families[0]);
    free(families[1]);
    return is_slip;
}

static bool is_map_name(const char *name) {
    size_t stem = 0;
    return skink_kind_of_file(name, &stem) != SKINK_IMAGE_ALBEDO;
}

// A map is found under any image's extension.
static bool lacks(const media_folder *folder, const char *name) {
    return is_map_name(name) ? !media_find_in_pack(folder, name, SKINK_IMAGE_ALBEDO)
                             : !media_folder_find(folder, name);
}

void consider_as_map(near_miss *best, const media_folder *folder, const char *name,
                     const name_table *sought) {
    char *proper = proper_map_name(name);
    if (proper && has_name(sought, proper) && lacks(folder, proper)) {
        suggest_renaming(best, name, proper);
    }
    free(proper);
}

void consider_as_slip(near_miss *best, const media_folder *folder, const char *name,
                      const name_table *sought) {
    for (size_t i = 0; i < sought->names.count; i++) {
        const char *meant = sought->names.items[i];
        if (is_slip_for(name, meant) && lacks(folder, meant)) {
            consider_renaming(best, name, meant);
        }
    }
}

// Of the texture that a file is, or is a map of.
static bool has_albedo(const media_library *library, const char *name, skink_media_source source) {
    size_t stem = 0;
    skink_kind_of_file(name, &stem);
    bool has = false;
    for (const char *const *extension = image_extensions; !has && *extension; extension++) {
        char *albedo = format_text("%.*s%s", (int)stem, name, *extension);
        has = media_locate(library, &(skink_media_key){albedo, SKINK_IMAGE_ALBEDO, source}) != NULL;
        free(albedo);
    }
    return has;
}

near_miss guess_map_meant(const media_library *library, const media_file *file,
                          const name_table *sought) {
    const media_folder *pack = media_pack_files(library);
    near_miss meant = {0};
    if (file->role == MEDIA_IGNORED || !is_image_name(file->name) || has_name(sought, file->name) ||
        has_albedo(library, file->name, SKINK_MEDIA_GAME)) {
        return meant;
    }
    if (!is_map_name(file->name)) {
        consider_as_map(&meant, pack, file->name, sought);
    } else if (!has_albedo(library, file->name, SKINK_MEDIA_PACK)) {
        consider_as_slip(&meant, pack, file->name, sought);
    }
    return meant.edits <= 1 ? meant : (near_miss){0};
}

near_miss find_misnamed_map(const media_library *library, const name_table *sought) {
    const media_folder *pack = media_pack_files(library);
    size_t count = media_sources_of(library)->texture_map ? 0 : pack->files.count;
    near_miss meant = {0};
    for (size_t i = 0; !*meant.hint && i < count; i++) {
        meant = guess_map_meant(library, &pack->files.items[i], sought);
    }
    return meant;
}
