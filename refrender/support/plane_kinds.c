#include "support/plane_kinds.h"

#include <string.h>

static const struct {
    const char *name;
    const char *channels;
    uint32_t size;
} kinds[] = {
#define DESCRIBE(name, channels, sky) {#name, (channels), sizeof(channels) - 1},
    ALL_PLANES(DESCRIBE)
#undef DESCRIBE
};

const char *plane_name(plane_kind kind) {
    return kinds[kind].name;
}

const char *plane_channels(plane_kind kind) {
    return kinds[kind].channels;
}

uint32_t plane_size(plane_kind kind) {
    return kinds[kind].size;
}

plane_kind find_plane(const char *name) {
    plane_kind kind = 0;
    while (kind < PLANE_COUNT && strcmp(kinds[kind].name, name) != 0) {
        kind++;
    }
    return kind;
}
