// OpenGL's formats of texel, and what is left of a colour that is stored in one.
#ifndef OPENGL_FORMATS_H
#define OPENGL_FORMATS_H

#include "render/images.h"

typedef enum number_kind {
    UNSIGNED_NORMALIZED,
    SIGNED_NORMALIZED,
    FLOATING,
    SIGNED_WHOLE,
    UNSIGNED_WHOLE,
} number_kind;

typedef struct gl_format {
    number_kind kind;
    uint8_t bits[4]; // 0 for a channel that it lacks
    bool is_depth;   // it reads as grey
} gl_format;

#define RGBA8_FORMAT ((gl_format){UNSIGNED_NORMALIZED, {8, 8, 8, 8}})
#define DEPTH_FORMAT ((gl_format){FLOATING, {32}, true})

// Such as "RGBA16F". False for a name that is none, and for 32-bit integers, which no float holds.
bool format_named(const char *name, gl_format *format);

// What a sampler then reads.
texel stored_as(gl_format format, texel colour);

#endif
