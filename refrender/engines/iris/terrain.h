// A scene's faces as Iris gives them to a pack. docs/iris.md has the contract.
#ifndef ENGINES_IRIS_TERRAIN_H
#define ENGINES_IRIS_TERRAIN_H

#include "engines/iris/pack.h"

// What a face_source's `engine` points to.
typedef struct iris_terrain {
    vector eye;
    float *block_ids;                   // for each of the scene's kinds
    float route_ids[SKINK_ROUTE_COUNT]; // for what is of no node
    vector *water_tints; // for each of the scene's layers and the white one; 0 unless water has it
    float occlusion_level;
    bool has_separate_occlusion;
    bool has_old_lighting;
    bool casts_shadows; // so both sides of each face show
} iris_terrain;

iris_terrain describe_terrain(shader_pack *pack, const engine_shot *job);
void iris_terrain_free(iris_terrain *terrain);

// As an albedo_editor, with the terrain for its context. Minecraft's water is grey, and its colour
// is in its vertices.
void grey_water(const void *terrain, size_t layer, uint8_t rgba[SKINK_PIXEL_BYTES]);

// The class is a geometry_role.
face_sorter sort_as_iris;

face_shape fill_iris_face(const void *source, size_t index, gl_vertex vertices[FACE_CORNERS]);

#endif
