#include "gpu/glsl.h"

#include "support/files.h"
#include "support/parallel.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOG_FILE "\"log" // which no include can name

// A temporary folder for the compiler to work in.
typedef struct workshop {
    char *folder;
    arena paths; // of every file that may be in it
} workshop;

// One run of glslc.
typedef struct compiler {
    pid_t process;
    const char *log_path;
} compiler;

glsl_file *find_glsl_file(const glsl_files *files, const char *name) {
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].name, name) == 0) {
            return &files->items[i];
        }
    }
    return NULL;
}

const char *glsl_label(const glsl_files *files, const char *name) {
    const glsl_file *file = find_glsl_file(files, name);
    return file ? file->label : name;
}

static const char *path_in(workshop *shop, const char *name) {
    return arena_adopt(&shop->paths, format_text("%s/%s", shop->folder, name));
}

static bool open_workshop(const glsl_files *files, workshop *shop, failure *why) {
    const char *temporary = getenv("TMPDIR");
    temporary = temporary && *temporary ? temporary : P_tmpdir;
    *shop = (workshop){format_text("%s/skink-XXXXXX", temporary)};
    bool ok = mkdtemp(shop->folder) ||
              FAIL(why, "%s: cannot make a folder to compile in: %s", temporary, strerror(errno));
    for (size_t i = 0; ok && i < files->count; i++) {
        const glsl_file *file = &files->items[i];
        ok = write_file(path_in(shop, file->name), file->text, strlen(file->text), why);
    }
    return ok;
}

static void close_workshop(workshop *shop) {
    for (size_t i = 0; i < shop->paths.count; i++) {
        remove(shop->paths.items[i]);
    }
    rmdir(shop->folder);
    arena_free(&shop->paths);
    free(shop->folder);
}

// Takes the shaders from the `first` to before the `end`, counted among the files that have a
// module.
static int start_glslc(const char *folder, const glsl_files *files, size_t first, size_t end,
                       compiler *started) {
    static const char *const options[] = {SKINK_GLSLC, "-c", "-g", "-O0", "--target-env=vulkan1.2"};
    const char **words = allocate(COUNT_OF(options) + files->count + 1, sizeof *words);
    const char **next = mempcpy(words, options, sizeof options);
    for (size_t i = 0, place = 0; i < files->count; i++) {
        if (files->items[i].module && place++ >= first && place <= end) {
            *next++ = files->items[i].name;
        }
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, started->log_path, O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    int error =
        posix_spawn(&started->process, SKINK_GLSLC, &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    free(words);
    return error;
}

// The errors after the first mostly follow from it.
static void describe_first_error(char *log, const glsl_files *files, failure *why) {
    char *error = strstr(log, ": error: ");
    if (!error) {
        describe_failure(why, EXIT_BAD_INPUT, SKINK_GLSLC " stopped without naming an error");
        return;
    }
    error[strcspn(error, "\n")] = '\0';
    char *line = strrchr(log, '\n');
    line = line ? line + 1 : log;
    char *rest = strchr(line, ':');
    *rest++ = '\0';
    describe_failure(why, EXIT_BAD_INPUT, "%s:%s", glsl_label(files, line), rest);
}

// Each is named even after a failure, so that it is removed with the workshop.
static bool read_modules(workshop *shop, const glsl_files *files, bool ok, failure *why) {
    for (const glsl_file *file = files->items; file < files->items + files->count; file++) {
        if (file->module) {
            char *name = format_text("%s.spv", file->name);
            const char *path = path_in(shop, name);
            size_t size = 0;
            void *words = ok ? read_file(path, &size, why) : NULL;
            *file->module = (spirv){words, size / sizeof(uint32_t), size / sizeof(uint32_t)};
            ok = words != NULL;
            free(name);
        }
    }
    return ok;
}

static bool finish_glslc(const compiler *started, const glsl_files *files, failure *why) {
    int status = 0;
    if (waitpid(started->process, &status, 0) == started->process && status == 0) {
        return true;
    }
    size_t size = 0;
    char *log = read_file(started->log_path, &size, why);
    if (log) {
        describe_first_error(log, files, why);
    }
    free(log);
    return false;
}

// Starting the compiler takes longer than any shader does, so each core gets one, with its share.
static bool compile_in(workshop *shop, const glsl_files *files, failure *why) {
    size_t shaders = 0;
    for (size_t i = 0; i < files->count; i++) {
        shaders += files->items[i].module != NULL;
    }
    size_t count = core_count() < shaders ? core_count() : shaders;
    compiler *compilers = allocate(count, sizeof *compilers);
    size_t started = 0;
    int error = 0;
    while (!error && started < count) {
        compilers[started].log_path =
            arena_adopt(&shop->paths, format_text("%s/" LOG_FILE "%zu", shop->folder, started));
        error = start_glslc(shop->folder, files, started * shaders / count,
                            (started + 1) * shaders / count, &compilers[started]);
        started += !error;
    }
    bool ok = !error || FAIL(why, "edited shaders need " SKINK_GLSLC ": %s", strerror(error));
    for (size_t i = 0; i < started; i++) {
        failure later;
        ok = finish_glslc(&compilers[i], files, ok ? why : &later) && ok;
    }
    free(compilers);
    return read_modules(shop, files, ok, why);
}

bool compile_glsl(const glsl_files *files, failure *why) {
    workshop shop;
    bool ok = open_workshop(files, &shop, why) && compile_in(&shop, files, why);
    close_workshop(&shop);
    return ok;
}
