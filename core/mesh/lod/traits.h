// What a reduction needs to know of a kind of node.
#ifndef SKINK_MESH_LOD_TRAITS_H
#define SKINK_MESH_LOD_TRAITS_H

#include "skink/node.h"

// Each is a bit of `sets`.
typedef enum trait {
    TRAIT_SOLID,
    TRAIT_SHEER,
    TRAIT_LEAVES, // sheer, and with faces towards its own kind
    TRAIT_LIQUID,
    TRAIT_COVER,  // a thin layer over its whole floor, as snow is
    TRAIT_HIDING, // the near mesher draws no face towards it
    TRAIT_LIT,
    TRAIT_PLANT,  // upright sheets, on its floor or, if it is solid too, on its top
    TRAIT_SLIGHT, // any other small shape that needs no neighbour to be drawn
    TRAIT_LAMP,
    TRAIT_COUNT
} trait;

enum {
    TRAITS_BEYOND_GOANNA =
        1 << TRAIT_LEAVES | 1 << TRAIT_PLANT | 1 << TRAIT_SLIGHT | 1 << TRAIT_LAMP
};

typedef struct reduction_traits {
    uint16_t sets;
    uint8_t light_source;
    uint8_t param2_mask; // 0 where param2 neither turns nor colours the node
} reduction_traits;

// NULL stands for an unknown node.
reduction_traits skink_reduction_traits(const skink_node *node);

static inline bool has_trait(reduction_traits traits, trait which) {
    return traits.sets >> which & 1;
}

#endif
