// A scene's faces, sorted into an engine's classes of draw call.
#ifndef OPENGL_FACES_H
#define OPENGL_FACES_H

#include "opengl/draw.h"

enum {
    MAX_FACE_CLASSES = 512
};

typedef struct scene_face {
    uint32_t surface;
    uint32_t first_index;
    uint16_t face_class;
    bool is_quad;
    float range; // nodes from the eye
} scene_face;

typedef LIST(scene_face) face_list;

// An opaque class has its faces from the front, and the blended faces are all together from the
// back.
typedef struct scene_faces {
    face_list opaque[MAX_FACE_CLASSES];
    face_list blended;
} scene_faces;

// `facts` is NULL for a face that is not of a node. The class is less than MAX_FACE_CLASSES.
typedef uint16_t face_sorter(const scene_surface *surface, const node_facts *facts,
                             bool *is_blended);

// Opaque, clipped or blended, as a client would have it.
skink_alpha_mode alpha_mode_on(const scene_surface *surface, const node_facts *facts);

// Those that come within `range` of the eye, or if that is 0, within sight. Release the result with
// scene_faces_free().
scene_faces *list_faces(const scene *world, const camera *lens, double range, face_sorter *sort);
void scene_faces_free(scene_faces *faces);

// How many of the blended faces, from `first` on, are of its class.
size_t run_length(const face_list *blended, size_t first);

// One vertex of a face, in the scene's space.
typedef struct face_corner {
    const scene_surface *surface;
    size_t vertex;
    const uint8_t *light;    // CUSTOM0
    const node_facts *facts; // NULL unless it is of a node
} face_corner;

// What a draw call's `faces` point to.
typedef struct face_source {
    const scene *world;
    const uint8_t *vertex_light;  // the condition's; may be NULL
    const size_t *first_vertices; // of each surface, among the scene's
    const scene_face *faces;
    const void *engine;
} face_source;

// Release its `first_vertices` with free().
face_source start_faces(const scene *world, const condition *lit, const void *engine);

// Fills in each vertex's position, layer, normal, tangent, UV and tint, as the scene has them.
face_shape read_face(const face_source *source, size_t index, gl_vertex vertices[FACE_CORNERS],
                     face_corner corners[FACE_CORNERS]);

// From the scene's space, moved so that the eye is at its origin, to the eye's, which looks along
// -z.
matrix view_rotation(const camera *lens);

// `scale` is the engine's units to a node, and the planes are in those.
matrix projection_of(const camera *lens, double scale, double near, double far);

// Of the day, from 0 to 24. A sky that is stated is at noon.
double hours_of(const sky *above);

// Fills in any depth plane of the frame.
void read_depths(const gl_context *gl, const gl_texture *depth, matrix projection, double scale,
                 drawn_frame *frame);

#endif
