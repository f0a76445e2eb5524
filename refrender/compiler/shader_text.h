// One shader's whole text: the runtime, a pass, and all that they include.
#ifndef COMPILER_SHADER_TEXT_H
#define COMPILER_SHADER_TEXT_H

#include "compiler/shader_files.h"

// With 4.50, glslang takes twice as long to start. The runtime enables what that version adds.
#define VERSION_LINE "#version 440\n"

// An #error of this and a number stands for the string of that number.
#define STRING_ERROR "skink_error_"

// What a front end puts before a shader's own names, and before Godot's. No message shows them.
#define OWN_PREFIX "own_"
#define GODOT_PREFIX "gd_"

// In the text, each file's name and each string is its place in one of these lists. So no path or
// format has to survive the compiler's preprocessor, and a folder may move and keep its cache.
typedef struct shader_text {
    char *text;
    LIST(const shader_file *) files;
    LIST(const char *) labels;
    size_t first_body_file;             // it and those after it came with `#include SHADER`
    size_t body_offset;                 // in the text
    const struct godot_material *godot; // the body's
    bool is_translated;                 // a front end wrote the body
    arena strings;
} shader_text;

// `body` is what the pass's `#include SHADER` stands for: a material, a post pass, or NULL for
// nothing. The text must be freed even if this fails.
bool splice_shader(shader_files *files, const shader_file *pass, const shader_file *body,
                   shader_text *spliced, failure *why);

// The same for one file and what it includes, with no runtime. The header may be NULL.
bool splice_alone(shader_files *files, const shader_file *header, const shader_file *file,
                  shader_text *spliced, failure *why);

// The file to name in an error that has no line.
const char *last_users_label(const shader_text *source);
const char *first_users_label(const shader_text *source);

// Where it first stands as a whole word, or NULL.
const char *find_word(const char *text, const char *word);

void shader_text_free(shader_text *spliced);

#endif
