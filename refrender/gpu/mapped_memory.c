#include "gpu/mapped_memory.h"

#include <stdlib.h>
#include <string.h>

#define MAPPABLE (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

enum {
    SPARE_MIB_OF_HOST = 48,
    SPARE_MIB_OF_GPU = 384,
    LEAST_BYTES = 1 << 16,
    HEADROOM_SHARE = 4, // a block is this much of itself larger, to fit a later need too
};

static size_t spare_limit(const device *gpu) {
    return (size_t)(gpu->info.is_cpu ? SPARE_MIB_OF_HOST : SPARE_MIB_OF_GPU) << 20;
}

static mapped_memory take_spare(spare_memory *spare, size_t index) {
    mapped_memory *blocks = spare->blocks.items;
    mapped_memory taken = blocks[index];
    memmove(&blocks[index], &blocks[index + 1], (--spare->blocks.count - index) * sizeof taken);
    spare->bytes -= taken.size;
    return taken;
}

static void keep_at_most(const device *gpu, size_t bytes) {
    while (gpu->spare->bytes > bytes) {
        vkFreeMemory(gpu->handle, take_spare(gpu->spare, 0).handle, NULL);
    }
}

static VkResult allocate_with(const device *gpu, uint32_t types, VkMemoryPropertyFlags wanted,
                              mapped_memory *made) {
    for (made->type = 0; made->type < gpu->memory.memoryTypeCount; made->type++) {
        if ((types >> made->type & 1) &&
            (gpu->memory.memoryTypes[made->type].propertyFlags & wanted) == wanted) {
            VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                         .allocationSize = made->size,
                                         .memoryTypeIndex = made->type};
            return vkAllocateMemory(gpu->handle, &info, NULL, &made->handle);
        }
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

static bool allocate_mapped(const device *gpu, uint32_t types, mapped_memory *made, failure *why) {
    VkResult result = allocate_with(gpu, types, MAPPABLE | made->preferred, made);
    if (result != VK_SUCCESS) {
        keep_at_most(gpu, 0);
        result = allocate_with(gpu, types, MAPPABLE, made);
    }
    made->handle = result == VK_SUCCESS ? made->handle : VK_NULL_HANDLE;
    return vulkan_ok(result, "allocating memory", why) &&
           vulkan_ok(vkMapMemory(gpu->handle, made->handle, 0, VK_WHOLE_SIZE, 0, &made->bytes),
                     "mapping memory", why);
}

static bool suits(const mapped_memory *block, VkMemoryRequirements needs,
                  VkMemoryPropertyFlags preferred, size_t most_bytes) {
    return block->bytes && block->preferred == preferred &&
           (needs.memoryTypeBits >> block->type & 1) && block->size >= needs.size &&
           block->size <= most_bytes;
}

bool take_memory(const device *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags preferred,
                 mapped_memory *taken, failure *why) {
    bool may_be_kept = needs.size < spare_limit(gpu) / 2;
    size_t size = needs.size + (may_be_kept ? LEAST_BYTES + needs.size / HEADROOM_SHARE : 0);
    if (suits(taken, needs, preferred, 2 * size)) {
        return true;
    }
    give_back_memory(gpu, taken);
    for (size_t i = gpu->spare->blocks.count; i-- > 0;) {
        if (suits(&gpu->spare->blocks.items[i], needs, preferred, 2 * size)) {
            *taken = take_spare(gpu->spare, i);
            return true;
        }
    }
    keep_at_most(gpu, may_be_kept ? spare_limit(gpu) - size : 0);
    *taken = (mapped_memory){.size = size, .preferred = preferred};
    bool ok = allocate_mapped(gpu, needs.memoryTypeBits, taken, why);
    if (ok) {
        prefer_huge_pages(taken->bytes, needs.size); // on lavapipe it is ordinary memory
    }
    return ok;
}

void give_back_memory(const device *gpu, const mapped_memory *taken) {
    if (!taken->bytes || taken->size > spare_limit(gpu)) {
        vkFreeMemory(gpu->handle, taken->handle, NULL);
        return;
    }
    keep_at_most(gpu, spare_limit(gpu) - taken->size);
    LIST_APPEND(&gpu->spare->blocks, *taken);
    gpu->spare->bytes += taken->size;
}

void free_spare_memory(const device *gpu) {
    keep_at_most(gpu, 0);
    free(gpu->spare->blocks.items);
}
