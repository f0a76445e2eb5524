// What the fuzz targets share. In them read_file() never reaches the disk, and say() is silent.
#ifndef TESTS_FUZZ_SUPPORT_H
#define TESTS_FUZZ_SUPPORT_H

#include "support/memory.h"

#include <skink/media.h>
#include <stdlib.h>

// Each fuzz_TOPIC.c defines this. It aborts at a fault, and returns whether the input was valid.
bool try_input(const uint8_t *bytes, size_t size);

// Makes the input the only file that read_file() finds. Returns `path`.
const char *serve_as_file(const char *path, const uint8_t *bytes, size_t size);

// The input up to its first NUL. Release it with free().
char *input_as_text(const uint8_t *bytes, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : report_fault(__FILE__, __LINE__, #condition))
_Noreturn void report_fault(const char *file, int line, const char *condition);

// Requires a refusal to be one of bad input, which names the file. Returns false.
bool refused(const failure *why, const char *path);

// Reads every byte, for a sanitizer to check. Returns their hash.
uint64_t touch_bytes(const void *bytes, size_t size);
uint64_t touch_text(const char *text);          // may be NULL
uint64_t touch_image(const skink_image *image); // may be NULL

// Images of awkward shapes, with and without companions: "a.png" to "h.png", and the crack strip.
skink_media *make_media(void);

#endif
