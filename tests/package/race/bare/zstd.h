// In place of zstd: test_machines.py has unpacked each frame, and put its size in front.
#include <stdint.h>
#include <string.h>

#define ZSTD_isError(result) ((result) == SIZE_MAX)
#define ZSTD_getErrorCode(result) (result)

static inline size_t ZSTD_findFrameCompressedSize(const void *frame, size_t most) {
    uint32_t size;
    memcpy(&size, frame, sizeof size);
    return sizeof size + size <= most ? sizeof size + size : SIZE_MAX;
}

static inline size_t ZSTD_decompress(void *to, size_t room, const void *frame, size_t size) {
    size -= sizeof(uint32_t);
    if (size > room) {
        return SIZE_MAX;
    }
    memcpy(to, (const char *)frame + sizeof(uint32_t), size);
    return size;
}
