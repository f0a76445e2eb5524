// A fixture's frames with their settings and skies worked out, before anything is drawn.
#ifndef SCENE_PLAN_H
#define SCENE_PLAN_H

#include "fixture/fixture.h"
#include "scene/scene.h"
#include "scene/tier_rule.h"

typedef struct planned_frame {
    const fixture_frame *frame;
    settings settings;
    sky sky;
    tier_rule tiers;
} planned_frame;

typedef struct fixture_plan {
    const fixture *fixture;
    settings settings; // before any frame's own
    planned_frame *frames;
    bool keeps_planes; // all of them, to be written out
} fixture_plan;

// Later wins: the defaults, the fixture, the user's `choices`, then each frame's own. The plan must
// be freed even if this fails.
bool plan_fixture(const fixture *source, const setting_choices *choices, fixture_plan *plan,
                  failure *why);
void plan_free(fixture_plan *plan);

// Samples along each side of the frame's pixels.
uint32_t planned_supersample(const fixture *source, const planned_frame *planned);

// Whether any frame is drawn with the user's choice, and not with its own.
bool plan_keeps_setting(const fixture_plan *plan, size_t setting);
bool plan_keeps_tier(const fixture_plan *plan, const tier *chosen);

// Whether two frames show the same meshes of voxels, can be drawn from one scene, and in one shot
// of it.
bool frames_share_voxels(const planned_frame *a, const planned_frame *b);
bool frames_share_scene(const fixture *source, const planned_frame *a, const planned_frame *b);
bool frames_share_shot(const fixture *source, const planned_frame *a, const planned_frame *b);

#endif
