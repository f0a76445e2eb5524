#include "gate/frame_files.h"

#include "gate/golden_search.h"
#include "support/digest.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A passing frame is a copy of its golden, which any tool may have recompressed. So only this
// record can tell that Skink wrote it.
#define COPY_RECORD ".skink-copies"
#define RECORD_HEADING "SHA-256 of the goldens that Skink copied here"

static const output_kind record_output = {"Skink's record of its copies", RECORD_HEADING};

static bool is_recorded(const char *path, const hex_digest *digest) {
    char *folder = folder_of_file(path);
    char *record = join_path(folder, COPY_RECORD);
    size_t size = 0;
    char *text = is_file(record) ? peek_file(record, &size, &(failure){0}) : NULL;
    bool is = text && strstr(text, digest->text);
    free(text);
    free(record);
    free(folder);
    return is;
}

static bool find_digest(const char *path, hex_digest *digest) {
    return path && is_file(path) && digest_file(path, digest, &(failure){0});
}

// Skink 0.1.0 kept no record, so its copies are known by the golden itself.
const output_kind *frame_kind_at(const char *path, const char *golden) {
    hex_digest own;
    hex_digest stored;
    bool is_copy = find_digest(path, &own) &&
                   (is_recorded(path, &own) ||
                    (find_digest(golden, &stored) && strcmp(own.text, stored.text) == 0));
    return is_copy ? &own_output : &frame_output;
}

// Where no golden was compared, the usual one. Release it with free().
static char *golden_file(const verdict *found, size_t frame, const char *name) {
    if (found->frames.items[frame].stored) {
        return format_text("%s", found->frames.items[frame].stored);
    }
    char *folder = golden_folder(found->fixture->path, NULL);
    char *path = join_path(folder, name);
    free(folder);
    return path;
}

static bool is_copied(const verdict *found, size_t frame) {
    return found && found->frames.items[frame].stored &&
           found->frames.items[frame].status == FRAME_SAME;
}

bool stage_frame_file(output_set *files, const char *path, const skink_image *image,
                      png_effort effort, const verdict *found, size_t frame, failure *why) {
    char *golden = found ? golden_file(found, frame, basename(path)) : NULL;
    size_t size = 0;
    void *bytes = is_copied(found, frame) ? (void *)read_file(golden, &size, why)
                                          : png_encode(image, effort, &size);
    bool ok = bytes && stage_output(files, path, frame_kind_at(path, golden), bytes, size, why);
    free(bytes);
    free(golden);
    return ok;
}

bool stage_copy_record(output_set *files, const char *folder, const verdict *found, failure *why) {
    char *text = NULL;
    size_t size = 0;
    FILE *record = or_exit(open_memstream(&text, &size));
    fputs(RECORD_HEADING "\n", record);
    bool has_copies = false;
    for (size_t i = 0; found && i < found->frames.count; i++) {
        hex_digest digest;
        if (is_copied(found, i) && find_digest(found->frames.items[i].stored, &digest)) {
            fprintf(record, "%s\n", digest.text);
            has_copies = true;
        }
    }
    fclose(record);
    char *path = join_path(folder, COPY_RECORD);
    bool ok = !has_copies || stage_output(files, path, &record_output, text, size, why);
    free(path);
    free(text);
    return ok;
}
