// What the library leaves to its host: reading, unpacking, decoding and giving up.
#ifndef HOST_H
#define HOST_H

#include <skink/skink.h>
#include <stdio.h>

// A recording has each packet after its size, as four bytes with the highest first. The packet
// lasts until the next call. False at the end.
bool read_packet(FILE *recording, skink_bytes *packet);

skink_status inflate_stream(void *user, skink_inflation *job);
skink_status decode_image(void *user, const skink_host *host, skink_bytes file,
                          skink_image_kind kind, skink_image *image, skink_error *error);

// Each ends the program with the message, the first only after a failure.
void check(skink_status status, const skink_error *error);
_Noreturn void quit(const char *message);

// Adds a zeroed item to an array from malloc(), or ends the program.
void *grow(void *items, size_t *count, size_t size);

#endif
