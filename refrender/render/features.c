#include "render/features.h"

#include "scene/shader_types.h"

static uint32_t features_of_settings(const settings *values) {
    bool has_extras = values->haze > 0 || values->wetness > 0 || values->stale_strength > 0 ||
                      values->parallax_short > 0 || values->labpbr_full > 0 ||
                      values->debug_tiers > 0;
    return (has_extras ? FEATURE_EXTRAS : 0) |
           (look_of(values) == LOOK_NATURAL ? FEATURE_NATURAL : 0);
}

static bool is_outdoors(const shot *view) {
    bool is = view->settings.mirror_range > 0 || view->settings.gather_range > 0;
    for (size_t i = 0; i < view->condition_count; i++) {
        is |= view->conditions[i].sky.lit_cloud.y > 0;
    }
    return is;
}

uint32_t features_of_shot(const scene *world, const shot *view) {
    uint32_t features = features_of_settings(&view->settings) |
                        (world->lamps.count > 0 ? FEATURE_LAMPS | FEATURE_CASTERS : 0) |
                        (view->condition_count > 1 ? FEATURE_CASTERS : 0) |
                        (is_outdoors(view) ? FEATURE_OUTDOORS : 0);
    for (size_t i = 0; i < world->surfaces.count; i++) {
        surface_style style = world->surfaces.items[i].style;
        features |= style.tier > 0 || style.is_flat_color ? FEATURE_EXTRAS : 0;
    }
    for (size_t i = 0; i < world->layers.count; i++) {
        features |= world->layers.items[i].depth > 0 ? FEATURE_RELIEF : 0;
    }
    return features;
}

uint32_t features_of_plan(const fixture_plan *plan) {
    uint32_t features = 0;
    for (size_t i = 0; i < plan->fixture->frames.count; i++) {
        const planned_frame *each = &plan->frames[i];
        features |= features_of_settings(&each->settings) |
                    (each->frame->lamps.count > 0 ? FEATURE_LAMPS : 0) |
                    (each->tiers.fixed > 0 || each->frame->lod.by_distance ? FEATURE_EXTRAS : 0);
    }
    return features;
}
