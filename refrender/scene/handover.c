#include "scene/handover.h"

#include "scene/lava_displacement.h"
#include "scene/portals.h"

#include <string.h>

#define WAVE_FADE_SHARE 0.25 // of the range

handover start_handover(const skink_content *content, const settings *values, scene *drawn) {
    size_t layer_count = 0;
    skink_content_layers(content, &layer_count);
    return (handover){content, values, drawn,
                      .scene_layers = allocate(layer_count, sizeof(size_t))};
}

static skink_layer copy_layer(const skink_layer *layer, double pack_gain) {
    skink_layer copy = *layer;
    copy.normal_gain = (float)(1 + (layer->normal_gain - 1) * pack_gain);
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        for (uint32_t level = 0; level < layer->level_count; level++) {
            skink_image *mip = &copy.mips[kind][level];
            skink_image_copy(NULL, &layer->mips[kind][level], mip, NULL);
            or_exit(mip->rgba);
        }
    }
    return copy;
}

static size_t scene_layer(handover *to, size_t layer) {
    if (to->scene_layers[layer] == 0) {
        size_t shown = skink_content_layer_at(to->content, layer, to->drawn->clock_seconds);
        const skink_layer *layers = skink_content_layers(to->content, &(size_t){0});
        LIST_APPEND(&to->drawn->layers, copy_layer(&layers[shown], to->settings->pack_gain));
        scene_describe_layer(to->drawn,
                             traits_of_source(skink_content_layer_source(to->content, shown)));
        to->scene_layers[layer] = to->drawn->layers.count;
    }
    return to->scene_layers[layer] - 1;
}

static double waving_share(const handover *to, vector at) {
    double left = to->waving_range > 0 ? 1 - length(minus(at, to->eye)) / to->waving_range : 1;
    return to->settings->waving * fmin(fmax(left / WAVE_FADE_SHARE, 0), 1);
}

static void wave(const handover *to, skink_wave kind, skink_surface *mesh) {
    const int32_t *origin = to->drawn->origin;
    bool waves = to->settings->waving > 0 && !to->drawn->is_for_engine;
    for (size_t i = 0; kind && waves && i < mesh->vertex_count; i++) {
        float *position = &mesh->positions[3 * i];
        vector at =
            plus(mirror_z(vector_from_floats(position)), (vector){origin[0], origin[1], origin[2]});
        double offset[3];
        skink_wave_offset(kind, (double[]){at.x, at.y, at.z}, mesh->uvs[2 * i + 1],
                          to->drawn->clock_seconds, offset);
        double share = waving_share(to, at);
        position[0] += (float)(offset[0] * share);
        position[1] += (float)(offset[1] * share);
        position[2] -= (float)(offset[2] * share);
    }
}

void hand_over_surface(handover *to, skink_material_surface *from, uint32_t far_tier) {
    skink_surface mesh = from->surface;
    from->surface = (skink_surface){0};
    uint8_t *contacts = take_portal_contacts(&from->material, &mesh);
    displace_lava(to->drawn, &mesh);
    wave(to, from->material.wave, &mesh);
    bool has_alpha = false;
    for (size_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
        size_t layer = scene_layer(to, (size_t)mesh.uv2s[2 * vertex]);
        mesh.uv2s[2 * vertex] = (float)layer;
        has_alpha |= to->drawn->layers.items[layer].has_alpha;
    }
    surface_style style = style_of_route(from->material.route, has_alpha);
    style.tier = far_tier;
    style.is_flat_color = from->material.is_flat_color;
    style.double_sided = from->material.double_sided;
    style.holds_lamp = from->material.owns_light;
    LIST_APPEND(&to->drawn->surfaces, (scene_surface){mesh, style, .contacts = contacts});
}

void hand_over_decal(handover *to, skink_material_surface *from, size_t layer) {
    scene_surface decal = {from->surface, style_of_coverage(COVERAGE_BLENDED)};
    from->surface = (skink_surface){0};
    wave(to, from->material.wave, &decal.mesh);
    for (size_t vertex = 0; vertex < decal.mesh.vertex_count; vertex++) {
        decal.mesh.uv2s[2 * vertex] = (float)layer;
        memset(&decal.mesh.colors[SKINK_PIXEL_BYTES * vertex], UINT8_MAX, SKINK_PIXEL_BYTES);
    }
    decal.style.double_sided = from->material.double_sided;
    LIST_APPEND(&to->drawn->surfaces, decal);
}
