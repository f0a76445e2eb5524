#include "tools/export/gltf_material.h"

#include "formats/image_file.h"

#include <skink/labpbr.h>
#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

// glTF's dielectric reflects 0.04 times its specular colour, and ours 0.16 times SPECULAR squared.
#define SPECULAR_COLOUR_FACTOR 4.0

enum {
    GL_NEAREST = 9728,
    GL_LINEAR = 9729,
    GL_NEAREST_MIPMAP_LINEAR = 9986,
    GL_LINEAR_MIPMAP_LINEAR = 9987,
};

typedef enum sampler {
    SAMPLER_NEAREST,
    SAMPLER_LINEAR,
} sampler;

typedef struct material_job {
    glb *file;
    const skink_layer *layer;
    const settings *settings;
} material_job;

// One texel of a layer, decoded.
typedef struct texel {
    const uint8_t *albedo;
    const uint8_t *normal;
    skink_labpbr_texel surface;
} texel;

// Gives the red, green and blue that a glTF texture stores, from 0 to 1.
typedef vector (*painter)(const material_job *job, const texel *source);

static void add_samplers(glb *file) {
    const int filters[][2] = {[SAMPLER_NEAREST] = {GL_NEAREST, GL_NEAREST_MIPMAP_LINEAR},
                              [SAMPLER_LINEAR] = {GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        cJSON *added = glb_append(file->json, "samplers", NULL, NULL);
        cJSON_AddNumberToObject(added, "magFilter", filters[i][0]);
        cJSON_AddNumberToObject(added, "minFilter", filters[i][1]);
    }
}

// Puts a reference to the new texture under `key`, and returns that reference.
static cJSON *add_texture(glb *file, cJSON *owner, const char *key, const skink_image *image,
                          sampler filter) {
    if (!cJSON_HasObjectItem(file->json, "samplers")) {
        add_samplers(file);
    }
    cJSON *reference = cJSON_AddObjectToObject(owner, key);
    cJSON *texture = glb_append(file->json, "textures", reference, "index");
    cJSON_AddNumberToObject(texture, "sampler", filter);
    cJSON *stored = glb_append(file->json, "images", texture, "source");
    cJSON_AddStringToObject(stored, "mimeType", "image/png");
    size_t size = 0;
    uint8_t *png = png_encode(image, PNG_QUICK, &size);
    glb_add_view(file, stored, png, size);
    free(png);
    return reference;
}

static texel texel_at(const skink_layer *layer, size_t index) {
    size_t at = index * SKINK_PIXEL_BYTES;
    bool is_bare = layer->specular_origin == SKINK_ORIGIN_NEUTRAL;
    return (texel){
        &layer->mips[SKINK_IMAGE_ALBEDO][0].rgba[at], &layer->mips[SKINK_IMAGE_NORMAL][0].rgba[at],
        skink_labpbr_decode(is_bare ? NULL : &layer->mips[SKINK_IMAGE_SPECULAR][0].rgba[at])};
}

static size_t texel_count(const skink_layer *layer) {
    const skink_image *albedo = &layer->mips[SKINK_IMAGE_ALBEDO][0];
    return (size_t)albedo->width * albedo->height;
}

static uint8_t byte_of(double share) {
    return (uint8_t)lround(fmin(fmax(share, 0), 1) * UINT8_MAX);
}

static cJSON *add_painted(const material_job *job, cJSON *owner, const char *key, painter paint,
                          sampler filter) {
    size_t count = texel_count(job->layer);
    skink_image image = job->layer->mips[SKINK_IMAGE_ALBEDO][0];
    image.rgba = allocate(count, SKINK_PIXEL_BYTES);
    for (size_t i = 0; i < count; i++) {
        texel source = texel_at(job->layer, i);
        vector colour = paint(job, &source);
        uint8_t pixel[] = {byte_of(colour.x), byte_of(colour.y), byte_of(colour.z), UINT8_MAX};
        memcpy(&image.rgba[i * SKINK_PIXEL_BYTES], pixel, sizeof pixel);
    }
    cJSON *reference = add_texture(job->file, owner, key, &image, filter);
    free(image.rgba);
    return reference;
}

static vector shares_of(const uint8_t *bytes) {
    return scaled((vector){bytes[0], bytes[1], bytes[2]}, 1.0 / UINT8_MAX);
}

static vector paint_normal(const material_job *job, const texel *source) {
    vector tilt = scaled(minus(scaled(shares_of(source->normal), 2), splat(1)),
                         job->settings->normal * job->layer->normal_gain);
    tilt.z = sqrt(fmax(1 - tilt.x * tilt.x - tilt.y * tilt.y, 0));
    return scaled(plus(unit(tilt), splat(1)), 0.5);
}

static vector paint_occlusion_roughness_metal(const material_job *job, const texel *source) {
    const settings *values = job->settings;
    return (vector){1 + (shares_of(source->normal).z - 1) * values->ao,
                    1 + (source->surface.roughness - 1) * values->roughness,
                    source->surface.metal * values->specular};
}

static vector paint_specular(const material_job *job, const texel *source) {
    double bare = skink_labpbr_decode(NULL).specular;
    double specular = fmax(bare + (source->surface.specular - bare) * job->settings->specular, 0);
    return splat(skink_linear_to_srgb(specular * specular));
}

static vector paint_emission(const material_job *job, const texel *source) {
    (void)job;
    vector light = scaled(srgb_to_linear(shares_of(source->albedo)), source->surface.emission);
    return (vector){skink_linear_to_srgb(light.x), skink_linear_to_srgb(light.y),
                    skink_linear_to_srgb(light.z)};
}

static bool emits(const skink_layer *layer) {
    size_t i = 0;
    while (i < texel_count(layer) && texel_at(layer, i).surface.emission == 0) {
        i++;
    }
    return i < texel_count(layer);
}

static void add_emission(const material_job *job, cJSON *material) {
    double strength = job->settings->emission;
    add_painted(job, material, "emissiveTexture", paint_emission, SAMPLER_NEAREST);
    glb_add_vector(material, "emissiveFactor", splat(fmin(strength, 1)));
    if (strength > 1) {
        cJSON *extension = glb_extension(job->file, material, "KHR_materials_emissive_strength");
        cJSON_AddNumberToObject(extension, "emissiveStrength", strength);
    }
}

static void add_extras(const material_job *job, surface_style style, cJSON *extras) {
    const skink_layer *layer = job->layer;
    cJSON_AddStringToObject(extras, "class", skink_class_traits_of(layer->material_class)->name);
    cJSON_AddNumberToObject(extras, "depth", layer->depth);
    cJSON_AddNumberToObject(extras, "normal_gain", layer->normal_gain);
    cJSON_AddBoolToObject(extras, "takes_detail", layer->takes_detail);
    cJSON_AddBoolToObject(extras, "holds_lamp", style.holds_lamp);
    if (layer->normal_origin != SKINK_ORIGIN_NEUTRAL) {
        add_texture(job->file, extras, "labpbr_n", &layer->mips[SKINK_IMAGE_NORMAL][0],
                    SAMPLER_LINEAR);
    }
    if (layer->specular_origin != SKINK_ORIGIN_NEUTRAL) {
        add_texture(job->file, extras, "labpbr_s", &layer->mips[SKINK_IMAGE_SPECULAR][0],
                    SAMPLER_NEAREST);
    }
}

void add_gltf_material(glb *file, cJSON *primitive, const skink_layer *layer, surface_style style,
                       const settings *values) {
    static const char *const alpha_modes[COVERAGE_COUNT] = {
        [COVERAGE_OPAQUE] = "OPAQUE",
        [COVERAGE_CUT_OUT] = "MASK",
        [COVERAGE_BLENDED] = "BLEND",
        [COVERAGE_BLENDED_CUT_OUT] = "BLEND",
    };
    material_job job = {file, layer, values};
    cJSON *material = glb_append(file->json, "materials", primitive, "material");
    cJSON_AddStringToObject(material, "alphaMode", alpha_modes[style.coverage]);
    cJSON_AddBoolToObject(material, "doubleSided", style.double_sided);

    cJSON *base = cJSON_AddObjectToObject(material, "pbrMetallicRoughness");
    add_texture(file, base, "baseColorTexture", &layer->mips[SKINK_IMAGE_ALBEDO][0],
                SAMPLER_NEAREST);
    cJSON *packed = add_painted(&job, base, "metallicRoughnessTexture",
                                paint_occlusion_roughness_metal, SAMPLER_LINEAR);
    if (layer->normal_origin != SKINK_ORIGIN_NEUTRAL) {
        cJSON_AddItemToObject(material, "occlusionTexture", cJSON_Duplicate(packed, true));
        add_painted(&job, material, "normalTexture", paint_normal, SAMPLER_LINEAR);
    }
    cJSON *specular = glb_extension(file, material, "KHR_materials_specular");
    glb_add_vector(specular, "specularColorFactor", splat(SPECULAR_COLOUR_FACTOR));
    add_painted(&job, specular, "specularColorTexture", paint_specular, SAMPLER_NEAREST);
    if (values->emission > 0 && emits(layer)) {
        add_emission(&job, material);
    }
    add_extras(&job, style, cJSON_AddObjectToObject(material, "extras"));
}
