// What the program and the passes agree on. Both include this file, so it keeps to what C and GLSL
// have in common. The exact pass lays out a uniform struct as C does.
#ifndef SHADERS_INTERFACE_H
#define SHADERS_INTERFACE_H

#include "settings.h"

// The bindings that runtime/runtime.h leaves free: two storage buffers, and then texel buffers.
#define BINDING_SHADOWS_OUT 3
#define BINDING_RADIANCE_OUT 4
#define BINDING_TRIANGLES 6
#define BINDING_VERTICES 7
#define BINDING_VERTEX_LIGHT 8
#define BINDING_LAYERS 9
#define BINDING_TEXELS 10
#define BINDING_SRGB_TABLE 11
#define BINDING_BVH 12
#define BINDING_LANES 13
#define BINDING_SHADOWS 14
#define BINDING_RADIANCE 15
#define BINDING_BACKDROP 16
#define BINDING_STAGED_VERTICES 17
#define BINDING_VARYINGS 18
#define BINDING_PLACEMENTS 19
#define BINDING_CHOSEN_LANES 20
#define BINDING_GATHERED BINDING_STAGED_VERTICES // which only the vertex pass has

// The path tracer takes those that it has no other use for.
#define BINDING_PATHS_OUT BINDING_SHADOWS_OUT
#define BINDING_FILM_OUT BINDING_RADIANCE_OUT
#define BINDING_PATHS BINDING_LANES
#define BINDING_GRID BINDING_SHADOWS
#define BINDING_LIGHTS BINDING_STAGED_VERTICES
#define BINDING_QUEUES BINDING_CHOSEN_LANES

#ifdef IN_CLIENT // whose loose uniforms have less room
#define CONDITION_SLOTS 1
#define LAMP_SLOTS 64
#define CASTER_SLOTS 1
#else
#define CONDITION_SLOTS 8
#define LAMP_SLOTS 256
#define CASTER_SLOTS 64 // each has a bit in a pixel's shadow mask
#endif
#define LANE_IS_HELPER 0x8000u // a bit of its row
#define PLANE_WORDS 14         // of all but the radiance

// The backdrop may be read as far from a pixel as the frame's height, halved this often.
#define BACKDROP_REACH_SHIFT 4

#define NEAR_NODES 0.03125
#define FAR_NODES 131072.0
#define CLOCK_PERIOD_SECONDS 256.0 // of all that moves, so that a float holds the clock finely
#define DISTANT_GROUND_ALBEDO 0.15 // of the land that the natural sky has below its horizon
#define NO_TRIANGLE 0xFFFFFFFFu

// What a shot may do without. Its shaders are then compiled without that code, which lavapipe would
// run though no pixel needs it.
#define FEATURE_LAMPS 1u
#define FEATURE_RELIEF 2u  // a layer has a height field
#define FEATURE_EXTRAS 4u  // far tiers, haze, rain, the short march, named metals, or a debug view
#define FEATURE_NATURAL 8u // the look, on which every pass depends
#define FEATURE_GRID 16u   // traced rays walk the grid, not the BVH
#define FEATURE_SEES_BEHIND 32u   // the material that is traced reads a fragment's range_behind
#define FEATURE_SHIFTED_HOLES 64u // a cut-out's layer takes detail
#define FEATURE_PATHS 128u        // the rays that are shaded may be paths, and not only links
#define FEATURE_OUTDOORS 256u     // the natural sky's scenery, mirror rays or the gather
#define FEATURE_CASTERS 512u      // more than one light may cast shadows

// The sizes of records, in texels of four words. render/records.h lays them out.
#define TRIANGLE_TEXELS 7
#define VERTEX_TEXELS 2
#define LAYER_AVERAGES_TEXEL 2
#define LAYER_FRAMES_TEXEL 5
#define LAYER_HEADER_TEXELS 6
#define LAYER_TEXELS 22
#define TREE_LEAF 0x80000000u
#define TREE_TRIANGLE_TEXELS 3
#define STAGED_VERTEX_TEXELS 6
#define PLACEMENT_ORIGIN_TEXEL 3
#define PLACEMENT_RECT_TEXEL 4
#define PLACEMENT_TIER_TEXEL 5
#define PLACEMENT_TEXELS 6

// A triangle's last word holds its layer and its tier, then these flags, then a mark: a Nether
// portal's contacts, or 1 on lava that has a flow.
#define TRIANGLE_LAYER_MASK 0x0003FFFFu
#define TRIANGLE_HAS_HOLES 0x00040000u // it is cut out, whether solid or blended
#define TRIANGLE_TIER_SHIFT 20
#define TRIANGLE_TIER_MASK 0x00700000u
#define TRIANGLE_FLAT_COLOUR 0x00080000u
#define TRIANGLE_CASTS_NO_SHADOW 0x00800000u
#define TRIANGLE_CUT_OUT 0x01000000u
#define TRIANGLE_BLENDED 0x02000000u
#define TRIANGLE_HOLDS_LAMP 0x04000000u
#define TRIANGLE_SCATTERS 0x08000000u
#define TRIANGLE_MARK_SHIFT 28

#define LAYER_HAS_NORMAL 1u
#define LAYER_HAS_SPECULAR 2u
#define LAYER_TAKES_DETAIL 4u
#define LAYER_IS_CLOTH 8u
#define LAYER_IS_LEAVES 16u
#define LAYER_CLASS_SHIFT 8
#define LAYER_CLASS_MASK 0x0000FF00u
#define LAYER_HAS_AUTHORED_NORMAL 0x00800000u
#define LAYER_GEM_SHIFT 24 // the top byte is skink_gem_code()

