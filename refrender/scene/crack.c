#include "scene/crack.h"

#include "luanti/composer.h"
#include "scene/voxel_region.h"

#include <sys/param.h>

#define CRACK_IMAGE "crack_anylength.png" // square frames, from the top down

static bool add_crack_layer(double progress, media_library *media, scene *drawn, failure *why) {
    skink_composer *composer = composer_open(media, NULL, why);
    const skink_texture *strip =
        composer ? compose_texture(composer, CRACK_IMAGE, SKINK_COMPOSE_NO_COMPANIONS, why) : NULL;
    skink_layer layer;
    skink_error error;
    bool ok = strip != NULL;
    if (ok) {
        skink_image frame = *strip->albedo;
        uint32_t count = MAX(frame.height / frame.width, 1);
        frame.height /= count;
        frame.rgba += (size_t)MIN((uint32_t)(progress * count), count - 1) * frame.width *
                      frame.height * SKINK_PIXEL_BYTES;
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
    const held_block *held = voxel_region_find(map->region, block_of_node(at));
    skink_neighbourhood around = voxel_region_around(map->region, block_of_node(at));
    skink_mesh mesh = {0};
    bool ok = !held || held->tier != SKINK_NEAR_TIER ||
              mesh_one_node(map, &around, at, to->drawn->origin, &mesh, why);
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
