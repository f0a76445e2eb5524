#include "tools/pack/pack_source.h"

#include "support/files.h"
#include "support/inputs.h"
#include "tools/pack/pack_terms.h"
#include "tools/pack/pack_tree.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

enum {
    MAX_ENTRY_MIB = 256,
    MAX_ENTRY_BYTES = MAX_ENTRY_MIB << 20,
    MAX_ENTRIES = 1 << 20,
};

static void list_entry(pack_source *source, uint64_t index) {
    const char *stored = zip_get_name(source->archive, index, 0);
    char *name = format_text("%s", stored ? stored : "");
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    const char *path = strncmp(name, "./", strlen("./")) == 0 ? name + strlen("./") : name;
    // As in a folder, whatever starts with a dot is passed over, unless it holds terms.
    bool is_listed = *basename(path) && *path != '/' &&
                     (!is_hidden_path(path) || (is_terms_path(path) && !strstr(path, "../")));
    if (is_listed && name_table_add(&source->entries, path) == source->entry_indices.count) {
        LIST_APPEND(&source->entry_indices, index);
    }
    free(name);
}

static bool open_archive(const char *path, pack_source *source, failure *why) {
    int code = 0;
    note_input_read(path);
    source->archive = zip_open(path, ZIP_RDONLY, &code);
    if (!source->archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        describe_failure(why, EXIT_BAD_INPUT, "%s: %s", path, zip_error_strerror(&error));
        zip_error_fini(&error);
        return false;
    }
    zip_int64_t count = zip_get_num_entries(source->archive, 0);
    if (count > MAX_ENTRIES) {
        return FAIL(why, "%s: past the limit of %d files in a zip", path, MAX_ENTRIES);
    }
    for (zip_int64_t i = 0; i < count; i++) {
        list_entry(source, (uint64_t)i);
    }
    media_folder_of_names(path, source->entries.names.items, source->entries.names.count,
                          &source->folder);
    return true;
}

bool pack_source_open(const char *path, pack_source *source, failure *why) {
    *source = (pack_source){0};
    if (!(is_file(path) ? open_archive(path, source, why)
                        : media_folder_open(path, &source->folder, why))) {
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
    if (source->archive) {
        zip_discard(source->archive);
    }
    media_folder_close(&source->folder);
    name_table_free(&source->paths);
    name_table_free(&source->entries);
    free(source->entry_indices.items);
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

static char *read_entry(zip_t *archive, uint64_t index, size_t *size, failure *why) {
    zip_stat_t about = {0};
    if (zip_stat_index(archive, index, 0, &about) == 0 && about.size > MAX_ENTRY_BYTES) {
        describe_failure(why, EXIT_BAD_INPUT, "past the limit of %d MiB for a file in a zip",
                         MAX_ENTRY_MIB);
        return NULL;
    }
    zip_file_t *entry = zip_fopen_index(archive, index, 0);
    if (!entry) {
        describe_failure(why, EXIT_BAD_INPUT, "%s", zip_strerror(archive));
        return NULL;
    }
    *size = about.size;
    char *bytes = allocate(*size + 1, 1);
    char beyond = 0; // reading on to the end has the checksum tested
    if (zip_fread(entry, bytes, *size) != (zip_int64_t)*size || zip_fread(entry, &beyond, 1) != 0) {
        bool has_cause = zip_error_code_zip(zip_file_get_error(entry)) != ZIP_ER_OK;
        describe_failure(why, EXIT_BAD_INPUT, "%s",
                         has_cause ? zip_file_strerror(entry)
                                   : "it is not of the size that the zip states");
        free(bytes);
        bytes = NULL;
    }
    zip_fclose(entry);
    return bytes;
}

char *pack_source_read(const pack_source *source, const media_file *file, size_t *size,
                       failure *why) {
    size_t number = 0;
    if (!source->archive) {
        return read_file(file->path, size, why);
    }
    name_table_find(&source->entries, file->relative_path, &number);
    char *bytes = read_entry(source->archive, source->entry_indices.items[number], size, why);
    if (!bytes) {
        add_failure_context(why, "%s", file->path);
    }
    return bytes;
}

bool pack_source_image(const pack_source *source, const media_file *file, image_meaning meaning,
                       skink_image *image, failure *why) {
    size_t size = 0;
    char *bytes = pack_source_read(source, file, &size, why);
    skink_error error;
    bool ok = bytes && (image_decode(NULL, bytes, size, meaning, image, &error) == SKINK_OK ||
                        FAIL(why, "%s: %s", file->path, error.message));
    free(bytes);
    return ok;
}
