// Iris's standard uniforms.
#ifndef ENGINES_IRIS_UNIFORMS_H
#define ENGINES_IRIS_UNIFORMS_H

#include "engines/iris/pack.h"
#include "engines/iris/sky.h"

// Each works on positions that are relative to the eye.
typedef struct iris_view {
    matrix model_view;
    matrix projection;
} iris_view;

typedef struct iris_views {
    iris_view of_eye;
    iris_view of_light;
    double shadow_range; // nodes, within which faces cast shadows
} iris_views;

// Those that hold for the whole shot.
iris_views set_shot_uniforms(shader_pack *pack, const engine_shot *job, const overworld *world);

// `frame` counts from 0.
void set_frame_uniforms(shader_pack *pack, size_t frame);

// The fixed-function matrices, by their old names and by the core profile's.
void set_view(shader_pack *pack, iris_view view);

typedef enum fog_kind {
    TERRAIN_FOG, // a cylinder
    SKY_FOG,     // a sphere that starts at the eye
    NO_FOG,
} fog_kind;

void set_iris_fog(shader_pack *pack, const overworld *world, fog_kind kind);

#endif
