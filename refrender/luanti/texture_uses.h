// What a game's nodes do with each of its images.
#ifndef LUANTI_TEXTURE_USES_H
#define LUANTI_TEXTURE_USES_H

#include "luanti/node_dump.h"
#include "support/name_table.h"

typedef struct texture_use {
    const skink_node *owner; // of the nodes that show it, the one that it is most nearly named for
    uint8_t faces;           // of the owner: bit n is skink_face n
    bool is_overlay;         // on the owner, it lies over another image
    bool is_alone;           // the owner shows no other
    bool is_tinted;          // the owner multiplies it by a colour
    bool is_colorized;       // the owner blends it with one
                             // These hold if they do on any node.
    bool is_laid_down;       // at its own size, as a `[combine` part or in a group
    bool is_animated;
    bool gives_light;
    bool covers_cube; // it is the whole tile on all six faces
} texture_use;

// Zeroed, it is empty.
typedef struct texture_uses {
    name_table images;
    LIST(texture_use) list; // numbered as the images are
} texture_uses;

// It points into the dump.
texture_uses find_texture_uses(const node_dump *nodes);
void texture_uses_free(texture_uses *uses);

// NULL for an image that no node shows.
const texture_use *use_of_texture(const texture_uses *uses, const char *image);

#endif
