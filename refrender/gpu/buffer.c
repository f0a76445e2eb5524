#include "gpu/buffer.h"

#include "support/memory.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

#define FAST_FOR_DEVICE VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
#define FAST_FOR_HOST VK_MEMORY_PROPERTY_HOST_CACHED_BIT
#define TEXEL_USAGE VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT
#define STORAGE_USAGE (VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | TEXEL_USAGE)

enum {
    PADDING_BYTES = 256
};

static const struct {
    VkBufferUsageFlags usage;
    VkMemoryPropertyFlags preferred;
    VkFormat format;
    size_t texel_bytes;
} kinds[] = {
    [BUFFER_UNIFORM] = {VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, FAST_FOR_DEVICE},
    [BUFFER_WORDS] = {TEXEL_USAGE, FAST_FOR_DEVICE, VK_FORMAT_R32_UINT, 4},
    [BUFFER_LANES] = {TEXEL_USAGE, FAST_FOR_HOST, VK_FORMAT_R32G32_UINT, 8},
    [BUFFER_RECORDS] = {TEXEL_USAGE, FAST_FOR_DEVICE, VK_FORMAT_R32G32B32A32_UINT, 16},
    [BUFFER_IMAGES] = {TEXEL_USAGE, FAST_FOR_HOST, VK_FORMAT_R32G32B32A32_UINT, 16},
    [BUFFER_IMAGE_WORDS] = {TEXEL_USAGE, FAST_FOR_HOST, VK_FORMAT_R32_UINT, 4},
    [BUFFER_SCRATCH] = {STORAGE_USAGE, FAST_FOR_DEVICE, VK_FORMAT_R32G32B32A32_UINT, 16},
    [BUFFER_RESULTS] = {STORAGE_USAGE, FAST_FOR_HOST, VK_FORMAT_R32G32B32A32_UINT, 16},
    [BUFFER_QUEUES] = {STORAGE_USAGE, FAST_FOR_DEVICE, VK_FORMAT_R32_UINT, 4},
};

static bool attach_memory(const device *gpu, buffer *made, failure *why) {
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->handle, made->handle, &needs);
    bool ok = take_memory(gpu, needs, kinds[made->kind].preferred, &made->memory, why) &&
              vulkan_ok(vkBindBufferMemory(gpu->handle, made->handle, made->memory.handle, 0),
                        "binding a buffer", why);
    made->bytes = made->memory.bytes;
    return ok;
}

static bool attach_view(const device *gpu, buffer *made, failure *why) {
    VkBufferViewCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = made->handle, .format = kinds[made->kind].format,
                                   .range = VK_WHOLE_SIZE};
    return vulkan_ok(vkCreateBufferView(gpu->handle, &info, NULL, &made->view), "viewing a buffer",
                     why);
}

// Mesa 22 compiles a shader again whenever the size of one of its texel buffers becomes, or stops
// being, a power of two or one whose second byte is zero. So no size is either, and none is 0.
static size_t padded(size_t size) {
    while ((size >> CHAR_BIT & UCHAR_MAX) == 0 || (size & (size - 1)) == 0) {
        size += PADDING_BYTES;
    }
    return size;
}

static size_t readable_bytes(const device *gpu, buffer_kind kind) {
    return gpu->reads_storage ? gpu->limits.maxStorageBufferRange
                              : gpu->limits.maxTexelBufferElements * kinds[kind].texel_bytes;
}

size_t largest_buffer(const device *gpu, buffer_kind kind) {
    return MIN(gpu->limits.maxStorageBufferRange, readable_bytes(gpu, kind));
}

uint32_t texel_shift(const buffer *made) {
    return (uint32_t)__builtin_ctzl(kinds[made->kind].texel_bytes / sizeof(uint32_t));
}

static void destroy(const device *gpu, const buffer *made) {
    if (made->handle) {
        vkDestroyBufferView(gpu->handle, made->view, NULL);
        vkDestroyBuffer(gpu->handle, made->handle, NULL);
    }
}

bool buffer_create(const device *gpu, buffer_kind kind, size_t size, buffer *made, failure *why) {
    destroy(gpu, made);
    *made = (buffer){.memory = made->memory, .kind = kind};
    size_t texel_bytes = kinds[kind].texel_bytes;
    size_t whole = texel_bytes > 0 ? padded(size) : size;
    if (texel_bytes > 0 && whole > readable_bytes(gpu, kind)) {
        return FAIL(why, "the scene needs a buffer of %zu texels, past the limit of %zu on %s",
                    size / texel_bytes, readable_bytes(gpu, kind) / texel_bytes, gpu->info.name);
    }
    bool is_stored = texel_bytes > 0 && gpu->reads_storage;
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = whole,
                               .usage = is_stored ? VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
                                                  : kinds[kind].usage};
    bool ok = vulkan_ok(vkCreateBuffer(gpu->handle, &info, NULL, &made->handle), "making a buffer",
                        why) &&
              attach_memory(gpu, made, why) &&
              (texel_bytes == 0 || is_stored || attach_view(gpu, made, why));
    if (ok) {
        memset((char *)made->bytes + size, 0, whole - size);
    }
    return ok;
}

void buffer_free(const device *gpu, buffer *made) {
    destroy(gpu, made);
    if (made->memory.handle) {
        give_back_memory(gpu, &made->memory);
    }
    *made = (buffer){0};
}
