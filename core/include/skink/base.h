// What every part of libskink shares: statuses, errors, the host's allocator and its limits. These
// rules hold in every header, and each header adds its own under the same three headings.
//
// Ownership: what is passed in stays the caller's, unless the call says otherwise. An output
//   replaces what was in its place, and is the caller's: only skink_*_add() adds to it. An object
//   made by skink_*_create() keeps a copy of its host, and frees itself with that. Plain data, such
//   as an image or a mesh, is freed with the host that made it. A pointer to const is never the
//   caller's: it is a view into the object that gave it.
// Threads: the library starts none, and has no global state. Calls on different outputs may run at
//   once, and a callback runs on the thread of the call that needs it.
// Errors: a call that can fail returns a skink_status and, if `error` is not NULL, describes the
//   failure there. It leaks nothing, and leaves its outputs empty, or what it would have added to
//   as it was. Any that allocates may fail for MEMORY.
//
// A zeroed options struct, or a NULL pointer to one, means the defaults. Later versions may add to
// a struct or an enum: docs/releases.md has the rules.
#ifndef SKINK_BASE_H
#define SKINK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SKINK_VERSION "0.2.0"

#if defined(_WIN32) && defined(SKINK_BUILDING_DLL)
#define SKINK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SKINK_API __attribute__((visibility("default")))
#else
#define SKINK_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum skink_status {
    SKINK_OK = 0,
    SKINK_ERROR_ARGUMENT, // the caller broke a function's contract
    SKINK_ERROR_INPUT,    // the data is malformed
    SKINK_ERROR_MISSING,  // the data names something that does not exist
    SKINK_ERROR_LIMIT,    // the work would pass one of the host's limits
    SKINK_ERROR_MEMORY,   // the allocator refused
} skink_status;

enum {
    SKINK_MESSAGE_BYTES = 1024
};

typedef struct skink_error {
    skink_status status;
    size_t position; // byte offset of the cause, where the input is text
    char message[SKINK_MESSAGE_BYTES];
} skink_error;

// Both functions or neither. They must be safe to call from every thread that calls the library.
typedef struct skink_allocator {
    void *(*allocate)(void *user, size_t bytes); // aligned as malloc's; NULL on failure
    void (*release)(void *user, void *block);
    void *user;
} skink_allocator;

// Zero selects the default, given beside each field.
typedef struct skink_limits {
    uint64_t image_pixels;     // 64 Mi
    uint64_t expression_bytes; // 1 MiB
    uint64_t working_bytes;    // 1 GiB, to evaluate one expression
    uint32_t image_side;       // 23,000 pixels
    uint32_t expression_depth; // 64 levels
    uint32_t node_kinds;       // 65,536
    uint64_t media_bytes;      // 4 GiB of a game's images in one media, before any cap
    uint64_t content_bytes;    // 8 GiB of layers and models in one content
} skink_limits;

// The first argument of every call that allocates. NULL means malloc and the default limits.
typedef struct skink_host {
    skink_allocator allocator;
    skink_limits limits;
} skink_host;

// The SKINK_VERSION of the library that is running, which may be later than the headers'.
SKINK_API const char *skink_version(void);

// The limits in force for `host`, with the defaults filled in.
SKINK_API skink_limits skink_host_limits(const skink_host *host);

#ifdef __cplusplus
}
#endif
#endif
