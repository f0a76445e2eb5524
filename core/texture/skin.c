// An entity's layer. Its image is an atlas, so its relief is taken face by face.
#include "base/error.h"
#include "base/image.h"
#include "base/memory.h"
#include "skink/entity.h"
#include "skink/relief.h"
#include "texture/alpha.h"
#include "texture/expression/tree.h"
#include "texture/resample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OVERLAP = 16, // faces that cover the map more often than this are taken as one
    MOST_PIXELS_PER_TEXEL = 64,
    LEAST_ART_SIDE = 8,
};

typedef struct rect_list {
    skink_pixel_rect *items;
    size_t count;
} rect_list;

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

// A face that repeats the image shows all of it.
static void pixel_span(float least, float most, uint32_t size, uint32_t *start, uint32_t *length) {
    double tile = floor((least + (double)most) / 2);
    double first = floor((least - tile) * size + 0.5);
    double end = floor((most - tile) * size + 0.5);
    bool repeats = first < 0 || end > size;
    *start = repeats ? 0 : (uint32_t)first;
    *length = repeats ? size : (uint32_t)(end - first);
}

static uint64_t area_of(const skink_pixel_rect *rect) {
    return (uint64_t)rect->width * rect->height;
}

// The larger first, so that a face inside another has the last word on its own pixels.
static int compare_rects(const void *first, const void *second) {
    const skink_pixel_rect *a = first;
    const skink_pixel_rect *b = second;
    const uint64_t keys[][2] = {
        {area_of(b), area_of(a)}, {a->y, b->y}, {a->x, b->x}, {a->width, b->width}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

// Each once, though mirrored limbs share theirs. `faces` has room for one more than the mesh's.
static void list_faces(const skink_skin_desc *desc, const skink_image *map, rect_list *faces) {
    size_t listed = 0;
    for (size_t i = 0; i < desc->mesh->face_count; i++) {
        const skink_entity_face *face = &desc->mesh->faces[i];
        if (face->slot == desc->slot && face->finish == desc->finish) {
            skink_pixel_rect *rect = &faces->items[listed++];
            pixel_span(face->bounds.left, face->bounds.right, map->width, &rect->x, &rect->width);
            pixel_span(face->bounds.top, face->bounds.bottom, map->height, &rect->y, &rect->height);
        }
    }
    qsort(faces->items, listed, sizeof *faces->items, compare_rects);
    uint64_t area = 0;
    for (size_t i = 0; i < listed; i++) {
        if (faces->count == 0 ||
            compare_rects(&faces->items[faces->count - 1], &faces->items[i]) != 0) {
            area += area_of(&faces->items[i]);
            faces->items[faces->count++] = faces->items[i];
        }
    }
    if (area == 0 || area > (uint64_t)MOST_OVERLAP * pixel_count(map)) {
        faces->items[0] = (skink_pixel_rect){0, 0, map->width, map->height};
        faces->count = 1;
    }
}

static uint8_t highest_drawn(const skink_image *albedo, const skink_image *map,
                             const skink_pixel_rect *face) {
    uint8_t highest = 0;
    for (uint32_t y = face->y; y < face->y + face->height; y++) {
        uint32_t art_y = (uint32_t)((uint64_t)y * albedo->height / map->height);
        for (uint32_t x = face->x; x < face->x + face->width; x++) {
            uint32_t art_x = (uint32_t)((uint64_t)x * albedo->width / map->width);
            uint8_t height = pixel_at(map, x, y)[ALPHA];
            if (height > highest && is_kept_by_cut_out(pixel_at(albedo, art_x, art_y))) {
                highest = height;
            }
        }
    }
    return highest;
}

static void lift_face(const skink_skin_desc *desc, const skink_pixel_rect *face,
                      skink_image *lifted) {
    uint8_t highest = highest_drawn(desc->layer.albedo, desc->layer.normal, face);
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
    rect_list faces = {
        skink_allocate(host, desc->mesh->face_count + 1, sizeof *faces.items, error)};
    if (!faces.items) {
        return SKINK_ERROR_MEMORY;
    }
    list_faces(desc, map, &faces);
    skink_relief_options options = {(double)ART_TEXELS_PER_NODE * map->width / art_width,
                                    faces.items, faces.count};
    skink_status status =
        *depth > 0 ? SKINK_OK : skink_relief_depth(host, map, &options, depth, error);
    if (*depth <= 0) {
        *depth = skink_class_traits_of(desc->layer.material_class)->parallax_depth;
    }
    if (status == SKINK_OK) {
        status = skink_image_copy(host, map, lifted, error);
    }
    for (size_t i = 0; i < faces.count && status == SKINK_OK; i++) {
        lift_face(desc, &faces.items[i], lifted);
    }
    skink_release(host, faces.items);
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

static bool is_usable(const skink_image *image) {
    return image->rgba && pixel_count(image) > 0;
}

skink_status skink_skin_create(const skink_host *host, const skink_skin_desc *desc,
                               skink_layer *layer, skink_error *error) {
    *layer = (skink_layer){0};
    if (!desc || !desc->mesh || !desc->layer.albedo || !is_usable(desc->layer.albedo) ||
        (desc->layer.normal && !is_usable(desc->layer.normal))) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a skin needs a mesh and whole images");
    }
    if (desc->layer.animation.type != SKINK_ANIMATION_NONE) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a skin cannot have a tile's animation");
    }
    const skink_image *art = desc->layer.albedo;
    uint32_t enlarged = pixels_per_texel(art, desc->layer.normal);
    skink_layer_desc made = finished(desc);
    bool is_carved = desc->finish == SKINK_FINISH_CARVED && made.normal;
    skink_image lifted = {0};
    skink_status status = SKINK_OK;
    if (is_carved) {
        status = carve(host, desc, art->width / enlarged, &lifted, &made.relief_depth, error);
        made.normal = &lifted;
    }
    if (status == SKINK_OK) {
        status = skink_layer_create(host, &made, layer, error);
    }
    skink_image_free(host, &lifted);
    if (status == SKINK_OK) {
        layer->art_width = art->width / enlarged;
        layer->art_height = art->height / enlarged;
        layer->depth = is_carved && layer->depth > 0 ? (float)made.relief_depth : 0;
        layer->takes_detail = false;
    }
    return status;
}

static skink_status raise_crest(skink_media *media, const char *name, uint8_t *crest,
                                skink_error *error) {
    skink_media_image albedo;
    skink_media_image map;
    skink_status status = skink_media_find(media, name, SKINK_IMAGE_NORMAL, &map, error);
    if (status == SKINK_OK) {
        status = skink_media_find(media, name, SKINK_IMAGE_ALBEDO, &albedo, error);
    }
    if (status == SKINK_OK) {
        skink_pixel_rect whole = {0, 0, map.image->width, map.image->height};
        uint8_t highest = highest_drawn(albedo.image, map.image, &whole);
        *crest = highest > *crest ? highest : *crest;
    }
    return status == SKINK_ERROR_MISSING ? SKINK_OK : status;
}

skink_status skink_stack_crest(const skink_host *host, skink_media *media, const char *expression,
                               uint8_t *crest, skink_error *error) {
    *crest = 0;
    tree parsed;
    skink_status status = skink_parse_expression(host, expression, &parsed, error);
    if (status != SKINK_OK) {
        return status;
    }
    uint8_t highest = 0;
    for (size_t i = 0; i < parsed.step_count && status == SKINK_OK; i++) {
        if (parsed.steps[i].kind == STEP_IMAGE) {
            status = raise_crest(media, parsed.steps[i].name.start, &highest, error);
        }
    }
    skink_free_tree(host, &parsed);
    *crest = status == SKINK_OK ? highest : 0;
    return status;
}
