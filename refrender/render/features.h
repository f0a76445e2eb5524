// Which of the FEATURE_* bits of shaders/interface.h something needs. More never changes a frame.
#ifndef RENDER_FEATURES_H
#define RENDER_FEATURES_H

#include "scene/plan.h"

uint32_t features_of_shot(const scene *world, const shot *view);

// As far as is known before its scenes are built. If every frame asks for these, most fixtures need
// each material compiled only once.
uint32_t features_of_plan(const fixture_plan *plan);

#endif
