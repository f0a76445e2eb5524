#include "luanti/minecraft_animation.h"

#include "formats/image_file.h"
#include "formats/image_name.h"
#include "formats/json.h"
#include "formats/json_field.h"
#include "luanti/media.h"
#include "support/files.h"
#include "support/parallel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MCMETA ".mcmeta"

enum {
    MOST_EVEN_FRAMES = 64, // into which frames of unequal lengths are divided
    MOST_PLAYED_FRAMES = 256,
};

typedef struct showing {
    uint32_t frame; // counted along the image's rows
    uint64_t ticks;
} showing;

typedef struct timeline {
    uint32_t width, height; // of a frame
    bool interpolates;
    LIST(showing) showings;
    uint64_t ticks;
} timeline;

// The image whose .mcmeta counts, or NULL.
static const media_file *find_timed_file(const media_folder *pack, const media_file *file) {
    char *mcmeta = format_text("%s" MCMETA, file->path);
    size_t stem = 0;
    bool is_map = skink_kind_of_file(resource_path(file), &stem) != SKINK_IMAGE_ALBEDO;
    const media_file *found = is_file(mcmeta) ? file : NULL;
    if (!found && is_map && pack) {
        char *path = albedo_name(resource_path(file));
        const media_file *albedo = media_find_in_pack(pack, path, SKINK_IMAGE_ALBEDO);
        found = albedo ? find_timed_file(NULL, albedo) : NULL;
        free(path);
    }
    free(mcmeta);
    return found;
}

// A pack of maps alone may keep the .mcmeta of an albedo that it lacks.
char *find_mcmeta(const media_folder *pack, const media_file *file) {
    const media_file *timed = find_timed_file(pack, file);
    char *albedo = albedo_name(file->path);
    char *found = format_text("%s" MCMETA, timed ? timed->path : albedo);
    free(albedo);
    if (!timed && !(pack && is_file(found))) {
        free(found);
        return NULL;
    }
    return found;
}

static void show(timeline *line, uint32_t frame, double ticks) {
    LIST_APPEND(&line->showings, (showing){frame, (uint64_t)ticks});
    line->ticks += (uint64_t)ticks;
}

// A stated size is in the pixels of the image that the .mcmeta is for.
static double scale_of(const media_file *timed, const media_file *file, const skink_image *image) {
    skink_image own = {0};
    bool differs =
        timed && timed != file && image_read_file(timed->path, IMAGE_AS_DATA, &own, &(failure){0});
    double scale = differs ? (double)image->width / own.width : 1;
    skink_image_free(NULL, &own);
    return scale;
}

// A frame is square unless a size is stated. One that does not divide the image is passed over.
static void read_frame_size(json_field animation, const media_file *timed, const media_file *file,
                            const skink_image *image, timeline *line) {
    json_field width = field_member(animation, "width");
    json_field height = field_member(animation, "height");
    line->width = line->height = image->width < image->height ? image->width : image->height;
    if (width.value || height.value) {
        double scale = scale_of(timed, file, image);
        double across = width.value ? scale * read_whole(width, 1, 1, INT32_MAX) : image->width;
        double down = height.value ? scale * read_whole(height, 1, 1, INT32_MAX) : image->height;
        if (fmin(across, down) >= 1 && fmod(image->width, across) == 0 &&
            fmod(image->height, down) == 0) {
            line->width = (uint32_t)across;
            line->height = (uint32_t)down;
        }
    }
}

