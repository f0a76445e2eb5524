#include "tools/pack/pack_apart.h"

#include "support/files.h"

#include <stdlib.h>

static bool check_apart(const char *out, const char *input, failure *why) {
    if (lies_within(out, input)) {
        return FAIL(why, "%s: the output would be written into the input %s", out, input);
    }
    return !lies_within(input, out) ||
           FAIL(why, "%s: the output folder holds the input %s", out, input);
}

// A link may lead out of its source: to a folder that holds the output, or to a file in it.
static bool check_links(const char *out, const media_folder *source, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < source->files.count; i++) {
        const char *path = source->files.items[i].path;
        char *folder = folder_of_file(path);
        ok = check_apart(out, folder, why) && check_apart(out, path, why);
        free(folder);
    }
    return ok;
}

bool check_apart_from_sources(const char *out, const media_sources *sources,
                              const media_library *library, failure *why) {
    bool ok = check_apart(out, sources->pack, why);
    for (size_t i = 0; ok && i < sources->folder_count; i++) {
        ok = check_apart(out, sources->folders[i], why) &&
             check_links(out, media_game_files(library, i), why);
    }
    return ok && check_links(out, media_pack_files(library), why);
}
