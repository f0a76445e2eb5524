// The float planes of a frame. docs/shaders.md says what each holds.
#ifndef SUPPORT_PLANE_KINDS_H
#define SUPPORT_PLANE_KINDS_H

#include <stdint.h>

// X(name, its channels, its value in the sky). planes.comp writes all but the first, in this order.
#define ALL_PLANES(X)                                                                              \
    X(radiance, "RGB", 0)                                                                          \
    X(albedo, "RGB", 0)                                                                            \
    X(normal, "XYZ", 0)                                                                            \
    X(depth, "Z", FAR_NODES)                                                                       \
    X(roughness, "Y", 0)                                                                           \
    X(metallic, "Y", 0)                                                                            \
    X(emission, "RGB", 0)                                                                          \
    X(occlusion, "Y", 1)                                                                           \
    X(shadow, "Y", 1)

#define NUMBER_PLANE(name, ...) PLANE_##name,
typedef enum plane_kind {
    ALL_PLANES(NUMBER_PLANE) PLANE_COUNT
} plane_kind;
#undef NUMBER_PLANE

// A bit for each kind.
typedef uint32_t plane_set;

enum {
    EVERY_PLANE = (1 << PLANE_COUNT) - 1
};

const char *plane_name(plane_kind kind);

// A letter for each float of a pixel.
const char *plane_channels(plane_kind kind);
uint32_t plane_size(plane_kind kind);

// PLANE_COUNT if none has that name.
plane_kind find_plane(const char *name);

#endif
