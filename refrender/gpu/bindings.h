// The one descriptor set that every shader reads.
#ifndef GPU_BINDINGS_H
#define GPU_BINDINGS_H

#include "gpu/buffer.h"
#include "gpu/shader_types.h"

typedef struct bindings {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
} bindings;

// They must be freed even if this fails.
bool bindings_create(const device *gpu, bindings *made, failure *why);
void bindings_free(const device *gpu, bindings *made);

// Starts an empty set. Mesa 22 follows every descriptor in a set, used or not, so one that names a
// freed buffer must not be left in it.
bool clear_bindings(const device *gpu, bindings *bound, failure *why);

// Not while commands are being recorded.
void bind_buffer(const device *gpu, const bindings *bound, uint32_t binding, const buffer *source);

void record_pass(const device *gpu, const bindings *bound, VkPipelineBindPoint point, Pass pass);

VkDescriptorType binding_type(uint32_t binding);

#endif
