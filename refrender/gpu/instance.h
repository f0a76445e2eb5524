// The Vulkan instance, and the devices that it finds.
#ifndef GPU_INSTANCE_H
#define GPU_INSTANCE_H

#include "gpu/device_info.h"

#include <vulkan/vulkan.h>

enum {
    MAX_DEVICES = 32,
};

typedef struct instance {
    VkInstance handle;
    VkPhysicalDevice physical[MAX_DEVICES];
    device_list devices; // in the same order
} instance;

// The instance must be closed even if this fails.
bool instance_open(instance *opened, failure *why);
void instance_close(instance *opened);

bool has_small_texel_buffers(const VkPhysicalDeviceLimits *limits);

// `physical` is NULL for an extension of the instance.
bool has_extension(VkPhysicalDevice physical, const char *name);

// The index of a queue family that can compute, or UINT32_MAX.
uint32_t find_queue_family(VkPhysicalDevice physical);

// `doing` completes "Vulkan failed while ...".
void describe_vulkan_failure(VkResult result, const char *doing, failure *why);

static inline bool vulkan_ok(VkResult result, const char *doing, failure *why) {
    return result >= VK_SUCCESS || (describe_vulkan_failure(result, doing, why), false);
}

#endif
