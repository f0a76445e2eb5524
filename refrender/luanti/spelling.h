// What a name that is spelt amiss may have been meant as, from its letters alone.
#ifndef LUANTI_SPELLING_H
#define LUANTI_SPELLING_H

#include <limits.h>
#include <skink/media.h>

// A name in lower case, with `_` for whatever parts its words.
typedef struct spelling {
    char text[NAME_MAX + 1];
    size_t length;
    size_t letters; // digits too
} spelling;

spelling spelling_of(const char *name);

// Of an image's name or path, without its folders and whatever passes for extensions.
spelling spelling_of_image(const char *path);

typedef enum likeness {
    UNLIKE,
    ONE_SLIP, // in a word: not as glass differs from grass, stone2 from stone or door_a from door_b
    SAME_LETTERS,
} likeness;

likeness likeness_of(const spelling *a, const spelling *b);

typedef struct reading {
    spelling stem; // as long as the part of the name that it comes from
    skink_image_kind kind;
    bool is_doubtful; // the ending may well be part of an albedo's name, as in rail_normal.png
} reading;

typedef struct readings {
    reading items[2];
    size_t count;
} readings;

// The images that a file's name may stand for, the likelier first.
readings readings_of(const char *name);

#endif
