// One shot on its way through the passes.
#ifndef RENDER_SHOT_JOB_H
#define RENDER_SHOT_JOB_H

#include "render/lanes.h"
#include "render/materials.h"
#include "scene/triangles.h"

typedef struct shot_job {
    const shot *shot;
    shot_programs programs;
    material_table materials;
    const scene *world; // after the vertex stage
    const triangle_list *triangles;
    const uint8_t *triangle_materials;
    bool has_raster; // which a traced shot may do without
    Shot record;
    Pass pass; // as far as it is the same for every dispatch
} shot_job;

static inline const device *device_of(const shot_job *job) {
    return &job->programs.cache->gpu;
}

#endif
