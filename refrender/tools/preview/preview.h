// One texture on a cube under several lights, beside each of its decoded channels and over its
// other views.
#ifndef TOOLS_PREVIEW_PREVIEW_H
#define TOOLS_PREVIEW_PREVIEW_H

#include "tools/preview/studio.h"

// `before` may be NULL; its views go under the others. Release the picture with
// skink_image_free(NULL, picture), even on failure.
bool draw_preview(frame_renderer *renderer, const preview_request *request,
                  const preview_request *before, skink_image *picture, failure *why);

#endif
