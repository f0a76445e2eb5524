#include "gpu/shader_code.h"

#include "gpu/embedded.h"

#include <string.h>

#define ROUTE_FILE(route, file) [SHADER_NODE + (route)] = (file),
static const char *const files[SHADER_COUNT] = {[SHADER_VERTEX] = "visibility.vert",
                                                [SHADER_OPAQUE] = "opaque.frag",
                                                [SHADER_CUT_OUT] = "cut_out.frag",
                                                [SHADER_BLENDED] = "blended.frag",
                                                [SHADER_BLENDED_CUT_OUT] = "blended_cut_out.frag",
                                                [SHADER_SHADOW] = "shadow.comp",
                                                [SHADER_SKY] = "sky.comp",
                                                [SHADER_UNDERWATER] = "underwater.comp",
                                                SHADING_ROUTES(ROUTE_FILE)};

shader_code built_in_shader(shader which) {
    const shader_code *code = embedded_code;
    while (code->file && strcmp(code->file, files[which]) != 0) {
        code++;
    }
    return *code;
}

const shader_source *built_in_sources(void) {
    return embedded_sources;
}

const char *built_in_text(const char *name) {
    const shader_source *source = embedded_sources;
    while (source->name && strcmp(source->name, name) != 0) {
        source++;
    }
    return source->text;
}
