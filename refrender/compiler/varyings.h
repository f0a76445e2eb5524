// A material's varyings: global variables that vertex() writes, and that reach its other functions
// interpolated.
#ifndef COMPILER_VARYINGS_H
#define COMPILER_VARYINGS_H

// Goes before a text that is preprocessed for write_carry_function(), and marks each varying.
extern const char varying_marks[];

// The preamble under which it compiles.
extern const char varying_blanks[];

// The GLSL of carry_varyings(), which hands each varying to the pass a texel at a time. `marked`
// may be "". Release the result with free().
char *write_carry_function(const char *marked);

#endif
