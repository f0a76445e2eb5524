// override.txt, by which a Luanti texture pack gives a node's tiles other textures.
#ifndef LUANTI_TEXTURE_OVERRIDES_H
#define LUANTI_TEXTURE_OVERRIDES_H

#include "luanti/node_dump.h"

#define OVERRIDE_FILE "override.txt"

typedef struct texture_override {
    const char *item;                 // a node, an alias of one, or some other item
    const char *texture;              // an expression
    uint8_t slots[SKINK_TILES_COUNT]; // bit n is slot n of that set of tiles
    bool inventory;
    bool wield;
    uint8_t world_scale; // above 0, aligns the tiles to the world at that scale
} texture_override;

// A line that changes tiles, or may have been meant to.
typedef struct override_line {
    const char *place; // its file and number
    const char *item;
    const char *texture; // these two may be NULL
    const char *unknown_target;
} override_line;

// Zeroed, it is empty.
typedef struct texture_overrides {
    LIST(texture_override) rules; // a later one wins
    LIST(override_line) lines;
    arena text;
} texture_overrides;

// Adds a file's rules. As Luanti does, it warns of a line or target that it cannot read, and goes
// on.
bool texture_overrides_read(const char *path, texture_overrides *overrides, failure *why);

// A rule for a node that the dump lacks does nothing. The dump keeps no pointer to `overrides`.
void texture_overrides_apply(const texture_overrides *overrides, node_dump *dump);

// The face, or set of faces, that is one slip from a target. NULL if there is none.
const char *target_meant_by(const char *target);

void texture_overrides_free(texture_overrides *overrides);

#endif
