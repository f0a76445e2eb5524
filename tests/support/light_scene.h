// A box of whole mapblocks to light: made by a rule, or read from a real world.
#ifndef TESTS_SUPPORT_LIGHT_SCENE_H
#define TESTS_SUPPORT_LIGHT_SCENE_H

#include "support/grid.h"
#include "support/memory.h"

#include <skink/light.h>

// The contents of a made scene.
enum {
    AIR,
    STONE,
    WATER, // lit, but it stops sunlight
    TORCH, // of level 12
    LAMP,  // a solid of level 14 that holds no light
    ICE,   // a solid that holds light
    IGNORE,
    MADE_CONTENTS,
};

extern const skink_light_table made_traits;
extern const float face_normals[SKINK_FACE_COUNT][3];

typedef struct light_scene {
    grid_box nodes;
    skink_light_table traits;
    skink_voxel_box box;
    skink_voxel *blocks;       // the same voxels, a block at a time
    skink_occupancy occupancy; // of the solids
    arena memory;
} light_scene;

typedef uint16_t (*content_rule)(grid_point node);

// Lit by propagation. `nodes` is grown to whole blocks.
light_scene make_light_scene(grid_box nodes, content_rule rule);

// Hills over caves, with every made content scattered through them.
uint16_t rough_terrain(grid_point node);

enum {
    REAL_SCENES = 2
};

extern const char *const real_scene_names[REAL_SCENES];

// The 6 x 8 x 6 blocks around the hut of a world under the test data, with the light as stored.
light_scene read_real_scene(int index);
bool has_real_scenes(void);

void light_scene_free(light_scene *scene);

// NULL outside the scene.
const skink_voxel *scene_voxel(const light_scene *scene, grid_point node);

// Absent outside the scene.
skink_light_traits scene_traits(const light_scene *scene, grid_point node);

skink_neighbourhood scene_neighbourhood(const light_scene *scene, grid_point block);

// The faces of solids that no solid covers.
skink_face_masks visible_faces(const light_scene *scene, grid_point block);

typedef struct face_vertex {
    double point[3];
    skink_face face;
    int corner[3]; // in the block
} face_vertex;

typedef LIST(face_vertex) face_vertex_list;

// Four for each face.
face_vertex_list vertices_of_faces(const skink_face_masks *faces, grid_point block);

// The same for the same arguments, and otherwise unrelated.
uint32_t scatter(grid_point node, uint32_t seed);

#endif
