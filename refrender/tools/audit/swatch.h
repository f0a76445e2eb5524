// One node, meshed alone in sunlit air.
#ifndef TOOLS_AUDIT_SWATCH_H
#define TOOLS_AUDIT_SWATCH_H

#include "scene/node_kinds.h"

#include <skink/near.h>

enum {
    SWATCH_LOOK_BYTES = 17
};

typedef struct swatch {
    skink_voxel voxel;
    skink_mesh mesh; // about the node's centre; UV2.x indexes the content's layers
    // Hexadecimal. It covers the shape, tints, routes and images, and no other node's.
    char look[SWATCH_LOOK_BYTES];
    skink_image picture;
} swatch;

typedef struct swatch_maker swatch_maker;

// `kinds` and `content` must outlive it.
swatch_maker *swatch_maker_open(node_kinds *kinds, const skink_content *content, failure *why);
void swatch_maker_close(swatch_maker *maker);

// Fills in all but the picture. The swatch must be freed even if this fails.
bool make_swatch(swatch_maker *maker, uint16_t kind, swatch *made, failure *why);
void swatch_free(swatch *made);

// The first of SHA-256's digits.
void short_digest(struct sha256_ctx *hash, char digits[SWATCH_LOOK_BYTES]);

#endif
