// Compute pipelines, each made once for a device and its twins. All share one layout, that of
// shaders/runtime/runtime.h.
#ifndef GPU_PIPELINES_H
#define GPU_PIPELINES_H

#include "gpu/device.h"
#include "support/name_table.h"

typedef struct pipeline_store {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    pthread_mutex_t lock; // of the two below
    name_table digests;   // of their code
    LIST(struct stored_pipeline *) pipelines;
} pipeline_store;

VkDescriptorType binding_type(const device *gpu, uint32_t binding);

// It must be freed even if this fails.
bool pipeline_store_create(const device *gpu, pipeline_store **made, failure *why);
void pipeline_store_free(const device *gpu, pipeline_store *store);

// Any thread may call this. The pipeline lasts as long as the store.
bool find_pipeline(const device *gpu, pipeline_store *store, const uint32_t *code,
                   size_t word_count, VkPipeline *found, failure *why);

#endif
