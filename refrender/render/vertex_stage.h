// The vertex stage: each material's vertex() over its vertices. What it leaves is a scene like any
// other, so a moved vertex moves its shadow too.
#ifndef RENDER_VERTEX_STAGE_H
#define RENDER_VERTEX_STAGE_H

#include "render/shot_job.h"

// It borrows from the scene that it was made from.
typedef struct moved_scene {
    scene world;
    buffer varyings;
    arena memory;
} moved_scene;

bool any_has_vertex_stage(const material_table *materials);

// Points the job at the moved scene, and binds its varyings. It must be freed even if this fails.
bool run_vertex_stage(shot_job *job, moved_scene *moved, failure *why);
void moved_scene_free(shot_job *job, moved_scene *moved);

#endif
