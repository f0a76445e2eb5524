#include "gate/source_files.h"

#include "support/sorted.h"

#include <string.h>

static int by_name_then_origin(const void *a, const void *b) {
    const source_file *first = a;
    const source_file *second = b;
    int order = strcmp(first->name, second->name);
    return order != 0 ? order : strcmp(first->from, second->from);
}

static void add_source(source_files *files, source_file file) {
    file.name = arena_adopt(&files->text, format_text("%s", file.name));
    file.path = file.path ? arena_adopt(&files->text, format_text("%s", file.path)) : NULL;
    LIST_APPEND(&files->list, file);
}

static void sort_without_repeats(source_files *files) {
    LIST_SORT(&files->list, by_name_then_origin);
    size_t kept = 0;
    for (size_t i = 0; i < files->list.count; i++) {
        const source_file *file = &files->list.items[i];
        if (kept == 0 || by_name_then_origin(&files->list.items[kept - 1], file) != 0) {
            files->list.items[kept++] = *file;
        }
    }
    files->list.count = kept;
}

void add_media_sources(source_files *files, const media_log *log) {
    for (size_t i = 0; i < log->files.count; i++) {
        const logged_file *file = &log->files.items[i];
        add_source(files,
                   (source_file){file->name, file->source == SKINK_MEDIA_PACK ? "pack" : "media",
                                 file->from->path, hex_of_digest(file->digest)});
    }
    sort_without_repeats(files);
}

static int by_name_then_digest(const void *a, const void *b) {
    int order = by_name_then_origin(a, b);
    return order != 0 ? order
                      : strcmp(((const source_file *)a)->digest.text,
                               ((const source_file *)b)->digest.text);
}

// Files of one name in several folders share an entry, which then changes with any of them.
static void join_namesakes(source_files *files) {
    LIST_SORT(&files->list, by_name_then_digest);
    for (size_t i = files->list.count; i-- > 1;) {
        source_file *pair = &files->list.items[i - 1];
        if (by_name_then_origin(&pair[0], &pair[1]) == 0) {
            const hex_digest both[] = {pair[0].digest, pair[1].digest};
            pair[0].digest = digest_of(both, sizeof both);
            pair[0].path = NULL;
            memmove(&pair[1], &pair[2], (--files->list.count - i) * sizeof *pair);
        }
    }
}

void add_shader_sources(source_files *shaders, source_files *media, const shader_use *used) {
    for (size_t i = 0; i < used->sources.count; i++) {
        const used_source *source = &used->sources.items[i];
        bool is_users = strcmp(source->from, FROM_BUILT_IN) != 0;
        source_files *files = strcmp(source->from, FROM_IMAGE) == 0 ? media : shaders;
        add_source(files, (source_file){source->name, source->from, is_users ? source->label : NULL,
                                        source->digest});
    }
    join_namesakes(shaders);
    sort_without_repeats(media);
}

const source_file *find_source(const source_files *files, const char *name, const char *from) {
    return LIST_FIND(&files->list, (&(source_file){name, from}), by_name_then_origin);
}

void source_files_free(source_files *files) {
    free(files->list.items);
    arena_free(&files->text);
    *files = (source_files){0};
}
