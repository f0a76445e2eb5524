// An entity's layer. Its image is an atlas, so its relief is taken face by face.
#include "base/error.h"
#include "base/image.h"
#include "base/memory.h"
#include "skink/entity.h"
#include "skink/relief.h"
#include "texture/crest.h"
#include "texture/depth.h"
#include "texture/resample.h"
#include "texture/skin_faces.h"

#include <string.h>

enum {
    MOST_PIXELS_PER_TEXEL = 64,
    LEAST_ART_SIDE = 8,
};

static bool is_made_of_blocks(const skink_image *image, uint32_t side) {
    if (image->width % side != 0 || image->height % side != 0) {
        return false;
    }
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            if (memcmp(pixel_at(image, x, y), pixel_at(image, x - x % side, y - y % side),
                       SKINK_PIXEL_BYTES) != 0) {
                return false;
            }
        }
    }
    return true;
}

// Only an albedo that is as large as its map can have come enlarged.
static uint32_t pixels_per_texel(const skink_image *albedo, const skink_image *normal) {
    if (!normal || normal->width > albedo->width) {
        return 1;
    }
    uint32_t shorter = albedo->width < albedo->height ? albedo->width : albedo->height;
    uint32_t side = shorter / LEAST_ART_SIDE;
    side = side < MOST_PIXELS_PER_TEXEL ? side : MOST_PIXELS_PER_TEXEL;
    while (side > 1 && !is_made_of_blocks(albedo, side)) {
        side--;
    }
    return side > 1 ? side : 1;
}

static void lift_face(const skink_skin_desc *desc, const skink_pixel_rect *face,
                      skink_image *lifted) {
    uint8_t highest = skink_highest_drawn(desc->layer.albedo, desc->layer.normal, face);
    int lift = UINT8_MAX - (desc->crest > 0 && desc->crest < highest ? desc->crest : highest);
    for (uint32_t y = face->y; y < face->y + face->height; y++) {
        for (uint32_t x = face->x; x < face->x + face->width; x++) {
            int height = pixel_at(desc->layer.normal, x, y)[ALPHA] + lift;
            pixel_at(lifted, x, y)[ALPHA] = (uint8_t)(height < UINT8_MAX ? height : UINT8_MAX);
        }
    }
}

// Makes the lifted map, and settles the depth.
static skink_status carve(const skink_host *host, const skink_skin_desc *desc, uint32_t art_width,
                          skink_image *lifted, double *depth, skink_error *error) {
    const skink_image *map = desc->layer.normal;
    rect_list faces = skink_skin_faces(host, desc, map, error);
    if (!faces.items) {
        return SKINK_ERROR_MEMORY;
    }
    skink_relief_options options = {(double)ART_TEXELS_PER_NODE * map->width / art_width,
                                    faces.items, faces.count};
    skink_status status =
        settle_depth(host, map, &options, desc->layer.material_class, depth, error);
    if (status == SKINK_OK) {
        status = skink_image_copy(host, map, lifted, error);
    }
    for (size_t i = 0; i < faces.count && status == SKINK_OK; i++) {
        lift_face(desc, &faces.items[i], lifted);
    }
    skink_release(host, faces.items);
    return status;
}

static uint32_t held_inside(uint32_t padded, uint32_t length) {
    return padded == 0 ? 0 : padded > length ? length - 1 : padded - 1;
}

// Through a copy whose edges are repeated outwards, so that no slope comes from another face.
static skink_status infer_face(const skink_host *host, const skink_image *albedo, double strength,
                               const skink_pixel_rect *face, skink_image *normal,
                               skink_error *error) {
    // The limits are on the art, and its margin may pass them.
    skink_host roomy = host_copy(host);
    roomy.limits.image_side = UINT32_MAX;
    roomy.limits.image_pixels = UINT64_MAX;
    skink_image padded = {0};
    skink_image inferred = {0};
    skink_status status =
        skink_image_allocate(&roomy, face->width + 2, face->height + 2, &padded, error);
    for (uint32_t y = 0; y < padded.height; y++) {
        for (uint32_t x = 0; x < padded.width; x++) {
            memcpy(pixel_at(&padded, x, y),
                   pixel_at(albedo, face->x + held_inside(x, face->width),
                            face->y + held_inside(y, face->height)),
                   SKINK_PIXEL_BYTES);
        }
    }
    if (status == SKINK_OK) {
        status = skink_relief_infer(&roomy, &padded, strength, &inferred, error);
    }
    for (uint32_t y = 0; y < face->height && status == SKINK_OK; y++) {
        memcpy(pixel_at(normal, face->x, face->y + y), pixel_at(&inferred, 1, y + 1),
               (size_t)face->width * SKINK_PIXEL_BYTES);
    }
    skink_image_free(host, &padded);
    skink_image_free(host, &inferred);
    return status;
}

