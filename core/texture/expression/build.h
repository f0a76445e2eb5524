// From a tree to a texture's images.
#ifndef SKINK_EXPRESSION_BUILD_H
#define SKINK_EXPRESSION_BUILD_H

#include "texture/expression/evaluator.h"

typedef struct built_texture {
    picture images[MAP_KIND_COUNT]; // the albedo at MAP_NONE; borrowed ones are the media's
    double relief_depth;
    bool incomplete;
} built_texture;

// `flags` are skink_compose's. Neither `host`, `options` nor `error` may be NULL.
skink_status skink_build_texture(const skink_host *host, skink_media *media,
                                 const skink_composer_options *options, const tree *parsed,
                                 uint32_t flags, built_texture *built, skink_error *error);

void skink_free_built_texture(const skink_host *host, built_texture *built);

#endif
