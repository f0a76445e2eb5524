// A fixture's spheres.
#ifndef ASSETS_FIXTURE_SPHERE_H
#define ASSETS_FIXTURE_SPHERE_H

#include "assets/fixture.h"

// Smooth, and wrapped in its image as a globe is, with the image's middle in front. `memory` owns
// the indices and the vertices, which the result does not yet point to.
skink_triangles make_unit_sphere(arena *memory, skink_vertex **vertices);

// The upright square round the sphere's outline, as the camera sees it. False from inside.
bool outline_sphere(vector centre, double radius, const camera_pose *pose, face_frame *square);

#endif
