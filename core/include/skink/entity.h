// Entities: the triangles of mobs, players, sprites and items, the layers that they show, and their
// light. Everything is in Luanti's axes and in nodes. docs/entities.md has the rules.
//
// Ownership: descriptions are read only during the call. A mesh or a skin is the caller's, to free
//   with the host that made it.
// Threads: any, on different outputs. skink_stack_crest() follows its media's rule.
// Errors: a description that lacks what its visual needs is ARGUMENT, bad indices or a vertex that
//   is not finite INPUT, and too many vertices LIMIT.
#ifndef SKINK_ENTITY_H
#define SKINK_ENTITY_H

#include "skink/content.h"
#include "skink/layer.h"
#include "skink/light.h"
#include "skink/media.h"
#include "skink/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Shapes

typedef enum skink_visual {
    SKINK_VISUAL_SPRITE = 0,     // turns to face the view
    SKINK_VISUAL_UPRIGHT_SPRITE, // slot 0 faces +Z and slot 1 faces -Z
    SKINK_VISUAL_CUBE,           // a slot for each face, in the order of skink_face
    SKINK_VISUAL_MESH,           // a part's `tile` is its slot
    SKINK_VISUAL_BOXES,
    SKINK_VISUAL_ITEM, // an image, one node square and a tenth thick
} skink_visual;

// Part of an image, from 0 to 1 across and down it.
typedef struct skink_uv_rect {
    float left;
    float top;
    float right;
    float bottom;
} skink_uv_rect;

typedef struct skink_entity_box {
    double centre[3];
    double size[3];
    double rotation[3]; // about its centre, as an entity's
    // What each face shows, upright as on a node. Swapping two sides mirrors the image, and a face
    // with no area is left out.
    skink_uv_rect faces[SKINK_FACE_COUNT];
    uint32_t slot;
} skink_entity_box;

// A box's place in a skin that is laid out as Minecraft's are. All are in texels.
typedef struct skink_box_net {
    double corner[2]; // the net's top left
    double size[3];
    double skin_size[2];
    bool mirrored; // in X, as a left limb that shares the right one's art
} skink_box_net;

// The model's face is on the box's front, which is -Z.
SKINK_API void skink_box_unwrap(const skink_box_net *net, skink_uv_rect faces[SKINK_FACE_COUNT]);

// The face of a wall that an upright sprite lies on.
typedef struct skink_plate {
    skink_face facing; // out of the wall
    double plane;      // the face's X or Z
} skink_plate;

// The share of its distance that a shader moves each vertex of a plate towards the eye.
#define SKINK_PLATE_BIAS 0.001

// The host owns all that this points to.
typedef struct skink_entity_desc {
    skink_visual visual;
    double position[3];
    double rotation[3];    // Luanti's pitch, yaw and roll, in degrees
    double visual_size[3]; // all zero selects 1
    bool blended;          // Luanti's use_texture_alpha
    bool attached;
    bool is_player;           // an upright sprite stands on its position
    uint32_t sheet_size[2];   // columns and rows of a sprite's sheet: 0 selects 1
    uint32_t sheet_cell[2];   // the one shown
    double view_right[3];     // for a sprite: the directions of the picture's right
    double view_up[3];        // and top
    const skink_model *model; // for a mesh
    const skink_entity_box *boxes;
    size_t box_count;
    const skink_image *item_image;   // its alpha gives an item's outline
    const skink_plate *plate;        // may be NULL; see skink_plate_find()
    const skink_vertex_light *light; // NULL selects skink_light_neutral()
} skink_entity_desc;

// How much of its texture's material a face takes.
typedef enum skink_finish {
    SKINK_FINISH_CARVED = 0, // both companions, and the parallax march
    SKINK_FINISH_MAPPED,     // both companions: an item's front and back
    SKINK_FINISH_SMOOTH,     // `_s` alone: an item's edges
    SKINK_FINISH_PLAIN,      // neither: a sprite, or anything blended
} skink_finish;

