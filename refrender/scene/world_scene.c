#include "scene/world_scene.h"

#include "scene/crack.h"
#include "scene/culling.h"
#include "scene/engine_nodes.h"
#include "scene/game_content.h"
#include "scene/immersion.h"
#include "scene/map_jobs.h"
#include "scene/stored_entities.h"
#include "support/parallel.h"

#include <stdlib.h>
#include <string.h>

// What decides which pieces of a map are meshed.
typedef struct meshing {
    const voxel_region *region;
    culling cull;
} meshing;

static grid_box nodes_of_region(const skink_lod_region *region) {
    int32_t side = SKINK_BLOCK_SIDE << region->tier;
    const int32_t *at = region->position;
    grid_point low = {at[0] * side, at[1] * side, at[2] * side};
    return (grid_box){low, {low.x + side - 1, low.y + side - 1, low.z + side - 1}};
}

static bool wants_block(void *user, const skink_neighbourhood *around) {
    const meshing *job = user;
    return !culls_block(&job->cull, around);
}

static bool wants_region(void *user, const skink_lod_region *piece,
                         skink_lod_options *far_options) {
    const meshing *job = user;
    grid_box nodes = nodes_of_region(piece);
    bool has_lamps = job->region->shape.rules != SKINK_LOD_RULES_GOANNA;
    int32_t reach = has_lamps ? SKINK_MAX_LIGHT_SOURCE + 1 : 1;
    far_options->hollow_crowns = closes_crowns(&job->cull, nodes);
    return !culls_box(&job->cull, box_grown(box_overlap(nodes, job->cull.bounds), reach));
}

static void trim_piece(const void *context, made_piece *made) {
    const culling *cull = context;
    const skink_lod_region *region = &made->piece.region;
    if (region->tier != SKINK_NEAR_TIER && cull->frames &&
        !is_gathered_from(cull, nodes_of_region(region))) {
        cull_far_triangles(cull, &made->piece.mesh, &made->unseen);
        unseen_list *kept = &made->unseen;
        kept->capacity = kept->count + 1;
        kept->items = or_exit(reallocarray(kept->items, kept->capacity, sizeof *kept->items));
    }
}

static void expect_marks(scene *drawn, const skink_lod_region *block, skink_material material) {
    scene_surface *surface = &drawn->surfaces.items[drawn->surfaces.count - 1];
    grid_point first = nodes_of_region(block).min;
    surface->nodes =
        (surface_nodes){allocate(surface->mesh.vertex_count, sizeof(node_mark)),
                        to_mesh_space((vector){first.x, first.y, first.z}, drawn->origin),
                        material.wave, material.is_overlay};
}

typedef struct marking {
    const meshing *job;
    scene *drawn;
} marking;

static void read_marks_of(void *context, size_t index) {
    const marking *all = context;
    scene_surface *surface = &all->drawn->surfaces.items[index];
    if (surface->nodes.marks) {
        read_node_marks(all->job->region, all->job->cull.kinds, all->drawn->origin, surface);
    }
}

static void hand_over_piece(handover *to, made_piece *from) {
    skink_mesh *mesh = &from->piece.mesh;
    for (size_t i = 0; i < mesh->surface_count; i++) {
        hand_over_surface(to, &mesh->surfaces[i], from->piece.region.tier);
        if (to->drawn->is_for_engine && from->piece.region.tier == SKINK_NEAR_TIER) {
            expect_marks(to->drawn, &from->piece.region, mesh->surfaces[i].material);
        }
    }
    for (size_t i = 0; i < mesh->light_count; i++) {
        const skink_light_source *light = &mesh->lights[i];
        vector position = {light->position[0], light->position[1], light->position[2]};
        LIST_APPEND(&to->drawn->lamps, (lamp){position, light->level});
    }
    for (size_t i = 0; i < from->unseen.count; i++) {
        LIST_APPEND(&to->drawn->unseen, from->unseen.items[i]);
    }
    release_pages(from->unseen.items, from->unseen.capacity * sizeof *from->unseen.items);
    free(from->unseen.items);
    skink_mesh_free(NULL, mesh);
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

static bool mesh_region(const world_scene_desc *desc, meshing *job, skink_content *content,
                        handover *to, failure *why) {
    const voxel_region *region = job->region;
    if (region->blocks.count == 0) {
        return true;
    }
    job->cull.bounds = voxel_region_bounds(region);
    job->cull.layers = skink_content_layers(content, &(size_t){0});
    job->cull.lamp_range = lamp_range(region, to->drawn);
    skink_map_set_content(region->map, content, NULL);
    map_work work = {region->map, desc->progress, trim_piece, &job->cull};
    bool ok = run_map_jobs(&work, why);
    for (size_t i = 0; i < work.pieces.count; i++) {
        hand_over_piece(to, &work.pieces.items[i]);
    }
    free(work.pieces.items);
    if (to->drawn->is_for_engine) {
        parallel_for(to->drawn->surfaces.count, read_marks_of, &(marking){job, to->drawn});
        describe_nodes(region, job->cull.kinds, content, desc->camera ? &desc->camera->eye : NULL,
                       to->drawn);
    }
    return ok;
}

static bool fill_scene(const world_scene_desc *desc, voxel_region *region, meshing *job,
                       skink_content *content, const entity_list *entities, scene *drawn,
                       failure *why) {
    handover to = start_handover(content, desc->settings, drawn);
    const skink_lod_view *view = &region->shape.tiers.view;
    to.eye = (vector){view->eye[0], view->eye[1], view->eye[2]};
    to.waving_range = view->focal_pixels > 0 ? skink_lod_tier_start(view, 1) : 0;
    lit_map map = {region, content, skink_content_light_table(content),
                   (uint32_t)desc->settings->occlusion_rays};
    bool ok = mesh_region(desc, job, content, &to, why) &&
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
    node_kinds kinds;
    voxel_region region = {0};
    meshing job = {&region, {desc->cull_for, drawn->origin, .kinds = &kinds.dump}};
    skink_map_desc map = {.wants_block = wants_block,
                          .wants_region = wants_region,
                          .user = &job,
                          .shares_origin = true};
    map.near_options.occlusion_rays = (uint32_t)desc->settings->occlusion_rays;
    map.near_options.marks_nodes = map.near_options.untraced = drawn->is_for_engine;
    memcpy(map.space.origin, drawn->origin, sizeof drawn->origin);
    entity_list entities = {0};
    skink_content *content = NULL;
    if (node_kinds_init(desc->nodes, desc->media, &kinds, why) &&
        voxel_region_load(&desc->source, &whole.shape, &job.cull, map, &kinds, whole.progress,
                          &region, why)) {
        entities = choose_entities(desc->entities, desc->nodes, &region, &job.cull, &kinds);
        content = build_game_content(&kinds, desc->media, desc->settings, whole.progress,
                                     &drawn->placeholders, why);
    }
    bool ok = content && fill_scene(&whole, &region, &job, content, &entities, drawn, why);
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
    return ok;
}
