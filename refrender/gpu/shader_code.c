#include "gpu/shader_code.h"

#include <string.h>

static const uint32_t opaque[] = {
#include "opaque.frag.inc"
};
static const uint32_t cut_out[] = {
#include "cut_out.frag.inc"
};
static const uint32_t blended[] = {
#include "blended.frag.inc"
};
static const uint32_t shadow[] = {
#include "shadow.comp.inc"
};
static const uint32_t sky[] = {
#include "sky.comp.inc"
};
static const uint32_t node[] = {
#include "node.comp.inc"
};
static const uint32_t vertex[] = {
#include "visibility.vert.inc"
};

static const shader_code shaders[SHADER_COUNT] = {
    [SHADER_OPAQUE] = {"opaque.frag", opaque, sizeof opaque},
    [SHADER_CUT_OUT] = {"cut_out.frag", cut_out, sizeof cut_out},
    [SHADER_BLENDED] = {"blended.frag", blended, sizeof blended},
    [SHADER_SHADOW] = {"shadow.comp", shadow, sizeof shadow},
    [SHADER_SKY] = {"sky.comp", sky, sizeof sky},
    [SHADER_NODE] = {"node.comp", node, sizeof node},
    [SHADER_VERTEX] = {"visibility.vert", vertex, sizeof vertex},
};

shader_code built_in_shader(shader which) {
    return shaders[which];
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
