#include "scene/plan.h"

#include <stdlib.h>
#include <string.h>

static bool apply_fixture_settings(const fixture_settings *stated, settings *values, failure *why) {
    setting_choices choices = {stated->tier ? find_tier(stated->tier, why) : NULL};
    bool ok = !stated->tier || choices.tier;
    for (size_t i = 0; ok && i < stated->changes.count; i++) {
        setting_change change = {0};
        ok = make_setting_change(stated->changes.items[i].name, stated->changes.items[i].value,
                                 &change, why);
        LIST_APPEND(&choices.changes, change);
    }
    apply_setting_choices(&choices, values);
    free(choices.changes.items);
    return ok;
}

static bool plan_sky(const fixture_sky *stated, look chosen, sky *planned, failure *why) {
    if (stated->kind == SKY_BY_NAME) {
        return sky_named(stated->name, chosen, planned, why) || FAIL_WITHIN(why, "sky");
    }
    *planned = stated->kind == SKY_BY_SUN_HEIGHT ? sky_at_height(stated->sun_height, chosen)
                                                 : (sky){.to_sun = stated->to_sun,
                                                         .sun_light = stated->sun_light,
                                                         .dome_horizon = stated->background,
                                                         .dome_top = stated->background,
                                                         .ambient_horizon = stated->ambient,
                                                         .ambient_top = stated->ambient,
                                                         .fill = stated->fill,
                                                         .is_stated = true};
    return true;
}

static tier_rule plan_tiers(const fixture *source, const planned_frame *planned) {
    const fixture_lod *lod = &planned->frame->lod;
    tier_rule rule = {
        .fixed = lod->tier, .is_stored = lod->is_stored, .flat_colors = lod->flat_colors};
    if (lod->by_distance) {
        rule.view = lod_view_of(&planned->frame->camera, source->height, &planned->settings);
        rule.view.focal_pixels = lod->focal_pixels > 0 ? lod->focal_pixels : rule.view.focal_pixels;
    }
    if (lod->has_centre) {
        memcpy(rule.view.eye, (double[]){lod->centre.x, lod->centre.y, lod->centre.z},
               sizeof rule.view.eye);
    }
    return rule;
}

bool plan_fixture(const fixture *source, const setting_choices *choices, fixture_plan *plan,
                  failure *why) {
    *plan = (fixture_plan){source, default_settings(look_chosen(choices, source->look)),
                           allocate(source->frames.count, sizeof *plan->frames)};
    if (source->is_linear) {
        plan->settings.aces = 0;
        plan->settings.exposure = plan->settings.contrast = plan->settings.saturation = 1;
    }
    if (!apply_fixture_settings(&source->settings, &plan->settings, why)) {
        return FAIL_WITHIN(why, "%s", source->path);
    }
    apply_setting_choices(choices, &plan->settings);
    for (size_t i = 0; i < source->frames.count; i++) {
        const fixture_frame *frame = &source->frames.items[i];
        planned_frame *planned = &plan->frames[i];
        *planned = (planned_frame){frame, plan->settings};
        if (!apply_fixture_settings(&frame->settings, &planned->settings, why) ||
            !plan_sky(&frame->sky, look_of(&plan->settings), &planned->sky, why) ||
            !check_camera_pose(&frame->camera, why)) {
            return FAIL_WITHIN(why, "%s: frames[%s]", source->path, frame->name);
        }
        planned->tiers = plan_tiers(source, planned);
    }
    return true;
}

void plan_free(fixture_plan *plan) {
    free(plan->frames);
    *plan = (fixture_plan){0};
}

uint32_t planned_supersample(const fixture *source, const planned_frame *planned) {
    return source->supersample > 0
               ? source->supersample
               : usual_supersample(&planned->settings, source->width, source->height);
}

bool plan_keeps_setting(const fixture_plan *plan, size_t setting) {
    bool keeps = false;
    for (size_t i = 0; !keeps && i < plan->fixture->frames.count; i++) {
        keeps = setting_value(&plan->frames[i].settings, setting) ==
                setting_value(&plan->settings, setting);
    }
    return keeps;
}

bool plan_keeps_tier(const fixture_plan *plan, const tier *chosen) {
    bool keeps = false;
    for (size_t i = 0; !keeps && i < plan->fixture->frames.count; i++) {
        const char *own = plan->frames[i].frame->settings.tier;
        keeps = !own || find_tier(own, &(failure){0}) == chosen;
    }
    return keeps;
}

static bool same_lamps(const fixture_frame *a, const fixture_frame *b) {
    bool same = a->lamps.count == b->lamps.count;
    for (size_t i = 0; same && i < a->lamps.count; i++) {
        same = same_vector(a->lamps.items[i].at, b->lamps.items[i].at) &&
               a->lamps.items[i].level == b->lamps.items[i].level;
    }
    return same;
}

static bool same_map(const fixture_map *a, const fixture_map *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = strcmp(a->items[i].node, b->items[i].node) == 0 &&
               a->items[i].param2 == b->items[i].param2 &&
               memcmp(&a->items[i].box, &b->items[i].box, sizeof(grid_box)) == 0;
    }
    return same;
}

static bool same_tiers(const tier_rule *a, const tier_rule *b) {
    bool same = a->fixed == b->fixed && a->is_stored == b->is_stored &&
                a->flat_colors == b->flat_colors && a->view.focal_pixels == b->view.focal_pixels &&
                a->view.lod_distance == b->view.lod_distance;
    for (int axis = 0; axis < 3; axis++) {
        same &= a->view.eye[axis] == b->view.eye[axis];
    }
    return same;
}

static bool same_uniforms(const uniform_choices *a, const uniform_choices *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = strcmp(a->items[i].name, b->items[i].name) == 0 &&
               strcmp(a->items[i].value, b->items[i].value) == 0;
    }
    return same;
}

static bool same_aim(const camera_pose *a, const camera_pose *b) {
    return same_vector(a->look_at, b->look_at) && same_vector(a->up, b->up);
}

bool frames_share_voxels(const planned_frame *a, const planned_frame *b) {
    return scene_settings_agree(&a->settings, &b->settings) && same_tiers(&a->tiers, &b->tiers) &&
           terrains_agree(a->frame->terrain, b->frame->terrain) &&
           same_map(&a->frame->map, &b->frame->map);
}

// A scene's origin follows the eye, so that a frame never depends on the one before it. Its
// sprites follow the view.
bool frames_share_scene(const fixture *source, const planned_frame *a, const planned_frame *b) {
    return frames_share_voxels(a, b) && a->frame->clock_seconds == b->frame->clock_seconds &&
           same_vector(a->frame->camera.eye, b->frame->camera.eye) &&
           (source->entities.count == 0 || same_aim(&a->frame->camera, &b->frame->camera)) &&
           same_lamps(a->frame, b->frame) &&
           memcmp(a->frame->shown_materials, b->frame->shown_materials,
                  source->materials.count * sizeof(size_t)) == 0;
}

bool frames_share_shot(const fixture *source, const planned_frame *a, const planned_frame *b) {
    const camera_pose *first = &a->frame->camera;
    const camera_pose *second = &b->frame->camera;
    return frames_share_scene(source, a, b) && settings_agree(&a->settings, &b->settings) &&
           same_uniforms(&a->frame->uniforms, &b->frame->uniforms) && same_aim(first, second) &&
           first->fov_degrees == second->fov_degrees && first->view_height == second->view_height;
}
