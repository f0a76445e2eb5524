// The front end for OpenGL's GLSL: 1.10 to 3.30 in the compatibility profile, and ES 1.00. It reads
// only what stands outside functions, and leaves the rest to glslang. Any thread may call these.
#ifndef COMPILER_OPENGL_STAGE_H
#define COMPILER_OPENGL_STAGE_H

#include "compiler/tokens.h"

// A front end may put this in the place of `const`, for a constant that is not to be compiled.
#define NOTED_CONSTANT "gl_noted"

enum {
    MAX_DRAW_BUFFERS = 8,
    ATTRIBUTE_TEXELS = 7,
    TEXEL_WORDS = 4,
};

typedef enum stage_kind {
    VERTEX_STAGE,
    FRAGMENT_STAGE,
    STAGE_KINDS
} stage_kind;

typedef enum interpolation {
    SMOOTH,
    NO_PERSPECTIVE,
    FLAT,
    INTERPOLATIONS
} interpolation;

// An attribute, a varying or a fragment's output.
typedef struct stage_variable {
    const char *name;      // in the code
    const char *link_name; // which the other stage knows it by
    const char *type;
    uint32_t rows;
    uint32_t columns;  // 0 unless it is a matrix
    uint32_t elements; // 0 unless it is an array
    bool is_output;
    interpolation mode;
    int location; // below 0 if it states none
    source_line line;
    // Linking sets these two: which of the carried words are its.
    uint32_t first_word;
    uint32_t word_count;
} stage_variable;

// Zeroed but for its kind and its spliced source, it is ready to be read.
typedef struct gl_stage {
    stage_kind kind;
    shader_text source;
    token_list code; // in which a TOKEN_END with no text stands for the next variable
    LIST(stage_variable) variables;
    name_table constant_names;
    LIST(const char *) constants; // for each of those, its last value with no spaces
    name_table declared[2];       // the names of its variables and of its functions
    arena memory;
} gl_stage;

bool read_stage(gl_stage *stage, failure *why);
void gl_stage_free(gl_stage *stage);

// NULL if it has none of that name.
const char *constant_of(const gl_stage *stage, const char *name);

size_t count_mentions(const gl_stage *stage, const char *word);

PRINTF_LIKE(4)
bool fail_on_line(const gl_stage *stage, source_line line, failure *why, const char *format, ...);

// What passes from one stage to the next, and out of the last.
typedef struct linkage {
    uint32_t ends[INTERPOLATIONS]; // of each mode's words among those that are carried
    uint32_t varying_texels;
    uint32_t outputs; // a bit for each draw buffer that is written
    bool writes_depth;
    bool takes_derivatives; // in so many words
} linkage;

// A varying that the vertex shader lacks is an error, unless it `may_lack` one: that is then zero.
bool link_stages(gl_stage stages[STAGE_KINDS], bool may_lack, linkage *made, failure *why);

// The body for runtime/opengl.comp, whose #line directives count the source's files. Adds the
// attributes that have no source to `unsupplied`. Release it with free().
char *write_stage(const gl_stage *stage, const linkage *link, name_table *unsupplied);

// A vertex writes its position, and then the varyings. A fragment writes its depth, and then each
// output.
uint32_t output_texels(stage_kind kind, const linkage *link);

#endif
