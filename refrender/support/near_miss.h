// Finding the name that a misspelt one was meant to be.
#ifndef SUPPORT_NEAR_MISS_H
#define SUPPORT_NEAR_MISS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    NEAR_MISS_NAME_BYTES = 256,
    NEAR_MISS_HINT_BYTES = 2 * NEAR_MISS_NAME_BYTES + 32,
};

// Zeroed, it has found nothing.
typedef struct near_miss {
    char hint[NEAR_MISS_HINT_BYTES]; // the end of a message: "; did you mean 'x'?", or ""
    char name[NEAR_MISS_NAME_BYTES];
    size_t edits;
} near_miss;

// Whether `candidate` is within a few slips of `sought`, case aside.
bool is_near_miss(const char *sought, const char *candidate);

// Whether one letter is wrong, missing or added, or two neighbours are swapped. Case is no edit.
bool is_one_edit(const char *a, const char *b);

// As is_near_miss(), and the nearest so far makes the hint.
bool consider_name(near_miss *best, const char *sought, const char *candidate);

// Makes a name the hint, for a likeness that slips do not measure.
void suggest_name(near_miss *best, const char *name);

// As consider_name(), where the message does not name `given`: "; did you mean 'x' for 'y'?".
bool consider_renaming(near_miss *best, const char *given, const char *candidate);
void suggest_renaming(near_miss *best, const char *given, const char *name);

#endif
