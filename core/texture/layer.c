#include "skink/layer.h"

#include "base/error.h"
#include "skink/labpbr.h"
#include "skink/relief.h"
#include "texture/alpha.h"
#include "texture/depth.h"
#include "texture/layer_averages.h"
#include "texture/layer_frames.h"
#include "texture/normal_map.h"
#include "texture/resample.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MAX_ENLARGEMENT = 32,
    LEAST_RELIEF_SIDE = 2,
};

static const uint8_t neutral_normal[] = {FLAT_NORMAL_BYTE, FLAT_NORMAL_BYTE, UINT8_MAX, 0};
static const uint8_t neutral_specular[] = {0, 10, 0, SKINK_LABPBR_NO_EMISSION};

// One frame of each image that was given. A frame of whole rows points into its image.
typedef struct frame_images {
    skink_image of[SKINK_IMAGE_KIND_COUNT];
    bool owned[SKINK_IMAGE_KIND_COUNT];
} frame_images;

// Where a frame lies in an image that is cut into equal cells.
typedef struct grid_cell {
    uint32_t columns;
    uint32_t rows;
    uint32_t index;
} grid_cell;

// Whether a companion's shape is nearer to one frame's than to the whole albedo's.
static bool is_still(const skink_image *companion, const skink_image *albedo,
                     const skink_frames *frames) {
    if (companion->width < frames->columns || companion->height < frames->rows) {
        return true;
    }
    double as_whole =
        (double)companion->height * albedo->width / ((double)companion->width * albedo->height);
    double as_frame = as_whole * frames->rows / frames->columns;
    return fmax(as_frame, 1 / as_frame) < fmax(as_whole, 1 / as_whole);
}

// A strip with another number of frames than the albedo's plays over the same loop.
static grid_cell cell_in(const skink_image *image, const skink_image *albedo,
                         const skink_layer *layer) {
    const skink_frames *frames = &layer->frames;
    uint64_t length = (uint64_t)image->height * albedo->width * frames->rows;
    uint64_t frame_length = (uint64_t)image->width * albedo->height;
    if (frames->columns == 1 && length % frame_length == 0 &&
        length / frame_length <= image->height) {
        uint64_t rows = length / frame_length;
        return (grid_cell){1, (uint32_t)rows, (uint32_t)(layer->frame * rows / frames->rows)};
    }
    return is_still(image, albedo, frames)
               ? (grid_cell){1, 1, 0}
               : (grid_cell){frames->columns, frames->rows, layer->frame};
}

static skink_status cut_cell(const skink_host *host, const skink_image *whole, grid_cell cell,
                             skink_image *cut, bool *owned, skink_error *error) {
    uint32_t width = whole->width / cell.columns;
    uint32_t height = whole->height / cell.rows;
    uint32_t left = cell.index % cell.columns * width;
    uint32_t top = cell.index / cell.columns * height;
    if (cell.columns == 1) {
        *cut = (skink_image){width, height, pixel_at(whole, 0, top)};
        return SKINK_OK;
    }
    *owned = true;
    skink_status status = skink_image_allocate(host, width, height, cut, error);
    for (uint32_t y = 0; y < cut->height; y++) {
        memcpy(pixel_at(cut, 0, y), pixel_at(whole, left, top + y), width * SKINK_PIXEL_BYTES);
    }
    return status;
}

// A companion with fewer frames than the albedo is measured and fitted again for each of them.
static skink_status check_work(const skink_host *host, const skink_image *cut,
                               const skink_frames *frames, skink_error *error) {
    uint64_t limit = skink_host_limits(host).working_bytes;
    return frames->count == 1 || pixel_count(cut) <= limit / frames->count
               ? SKINK_OK
               : SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                            "its frames are past the limit of %" PRIu64 " pixel operations", limit);
}

static skink_status cut_frames(const skink_host *host, const skink_layer_desc *desc,
                               const skink_layer *layer, frame_images *cuts, skink_error *error) {
    const skink_image *given[] = {desc->albedo, desc->normal, desc->specular};
    skink_status status = SKINK_OK;
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT && status == SKINK_OK; kind++) {
        if (given[kind]) {
            status = cut_cell(host, given[kind], cell_in(given[kind], desc->albedo, layer),
                              &cuts->of[kind], &cuts->owned[kind], error);
        }
        if (status == SKINK_OK) {
            status = check_work(host, &cuts->of[kind], &layer->frames, error);
        }
    }
    return status;
}

