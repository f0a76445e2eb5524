// The scene that one of a fixture's frames shows.
#ifndef SCENE_FIXTURE_SCENE_H
#define SCENE_FIXTURE_SCENE_H

#include "scene/plan.h"
#include "scene/texture_sources.h"

struct fixture_voxels;

// Where one of the fixture's pieces or entities lies among all the scene's vertices.
typedef struct placed_piece {
    const char *name;
    size_t first_vertex;
    size_t vertex_count;
} placed_piece;

typedef struct fixture_scene {
    scene scene;
    size_t first_layer; // of those for the fixture's materials, which follow in order
    LIST(placed_piece) placed;
} fixture_scene;

// It must be freed even if this fails. So must voxels that are shown again.
bool build_fixture_scene(const fixture *source, const planned_frame *frame,
                         texture_sources *sources, struct fixture_voxels *voxels,
                         bool is_for_engine, fixture_scene *built, failure *why);
void fixture_scene_free(fixture_scene *built);

// A condition's `vertex_light`, or NULL for a frame that changes none. Release it with free().
uint8_t *relight_fixture_scene(const fixture_scene *built, const fixture_frame *frame);

#endif
