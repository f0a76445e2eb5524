// What Skink does not imitate of Godot. docs/godot.md has the same table.
#ifndef COMPILER_GODOT_OMISSIONS_H
#define COMPILER_GODOT_OMISSIONS_H

#include "compiler/godot/syntax.h"

// Those that no word of a shader stands for.
#define OMISSION_CUT_SHADOWS "cut_shadows"
#define OMISSION_IMPORT "import_processing"
#define OMISSION_PRIORITY "render_priority"
#define OMISSION_GLOBALS "runtime_globals"
#define OMISSION_NEXT_PASS "next_pass"
#define OMISSION_TEXTURES "generated_textures"

// The name of the omission that a word stands for, or NULL. `where` is a processor function's name,
// or NULL.
const char *find_omission_of(const char *where, const char *word);

// Fails unless there is an omission of that name.
bool check_omission_name(const char *name, failure *why);

// Always gives false.
bool refuse_need(const need *unmet, failure *why);

#endif
