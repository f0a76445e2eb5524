#include "gpu/bindings.h"

#define STAGES (VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT)

VkDescriptorType binding_type(uint32_t binding) {
    if (binding == BINDING_SHOT) {
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    }
    return binding < BINDING_SHADOWS ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                                     : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static bool create_layouts(const device *gpu, bindings *made, failure *why) {
    VkDescriptorSetLayoutBinding slots[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        slots[i] = (VkDescriptorSetLayoutBinding){i, binding_type(i), 1, STAGES};
    }
    VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .bindingCount = BINDING_COUNT, .pBindings = slots};
    VkPushConstantRange pushed = {STAGES, 0, sizeof(Pass)};
    VkPipelineLayoutCreateInfo pipeline = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                           .setLayoutCount = 1, .pSetLayouts = &made->set_layout,
                                           .pushConstantRangeCount = 1,
                                           .pPushConstantRanges = &pushed};
    return vulkan_ok(vkCreateDescriptorSetLayout(gpu->handle, &set, NULL, &made->set_layout),
                     "laying out descriptors", why) &&
           vulkan_ok(vkCreatePipelineLayout(gpu->handle, &pipeline, NULL, &made->pipeline_layout),
                     "laying out pipelines", why);
}

static bool create_pool(const device *gpu, bindings *made, failure *why) {
    VkDescriptorPoolSize sizes[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        sizes[i] = (VkDescriptorPoolSize){binding_type(i), 1};
    }
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                       .poolSizeCount = BINDING_COUNT, .pPoolSizes = sizes};
    return vulkan_ok(vkCreateDescriptorPool(gpu->handle, &pool, NULL, &made->pool),
                     "making a descriptor pool", why);
}

bool bindings_create(const device *gpu, bindings *made, failure *why) {
    *made = (bindings){0};
    return create_layouts(gpu, made, why) && create_pool(gpu, made, why);
}

void bindings_free(const device *gpu, bindings *made) {
    vkDestroyDescriptorPool(gpu->handle, made->pool, NULL);
    vkDestroyPipelineLayout(gpu->handle, made->pipeline_layout, NULL);
    vkDestroyDescriptorSetLayout(gpu->handle, made->set_layout, NULL);
    *made = (bindings){0};
}

bool clear_bindings(const device *gpu, bindings *bound, failure *why) {
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = bound->pool, .descriptorSetCount = 1,
                                       .pSetLayouts = &bound->set_layout};
    vkResetDescriptorPool(gpu->handle, bound->pool, 0);
    return vulkan_ok(vkAllocateDescriptorSets(gpu->handle, &set, &bound->set), "making descriptors",
                     why);
}

void bind_buffer(const device *gpu, const bindings *bound, uint32_t binding, const buffer *source) {
    VkDescriptorBufferInfo whole = {source->handle, 0, VK_WHOLE_SIZE};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = bound->set,
                                  .dstBinding = binding,
                                  .descriptorCount = 1,
                                  .descriptorType = binding_type(binding),
                                  .pBufferInfo = &whole,
                                  .pTexelBufferView = &source->view};
    vkUpdateDescriptorSets(gpu->handle, 1, &write, 0, NULL);
}

void record_pass(const device *gpu, const bindings *bound, VkPipelineBindPoint point, Pass pass) {
    vkCmdBindDescriptorSets(gpu->commands, point, bound->pipeline_layout, 0, 1, &bound->set, 0,
                            NULL);
    vkCmdPushConstants(gpu->commands, bound->pipeline_layout, STAGES, 0, sizeof pass, &pass);
}
