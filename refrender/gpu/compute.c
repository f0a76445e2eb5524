#include "gpu/compute.h"

bool dispatcher_create(const device *gpu, pipeline_store *store, dispatcher *made, failure *why) {
    VkDescriptorPoolSize sizes[SKINK_BINDING_COUNT];
    for (uint32_t i = 0; i < SKINK_BINDING_COUNT; i++) {
        sizes[i] = (VkDescriptorPoolSize){binding_type(gpu, i), 1};
    }
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                       .poolSizeCount = SKINK_BINDING_COUNT, .pPoolSizes = sizes};
    *made = (dispatcher){store};
    return (store || pipeline_store_create(gpu, &made->store, why)) &&
           vulkan_ok(vkCreateDescriptorPool(gpu->handle, &pool, NULL, &made->pool),
                     "making a descriptor pool", why);
}

void dispatcher_free(const device *gpu, dispatcher *made) {
    vkDestroyDescriptorPool(gpu->handle, made->pool, NULL);
    if (made->store && !gpu->is_twin) {
        pipeline_store_free(gpu, made->store);
    }
    *made = (dispatcher){0};
}

// Each dispatch has a new set. Mesa 22 follows every descriptor in one, used or not, so none that
// names a freed buffer may be left in it.
static bool write_set(const device *gpu, const dispatcher *with, const buffer *const *bound,
                      VkDescriptorSet *set, failure *why) {
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = with->pool, .descriptorSetCount = 1,
                                        .pSetLayouts = &with->store->set_layout};
    vkResetDescriptorPool(gpu->handle, with->pool, 0);
    bool ok =
        vulkan_ok(vkAllocateDescriptorSets(gpu->handle, &info, set), "making descriptors", why);
    for (uint32_t i = 0; ok && i < SKINK_BINDING_COUNT; i++) {
        if (bound[i]) {
            VkDescriptorBufferInfo whole = {bound[i]->handle, 0, VK_WHOLE_SIZE};
            VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                          .dstSet = *set,
                                          .dstBinding = i,
                                          .descriptorCount = 1,
                                          .descriptorType = binding_type(gpu, i),
                                          .pBufferInfo = &whole,
                                          .pTexelBufferView = &bound[i]->view};
            vkUpdateDescriptorSets(gpu->handle, 1, &write, 0, NULL);
        }
    }
    return ok;
}

static void push_texel_sizes(const device *gpu, const dispatcher *with,
                             const buffer *const *bound) {
    uint32_t sizes = 0;
    for (uint32_t i = SKINK_FIRST_TEXEL_BINDING; i < SKINK_BINDING_COUNT; i++) {
        sizes |= bound[i] ? texel_shift(bound[i]) << SKINK_TEXEL_SIZE_SHIFT(i) : 0;
    }
    vkCmdPushConstants(gpu->commands, with->store->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       sizeof sizes, &sizes);
}

bool dispatch(const device *gpu, const dispatcher *with, VkPipeline pipeline,
              const buffer *const bound[SKINK_BINDING_COUNT], uint32_t workgroups, failure *why) {
    VkDescriptorSet set = VK_NULL_HANDLE;
    if (!write_set(gpu, with, bound, &set, why) || !begin_commands(gpu, why)) {
        return false;
    }
    vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(gpu->commands, VK_PIPELINE_BIND_POINT_COMPUTE, with->store->layout, 0,
                            1, &set, 0, NULL);
    if (gpu->reads_storage) {
        push_texel_sizes(gpu, with, bound);
    }
    vkCmdDispatch(gpu->commands, workgroups, 1, 1);
    return run_commands(gpu, why);
}
