// The built-in shaders, compiled and made exact by the build, and their sources.
#ifndef GPU_SHADER_CODE_H
#define GPU_SHADER_CODE_H

#include "scene/style.h"

#include <stddef.h>
#include <stdint.h>

// Each but the first is also a pipeline.
typedef enum shader {
    SHADER_VERTEX,
    SHADER_OPAQUE,
    SHADER_CUT_OUT,
    SHADER_BLENDED,
    SHADER_BLENDED_CUT_OUT,
    SHADER_SHADOW,
    SHADER_SKY,
    SHADER_UNDERWATER,
    SHADER_NODE, // the first of the routes, which follow in their own order
    SHADER_COUNT = SHADER_NODE + SHADING_ROUTE_COUNT
} shader;

typedef struct shader_code {
    const char *file; // that holds its main()
    const uint32_t *words;
    size_t bytes;
} shader_code;

shader_code built_in_shader(shader which);

typedef struct shader_source {
    const char *name; // NULL ends the list
    const char *text;
} shader_source;

const shader_source *built_in_sources(void);

// NULL if no built-in file has that name.
const char *built_in_text(const char *name);

#endif
