#include "gpu/device.h"

#include "gpu/float_mode.h"
#include "gpu/mapped_memory.h"

#include <stdlib.h>
#include <string.h>

// Older headers lack these.
#define PORTABILITY_EXTENSION "VK_KHR_portability_subset"
#define RECONVERGENCE_EXTENSION "VK_KHR_shader_maximal_reconvergence"
#define RECONVERGENCE_FEATURES ((VkStructureType)1000434000)

typedef struct reconvergence_features {
    VkStructureType type;
    void *next;
    VkBool32 is_maximal;
} reconvergence_features;

static bool fetches_zeros(VkPhysicalDevice physical) {
    VkPhysicalDeviceRobustness2FeaturesEXT robust = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT};
    VkPhysicalDeviceFeatures2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &robust};
    if (has_extension(physical, VK_EXT_ROBUSTNESS_2_EXTENSION_NAME)) {
        vkGetPhysicalDeviceFeatures2(physical, &all);
    }
    return robust.robustBufferAccess2;
}

static bool create_device(VkPhysicalDevice physical, device *gpu, failure *why) {
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = gpu->queue_family, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    // Every Vulkan 1.2 device has these two.
    VkPhysicalDeviceVulkan12Features features_1_2 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .uniformBufferStandardLayout = VK_TRUE};
    VkPhysicalDeviceFeatures features = {.robustBufferAccess = VK_TRUE};
    const char *extensions[3];
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               &features_1_2,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .ppEnabledExtensionNames = extensions,
                               .pEnabledFeatures = &features};
    VkPhysicalDeviceRobustness2FeaturesEXT robust = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
        .robustBufferAccess2 = VK_TRUE};
    if (gpu->fetches_zeros) {
        extensions[info.enabledExtensionCount++] = VK_EXT_ROBUSTNESS_2_EXTENSION_NAME;
        features_1_2.pNext = &robust;
    }
    reconvergence_features reconvergence = {RECONVERGENCE_FEATURES, features_1_2.pNext, VK_TRUE};
    if (gpu->reconverges) {
        extensions[info.enabledExtensionCount++] = RECONVERGENCE_EXTENSION;
        features_1_2.pNext = &reconvergence;
    }
    if (has_extension(physical, PORTABILITY_EXTENSION)) {
        extensions[info.enabledExtensionCount++] = PORTABILITY_EXTENSION; // as Vulkan requires
    }
    if (!vulkan_ok(vkCreateDevice(physical, &info, NULL, &gpu->handle), "opening a device", why)) {
        return false;
    }
    vkGetDeviceQueue(gpu->handle, gpu->queue_family, 0, &gpu->queue);
    return true;
}

static bool create_command_buffer(device *gpu, failure *why) {
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = gpu->queue_family};
    if (!vulkan_ok(vkCreateCommandPool(gpu->handle, &pool, NULL, &gpu->pool),
                   "making a command pool", why)) {
        return false;
    }
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = gpu->pool, .commandBufferCount = 1};
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return vulkan_ok(vkAllocateCommandBuffers(gpu->handle, &info, &gpu->commands),
                     "making a command buffer", why) &&
           vulkan_ok(vkCreateFence(gpu->handle, &fence, NULL, &gpu->has_run), "making a fence",
                     why);
}

static bool open_chosen(const char *choice, device *gpu, failure *why) {
    *gpu = (device){.queue_lock = allocate(1, sizeof(pthread_mutex_t)),
                    .spare = allocate(1, sizeof *gpu->spare)};
    pthread_mutex_init(gpu->queue_lock, NULL);
    size_t chosen = 0;
    if (!instance_open(&gpu->instance, why) ||
        !choose_device(&gpu->instance.devices, choice, &chosen, why)) {
        return false;
    }
    VkPhysicalDevice physical = gpu->instance.physical[chosen];
    VkPhysicalDeviceDriverProperties driver = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
    vkGetPhysicalDeviceProperties2(physical, &all);
    vkGetPhysicalDeviceMemoryProperties(physical, &gpu->memory);
    gpu->limits = all.properties.limits;
    gpu->is_swiftshader = driver.driverID == VK_DRIVER_ID_GOOGLE_SWIFTSHADER;
    gpu->info = gpu->instance.devices.items[chosen];
    gpu->reads_storage = has_small_texel_buffers(&gpu->limits);
    gpu->fetches_zeros = !gpu->reads_storage && fetches_zeros(physical);
    gpu->reconverges = has_extension(physical, RECONVERGENCE_EXTENSION);
    gpu->queue_family = find_queue_family(physical);
    return create_device(physical, gpu, why) && create_command_buffer(gpu, why);
}

bool device_open(const char *choice, device *gpu, failure *why) {
    fenv_t own;
    flush_denormals(&own);
    bool ok = open_chosen(choice, gpu, why);
    fesetenv(&own);
    return ok;
}

bool device_open_twin(const device *first, device *gpu, failure *why) {
    *gpu = *first;
    gpu->is_twin = true;
    gpu->pool = VK_NULL_HANDLE;
    gpu->has_run = VK_NULL_HANDLE;
    gpu->spare = allocate(1, sizeof *gpu->spare);
    return create_command_buffer(gpu, why);
}

void device_close(device *gpu) {
    if (gpu->handle) {
        free_spare_memory(gpu);
        vkDestroyFence(gpu->handle, gpu->has_run, NULL);
        vkDestroyCommandPool(gpu->handle, gpu->pool, NULL);
    }
    if (!gpu->is_twin) {
        vkDestroyDevice(gpu->handle, NULL);
        instance_close(&gpu->instance);
        free(gpu->queue_lock);
    }
    free(gpu->spare);
    *gpu = (device){0};
}

bool begin_commands(const device *gpu, failure *why) {
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return vulkan_ok(vkBeginCommandBuffer(gpu->commands, &info), "recording commands", why);
}

static void record_barrier(const device *gpu) {
    VkMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask =
            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
}

static VkResult submit(const device *gpu) {
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                         .pCommandBuffers = &gpu->commands};
    pthread_mutex_lock(gpu->queue_lock);
    VkResult result = vkQueueSubmit(gpu->queue, 1, &info, gpu->has_run);
    pthread_mutex_unlock(gpu->queue_lock);
    return result;
}

bool run_commands(const device *gpu, failure *why) {
    record_barrier(gpu);
    return vulkan_ok(vkEndCommandBuffer(gpu->commands), "recording commands", why) &&
           vulkan_ok(submit(gpu), "drawing", why) &&
           vulkan_ok(vkWaitForFences(gpu->handle, 1, &gpu->has_run, VK_TRUE, UINT64_MAX), "drawing",
                     why) &&
           vulkan_ok(vkResetFences(gpu->handle, 1, &gpu->has_run), "drawing", why);
}
