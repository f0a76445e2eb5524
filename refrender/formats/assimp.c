#include "formats/assimp.h"

#include "support/inputs.h"
#include "support/memory.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <ctype.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define ASSIMP_CALLS(X)                                                                            \
    X(aiImportFileEx) X(aiReleaseImport) X(aiGetErrorString) X(aiGetMaterialString)

static struct {
#define DECLARE(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    ASSIMP_CALLS(DECLARE)
#undef DECLARE
    char *problem; // NULL once every call is found
} library;

static void load_library(void) {
    void *handle = dlopen(SKINK_ASSIMP_LIBRARY, RTLD_LAZY);
    bool found = handle != NULL;
#define FIND(name) found = found && (*(void **)&library.name = dlsym(handle, #name));
    ASSIMP_CALLS(FIND)
#undef FIND
    library.problem = found ? NULL : format_text("%s", dlerror());
}

// What assimp is allowed to read.
typedef struct sandbox {
    const char *model_name;
    const model_bytes *model;
    const char *folder;
} sandbox;

static FILE *stream_of(const struct aiFile *file) {
    return (FILE *)(void *)file->UserData;
}

static size_t read_items(struct aiFile *file, char *items, size_t size, size_t count) {
    return fread(items, size, count, stream_of(file));
}

static size_t tell(struct aiFile *file) {
    return (size_t)ftell(stream_of(file));
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, whence) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static size_t size_of(struct aiFile *file) {
    size_t place = tell(file);
    seek(file, 0, aiOrigin_END);
    size_t size = tell(file);
    seek(file, place, aiOrigin_SET);
    return size;
}

// A glTF writes a space in a file's name as %20. Release the result with free().
static char *unescaped(const char *uri) {
    char *name = allocate(strlen(uri) + 1, 1);
    for (char *out = name; *uri; out++) {
        bool is_escape =
            *uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        *out = (char)(is_escape ? strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16) : *uri);
        uri += is_escape ? strlen("%20") : 1;
    }
    return name;
}

static FILE *open_beside(const char *folder, const char *uri) {
    char *name = unescaped(uri);
    char *path = format_text("%s/%s", folder, name);
    struct stat about;
    note_input_read(path);
    bool allowed = !strchr(name, '/') && lstat(path, &about) == 0 && S_ISREG(about.st_mode);
    FILE *stream = allowed ? fopen(path, "rb") : NULL;
    free(path);
    free(name);
    return stream;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    const sandbox *allowed = (const void *)io->UserData;
    FILE *stream = strcmp(name, allowed->model_name) == 0
                       ? fmemopen(allowed->model->data, allowed->model->size, "rb")
                       : open_beside(allowed->folder, name);
    if (!stream) {
        return NULL;
    }
    struct aiFile *file = allocate(1, sizeof *file);
    *file = (struct aiFile){.ReadProc = read_items,
                            .TellProc = tell,
                            .FileSizeProc = size_of,
                            .SeekProc = seek,
                            .UserData = (char *)stream};
    return file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    fclose(stream_of(file));
    free(file);
}

const struct aiScene *assimp_import(const model_bytes *bytes, const char *extension,
                                    const char *folder, failure *why) {
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    static pthread_mutex_t importing = PTHREAD_MUTEX_INITIALIZER; // assimp has one error text
    pthread_once(&loaded, load_library);
    if (library.problem) {
        describe_failure(why, EXIT_BAD_INPUT, "models need assimp: %s", library.problem);
        return NULL;
    }
    char *name = format_text("model%s", extension);
    sandbox allowed = {name, bytes, folder};
    struct aiFileIO io = {open_file, close_file, (char *)&allowed};
    pthread_mutex_lock(&importing);
    const struct aiScene *scene = library.aiImportFileEx(name, 0, &io);
    if (!scene) {
        const char *cause = library.aiGetErrorString();
        describe_failure(why, EXIT_BAD_INPUT, "%.*s", (int)strcspn(cause, "\r\n"), cause);
    }
    pthread_mutex_unlock(&importing);
    free(name);
    return scene;
}

void assimp_release(const struct aiScene *scene) {
    library.aiReleaseImport(scene);
}

struct aiString assimp_material_name(const struct aiMaterial *material) {
    struct aiString name = {0};
    library.aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    return name;
}
