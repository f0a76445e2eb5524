// What an entity's skin takes from the node's tile that it starts with.
#include "skink/entity.h"
#include "texture/depth.h"

// As the tile's own layer finds it. It stays 0 for a tile with no `_n`.
static skink_status depth_of_tile(const skink_host *host, skink_media *media,
                                  const skink_texture_material *tile, double *depth,
                                  skink_error *error) {
    skink_media_image map;
    skink_status status = skink_media_find(media, tile->name, SKINK_IMAGE_NORMAL, &map, error);
    if (status != SKINK_OK) {
        return status == SKINK_ERROR_MISSING ? SKINK_OK : status;
    }
    *depth = map.relief_depth;
    return settle_depth(host, map.image, NULL, tile->material_class, depth, error);
}

skink_status skink_skin_follow_tile(const skink_host *host, skink_media *media,
                                    const skink_texture_material *tile, skink_skin_desc *desc,
                                    skink_error *error) {
    skink_layer_desc *layer = &desc->layer;
    if (layer->material_class == SKINK_CLASS_NONE) {
        layer->material_class = tile->material_class;
    }
    if (layer->emission <= 0) {
        layer->emission = tile->emission;
    }
    if (layer->roughness_floor <= 0) {
        layer->roughness_floor = tile->roughness_floor;
    }
    return layer->relief_depth > 0 ? SKINK_OK
                                   : depth_of_tile(host, media, tile, &layer->relief_depth, error);
}
