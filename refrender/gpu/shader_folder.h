// A folder of a user's shader sources. It remembers which were asked for.
#ifndef GPU_SHADER_FOLDER_H
#define GPU_SHADER_FOLDER_H

#include "support/name_table.h"

typedef struct user_shader {
    const char *name;
    const char *path;
    const char *text; // with no byte order mark, and with Unix line endings
} user_shader;

typedef struct shader_folder {
    const char *path;
    LIST(user_shader) read;
    arena memory;
} shader_folder;

// A NULL path is a folder with no file. It must be closed even if this fails.
bool shader_folder_open(const char *path, shader_folder *folder, failure *why);
void shader_folder_close(shader_folder *folder);

// A file that the folder lacks is no failure, and has no text. The result lasts as the folder does.
bool shader_folder_find(shader_folder *folder, const char *name, user_shader *found, failure *why);

// Fails if the folder gave no file, or if one in or under it looks like a shader and was never
// asked for. `known` has the names that were. Hidden files, notes and backups are let be.
bool check_for_stray_shaders(const shader_folder *folder, const name_table *known, failure *why);

#endif
