// The Vulkan devices, as the rest of the program sees them.
#ifndef GPU_DEVICE_INFO_H
#define GPU_DEVICE_INFO_H

#include "support/memory.h"

enum {
    DEVICE_TEXT_BYTES = 512
};

typedef struct device_info {
    char name[DEVICE_TEXT_BYTES];
    char driver[DEVICE_TEXT_BYTES];
    bool is_cpu;
    const char *lacks; // why Skink cannot use it; NULL if it can
} device_info;

typedef LIST(device_info) device_list;

bool list_devices(device_list *devices, failure *why);

// `choice` is "cpu", "gpu" or part of a name. NULL picks lavapipe, on which goldens are best known,
// or failing that a GPU.
bool choose_device(const device_list *devices, const char *choice, size_t *chosen, failure *why);

#endif
