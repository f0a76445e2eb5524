// Telling Luanti's shaders and Iris's packs from any other path that --shaders is given.
#ifndef FORMATS_ENGINE_FOLDER_H
#define FORMATS_ENGINE_FOLDER_H

#include "support/failure.h"

typedef enum engine_kind {
    NO_ENGINE,
    LUANTI_ENGINE,
    IRIS_ENGINE,
    IRIS_COMPOSITOR, // a pack with no geometry programs, which works on Skink's own frame
} engine_kind;

// How far each draws, unless it is told.
enum {
    LUANTI_RANGE_NODES = 190,
    IRIS_RANGE_NODES = 128,
};

// `path` may be NULL.
engine_kind engine_of(const char *path);

static inline bool draws_geometry(engine_kind kind) {
    return kind == LUANTI_ENGINE || kind == IRIS_ENGINE;
}

// Fails for a zip that is broken or is no engine's. `path` may be NULL.
bool check_zipped_shaders(const char *path, failure *why);

// Whether a name in it fits one of fnmatch()'s extended patterns.
bool folder_holds(const char *folder, const char *pattern);

// The folder called "shaders", or NULL for NO_ENGINE. Release it with free().
char *find_engine_root(const char *path);

#endif
