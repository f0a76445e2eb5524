// The library's results as bytes, without their addresses, spare room or padding.
#include "support/sweep.h"

#include <string.h>

void sweep_record_text(const char *text) {
    sweep_record(text, text ? strlen(text) + 1 : 0);
}

void sweep_record_image(const skink_image *image) {
    if (image) {
        SWEEP_RECORD(image->width);
        sweep_record(image->rgba, (size_t)image->width * image->height * SKINK_PIXEL_BYTES);
    }
}

void sweep_record_layer(const skink_layer *layer) {
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        for (uint32_t level = 0; level < layer->level_count; level++) {
            sweep_record_image(&layer->mips[kind][level]);
        }
    }
    const double figures[] = {
        layer->art_width,       layer->art_height, layer->material_class, layer->normal_origin,
        layer->specular_origin, layer->has_alpha,  layer->has_scattering, layer->takes_detail,
        layer->normal_gain,     layer->depth,      layer->index_in_array, layer->array,
        layer->frame,
    };
    SWEEP_RECORD(figures);
    SWEEP_RECORD(layer->averages);
    SWEEP_RECORD(layer->frames);
}

void sweep_record_surface(const skink_surface *surface) {
    size_t word_each = surface->vertex_count * sizeof(uint32_t);
    sweep_record(surface->positions, 3 * word_each);
    sweep_record(surface->normals, 3 * word_each);
    sweep_record(surface->tangents, 4 * word_each);
    sweep_record(surface->uvs, 2 * word_each);
    sweep_record(surface->uv2s, 2 * word_each);
    sweep_record(surface->colors, word_each);
    sweep_record(surface->custom0, word_each);
    sweep_record(surface->custom1, surface->custom1 ? 3 * word_each : 0);
    sweep_record(surface->custom2, word_each);
    sweep_record(surface->indices, surface->index_count * sizeof *surface->indices);
}

void sweep_record_mesh(const skink_mesh *mesh) {
    for (size_t i = 0; i < mesh->surface_count; i++) {
        const skink_material *material = &mesh->surfaces[i].material;
        const uint32_t fields[] = {
            material->array,         material->route,        material->double_sided,
            material->owns_light,    material->is_overlay,   material->is_far,
            material->is_flat_color, material->portal_layer, material->wave,
        };
        SWEEP_RECORD(fields);
        sweep_record_surface(&mesh->surfaces[i].surface);
    }
    for (size_t i = 0; i < mesh->light_count; i++) {
        SWEEP_RECORD(mesh->lights[i].position);
        SWEEP_RECORD(mesh->lights[i].content);
        SWEEP_RECORD(mesh->lights[i].level);
    }
}
