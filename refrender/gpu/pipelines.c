#include "gpu/pipelines.h"

#include "support/stages.h"

static bool create_visibility_pass(const device *gpu, pipelines *made, failure *why) {
    const VkAttachmentDescription attachments[] = {
        {.format = VISIBILITY_FORMAT,
         .samples = VK_SAMPLE_COUNT_1_BIT,
         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
         .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
         .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
        {.format = DEPTH_FORMAT,
         .samples = VK_SAMPLE_COUNT_1_BIT,
         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
         .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
         .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
         .finalLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
    };
    VkAttachmentReference colour = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    VkAttachmentReference depth = {1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    VkSubpassDescription subpass = {
        .colorAttachmentCount = 1, .pColorAttachments = &colour, .pDepthStencilAttachment = &depth};
    VkSubpassDependency before_copy = {0,
                                       VK_SUBPASS_EXTERNAL,
                                       VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                       VK_PIPELINE_STAGE_TRANSFER_BIT,
                                       VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                       VK_ACCESS_TRANSFER_READ_BIT};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = COUNT_OF(attachments),
                                   .pAttachments = attachments,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass,
                                   .dependencyCount = 1,
                                   .pDependencies = &before_copy};
    return vulkan_ok(vkCreateRenderPass(gpu->handle, &info, NULL, &made->visibility_pass),
                     "making a render pass", why);
}

bool pipelines_create(const device *gpu, const shader_set *shaders, pipelines *made, failure *why) {
    *made = (pipelines){shaders};
    return bindings_create(gpu, &made->bindings, why) && create_visibility_pass(gpu, made, why);
}

void pipelines_free(const device *gpu, pipelines *made) {
    for (int i = 0; i < SHADER_COUNT; i++) {
        vkDestroyPipeline(gpu->handle, made->compiled[i], NULL);
    }
    vkDestroyRenderPass(gpu->handle, made->visibility_pass, NULL);
    bindings_free(gpu, &made->bindings);
    *made = (pipelines){0};
}

static bool create_stage(const device *gpu, shader_code code, VkShaderStageFlagBits kind,
                         VkPipelineShaderStageCreateInfo *stage, failure *why) {
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code.bytes, .pCode = code.words};
    *stage = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = kind, .pName = "main"};
    return vulkan_ok(vkCreateShaderModule(gpu->handle, &info, NULL, &stage->module),
                     "loading a shader", why);
}

static bool compile_compute(const device *gpu, pipelines *all, shader which, failure *why) {
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .layout = all->bindings.pipeline_layout};
    bool ok = create_stage(gpu, shader_in_set(all->shaders, which), VK_SHADER_STAGE_COMPUTE_BIT,
                           &info.stage, why) &&
              vulkan_ok(vkCreateComputePipelines(gpu->handle, VK_NULL_HANDLE, 1, &info, NULL,
                                                 &all->compiled[which]),
                        "compiling a shader", why);
    vkDestroyShaderModule(gpu->handle, info.stage.module, NULL);
    return ok;
}

// The driver only fills triangles: it culls nothing, and the later of two at one depth wins.
static const VkGraphicsPipelineCreateInfo raster_state = {
    VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
    .pVertexInputState =
        &(VkPipelineVertexInputStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = 1,
            .pVertexBindingDescriptions =
                &(VkVertexInputBindingDescription){0, sizeof(raster_corner)},
            .vertexAttributeDescriptionCount = 2,
            .pVertexAttributeDescriptions =
                (VkVertexInputAttributeDescription[]){
                    {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(raster_corner, x)},
                    {1, 0, VK_FORMAT_R32_UINT, offsetof(raster_corner, triangle)}}},
    .pInputAssemblyState =
        &(VkPipelineInputAssemblyStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
    .pViewportState =
        &(VkPipelineViewportStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
            .pViewports = &(VkViewport){0, 0, VIEWPORT_SIDE, VIEWPORT_SIDE, 0, 1},
            .scissorCount = 1},
    .pRasterizationState =
        &(VkPipelineRasterizationStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
    .pMultisampleState =
        &(VkPipelineMultisampleStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
    .pDepthStencilState =
        &(VkPipelineDepthStencilStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = VK_TRUE,
            .depthWriteEnable = VK_TRUE, .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL},
    .pColorBlendState =
        &(VkPipelineColorBlendStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
            .pAttachments =
                &(VkPipelineColorBlendAttachmentState){.colorWriteMask = VK_COLOR_COMPONENT_R_BIT |
                                                                         VK_COLOR_COMPONENT_G_BIT}},
    .pDynamicState =
        &(VkPipelineDynamicStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 1,
            .pDynamicStates = &(VkDynamicState){VK_DYNAMIC_STATE_SCISSOR}},
};

static bool compile_raster(const device *gpu, pipelines *all, shader which, failure *why) {
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    VkGraphicsPipelineCreateInfo info = raster_state;
    info.stageCount = COUNT_OF(stages);
    info.pStages = stages;
    info.layout = all->bindings.pipeline_layout;
    info.renderPass = all->visibility_pass;
    bool ok = create_stage(gpu, shader_in_set(all->shaders, SHADER_VERTEX),
                           VK_SHADER_STAGE_VERTEX_BIT, &stages[0], why) &&
              create_stage(gpu, shader_in_set(all->shaders, which), VK_SHADER_STAGE_FRAGMENT_BIT,
                           &stages[1], why) &&
              vulkan_ok(vkCreateGraphicsPipelines(gpu->handle, VK_NULL_HANDLE, 1, &info, NULL,
                                                  &all->compiled[which]),
                        "compiling a shader", why);
    vkDestroyShaderModule(gpu->handle, stages[0].module, NULL);
    vkDestroyShaderModule(gpu->handle, stages[1].module, NULL);
    return ok;
}

bool use_pipeline(const device *gpu, pipelines *all, shader which, Pass pass, failure *why) {
    bool rasterises = which < SHADER_SHADOW;
    if (!all->compiled[which]) {
        const char *interrupted = enter_stage("compiling");
        if (!(rasterises ? compile_raster : compile_compute)(gpu, all, which, why)) {
            return false;
        }
        enter_stage(interrupted);
    }
    all->used |= 1U << which | (unsigned)rasterises << SHADER_VERTEX;
    VkPipelineBindPoint point =
        rasterises ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(gpu->commands, point, all->compiled[which]);
    record_pass(gpu, &all->bindings, point, pass);
    return true;
}
