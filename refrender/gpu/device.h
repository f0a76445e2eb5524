// An open device. Work is recorded, submitted and waited for, one batch at a time.
#ifndef GPU_DEVICE_H
#define GPU_DEVICE_H

#include "gpu/instance.h"

#include <pthread.h>

typedef struct device {
    instance instance;
    device_info info;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    bool fetches_zeros; // it has robustBufferAccess2
    bool reconverges;   // it has VK_KHR_shader_maximal_reconvergence
    bool reads_storage; // in place of texel buffers
    bool is_swiftshader;
    VkDevice handle;
    VkQueue queue;
    uint32_t queue_family;
    pthread_mutex_t *queue_lock;
    bool is_twin; // it borrows all of the above, and has its own of the rest
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence has_run;
    struct spare_memory *spare;
} device;

// The device must be closed even if this fails.
bool device_open(const char *choice, device *gpu, failure *why);

// The same device for another thread. It must be closed before `first`, even if this fails.
bool device_open_twin(const device *first, device *gpu, failure *why);

void device_close(device *gpu);

bool begin_commands(const device *gpu, failure *why);

// Waits for them. Whatever they wrote, later commands and the host can read.
bool run_commands(const device *gpu, failure *why);

#endif
