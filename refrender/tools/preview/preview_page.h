// Textures on a page, where their light moves.
#ifndef TOOLS_PREVIEW_PREVIEW_PAGE_H
#define TOOLS_PREVIEW_PREVIEW_PAGE_H

#include "formats/page.h"
#include "tools/preview/studio.h"

void put_figure(page *made, const skink_image *image, const char *class_name, const char *caption);

// `when` goes before each caption.
bool put_views(page *made, frame_renderer *renderer, const preview_request *request,
               const char *when, failure *why);

#endif
