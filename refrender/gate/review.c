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
        deep_image frame = frame_in_full(&run->drawing, i);
        size_t samples = (size_t)frame.image.width * frame.image.height * SKINK_PIXEL_BYTES;
        sha256_update(&hash, samples, frame.image.rgba);
        if (frame.samples) {
            sha256_update(&hash, samples * sizeof *frame.samples, (const uint8_t *)frame.samples);
        }
    }
    return finish_digest(&hash);
}

static bool check_shown_frame(const fixture_run *run, size_t frame, void *folder, failure *why) {
    const skink_image *drawn = &run->drawing.frames[frame].image;
    char *path = frame_path(run, frame, folder);
    deep_image shown = {0};
    bool ok =
        deep_image_read_file(path, &shown, why) &&
        ((have_one_size(&shown.image, drawn) && find_changes(&shown.image, drawn).count == 0) ||
         FAIL(why, "it no longer %s %s", run->drawing.frames_folder ? "has" : "draws", path));
    deep_image_free(&shown);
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
