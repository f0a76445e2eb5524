// Which shader draws a surface, or the sky: the command line's, the fixture's, or Skink's own.
#ifndef RENDER_DRESSING_H
#define RENDER_DRESSING_H

#include "render/programs.h"
#include "scene/scene.h"

// One surface may have layers of each, and each may take another shader.
typedef enum layer_kind {
    PLAIN_LAYER,
    GEM_LAYER,
    LEAF_LAYER,
    LAYER_KIND_COUNT
} layer_kind;

layer_kind kind_of_layer(const scene *world, size_t layer);

// Both give a name that open_shader_file() takes. Release it with free(). The sky's is NULL where
// it is Skink's own.
bool choose_material(const shot_programs *programs, const scene *world, surface_style style,
                     layer_kind kind, char **file, failure *why);
bool choose_sky(const shot_programs *programs, char **file, failure *why);

#endif
