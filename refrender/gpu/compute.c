#include "gpu/compute.h"

static VkDescriptorType binding_type(const device *gpu, uint32_t binding) {
    if (binding == SKINK_BINDING_UNIFORMS) {
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    }
    return binding < SKINK_FIRST_TEXEL_BINDING || gpu->reads_storage
               ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
               : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
}

bool compute_layout_create(const device *gpu, compute_layout *made, failure *why) {
    VkDescriptorSetLayoutBinding slots[SKINK_BINDING_COUNT];
    VkDescriptorPoolSize sizes[SKINK_BINDING_COUNT];
    for (uint32_t i = 0; i < SKINK_BINDING_COUNT; i++) {
        slots[i] =
            (VkDescriptorSetLayoutBinding){i, binding_type(gpu, i), 1, VK_SHADER_STAGE_COMPUTE_BIT};
        sizes[i] = (VkDescriptorPoolSize){binding_type(gpu, i), 1};
    }
    *made = (compute_layout){0};
    VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .bindingCount = SKINK_BINDING_COUNT, .pBindings = slots};
    VkPipelineLayoutCreateInfo pipeline = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
        .pSetLayouts = &made->set, .pushConstantRangeCount = gpu->reads_storage,
        .pPushConstantRanges =
            &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(uint32_t)}};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                       .poolSizeCount = SKINK_BINDING_COUNT, .pPoolSizes = sizes};
    return vulkan_ok(vkCreateDescriptorSetLayout(gpu->handle, &set, NULL, &made->set),
                     "laying out descriptors", why) &&
           vulkan_ok(vkCreatePipelineLayout(gpu->handle, &pipeline, NULL, &made->pipeline),
                     "laying out pipelines", why) &&
           vulkan_ok(vkCreateDescriptorPool(gpu->handle, &pool, NULL, &made->pool),
                     "making a descriptor pool", why);
}

void compute_layout_free(const device *gpu, compute_layout *made) {
    vkDestroyDescriptorPool(gpu->handle, made->pool, NULL);
    vkDestroyPipelineLayout(gpu->handle, made->pipeline, NULL);
    vkDestroyDescriptorSetLayout(gpu->handle, made->set, NULL);
    *made = (compute_layout){0};
}

bool pipeline_create(const device *gpu, const compute_layout *layout, const uint32_t *code,
                     size_t word_count, VkPipeline *made, failure *why) {
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = word_count * sizeof *code, .pCode = code};
    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"},
        .layout = layout->pipeline};
    bool ok = vulkan_ok(vkCreateShaderModule(gpu->handle, &module, NULL, &info.stage.module),
                        "loading a shader", why) &&
              vulkan_ok(vkCreateComputePipelines(gpu->handle, VK_NULL_HANDLE, 1, &info, NULL, made),
                        "compiling a shader", why);
    vkDestroyShaderModule(gpu->handle, info.stage.module, NULL);
    return ok;
}

void pipeline_free(const device *gpu, VkPipeline pipeline) {
    vkDestroyPipeline(gpu->handle, pipeline, NULL);
}

// Each dispatch has a new set. Mesa 22 follows every descriptor in one, used or not, so none that
// names a freed buffer may be left in it.
static bool write_set(const device *gpu, const compute_layout *layout, const buffer *const *bound,
                      VkDescriptorSet *set, failure *why) {
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = layout->pool, .descriptorSetCount = 1,
                                        .pSetLayouts = &layout->set};
    vkResetDescriptorPool(gpu->handle, layout->pool, 0);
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

static void push_texel_sizes(const device *gpu, const compute_layout *layout,
                             const buffer *const *bound) {
    uint32_t sizes = 0;
    for (uint32_t i = SKINK_FIRST_TEXEL_BINDING; i < SKINK_BINDING_COUNT; i++) {
        sizes |= bound[i] ? texel_shift(bound[i]) << SKINK_TEXEL_SIZE_SHIFT(i) : 0;
    }
    vkCmdPushConstants(gpu->commands, layout->pipeline, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       sizeof sizes, &sizes);
}

bool dispatch(const device *gpu, const compute_layout *layout, VkPipeline pipeline,
              const buffer *const bound[SKINK_BINDING_COUNT], uint32_t workgroups, failure *why) {
    VkDescriptorSet set = VK_NULL_HANDLE;
    if (!write_set(gpu, layout, bound, &set, why) || !begin_commands(gpu, why)) {
        return false;
    }
    vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(gpu->commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout->pipeline, 0, 1,
                            &set, 0, NULL);
    if (gpu->reads_storage) {
        push_texel_sizes(gpu, layout, bound);
    }
    vkCmdDispatch(gpu->commands, workgroups, 1, 1);
    return run_commands(gpu, why);
}
