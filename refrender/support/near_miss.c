#include "support/near_miss.h"

#include "support/memory.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum {
    LETTERS_AN_EDIT = 4, // a short name is allowed fewer slips
    MOST_EDITS = 3,
};

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The optimal string alignment distance, in which two neighbours swapped are one edit. It gives up
// with `most` + 1.
static size_t edit_distance(const char *a, const char *b, size_t most) {
    while (*a && same_letter(*a, *b)) {
        a++, b++;
    }
    if (!*a || !*b || most == 0) {
        return MIN(strlen(a) + strlen(b), most + 1);
    }
    static const int skips[][2] = {{1, 1}, {1, 0}, {0, 1}, {2, 2}};
    bool is_swap = same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    size_t rest = most;
    for (size_t i = 0; i < COUNT_OF(skips) - !is_swap; i++) {
        size_t edits = edit_distance(a + skips[i][0], b + skips[i][1], most - 1);
        rest = MIN(rest, edits);
    }
    return rest + 1;
}

// SIZE_MAX if the names are the same, or not alike.
static size_t slips_between(const char *sought, const char *candidate) {
    size_t most = MIN(MAX(strlen(sought) / LETTERS_AN_EDIT, 1), MOST_EDITS);
    size_t edits = edit_distance(sought, candidate, most);
    return edits > most || strcmp(sought, candidate) == 0 ? SIZE_MAX : edits;
}

bool is_near_miss(const char *sought, const char *candidate) {
    return slips_between(sought, candidate) != SIZE_MAX;
}

bool is_one_edit(const char *a, const char *b) {
    return edit_distance(a, b, 1) == 1;
}

static bool keep_if_nearer(near_miss *best, size_t edits, const char *candidate,
                           const char *given) {
    if (edits != SIZE_MAX && (!*best->hint || edits < best->edits)) {
        best->edits = edits;
        snprintf(best->name, sizeof best->name, "%s", candidate);
        snprintf(best->hint, sizeof best->hint, "; did you mean '%.*s%s%.*s'?",
                 NEAR_MISS_NAME_BYTES, candidate, given ? "' for '" : "", NEAR_MISS_NAME_BYTES,
                 given ? given : "");
    }
    return edits != SIZE_MAX;
}

bool consider_name(near_miss *best, const char *sought, const char *candidate) {
    return keep_if_nearer(best, slips_between(sought, candidate), candidate, NULL);
}

bool consider_renaming(near_miss *best, const char *given, const char *candidate) {
    return keep_if_nearer(best, slips_between(given, candidate), candidate, given);
}

void suggest_name(near_miss *best, const char *name) {
    suggest_renaming(best, NULL, name);
}

void suggest_renaming(near_miss *best, const char *given, const char *name) {
    *best = (near_miss){0};
    keep_if_nearer(best, 0, name, given);
}
