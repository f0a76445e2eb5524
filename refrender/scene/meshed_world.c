#include "scene/meshed_world.h"

#include "scene/game_content.h"

#include <stdlib.h>

// What decides which pieces of a map are meshed.
typedef struct meshing {
    const voxel_region *region;
    culling cull;
} meshing;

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
        move_piece(&made->piece, cull->origin);
        cull_far_triangles(cull, &made->piece.mesh, &made->unseen);
        unseen_list *kept = &made->unseen;
        kept->capacity = kept->count + 1;
        kept->items = or_exit(reallocarray(kept->items, kept->capacity, sizeof *kept->items));
    }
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

static bool mesh_region(const world_scene_desc *desc, const scene *drawn, meshing *job,
                        meshed_world *made, failure *why) {
    const voxel_region *region = &made->region;
    if (region->blocks.count == 0) {
        return true;
    }
    job->cull.bounds = voxel_region_bounds(region);
    job->cull.layers = skink_content_layers(made->content, &(size_t){0});
    job->cull.lamp_range = lamp_range(region, drawn);
    skink_map_set_content(region->map, made->content, NULL);
    map_work work = {region->map, desc->progress, trim_piece, &job->cull};
    bool ok = run_map_jobs(&work, why);
    made->pieces = work.pieces;
    return ok;
}

static void report_nothing(const char *stage, size_t done, size_t total) {
    (void)stage, (void)done, (void)total;
}

bool mesh_world(const world_scene_desc *desc, scene *drawn, meshed_world *made, failure *why) {
    *made = (meshed_world){0};
    progress_report *progress = desc->progress ? desc->progress : report_nothing;
    region_shape shape = desc->shape;
    shape.rules =
        look_of(desc->settings) == LOOK_NATURAL ? SKINK_LOD_RULES_DEFAULT : SKINK_LOD_RULES_GOANNA;
    node_kinds *kinds = &made->kinds;
    meshing job = {&made->region, {desc->cull_for, drawn->origin, .kinds = &kinds->dump}};
    skink_map_desc map = {.wants_block = wants_block, .wants_region = wants_region, .user = &job};
    map.near_options.occlusion_rays = (uint32_t)desc->settings->occlusion_rays;
    map.near_options.marks_nodes = map.near_options.untraced = drawn->is_for_engine;
    if (node_kinds_init(desc->nodes, desc->media, kinds, why) &&
        voxel_region_load(&desc->source, &shape, &job.cull, map, kinds, progress, &made->region,
                          why)) {
        made->entities =
            choose_entities(desc->entities, desc->nodes, &made->region, &job.cull, kinds);
        made->content = build_game_content(kinds, desc->media, desc->settings, progress,
                                           &drawn->placeholders, why);
    }
    return made->content && mesh_region(desc, drawn, &job, made, why);
}

void meshed_world_free(meshed_world *made) {
    for (size_t i = 0; i < made->pieces.count; i++) {
        skink_mesh_free(NULL, &made->pieces.items[i].piece.mesh);
        free(made->pieces.items[i].unseen.items);
    }
    free(made->pieces.items);
    entity_list_free(&made->entities);
    skink_content_free(made->content);
    voxel_region_free(&made->region);
    node_kinds_free(&made->kinds);
    *made = (meshed_world){0};
}
