// An open device. Work is recorded, submitted and waited for, one batch at a time.
#ifndef GPU_DEVICE_H
#define GPU_DEVICE_H

#include "gpu/instance.h"

typedef struct device {
    instance instance;
    device_info info;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    VkDevice handle;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
} device;

// The device must be closed even if this fails.
bool device_open(const char *choice, device *gpu, failure *why);
void device_close(device *gpu);

// Takes memory with the `preferred` properties as well as the `required`, where there is some.
bool allocate_device_memory(const device *gpu, VkMemoryRequirements needs,
                            VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                            VkDeviceMemory *memory, failure *why);

bool begin_commands(const device *gpu, failure *why);

// Whatever the commands so far wrote, later commands and the host can read.
void record_barrier(const device *gpu);

bool run_commands(const device *gpu, failure *why);

#endif
