#include "tools/pack/pack_output.h"

#include "formats/image_file.h"
#include "support/drafts.h"
#include "support/files.h"
#include "support/parallel.h"
#include "tools/pack/pack_apart.h"
#include "tools/pack/pack_survey.h"
#include "tools/pack/pack_tree.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A killed run leaves them, and they may fill the disk.
static bool remove_old_drafts(const char *folder, failure *why) {
    name_table files = list_tree(folder, is_content_folder);
    bool ok = true;
    for (size_t i = 0; ok && i < files.names.count; i++) {
        char *path = format_text("%s/%s", folder, files.names.items[i]);
        ok = !is_draft_name(basename(path)) || remove_output(path, &own_output, why);
        free(path);
    }
    name_table_free(&files);
    return ok;
}

bool pack_output_open(const char *folder, const media_sources *sources,
                      const media_library *library, pack_output *output, failure *why) {
    *output = (pack_output){folder};
    return check_apart_from_sources(folder, sources, library, why) &&
           pack_record_read(folder, &output->earlier, why) && remove_old_drafts(folder, why);
}

// Cuts a path in the output down to its folder's. False once that would be the output's own.
static bool go_up_within(const pack_output *output, char *path) {
    char *slash = strrchr(path + strlen(output->folder) + 1, '/');
    if (slash) {
        *slash = '\0';
    }
    return slash != NULL;
}

static bool check_no_link_above(const pack_output *output, const char *path, failure *why) {
    char *folder = format_text("%s", path);
    struct stat about;
    bool ok = true;
    while (ok && go_up_within(output, folder)) {
        ok = lstat(folder, &about) != 0 || !S_ISLNK(about.st_mode) ||
             FAIL(why, "%s is a link, which no output is written through" WAY_OUT, folder);
    }
    free(folder);
    return ok;
}

// Such a file serves as it is. Were it recorded, a later run would take it for Skink's to remove.
static bool is_users_twin(const pack_output *output, const char *name, const char *path,
                          const hex_digest *digest) {
    hex_digest found;
    return !pack_record_has(&output->earlier, name, digest) && is_file(path) &&
           digest_file(path, &found, &(failure){0}) && strcmp(found.text, digest->text) == 0;
}

bool pack_output_add(pack_output *output, const char *path, const char *origin, const void *bytes,
                     size_t size, failure *why) {
    hex_digest digest = digest_of(bytes, size);
    wait_for_turn();
    size_t rival = 0;
    if (name_table_find(&output->result.paths, path, &rival)) {
        return pack_record_has(&output->result, path, &digest) ||
               FAIL(why, "%s and %s would both be written as %s; leave one of them out",
                    (const char *)output->origins.items[rival], origin, path);
    }
    pack_record_add(&output->result, path, &digest);
    arena_adopt(&output->origins, format_text("%s", origin));
    // Whose file this would replace is settled at the end, so that an edit meanwhile is seen.
    char *whole_path = format_text("%s/%s", output->folder, path);
    bool ok = check_no_link_above(output, whole_path, why);
    if (ok && !is_users_twin(output, path, whole_path, &digest)) {
        pack_record_add(&output->written, path, &digest);
        ok = stage_output(&output->staged, whole_path, &own_output, bytes, size, why);
    }
    free(whole_path);
    return ok;
}

bool pack_output_add_image(pack_output *output, const char *path, const char *origin,
                           const skink_image *image, failure *why) {
    size_t size = 0;
    uint8_t *bytes = png_encode(image, PNG_TEXTURE, &size);
    bool ok = pack_output_add(output, path, origin, bytes, size, why);
    free(bytes);
    return ok;
}

bool pack_output_add_copy(pack_output *output, const char *path, const char *from, failure *why) {
    size_t size = 0;
    char *bytes = read_file(from, &size, why);
    bool ok = bytes && pack_output_add(output, path, from, bytes, size, why);
    free(bytes);
    return ok;
}

// First a record of both results, so that wherever a kill stops the change, the next run knows
// every file as Skink's.
static bool prepare_change(pack_output *output, const arena *stale, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < stale->count; i++) {
        ok = stage_removal(&output->staged, stale->items[i], &own_output, why);
    }
    output_set both = {0};
    ok = ok && pack_record_stage(&output->staged, output->folder, &output->written, NULL, why) &&
         pack_record_stage(&both, output->folder, &output->written, &output->earlier, why);
    return end_outputs(&both, ok, why);
}

static void drop_emptied_folders(const pack_output *output, const arena *stale) {
    for (size_t i = 0; i < stale->count; i++) {
        while (go_up_within(output, stale->items[i]) && rmdir(stale->items[i]) == 0) {
        }
    }
}

static void warn_of_marker_above(const pack_output *output) {
    char *marker = output->has_green_up ? minecraft_marker_over(output->folder) : NULL;
    if (marker) {
        say("warning: %s would have the new pack's green read as down; it points up", marker);
    }
    free(marker);
}

bool pack_output_end(pack_output *output, bool is_complete, failure *why) {
    arena stale = {0};
    bool ok =
        is_complete && survey_output(output, &stale, why) && prepare_change(output, &stale, why);
    ok = end_outputs(&output->staged, ok, why);
    if (ok) {
        drop_emptied_folders(output, &stale);
        warn_of_marker_above(output);
    }
    arena_free(&stale);
    arena_free(&output->origins);
    pack_record_free(&output->earlier);
    pack_record_free(&output->result);
    pack_record_free(&output->written);
    return ok;
}
