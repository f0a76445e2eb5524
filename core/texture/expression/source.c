#include "base/engine_images.h"
#include "base/mask_name.h"
#include "texture/expression/evaluator.h"

composite skink_stand_in(map_kind kind) {
    static const uint8_t magenta[SKINK_PIXEL_BYTES] = {FULL, 0, FULL, FULL};
    return (composite){kind, borrow(&(skink_image){1, 1, (uint8_t *)magenta})};
}

skink_status skink_find_companion(skink_media *media, const char *name, skink_image_kind kind,
                                  skink_media_image *found, skink_error *error) {
    char part[LONGEST_NAME_BYTES + 1];
    skink_status status = skink_media_find(media, name, kind, found, error);
    return status == SKINK_ERROR_MISSING && name_of_masked_part(name, strlen(name), part)
               ? skink_media_find(media, part, kind, found, error)
               : status;
}

// False if there is no such image, or the pass has failed.
static bool find(evaluator *pass, const char *name, skink_image_kind kind,
                 skink_media_image *found) {
    if (pass->space.status != SKINK_OK) {
        return false;
    }
    skink_status status = (kind == SKINK_IMAGE_ALBEDO ? skink_media_find : skink_find_companion)(
        pass->media, name, kind, found, pass->space.error);
    if (status != SKINK_OK && status != SKINK_ERROR_MISSING) {
        skink_stop(&pass->space, status);
    }
    return status == SKINK_OK;
}

static bool find_companion(evaluator *pass, const char *name, map_kind kind,
                           skink_media_image *found) {
    return find(pass, name, kind == MAP_NORMAL ? SKINK_IMAGE_NORMAL : SKINK_IMAGE_SPECULAR, found);
}

static void survey_companions(evaluator *pass, const char *name, bool is_first) {
    for (map_kind kind = MAP_NORMAL; kind <= MAP_SPECULAR; kind++) {
        skink_media_image found;
        if (find_companion(pass, name, kind, &found)) {
            pass->survey->has_map[kind] = true;
            pass->survey->has_overlay_map[kind] |= !is_first;
        }
    }
}

// Reads the media's pixels even in a rehearsal, since the answer decides which maps are made.
static bool is_invisible(workspace *space, const picture *albedo) {
    skink_spend(space, extent_of(albedo), COST_SIMPLE);
    for (size_t i = 0; i < pixel_count(&albedo->image); i++) {
        if (channel(load_pixel(albedo->image.rgba, i), ALPHA) != 0) {
            return false;
        }
    }
    return true;
}

// A square map beside a strip of square frames is a still, which every frame shares. Where the
// expression is only the strip's name, nothing has to line up with it.
static picture map_over(evaluator *pass, const skink_image *map, extent albedo) {
    picture whole = borrow(map);
    if (pass->tree->step_count > 1 && map->width == map->height &&
        albedo.height % albedo.width == 0) {
        skink_repeat_picture(&pass->space, &whole, 1, albedo.height / albedo.width);
    }
    return whole;
}

static void add_companion(evaluator *pass, const char *name, composite *loaded) {
    skink_media_image found;
    if (!find_companion(pass, name, loaded->kind, &found)) {
        return;
    }
    loaded->map = map_over(pass, found.image, extent_of(&loaded->albedo));
    loaded->relief_depth = found.relief_depth;
    loaded->is_invisible = is_invisible(&pass->space, &loaded->albedo);
    if (loaded->is_invisible && loaded->kind == MAP_NORMAL) {
        loaded->cut = map_over(pass, found.image, extent_of(&loaded->albedo));
    }
}

static composite load(evaluator *pass, const char *name, map_kind kind, bool is_first) {
    composite loaded = {kind};
    skink_media_image found;
    if (!find(pass, name, SKINK_IMAGE_ALBEDO, &found)) {
        return loaded;
    }
    loaded.albedo = borrow(found.image);
    if (kind == MAP_NORMAL || kind == MAP_SPECULAR) {
        add_companion(pass, name, &loaded);
    } else if (pass->survey && pass->survey->wants_companions) {
        survey_companions(pass, name, is_first);
    }
    return loaded;
}

static composite load_or_report(evaluator *pass, const char *name, map_kind kind, bool is_first) {
    composite loaded = load(pass, name, kind, is_first);
    if (is_present(&loaded.albedo)) {
        return loaded;
    }
    if (!pass->options->missing) {
        const char *advice = skink_engine_image_advice(name);
        WORKSPACE_FAIL(&pass->space, SKINK_ERROR_MISSING, "there is no image '%.*s'%s%s",
                       LONGEST_NAME_BYTES, name, advice ? "; " : "", advice ? advice : "");
    } else if (pass->survey && pass->space.status == SKINK_OK) {
        pass->survey->passed_missing_image = true;
        pass->options->missing(pass->options->user, name);
    }
    return loaded;
}

composite skink_load_image(evaluator *pass, const step *named, map_kind kind) {
    composite loaded = load_or_report(pass, named->name.start, kind,
                                      pass->survey && named == pass->survey->first_image);
    return is_present(&loaded.albedo) ? loaded : skink_stand_in(kind);
}

picture skink_load_map(evaluator *pass, const char *name, map_kind kind) {
    skink_media_image found;
    return find_companion(pass, name, kind, &found) ? borrow(found.image) : (picture){0};
}

composite skink_load_crack(evaluator *pass, map_kind kind) {
    return load_or_report(pass, CRACK_STRIP, kind, false);
}

// A few bytes can unpack to a huge image, so the decoder is given only what is left of the limits.
static void decode(evaluator *pass, step *inline_file) {
    workspace *space = &pass->space;
    skink_host host = *space->host;
    uint64_t affordable = (space->limits.working_bytes - space->work) / COST_DECODE + 1;
    host.limits.image_pixels =
        affordable < space->limits.image_pixels ? affordable : space->limits.image_pixels;
    span bytes = inline_file->png.bytes;
    skink_image image = {0};
    skink_status status =
        pass->options->decode(pass->options->user, &host, (const uint8_t *)bytes.start,
                              span_length(bytes), &image, space->error);
    if (status != SKINK_OK) {
        skink_stop(space, status);
        return;
    }
    inline_file->png.image = image;
    skink_hold(space, (extent){image.width, image.height});
    skink_spend(space, (extent){image.width, image.height}, COST_DECODE);
}

composite skink_load_png(evaluator *pass, step *inline_file, map_kind kind) {
    if (!pass->options->decode) {
        WORKSPACE_FAIL(&pass->space, SKINK_ERROR_ARGUMENT,
                       "the composer has no decoder for '[png'");
    } else if (!inline_file->png.image.rgba) {
        decode(pass, inline_file);
    }
    if (pass->space.status != SKINK_OK) {
        return skink_stand_in(kind);
    }
    composite loaded = {kind, borrow(&inline_file->png.image)};
    skink_own_picture(&pass->space, &loaded.albedo); // the result may outlive the tree
    return loaded;
}