// A traced ray is a path's own, or a link from one of its vertices to a light.
#define RAY_OF_PATH 0
#define RAY_OF_FIRST_LINK 1
#define RAY_OF_SECOND_LINK 2
#define RAY_KINDS 3
#define RAY_TEXELS 4
#define QUEUE_HEADER_WORDS 2048 // the queues' lengths

// What the tracer knows of a triangle: its material's number, these, and then which light it is.
#define TRAIT_MATERIAL_MASK 0xFFu
#define TRAIT_SHOWS_FRONT 0x100u
#define TRAIT_SHOWS_BACK 0x200u
#define TRAIT_MAY_PASS 0x400u // its material may let a ray through
#define TRAIT_LIGHT_SHIFT 11  // counted from 1

// See scene/triangle_grid.h.
#define GRID_SHAPE_SHIFT 29
#define GRID_LONE_TRIANGLE 3u
#define GRID_LAST_IN_GROUP 0x80000000u
#define GRID_SKIP_BITS 4
#define GRID_PLAIN_SKIPS 8u
#define GRID_SIDES 6
#define GRID_OFFSET_BITS 4

#define LIGHT_NODE_TEXELS 5
#define LIGHT_TEXELS 3

#define SETTING_AS_FLOAT(name, initial, least, most, shapes_scene) float name;
struct Settings {
    ALL_SETTINGS(SETTING_AS_FLOAT)
};

// The ray of the pixel (x, y), counted from the frame's centre, starts at
// eye + x * origin_per_x + y * origin_per_y, and its direction is found likewise.
struct Camera {
    vec3 eye;
    vec3 origin_per_x;
    vec3 origin_per_y;
    vec3 forward;
    vec3 direction_per_x;
    vec3 direction_per_y;
    int width;
    int height;
};

// One frame of a shot.
struct Condition {
    vec3 to_sun;
    vec3 sun_light;
    vec3 dome_horizon;
    vec3 dome_top;
    vec3 ambient_horizon;
    vec3 ambient_top;
    vec3 fill;
    vec3 ground; // these six, as in scene/sky.h
    vec3 glow;
    vec3 lit_cloud;
    vec3 shaded_cloud;
    vec3 sun_disc;
    float stars;
    int is_moon;
    int caster;
    int shadows_relief;     // whether this light is marched through height fields
    int first_vertex_light; // in the vertex light buffer
};

struct Lamp {
    vec3 position;
    vec3 light;
    float reach;
    int caster; // below 0 if it casts no shadow
};

// A light whose shadows are traced.
struct Caster {
    vec3 target; // a lamp's position, or the direction to a sun
    float reach; // 0 for a sun
};

// The water round an eye that is under it, and Luanti's light there.
struct Immersion {
    vec3 albedo;
    float block_light;
    float sky_light;
    float surface_above; // in nodes, from the eye
    int is_under_water;
};

// How the boxes of scene/bvh.h are measured.
struct Tree {
    vec3 corner;
    float steps_a_node;
    float padding; // in steps, all round each box
    int node_count;
};

struct Shot {
    Camera camera;
    mat4 view; // these four are Godot's, and work in the world
    mat4 inverse_view;
    mat4 projection;
    mat4 inverse_projection;
    Settings settings;
    Immersion immersion;
    vec3 origin;        // of the meshes, in the world and in their own axes
    vec3 block_offset;  // where the meshes' origin lies in its mapblock, in the meshes' axes
    vec3 ground_albedo; // of what the camera sees, in the natural look
    float clock;        // in seconds, less whole periods
    float seconds;      // Godot's TIME
    float bake_start;
    float bake_end;
    int shifts_alike;
    int has_gathered;
    int layer_count;
    int condition_count;
    int lamp_count;
    int caster_count;
    Tree tree;
    Condition conditions[CONDITION_SLOTS];
    Caster casters[CASTER_SLOTS];
    Lamp lamps[LAMP_SLOTS];
};

struct Grid {
    vec3 corner;
    float cells_per_node;
    int size[3];
    int first_cell; // in its buffer, after the triangles' traits
};

// The paths that are traced together: some samples of each of a run of pixels.
struct Wave {
    Grid grid;
    int light_count;
    int lamps_stand_in; // for the glow of the faces that hold them
    int room;           // for paths, in the buffers
    int first_pixel;
    int first_texel; // of the film
    int first_sample;
    int sample_shift; // a pixel has two to this power of the paths
    int ray_kind;
    int queue;                  // that is read
    int next_queues[RAY_KINDS]; // the first material's
    int sky_queue;              // from those
    int quad_shift;             // 2 where each ray has three helpers, or else 0
};

// What changes from one dispatch to the next.
struct Pass {
    int watched[2];  // the pixel whose prints are kept
    int first_row;   // of the band of the frame that is being shaded
    int band_pixels; // from one condition's radiance to the next
    int backdrop_rows;
    int varying_texels; // of each vertex
    int lane_count;     // of a batch of vertices or of rays
    int condition;      // whose planes are wanted
    int material;       // whose triangles cast the shadows, from 1; 0 for those that never discard
    Wave wave;
};

#endif
