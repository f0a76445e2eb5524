#include "scene/crack.h"

#include "luanti/composer.h"
#include "scene/map_jobs.h"
#include "scene/voxel_region.h"

#define CRACK_IMAGE "crack_anylength.png"

static bool add_crack_layer(double progress, media_library *media, scene *drawn, failure *why) {
    skink_composer *composer = composer_open(media, NULL, why);
    const skink_texture *strip =
        composer ? compose_texture(composer, CRACK_IMAGE, SKINK_COMPOSE_NO_COMPANIONS, why) : NULL;
    skink_layer layer;
    skink_error error;
    bool ok = strip != NULL;
    if (ok) {
        skink_image frame = skink_crack_frame(strip->albedo, progress);
        skink_layer_desc desc = {.albedo = &frame, .relief_strength = -1};
        ok = skink_layer_create(NULL, &desc, &layer, &error) == SKINK_OK ||
             FAIL(why, "%s: %s", CRACK_IMAGE, error.message);
    }
    if (ok) {
        LIST_APPEND(&drawn->layers, layer);
    }
    skink_composer_free(composer);
    return ok;
}

bool add_crack(const crack *dug, const lit_map *map, media_library *media, handover *to,
               failure *why) {
    grid_point at = dug->node;
    skink_piece cracked = {0};
    skink_error error;
    bool ok = skink_map_mesh_crack(map->region->map, (int32_t[]){at.x, at.y, at.z}, &cracked,
                                   &error) == SKINK_OK ||
              FAIL(why, "%s", error.message);
    move_piece(&cracked, to->drawn->origin);
    skink_mesh mesh = cracked.mesh;
    ok = ok &&
         (mesh.surface_count > 0 ||
          FAIL(why, "there is no node to crack at %d,%d,%d, or none that shows near the eye", at.x,
               at.y, at.z)) &&
         add_crack_layer(dug->progress, media, to->drawn, why);
    for (size_t i = 0; ok && i < mesh.surface_count; i++) {
        if (!mesh.surfaces[i].material.is_overlay) {
            hand_over_decal(to, &mesh.surfaces[i], to->drawn->layers.count - 1);
        }
    }
    skink_mesh_free(NULL, &mesh);
    return ok;
}
