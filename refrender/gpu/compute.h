// Running a compute pipeline on buffers.
#ifndef GPU_COMPUTE_H
#define GPU_COMPUTE_H

#include "gpu/buffer.h"
#include "gpu/pipelines.h"
#include "shaders/runtime/runtime.h"

// Each thread has its own.
typedef struct dispatcher {
    pipeline_store *store;
    VkDescriptorPool pool;
} dispatcher;

// `store` is the first device's for a twin, and otherwise NULL. The dispatcher must be freed even
// if this fails.
bool dispatcher_create(const device *gpu, pipeline_store *store, dispatcher *made, failure *why);
void dispatcher_free(const device *gpu, dispatcher *made);

// Runs the workgroups and waits for them. `bound` has a buffer for each binding that the pipeline
// reads, and NULL for the rest.
bool dispatch(const device *gpu, const dispatcher *with, VkPipeline pipeline,
              const buffer *const bound[SKINK_BINDING_COUNT], uint32_t workgroups, failure *why);

#endif
