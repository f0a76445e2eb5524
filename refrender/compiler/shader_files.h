// Finds a shader's files: in a user's folders first, and then among the built-in ones.
#ifndef COMPILER_SHADER_FILES_H
#define COMPILER_SHADER_FILES_H

#include "support/digest.h"
#include "support/name_table.h"

typedef struct shader_file {
    const char *name;
    const char *path;  // NULL for a built-in file
    const char *label; // for messages
    const char *text;  // with no byte order mark, and with Unix line endings
    bool is_edited;    // it is a user's, and no copy of a built-in file
    hex_digest digest;
    // These two, of GLSL that a front end wrote: the files that it came from, which end with NULL
    // and which its #line directives count; and what it does.
    const struct shader_file *const *origins;
    const struct godot_material *godot;
} shader_file;

// It reads each file once. Zeroed, it has no folders.
typedef struct shader_files {
    LIST(const char *) folders; // a later one wins
    name_table labels;
    LIST(const shader_file *) read; // in the order of the labels
    name_table bound_paths;
    LIST(const struct godot_binding *) bindings; // for each of those
    arena memory;
    // Of another engine's shaders, which include nothing of Skink's. A path that starts with a
    // slash starts here.
    const char *root;
    // May be NULL. It gives the text to use in place of a file's, which it frees.
    char *(*rewrite)(void *context, char *text);
    void *rewrite_context;
} shader_files;

// Whether `--shaders path` is for Godot's front end: a material, a project, or a folder of its
// shaders that has no copy of a built-in one.
bool is_for_godot(const char *path);

// A path that is NULL, no folder, or Godot's adds nothing. It must outlive the files.
void add_shader_folder(shader_files *files, const char *path);
void shader_files_free(shader_files *files);

// `name` is as an #include in `includer` gives it, or with no includer, a built-in file's. A file
// that is nowhere is no failure, and leaves `found` NULL. The result lasts as the files do.
bool find_shader_file(shader_files *files, const char *name, const shader_file *includer,
                      const shader_file **found, failure *why);

// A material or a post pass, by a built-in name or by a path, which has a slash in it. NULL on
// failure.
const shader_file *open_shader_file(shader_files *files, const char *name_or_path, failure *why);

// NULL on failure.
const shader_file *open_users_file(shader_files *files, const char *path, failure *why);
const shader_file *open_rooted_file(shader_files *files, const char *name, failure *why);
const shader_file *open_built_in_file(shader_files *files, const char *name);

// The file's text must last as the files do. It can then be found by its label.
const shader_file *keep_shader_file(shader_files *files, shader_file file);
const shader_file *find_kept_file(const shader_files *files, const char *label);

// Copies a shader that stands inside another file.
const shader_file *keep_shader_text(shader_files *files, const shader_file *holder,
                                    const char *text);

// A user's path, in the form that open_shader_file() takes for one. Release it with free().
char *as_shader_path(const char *path);

// The same for a file that a fixture names. One of its name in the command line's folder, which may
// be NULL, takes its place.
char *fixtures_shader_path(const char *path, const char *folder);

// The text of a user's file, as shader_file holds it. Release it with free().
char *read_shader_text(const char *path, failure *why);

#endif
