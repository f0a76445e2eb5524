// A pipeline for each shader, compiled when it is first used.
#ifndef GPU_PIPELINES_H
#define GPU_PIPELINES_H

#include "gpu/bindings.h"
#include "gpu/shader_set.h"

#define VISIBILITY_FORMAT VK_FORMAT_R32G32_UINT
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT

// The vertex shader's input.
typedef struct raster_corner {
    float x, y; // from -1 to 1 across the viewport
    uint32_t triangle;
} raster_corner;

typedef struct pipelines {
    const shader_set *shaders;
    bindings bindings;
    VkRenderPass visibility_pass;
    VkPipeline compiled[SHADER_COUNT];
    shader_mask used;
} pipelines;

// They must be freed even if this fails. The shaders must outlive them.
bool pipelines_create(const device *gpu, const shader_set *shaders, pipelines *made, failure *why);
void pipelines_free(const device *gpu, pipelines *made);

// Records that the next draws or dispatches use this shader and these constants.
bool use_pipeline(const device *gpu, pipelines *all, shader which, Pass pass, failure *why);

#endif
