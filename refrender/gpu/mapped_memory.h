// Memory of the device's that the host can write too. A driver is slow to give it, and fresh pages
// are slow to touch, so some of what one shot gives back waits for the next.
#ifndef GPU_MAPPED_MEMORY_H
#define GPU_MAPPED_MEMORY_H

#include "gpu/device.h"

typedef struct mapped_memory {
    VkDeviceMemory handle;
    void *bytes; // they hold anything
    size_t size;
    uint32_t type;
    VkMemoryPropertyFlags preferred;
} mapped_memory;

typedef struct spare_memory {
    LIST(mapped_memory) blocks; // the oldest first
    size_t bytes;
} spare_memory;

// It has the `preferred` properties, if the device has such memory. What `taken` already holds is
// kept if it suits, or else given back. Give it back even if this fails.
bool take_memory(const device *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags preferred,
                 mapped_memory *taken, failure *why);
void give_back_memory(const device *gpu, const mapped_memory *taken);

void free_spare_memory(const device *gpu);

#endif
