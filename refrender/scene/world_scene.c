#include "scene/world_scene.h"

#include "scene/engine_nodes.h"
#include "scene/immersion.h"
#include "support/parallel.h"

#include <stdlib.h>

static void expect_marks(scene *drawn, const skink_lod_region *block, skink_material material) {
    scene_surface *surface = &drawn->surfaces.items[drawn->surfaces.count - 1];
    grid_point first = nodes_of_region(block).min;
    surface->nodes =
        (surface_nodes){allocate(surface->mesh.vertex_count, sizeof(node_mark)),
                        to_mesh_space((vector){first.x, first.y, first.z}, drawn->origin),
                        material.wave, material.is_overlay};
}

typedef struct marking {
    const meshed_world *made;
    scene *drawn;
} marking;

static void read_marks_of(void *context, size_t index) {
    const marking *all = context;
    scene_surface *surface = &all->drawn->surfaces.items[index];
    if (surface->nodes.marks) {
        read_node_marks(&all->made->region, &all->made->kinds.dump, all->drawn->origin, surface);
    }
}

static void hand_over_piece(handover *to, made_piece *from) {
    move_piece(&from->piece, to->drawn->origin);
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
    from->unseen = (unseen_list){0};
    skink_mesh_free(NULL, mesh);
}

static void hand_over_copy(handover *to, const skink_piece *piece) {
    made_piece copy = {*piece};
    copy.piece.mesh = (skink_mesh){0};
    or_exit(skink_mesh_add(NULL, &piece->mesh, &copy.piece.mesh, NULL) == SKINK_OK ? &copy : NULL);
    hand_over_piece(to, &copy);
}

static void hand_over_world(handover *to, meshed_world *made, bool keeps_meshes,
                            const vector *eye) {
    for (size_t i = 0; i < made->pieces.count; i++) {
        if (keeps_meshes) {
            hand_over_copy(to, &made->pieces.items[i].piece);
        } else {
            hand_over_piece(to, &made->pieces.items[i]);
        }
    }
    if (to->drawn->is_for_engine && made->region.blocks.count > 0) {
        parallel_for(to->drawn->surfaces.count, read_marks_of, &(marking){made, to->drawn});
        describe_nodes(&made->region, &made->kinds.dump, made->content, eye, to->drawn);
    }
}

lit_map lit_map_of(const meshed_world *made, const settings *values) {
    return made->content
               ? (lit_map){&made->region, made->content, skink_content_light_table(made->content),
                           (uint32_t)values->occlusion_rays}
               : (lit_map){0};
}

bool place_world(const world_scene_desc *desc, meshed_world *made, bool keeps_meshes, scene *drawn,
                 failure *why) {
    drawn->clock_seconds = desc->clock_seconds;
    handover to = start_handover(made->content, desc->settings, drawn);
    const skink_lod_view *view = &made->region.shape.tiers.view;
    to.eye = (vector){view->eye[0], view->eye[1], view->eye[2]};
    to.waving_range = view->focal_pixels > 0 ? skink_lod_tier_start(view, 1) : 0;
    hand_over_world(&to, made, keeps_meshes, desc->camera ? &desc->camera->eye : NULL);
    lit_map map = lit_map_of(made, desc->settings);
    bool ok = (!desc->crack || add_crack(desc->crack, &map, desc->media, &to, why)) &&
              add_stored_entities(&made->entities, desc->camera, &map, desc->media, &to, why);
    free(to.scene_layers);
    if (ok && desc->camera) {
        drawn->immersion =
            immersion_at(&made->region, &made->kinds, made->content, desc->camera->eye);
    }
    return ok;
}

bool add_world_to_scene(const world_scene_desc *desc, scene *drawn, failure *why) {
    meshed_world made;
    bool ok = mesh_world(desc, drawn, &made, why) && place_world(desc, &made, false, drawn, why);
    meshed_world_free(&made);
    return ok;
}