// As in Minecraft, a frame that the image lacks is left out.
static void read_timeline(json_field animation, const skink_image *image, timeline *line) {
    line->interpolates = read_switch(field_member(animation, "interpolate"), false);
    uint32_t count = image->width / line->width * (image->height / line->height);
    double usual = read_number(field_member(animation, "frametime"), 1, 1, INT32_MAX);
    json_field frames = field_member(animation, "frames");
    list_size(frames);
    FOR_EACH_FIELD(entry, frames) {
        bool is_timed = cJSON_IsObject(entry.value);
        json_field index = is_timed ? required(field_member(entry, "index")) : entry;
        uint32_t frame = (uint32_t)read_whole(index, 0, 0, INT32_MAX);
        if (frame < count) {
            show(line, frame,
                 is_timed ? read_number(field_member(entry, "time"), usual, 1, INT32_MAX) : usual);
        }
    }
    bool is_listed = line->showings.count > 0;
    for (uint32_t frame = 0; !is_listed && frame < count; frame++) {
        show(line, frame, usual);
    }
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

static uint32_t even_frames(const timeline *line) {
    uint64_t step = line->ticks;
    for (size_t i = 0; i < line->showings.count; i++) {
        step = common_divisor(step, line->showings.items[i].ticks);
    }
    uint64_t most =
        line->showings.count > MOST_EVEN_FRAMES ? line->showings.count : MOST_EVEN_FRAMES;
    most = most < MOST_PLAYED_FRAMES ? most : MOST_PLAYED_FRAMES;
    return (uint32_t)(step > 0 && line->ticks / step < most ? line->ticks / step : most);
}

static const uint8_t *row_of(const timeline *line, const skink_image *image, size_t shown,
                             size_t y) {
    size_t frame = line->showings.items[shown < line->showings.count ? shown : 0].frame;
    size_t columns = image->width / line->width;
    return &image->rgba[((frame / columns * line->height + y) * image->width +
                         frame % columns * line->width) *
                        SKINK_PIXEL_BYTES];
}

// An `_s` is never blended, as a value between two of its codes means a third material.
static void draw_frame(const timeline *line, const skink_image *image, double tick, bool blends,
                       uint8_t *out) {
    size_t shown = 0;
    for (; shown + 1 < line->showings.count && tick >= (double)line->showings.items[shown].ticks;
         shown++) {
        tick -= (double)line->showings.items[shown].ticks;
    }
    double share = blends ? tick / (double)line->showings.items[shown].ticks : 0;
    for (size_t y = 0; y < line->height; y++) {
        const uint8_t *from = row_of(line, image, shown, y);
        const uint8_t *to = row_of(line, image, shown + 1, y);
        for (size_t i = 0; i < (size_t)line->width * SKINK_PIXEL_BYTES; i++) {
            *out++ = (uint8_t)(from[i] + (to[i] - from[i]) * share + 0.5);
        }
    }
}

static bool play(const timeline *line, const char *path, uint32_t frames, skink_image *image,
                 failure *why) {
    uint32_t room = (image->height > TALLEST_STRIP ? image->height : TALLEST_STRIP) / line->height;
    frames = frames > 0 ? frames : even_frames(line);
    frames = frames < room ? frames : room;
    size_t frame_bytes = (size_t)line->width * line->height * SKINK_PIXEL_BYTES;
    wait_if_large(frames * frame_bytes);
    skink_image strip;
    skink_error error;
    if (skink_image_create(NULL, line->width, line->height * frames, &strip, &error) != SKINK_OK) {
        return FAIL(why, "%s", error.message);
    }
    size_t stem = 0;
    bool blends = line->interpolates && skink_kind_of_file(path, &stem) != SKINK_IMAGE_SPECULAR;
    for (uint32_t i = 0; i < frames; i++) {
        draw_frame(line, image, (double)line->ticks * i / frames, blends,
                   &strip.rgba[i * frame_bytes]);
    }
    skink_image_free(NULL, image);
    *image = strip;
    return true;
}

static bool play_mcmeta(const char *mcmeta, const media_folder *pack, const media_file *file,
                        uint32_t frames, skink_image *image, failure *why) {
    cJSON *document = json_read_file(mcmeta, why);
    arena memory = {0};
    json_reader reader = {&memory, why};
    json_field animation = field_member((json_field){document, &reader}, "animation");
    timeline line = {0};
    if (animation.value || (document && image->height % image->width == 0)) {
        read_frame_size(animation, find_timed_file(pack, file), file, image, &line);
        read_timeline(animation, image, &line);
    }
    bool is_still =
        line.showings.count == 0 || (line.width == image->width && line.height == image->height);
    bool ok = document &&
              ((!reader.failed && (is_still || play(&line, file->path, frames, image, why))) ||
               FAIL_WITHIN(why, "%s", mcmeta));
    free(line.showings.items);
    arena_free(&memory);
    cJSON_Delete(document);
    return ok;
}

bool play_as_minecraft(const media_folder *pack, const media_file *file, uint32_t frames,
                       skink_image *image, failure *why) {
    char *mcmeta = find_mcmeta(pack, file);
    bool ok = !mcmeta || play_mcmeta(mcmeta, pack, file, frames, image, why);
    free(mcmeta);
    return ok;
}
