#include "gpu/shader_set.h"

#include "gpu/glsl.h"
#include "gpu/shader_folder.h"
#include "gpu/shader_inputs.h"

#include <stdlib.h>
#include <string.h>

#define INTERFACE_FILE "interface.h"
#define BLANKS " \t"

// A file, and the one that included it.
typedef struct inclusion {
    glsl_file file;
    const struct inclusion *outer;
} inclusion;

static bool is_edit(const glsl_file *file) {
    const char *built_in = built_in_text(file->name);
    return file->text != built_in && (!built_in || strcmp(file->text, built_in) != 0);
}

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

static bool gather(shader_folder *folder, const char *name, const inclusion *outer,
                   glsl_files *found, failure *why);

// The compiler would follow a circle of includes for ever.
static bool gather_includes(shader_folder *folder, const inclusion *here, glsl_files *found,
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
        } else if (name && *name && !find_glsl_file(found, name)) {
            ok = gather(folder, name, here, found, why);
        }
        free(name);
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return ok;
}

// Adds a file and all that it includes. One that is nowhere is left for the compiler to miss, since
// its #include may be switched off.
static bool gather(shader_folder *folder, const char *name, const inclusion *outer,
                   glsl_files *found, failure *why) {
    user_shader own;
    if (!shader_folder_find(folder, name, &own, why)) {
        return false;
    }
    const char *built_in = built_in_text(name);
    glsl_file file = {own.name, own.path, own.text};
    if (!own.text && !built_in) {
        return true;
    }
    if (!own.text) {
        file.label = arena_adopt(&folder->memory, format_text("built-in %s", name));
        file.text = built_in;
    }
    LIST_APPEND(found, file);
    return gather_includes(folder, &(inclusion){file, outer}, found, why);
}

static bool check_interface(shader_folder *folder, failure *why) {
    user_shader own;
    return shader_folder_find(folder, INTERFACE_FILE, &own, why) &&
           (!own.text || strcmp(own.text, built_in_text(INTERFACE_FILE)) == 0 ||
            FAIL(why, "%s is not the one that skink was built with, and cannot change: remove it",
                 own.path));
}

static void note_user(shader_set *set, const glsl_file *file, shader which) {
    for (size_t i = 0; i < set->files.count; i++) {
        if (strcmp(set->files.items[i].name, file->name) == 0) {
            set->files.items[i].users |= 1U << which;
            return;
        }
    }
    const char *built_in = built_in_text(file->name);
    shader_file added = {arena_adopt(&set->text, format_text("%s", file->name)),
                         .is_edited = is_edit(file),
                         .digest = digest_of(file->text, strlen(file->text)), .users = 1U << which};
    if (file->text != built_in) {
        added.path = arena_adopt(&set->text, format_text("%s", file->label));
    }
    LIST_APPEND(&set->files, added);
}

// Adds to `all` what a shader needs to be compiled into `module`, if it has an edit.
static bool add_shader(shader_folder *folder, shader which, spirv *module, glsl_files *all,
                       shader_set *set, failure *why) {
    const char *name = built_in_shader(which).file;
    glsl_files found = {0};
    bool ok = gather(folder, name, NULL, &found, why);
    bool is_edited = false;
    for (size_t i = 0; ok && i < found.count; i++) {
        note_user(set, &found.items[i], which);
        is_edited = is_edited || is_edit(&found.items[i]);
    }
    if (is_edited) {
        for (size_t i = 0; i < found.count; i++) {
            if (!find_glsl_file(all, found.items[i].name)) {
                LIST_APPEND(all, found.items[i]);
            }
        }
        find_glsl_file(all, name)->module = module;
    }
    free(found.items);
    return ok;
}

static bool accept_module(const glsl_files *files, shader which, const spirv *module, spirv *marked,
                          failure *why) {
    inexact_operations found = {0};
    bool ok = make_exact(module->items, module->count, marked, &found, why) &&
              check_shader_inputs(marked, why);
    for (size_t i = 0; ok && i < found.count; i++) {
        inexact_operation at = found.items[i];
        say("warning: %s:%u: " INEXACT_MESSAGE "%s", glsl_label(files, at.file), at.line, at.name);
    }
    free(found.items);
    return ok || FAIL_WITHIN(why, "%s", glsl_label(files, built_in_shader(which).file));
}

static bool check_every_file_used(const shader_folder *folder, const shader_set *set,
                                  failure *why) {
    name_table known = {0};
    for (size_t i = 0; i < set->files.count; i++) {
        name_table_add(&known, set->files.items[i].name);
    }
    bool ok = check_for_stray_shaders(folder, &known, why);
    name_table_free(&known);
    return ok;
}

bool shader_set_compile(const char *path, shader_set *set, failure *why) {
    *set = (shader_set){path};
    spirv modules[SHADER_COUNT] = {0};
    glsl_files files = {0};
    shader_folder folder;
    bool ok = shader_folder_open(path, &folder, why) && check_interface(&folder, why);
    for (shader which = 0; ok && which < SHADER_COUNT; which++) {
        ok = add_shader(&folder, which, &modules[which], &files, set, why);
    }
    ok = ok && (!path || check_every_file_used(&folder, set, why));
    ok = ok && (files.count == 0 || compile_glsl(&files, why));
    for (shader which = 0; which < SHADER_COUNT; which++) {
        spirv *module = &modules[which];
        ok = ok &&
             (!module->items || accept_module(&files, which, module, &set->edited[which], why));
        free(module->items);
    }
    free(files.items);
    shader_folder_close(&folder);
    return ok;
}

void shader_set_free(shader_set *set) {
    for (shader which = 0; which < SHADER_COUNT; which++) {
        free(set->edited[which].items);
    }
    free(set->files.items);
    arena_free(&set->text);
    *set = (shader_set){0};
}

static bool refuse_idle(const shader_file *file, failure *why) {
    return FAIL(why, "%s was not used: it is part of %s, which drew nothing", file->path,
                built_in_shader((shader)__builtin_ctz(file->users)).file);
}

// A copy with no edit has nothing to show, unless the folder has no other file that draws.
bool check_shader_use(const shader_set *set, shader_mask used, failure *why) {
    const shader_file *idle = NULL;
    bool any_draws = false;
    for (size_t i = 0; i < set->files.count; i++) {
        const shader_file *file = &set->files.items[i];
        bool draws = (file->users & used) != 0;
        if (file->is_edited && !draws) {
            return refuse_idle(file, why);
        }
        any_draws |= file->path && draws;
        idle = file->path ? file : idle;
    }
    return any_draws || !idle || refuse_idle(idle, why);
}

shader_code shader_in_set(const shader_set *set, shader which) {
    shader_code code = built_in_shader(which);
    const spirv *edited = &set->edited[which];
    return edited->items
               ? (shader_code){code.file, edited->items, edited->count * sizeof *edited->items}
               : code;
}
