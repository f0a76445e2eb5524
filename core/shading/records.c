// A layer's figures. shaders/interface.h names the same bits, and lib/texture.glsl and lib/far.glsl
// read the words.
#include "content/content.h"
#include "skink/shading.h"

#include <string.h>

enum {
    HAS_NORMAL = 1 << 0,
    HAS_SPECULAR = 1 << 1,
    TAKES_DETAIL = 1 << 2,
    IS_CLOTH = 1 << 3,
    IS_LEAVES = 1 << 4,
    CLASS_SHIFT = 8,
    HAS_AUTHORED_NORMAL = 1 << 23,
    GEM_SHIFT = 24,
};

typedef struct record {
    uint32_t width;
    uint32_t height;
    uint32_t last_mip;
    uint32_t flags;
    float depth;
    float normal_gain;
    float art_size[2];
    float color[3]; // from here to the emission, its averages
    float coverage;
    float roughness;
    float metalness;
    float specular;
    float normal_variance;
    float emission[4];
    uint32_t frame_count;
    uint32_t frame_ms;
    uint32_t clamps[2];
} record;

_Static_assert(sizeof(record) == sizeof(skink_layer_record), "it has no padding");

static uint32_t flags_of(const skink_layer *layer, uint32_t gem_code) {
    return (layer->normal_origin != SKINK_ORIGIN_NEUTRAL ? HAS_NORMAL : 0) |
           (layer->specular_origin != SKINK_ORIGIN_NEUTRAL ? HAS_SPECULAR : 0) |
           (layer->normal_origin == SKINK_ORIGIN_AUTHORED ? HAS_AUTHORED_NORMAL : 0) |
           (layer->takes_detail ? TAKES_DETAIL : 0) |
           (layer->material_class == SKINK_CLASS_CLOTH ? IS_CLOTH : 0) |
           (layer->material_class == SKINK_CLASS_LEAVES ? IS_LEAVES : 0) |
           (uint32_t)layer->material_class << CLASS_SHIFT | gem_code << GEM_SHIFT;
}

skink_layer_record skink_record_of_layer(const skink_layer *layer,
                                         const skink_layer_source *source) {
    const skink_layer_averages *averages = &layer->averages;
    const record made = {
        .width = layer->mips[SKINK_IMAGE_ALBEDO][0].width,
        .height = layer->mips[SKINK_IMAGE_ALBEDO][0].height,
        .last_mip = layer->level_count - 1,
        .flags = flags_of(layer, source->gem_code),
        .depth = layer->depth,
        .normal_gain = layer->normal_gain,
        .art_size = {(float)layer->art_width, (float)layer->art_height},
        .color = {averages->color[0], averages->color[1], averages->color[2]},
        .coverage = averages->coverage,
        .roughness = averages->roughness,
        .metalness = averages->metalness,
        .specular = averages->specular,
        .normal_variance = averages->normal_variance,
        .emission = {averages->emission[0], averages->emission[1], averages->emission[2]},
        .frame_count = layer->frames.count,
        .frame_ms = layer->frames.frame_ms,
        .clamps = {source->clamp_horizontal, source->clamp_vertical},
    };
    skink_layer_record words;
    memcpy(&words, &made, sizeof words);
    return words;
}

skink_array_place skink_array_layer(const skink_content *content, uint32_t array, uint32_t place) {
    size_t count = 0;
    const skink_array *arrays = skink_content_arrays(content, &count);
    if (array >= count || place >= arrays[array].layer_count) {
        return (skink_array_place){0};
    }
    uint32_t layer = arrays[array].layers[place];
    return (skink_array_place){
        &content->layers[layer], content->shares[layer].is_new,
        skink_record_of_layer(&content->layers[layer], &content->sources[layer])};
}
