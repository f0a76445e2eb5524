#include "gpu/device.h"

static bool create_device(VkPhysicalDevice physical, uint32_t family, device *gpu, failure *why) {
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = family, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkPhysicalDeviceVulkan12Features features_1_2 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .scalarBlockLayout = VK_TRUE};
    // Every device has it, and it keeps a faulty shader's reads inside their buffers.
    VkPhysicalDeviceFeatures features = {.robustBufferAccess = VK_TRUE};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features_1_2,
                               .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
                               .pEnabledFeatures = &features};
    if (!vulkan_ok(vkCreateDevice(physical, &info, NULL, &gpu->handle), "opening a device", why)) {
        return false;
    }
    vkGetDeviceQueue(gpu->handle, family, 0, &gpu->queue);
    return true;
}

static bool create_command_buffer(uint32_t family, device *gpu, failure *why) {
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = family};
    if (!vulkan_ok(vkCreateCommandPool(gpu->handle, &pool, NULL, &gpu->pool),
                   "making a command pool", why)) {
        return false;
    }
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = gpu->pool, .commandBufferCount = 1};
    return vulkan_ok(vkAllocateCommandBuffers(gpu->handle, &info, &gpu->commands),
                     "making a command buffer", why);
}

bool device_open(const char *choice, device *gpu, failure *why) {
    *gpu = (device){0};
    size_t chosen = 0;
    if (!instance_open(&gpu->instance, why) ||
        !choose_device(&gpu->instance.devices, choice, &chosen, why)) {
        return false;
    }
    VkPhysicalDevice physical = gpu->instance.physical[chosen];
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    vkGetPhysicalDeviceMemoryProperties(physical, &gpu->memory);
    gpu->limits = properties.limits;
    gpu->info = gpu->instance.devices.items[chosen];
    uint32_t family = find_queue_family(physical);
    return create_device(physical, family, gpu, why) && create_command_buffer(family, gpu, why);
}

void device_close(device *gpu) {
    if (gpu->handle) {
        vkDestroyCommandPool(gpu->handle, gpu->pool, NULL);
        vkDestroyDevice(gpu->handle, NULL);
    }
    instance_close(&gpu->instance);
    *gpu = (device){0};
}

static VkResult allocate_with(const device *gpu, VkMemoryRequirements needs,
                              VkMemoryPropertyFlags wanted, VkDeviceMemory *memory) {
    for (uint32_t type = 0; type < gpu->memory.memoryTypeCount; type++) {
        if ((needs.memoryTypeBits >> type & 1) &&
            (gpu->memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
            VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                         .allocationSize = needs.size, .memoryTypeIndex = type};
            return vkAllocateMemory(gpu->handle, &info, NULL, memory);
        }
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

bool allocate_device_memory(const device *gpu, VkMemoryRequirements needs,
                            VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                            VkDeviceMemory *memory, failure *why) {
    return allocate_with(gpu, needs, required | preferred, memory) == VK_SUCCESS ||
           vulkan_ok(allocate_with(gpu, needs, required, memory), "allocating memory", why);
}

bool begin_commands(const device *gpu, failure *why) {
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return vulkan_ok(vkBeginCommandBuffer(gpu->commands, &info), "recording commands", why);
}

void record_barrier(const device *gpu) {
    VkMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask =
            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
}

bool run_commands(const device *gpu, failure *why) {
    record_barrier(gpu);
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                           .pCommandBuffers = &gpu->commands};
    return vulkan_ok(vkEndCommandBuffer(gpu->commands), "recording commands", why) &&
           vulkan_ok(vkQueueSubmit(gpu->queue, 1, &submit, VK_NULL_HANDLE), "drawing", why) &&
           vulkan_ok(vkQueueWaitIdle(gpu->queue), "drawing", why);
}
