#include "gpu/instance.h"

#include "shaders/runtime/runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INSTALL_HINT "install lavapipe (Debian and Ubuntu: mesa-vulkan-drivers)"

enum {
    MAX_QUEUE_FAMILIES = 16,
    LEAST_BUFFER_TEXELS = 1 << 24, // Vulkan promises only 65,536
};

void describe_vulkan_failure(VkResult result, const char *doing, failure *why) {
    bool is_memory =
        result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
    describe_failure(why, EXIT_NO_DEVICE, "Vulkan failed while %s: %s (VkResult %d)", doing,
                     is_memory ? "out of memory" : "a driver error", result);
}

uint32_t find_queue_family(VkPhysicalDevice physical) {
    const VkQueueFlags wanted = VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if ((families[i].queueFlags & wanted) == wanted) {
            return i;
        }
    }
    return UINT32_MAX;
}

static void list_extensions(VkPhysicalDevice physical, uint32_t *count,
                            VkExtensionProperties *all) {
    if (physical) {
        vkEnumerateDeviceExtensionProperties(physical, NULL, count, all);
    } else {
        vkEnumerateInstanceExtensionProperties(NULL, count, all);
    }
}

bool has_extension(VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    list_extensions(physical, &count, NULL);
    VkExtensionProperties *all = allocate(count, sizeof *all);
    list_extensions(physical, &count, all);
    bool has = false;
    for (uint32_t i = 0; i < count; i++) {
        has |= strcmp(all[i].extensionName, name) == 0;
    }
    free(all);
    return has;
}

bool has_small_texel_buffers(const VkPhysicalDeviceLimits *limits) {
    return limits->maxTexelBufferElements < LEAST_BUFFER_TEXELS;
}

static const char *missing_feature(VkPhysicalDevice physical) {
    const VkSubgroupFeatureFlags quads =
        VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_QUAD_BIT;
    VkPhysicalDeviceVulkan11Properties of_1_1 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
    VkPhysicalDeviceVulkan12Properties of_1_2 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &of_1_1};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &of_1_2};
    vkGetPhysicalDeviceProperties2(physical, &all);
    if ((of_1_1.subgroupSupportedOperations & quads) != quads ||
        of_1_1.subgroupSize > SKINK_WORKGROUP_LANES) {
        return "ballot and quad operations, in subgroups of up to 64";
    }
    if (!of_1_2.shaderSignedZeroInfNanPreserveFloat32) {
        return "a way to keep signed zeros, infinities and NaN";
    }
    if (all.properties.limits.maxUniformBufferRange < SKINK_UNIFORM_WORDS * sizeof(uint32_t)) {
        return "uniform buffers of 64 KiB";
    }
    if (has_small_texel_buffers(&all.properties.limits) &&
        all.properties.limits.maxPerStageDescriptorStorageBuffers < SKINK_BINDING_COUNT - 1) {
        return "texel buffers of 16 million texels, or else 20 storage buffers for one shader";
    }
    return find_queue_family(physical) == UINT32_MAX ? "a queue that computes" : NULL;
}

static device_info describe_device(VkPhysicalDevice physical) {
    VkPhysicalDeviceDriverProperties driver = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
    vkGetPhysicalDeviceProperties(physical, &all.properties);
    device_info info = {.is_cpu = all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
                        .lacks = "Vulkan 1.2"};
    snprintf(info.name, sizeof info.name, "%s", all.properties.deviceName);
    if (all.properties.apiVersion >= VK_API_VERSION_1_2) {
        vkGetPhysicalDeviceProperties2(physical, &all);
        snprintf(info.driver, sizeof info.driver, "%s %s", driver.driverName, driver.driverInfo);
        info.lacks = missing_feature(physical);
    }
    return info;
}

bool instance_open(instance *opened, failure *why) {
    *opened = (instance){0};
    // Mesa's device-selection layer looks for a display, and complains where there is none.
    setenv("NODEVICE_SELECT", "1", false);
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pApplicationName = "skink", .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    const char *const portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    if (has_extension(NULL, portability)) { // without it, the loader hides MoltenVK
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
        info.enabledExtensionCount = 1;
        info.ppEnabledExtensionNames = &portability;
    }
    VkResult result = vkCreateInstance(&info, NULL, &opened->handle);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        return FAIL_WITH(why, EXIT_NO_DEVICE, "no Vulkan driver: " INSTALL_HINT);
    }
    if (!vulkan_ok(result, "starting", why)) {
        return false;
    }
    uint32_t count = MAX_DEVICES;
    if (vkEnumeratePhysicalDevices(opened->handle, &count, opened->physical) < 0 || count == 0) {
        return FAIL_WITH(why, EXIT_NO_DEVICE, "no Vulkan device: " INSTALL_HINT);
    }
    for (uint32_t i = 0; i < count; i++) {
        LIST_APPEND(&opened->devices, describe_device(opened->physical[i]));
    }
    return true;
}

void instance_close(instance *opened) {
    if (opened->handle) {
        vkDestroyInstance(opened->handle, NULL);
    }
    free(opened->devices.items);
    *opened = (instance){0};
}

bool list_devices(device_list *devices, failure *why) {
    instance opened;
    bool ok = instance_open(&opened, why);
    *devices = opened.devices;
    opened.devices = (device_list){0};
    instance_close(&opened);
    return ok;
}

static bool answers_to(const device_info *info, const char *choice) {
    if (strcasecmp(choice, "cpu") == 0 || strcasecmp(choice, "lavapipe") == 0) {
        return info->is_cpu;
    }
    return strcasecmp(choice, "gpu") == 0 ? !info->is_cpu : strcasestr(info->name, choice) != NULL;
}

bool choose_device(const device_list *devices, const char *choice, size_t *chosen, failure *why) {
    if (!choice) {
        return choose_device(devices, "cpu", chosen, why) ||
               choose_device(devices, "gpu", chosen, why) ||
               FAIL_WITH(why, EXIT_NO_DEVICE, "no usable Vulkan device: " INSTALL_HINT);
    }
    const device_info *unfit = NULL;
    for (size_t i = 0; i < devices->count; i++) {
        if (answers_to(&devices->items[i], choice)) {
            if (!devices->items[i].lacks) {
                *chosen = i;
                return true;
            }
            unfit = &devices->items[i];
        }
    }
    return unfit ? FAIL_WITH(why, EXIT_NO_DEVICE, "%s lacks %s", unfit->name, unfit->lacks)
                 : FAIL_WITH(why, EXIT_NO_DEVICE,
                             "no Vulkan device is '%s'; 'skink devices' lists them", choice);
}
