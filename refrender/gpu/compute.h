// Compute pipelines. All share one layout, that of shaders/runtime/runtime.h.
#ifndef GPU_COMPUTE_H
#define GPU_COMPUTE_H

#include "gpu/buffer.h"
#include "shaders/runtime/runtime.h"

typedef struct compute_layout {
    VkDescriptorSetLayout set;
    VkPipelineLayout pipeline;
    VkDescriptorPool pool;
} compute_layout;

// It must be freed even if this fails.
bool compute_layout_create(const device *gpu, compute_layout *made, failure *why);
void compute_layout_free(const device *gpu, compute_layout *made);

bool pipeline_create(const device *gpu, const compute_layout *layout, const uint32_t *code,
                     size_t word_count, VkPipeline *made, failure *why);
void pipeline_free(const device *gpu, VkPipeline pipeline);

// Runs the workgroups and waits for them. `bound` has a buffer for each binding that the pipeline
// reads, and NULL for the rest.
bool dispatch(const device *gpu, const compute_layout *layout, VkPipeline pipeline,
              const buffer *const bound[SKINK_BINDING_COUNT], uint32_t workgroups, failure *why);

#endif
