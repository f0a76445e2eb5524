#include "gate/review.h"

#include "gate/image_diff.h"
#include "gate/manifest.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

static void absorb_json(struct sha256_ctx *hash, const cJSON *document) {
    char *text = or_exit(cJSON_PrintUnformatted(document));
    sha256_update(hash, strlen(text), (const uint8_t *)text);
    cJSON_free(text);
}

hex_digest fingerprint_run(const fixture_run *run) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    cJSON *manifest = make_manifest(run);
    absorb_json(&hash, manifest);
    cJSON_Delete(manifest);
    absorb_json(&hash, run->numbers);
    for (size_t i = 0; i < run->plan->fixture->frames.count; i++) {
        const skink_image *image = &run->drawing.frames[i].image;
        sha256_update(&hash, (size_t)image->width * image->height * SKINK_PIXEL_BYTES, image->rgba);
    }
    return finish_digest(&hash);
}

static bool check_shown_frame(const fixture_run *run, size_t frame, void *folder, failure *why) {
    const skink_image *drawn = &run->drawing.frames[frame].image;
    char *path = frame_path(run, frame, folder);
    skink_image shown = {0};
    bool ok = image_read_file(path, IMAGE_AS_DATA, &shown, why) &&
              ((have_one_size(&shown, drawn) && find_changes(&shown, drawn).count == 0) ||
               FAIL(why, "it no longer draws %s", path));
    skink_image_free(NULL, &shown);
    free(path);
    return ok;
}

static bool check_shown_numbers(const fixture_run *run, const char *folder, failure *why) {
    char *path = join_path(folder, NUMBERS_FILE);
    cJSON *shown = json_read_file(path, why);
    bool ok =
        shown && (same_numbers(shown, run->numbers) || FAIL(why, "it no longer gives %s", path));
    cJSON_Delete(shown);
    free(path);
    return ok;
}

// A result of version 0.1.0 has no fingerprint, and rests on the files alone.
bool check_reviewed(const fixture_run *run, const cJSON *entry, const char *out, failure *why) {
    const fixture *source = run->plan->fixture;
    const char *fingerprint = json_text_at(entry, "fingerprint");
    size_t frames = (size_t)cJSON_GetArraySize(cJSON_GetObjectItemCaseSensitive(entry, "frames"));
    char *folder = join_path(out, source->name);
    bool ok = (frames == source->frames.count || FAIL(why, "it has other frames now")) &&
              for_each_frame(run, check_shown_frame, folder, why) &&
              check_shown_numbers(run, folder, why) &&
              (!fingerprint || strcmp(fingerprint, fingerprint_run(run).text) == 0 ||
               FAIL(why, "its frames, media, shaders or settings are not the check's"));
    free(folder);
    return ok;
}
