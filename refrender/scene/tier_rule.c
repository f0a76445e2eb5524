#include "scene/tier_rule.h"

skink_lod_view lod_view_of(const camera_pose *pose, uint32_t height, const settings *values) {
    camera lens = place_camera(pose, (int32_t[3]){0}, height, height);
    return (skink_lod_view){.eye = {pose->eye.x, pose->eye.y, pose->eye.z},
                            .focal_pixels = 1 / lens.pixel_size,
                            .lod_distance = (uint32_t)values->lod_distance};
}

uint32_t tier_of_block(const tier_rule *rule, grid_point block) {
    return rule->view.focal_pixels > 0
               ? skink_lod_tier(&rule->view, (int32_t[]){block.x, block.y, block.z},
                                SKINK_NEAR_TIER)
               : rule->fixed;
}
