// What the renderer draws: a scene, and shots of it.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "scene/camera.h"
#include "scene/placeholders.h"
#include "scene/settings.h"
#include "scene/sky.h"
#include "scene/style.h"
#include "support/memory.h"
#include "support/object_pose.h"

#include <skink/entity.h>
#include <skink/layer.h>
#include <skink/mesh.h>
#include <skink/voxel.h>
#include <skink/wave.h>

// The node that a vertex belongs to.
typedef struct node_mark {
    uint16_t kind;
    uint8_t at[3]; // within its block
} node_mark;

// What another engine's shaders are told of a kind of node.
typedef struct node_facts {
    const char *name;
    const char *block; // Minecraft's name for its block ID; may be empty
    skink_drawtype drawtype;
    skink_alpha_mode alpha_mode;
    skink_route route;
    skink_class material_class;
    uint8_t light_source;
    uint8_t waving;
    skink_tint post_effect_color;
} node_facts;

// Zeroed, the surface is not of nodes, or the scene is not for another engine.
typedef struct surface_nodes {
    node_mark *marks; // one a vertex
    vector first;     // the middle of its block's first node
    skink_wave wave;
    bool is_overlay;
} surface_nodes;

// Of two triangles of one coverage that lie in the same place, the later one shows.
typedef struct scene_surface {
    skink_surface mesh;
    surface_style style;
    skink_uv_rect uv_bounds; // of an entity's face; with no area, each triangle has its own
    uint8_t *contacts; // of a near portal, one a vertex: here UV2.x is always a layer. Else NULL
    surface_nodes nodes;
} scene_surface;

// A far triangle that no pixel shows. Most are such, and their shadows need no vertex attributes.
typedef struct unseen_triangle {
    float corners[3][3];
    uint8_t facing; // twice the axis of its normal, plus 1 if that is negative
    bool holds_lamp;
} unseen_triangle;

enum {
    UNSEEN_FACINGS = 6
};

typedef LIST(unseen_triangle) unseen_list;

typedef struct lamp {
    vector position; // in Luanti's axes
    double level;    // Luanti's light_source, which is also its reach in nodes
} lamp;

typedef struct immersion {
    bool is_under_water;
    vector albedo;      // linear
    double block_light; // at the eye, from 0 to 1
    double sky_light;
    double surface_above; // in nodes, from the eye
} immersion;

// A run of the scene's vertices that has a space of its own. The rest are in the world's.
typedef struct scene_object {
    size_t first_vertex;
    size_t vertex_count;
    object_pose pose;
} scene_object;

typedef struct layer_traits {
    uint8_t gem_code;
    bool clamps[2]; // U and V: past the image's edge, it shows that edge
} layer_traits;

static inline layer_traits traits_of_source(const skink_layer_source *source) {
    return (layer_traits){source->gem_code, {source->clamp_horizontal, source->clamp_vertical}};
}

typedef struct scene {
    int32_t origin[3];                   // of the meshes, in Luanti's axes: a node near the camera
    LIST(skink_layer) layers;            // indexed by UV2.x
    LIST(scene_surface) surfaces;        // in Godot's axes and winding
    unseen_list unseen;                  // only culling puts any here
    LIST(scene_object) objects;          // in the order of their vertices
    const name_table *instance_uniforms; // that they set, by slot; may be NULL
    LIST(lamp) lamps;
    LIST(layer_traits) traits; // of the layers, as far as the last that is described
    placeholder_list placeholders;
    double clock_seconds;
    immersion immersion; // of the eye
    // The rest are for another engine's shaders. Near nodes then have Luanti's own light in
    // CUSTOM0.
    bool is_for_engine;
    LIST(node_facts) kinds;
    arena names;
    bool has_eye_voxel;
    skink_voxel eye_voxel;
} scene;

void scene_free(scene *world);

// Gives back the memory of the surfaces' normals, tangents and UVs, and leaves those NULL.
void scene_forget_attributes(scene *world);

// The one that was added last.
void scene_describe_layer(scene *world, layer_traits traits);
layer_traits scene_layer_traits(const scene *world, size_t layer);

size_t scene_vertex_count(const scene *world);

enum {
    LIGHT_BYTES = 4 // a vertex's CUSTOM0
};

// Copies every surface's CUSTOM0 in turn, and returns the end of the copy.
uint8_t *copy_vertex_light(const scene *world, uint8_t *bytes);

// What may differ between the frames of one shot.
typedef struct condition {
    sky sky;
    // In place of CUSTOM0, for the vertices of every surface in turn. May be NULL.
    const uint8_t *vertex_light;
} condition;

enum {
    MAX_CONDITIONS = 8
};

// Frames that share their camera and settings, and so their visibility and materials.
typedef struct shot {
    camera camera;
    settings settings;
    condition conditions[MAX_CONDITIONS];
    size_t condition_count;
    bool shifts_alike; // every node takes the detail shift of a mapblock's first
} shot;

#endif
