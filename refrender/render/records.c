#include "render/records.h"

#include <assert.h>
#include <string.h>

#define FAR_EDGE_MARGIN 0x1p-16F // of a tile

enum {
    TEXEL_BYTES = 16,
    HEIGHT_CHANNEL = 3,
};

static_assert(sizeof(triangle_record) == (size_t)TRIANGLE_TEXELS * TEXEL_BYTES, "see interface.h");
static_assert(sizeof(vertex_record) == (size_t)VERTEX_TEXELS * TEXEL_BYTES, "see interface.h");
static_assert(sizeof(layer_record) == (size_t)LAYER_TEXELS * TEXEL_BYTES, "see interface.h");
static_assert(sizeof(texel_record) == TEXEL_BYTES, "one texel");

// The offset is taken from the rounded gradient, so that `point` still has `value`.
static affine affine_through(vector gradient, vector point, double value) {
    vec3 rounded = to_vec3(gradient);
    return (affine){rounded,
                    (float)(value - dot((vector){rounded.x, rounded.y, rounded.z}, point))};
}

affine triangle_plane(const scene_triangle *triangle) {
    return affine_through(unit(triangle_normal(triangle)), triangle_corner(triangle, 0), 0);
}

triangle_record make_triangle_record(const scene_triangle *triangle) {
    vector first = triangle_corner(triangle, 0);
    vector normal = triangle_normal(triangle);
    vector per_area = scaled(normal, 1 / dot(normal, normal));
    vector second_gradient = cross(per_area, minus(triangle_corner(triangle, 2), first));
    vector third_gradient = cross(minus(triangle_corner(triangle, 1), first), per_area);
    triangle_record record = {
        .plane = triangle_plane(triangle),
        .second_weight = affine_through(second_gradient, first, 0),
        .third_weight = affine_through(third_gradient, first, 0),
        .flags = triangle->flags,
    };
    for (int axis = 0; axis < 2; axis++) {
        float at[3];
        for (int corner = 0; corner < 3; corner++) {
            at[corner] = triangle->surface->mesh.uvs[2 * triangle->indices[corner] + axis];
            record.vertices[corner] = triangle->first_vertex + triangle->indices[corner];
        }
        vector gradient = plus(scaled(second_gradient, (double)at[1] - at[0]),
                               scaled(third_gradient, (double)at[2] - at[0]));
        *(axis == 0 ? &record.u : &record.v) = affine_through(gradient, first, at[0]);
        float least = fminf(at[0], fminf(at[1], at[2]));
        float most = fmaxf(at[0], fmaxf(at[1], at[2]));
        record.uv_bounds[axis] = least;
        // The far edge itself would wrap round to the tile's other side.
        record.uv_bounds[axis + 2] = fmaxf(least, most - FAR_EDGE_MARGIN);
    }
    skink_uv_rect face = triangle->surface->uv_bounds;
    if (face.left < face.right && face.top < face.bottom) {
        const float bounds[] = {face.left, face.top, fmaxf(face.left, face.right - FAR_EDGE_MARGIN),
                                fmaxf(face.top, face.bottom - FAR_EDGE_MARGIN)};
        memcpy(record.uv_bounds, bounds, sizeof bounds);
    }
    return record;
}

void clamp_to_image(const scene *world, const scene_triangle *triangle, triangle_record *record) {
    // A far face repeats its tile for each node, and lava's UVs are no place in an image.
    if (triangle->surface->style.tier > 0 || triangle->surface->mesh.custom1) {
        return;
    }
    layer_traits traits = scene_layer_traits(world, triangle->flags & TRIANGLE_LAYER_MASK);
    for (size_t i = 0; i < COUNT_OF(record->uv_bounds); i++) {
        if (traits.clamps[i % 2]) {
            record->uv_bounds[i] = fminf(fmaxf(record->uv_bounds[i], 0), 1 - FAR_EDGE_MARGIN);
        }
    }
}

triangle_record make_unseen_record(uint32_t facing) {
    float normal[3] = {0};
    normal[facing / 2] = facing % 2 ? -1 : 1;
    return (triangle_record){.plane.gradient = {normal[0], normal[1], normal[2]},
                             .flags = 1U << TRIANGLE_TIER_SHIFT};
}

