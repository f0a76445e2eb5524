#include "compiler/shader_files.h"

#include "compiler/built_in_shaders.h"
#include "formats/engine_folder.h"
#include "formats/godot_project.h"
#include "formats/text_lines.h"
#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define HERE "./"

static bool has_entry(const char *folder, const char *name) {
    char *path = join_path(folder, name);
    struct stat about;
    bool has = lstat(path, &about) == 0;
    free(path);
    return has;
}

static bool has_built_in_copy(const char *folder) {
    const built_in_shader *own = built_in_shaders;
    while (own->name && !has_entry(folder, own->name) && !has_entry(folder, own->path)) {
        own++;
    }
    return own->name != NULL;
}

bool is_for_godot(const char *path) {
    if (!path || !is_folder(path)) {
        return is_godot_material(path);
    }
    arena names = {0};
    list_folder(path, &names, &(failure){0});
    bool has_code = false;
    for (size_t i = 0; i < names.count; i++) {
        has_code |= is_godot_code(names.items[i]);
    }
    arena_free(&names);
    return has_entry(path, GODOT_PROJECT_FILE) || has_entry(path, "project/" GODOT_PROJECT_FILE) ||
           (has_code && !has_built_in_copy(path));
}

void add_shader_folder(shader_files *files, const char *path) {
    if (path && is_folder(path) && !is_for_godot(path) && engine_of(path) == NO_ENGINE) {
        LIST_APPEND(&files->folders, path);
    }
}

void shader_files_free(shader_files *files) {
    free(files->folders.items);
    free(files->read.items);
    free(files->bindings.items);
    name_table_free(&files->labels);
    name_table_free(&files->bound_paths);
    arena_free(&files->memory);
    *files = (shader_files){0};
}

char *read_shader_text(const char *path, failure *why) {
    text_lines lines;
    if (!text_lines_open(path, &lines, why)) {
        return NULL;
    }
    char *kept = lines.text;
    for (const char *c = lines.rest; *c; c++) {
        if (*c != '\r') {
            *kept++ = *c;
        } else if (c[1] != '\n') {
            *kept++ = '\n';
        }
    }
    *kept = '\0';
    return lines.text;
}

const shader_file *find_kept_file(const shader_files *files, const char *label) {
    size_t place = 0;
    return name_table_find(&files->labels, label, &place) ? files->read.items[place] : NULL;
}

const shader_file *keep_shader_file(shader_files *files, shader_file file) {
    shader_file *kept = arena_allocate(&files->memory, 1, sizeof *kept);
    *kept = file;
    size_t place = name_table_add(&files->labels, file.label);
    kept->label = files->labels.names.items[place];
    kept->path = file.path ? kept->label : NULL;
    kept->name = arena_adopt(&files->memory, format_text("%s", file.name));
    kept->digest = digest_of(file.text, strlen(file.text));
    LIST_APPEND(&files->read, kept);
    return kept;
}

const shader_file *open_built_in_file(shader_files *files, const char *name) {
    const built_in_shader *own = find_built_in_shader(name);
    char *label = format_text("built-in %s", name);
    const shader_file *file = find_kept_file(files, label);
    if (own && !file) {
        file = keep_shader_file(files, (shader_file){name, NULL, label, own->text});
    }
    free(label);
    return file;
}

static const shader_file *open_path(shader_files *files, const char *name, const char *path,
                                    failure *why) {
    const shader_file *known = find_kept_file(files, path);
    const char *text = known ? NULL : arena_adopt(&files->memory, read_shader_text(path, why));
    if (!text) {
        return known;
    }
    const built_in_shader *own = find_built_in_shader(name);
    bool is_edited = !own || strcmp(text, own->text) != 0;
    if (own && is_edited && !is_editable(own)) {
        describe_failure(
            why, EXIT_BAD_INPUT,
            "%s is not the one that skink was built with, and cannot change: remove it", path);
        return NULL;
    }
    return keep_shader_file(files, (shader_file){name, path, path, text, is_edited});
}

const shader_file *open_users_file(shader_files *files, const char *path, failure *why) {
    return open_path(files, basename(path),
                     path + (strncmp(path, HERE, strlen(HERE)) ? 0 : strlen(HERE)), why);
}

const shader_file *open_rooted_file(shader_files *files, const char *name, failure *why) {
    char *path = join_path(files->root, name);
    const shader_file *file = find_kept_file(files, path);
    char *text = file ? NULL : read_shader_text(path, why);
    if (text) {
        text = files->rewrite ? files->rewrite(files->rewrite_context, text) : text;
        file = keep_shader_file(
            files, (shader_file){name, path, path, arena_adopt(&files->memory, text), true});
    }
    free(path);
    return file;
}

