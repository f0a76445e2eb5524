#include "scene/world_scene.h"

#include "scene/crack.h"
#include "scene/culling.h"
#include "scene/far_regions.h"
#include "scene/game_content.h"
#include "scene/immersion.h"
#include "scene/stored_entities.h"
#include "support/parallel.h"

#include <malloc.h>
#include <skink/near.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCKS_A_BATCH = 64, // fixed, so that the surfaces do not depend on the number of threads
    REGIONS_A_JOB = 8,   // which share a mesher
};

typedef struct batch {
    skink_mesh mesh;
    unseen_list unseen;
    uint32_t tier;
    skink_error error;
} batch;

typedef struct meshing {
    const voxel_region *region;
    const skink_content *content;
    culling cull;
    skink_near_options near;
    skink_block_options options;
    progress_report *progress;
    far_region_list far;
    batch *batches; // of near blocks, and then one for each far region
    size_t near_batch_count;
    size_t job_count;
    atomic_size_t jobs_done;
} meshing;

static bool draws_near(const voxel_region *region, size_t index) {
    return region->held[index].tier == SKINK_NEAR_TIER &&
           voxel_region_draws(region, region->blocks.items[index]);
}

static void mesh_near_batch(const meshing *job, size_t index) {
    batch *made = &job->batches[index];
    const block_list *blocks = &job->region->blocks;
    skink_near_mesher *mesher = NULL;
    skink_status status = SKINK_OK;
    for (size_t i = index * BLOCKS_A_BATCH;
         status == SKINK_OK && i < blocks->count && i / BLOCKS_A_BATCH == index; i++) {
        if (!draws_near(job->region, i)) {
            continue;
        }
        skink_neighbourhood around = voxel_region_around(job->region, blocks->items[i]);
        if (!mesher) {
            status =
                skink_near_mesher_create(NULL, job->content, &job->near, &mesher, &made->error);
        }
        if (mesher && !culls_block(&job->cull, &around)) {
            status = skink_near_mesh(mesher, &around, &job->options, &made->mesh, &made->error);
        }
    }
    made->error.status = status;
    skink_near_mesher_free(mesher);
}

static void mesh_far_region(const meshing *job, const skink_lod_region *far,
                            skink_lod_mesher *meshers[2], batch *made) {
    int32_t side = SKINK_BLOCK_SIDE << far->tier;
    grid_point low = {far->position[0] * side, far->position[1] * side, far->position[2] * side};
    grid_box nodes = {low, {low.x + side - 1, low.y + side - 1, low.z + side - 1}};
    bool has_lamps = job->region->shape.rules != SKINK_LOD_RULES_GOANNA;
    int32_t reach = has_lamps ? SKINK_MAX_LIGHT_SOURCE + 1 : 1;
    if (culls_box(&job->cull, box_grown(box_overlap(nodes, job->cull.bounds), reach))) {
        return;
    }
    skink_lod_options options = {.flat_colours = job->region->shape.tiers.flat_colours,
                                 .hollow_crowns = closes_crowns(&job->cull, nodes)};
    skink_lod_mesher **mesher = &meshers[options.hollow_crowns];
    skink_lod_map map = far_map_of(job->region);
    made->tier = far->tier;
    if (*mesher ||
        skink_lod_mesher_create(NULL, job->content, &options, mesher, &made->error) == SKINK_OK) {
        skink_lod_mesh(*mesher, &map, far, &job->options.space, &made->mesh, &made->error);
    }
    if (job->cull.frames && !is_gathered_from(&job->cull, nodes)) {
        cull_far_triangles(&job->cull, &made->mesh, &made->unseen);
    }
}

static void mesh_far_regions(const meshing *job, size_t first) {
    skink_lod_mesher *meshers[2] = {0}; // of lined crowns and of hollow ones
    for (size_t i = first; i < job->far.count && i < first + REGIONS_A_JOB; i++) {
        mesh_far_region(job, &job->far.items[i], meshers, &job->batches[job->near_batch_count + i]);
    }
    skink_lod_mesher_free(meshers[0]);
    skink_lod_mesher_free(meshers[1]);
}

static void mesh_some(void *context, size_t index) {
    meshing *job = context;
    if (index < job->near_batch_count) {
        mesh_near_batch(job, index);
    } else {
        mesh_far_regions(job, (index - job->near_batch_count) * REGIONS_A_JOB);
    }
    job->progress("meshing", ++job->jobs_done, job->job_count);
}

static bool hand_over_batch(handover *to, batch *from, failure *why) {
    for (size_t i = 0; i < from->mesh.surface_count; i++) {
        hand_over_surface(to, &from->mesh.surfaces[i], from->tier);
    }
    for (size_t i = 0; i < from->mesh.light_count; i++) {
        const skink_light_source *light = &from->mesh.lights[i];
        vector position = {light->position[0], light->position[1], light->position[2]};
        LIST_APPEND(&to->drawn->lamps, (lamp){position, light->level});
    }
    for (size_t i = 0; i < from->unseen.count; i++) {
        LIST_APPEND(&to->drawn->unseen, from->unseen.items[i]);
    }
    free(from->unseen.items);
    skink_mesh_free(NULL, &from->mesh);
    return from->error.status == SKINK_OK || FAIL(why, "%s", from->error.message);
}

