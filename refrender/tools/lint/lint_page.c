#include "tools/lint/lint_page.h"

#include "formats/image_file.h"
#include "formats/image_name.h"
#include "support/files.h"
#include "support/progress.h"
#include "tools/preview/panels.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DRAWN = 200, // findings, of which each adds about 300 kB
    WINDOW_TEXELS = 32,
    TEXEL_PIXELS = 8,
};

typedef struct page_job {
    const media_library *library;
    frame_renderer *renderer;
    const settings *values;
    page made;
} page_job;

static uint32_t window_start(uint32_t centre, uint32_t window, uint32_t side) {
    uint32_t start = centre > window / 2 ? centre - window / 2 : 0;
    return start + window > side ? side - window : start;
}

// The texels about one, enlarged, with a ring round it. A map's alpha is data, so all are opaque.
static skink_image enlarge_about(const skink_image *image, texel_place texel) {
    uint32_t columns = image->width < WINDOW_TEXELS ? image->width : WINDOW_TEXELS;
    uint32_t rows = image->height < WINDOW_TEXELS ? image->height : WINDOW_TEXELS;
    uint32_t left = window_start(texel.x, columns, image->width);
    uint32_t top = window_start(texel.y, rows, image->height);
    skink_image window = blank_picture(columns * TEXEL_PIXELS, rows * TEXEL_PIXELS);
    for (uint32_t y = 0; y < window.height; y++) {
        for (uint32_t x = 0; x < window.width; x++) {
            int across = abs(2 * (int)x + 1 - (2 * (int)(texel.x - left) + 1) * TEXEL_PIXELS);
            int down = abs(2 * (int)y + 1 - (2 * (int)(texel.y - top) + 1) * TEXEL_PIXELS);
            int outside = ((across > down ? across : down) - TEXEL_PIXELS + 1) / 2;
            memcpy(pixel_of(&window, x, y),
                   pixel_of(image, left + x / TEXEL_PIXELS, top + y / TEXEL_PIXELS), 3);
            if (outside == 1 || outside == 2) {
                memset(pixel_of(&window, x, y), outside == 1 ? 0 : UINT8_MAX, 3);
            }
        }
    }
    return window;
}

static void put_texel(page *made, const finding *found, const skink_image *image) {
    texel_place place = found->texel;
    const uint8_t *texel = pixel_of(image, place.x, place.y);
    skink_image window = enlarge_about(image, place);
    char *caption =
        format_text("texel %u, %u of %ux%u is %d %d %d %d", place.x, place.y, image->width,
                    image->height, texel[0], texel[1], texel[2], texel[3]);
    put_figure(made, &window, "", caption);
    free(caption);
    free(window.rgba);
}

// A map for the game's own albedo is drawn on it.
static void add_games_albedo(const page_job *job, const char *path, texture_images *images) {
    char *name = albedo_name(basename(path));
    const media_file *art = media_locate(job->library, &(skink_media_key){name});
    if (art && !images->kinds[SKINK_IMAGE_ALBEDO].rgba) {
        image_read_file(art->path, IMAGE_AS_COLOUR, &images->kinds[SKINK_IMAGE_ALBEDO],
                        &(failure){0});
    }
    free(name);
}

// A texture that cannot be read has its own finding, and no picture.
static bool put_pictures(page_job *job, const finding *found, failure *why) {
    char *path = join_path(media_pack_files(job->library)->root, found->file);
    skink_image image = {0};
    texture_images images = {0};
    bool ok = true;
    if (found->has_texel && image_read_file(path, IMAGE_AS_DATA, &image, why)) {
        put_texel(&job->made, found, &image);
    }
    if (texture_files_read(path, media_sources_of(job->library)->pack_normal_y, &images, why)) {
        add_games_albedo(job, path, &images);
        preview_request request = preview_of_texture(path, &images, job->values);
        ok = put_views(&job->made, job->renderer, &request, "", why);
    }
    texture_images_free(&images);
    skink_image_free(NULL, &image);
    free(path);
    return ok;
}

bool write_lint_page(const media_library *library, const findings *found, frame_renderer *renderer,
                     const settings *values, const char *path, failure *why) {
    page_job job = {library, renderer, values};
    start_page(&job.made, media_sources_of(library)->pack);
    bool ok = true;
    size_t drawn = 0;
    for (size_t i = 0; ok && i < found->list.count; i++) {
        const finding *each = &found->list.items[i];
        const rule_traits *rule = traits_of_rule(each->rule);
        const char *level = severity_name(rule->severity);
        show_progress("drawing", i, found->list.count);
        put_html(&job.made,
                 "<article><h2>%s</h2><p><b class=\"%s\">%s: %s.</b> %s. <small>%s%s</small></p>\n",
                 each->file, level, level, rule->name, each->message, rule->advice,
                 can_be_mended(each) ? " --fix mends it." : "");
        if (is_image_name(each->file) && each->rule != RULE_UNUSED && each->rule != RULE_MISNAMED) {
            ok = ++drawn > MOST_DRAWN || put_pictures(&job, each, why);
            put_html(&job.made, "%s",
                     drawn > MOST_DRAWN ? "Not drawn: the page has its limit of pictures." : "");
        }
        put_html(&job.made, "</article>\n");
    }
    end_progress();
    return end_page(&job.made, path, ok, why);
}
