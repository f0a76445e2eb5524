#include "support/zip_folder.h"

#include "support/inputs.h"
#include "support/sorted.h"
#include "support/text.h"

#include <errno.h>
#include <fnmatch.h>
#include <pthread.h>
#include <string.h>
#include <zip.h>

#define MACOS_DEBRIS "@(__MACOSX/*|?(*/).DS_Store)"

enum {
    MAX_ENTRY_MIB = 256,
    MAX_UNPACKED_GIB = 4,
    MAX_ENTRIES = 1 << 20,
    MODE_SHIFT = 16, // in the external attributes of an entry
};

typedef struct entry {
    const char *name;
    uint64_t index;
    uint64_t size; // bytes, unpacked
} entry;

// It stays open until the program ends.
typedef struct archive {
    char *path;
    zip_t *handle;
    LIST(entry) entries; // by name
    arena names;
    char *fault; // why it is refused, or NULL
} archive;

static LIST(archive *) archives;
static pthread_mutex_t archives_lock = PTHREAD_MUTEX_INITIALIZER; // libzip has none of its own

// With forward slashes, and no part that is empty or ".". NULL if one is "..". Release with free().
static char *tidy_name(const char *name) {
    char *tidy = allocate(strlen(name) + 1, 1);
    char *end = tidy;
    for (size_t length = 0; *name; name += length + (name[length] != '\0')) {
        length = strcspn(name, "/\\");
        if (length == 2 && strncmp(name, "..", length) == 0) {
            free(tidy);
            return NULL;
        }
        if (length > 1 || (length == 1 && *name != '.')) {
            end = stpcpy(mempcpy(end, name, length), name[length] ? "/" : "");
        }
    }
    return tidy;
}

static bool add_entry(archive *zip, uint64_t index, uint64_t *total, failure *why) {
    zip_stat_t about;
    if (zip_stat_index(zip->handle, index, 0, &about) != 0) {
        return FAIL(why, "%s: %s", zip->path, zip_strerror(zip->handle));
    }
    const char *name = arena_adopt(&zip->names, tidy_name(about.name));
    if (!name || fnmatch("?([A-Za-z]:)[/\\\\]*", about.name, FNM_EXTMATCH) == 0) {
        return FAIL(why, "%s: its file '%s' lies outside it", zip->path, about.name);
    }
    if (about.size > (uint64_t)MAX_ENTRY_MIB << 20) {
        return FAIL(why, "%s/%s: past the limit of %d MiB for a file in a zip", zip->path, name,
                    MAX_ENTRY_MIB);
    }
    if (*name && fnmatch(MACOS_DEBRIS, name, FNM_EXTMATCH) != 0) {
        LIST_APPEND(&zip->entries, (entry){name, index, about.size});
    }
    *total += about.size;
    return *total <= (uint64_t)MAX_UNPACKED_GIB << 30 ||
           FAIL(why, "%s: past the limit of %d GiB for all that a zip holds", zip->path,
                MAX_UNPACKED_GIB);
}

// Of two with one name the later comes first, since it is the one that unpacking leaves.
static int by_name(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a->index < b->index) - (a->index > b->index);
}

static bool read_entries(archive *zip, failure *why) {
    int code = 0;
    zip->handle = zip_open(zip->path, ZIP_RDONLY, &code);
    if (!zip->handle) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        describe_failure(why, EXIT_BAD_INPUT, "%s: not a folder, or a zip that can be read: %s",
                         zip->path, zip_error_strerror(&error));
        zip_error_fini(&error);
        return false;
    }
    note_input_read(zip->path);
    uint64_t count = (uint64_t)zip_get_num_entries(zip->handle, 0);
    bool ok = count <= MAX_ENTRIES ||
              FAIL(why, "%s: past the limit of %d files in a zip", zip->path, MAX_ENTRIES);
    for (uint64_t i = 0, total = 0; ok && i < count; i++) {
        ok = add_entry(zip, i, &total, why);
    }
    LIST_SORT(&zip->entries, by_name);
    return ok;
}

static const archive *open_archive(const char *path) {
    archive *zip = NULL;
    pthread_mutex_lock(&archives_lock);
    for (size_t i = 0; !zip && i < archives.count; i++) {
        zip = strcmp(archives.items[i]->path, path) == 0 ? archives.items[i] : NULL;
    }
    if (!zip) {
        zip = allocate(1, sizeof *zip);
        zip->path = format_text("%s", path);
        failure why;
        zip->fault = read_entries(zip, &why) ? NULL : format_text("%s", why.message);
        LIST_APPEND(&archives, zip);
    }
    pthread_mutex_unlock(&archives_lock);
    return zip;
}

// The zip that the path names or leads through, or NULL.
static const archive *archive_around(const char *path, failure *why) {
    char *outer = format_text("%s", path);
    struct stat about = {0};
    for (char *slash; stat(outer, &about) != 0 && (slash = strrchr(outer, '/'));) {
        *slash = '\0';
    }
    const archive *zip = S_ISREG(about.st_mode) ? open_archive(outer) : NULL;
    if (!zip) {
        describe_failure(why, EXIT_BAD_INPUT, "%s: not a folder or a zip", outer);
    } else if (zip->fault) {
        describe_failure(why, EXIT_BAD_INPUT, "%s", zip->fault);
    }
    free(outer);
    return zip && !zip->fault ? zip : NULL;
}

