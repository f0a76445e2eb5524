// How a stored entity looks, as far as its definition and its saved state tell. Its mod may give it
// any look once it wakes, which only running that mod would show.
#ifndef LUANTI_APPEARANCE_H
#define LUANTI_APPEARANCE_H

#include "luanti/map_block.h"
#include "luanti/node_dump.h"

#include <skink/entity.h>

typedef enum appearance_kind {
    APPEARS_UNKNOWN,
    APPEARS_INVISIBLE,
    APPEARS_TEXTURED,
    APPEARS_AS_NODE, // as a dropped or a falling one does
} appearance_kind;

typedef struct appearance {
    appearance_kind kind;
    skink_entity_desc desc; // without a model, a view or light. A node's size is its visual_size
    skink_entity_light_desc light;
    const char *model;
    text_list textures; // one a slot
    bool is_double_sided;
    const char *node;
    uint8_t param2;
} appearance;

// `memory` owns all that the result points to.
appearance appearance_of(const node_dump *game, const stored_entity *entity, arena *memory);

#endif
