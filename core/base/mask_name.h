// A colouring mask with no companion of its own takes that of the part which it colours.
#ifndef SKINK_BASE_MASK_NAME_H
#define SKINK_BASE_MASK_NAME_H

#include <stdbool.h>
#include <string.h>

#define MASK_SUFFIX "_mask"

enum {
    LONGEST_NAME_BYTES = 255 // of a file, on any system
};

// "hair.png" for "hair_mask.png". False if the `length` bytes of `name` are not a mask's name.
static inline bool name_of_masked_part(const char *name, size_t length,
                                       char part[LONGEST_NAME_BYTES + 1]) {
    size_t stem = length;
    for (size_t i = 0; i < length; i++) {
        stem = name[i] == '.' ? i : stem;
    }
    size_t suffix = strlen(MASK_SUFFIX);
    if (length > LONGEST_NAME_BYTES || stem <= suffix ||
        memcmp(name + stem - suffix, MASK_SUFFIX, suffix) != 0) {
        return false;
    }
    memcpy(part, name, stem - suffix);
    memcpy(part + stem - suffix, name + stem, length - stem);
    part[length - suffix] = '\0';
    return true;
}

#endif
