#include "formats/exr.h"

#include "formats/image_file.h"

#include <stdlib.h>
#include <string.h>
#include <tinyexr.h>

const output_kind exr_output = {"an OpenEXR file of Skink's", PICTURE_SOFTWARE};

static int by_name(const void *a, const void *b) {
    return strcmp(((const exr_channel *)a)->name, ((const exr_channel *)b)->name);
}

static float *packed_values(const exr_channel *channel, size_t pixels, arena *memory) {
    float *values = arena_allocate(memory, pixels, sizeof *values);
    for (size_t i = 0; i < pixels; i++) {
        values[i] = channel->values[i * channel->stride];
    }
    return values;
}

// The format wants its channels in the order of their names.
static size_t encode(const exr_image *image, unsigned char **bytes, const char **error) {
    arena memory = {0};
    size_t count = image->channel_count;
    exr_channel *sorted = arena_allocate(&memory, count, sizeof *sorted);
    qsort(memcpy(sorted, image->channels, count * sizeof *sorted), count, sizeof *sorted, by_name);
    EXRAttribute software = {"software", "string", (unsigned char *)PICTURE_SOFTWARE,
                             (int)strlen(PICTURE_SOFTWARE)};
    EXRHeader header = {.num_custom_attributes = 1,
                        .custom_attributes = &software,
                        .channels = arena_allocate(&memory, count, sizeof *header.channels),
                        .pixel_types = arena_allocate(&memory, count, sizeof(int)),
                        .num_channels = (int)count,
                        .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP};
    header.requested_pixel_types = header.pixel_types;
    EXRImage whole = {.images = arena_allocate(&memory, count, sizeof *whole.images),
                      .width = (int)image->width,
                      .height = (int)image->height,
                      .num_channels = (int)count};
    for (size_t i = 0; i < count; i++) {
        strncpy(header.channels[i].name, sorted[i].name, sizeof header.channels[i].name - 1);
        header.pixel_types[i] = TINYEXR_PIXELTYPE_FLOAT;
        whole.images[i] = (unsigned char *)packed_values(
            &sorted[i], (size_t)image->width * image->height, &memory);
    }
    size_t size = SaveEXRImageToMemory(&whole, &header, bytes, error);
    arena_free(&memory);
    return size;
}

bool exr_stage_file(output_set *set, const char *path, const exr_image *image, failure *why) {
    unsigned char *bytes = NULL;
    const char *error = NULL;
    size_t size = encode(image, &bytes, &error);
    bool ok = size > 0 ? stage_output(set, path, &exr_output, bytes, size, why)
                       : FAIL(why, "%s: %s", path, error ? error : "it cannot be encoded");
    FreeEXRErrorMessage(error);
    free(bytes);
    return ok;
}
