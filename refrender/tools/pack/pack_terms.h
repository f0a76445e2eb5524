// Finding the files that hold a pack's licence and credits.
#ifndef TOOLS_PACK_PACK_TERMS_H
#define TOOLS_PACK_PACK_TERMS_H

#include "luanti/media_folder.h"

// Whether a path within a pack says that its file holds a licence, credits or a readme.
bool is_terms_path(const char *path);

// The same for a licence alone.
bool is_licence_path(const char *path);

typedef struct terms_file {
    const char *path;
    const char *relative_path; // from the pack, or from the folder above it
} terms_file;

typedef struct pack_terms {
    LIST(terms_file) files;
    bool has_licence;    // among the pack's listed files or these, a guess aside
    const char *guessed; // a licence that merely lies above a pack with none; may be NULL
    arena text;
} pack_terms;

// The terms that `listed`, the media of `folder`, lacks: those that are hidden, and those above it
// in the pack, mod or game that it is part of.
pack_terms find_outlying_terms(const media_folder *listed);

void warn_of_guessed_licence(const char *folder, const pack_terms *terms);

void pack_terms_free(pack_terms *terms);

#endif
