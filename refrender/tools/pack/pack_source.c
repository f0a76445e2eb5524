#include "tools/pack/pack_source.h"

#include "support/files.h"

#include <stdlib.h>
#include <string.h>

bool pack_source_open(const char *path, pack_source *source, failure *why) {
    *source = (pack_source){0};
    if (!media_folder_open(path, &source->folder, why)) {
        return false;
    }
    for (size_t i = 0; i < source->folder.files.count; i++) {
        const media_file *file = &source->folder.files.items[i];
        if (may_be_lost_folder(file)) {
            return FAIL(why, "%s" LEADS_NOWHERE, file->path);
        }
        name_table_add(&source->paths, file->relative_path);
    }
    return source->folder.files.count > 0 || FAIL(why, "%s: the pack is empty", path);
}

void pack_source_close(pack_source *source) {
    media_folder_close(&source->folder);
    name_table_free(&source->paths);
}

const media_file *pack_source_beside(const pack_source *source, const media_file *beside,
                                     const char *path) {
    const char *from = beside->relative_path;
    char *parts = format_text("%.*s%s", (int)(basename(from) - from), from, path);
    char *joined = allocate(strlen(parts) + 2, 1); // with a slash before each part
    char *end = joined;
    char *rest = NULL;
    for (char *part = strtok_r(parts, "/\\", &rest); part && end;
         part = strtok_r(NULL, "/\\", &rest)) {
        if (strcmp(part, "..") == 0) {
            end = memrchr(joined, '/', (size_t)(end - joined));
        } else if (strcmp(part, ".") != 0) {
            *end = '/';
            end = stpcpy(end + 1, part);
        }
    }
    size_t number = 0;
    if (end) {
        *end = '\0';
    }
    bool found = end && *joined && name_table_find(&source->paths, joined + 1, &number);
    free(joined);
    free(parts);
    return found ? &source->folder.files.items[number] : NULL;
}
