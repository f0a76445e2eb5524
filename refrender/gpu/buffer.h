// Buffers that both the device and the host can reach.
#ifndef GPU_BUFFER_H
#define GPU_BUFFER_H

#include "gpu/device.h"

typedef enum buffer_kind {
    BUFFER_UNIFORM,
    BUFFER_CORNERS,    // vertex input
    BUFFER_WORDS,      // texels of one word
    BUFFER_RECORDS,    // texels of four words
    BUFFER_VISIBILITY, // texels of two words, copied from the target and read back
    BUFFER_SCRATCH,    // storage that one shader leaves for another
    BUFFER_RESULTS,    // storage that is read back
} buffer_kind;

typedef struct buffer {
    buffer_kind kind;
    VkBuffer handle;
    VkDeviceMemory memory;
    VkBufferView view; // for the kinds that hold texels
    void *bytes;       // may be slow to read, unless the kind is read back
} buffer;

// Frees what `made` held, so it must be zeroed or a buffer. It must be freed even if this fails.
bool buffer_create(const device *gpu, buffer_kind kind, size_t size, buffer *made, failure *why);

void buffer_free(const device *gpu, buffer *made);

#endif
