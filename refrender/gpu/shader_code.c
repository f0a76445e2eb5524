#include "gpu/shader_code.h"

#include <string.h>

#define ROUTE_FILE(route, file) [SHADER_NODE + (route)] = (file),
static const char *const files[SHADER_COUNT] = {[SHADER_VERTEX] = "visibility.vert",
                                                [SHADER_OPAQUE] = "opaque.frag",
                                                [SHADER_CUT_OUT] = "cut_out.frag",
                                                [SHADER_BLENDED] = "blended.frag",
                                                [SHADER_BLENDED_CUT_OUT] = "blended_cut_out.frag",
                                                [SHADER_SHADOW] = "shadow.comp",
                                                [SHADER_SKY] = "sky.comp",
                                                SHADING_ROUTES(ROUTE_FILE)};

static const shader_code compiled[] = {
#include "code.inc"
    {NULL},
};

shader_code built_in_shader(shader which) {
    const shader_code *code = compiled;
    while (code->file && strcmp(code->file, files[which]) != 0) {
        code++;
    }
    return *code;
}

static const shader_source sources[] = {
#include "sources.inc"
    {NULL},
};

const shader_source *built_in_sources(void) {
    return sources;
}

const char *built_in_text(const char *name) {
    const shader_source *source = sources;
    while (source->name && strcmp(source->name, name) != 0) {
        source++;
    }
    return source->text;
}