static bool repeats_last(const void *items, size_t index, size_t size) {
    const char *item = (const char *)items + index * size;
    return index > 0 && memcmp(item, item - size, size) == 0;
}

static bool repeats_last_vertex(const scene_surface *surface, size_t vertex) {
    const skink_surface *mesh = &surface->mesh;
    return repeats_last(mesh->normals, vertex, 3 * sizeof(float)) &&
           repeats_last(mesh->tangents, vertex, 4 * sizeof(float)) &&
           repeats_last(mesh->colors, vertex, 4);
}

static size_t address_texels(const scene *world) {
    return (scene_vertex_count(world) * sizeof(uint32_t) + TEXEL_BYTES - 1) / TEXEL_BYTES;
}

size_t vertex_records_bytes(const scene *world) {
    size_t records = 0;
    for (size_t i = 0; i < world->surfaces.count; i++) {
        const skink_surface *mesh = &world->surfaces.items[i].mesh;
        for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            records += !repeats_last_vertex(&world->surfaces.items[i], vertex);
        }
    }
    return address_texels(world) * TEXEL_BYTES + records * sizeof(vertex_record);
}

void write_vertex_records(const scene *world, void *bytes) {
    uint32_t *addresses = bytes;
    size_t next_texel = address_texels(world);
    for (size_t i = 0; i < world->surfaces.count; i++) {
        const skink_surface *mesh = &world->surfaces.items[i].mesh;
        for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            if (!repeats_last_vertex(&world->surfaces.items[i], vertex)) {
                vertex_record *record = (void *)((char *)bytes + next_texel * TEXEL_BYTES);
                memcpy(record->normal, &mesh->normals[3 * vertex], sizeof record->normal);
                memcpy(record->tint, &mesh->colors[4 * vertex], sizeof record->tint);
                memcpy(record->tangent, &mesh->tangents[4 * vertex], sizeof record->tangent);
                next_texel += VERTEX_TEXELS;
            }
            *addresses++ = (uint32_t)(next_texel - VERTEX_TEXELS);
        }
    }
}

size_t count_texels(const scene *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->layers.count; i++) {
        const skink_layer *layer = &world->layers.items[i];
        for (uint32_t level = 0; level < layer->level_count; level++) {
            const skink_image *mip = &layer->mips[SKINK_IMAGE_ALBEDO][level];
            count += (size_t)mip->width * mip->height;
        }
    }
    return count;
}

static const uint8_t *wrapped_pixel(const skink_image *image, uint32_t x, uint32_t y) {
    size_t row = y < image->height ? y : 0;
    return &image->rgba[(row * image->width + (x < image->width ? x : 0)) * SKINK_PIXEL_BYTES];
}

static void write_mip(const skink_layer *layer, uint32_t level, texel_record *texels) {
    const skink_image *normal = &layer->mips[SKINK_IMAGE_NORMAL][level];
    for (uint32_t y = 0; y < normal->height; y++) {
        for (uint32_t x = 0; x < normal->width; x++) {
            texel_record texel;
            for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
                memcpy(texel.maps[kind], wrapped_pixel(&layer->mips[kind][level], x, y),
                       SKINK_PIXEL_BYTES);
            }
            for (uint32_t i = 0; i < COUNT_OF(texel.heights); i++) {
                texel.heights[i] = wrapped_pixel(normal, x + i % 2, y + i / 2)[HEIGHT_CHANNEL];
            }
            *texels++ = texel;
        }
    }
}

void write_layer_records(const scene *world, layer_record *layers, texel_record *texels) {
    uint32_t next_texel = 0;
    for (size_t i = 0; i < world->layers.count; i++) {
        const skink_layer *layer = &world->layers.items[i];
        skink_layer_source source = {.gem_code = scene_layer_traits(world, i).gem_code};
        layer_record record = {skink_record_of_layer(layer, &source)};
        for (uint32_t level = 0; level < layer->level_count; level++) {
            const skink_image *mip = &layer->mips[SKINK_IMAGE_ALBEDO][level];
            record.mips[level] = (mip_record){next_texel, mip->width, mip->height};
            write_mip(layer, level, &texels[next_texel]);
            next_texel += mip->width * mip->height;
        }
        layers[i] = record;
    }
}
