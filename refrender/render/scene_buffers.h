// A scene in the device's memory.
#ifndef RENDER_SCENE_BUFFERS_H
#define RENDER_SCENE_BUFFERS_H

#include "render/shot_job.h"

// Zeroed, it holds nothing.
typedef struct scene_buffers {
    buffer srgb_table;
    buffer layers;
    buffer texels;
    buffer triangle_records;
    buffer vertices;
    buffer bvh;
    buffer vertex_light;
    buffer placements;
    triangle_list triangles;
    uint8_t *triangle_materials;
    Tree tree; // of `bvh`
} scene_buffers;

// Of the job's scene. `spent` is NULL, or that scene, which then forgets its attributes on the way.
bool upload_geometry(const shot_job *job, scene *spent, scene_buffers *held, failure *why);
bool upload_layers(const shot_job *job, scene_buffers *held, failure *why);

// Each gives buffers to the job. The second adds the shot's vertex light.
void bind_layers(shot_job *job, const scene_buffers *held);
bool bind_geometry(shot_job *job, scene_buffers *held, failure *why);

void scene_buffers_free(const device *gpu, scene_buffers *held);

#endif