// A face that is the whole image wraps, as a tile does.
static skink_status infer_by_face(const skink_host *host, const skink_skin_desc *desc,
                                  const skink_image *albedo, skink_image *normal,
                                  skink_error *error) {
    double stated = desc->layer.relief_strength;
    double strength = stated > 0 ? stated : SKINK_RELIEF_STRENGTH;
    rect_list faces = skink_skin_faces(host, desc, albedo, error);
    skink_status status = faces.items ? skink_relief_infer(host, albedo, strength, normal, error)
                                      : SKINK_ERROR_MEMORY;
    for (size_t i = 0; i < faces.count && status == SKINK_OK; i++) {
        size_t area = (size_t)faces.items[i].width * faces.items[i].height;
        if (area > 0 && area < pixel_count(albedo)) {
            status = infer_face(host, albedo, strength, &faces.items[i], normal, error);
        }
    }
    skink_release(host, faces.items);
    return status;
}

// At the size of a finer `_s`, since a layer takes its size from its `_n`.
static skink_status infer(const skink_host *host, const skink_skin_desc *desc,
                          const skink_layer_desc *made, skink_image *normal, skink_error *error) {
    const skink_image *sized = made->specular && made->specular->width > made->albedo->width
                                   ? made->specular
                                   : made->albedo;
    skink_image coarse = {0};
    skink_status status = infer_by_face(host, desc, made->albedo, &coarse, error);
    if (status == SKINK_OK) {
        status = skink_image_resample(host, &coarse, SKINK_IMAGE_NORMAL, sized->width,
                                      sized->height, normal, error);
    }
    skink_image_free(host, &coarse);
    return status;
}

static skink_layer_desc finished(const skink_skin_desc *desc) {
    skink_layer_desc layer = desc->layer;
    layer.albedo = desc->fine_albedo ? desc->fine_albedo : layer.albedo;
    if (desc->finish == SKINK_FINISH_SMOOTH || desc->finish == SKINK_FINISH_PLAIN) {
        layer.normal = NULL;
        layer.relief_strength = -1;
    }
    if (desc->finish == SKINK_FINISH_PLAIN) {
        layer.specular = NULL;
        layer.no_class_specular = true;
    }
    return layer;
}

static bool is_empty(const skink_image *image) {
    return image && (!image->rgba || pixel_count(image) == 0);
}

skink_status skink_skin_create(const skink_host *host, const skink_skin_desc *desc,
                               skink_layer *layer, skink_error *error) {
    *layer = (skink_layer){0};
    if (!desc || !desc->mesh || !desc->layer.albedo || is_empty(desc->layer.albedo) ||
        is_empty(desc->layer.normal) || is_empty(desc->layer.specular) ||
        is_empty(desc->fine_albedo)) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a skin needs a mesh and whole images");
    }
    if (desc->layer.animation.type != SKINK_ANIMATION_NONE) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a skin cannot have a tile's animation");
    }
    const skink_image *art = desc->layer.albedo;
    uint32_t enlarged = pixels_per_texel(art, desc->layer.normal);
    skink_layer_desc made = finished(desc);
    bool is_carved = desc->finish == SKINK_FINISH_CARVED && made.normal;
    bool is_inferred = !made.normal && made.relief_strength >= 0 && made.albedo->width > 1 &&
                       made.albedo->height > 1;
    skink_image normal = {0};
    skink_status status = SKINK_OK;
    if (is_carved) {
        status = carve(host, desc, art->width / enlarged, &normal, &made.relief_depth, error);
    } else if (is_inferred) {
        status = infer(host, desc, &made, &normal, error);
    }
    made.normal = normal.rgba ? &normal : made.normal;
    if (status == SKINK_OK) {
        status = skink_layer_create(host, &made, layer, error);
    }
    skink_image_free(host, &normal);
    if (status == SKINK_OK) {
        layer->art_width = art->width / enlarged;
        layer->art_height = art->height / enlarged;
        layer->depth = is_carved && layer->depth > 0 ? (float)made.relief_depth : 0;
        layer->normal_origin = is_inferred ? SKINK_ORIGIN_DERIVED : layer->normal_origin;
        layer->takes_detail = false;
    }
    return status;
}
