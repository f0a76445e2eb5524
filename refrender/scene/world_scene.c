#include "scene/world_scene.h"

#include "scene/crust.h"
#include "scene/culling.h"
#include "scene/far_regions.h"
#include "scene/game_content.h"
#include "scene/immersion.h"
#include "scene/portals.h"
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

// Hands the meshes' surfaces to a scene, and copies each layer that they show on first sight.
typedef struct handover {
    const world_scene_desc *desc;
    const skink_content *content;
    const skink_layer *layers;
    size_t *scene_layers; // for each of the content's: its index in the scene plus 1, or 0
    scene *drawn;
} handover;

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
        size_t shown = skink_content_layer_at(to->content, layer, to->desc->clock_seconds);
        LIST_APPEND(&to->drawn->layers,
                    copy_layer(&to->layers[shown], to->desc->settings->pack_gain));
        scene_set_gem_code(to->drawn, skink_content_layer_source(to->content, shown)->gem_code);
        to->scene_layers[layer] = to->drawn->layers.count;
    }
    return to->scene_layers[layer] - 1;
}

static void hand_over_surface(handover *to, skink_material_surface *from, uint32_t far_tier) {
    skink_surface mesh = from->surface;
    from->surface = (skink_surface){0};
    uint8_t *contacts = take_portal_contacts(&from->material, &mesh);
    raise_crust(to->drawn, &mesh);
    bool has_alpha = false;
    for (size_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
        size_t layer = scene_layer(to, (size_t)mesh.uv2s[2 * vertex]);
        mesh.uv2s[2 * vertex] = (float)layer;
        has_alpha |= to->drawn->layers.items[layer].has_alpha;
    }
    surface_style style = style_of_route(from->material.route, has_alpha);
    style.tier = far_tier;
    style.is_flat_colour = from->material.is_flat_colour;
    style.double_sided = from->material.double_sided;
    style.holds_lamp = from->material.owns_light;
    LIST_APPEND(&to->drawn->surfaces, (scene_surface){mesh, style, .contacts = contacts});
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
                        const node_kinds *kinds, const skink_content *content, scene *drawn,
                        failure *why) {
    if (region->blocks.count == 0) {
        return true;
    }
    size_t layer_count = 0;
    const skink_layer *layers = skink_content_layers(content, &layer_count);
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

    handover to = {desc, content, layers, .drawn = drawn};
    to.scene_layers = allocate(layer_count, sizeof *to.scene_layers);
    bool ok = true;
    for (size_t i = 0; i < batch_count; i++) {
        ok &= hand_over_batch(&to, &job.batches[i], why);
    }
    free(to.scene_layers);
    free(job.batches);
    free(job.far.items);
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
    skink_content *content = NULL;
    if (node_kinds_init(desc->nodes, desc->media, &kinds, why) &&
        voxel_region_load(&desc->source, &whole.shape, &cull, &kinds, whole.progress, &region,
                          why)) {
        content = build_game_content(&kinds, desc->media, desc->settings, whole.progress,
                                     &drawn->placeholders, why);
    }
    bool ok = content && mesh_region(&whole, &region, &kinds, content, drawn, why);
    if (ok && desc->eye) {
        drawn->immersion = immersion_at(&region, &kinds, content, *desc->eye);
    }
    if (ok && desc->kept) {
        *desc->kept = keep_lit_map(&region, &content);
        desc->kept->occlusion_rays = (uint32_t)desc->settings->occlusion_rays;
    }
    skink_content_free(content);
    voxel_region_free(&region);
    node_kinds_free(&kinds);
    malloc_trim(0); // the arrays that the surfaces outgrew are a fifth of the memory by now
    return ok;
}
