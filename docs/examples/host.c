#include "host.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

void quit(const char *message) {
    (void)fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

void check(skink_status status, const skink_error *error) {
    if (status != SKINK_OK) {
        quit(error->message);
    }
}

void *grow(void *items, size_t *count, size_t size) {
    char *grown = realloc(items, (*count + 1) * size);
    if (!grown) {
        quit("out of memory");
    }
    memset(grown + (*count)++ * size, 0, size);
    return grown;
}

bool read_packet(FILE *recording, skink_bytes *packet) {
    static uint8_t bytes[1 << 25];
    size_t got = fread(bytes, 1, 4, recording);
    size_t size = (size_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    if (got > 0 && (got < 4 || size > sizeof bytes || fread(bytes, 1, size, recording) < size)) {
        quit("the recording is damaged");
    }
    *packet = (skink_bytes){bytes, size};
    return got > 0;
}

static skink_status inflate_zlib(skink_inflation *job) {
    uLong packed = job->packed.size;
    uLongf unpacked = job->room;
    int result = uncompress2(job->unpacked, &unpacked, job->packed.start, &packed);
    job->packed_size = packed;
    job->unpacked_size = unpacked;
    return result == Z_OK          ? SKINK_OK
           : result == Z_BUF_ERROR ? SKINK_ERROR_LIMIT
                                   : SKINK_ERROR_INPUT;
}

static skink_status inflate_zstd(skink_inflation *job) {
    job->packed_size = ZSTD_findFrameCompressedSize(job->packed.start, job->packed.size);
    if (ZSTD_isError(job->packed_size)) {
        return SKINK_ERROR_INPUT;
    }
    job->unpacked_size =
        ZSTD_decompress(job->unpacked, job->room, job->packed.start, job->packed_size);
    if (ZSTD_getErrorCode(job->unpacked_size) == ZSTD_error_dstSize_tooSmall) {
        return SKINK_ERROR_LIMIT;
    }
    return ZSTD_isError(job->unpacked_size) ? SKINK_ERROR_INPUT : SKINK_OK;
}

skink_status inflate_stream(void *user, skink_inflation *job) {
    (void)user;
    return job->compression == SKINK_COMPRESSION_ZSTD ? inflate_zstd(job) : inflate_zlib(job);
}

// The image is made before anything is unpacked, so that the host's limits refuse a hostile size.
skink_status decode_image(void *user, const skink_host *host, skink_bytes file,
                          skink_image_kind kind, skink_image *image, skink_error *error) {
    (void)user, (void)kind;
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(file.start, (int)file.size, &width, &height, NULL)) {
        return SKINK_ERROR_INPUT;
    }
    skink_status status = skink_image_create(host, (uint32_t)width, (uint32_t)height, image, error);
    if (status != SKINK_OK) {
        return status;
    }
    uint8_t *rgba =
        stbi_load_from_memory(file.start, (int)file.size, &width, &height, NULL, SKINK_PIXEL_BYTES);
    if (!rgba) {
        skink_image_free(host, image);
        return SKINK_ERROR_INPUT;
    }
    memcpy(image->rgba, rgba, (size_t)image->width * image->height * SKINK_PIXEL_BYTES);
    stbi_image_free(rgba);
    return SKINK_OK;
}
