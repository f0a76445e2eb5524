// Media: a game's images and a texture pack over them, as the rest of the library sees them.
//
// Ownership: the media owns every image that it is given, and lends them until it is freed or
//   forgets their name.
// Threads: one at a time until skink_media_finish(), and the loader is called on that one. After
//   it, any number may find images.
// Errors: an absent image is MISSING, and a bad key or an insert that comes too late ARGUMENT. The
//   loader's failure is passed on.
#ifndef SKINK_MEDIA_H
#define SKINK_MEDIA_H

#include "skink/image.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skink_media skink_media;

typedef enum skink_media_source {
    SKINK_MEDIA_GAME = 0, // its albedos are the art that the cap counts against
    SKINK_MEDIA_PACK,     // over the game, image by image
    SKINK_MEDIA_SOURCE_COUNT
} skink_media_source;

typedef struct skink_media_key {
    const char *name; // the albedo's, whatever the kind
    skink_image_kind kind;
    skink_media_source source;
} skink_media_key;

// An image as its source holds it.
typedef struct skink_media_file {
    skink_image image; // made with the media's host
    bool green_down;   // of an `_n`, as in Minecraft packs
} skink_media_file;

// Fills in `file`, whose image the media takes over, or returns SKINK_ERROR_MISSING. Only an albedo
// is colour: a companion must come as stored, with no gamma, colour profile or premultiplying.
// Once it has answered in either way it is not asked for that key again, unless the media then ran
// out of memory. `error` is never NULL.
typedef skink_status (*skink_media_loader)(void *user, const skink_host *host,
                                           const skink_media_key *key, skink_media_file *file,
                                           skink_error *error);

typedef struct skink_media_options {
    skink_media_loader load; // may be NULL, for a host that inserts everything
    void *user;
    uint32_t texture_size; // most map pixels to 16 art texels: 0 for no cap
    // Finds no companions. A wholly transparent albedo in the pack, which would have cut its `_n`
    // into what lies under it, then gives way to the game's visible one.
    bool withhold_companions;
} skink_media_options;

SKINK_API skink_status skink_media_create(const skink_host *host,
                                          const skink_media_options *options, skink_media **media,
                                          skink_error *error);

// `media` may be NULL.
SKINK_API void skink_media_free(skink_media *media);

// Adds an image as it arrives; the order makes no difference. Takes over `file->image` and leaves
// it empty, even on failure. It is SKINK_ERROR_ARGUMENT to insert a key twice, to replace an image
// that has been found, or to insert into finished media.
SKINK_API skink_status skink_media_insert(skink_media *media, const skink_media_key *key,
                                          skink_media_file *file, skink_error *error);

// Ends loading and inserting: what is not there by now is missing.
SKINK_API void skink_media_finish(skink_media *media);

// For an image that comes late or has changed. Drops the albedo `name` and its companions, of both
// sources, so that they can be inserted or loaded afresh, and opens finished media again. No
// composer or incomplete content may be using the media.
SKINK_API void skink_media_forget(skink_media *media, const char *name);

typedef struct skink_media_image {
    const skink_image *image; // owned by the media; held to the texture size; `_n` is green up
    uint32_t art_width;       // of the game's own albedo: 0 where it is unknown
    uint32_t art_height;
    double relief_depth; // nodes, of an `_n` before the cap reduced it: 0 if it was not reduced
} skink_media_image;

// Finds the image of one kind that belongs to the albedo `name`: the normal map of "stone.png" is
// the file "stone_n.png". SKINK_ERROR_MISSING means that there is none. The image stays
// as it is, and where it is, until the media is freed or forgets the name.
SKINK_API skink_status skink_media_find(skink_media *media, const char *name, skink_image_kind kind,
                                        skink_media_image *found, skink_error *error);

typedef struct skink_media_counts {
    size_t images;
    size_t reduced;     // by the cap
    size_t art_unknown; // left as they are, because the game has no albedo to count against
    uint64_t bytes;     // of all their pixels
} skink_media_counts;

SKINK_API skink_media_counts skink_media_count(const skink_media *media);

// As its options gave it, for the layers that are made from its images.
SKINK_API uint32_t skink_media_texture_size(const skink_media *media);

// What replaces an albedo's extension in its companion's file name: "_n.png" or "_s.png". NULL for
// any other kind.
SKINK_API const char *skink_companion_suffix(skink_image_kind kind);

// The file that a loader is asked for: "stone_n.png" for the normal map of "stone.png". Writes and
// returns as snprintf() does.
SKINK_API size_t skink_media_file_name(const skink_media_key *key, char *name, size_t size);

// The kind that a file's name suggests, and the length of its name without suffix or extension.
SKINK_API skink_image_kind skink_kind_of_file(const char *file_name, size_t *stem_length);

#ifdef __cplusplus
}
#endif
#endif