// The name that the zip would have for a path in it, with `ending`. Release it with free().
static char *name_within(const archive *zip, const char *path, const char *ending) {
    char *rest = format_text("%s%s", path + strlen(zip->path), ending);
    char *name = tidy_name(rest);
    free(rest);
    return name ? name : format_text("..");
}

// The first entry whose name starts so, or NULL.
static const entry *first_with(const archive *zip, const char *start) {
    size_t low = 0;
    for (size_t high = zip->entries.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(zip->entries.items[middle].name, start) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < zip->entries.count && starts_with(zip->entries.items[low].name, start);
    return found ? &zip->entries.items[low] : NULL;
}

static const entry *find_file(const archive *zip, const char *path) {
    char *name = name_within(zip, path, "");
    const entry *found = first_with(zip, name);
    bool is_file = found && *basename(name) && strcmp(found->name, name) == 0;
    free(name);
    return is_file ? found : NULL;
}

bool is_in_zip(const char *path) {
    return stat(path, &(struct stat){0}) != 0 && errno == ENOTDIR;
}

mode_t type_in_zip(const char *path) {
    failure unused;
    const archive *zip = is_in_zip(path) ? archive_around(path, &unused) : NULL;
    if (!zip || find_file(zip, path)) {
        return zip ? S_IFREG : 0;
    }
    char *name = name_within(zip, path, "/");
    mode_t type = first_with(zip, name) ? S_IFDIR : 0;
    free(name);
    return type;
}

static bool is_link(zip_t *handle, const entry *stored) {
    uint8_t system = 0;
    uint32_t attributes = 0;
    zip_file_get_external_attributes(handle, stored->index, 0, &system, &attributes);
    return system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> MODE_SHIFT);
}

static char *unpack(zip_t *handle, const entry *stored, failure *why) {
    if (is_link(handle, stored)) {
        describe_failure(why, EXIT_BAD_INPUT, "it is a symbolic link; zip the file itself");
        return NULL;
    }
    zip_file_t *file = zip_fopen_index(handle, stored->index, 0);
    if (!file) {
        describe_failure(why, EXIT_BAD_INPUT, "%s", zip_strerror(handle));
        return NULL;
    }
    char *bytes = allocate(stored->size + 1, 1);
    char beyond = 0; // reading on to the end has the checksum tested
    if (zip_fread(file, bytes, stored->size) != (zip_int64_t)stored->size ||
        zip_fread(file, &beyond, 1) != 0) {
        bool has_cause = zip_error_code_zip(zip_file_get_error(file)) != ZIP_ER_OK;
        describe_failure(why, EXIT_BAD_INPUT, "%s",
                         has_cause ? zip_file_strerror(file)
                                   : "it is not of the size that the zip states");
        free(bytes);
        bytes = NULL;
    }
    zip_fclose(file);
    return bytes;
}

char *read_from_zip(const char *path, size_t *size, failure *why) {
    const archive *zip = archive_around(path, why);
    const entry *stored = zip ? find_file(zip, path) : NULL;
    if (!stored) {
        if (zip) {
            describe_failure(why, EXIT_BAD_INPUT, "%s: %s", path, strerror(ENOENT));
        }
        return NULL;
    }
    pthread_mutex_lock(&archives_lock);
    char *bytes = unpack(zip->handle, stored, why);
    pthread_mutex_unlock(&archives_lock);
    *size = bytes ? stored->size : 0;
    if (!bytes) {
        add_failure_context(why, "%s", path);
    }
    return bytes;
}

bool list_in_zip(const char *folder, name_table *paths, failure *why) {
    const archive *zip = archive_around(folder, why);
    if (!zip) {
        return false;
    }
    char *start = name_within(zip, folder, "/");
    size_t length = strlen(start);
    const entry *first = first_with(zip, start);
    for (const entry *each = first; each && each < zip->entries.items + zip->entries.count &&
                                    strncmp(each->name, start, length) == 0;
         each++) {
        if (each->name[length]) {
            name_table_add(paths, each->name + length);
        }
    }
    free(start);
    return first || length == 0 || FAIL(why, "%s: the zip has no such folder", folder);
}

char *top_of_zip(const char *path, failure *why) {
    const archive *zip = archive_around(path, why);
    if (!zip || zip->entries.count == 0) {
        return zip ? format_text("%s", path) : NULL;
    }
    const char *first = zip->entries.items[0].name;
    const char *last = zip->entries.items[zip->entries.count - 1].name;
    size_t length = strcspn(first, "/");
    bool is_wrapped = first[length] == '/' && strncmp(first, last, length + 1) == 0;
    return is_wrapped ? format_text("%s/%.*s", path, (int)length, first) : format_text("%s", path);
}
