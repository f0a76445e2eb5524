#include "tools/pack/pack_copy.h"

#include "tools/pack/pack_terms.h"

#include <stdlib.h>
#include <string.h>

bool add_as_png(pack_output *output, const char *path, const media_file *origin,
                const skink_image *image, failure *why) {
    const char *extension = strrchr(path, '.');
    char *renamed = format_text("%.*s%s", (int)(extension - path), path,
                                strcasecmp(extension, ".png") == 0 ? extension : ".png");
    bool ok = pack_output_add_image(output, renamed, origin->path, image, why);
    free(renamed);
    return ok;
}

// Part of a Minecraft pack takes its direction from the top of that pack.
static bool carry_marker(const media_folder *pack, pack_output *output, size_t *count,
                         failure *why) {
    char *marker = minecraft_marker_over(pack->root);
    bool is_missing = marker && !has_name(&output->result.paths, MINECRAFT_MARKER);
    bool ok = !is_missing || pack_output_add_copy(output, MINECRAFT_MARKER, marker, why);
    *count += is_missing;
    free(marker);
    return ok;
}

// Terms from above the pack give way to a namesake that is nearer.
bool carry_surroundings(const char *name, const media_folder *pack, pack_output *output,
                        size_t *count, failure *why) {
    pack_terms terms = find_outlying_terms(pack);
    warn_of_guessed_licence(name, &terms);
    bool ok = carry_marker(pack, output, count, why);
    for (size_t i = 0; ok && i < terms.files.count; i++) {
        const char *path = terms.files.items[i].relative_path;
        while (has_name(&output->result.paths, path)) {
            path = arena_adopt(&terms.text, format_text("pack-%s", path));
        }
        ok = pack_output_add_copy(output, path, terms.files.items[i].path, why);
    }
    *count += terms.files.count;
    pack_terms_free(&terms);
    return ok;
}
