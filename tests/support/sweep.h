// Fails each allocation of some calls in turn, to show that the library survives it.
//
// The work is a straight run of calls, each made through one of the macros below with its last
// argument, the error, left out. It is run once in full, and then for each of its allocations:
// with that one refused and with all from there on refused, both trying the failed call again and
// giving up. The test fails unless
// - the call that met the refusal returns SKINK_ERROR_MEMORY with a message, and no other fails;
// - nothing leaks, and the call takes nothing from malloc;
// - work that is tried again records the same bytes as the full run;
// - each function that the work names allocates at least once.
#ifndef TESTS_SUPPORT_SWEEP_H
#define TESTS_SUPPORT_SWEEP_H

#include <skink/layer.h>
#include <skink/near.h>

// Frees all that it makes. `host` refuses nothing outside a swept call.
typedef void (*swept_work)(const skink_host *host);

void sweep_allocations(swept_work work);

// One try at a call, for the condition of a loop: true if it was refused memory.
#define SWEPT_TRY(function, ...)                                                                   \
    (sweep_enter(#function) && sweep_leave(function(__VA_ARGS__, sweep_error())))

#define SWEPT(function, ...)                                                                       \
    while (SWEPT_TRY(function, __VA_ARGS__)) {                                                     \
    }

// For a call whose last argument before the error is what it makes, which a failure must leave
// empty.
#define SWEPT_INTO(output, function, ...)                                                          \
    while (sweep_watch(output, (const char *)((output) + 1)) &&                                    \
           SWEPT_TRY(function, __VA_ARGS__, output)) {                                             \
    }

// False once the work has given up. The calls after that are skipped, and their outputs zeroed.
bool sweep_goes_on(void);

// These record the work's results. An object may be empty, or NULL.
void sweep_record(const void *bytes, size_t size);
void sweep_record_text(const char *text);
void sweep_record_image(const skink_image *image);
void sweep_record_layer(const skink_layer *layer);
void sweep_record_surface(const skink_surface *surface);
void sweep_record_mesh(const skink_mesh *mesh);
#define SWEEP_RECORD(value) sweep_record(&(value), sizeof(value))

// ---- For the macros

bool sweep_watch(void *output, const char *end);
bool sweep_enter(const char *function);
skink_error *sweep_error(void);
bool sweep_leave(skink_status status);

#endif
