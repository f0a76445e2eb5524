// A scene, laid out as the shaders read it.
#ifndef RENDER_RECORDS_H
#define RENDER_RECORDS_H

#include "scene/shader_types.h"
#include "scene/triangles.h"

// A function of position.
typedef struct affine {
    vec3 gradient;
    float offset;
} affine;

typedef struct triangle_record {
    affine plane;
    affine u;
    affine v;
    float uv_bounds[4]; // least u and v, then most
    affine second_weight;
    affine third_weight;
    uint32_t vertices[3];
    uint32_t flags;
} triangle_record;

typedef struct vertex_record {
    float normal[3];
    uint8_t tint[4];
    float tangent[4];
} vertex_record;

typedef struct mip_record {
    uint32_t first_texel;
    uint32_t width;
    uint32_t height;
    uint32_t unused;
} mip_record;

typedef struct layer_record {
    skink_layer_record figures;
    mip_record mips[SKINK_MAX_MIP_LEVELS];
} layer_record;

typedef struct texel_record {
    uint8_t maps[SKINK_IMAGE_KIND_COUNT][SKINK_PIXEL_BYTES];
    uint8_t heights[4]; // of the 2x2 texels that start here, so that a march reads one texel a step
} texel_record;

// Two triangles with the same corners get the same plane, bit for bit, as an overlay must.
affine triangle_plane(const scene_triangle *triangle);

triangle_record make_triangle_record(const scene_triangle *triangle);

// Keeps its UVs inside the image, along each axis on which its layer does not repeat.
void clamp_to_image(const scene *world, const scene_triangle *triangle, triangle_record *record);

// Of a far triangle, a shadow ray reads only which way it faces. So the unseen ones share a record
// for each facing, and these follow the list's.
triangle_record make_unseen_record(uint32_t facing);

// A word for each vertex, which is the texel of its record, and then the records. The corners of a
// flat face share one.
size_t vertex_records_bytes(const scene *world);
void write_vertex_records(const scene *world, void *bytes);

size_t count_texels(const scene *world);
void write_layer_records(const scene *world, layer_record *layers, texel_record *texels);

#endif
