// The one way in which commands write, replace and remove files. An output appears whole or not at
// all, and never takes the place of one of the run's inputs or of a file of another kind. Every
// failure names the path.
#ifndef SUPPORT_OUTPUT_H
#define SUPPORT_OUTPUT_H

#include "support/memory.h"

// A folder with this file is a golden, whose files only an approval replaces.
#define GOLDEN_MANIFEST "golden.json"

bool holds_golden(const char *folder);

// Which existing files an output may replace. An empty file is of every kind.
typedef struct output_kind {
    const char *name; // as in "it is not a PNG image"
    // A file is of the kind if it holds this text, or if it matches. Either may be NULL.
    const char *mark;
    bool (*matches)(const char *bytes, size_t size);
    // The user chose its path. A link is then followed, not replaced, and no golden may gain it.
    bool is_placed_by_user;
} output_kind;

// Replaces no file.
extern const output_kind new_output;

// Replaces any but an input, for a file that the caller has shown to be Skink's own.
extern const output_kind own_output;

// Whether an output could be written at `path`, as far as the inputs are known by now.
bool check_output(const char *path, const output_kind *kind, failure *why);

// The same for an approval, which may replace a golden's files.
bool check_golden_output(const char *path, const output_kind *kind, failure *why);

// Makes any folders that are missing.
bool write_output(const char *path, const output_kind *kind, const void *bytes, size_t size,
                  failure *why);

// Removes what an earlier run wrote. Whatever could not be replaced stays, and is no failure.
bool remove_output(const char *path, const output_kind *kind, failure *why);

// The same, but it is kept at `aside`, for an output that cannot be made again.
bool set_output_aside(const char *path, const char *aside, const output_kind *kind, failure *why);

typedef struct staged_output {
    char *path;
    const char *draft; // NULL for a file to remove
} staged_output;

// Outputs that appear together or not at all. Zeroed, it is empty.
typedef struct output_set {
    LIST(staged_output) files;
    arena made_folders; // their paths, outermost first
} output_set;

// Several threads may stage into one set. Nothing shows until it ends.
bool stage_output(output_set *set, const char *path, const output_kind *kind, const void *bytes,
                  size_t size, failure *why);

// Unlike remove_output(), it fails on a file that could not be replaced.
bool stage_removal(output_set *set, const char *path, const output_kind *kind, failure *why);

// If `is_complete`, puts the files in place in the order in which they were staged, unless one
// would now replace an input. Otherwise it drops them, and the folders that were made for them.
// Either way the set ends empty. Returns whether the files are in place.
bool end_outputs(output_set *set, bool is_complete, failure *why);

#endif
