#include "gpu/pipelines.h"

#include "shaders/runtime/runtime.h"
#include "support/digest.h"

#include <stdlib.h>

typedef struct stored_pipeline {
    pthread_mutex_t lock; // held while it is compiled
    VkPipeline handle;
} stored_pipeline;

VkDescriptorType binding_type(const device *gpu, uint32_t binding) {
    if (binding == SKINK_BINDING_UNIFORMS) {
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    }
    return binding < SKINK_FIRST_TEXEL_BINDING || gpu->reads_storage
               ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
               : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
}

bool pipeline_store_create(const device *gpu, pipeline_store **made, failure *why) {
    pipeline_store *store = *made = allocate(1, sizeof *store);
    pthread_mutex_init(&store->lock, NULL);
    VkDescriptorSetLayoutBinding slots[SKINK_BINDING_COUNT];
    for (uint32_t i = 0; i < SKINK_BINDING_COUNT; i++) {
        slots[i] =
            (VkDescriptorSetLayoutBinding){i, binding_type(gpu, i), 1, VK_SHADER_STAGE_COMPUTE_BIT};
    }
    VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .bindingCount = SKINK_BINDING_COUNT, .pBindings = slots};
    VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
        .pSetLayouts = &store->set_layout, .pushConstantRangeCount = gpu->reads_storage,
        .pPushConstantRanges =
            &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(uint32_t)}};
    return vulkan_ok(vkCreateDescriptorSetLayout(gpu->handle, &set, NULL, &store->set_layout),
                     "laying out descriptors", why) &&
           vulkan_ok(vkCreatePipelineLayout(gpu->handle, &layout, NULL, &store->layout),
                     "laying out pipelines", why);
}

void pipeline_store_free(const device *gpu, pipeline_store *store) {
    for (size_t i = 0; i < store->pipelines.count; i++) {
        vkDestroyPipeline(gpu->handle, store->pipelines.items[i]->handle, NULL);
        free(store->pipelines.items[i]);
    }
    vkDestroyPipelineLayout(gpu->handle, store->layout, NULL);
    vkDestroyDescriptorSetLayout(gpu->handle, store->set_layout, NULL);
    free(store->pipelines.items);
    name_table_free(&store->digests);
    free(store);
}

static bool compile(const device *gpu, VkPipelineLayout layout, const uint32_t *code,
                    size_t word_count, VkPipeline *made, failure *why) {
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = word_count * sizeof *code, .pCode = code};
    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"},
        .layout = layout};
    bool ok = vulkan_ok(vkCreateShaderModule(gpu->handle, &module, NULL, &info.stage.module),
                        "loading a shader", why) &&
              vulkan_ok(vkCreateComputePipelines(gpu->handle, VK_NULL_HANDLE, 1, &info, NULL, made),
                        "compiling a shader", why);
    vkDestroyShaderModule(gpu->handle, info.stage.module, NULL);
    return ok;
}

static stored_pipeline *entry_for(pipeline_store *store, hex_digest code) {
    pthread_mutex_lock(&store->lock);
    size_t place = name_table_add(&store->digests, code.text);
    if (place == store->pipelines.count) {
        LIST_APPEND(&store->pipelines, allocate(1, sizeof(stored_pipeline)));
        pthread_mutex_init(&store->pipelines.items[place]->lock, NULL);
    }
    stored_pipeline *entry = store->pipelines.items[place];
    pthread_mutex_unlock(&store->lock);
    return entry;
}

bool find_pipeline(const device *gpu, pipeline_store *store, const uint32_t *code,
                   size_t word_count, VkPipeline *found, failure *why) {
    stored_pipeline *entry = entry_for(store, digest_of(code, word_count * sizeof *code));
    pthread_mutex_lock(&entry->lock);
    bool ok = entry->handle || compile(gpu, store->layout, code, word_count, &entry->handle, why);
    *found = entry->handle;
    pthread_mutex_unlock(&entry->lock);
    return ok;
}
