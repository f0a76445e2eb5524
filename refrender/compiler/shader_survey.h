// What can be told of a user's shaders from their text, before anything is compiled.
#ifndef COMPILER_SHADER_SURVEY_H
#define COMPILER_SHADER_SURVEY_H

#include "compiler/shader_text.h"

// Whether any material under `--shaders path` could define vertex(), or show
// what culling would leave out. The path may be NULL.
bool may_move_vertices(const char *path);

// Adds the text of a file and of all that it includes, or of each file in a folder. What cannot be
// read counts as absent. The path may be NULL. `folder` is as for fixtures_shader_path().
void absorb_shaders(struct sha256_ctx *hash, shader_files *files, const char *path,
                    const char *folder);

#endif
