#include "render/planes.h"

#include "formats/exr.h"
#include "scene/shader_types.h"

#include <stdlib.h>
#include <string.h>

drawn_frame make_frame(uint32_t width, uint32_t height, plane_set planes) {
#define SKY_VALUE(name, channels, sky) (float)(sky),
    static const float in_sky[] = {ALL_PLANES(SKY_VALUE)};
#undef SKY_VALUE
    size_t pixels = (size_t)width * height;
    drawn_frame made = {{width, height, allocate(pixels, SKINK_PIXEL_BYTES)}};
    for (plane_kind kind = 0; kind < PLANE_COUNT; kind++) {
        size_t count = planes >> kind & 1 ? pixels * plane_size(kind) : 0;
        made.planes[kind] = count ? allocate(count, sizeof(float)) : NULL;
        for (size_t i = 0; in_sky[kind] != 0 && i < count; i++) {
            made.planes[kind][i] = in_sky[kind];
        }
    }
    return made;
}

bool has_surface_planes(const drawn_frame *drawn) {
    bool has = false;
    for (plane_kind kind = PLANE_radiance + 1; kind < PLANE_COUNT; kind++) {
        has |= drawn->planes[kind] != NULL;
    }
    return has;
}

void keep_planes(drawn_frame *drawn, plane_set planes) {
    for (plane_kind kind = 0; kind < PLANE_COUNT; kind++) {
        if (!(planes >> kind & 1)) {
            free(drawn->planes[kind]);
            drawn->planes[kind] = NULL;
        }
    }
}

void frame_free(drawn_frame *drawn) {
    skink_image_free(NULL, &drawn->image);
    keep_planes(drawn, 0);
}

void store_row(drawn_frame *drawn, uint32_t y, const uint32_t *pixels, bool keeps_alpha) {
    size_t width = drawn->image.width;
    uint8_t *rgba = &drawn->image.rgba[y * width * SKINK_PIXEL_BYTES];
    uint32_t common = OPAQUE_PIXEL;
    for (size_t x = 0; x < width; x++) {
        common &= pixels[x];
    }
    for (size_t x = 0; x < width; x++) {
        uint32_t held = 0;
        memcpy(&held, &rgba[x * SKINK_PIXEL_BYTES], sizeof held);
        held = (pixels[x] & ~OPAQUE_PIXEL) | (keeps_alpha ? held & OPAQUE_PIXEL : OPAQUE_PIXEL);
        memcpy(&rgba[x * SKINK_PIXEL_BYTES], &held, sizeof held);
    }
    for (uint32_t x = 0; common != OPAQUE_PIXEL && x < width; x++) {
        if (pixels[x] < OPAQUE_PIXEL && drawn->not_finite.count++ == 0) {
            drawn->not_finite.x = x;
            drawn->not_finite.y = y;
        }
    }
}

char *planes_path_for(const char *png_path) {
    const char *dot = strrchr(basename(png_path), '.');
    return format_text("%.*s.exr", (int)(dot ? (size_t)(dot - png_path) : strlen(png_path)),
                       png_path);
}

bool stage_planes(output_set *set, const char *path, const drawn_frame *drawn, failure *why) {
    arena text = {0};
    LIST(exr_channel) channels = {0};
    for (plane_kind kind = 0; kind < PLANE_COUNT; kind++) {
        uint32_t size = plane_size(kind);
        for (uint32_t i = 0; i < size; i++) {
            char *name = size == 1
                             ? format_text("%s", plane_name(kind))
                             : format_text("%s.%c", plane_name(kind), plane_channels(kind)[i]);
            LIST_APPEND(&channels,
                        (exr_channel){arena_adopt(&text, name), &drawn->planes[kind][i], size});
        }
    }
    exr_image image = {drawn->image.width, drawn->image.height, channels.items, channels.count};
    bool ok = exr_stage_file(set, path, &image, why);
    free(channels.items);
    arena_free(&text);
    return ok;
}
