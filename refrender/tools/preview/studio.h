// One texture on simple shapes, in plain light.
#ifndef TOOLS_PREVIEW_STUDIO_H
#define TOOLS_PREVIEW_STUDIO_H

#include "engines/renderer.h"
#include "luanti/texture_files.h"

typedef struct preview_request {
    const texture_images *images;
    skink_class material_class;
    uint8_t gem_code;
    const settings *settings;
} preview_request;

// With the class and the gem that the file's name suggests.
preview_request preview_of_texture(const char *path, const texture_images *images,
                                   const settings *values);

// Gives an empty scene the texture as its one layer.
bool dress_studio(const preview_request *request, scene *studio, failure *why);

typedef enum studio_shape {
    STUDIO_CUBE,   // of one node, about the origin
    STUDIO_ROOM,   // a wall on a floor, three tiles each way
    STUDIO_SPHERE, // of radius 1
    STUDIO_WALL,   // three tiles each way, about the origin
} studio_shape;

// In place of the scene's last. The renderer must then load it again.
bool set_studio_shape(scene *studio, studio_shape shape, failure *why);

// A frame for each sun.
shot studio_shot(const camera_pose *pose, uint32_t width, uint32_t height, const settings *values,
                 const vector *to_suns, size_t count);

#endif