// The scene's own lamps are carried at the eye. Others come from blocks that are near, or from a
// far region that then sees to their shadows itself.
static double lamp_range(const voxel_region *region, const scene *drawn) {
    const skink_lod_view *view = &region->shape.tiers.view;
    double range = view->focal_pixels > 0
                       ? skink_lod_tier_start(view, 1) + BLOCK_DIAGONAL + SKINK_MAX_LIGHT_SOURCE
                       : 0;
    for (size_t i = 0; i < drawn->lamps.count; i++) {
        range = fmax(range, drawn->lamps.items[i].level);
    }
    return range;
}

static bool mesh_region(const world_scene_desc *desc, const voxel_region *region,
                        const node_kinds *kinds, handover *to, failure *why) {
    const skink_content *content = to->content;
    scene *drawn = to->drawn;
    if (region->blocks.count == 0) {
        return true;
    }
    const skink_layer *layers = skink_content_layers(content, &(size_t){0});
    culling cull = {desc->cull_for, drawn->origin, voxel_region_bounds(region),
                    &kinds->dump,   layers,        lamp_range(region, drawn)};
    meshing job = {region, content, cull, .progress = desc->progress};
    job.near.occlusion_rays = (uint32_t)desc->settings->occlusion_rays;
    memcpy(job.options.space.origin, drawn->origin, sizeof drawn->origin);
    job.far = list_far_regions(region);
    job.near_batch_count = (region->blocks.count + BLOCKS_A_BATCH - 1) / BLOCKS_A_BATCH;
    job.job_count = job.near_batch_count + (job.far.count + REGIONS_A_JOB - 1) / REGIONS_A_JOB;
    size_t batch_count = job.near_batch_count + job.far.count;
    job.batches = allocate(batch_count, sizeof *job.batches);
    parallel_for(job.job_count, mesh_some, &job);

    bool ok = true;
    for (size_t i = 0; i < batch_count; i++) {
        ok &= hand_over_batch(to, &job.batches[i], why);
    }
    free(job.batches);
    free(job.far.items);
    return ok;
}

static bool fill_scene(const world_scene_desc *desc, voxel_region *region, node_kinds *kinds,
                       skink_content *content, const entity_list *entities, scene *drawn,
                       failure *why) {
    handover to = start_handover(content, desc->settings, drawn);
    const skink_lod_view *view = &region->shape.tiers.view;
    to.eye = (vector){view->eye[0], view->eye[1], view->eye[2]};
    to.waving_range = view->focal_pixels > 0 ? skink_lod_tier_start(view, 1) : 0;
    lit_map map = {region, content, skink_content_light_table(content),
                   (uint32_t)desc->settings->occlusion_rays};
    bool ok = mesh_region(desc, region, kinds, &to, why) &&
              (!desc->crack || add_crack(desc->crack, &map, desc->media, &to, why)) &&
              add_stored_entities(entities, desc->camera, &map, desc->media, &to, why);
    free(to.scene_layers);
    return ok;
}

static void report_nothing(const char *stage, size_t done, size_t total) {
    (void)stage, (void)done, (void)total;
}

bool add_world_to_scene(const world_scene_desc *desc, scene *drawn, failure *why) {
    world_scene_desc whole = *desc;
    whole.progress = desc->progress ? desc->progress : report_nothing;
    whole.shape.rules =
        look_of(desc->settings) == LOOK_NATURAL ? SKINK_LOD_RULES_DEFAULT : SKINK_LOD_RULES_GOANNA;
    drawn->clock_seconds = desc->clock_seconds;
    culling cull = {desc->cull_for, drawn->origin};
    node_kinds kinds;
    voxel_region region = {0};
    entity_list entities = {0};
    skink_content *content = NULL;
    if (node_kinds_init(desc->nodes, desc->media, &kinds, why) &&
        voxel_region_load(&desc->source, &whole.shape, &cull, &kinds, whole.progress, &region,
                          why)) {
        entities = choose_entities(desc->entities, desc->nodes, &region, &cull, &kinds);
        content = build_game_content(&kinds, desc->media, desc->settings, whole.progress,
                                     &drawn->placeholders, why);
    }
    bool ok = content && fill_scene(&whole, &region, &kinds, content, &entities, drawn, why);
    if (ok && desc->camera) {
        drawn->immersion = immersion_at(&region, &kinds, content, desc->camera->eye);
    }
    if (ok && desc->kept) {
        *desc->kept = keep_lit_map(&region, &content);
        desc->kept->occlusion_rays = (uint32_t)desc->settings->occlusion_rays;
    }
    entity_list_free(&entities);
    skink_content_free(content);
    voxel_region_free(&region);
    node_kinds_free(&kinds);
    malloc_trim(0); // the arrays that the surfaces outgrew are a fifth of the memory by now
    return ok;
}