// From the root, with no "." or "..". NULL if it leads outside. Release it with free().
static char *rooted_name(const char *includer, const char *name) {
    int folder_length = *name == '/' ? 0 : (int)(basename(includer) - includer);
    char *whole = format_text("%.*s%s", folder_length, includer, name);
    char *plain = allocate(strlen(whole) + 1, 1);
    char *end = plain;
    for (char *rest = whole, *part; end && (part = strsep(&rest, "/\\"));) {
        if (strcmp(part, "..") == 0) {
            char *slash = memrchr(plain, '/', (size_t)(end - plain));
            end = slash ? slash : end > plain ? plain : NULL;
        } else if (*part && strcmp(part, ".") != 0) {
            end = stpcpy(end > plain ? stpcpy(end, "/") : end, part);
        }
    }
    char *found = end ? format_text("%.*s", (int)(end - plain), plain) : NULL;
    free(plain);
    free(whole);
    return found;
}

static bool find_rooted_file(shader_files *files, const char *name, const shader_file *includer,
                             const shader_file **found, failure *why) {
    char *own = rooted_name(includer->name, name);
    char *path = own ? join_path(files->root, own) : NULL;
    bool is_there = path && (find_kept_file(files, path) || is_file(path));
    *found = is_there ? open_rooted_file(files, own, why) : NULL;
    free(path);
    free(own);
    return !is_there || *found;
}

const shader_file *keep_shader_text(shader_files *files, const shader_file *holder,
                                    const char *text) {
    const char *label = arena_adopt(&files->memory, format_text("%s.gdshader", holder->label));
    const shader_file *known = find_kept_file(files, label);
    const char *copy = arena_adopt(&files->memory, format_text("%s", text));
    return known
               ? known
               : keep_shader_file(files, (shader_file){basename(label), label, label, copy, true});
}

// A broken link is a file that cannot be read, not a wish for another.
static bool look_in(shader_files *files, const char *folder, const char *place, const char *name,
                    const shader_file **found, failure *why) {
    char *path = join_path(folder, place);
    struct stat about;
    bool is_there = !*found && lstat(path, &about) == 0;
    *found = is_there ? open_path(files, name, path, why) : *found;
    free(path);
    return !is_there || *found;
}

// A copy of a built-in file may lie in the folder itself, or in a subfolder as in Skink's source.
static bool look_in_folders(shader_files *files, const char *name, const shader_file **found,
                            failure *why) {
    const built_in_shader *own = find_built_in_shader(name);
    bool ok = true;
    for (size_t i = files->folders.count; ok && i-- > 0;) {
        const char *folder = files->folders.items[i];
        ok = look_in(files, folder, name, name, found, why) &&
             (!own || look_in(files, folder, own->path, name, found, why));
    }
    return ok;
}

static bool is_of_runtime(const char *name) {
    return starts_with(name, RUNTIME_FOLDER);
}

bool find_shader_file(shader_files *files, const char *name, const shader_file *includer,
                      const shader_file **found, failure *why) {
    if (includer ? !includer->path && is_of_runtime(includer->name) : is_of_runtime(name)) {
        char *whole = format_text("%s%s", includer ? RUNTIME_FOLDER : "", name);
        *found = open_built_in_file(files, whole);
        free(whole);
        return true;
    }
    if (includer && files->root) {
        return find_rooted_file(files, name, includer, found, why);
    }
    if (includer && is_godot_code(includer->path)) {
        char *path = resolve_godot_path(includer->path, name);
        *found = NULL;
        bool ok = !path || look_in(files, ".", path, basename(path), found, why);
        free(path);
        return ok;
    }
    char *beside = includer && includer->path ? folder_of_file(includer->path) : NULL;
    bool is_beside_first = beside && !find_built_in_shader(name);
    *found = NULL;
    bool ok = (!is_beside_first || look_in(files, beside, name, name, found, why)) &&
              look_in_folders(files, name, found, why) &&
              (!beside || look_in(files, beside, name, name, found, why));
    *found = *found ? *found : open_built_in_file(files, name);
    free(beside);
    return ok;
}

const shader_file *open_shader_file(shader_files *files, const char *name_or_path, failure *why) {
    const char *name = basename(name_or_path);
    const shader_file *found = find_kept_file(files, name_or_path);
    if (found && found->origins) {
        return found;
    }
    if (name != name_or_path && !is_of_runtime(name_or_path)) {
        return open_users_file(files, name_or_path, why);
    }
    if (find_shader_file(files, name_or_path, NULL, &found, why) && !found) {
        describe_failure(why, EXIT_BAD_INPUT, "no shader is called '%s'", name);
    }
    return found;
}

char *as_shader_path(const char *path) {
    return format_text("%s%s", strchr(path, '/') && !is_of_runtime(path) ? "" : HERE, path);
}

char *fixtures_shader_path(const char *path, const char *folder) {
    bool may_replace = folder && is_folder(folder) && !find_built_in_shader(basename(path));
    char *other = may_replace ? join_path(folder, basename(path)) : NULL;
    struct stat about;
    char *chosen = as_shader_path(other && lstat(other, &about) == 0 ? other : path);
    free(other);
    return chosen;
}
