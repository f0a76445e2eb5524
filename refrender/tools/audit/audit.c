#include "tools/audit/audit.h"

#include "formats/image_file.h"
#include "scene/game_content.h"
#include "support/parallel.h"
#include "support/stages.h"
#include "tools/audit/node_record.h"
#include "tools/audit/swatch_sheet.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SWATCH_FOLDER "swatches"

enum {
    NAME_BYTES_IN_FILE = 80,
    COLOUR_CHANNELS = 3,
    COLOUR_STEPS_A_LEVEL = 100,
    BATCH_NODES = 4 * SHEET_SWATCHES, // whose textures are in memory together
};

typedef struct audit {
    const audit_request *request;
    node_kinds kinds;
    swatch_maker *maker;
    node_recorder recorder;
    // The sheet in hand.
    const char *const *names;
    swatch swatches[SHEET_SWATCHES];
    cJSON *records[SHEET_SWATCHES];
    failure unsaved[SHEET_SWATCHES];
} audit;

// The digest keeps apart the names that are left alike, on a disk that ignores case too.
static char *swatch_file_of(const char *name) {
    struct sha256_ctx hash;
    char digits[SWATCH_LOOK_BYTES];
    sha256_init(&hash);
    sha256_update(&hash, strlen(name), (const uint8_t *)name);
    short_digest(&hash, digits);
    char plain[NAME_BYTES_IN_FILE + 1] = {0};
    for (size_t i = 0; i < NAME_BYTES_IN_FILE && name[i]; i++) {
        plain[i] = isalnum((unsigned char)name[i]) ? name[i] : (char)'_';
    }
    return format_text(SWATCH_FOLDER "/%s-%s.png", plain, digits);
}

static cJSON *mean_colour(const skink_image *picture) {
    size_t count = (size_t)picture->width * picture->height;
    double mean[COLOUR_CHANNELS];
    for (size_t channel = 0; channel < COLOUR_CHANNELS; channel++) {
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++) {
            sum += picture->rgba[i * SKINK_PIXEL_BYTES + channel];
        }
        mean[channel] =
            round((double)sum * COLOUR_STEPS_A_LEVEL / (double)count) / COLOUR_STEPS_A_LEVEL;
    }
    return cJSON_CreateDoubleArray(mean, COLOUR_CHANNELS);
}

static void save_swatch(void *context, size_t index) {
    audit *job = context;
    const skink_image *picture = &job->swatches[index].picture;
    job->unsaved[index].status = EXIT_GOOD;
    if (!picture->rgba) {
        return;
    }
    char *file = swatch_file_of(job->names[index]);
    char *path = format_text("%s/%s", job->request->out, file);
    png_stage_file(job->request->files, path, picture, PNG_QUICK, &job->unsaved[index]);
    cJSON_ReplaceItemInObjectCaseSensitive(job->records[index], "swatch", cJSON_CreateString(file));
    cJSON_ReplaceItemInObjectCaseSensitive(job->records[index], "colour", mean_colour(picture));
    free(path);
    free(file);
}

static bool audit_sheet(audit *job, size_t count, cJSON *records, failure *why) {
    enter_stage(STAGE_SCENE);
    for (size_t i = 0; i < count; i++) {
        failure cause;
        bool is_meshed =
            make_swatch(job->maker, kind_of(&job->kinds, job->names[i]), &job->swatches[i], &cause);
        job->records[i] = record_node(&job->recorder, &job->swatches[i]);
        if (!is_meshed) {
            record_problem(job->records[i], "not_meshed", job->names[i], cause.message);
        }
        cJSON_AddItemToObject(records, job->names[i], job->records[i]);
    }
    bool ok = draw_swatches(job->request->renderer, job->recorder.content, job->request->settings,
                            job->swatches, count, why);
    enter_stage("writing");
    parallel_for(count, save_swatch, job);
    for (size_t i = 0; i < count; i++) {
        ok =
            ok && (job->unsaved[i].status == EXIT_GOOD || FAIL(why, "%s", job->unsaved[i].message));
        swatch_free(&job->swatches[i]);
    }
    return ok;
}

static skink_content *prepare(audit *job, const char *const *names, size_t count, failure *why) {
    name_table_free(&job->kinds.needed);
    kind_of(&job->kinds, "air");
    for (size_t i = 0; i < count; i++) {
        uint16_t kind = kind_of(&job->kinds, names[i]);
        const char *source = job->kinds.dump.nodes.items[kind].liquid_source;
        if (source && node_dump_find(&job->kinds.dump, source)) {
            kind_of(&job->kinds, source); // it stands beside a flowing liquid's swatch
        }
    }
    return build_game_content(&job->kinds, job->request->media, job->request->settings,
                              show_progress, NULL, why);
}

static bool audit_batch(audit *job, size_t first, size_t end, cJSON *records, failure *why) {
    const name_table *all = job->request->names;
    enter_stage(STAGE_SCENE);
    skink_content *content = prepare(job, &all->names.items[first], end - first, why);
    job->maker = content ? swatch_maker_open(&job->kinds, content, why) : NULL;
    job->recorder.content = content;
    bool ok = job->maker != NULL;
    for (size_t done = first; ok && done < end; done += SHEET_SWATCHES) {
        show_progress("swatches", done, all->names.count);
        job->names = &all->names.items[done];
        ok = audit_sheet(job, end - done < SHEET_SWATCHES ? end - done : SHEET_SWATCHES, records,
                         why);
    }
    swatch_maker_close(job->maker);
    skink_content_free(content);
    media_forget_images(job->request->media);
    return ok;
}

bool audit_nodes(const audit_request *request, cJSON *records, failure *why) {
    audit *job = allocate(1, sizeof *job);
    job->request = request;
    job->recorder = (node_recorder){&job->kinds, .media = request->media};
    bool ok = node_kinds_init(request->game, request->media, &job->kinds, why);
    size_t total = request->names->names.count;
    for (size_t first = 0; ok && first < total; first += BATCH_NODES) {
        ok = audit_batch(job, first, total - first < BATCH_NODES ? total : first + BATCH_NODES,
                         records, why);
    }
    end_progress();
    node_recorder_free(&job->recorder);
    node_kinds_free(&job->kinds);
    free(job);
    return ok;
}
