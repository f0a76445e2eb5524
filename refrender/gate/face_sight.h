// Whether a measure's face can be seen. It is found by casting rays at the scene's triangles, and
// so holds for another renderer's frames too.
#ifndef GATE_FACE_SIGHT_H
#define GATE_FACE_SIGHT_H

#include "gate/drawing.h"
#include "render/project.h"
#include "scene/fixture_scene.h"

// A scene through one camera. Set the first four fields, and zero the rest.
typedef struct scene_sight {
    const fixture_scene *built;
    camera lens;
    const visibility *seen; // what was drawn, where a material changes the shapes; or NULL
    uint32_t samples;       // of that, along a pixel's side
    bool is_projected;      // the last two are found when they are first needed
    triangle_list triangles;
    screen_triangles in_view;
} scene_sight;

// Needed before find_obstacle(), which any number of threads may then call. A repeat costs nothing.
void project_scene(scene_sight *sight);
void scene_sight_free(scene_sight *sight);

// Whether any node of the fixture's map or world is in view.
bool sees_voxels(scene_sight *sight);
bool sees_entity(scene_sight *sight);

// Whether an object was drawn, where a material changes the shapes.
bool sees_moved_object(scene_sight *sight);

// Why the measure would not be of its face, as in "its face is turned away", or NULL. Its frame
// must have been drawn. Release the text with free().
char *find_obstacle(const scene_sight *sight, const drawing *drawn, const fixture_measure *measure,
                    bool may_be_absent);

#endif
