// Rules on how a companion fits its art.
#include "tools/lint/rules.h"

#include "formats/json.h"
#include "luanti/minecraft_animation.h"
#include "tools/pack/texture_fit.h"

#include <stdlib.h>

static bool is_whole_multiple(const skink_image *large, const skink_image *small) {
    return large->width % small->width == 0 &&
           large->height == small->height * (large->width / small->width);
}

static void check_fit(const skink_image *map, const skink_image *art, bool art_is_packs,
                      const char *file, findings *found) {
    uint32_t map_frames = square_frames(map);
    uint32_t art_frames = square_frames(art);
    skink_image map_frame = *map;
    skink_image art_frame = *art;
    if (map_frames > 0 && art_frames > 0) {
        // A still map serves every frame, and a strip on a game's still art gives its first.
        if (map_frames > 1 && map_frames != art_frames && (art_is_packs || art_frames > 1)) {
            add_finding(found, RULE_STRIP_FRAMES, file, "it has %u frames, and its art %u",
                        map_frames, art_frames);
        }
        map_frame.height = map->width;
        art_frame.height = art->width;
    }
    if (!is_whole_multiple(&map_frame, &art_frame) && !is_whole_multiple(&art_frame, &map_frame)) {
        add_finding(found, RULE_SIZE, file, "%ux%u is no whole multiple of its art's %ux%u",
                    map->width, map->height, art->width, art->height);
    }
}

// NULL for an image without a readable .mcmeta.
static cJSON *read_timing(const media_file *image) {
    char *path = find_mcmeta(NULL, image);
    cJSON *document = path ? json_read_file(path, &(failure){0}) : NULL;
    cJSON *timing = cJSON_DetachItemFromObjectCaseSensitive(document, "animation");
    cJSON_Delete(document);
    free(path);
    return timing;
}

static void check_timing(const loaded_set *loaded, const cJSON *albedo_timing,
                         skink_image_kind kind, findings *found) {
    const media_file *file = loaded->set->files[kind];
    cJSON *timing = square_frames(&loaded->images[kind]) > 1 ? read_timing(file) : NULL;
    bool albedo_reorders = cJSON_HasObjectItem(albedo_timing, "frames");
    if (timing && albedo_timing && !cJSON_Compare(timing, albedo_timing, true)) {
        add_finding(found, RULE_STRIP_FRAMES, file->relative_path,
                    "its .mcmeta plays it otherwise than its albedo's");
    } else if (!timing && albedo_reorders && square_frames(&loaded->images[kind]) > 1) {
        add_finding(found, RULE_STRIP_FRAMES, file->relative_path,
                    "it has no .mcmeta, while its albedo's reorders the frames");
    }
    cJSON_Delete(timing);
}

// Away from nodes an image may be laid out freely, as a logo is. So without their definitions, only
// square art is held to its shape.
static void check_albedo_shape(const loaded_set *loaded, findings *found) {
    const skink_image *albedo = &loaded->images[SKINK_IMAGE_ALBEDO];
    const skink_image *art = &loaded->game_art;
    if (!albedo->rgba || !art->rgba ||
        (loaded->has_nodes ? !loaded->use : art->width != art->height)) {
        return;
    }
    const media_file *file = loaded->set->files[SKINK_IMAGE_ALBEDO];
    char *mcmeta = file->in_minecraft_pack ? find_mcmeta(NULL, file) : NULL;
    bool is_still = loaded->use ? !loaded->use->is_animated : true;
    bool is_squashed = is_still && square_frames(art) == 1 && square_frames(albedo) > 1;
    if (!mcmeta && (is_squashed || !image_fits_art(albedo, art))) {
        add_finding(found, RULE_SHAPE, file->relative_path,
                    "at %ux%u it is stretched over art of %ux%u", albedo->width, albedo->height,
                    art->width, art->height);
    }
    free(mcmeta);
}

// Luanti reads no .mcmeta, so only a Minecraft pack's must be sound.
static void check_mcmeta(const media_file *file, const skink_image *image, findings *found) {
    char *path = image->rgba && file->in_minecraft_pack ? find_mcmeta(NULL, file) : NULL;
    skink_image played = {0};
    failure why;
    if (path && skink_image_copy(NULL, image, &played, NULL) == SKINK_OK &&
        !play_as_minecraft(NULL, file, 1, &played, &why)) {
        add_finding(found, RULE_UNREADABLE, file->relative_path, "%s", why.message);
    }
    skink_image_free(NULL, &played);
    free(path);
}

void check_shapes(const loaded_set *loaded, findings *found) {
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        check_mcmeta(loaded->set->files[kind], &loaded->images[kind], found);
    }
    check_albedo_shape(loaded, found);
    const media_file *albedo = loaded->set->files[SKINK_IMAGE_ALBEDO];
    const skink_image *art = albedo ? &loaded->images[SKINK_IMAGE_ALBEDO] : &loaded->game_art;
    cJSON *albedo_timing = albedo ? read_timing(albedo) : NULL;
    for (skink_image_kind kind = SKINK_IMAGE_NORMAL; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        const media_file *file = loaded->set->files[kind];
        // Minecraft has albedos of its own, for which many packs ship only maps.
        if (file && !albedo && !loaded->set->game_art && !file->in_minecraft_pack) {
            add_finding(found, RULE_NO_ART, file->relative_path, "there is no albedo for it");
        } else if (file && loaded->images[kind].rgba && art->rgba) {
            check_fit(&loaded->images[kind], art, albedo != NULL, file->relative_path, found);
            check_timing(loaded, albedo_timing, kind, found);
        }
    }
    cJSON_Delete(albedo_timing);
}
