// The images that triangles are rasterised into.
#ifndef GPU_TARGET_H
#define GPU_TARGET_H

#include "gpu/pipelines.h"

typedef struct attachment {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
} attachment;

typedef struct target {
    VkExtent2D size;
    attachment seen;
    attachment depth;
    VkFramebuffer framebuffer;
} target;

// It must be freed even if this fails.
bool target_create(const device *gpu, const pipelines *all, VkExtent2D size, target *made,
                   failure *why);
void target_free(const device *gpu, target *made);

// Records a clear, after which draws may be recorded.
void begin_target(const device *gpu, const pipelines *all, const target *images);

// Records a copy of what the draws left.
void end_target(const device *gpu, const target *images, const buffer *copy);

#endif
