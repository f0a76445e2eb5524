// What a finished run depended on, from the log of support/inputs.h, and whether it has changed.
#ifndef SUPPORT_DEPENDENCES_H
#define SUPPORT_DEPENDENCES_H

#include "support/inputs.h"
#include "support/name_table.h"

typedef struct watched_path {
    const char *path;
    dependence kind; // it becomes ON_NOTHING once the path is found to be an output
    file_stamp stamp;
    const char *names; // these two, for a folder
    bool is_settled;   // its stamp has held for one look
} watched_path;

typedef struct dependences {
    LIST(watched_path) paths;
    name_table outputs; // resolved
    arena text;
} dependences;

dependences read_dependences(FILE *log);
void dependences_free(dependences *all);

// A path that is no longer as the run found it, the run's own outputs aside, or NULL.
const char *find_changed_path(dependences *all);

#endif
