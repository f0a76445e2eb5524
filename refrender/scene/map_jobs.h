// Running a map's jobs on every core, and the pieces that they make.
#ifndef SCENE_MAP_JOBS_H
#define SCENE_MAP_JOBS_H

#include "scene/scene.h"
#include "support/progress.h"

#include <skink/map.h>

typedef struct made_piece {
    skink_piece piece;
    unseen_list unseen;
} made_piece;

typedef LIST(made_piece) piece_list;

typedef struct map_work {
    skink_map *map; // with a worker for each core
    // These may be NULL. `trim` gets each piece as it is made, on any thread.
    progress_report *progress;
    void (*trim)(const void *context, made_piece *made);
    const void *context;
    piece_list pieces; // by tier and then by place, once the work is done
} map_work;

// Returns when the map has no job left. The pieces are the caller's even if this fails.
bool run_map_jobs(map_work *work, failure *why);

// Makes its positions relative to another origin. From a piece's own, that rounds as the mesher
// would have, but for a far tier's plants, which are rounded twice.
void move_piece(skink_piece *piece, const int32_t origin[3]);

#endif
