// The composer: Luanti's texture expressions, evaluated to an albedo and its LabPBR companions.
//
// Ownership: a texture is its composer's, and is lent until it is released. The media stays the
//   host's.
// Threads: a composer serves one at a time, and calls back on that one; each may have its own over
//   the same finished media. Any may read a texture until it is released.
// Errors: a malformed expression is INPUT, an absent image MISSING, and a size or depth past the
//   host's limits LIMIT. A callback's failure is passed on. The composer stays usable.
#ifndef SKINK_COMPOSE_H
#define SKINK_COMPOSE_H

#include "skink/layer.h"
#include "skink/media.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skink_composer skink_composer;

typedef struct skink_composer_options {
    // Decodes the file inside a `[png`, as colour, into an image made with `host`, whose limits it
    // must check before it unpacks any pixels. `error` is never NULL. NULL here makes `[png` fail.
    skink_status (*decode)(void *user, const skink_host *host, const uint8_t *bytes, size_t size,
                           skink_image *image, skink_error *error);
    // If set, a missing image is no error: it is drawn as one opaque magenta pixel, and this hears
    // its name each time that a texture being built asks for it. It must not call the composer.
    void (*missing)(void *user, const char *name);
    void *user;
    uint64_t cache_bytes; // that released textures may keep: 0 selects 256 MiB
} skink_composer_options;

// Flags for skink_compose. With none it gives the albedo and both companions, as an item or an
// entity takes them.
enum {
    // A plain stack whose overlays have no map keeps its base image's map everywhere.
    SKINK_COMPOSE_NODE_TILE = 1 << 0,
    SKINK_COMPOSE_NO_COMPANIONS = 1 << 1,
    SKINK_COMPOSE_FINE_ALBEDO = 1 << 2,
    // As Luanti does, leave out what a mistake spoils. It is an error only if nothing is left.
    SKINK_COMPOSE_PAST_MISTAKES = 1 << 3,
};

// An image that the texture does not have is NULL. Each covers the whole albedo, at its own size,
// but the bare name of an animation strip may have a still map, as skink_layer_desc allows.
typedef struct skink_texture {
    const skink_image *albedo; // byte for byte Luanti's; never NULL
    const skink_image *normal;
    const skink_image *specular;
    // The albedo with each part at its file's resolution, if asked for and a `[resize` lost some.
    const skink_image *fine_albedo;
    const char *first_image; // the first file that the expression names, if it names any
    double relief_depth;     // nodes, that `normal` had before the cap: 0 means measure it
    bool incomplete;         // a missing image was passed over
} skink_texture;

// `media` must outlive the composer, and must not change under it.
SKINK_API skink_status skink_composer_create(const skink_host *host, skink_media *media,
                                             const skink_composer_options *options,
                                             skink_composer **composer, skink_error *error);

// Frees every texture, released or not. `composer` may be NULL.
SKINK_API void skink_composer_free(skink_composer *composer);

// Builds a texture, or finds it in the cache. It lasts until it is released or the composer is
// freed. An error's position is the offset of its cause in `expression`. An expression that would
// pass the host's limits is refused before anything is drawn.
SKINK_API skink_status skink_compose(skink_composer *composer, const char *expression,
                                     uint32_t flags, const skink_texture **texture,
                                     skink_error *error);

// Once for each skink_compose that gave `texture`, which may be NULL.
SKINK_API void skink_composer_release(skink_composer *composer, const skink_texture *texture);

// A layer's description with the texture's images and relief depth, and defaults for the rest.
SKINK_API skink_layer_desc skink_texture_layer_desc(const skink_texture *texture);

#ifdef __cplusplus
}
#endif
#endif
