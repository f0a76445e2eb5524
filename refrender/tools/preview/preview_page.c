#include "tools/preview/preview_page.h"

#include "tools/preview/panels.h"
#include "tools/preview/views.h"

#include <stdlib.h>

void put_figure(page *made, const skink_image *image, const char *class_name, const char *caption) {
    put_html(made, "<figure><div class=\"%s\">", class_name);
    put_image(made, image, "", caption);
    put_html(made, "</div><figcaption>%s</figcaption></figure>\n", caption);
}

bool put_views(page *made, frame_renderer *renderer, const preview_request *request,
               const char *when, failure *why) {
    texture_views views;
    bool ok = draw_views(renderer, request, &views, why);
    skink_image strip = blank_picture(MOVING_FRAMES * MOVING_SIDE, MOVING_SIDE);
    for (uint32_t i = 0; i < MOVING_FRAMES; i++) {
        draw_image(&strip, i * MOVING_SIDE, 0, &views.moving[i]);
    }
    const char *const captions[] = {ROOM_CAPTION, SPHERE_CAPTION, MOVING_CAPTION};
    const skink_image *images[] = {&views.room, &views.sphere, &strip};
    for (size_t i = 0; ok && i < COUNT_OF(images); i++) {
        char *caption = format_text("%s%s", when, captions[i]);
        put_figure(made, images[i], images[i] == &strip ? "moving" : "", caption);
        free(caption);
    }
    free(strip.rgba);
    texture_views_free(&views);
    return ok;
}
