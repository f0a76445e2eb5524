// Which shader draws a face, and whether it shows a gem. These depend on no rules.
//
// Ownership: names are in static memory. No call allocates, or keeps a pointer.
// Threads: any, at once.
// Errors: no call fails.
#ifndef SKINK_ROUTE_H
#define SKINK_ROUTE_H

#include "skink/node.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum skink_route {
    SKINK_ROUTE_OPAQUE = 0,
    SKINK_ROUTE_CUTOUT,
    SKINK_ROUTE_DOUBLE_SIDED, // a cut-out that is seen from behind too, as a plant is
    SKINK_ROUTE_CLEAR_GLASS,
    SKINK_ROUTE_DOUBLE_SIDED_GLASS,
    SKINK_ROUTE_STAINED_GLASS, // and whatever else is blended
    SKINK_ROUTE_ICE,
    SKINK_ROUTE_WATER, // any liquid but lava
    SKINK_ROUTE_LAVA,
    SKINK_ROUTE_PORTAL,
    SKINK_ROUTE_END_PORTAL,
    SKINK_ROUTE_EMISSIVE,
    SKINK_ROUTE_COUNT
} skink_route;

// The route of a node's tile in one slot. `has_alpha` says that some texel of the tile, in any
// frame, is not opaque. The emissive and liquid routes leave alpha and culling to the definition.
SKINK_API skink_route skink_route_of(const skink_node *node, skink_tile_set set, size_t slot,
                                     bool has_alpha);

// NULL for a value outside the enum.
SKINK_API const char *skink_route_name(skink_route route);

// The emission, from 0 to 1, of a texture whose least light_source is `light`.
SKINK_API double skink_emission_of_light(uint8_t light);

typedef enum skink_gem_mode {
    SKINK_GEM_NONE = 0,
    SKINK_GEM_MASKED, // gem texels in a host, such as an ore or a tool
    SKINK_GEM_SOLID,
} skink_gem_mode;

typedef enum skink_gem_kind {
    SKINK_GEM_DIAMOND = 0,
    SKINK_GEM_EMERALD,
    SKINK_GEM_AMETHYST,
    SKINK_GEM_MESE,
    SKINK_GEM_QUARTZ,
} skink_gem_kind;

enum {
    SKINK_GEM_KIND_SHIFT = 2
};

// `mode | kind << SKINK_GEM_KIND_SHIFT` for a whole texture expression: 0 if it shows no gem.
SKINK_API uint8_t skink_gem_code(const char *tile);

#ifdef __cplusplus
}
#endif
#endif
