// Lighting a draft's vertices.
#ifndef SKINK_MESH_NEAR_LIGHTING_H
#define SKINK_MESH_NEAR_LIGHTING_H

#include "mesh/near/draft.h"

// Fills in the draft's vertex lights, or sets its status. A NULL sampler gives neutral light.
void skink_light_draft(draft *block, skink_sampler *sampler);

// Puts the place of each vertex's node in the stead of its light. The draft has no lava faces.
void skink_mark_nodes(draft *block);

#endif
