// One shot of a pack, and getting ready to draw it.
#ifndef ENGINES_IRIS_SHOT_H
#define ENGINES_IRIS_SHOT_H

#include "engines/iris/terrain.h"
#include "engines/iris/uniforms.h"

typedef struct pack_shot {
    shader_pack *pack;
    const engine_shot *job;
    bool is_compositor;
    overworld world;
    iris_views views;
    iris_terrain terrain;
    face_source source;
    scene_faces *seen;
    scene_faces *casters; // NULL where no program reads a shadow
} pack_shot;

// Lists its faces, compiles the programs that they need, and makes the buffers.
bool prepare_shot(pack_shot *now, failure *why);

#endif
