#include "scene/lamps.h"

#include "scene/shader_types.h"

#define POOL_REACH_NODES 64.0

skink_lamp *light_lamps(const scene *world, const shot *frames, size_t most,
                        skink_lamp_pool *pool) {
    skink_lamp *lamps = allocate(world->lamps.count, sizeof *lamps);
    for (size_t i = 0; i < world->lamps.count; i++) {
        const lamp *source = &world->lamps.items[i];
        lamps[i] = (skink_lamp){to_mesh_space(source->position, world->origin), source->level};
    }
    // In the natural look far tiers have lamps too, so the pool may reach any distance.
    double reach = look_of(&frames->settings) == LOOK_NATURAL ? FAR_NODES : POOL_REACH_NODES;
    const skink_lamp_desc desc = {frames->camera.eye, frames->settings.lamp, most, reach};
    *pool = skink_light_lamps(lamps, world->lamps.count, &desc);
    return lamps;
}
