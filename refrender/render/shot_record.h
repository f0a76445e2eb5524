// A shot, laid out as the shaders read it.
#ifndef RENDER_SHOT_RECORD_H
#define RENDER_SHOT_RECORD_H

#include "scene/scene.h"
#include "scene/shader_types.h"

void make_shot_record(const scene *world, const shot *frames, Shot *record);

// CUSTOM0 for every vertex, then the light of each condition that has its own.
size_t vertex_light_bytes(const scene *world, const shot *frames);
void write_vertex_light(const scene *world, const shot *frames, uint8_t *bytes);

#endif
