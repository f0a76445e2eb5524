// Two folders of images, compared by name. The first stands in the place of the goldens.
#ifndef GATE_FOLDER_DIFF_H
#define GATE_FOLDER_DIFF_H

#include "gate/verdict.h"
#include "support/name_table.h"

#define DIFF_EVIDENCE "diff" // the folder under `out`

// The caller fills in the first three, and zeroes the rest.
typedef struct folder_diff {
    char *const *folders;
    const char *out;                 // may be NULL
    const flip_tolerance *tolerance; // may be NULL
    name_table names;
    verdict *verdicts; // these two, one a name: each image is judged as a fixture of one frame
    failure *failures; // of those that could not be read or written, whose verdicts fail too
    arena memory;
} folder_diff;

// Fails only if a folder cannot be listed, or neither has an image. Free it either way.
bool compare_folders(folder_diff *diff, failure *why);
void folder_diff_free(folder_diff *diff);

#endif
