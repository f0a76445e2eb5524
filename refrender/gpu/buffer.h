// Buffers that both the device and the host can reach.
#ifndef GPU_BUFFER_H
#define GPU_BUFFER_H

#include "gpu/mapped_memory.h"

typedef enum buffer_kind {
    BUFFER_UNIFORM,
    BUFFER_WORDS,       // texels of one word
    BUFFER_LANES,       // texels of two words, which the host reads too
    BUFFER_RECORDS,     // texels of four words
    BUFFER_IMAGES,      // the same, which the host reads too
    BUFFER_IMAGE_WORDS, // the same, in single words
    BUFFER_SCRATCH,     // storage that one shader leaves for another, and which is also records
    BUFFER_RESULTS,     // the same, and read back
    BUFFER_QUEUES,      // scratch, in texels of one word
} buffer_kind;

typedef struct buffer {
    buffer_kind kind;
    VkBuffer handle;
    mapped_memory memory;
    VkBufferView view; // for the kinds that hold texels
    void *bytes;       // may be slow to read, unless the kind is read back
} buffer;

// Its bytes hold anything at first.
// Frees what `made` held, so it must be zeroed or a buffer. It must be freed even if this fails.
bool buffer_create(const device *gpu, buffer_kind kind, size_t size, buffer *made, failure *why);

// In bytes, of a kind that shaders both store to and fetch from.
size_t largest_buffer(const device *gpu, buffer_kind kind);

// The binary logarithm of the words in a texel, of any kind but BUFFER_UNIFORM.
uint32_t texel_shift(const buffer *made);

void buffer_free(const device *gpu, buffer *made);

#endif
