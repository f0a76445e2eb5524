// One texture on a cube under several lights, beside each of its decoded channels.
#ifndef TOOLS_PREVIEW_PREVIEW_H
#define TOOLS_PREVIEW_PREVIEW_H

#include "luanti/texture_files.h"
#include "render/renderer.h"

typedef struct preview_request {
    const texture_images *images;
    skink_class material_class;
    uint8_t gem_code;
    const settings *settings;
} preview_request;

// Release the picture with skink_image_free(NULL, picture), even on failure.
bool draw_preview(renderer *drawer, const preview_request *request, skink_image *picture,
                  failure *why);

#endif
