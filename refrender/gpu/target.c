#include "gpu/target.h"

static bool create_attachment(const device *gpu, VkExtent2D size, bool is_depth, attachment *made,
                              failure *why) {
    VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = is_depth ? DEPTH_FORMAT : VISIBILITY_FORMAT,
                               .extent = {size.width, size.height, 1},
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                 : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                       VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    if (!vulkan_ok(vkCreateImage(gpu->handle, &image, NULL, &made->image), "making an image",
                   why)) {
        return false;
    }
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->handle, made->image, &needs);
    VkImageViewCreateInfo view = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = made->image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = image.format,
        .subresourceRange = {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                             .levelCount = 1, .layerCount = 1}};
    return allocate_device_memory(gpu, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &made->memory,
                                  why) &&
           vulkan_ok(vkBindImageMemory(gpu->handle, made->image, made->memory, 0),
                     "binding an image", why) &&
           vulkan_ok(vkCreateImageView(gpu->handle, &view, NULL, &made->view), "viewing an image",
                     why);
}

static void free_attachment(const device *gpu, const attachment *made) {
    vkDestroyImageView(gpu->handle, made->view, NULL);
    vkDestroyImage(gpu->handle, made->image, NULL);
    vkFreeMemory(gpu->handle, made->memory, NULL);
}

bool target_create(const device *gpu, const pipelines *all, VkExtent2D size, target *made,
                   failure *why) {
    *made = (target){size};
    if (!create_attachment(gpu, size, false, &made->seen, why) ||
        !create_attachment(gpu, size, true, &made->depth, why)) {
        return false;
    }
    VkImageView views[] = {made->seen.view, made->depth.view};
    VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = all->visibility_pass,
                                    .attachmentCount = 2,
                                    .pAttachments = views,
                                    .width = size.width,
                                    .height = size.height,
                                    .layers = 1};
    return vulkan_ok(vkCreateFramebuffer(gpu->handle, &info, NULL, &made->framebuffer),
                     "making a framebuffer", why);
}

void target_free(const device *gpu, target *made) {
    vkDestroyFramebuffer(gpu->handle, made->framebuffer, NULL);
    free_attachment(gpu, &made->seen);
    free_attachment(gpu, &made->depth);
    *made = (target){0};
}

void begin_target(const device *gpu, const pipelines *all, const target *images) {
    const VkClearValue nothing[] = {{.color.uint32 = {NO_TRIANGLE, 0}}, {.depthStencil = {0, 0}}};
    VkRenderPassBeginInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, .renderPass = all->visibility_pass,
        .framebuffer = images->framebuffer,       .renderArea.extent = images->size,
        .clearValueCount = COUNT_OF(nothing),     .pClearValues = nothing};
    vkCmdBeginRenderPass(gpu->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetScissor(gpu->commands, 0, 1, &info.renderArea);
}

void end_target(const device *gpu, const target *images, const buffer *copy) {
    vkCmdEndRenderPass(gpu->commands);
    VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
                               .imageExtent = {images->size.width, images->size.height, 1}};
    vkCmdCopyImageToBuffer(gpu->commands, images->seen.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           copy->handle, 1, &whole);
}
