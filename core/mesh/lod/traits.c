#include "mesh/lod/traits.h"

#include "content/orientation.h"
#include "skink/light.h"

#include <math.h>
#include <string.h>

#define BULKY_VOLUME 0.5F // of a node: a slab, a stair or more

static float length_in_node(const skink_box *box, int axis) {
    return fabsf(fminf(fmaxf(box->max[axis], -0.5F), 0.5F) -
                 fminf(fmaxf(box->min[axis], -0.5F), 0.5F));
}

// A stair stands for a cube, so that a roof of them is still there from far away.
static unsigned node_box_sets(const skink_node_box *shape) {
    if (!shape || shape->type == SKINK_BOX_REGULAR) {
        return 1U << TRAIT_SHEER;
    }
    float volume = 0;
    bool covers_floor = false;
    for (size_t i = 0; shape->type == SKINK_BOX_FIXED && i < shape->fixed.count; i++) {
        const skink_box *box = &shape->fixed.items[i];
        float floor_area = length_in_node(box, AXIS_X) * length_in_node(box, AXIS_Z);
        volume += floor_area * length_in_node(box, AXIS_Y);
        covers_floor |= floor_area >= 1 && fminf(box->min[AXIS_Y], box->max[AXIS_Y]) <= -0.5F;
    }
    if (volume >= BULKY_VOLUME) {
        return 1U << TRAIT_SHEER;
    }
    return (unsigned)covers_floor << TRAIT_COVER | (unsigned)(volume > 0) << TRAIT_SLIGHT;
}

static unsigned drawn_sets(const skink_node *node) {
    switch (node->drawtype) {
    case SKINK_DRAW_NORMAL:
        return 1U << TRAIT_SOLID | 1U << TRAIT_HIDING;
    case SKINK_DRAW_PLANTLIKE_ROOTED:
        return 1U << TRAIT_SOLID | 1U << TRAIT_HIDING | 1U << TRAIT_PLANT;
    case SKINK_DRAW_PLANTLIKE:
        return 1U << TRAIT_PLANT;
    case SKINK_DRAW_SIGNLIKE:
    case SKINK_DRAW_TORCHLIKE:
    case SKINK_DRAW_FIRELIKE:
        return 1U << TRAIT_SLIGHT;
    case SKINK_DRAW_GLASSLIKE:
    case SKINK_DRAW_GLASSLIKE_FRAMED:
    case SKINK_DRAW_GLASSLIKE_FRAMED_OPTIONAL:
        return 1U << TRAIT_SHEER;
    case SKINK_DRAW_ALLFACES:
    case SKINK_DRAW_ALLFACES_OPTIONAL:
        return 1U << TRAIT_SHEER | 1U << TRAIT_LEAVES;
    case SKINK_DRAW_LIQUID:
    case SKINK_DRAW_FLOWINGLIQUID:
        return 1U << TRAIT_LIQUID;
    case SKINK_DRAW_NODEBOX:
        return node_box_sets(node->node_box);
    case SKINK_DRAW_MESH: // a model is not loaded yet, but games put their stairs in this group
        return skink_node_group(node, "stair") > 0 ? 1U << TRAIT_SHEER : 1U << TRAIT_SLIGHT;
    default:
        return 0;
    }
}

reduction_traits skink_reduction_traits(const skink_node *node) {
    if (!node) {
        return (reduction_traits){1U << TRAIT_SOLID | 1U << TRAIT_HIDING};
    }
    skink_light_traits light = skink_node_light_traits(node, false);
    if (light.absent) {
        return (reduction_traits){1U << TRAIT_HIDING};
    }
    bool is_air = node->name && strcmp(node->name, "air") == 0;
    unsigned sets = is_air ? 0 : drawn_sets(node);
    sets |= (unsigned)(light.lit && !(sets >> TRAIT_SOLID & 1)) << TRAIT_LIT;
    sets |= (unsigned)(light.light_source > 0) << TRAIT_LAMP;
    bool shows_param2 = skink_turning_of(node->paramtype2) != TURNING_NONE || node->palette;
    return (reduction_traits){(uint16_t)sets, light.light_source, shows_param2 ? UINT8_MAX : 0};
}
