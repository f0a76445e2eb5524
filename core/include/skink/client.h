// A client's side of one server: packets in, and a map and its content out. It joins the decoder,
// the media, the content and the map, each of which also works alone. The host does the networking
// and the decoding of files.
//
// Ownership: the client copies the bytes that it keeps, and owns its map, media and content.
// Threads: one at a time calls the client, its map or its media. The map's jobs run beside them.
// Errors: a packet that is malformed, or comes before one that it needs, is INPUT, and files past
//   the host's limit of media LIMIT. The client can go on after any failure, and a call that
//   lacked memory may be repeated.
#ifndef SKINK_CLIENT_H
#define SKINK_CLIENT_H

#include "skink/map.h"
#include "skink/protocol.h"

#ifdef __cplusplus
extern "C" {
#endif

// The first two functions are needed. None may call the client.
typedef struct skink_client_desc {
    // As in skink_decoder_desc.
    skink_status (*inflate)(void *user, skink_inflation *inflation);
    // Decodes a file into an image that is made with `host`. Only an albedo is colour: a companion
    // must come as it is stored, with no gamma, colour profile or premultiplying.
    skink_status (*decode_image)(void *user, const skink_host *host, skink_bytes file,
                                 skink_image_kind kind, skink_image *image, skink_error *error);
    // Decodes a model's file, as in skink_content_callbacks. Without it, a model is a placeholder.
    skink_status (*decode_model)(void *user, const char *name, skink_bytes file, skink_model *model,
                                 skink_error *error);
    // As in skink_content_callbacks.
    void (*warn)(void *user, skink_problem problem, const char *name, const char *message);
    // Hears of each file in a packet, for the host's cache and its sounds.
    void (*hear_file)(void *user, const char *name, skink_bytes file);
    void *user;

    skink_map_desc map;         // but for its nodes
    skink_content_desc content; // but for its nodes, media, callbacks and what is for late media
    uint32_t texture_size;      // as in skink_media_options
    bool pack_is_green_down;    // as a Minecraft pack's normal maps are
} skink_client_desc;

typedef struct skink_client skink_client;

// What `desc` points to must outlive the client.
SKINK_API skink_status skink_client_create(const skink_host *host, const skink_client_desc *desc,
                                           skink_client **client, skink_error *error);

// None of its map's jobs may be running. `client` may be NULL.
SKINK_API void skink_client_free(skink_client *client);

// Takes any packet from a server of Luanti 5.6 to 5.18, reassembled and starting with its command.
// It reads HELLO, ITEMDEF, NODEDEF, MEDIA, BLOCKDATA, ADDNODE and REMOVENODE, and passes over the
// rest.
SKINK_API skink_status skink_client_receive(skink_client *client, skink_bytes packet,
                                            skink_error *error);

// Adds or replaces a file that came another way: from the host's cache, over HTTP, or in a pack.
SKINK_API skink_status skink_client_add_file(skink_client *client, skink_media_source source,
                                             const char *name, skink_bytes file,
                                             skink_error *error);

// Builds content from the definitions and files so far, in at most `steps` steps, or with 0 in
// all. Call it each frame, from when the announced media has come: it does nothing until a file
// changes, and then makes only what that touches. If this call completes some, the map has it, and
// `fresh` is that content, whose new layers are to be uploaded. Otherwise `fresh` is NULL.
SKINK_API skink_status skink_client_prepare(skink_client *client, size_t steps,
                                            const skink_content **fresh, skink_error *error);

// It takes no block until the definitions have come.
SKINK_API skink_map *skink_client_map(skink_client *client);

// For the images of entities and of the crack. Images last until skink_client_prepare().
SKINK_API skink_media *skink_client_media(skink_client *client);

// Empty until they have come.
SKINK_API const skink_definitions *skink_client_definitions(const skink_client *client);

#ifdef __cplusplus
}
#endif
#endif
