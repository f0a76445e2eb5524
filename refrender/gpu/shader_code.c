#include "gpu/shader_code.h"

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
    [SHADER_OPAQUE] = {opaque, sizeof opaque},
    [SHADER_CUT_OUT] = {cut_out, sizeof cut_out},
    [SHADER_BLENDED] = {blended, sizeof blended},
    [SHADER_SHADOW] = {shadow, sizeof shadow},
    [SHADER_SKY] = {sky, sizeof sky},
    [SHADER_NODE] = {node, sizeof node},
    [SHADER_VERTEX] = {vertex, sizeof vertex},
};

shader_code built_in_shader(shader which) {
    return shaders[which];
}
