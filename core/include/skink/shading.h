// What Skink's shaders read besides the meshes and the images: the sky, the lamps, each layer's
// figures, and which material draws a surface. docs/client-shaders.md says where each goes.
//
// Ownership: no call allocates, or keeps a pointer. Names are in static memory.
// Threads: any, at once.
// Errors: no call fails.
#ifndef SKINK_SHADING_H
#define SKINK_SHADING_H

#include "skink/near.h"

#ifdef __cplusplus
extern "C" {
#endif

// A place, a direction in Luanti's axes, or a linear colour.
typedef struct skink_vector {
    double x, y, z;
} skink_vector;

// Each pair of colours blends from the horizon to the top of the dome.
typedef struct skink_sky {
    skink_vector to_sun; // a unit vector; to the moon at night
    skink_vector sun_light;
    bool is_moon;
    bool is_stated; // by hand: its dome is only a background, and its ambient is all its light
    skink_vector dome_horizon; // as the camera sees it
    skink_vector dome_top;
    skink_vector ambient_horizon; // as surfaces see it
    skink_vector ambient_top;
    skink_vector fill; // at the default `sky_fill`
    // The rest are the natural look's.
    skink_vector ground;    // the light on open, level ground
    skink_vector glow;      // of the horizon under the sun
    skink_vector lit_cloud; // with no colour, the sky has no sun, moon, stars or clouds to be seen
    skink_vector shaded_cloud;
    skink_vector sun_disc;
    double stars; // from 0 to 1
} skink_sky;

// The unit vector to the sun, which rises at hour 6 and sets at 18.
SKINK_API skink_vector skink_sun_at(double hours);

// The sky of each look, with the sun in the direction of a unit vector.
SKINK_API skink_sky skink_natural_sky(skink_vector to_sun);
SKINK_API skink_sky skink_goanna_sky(skink_vector to_sun);

typedef struct skink_lamp {
    skink_vector position; // in any space that the eye is in too
    double level;          // Luanti's light_source, which is also its reach in nodes
    // skink_light_lamps() sets the rest.
    skink_vector light; // linear, before its falloff
    double distance;    // from the eye
    size_t number;      // its place before they were sorted
} skink_lamp;

typedef struct skink_lamp_desc {
    skink_vector eye;
    double strength; // the setting `lamp`
    size_t most;     // that are lit directly
    double reach;    // nodes from the eye, by which the lamps that were given are all there are
} skink_lamp_desc;

typedef struct skink_lamp_pool {
    size_t count;
    // Baked block light stands in for the other lamps, and fades in between these distances.
    double bake_start;
    double bake_end;
} skink_lamp_pool;

// Sorts the lamps with the nearest first, and gives the pool's their light.
SKINK_API skink_lamp_pool skink_light_lamps(skink_lamp *lamps, size_t count,
                                            const skink_lamp_desc *desc);

enum {
    SKINK_RECORD_TEXELS = 6
};

// A layer's figures, as texels of four words.
typedef struct skink_layer_record {
    uint32_t words[4 * SKINK_RECORD_TEXELS];
} skink_layer_record;

// Of `source`, it reads all but the expression.
SKINK_API skink_layer_record skink_record_of_layer(const skink_layer *layer,
                                                   const skink_layer_source *source);

// All that there is to upload for one place of a texture array.
typedef struct skink_array_place {
    const skink_layer *layer;  // NULL for an array or a place past the last
    bool is_new;               // as skink_content_layer_is_new() says of its images
    skink_layer_record record; // which may change though they do not
} skink_array_place;

SKINK_API skink_array_place skink_array_layer(const skink_content *content, uint32_t array,
                                              uint32_t place);

// How a route is drawn.
typedef struct skink_route_style {
    const char *material; // a file among the shaders' materials, such as "water.glsl"
    bool is_cut_out;
    bool is_blended;
} skink_route_style;

// `has_alpha` says that some texel of the art is not opaque.
SKINK_API skink_route_style skink_style_of_route(skink_route route, bool has_alpha);

// One draw call of a whole surface, with the shaders for clients.
typedef struct skink_draw {
    const char *shader; // the fragment shader's name, such as "water"
    uint32_t array;
    uint32_t style[4]; // the uniform of that name
    bool is_blended;   // so it is drawn last, and writes no depth
    bool is_double_sided;
} skink_draw;

enum {
    SKINK_MOST_DRAWS = 2 // since a surface's gems have a shader of their own
};

// Returns how many there are. The surface is from this content, or from one that it follows.
SKINK_API size_t skink_surface_draws(const skink_content *content,
                                     const skink_material_surface *surface,
                                     skink_draw draws[SKINK_MOST_DRAWS]);

#ifdef __cplusplus
}
#endif
#endif
