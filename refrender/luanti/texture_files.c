#include "luanti/texture_files.h"

#include "formats/image_file.h"
#include "support/files.h"

#include <skink/relief.h>
#include <stdlib.h>
#include <string.h>

void turn_green_up(const char *path, bool green_down, skink_image *normal) {
    media_warn_of_contradiction(path, &(skink_media_file){*normal, green_down});
    if (green_down) {
        skink_normal_flip_green(normal);
    }
}

// NULL if there is none. Release it with free().
static char *find_beside(const char *path, skink_image_kind kind) {
    size_t stem = 0;
    if (skink_kind_of_file(path, &stem) == kind) {
        return format_text("%s", path);
    }
    const char *suffix = kind == SKINK_IMAGE_ALBEDO ? "" : skink_companion_suffix(kind);
    const char *own_extension = strrchr(basename(path), '.');
    for (const char *const *extension = image_extensions; own_extension && *extension;
         extension++) {
        // In the case of the given file's, if it is that one.
        bool is_own = strcasecmp(own_extension, *extension) == 0;
        const char *spellings[] = {*extension, is_own ? own_extension : *extension};
        for (size_t i = 0; i < COUNT_OF(spellings); i++) {
            char *beside = format_text("%.*s%.*s%s", (int)stem, path, (int)strcspn(suffix, "."),
                                       suffix, spellings[i]);
            if (is_file(beside) || is_broken_link(beside)) {
                return beside;
            }
            free(beside);
        }
    }
    return NULL;
}

bool texture_files_read(const char *path, normal_y direction, texture_images *images,
                        failure *why) {
    *images = (texture_images){0};
    char *pack = minecraft_pack_above(path);
    bool green_down = direction == NORMAL_Y_AUTO ? pack != NULL : direction == NORMAL_Y_DOWN;
    free(pack);
    bool ok = true;
    for (skink_image_kind kind = 0; ok && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        char *file = find_beside(path, kind);
        image_meaning meaning = kind == SKINK_IMAGE_ALBEDO ? IMAGE_AS_COLOUR : IMAGE_AS_DATA;
        ok = !file || image_read_file(file, meaning, &images->kinds[kind], why);
        if (ok && file && kind == SKINK_IMAGE_NORMAL) {
            turn_green_up(file, green_down, &images->kinds[kind]);
        }
        free(file);
    }
    return ok;
}

void texture_images_free(texture_images *images) {
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        skink_image_free(NULL, &images->kinds[kind]);
    }
}
