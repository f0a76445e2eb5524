// What the nodes that show a texture say of it.
#ifndef SKINK_MATERIAL_TEXTURES_H
#define SKINK_MATERIAL_TEXTURES_H

#include "material/classifier.h"

typedef struct skink_texture_ballot skink_texture_ballot;

// Zeroed, it is empty.
typedef struct skink_textures {
    skink_text_set names;
    skink_texture_ballot *ballots; // one for each name, until the votes are counted
    size_t ballot_capacity;
    skink_texture_material *materials; // one for each name, afterwards
} skink_textures;

// Whether a tile's base is the name of an image that shows something.
bool skink_is_texture_name(skink_text base);

// How many slots a node's tile fills: the last of the base tiles or overlays repeats.
uint32_t skink_slots_filled(const skink_node *node, skink_tile_set set, size_t index);

// Casts the votes of a node, whose class is in `verdict`.
skink_status skink_textures_vote(const skink_host *host, skink_textures *textures,
                                 const skink_classifier *classifier, const skink_node *node,
                                 const skink_verdict *verdict, skink_match_memo *memo,
                                 skink_error *error);

skink_status skink_textures_count_votes(const skink_host *host, skink_textures *textures,
                                        skink_error *error);

void skink_textures_free(const skink_host *host, skink_textures *textures);

#endif