static uint32_t enlargement(const frame_images *cuts, uint32_t texture_size) {
    const skink_image *albedo = &cuts->of[SKINK_IMAGE_ALBEDO];
    const skink_image *normal = &cuts->of[SKINK_IMAGE_NORMAL];
    const skink_image *companion = normal->rgba ? normal : &cuts->of[SKINK_IMAGE_SPECULAR];
    uint32_t factor = companion->width / albedo->width;
    if (factor < 2 || factor > MAX_ENLARGEMENT || companion->width != factor * albedo->width ||
        companion->height != factor * albedo->height) {
        return 1;
    }
    uint32_t most = texture_size / ART_TEXELS_PER_NODE;
    if (texture_size == 0 || factor <= most) {
        return factor;
    }
    return most > 0 ? most : 1;
}

static skink_status make_flat(const skink_host *host, const skink_image *like, const uint8_t *texel,
                              skink_image *flat, skink_error *error) {
    skink_status status = skink_image_allocate(host, like->width, like->height, flat, error);
    for (size_t i = 0; i < pixel_count(flat); i++) {
        memcpy(flat->rgba + i * SKINK_PIXEL_BYTES, texel, SKINK_PIXEL_BYTES);
    }
    return status;
}

// Measured on the map as it was given, so that fitting it to the layer does not change the depth.
static skink_status measure_depth(const skink_host *host, const skink_layer_desc *desc,
                                  const skink_image *normal, skink_layer *layer,
                                  skink_error *error) {
    if (alpha_is_everywhere(normal, UINT8_MAX)) {
        return SKINK_OK;
    }
    double depth = desc->relief_depth;
    skink_status status = settle_depth(host, normal, NULL, desc->material_class, &depth, error);
    layer->depth = (float)depth;
    return status;
}

static skink_status make_normal(const skink_host *host, const skink_layer_desc *desc,
                                const skink_image *authored, skink_layer *layer,
                                skink_error *error) {
    const skink_image *albedo = &layer->mips[SKINK_IMAGE_ALBEDO][0];
    skink_image *normal = &layer->mips[SKINK_IMAGE_NORMAL][0];
    if (authored->rgba) {
        layer->normal_origin = SKINK_ORIGIN_AUTHORED;
        skink_status status = measure_depth(host, desc, authored, layer, error);
        return status != SKINK_OK
                   ? status
                   : skink_image_resample(host, authored, SKINK_IMAGE_NORMAL, albedo->width,
                                          albedo->height, normal, error);
    }
    if (desc->relief_strength < 0 || albedo->width < LEAST_RELIEF_SIDE ||
        albedo->height < LEAST_RELIEF_SIDE) {
        return make_flat(host, albedo, neutral_normal, normal, error);
    }
    layer->normal_origin = SKINK_ORIGIN_DERIVED;
    double strength = desc->relief_strength > 0 ? desc->relief_strength : SKINK_RELIEF_STRENGTH;
    return skink_relief_infer(host, albedo, strength, normal, error);
}

static skink_status make_specular(const skink_host *host, const skink_layer_desc *desc,
                                  const skink_image *authored, skink_layer *layer,
                                  skink_error *error) {
    const skink_image *albedo = &layer->mips[SKINK_IMAGE_ALBEDO][0];
    skink_image *specular = &layer->mips[SKINK_IMAGE_SPECULAR][0];
    if (authored->rgba) {
        layer->specular_origin = SKINK_ORIGIN_AUTHORED;
        return skink_image_resample(host, authored, SKINK_IMAGE_SPECULAR, albedo->width,
                                    albedo->height, specular, error);
    }
    if (desc->no_class_specular) {
        return make_flat(host, albedo, neutral_specular, specular, error);
    }
    layer->specular_origin = SKINK_ORIGIN_DERIVED;
    uint8_t texel[SKINK_PIXEL_BYTES];
    skink_class_specular(desc->material_class, desc->emission, texel);
    return make_flat(host, albedo, texel, specular, error);
}

static void apply_roughness_floor(skink_image *specular, double roughness_floor) {
    uint8_t smoothest = (uint8_t)(UINT8_MAX - ceil(UINT8_MAX * fmin(roughness_floor, 1)));
    for (size_t i = 0; i < pixel_count(specular); i++) {
        uint8_t *smoothness = specular->rgba + i * SKINK_PIXEL_BYTES + RED;
        *smoothness = *smoothness < smoothest ? *smoothness : smoothest;
    }
}

