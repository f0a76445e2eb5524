#include "gate/image_list.h"

#include "formats/image_name.h"
#include "support/files.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define UNREADABLE_IMAGE "*.@(exr|hdr|webp|avif|bmp|gif|tif|tiff|ppm|dds|ktx|ktx2|qoi|jxl|svg)"
#define PLANES_EXTENSION ".exr"

typedef struct image_walk {
    const char *root;
    name_table *images;
    name_table entered; // real paths, since a link may lead round in a circle
    arena text;
} image_walk;

static bool is_planes_of_png(const char *path) {
    const char *dot = strrchr(path, '.');
    char *png = format_text("%.*s.png", (int)(dot - path), path);
    bool is = strcmp(dot, PLANES_EXTENSION) == 0 && is_file(png);
    free(png);
    return is;
}

static bool counts_as_image(const char *path) {
    return is_image_name(path) ||
           (fnmatch(UNREADABLE_IMAGE, path, FNM_EXTMATCH | FNM_CASEFOLD) == 0 &&
            !is_planes_of_png(path));
}

// `within` is the way from the root to `folder`.
static bool walk_folder(image_walk *walk, const char *folder, const char *within, size_t depth,
                        failure *why) {
    const char *real = arena_adopt(&walk->text, resolve_path(folder));
    if (has_name(&walk->entered, real)) {
        return true;
    }
    name_table_add(&walk->entered, real);
    arena names = {0};
    bool ok = list_folder(folder, &names, why);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = arena_adopt(&walk->text, join_path(within, names.items[i]));
        const char *path = arena_adopt(&walk->text, join_path(walk->root, name));
        if (is_folder(path)) {
            ok = depth == 0 || walk_folder(walk, path, name, depth - 1, why);
        } else if (counts_as_image(path)) {
            name_table_add(walk->images, name);
        }
    }
    arena_free(&names);
    return ok;
}

bool list_images(const char *folder, size_t depth, name_table *images, failure *why) {
    image_walk walk = {folder, images};
    bool ok = walk_folder(&walk, folder, ".", depth, why);
    name_table_free(&walk.entered);
    arena_free(&walk.text);
    return ok;
}
