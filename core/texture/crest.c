#include "texture/crest.h"

#include "base/error.h"
#include "base/image.h"
#include "skink/entity.h"
#include "texture/alpha.h"
#include "texture/expression/evaluator.h"

#include <inttypes.h>

uint8_t skink_highest_drawn(const skink_image *albedo, const skink_image *map,
                            const skink_pixel_rect *face) {
    uint8_t highest = 0;
    for (uint32_t y = face->y; y < face->y + face->height; y++) {
        uint32_t art_y = (uint32_t)((uint64_t)y * albedo->height / map->height);
        for (uint32_t x = face->x; x < face->x + face->width; x++) {
            uint32_t art_x = (uint32_t)((uint64_t)x * albedo->width / map->width);
            uint8_t height = pixel_at(map, x, y)[ALPHA];
            if (height > highest && is_kept_by_cut_out(pixel_at(albedo, art_x, art_y))) {
                highest = height;
            }
        }
    }
    return highest;
}

// An expression may name one large image thousands of times.
static skink_status raise_crest(skink_media *media, const char *name, uint64_t limit,
                                uint64_t *work, uint8_t *crest, skink_error *error) {
    skink_media_image albedo;
    skink_media_image map;
    skink_status status = skink_find_companion(media, name, SKINK_IMAGE_NORMAL, &map, error);
    if (status == SKINK_OK) {
        status = skink_media_find(media, name, SKINK_IMAGE_ALBEDO, &albedo, error);
    }
    if (status == SKINK_OK && (*work += COST_SCATTERED * pixel_count(map.image)) > limit) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                          "the work is past the limit of %" PRIu64 " pixel operations", limit);
    }
    if (status == SKINK_OK) {
        skink_pixel_rect whole = {0, 0, map.image->width, map.image->height};
        uint8_t highest = skink_highest_drawn(albedo.image, map.image, &whole);
        *crest = highest > *crest ? highest : *crest;
    }
    return status == SKINK_ERROR_MISSING ? SKINK_OK : status;
}

skink_status skink_stack_crest(const skink_host *host, skink_media *media, const char *expression,
                               uint8_t *crest, skink_error *error) {
    *crest = 0;
    tree parsed;
    skink_status status = skink_parse_expression(host, expression, false, &parsed, error);
    if (status != SKINK_OK) {
        return status;
    }
    uint8_t highest = 0;
    uint64_t limit = skink_host_limits(host).working_bytes;
    uint64_t work = 0;
    for (size_t i = 0; i < parsed.step_count && status == SKINK_OK; i++) {
        if (parsed.steps[i].kind == STEP_IMAGE) {
            status = raise_crest(media, parsed.steps[i].name.start, limit, &work, &highest, error);
        }
    }
    skink_free_tree(host, &parsed);
    *crest = status == SKINK_OK ? highest : 0;
    return status;
}