static skink_status make_finest_level(const skink_host *host, const skink_layer_desc *desc,
                                      const frame_images *cuts, skink_layer *layer,
                                      skink_error *error) {
    const skink_image *art = &cuts->of[SKINK_IMAGE_ALBEDO];
    uint32_t factor = enlargement(cuts, desc->texture_size);
    layer->art_width = art->width;
    layer->art_height = art->height;
    skink_status status =
        skink_image_resample(host, art, SKINK_IMAGE_ALBEDO, art->width * factor,
                             art->height * factor, &layer->mips[SKINK_IMAGE_ALBEDO][0], error);
    if (status == SKINK_OK) {
        status = make_normal(host, desc, &cuts->of[SKINK_IMAGE_NORMAL], layer, error);
    }
    if (status == SKINK_OK) {
        status = make_specular(host, desc, &cuts->of[SKINK_IMAGE_SPECULAR], layer, error);
    }
    if (status == SKINK_OK && desc->roughness_floor > 0) {
        apply_roughness_floor(&layer->mips[SKINK_IMAGE_SPECULAR][0], desc->roughness_floor);
    }
    return status;
}

static uint32_t halved(uint32_t side) {
    return side > 1 ? side / 2 : 1;
}

static skink_status make_mips(const skink_host *host, skink_layer *layer, skink_error *error) {
    skink_status status = SKINK_OK;
    uint32_t level = 1;
    for (; status == SKINK_OK && pixel_count(&layer->mips[0][level - 1]) > 1; level++) {
        if (level == SKINK_MAX_MIP_LEVELS) {
            return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                              "a layer is past the limit of %d mip levels", SKINK_MAX_MIP_LEVELS);
        }
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT && status == SKINK_OK; kind++) {
            const skink_image *finer = &layer->mips[kind][level - 1];
            status = skink_image_resample(host, finer, (skink_image_kind)kind, halved(finer->width),
                                          halved(finer->height), &layer->mips[kind][level], error);
        }
    }
    layer->level_count = level;
    return status;
}

static bool is_empty(const skink_image *image) {
    return !image->rgba || pixel_count(image) == 0;
}

static skink_status start_layer(const skink_layer_desc *desc, skink_layer *layer,
                                skink_error *error) {
    if (!desc || !desc->albedo || is_empty(desc->albedo)) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a layer needs an albedo");
    }
    if ((desc->normal && is_empty(desc->normal)) || (desc->specular && is_empty(desc->specular))) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a layer's companion is empty");
    }
    skink_frames frames =
        skink_animation_frames(&desc->animation, desc->albedo->width, desc->albedo->height);
    if (desc->frame >= frames.count) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT,
                          "there is no frame %" PRIu32 " in an animation of %" PRIu32, desc->frame,
                          frames.count);
    }
    layer->frames = frames;
    layer->frame = desc->frame;
    layer->material_class = desc->material_class;
    layer->normal_gain = 1;
    return SKINK_OK;
}

skink_status skink_layer_create_frame(const skink_host *host, const skink_layer_desc *desc,
                                      bool has_alpha, skink_layer *layer, skink_error *error) {
    *layer = (skink_layer){0};
    frame_images cuts = {0};
    skink_status status = start_layer(desc, layer, error);
    if (status == SKINK_OK) {
        layer->has_alpha = has_alpha;
        status = cut_frames(host, desc, layer, &cuts, error);
    }
    if (status == SKINK_OK) {
        status = make_finest_level(host, desc, &cuts, layer, error);
    }
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        if (cuts.owned[kind]) {
            skink_image_free(host, &cuts.of[kind]);
        }
    }
    if (status == SKINK_OK) {
        status = make_mips(host, layer, error);
    }
    if (status != SKINK_OK) {
        skink_layer_free(host, layer);
        return status;
    }
    skink_layer_measure(layer);
    layer->takes_detail =
        skink_class_traits_of(desc->material_class)->granular && skink_layer_is_grain(layer);
    return SKINK_OK;
}

skink_status skink_layer_create(const skink_host *host, const skink_layer_desc *desc,
                                skink_layer *layer, skink_error *error) {
    bool has_alpha = desc && desc->albedo && !is_empty(desc->albedo) &&
                     !alpha_is_everywhere(desc->albedo, UINT8_MAX);
    return skink_layer_create_frame(host, desc, has_alpha, layer, error);
}

void skink_layer_free(const skink_host *host, skink_layer *layer) {
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        for (int level = 0; level < SKINK_MAX_MIP_LEVELS; level++) {
            skink_image_free(host, &layer->mips[kind][level]);
        }
    }
    *layer = (skink_layer){0};
}
