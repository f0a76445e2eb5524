#include "gpu/glsl.h"

#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// No include can have these names, since none has a quotation mark.
#define MODULE_FILE "\"module"
#define LOG_FILE "\"log"

// A temporary folder for the compiler to work in.
typedef struct workshop {
    char *folder;
    arena paths; // of every file that may be in it
} workshop;

const glsl_file *find_glsl_file(const glsl_files *files, const char *name) {
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].name, name) == 0) {
            return &files->items[i];
        }
    }
    return NULL;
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

static bool run_glslc(const char *folder, const char *name, int *status, failure *why) {
    const char *words[] = {SKINK_GLSLC, "-g",        "-O0", "--target-env=vulkan1.2",
                           "-o",        MODULE_FILE, name,  NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, LOG_FILE, O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
    pid_t child = 0;
    int error = posix_spawn(&child, SKINK_GLSLC, &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return (error == 0 && waitpid(child, status, 0) == child) ||
           FAIL(why, "edited shaders need " SKINK_GLSLC ": %s", strerror(error ? error : errno));
}

// The errors after the first mostly follow from it.
static bool fail_with_first_error(char *log, const glsl_files *files, failure *why) {
    char *error = strstr(log, ": error: ");
    if (!error) {
        return FAIL(why, "%s: the compiler stopped without naming an error", files->items->label);
    }
    error[strcspn(error, "\n")] = '\0';
    char *line = strrchr(log, '\n');
    line = line ? line + 1 : log;
    char *rest = strchr(line, ':');
    *rest++ = '\0';
    const glsl_file *file = find_glsl_file(files, line);
    return FAIL(why, "%s:%s", (file ? file : files->items)->label, rest);
}

static bool compile_in(workshop *shop, const glsl_files *files, spirv *module, failure *why) {
    const char *module_path = path_in(shop, MODULE_FILE);
    const char *log_path = path_in(shop, LOG_FILE);
    int status = 0;
    if (!run_glslc(shop->folder, files->items->name, &status, why)) {
        return false;
    }
    size_t size = 0;
    void *bytes = read_file(status == 0 ? module_path : log_path, &size, why);
    if (bytes && status == 0) {
        *module = (spirv){bytes, size / sizeof(uint32_t), size / sizeof(uint32_t)};
        return true;
    }
    bool ok = bytes && fail_with_first_error(bytes, files, why);
    free(bytes);
    return ok;
}

bool compile_glsl(const glsl_files *files, spirv *module, failure *why) {
    workshop shop;
    bool ok = open_workshop(files, &shop, why) && compile_in(&shop, files, module, why);
    close_workshop(&shop);
    return ok;
}
