// A block of sunlit air to place nodes in, and ways to ask what its mesh shows. There is one stage.
// Places and positions are in Luanti's axes, about the node (8, 8, 8) of the centre block.
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include "content/orientation.h"
#include "support/made_game.h"

enum {
    STAGE_MIDDLE = 8
};

typedef struct test_stage {
    made_game game;
    skink_near_mesher *mesher;
    skink_voxel voxels[SKINK_NEIGHBOURHOOD_BLOCKS][SKINK_BLOCK_VOXELS];
    skink_neighbourhood map;
    skink_mesh mesh;
} test_stage;

extern test_stage stage;

// The first node must be air. The content has one list of layers.
void set_stage(skink_content_desc desc);
#define SET_STAGE(...)                                                                             \
    set_stage((skink_content_desc){NODES(((skink_node[]){AIR_NODE, __VA_ARGS__}))})

void empty_stage(void);

// A place may lie in a neighbouring block.
void put(int x, int y, int z, uint16_t content, uint8_t param2);

// The same for the middle, on an empty stage, which it then meshes.
void show_alone(uint16_t content, uint8_t param2);

void mesh_stage(void);

typedef struct seen_vertex {
    vec3 position;
    float u, v;
} seen_vertex;

// The first vertex of a quad or of a model's part.
typedef struct sighting {
    const skink_material *material;
    const skink_surface *surface;
    size_t vertex;
} sighting;

// How many vertices show a tile, or any tile if it is NULL.
size_t vertices_showing(const char *tile);
#define quads_showing(tile) (vertices_showing(tile) / 4)

// Each fails the test unless there is such a thing.
sighting first_showing(const char *tile);
sighting find_vertex(const char *tile, seen_vertex vertex);

// The corners are clockwise from the front, starting anywhere.
sighting find_quad(const char *tile, const seen_vertex corners[4]);
#define FIND_QUAD(tile, ...) find_quad(tile, (seen_vertex[4]){__VA_ARGS__})

// A quad that shows the whole image, not mirrored, with those corners of it in those places.
sighting find_picture(const char *tile, vec3 top_left, vec3 top_right, vec3 bottom_left);
#define AT(x, y, z) ((vec3){(float)(x), (float)(y), (float)(z)})

// Of the vertices that show a tile.
void assert_bounds(const char *tile, vec3 min, vec3 max);

bool is_near(vec3 a, vec3 b);

// Fails the test unless every triangle is wound as its normals say and has the tangents that its
// UVs imply. `space` is the one that the mesh was made in.
void assert_consistent(const skink_mesh *mesh, const skink_mesh_space *space);

#endif
