#include "gpu/shader_set.h"

#include "assets/shader_folder.h"
#include "gpu/glsl.h"
#include "support/name_table.h"
#include "support/parallel.h"

#include <stdlib.h>
#include <string.h>

#define INTERFACE_FILE "interface.h"
#define BLANKS " \t"

// A file, and the one that included it.
typedef struct inclusion {
    glsl_file file;
    const struct inclusion *outer;
} inclusion;

// One shader, on its way from its files to its code.
typedef struct shader_job {
    glsl_files files;
    bool is_edited;
    spirv module;
    failure why;
} shader_job;

// The name that a line includes, or NULL. Release it with free().
static char *included_by(const char *line) {
    static const char directive[] = "include";
    line += strspn(line, BLANKS);
    if (*line++ != '#') {
        return NULL;
    }
    line += strspn(line, BLANKS);
    if (strncmp(line, directive, strlen(directive)) != 0) {
        return NULL;
    }
    line += strlen(directive);
    line += strspn(line, BLANKS);
    return *line == '"' ? or_exit(strndup(line + 1, strcspn(line + 1, "\"\n"))) : NULL;
}

static bool leads_to(const inclusion *chain, const char *name) {
    while (chain && strcmp(chain->file.name, name) != 0) {
        chain = chain->outer;
    }
    return chain != NULL;
}

static bool gather(shader_folder *folder, const char *name, const inclusion *outer, shader_job *job,
                   failure *why);

// The compiler would follow a circle of includes for ever.
static bool gather_includes(shader_folder *folder, const inclusion *here, shader_job *job,
                            failure *why) {
    bool ok = true;
    size_t number = 1;
    for (const char *line = here->file.text; ok && line; number++) {
        char *name = included_by(line);
        if (name && strchr(name, '/')) {
            ok = FAIL(why, "%s:%zu: error: '%s' is in another folder; keep every file in %s",
                      here->file.label, number, name, folder->path);
        } else if (name && leads_to(here, name)) {
            ok = FAIL(why, "%s:%zu: error: '%s' includes itself", here->file.label, number, name);
        } else if (name && *name && !find_glsl_file(&job->files, name)) {
            ok = gather(folder, name, here, job, why);
        }
        free(name);
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return ok;
}

// Adds a file and all that it includes. One that is nowhere is left for the compiler to miss, since
// its #include may be switched off.
static bool gather(shader_folder *folder, const char *name, const inclusion *outer, shader_job *job,
                   failure *why) {
    user_shader own;
    if (!shader_folder_find(folder, name, &own, why)) {
        return false;
    }
    const char *built_in = built_in_text(name);
    glsl_file file = {own.name, own.path, own.text};
    if (own.text) {
        job->is_edited = job->is_edited || !built_in || strcmp(own.text, built_in) != 0;
    } else if (built_in) {
        file.label = arena_adopt(&folder->memory, format_text("built-in %s", name));
        file.text = built_in;
    } else {
        return true;
    }
    LIST_APPEND(&job->files, file);
    return gather_includes(folder, &(inclusion){file, outer}, job, why);
}

static bool check_interface(shader_folder *folder, failure *why) {
    user_shader own;
    return shader_folder_find(folder, INTERFACE_FILE, &own, why) &&
           (!own.text || strcmp(own.text, built_in_text(INTERFACE_FILE)) == 0 ||
            FAIL(why, "%s is not the one that skink was built with, and cannot change: remove it",
                 own.path));
}

static void compile_job(void *jobs, size_t which) {
    shader_job *job = &((shader_job *)jobs)[which];
    if (job->is_edited) {
        compile_glsl(&job->files, &job->module, &job->why);
    }
}

// `warned` keeps a file that several shaders include from warning in each.
static bool finish_job(const shader_job *job, name_table *warned, spirv *code, failure *why) {
    if (!job->module.items) {
        *why = job->why;
        return false;
    }
    inexact_operations found = {0};
    bool ok = make_exact(job->module.items, job->module.count, code, &found, why);
    for (size_t i = 0; i < found.count; i++) {
        inexact_operation at = found.items[i];
        const glsl_file *file = find_glsl_file(&job->files, at.file);
        char *warning = format_text("%s:%u: warning: " INEXACT_MESSAGE "%s",
                                    file ? file->label : at.file, at.line, at.name);
        size_t known = warned->names.count;
        if (name_table_add(warned, warning) == known) {
            say("%s", warning);
        }
        free(warning);
    }
    free(found.items);
    return ok;
}

bool shader_set_compile(const char *path, shader_set *set, failure *why) {
    *set = (shader_set){0};
    shader_job *jobs = allocate(SHADER_COUNT, sizeof *jobs);
    shader_folder folder;
    bool ok = shader_folder_open(path, &folder, why) && check_interface(&folder, why);
    for (shader which = 0; ok && which < SHADER_COUNT; which++) {
        ok = gather(&folder, built_in_shader(which).file, NULL, &jobs[which], why);
    }
    if (ok) {
        warn_of_unused_shaders(&folder);
        parallel_for(SHADER_COUNT, compile_job, jobs);
    }
    name_table warned = {0};
    for (shader which = 0; which < SHADER_COUNT; which++) {
        shader_job *job = &jobs[which];
        ok = ok && (!job->is_edited || finish_job(job, &warned, &set->edited[which], why));
        free(job->files.items);
        free(job->module.items);
    }
    name_table_free(&warned);
    shader_folder_close(&folder);
    free(jobs);
    return ok;
}

void shader_set_free(shader_set *set) {
    for (shader which = 0; which < SHADER_COUNT; which++) {
        free(set->edited[which].items);
    }
    *set = (shader_set){0};
}

shader_code shader_in_set(const shader_set *set, shader which) {
    shader_code code = built_in_shader(which);
    const spirv *edited = &set->edited[which];
    return edited->items
               ? (shader_code){code.file, edited->items, edited->count * sizeof *edited->items}
               : code;
}