// Triangles that are joined by their vertices, as the two of a box's side are.
typedef struct skink_entity_face {
    skink_triangles triangles; // set `layer`, and pass them to skink_surface_add()
    skink_uv_rect bounds;      // of its UVs, in order. A march must stay inside.
    uint32_t slot;             // which of the entity's textures it shows
    skink_finish finish;
    bool on_wall; // the side of a plate that is seen: sample each vertex's light as for the wall
} skink_entity_face;

// No two triangles share a vertex, so each takes the tangent frame of its own UVs.
typedef struct skink_entity_mesh {
    skink_entity_face *faces;
    size_t face_count;
    skink_vertex *vertices; // of each face in turn; the host may change their colour and light
    size_t vertex_count;
    uint32_t *indices;
    uint32_t sheet_size[2]; // of an upright sprite, whose skin then serves every cell
} skink_entity_mesh;

SKINK_API skink_status skink_entity_mesh_create(const skink_host *host,
                                                const skink_entity_desc *desc,
                                                skink_entity_mesh *mesh, skink_error *error);

// Leaves the mesh empty. Freeing an empty mesh does nothing.
SKINK_API void skink_entity_mesh_free(const skink_host *host, skink_entity_mesh *mesh);

// Where a point lies in the world, given about the centre of one of the entity's boxes or, if `box`
// is NULL, about its position.
SKINK_API void skink_entity_point(const skink_entity_desc *desc, const skink_entity_box *box,
                                  const double local[3], double world[3]);

// ---- Skins

#define SKINK_HAIR_F0_BYTE 12 // the green of an `_s` that marks a texel as hair

typedef struct skink_skin_desc {
    // A `relief_depth` of 0 measures the `_n` inside the faces. It counts 16 art texels to a node.
    skink_layer_desc layer;
    const skink_image *fine_albedo; // drawn in the albedo's place; may be NULL
    const skink_entity_mesh *mesh;  // its faces of this slot and finish show the layer
    uint32_t slot;
    skink_finish finish;
    uint8_t crest; // see skink_stack_crest(); 0 for none
} skink_skin_desc;

// A texture whose first image is a node's tile, as an engraving's is, must look like that node.
// This gives the skin the tile's class, emission, roughness floor and depth, where its own are 0.
SKINK_API skink_status skink_skin_follow_tile(const skink_host *host, skink_media *media,
                                              const skink_texture_material *tile,
                                              skink_skin_desc *desc, skink_error *error);

// A layer for an entity: each face's heights are lifted until its highest drawn texel lies on the
// face, and `art_width` is the art's own even where the albedo came enlarged. Release it with
// skink_layer_free().
SKINK_API skink_status skink_skin_create(const skink_host *host, const skink_skin_desc *desc,
                                         skink_layer *layer, skink_error *error);

// The greatest drawn height in the `_n` maps of the images that an expression names, or 0 if they
// have none. A part with no map stands at 255 in a composite, and must not hold down the others.
SKINK_API skink_status skink_stack_crest(const skink_host *host, skink_media *media,
                                         const char *expression, uint8_t *crest,
                                         skink_error *error);

// ---- Light and walls

typedef struct skink_entity_light_desc {
    double position[3];
    double collision_box[6]; // its least corner and its greatest, about the position
    int32_t glow;            // levels; below 0 is full light
} skink_entity_light_desc;

// The one light of a whole entity, by Luanti's rule. `map` should be centred on the entity's block.
// Where it is NULL or unknown, the entity stands under the open sky.
SKINK_API skink_vertex_light skink_entity_light(const skink_entity_light_desc *desc,
                                                const skink_neighbourhood *map,
                                                const skink_light_table *traits);

// Whether the entity is an upright sprite that lies on a wall, and if so where.
SKINK_API bool skink_plate_find(const skink_entity_desc *desc, const skink_neighbourhood *map,
                                const skink_light_table *traits, skink_plate *plate);

#ifdef __cplusplus
}
#endif
#endif
