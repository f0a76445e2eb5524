#include "formats/image_file.h"

#include "formats/image_name.h"
#include "formats/own_picture.h"

#include <stdlib.h>
#include <string.h>

static bool is_as_encoded(const char *bytes, size_t size, png_effort effort) {
    skink_image image = {0};
    if (image_decode(NULL, bytes, size, IMAGE_AS_DATA, &image, &(skink_error){0}) != SKINK_OK) {
        return false;
    }
    size_t own_size = 0;
    uint8_t *own = png_encode(&image, effort, &own_size);
    bool is_same = own_size == size && memcmp(own, bytes, size) == 0;
    free(own);
    skink_image_free(NULL, &image);
    return is_same;
}

static bool is_untouched_companion(const char *bytes, size_t size) {
    return is_as_encoded(bytes, size, PNG_COMPANION);
}

// A golden's layout is one that other programs use too, so only its very bytes tell.
static bool is_frame(const char *bytes, size_t size) {
    return (is_untouched_picture(bytes, size) &&
            !memmem(bytes, size, PICTURE_SOFTWARE, strlen(PICTURE_SOFTWARE))) ||
           is_as_encoded(bytes, size, PNG_SMALL);
}

const output_kind companion_output = {"a companion as 'skink compose' left it",
                                      .matches = is_untouched_companion};
const output_kind frame_output = {"a picture that Skink wrote", .matches = is_frame};
const output_kind picture_output = {"a picture that Skink wrote", .matches = is_untouched_picture,
                                    .is_placed_by_user = true};

bool png_stage_file(output_set *set, const char *path, const skink_image *image, png_effort effort,
                    failure *why) {
    size_t size = 0;
    uint8_t *file = png_encode(image, effort, &size);
    const output_kind *kind = effort == PNG_PICTURE     ? &picture_output
                              : effort == PNG_COMPANION ? &companion_output
                                                        : &frame_output;
    bool ok = stage_output(set, path, kind, file, size, why);
    free(file);
    return ok;
}

bool png_write_file(const char *path, const skink_image *image, png_effort effort, failure *why) {
    output_set set = {0};
    return end_outputs(&set, png_stage_file(&set, path, image, effort, why), why);
}

bool check_picture_path(const char *path, failure *why) {
    const char *dot = strrchr(path, '.');
    if (dot && (is_image_name(path) || strcasecmp(dot, ".exr") == 0) &&
        strcasecmp(dot, ".png") != 0) {
        return FAIL(why, "%s: only PNG files are written", path);
    }
    return check_output(path, &picture_output, why);
}
