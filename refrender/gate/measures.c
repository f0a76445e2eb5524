#include "gate/measures.h"

#include "gate/highlight.h"
#include "gate/selection.h"
#include "gate/silhouette.h"
#include "support/parallel.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

// Numbers are rounded before they are checked, so that a check can be redone from the file.
#define STEPS_PER_UNIT 1e5

typedef struct measuring {
    const drawing *drawn;
    const fixture_measure *measure;
    const cJSON *group; // the figures of the measures before it
} measuring;

typedef struct region_sums {
    pixel_source source;
    pixel_statistics pixels;
    double clipped;
    double u;
    double v;
    double least_luma;
    double most_luma;
} region_sums;

typedef struct difference_sums {
    pixel_source sources[2];
    double count;
    double changed;
    double total;
    double most;
} difference_sums;

static cJSON *rounded(double value) {
    return or_exit(cJSON_CreateNumber(floor(value * STEPS_PER_UNIT + 0.5) / STEPS_PER_UNIT));
}

static void add_number(cJSON *object, const char *key, double value) {
    cJSON_AddItemToObject(object, key, rounded(value));
}

static void add_to_region(void *context, const selected_pixel *pixel) {
    region_sums *sums = context;
    pixel_value value = read_pixel(&sums->source, pixel->x, pixel->y);
    count_pixel(&sums->pixels, value.colour);
    sums->clipped += value.is_clipped;
    sums->u += pixel->u;
    sums->v += pixel->v;
    sums->least_luma = fmin(sums->least_luma, luma(value.colour));
    sums->most_luma = fmax(sums->most_luma, luma(value.colour));
}

static cJSON *colour_figures(const region_sums *sums) {
    const pixel_statistics *pixels = &sums->pixels;
    cJSON *figures = or_exit(cJSON_CreateObject());
    vector mean = mean_colour(pixels);
    cJSON *rgb = cJSON_AddArrayToObject(figures, "rgb");
    cJSON_AddItemToArray(rgb, rounded(mean.x));
    cJSON_AddItemToArray(rgb, rounded(mean.y));
    cJSON_AddItemToArray(rgb, rounded(mean.z));
    add_number(figures, "luma", luma(mean));
    add_number(figures, "clip", sums->clipped / pixels->count);
    add_number(figures, "sd", luma_deviation(pixels));
    return figures;
}

static bool sum_region(const measuring *job, region_sums *sums, failure *why) {
    *sums = (region_sums){pixels_of_frame(job->drawn, job->measure->frame, job->measure->plane),
                          .least_luma = NAN, .most_luma = NAN};
    return visit_selection(job->drawn, job->measure, add_to_region, sums, why);
}

static cJSON *take_patch(const measuring *job, failure *why) {
    region_sums sums;
    if (!sum_region(job, &sums, why)) {
        return NULL;
    }
    cJSON *figures = colour_figures(&sums);
    if (job->measure->material != NO_MATERIAL) {
        size_t first = job->measure->frame * job->drawn->fixture->materials.count;
        const pixel_statistics *albedo = &job->drawn->albedos[first + job->measure->material];
        add_number(figures, "albedo_sd", luma_deviation(albedo));
        add_number(figures, "albedo_mean", luma(mean_colour(albedo)));
    }
    return figures;
}

static cJSON *take_region(const measuring *job, failure *why) {
    region_sums sums;
    if (!sum_region(job, &sums, why)) {
        return NULL;
    }
    cJSON *figures = colour_figures(&sums);
    add_number(figures, "count", sums.pixels.count);
    add_number(figures, "u", sums.u / sums.pixels.count);
    add_number(figures, "v", sums.v / sums.pixels.count);
    add_number(figures, "min", sums.least_luma);
    add_number(figures, "max", sums.most_luma);
    return figures;
}

static void add_to_difference(void *context, const selected_pixel *pixel) {
    difference_sums *sums = context;
    vector change = minus(read_pixel(&sums->sources[0], pixel->x, pixel->y).colour,
                          read_pixel(&sums->sources[1], pixel->x, pixel->y).colour);
    double largest = fmax(fabs(change.x), fmax(fabs(change.y), fabs(change.z)));
    sums->count++;
    sums->changed += largest > 0;
    sums->total += largest;
    sums->most = fmax(sums->most, largest);
}

static cJSON *take_difference(const measuring *job, failure *why) {
    difference_sums sums = {
        {pixels_of_frame(job->drawn, job->measure->frame, job->measure->plane),
         pixels_of_frame(job->drawn, job->measure->against, job->measure->plane)}};
    if (!visit_selection(job->drawn, job->measure, add_to_difference, &sums, why)) {
        return NULL;
    }
    // Comparing nothing must not pass for finding no change.
    bool compared = sums.count > 0;
    cJSON *figures = or_exit(cJSON_CreateObject());
    add_number(figures, "count", sums.count);
    add_number(figures, "changed", compared ? sums.changed : NAN);
    add_number(figures, "mean", sums.total / sums.count);
    add_number(figures, "max", compared ? sums.most : NAN);
    return figures;
}

typedef struct run_sums {
    selected_pixel last;
    double runs;
    double rows;
} run_sums;

static void add_to_runs(void *context, const selected_pixel *pixel) {
    run_sums *sums = context;
    bool starts_row = sums->rows == 0 || pixel->y != sums->last.y;
    sums->rows += starts_row;
    sums->runs += starts_row || pixel->x != sums->last.x + 1;
    sums->last = *pixel;
}

static cJSON *take_runs(const measuring *job, failure *why) {
    run_sums sums = {0};
    if (!visit_selection(job->drawn, job->measure, add_to_runs, &sums, why)) {
        return NULL;
    }
    cJSON *figures = or_exit(cJSON_CreateObject());
    add_number(figures, "runs", sums.runs);
    add_number(figures, "rows", sums.rows);
    return figures;
}

static cJSON *take_silhouette(const measuring *job, failure *why) {
    double pixels = 0;
    return measure_silhouette(job->drawn, job->measure, &pixels, why) ? rounded(pixels) : NULL;
}

static cJSON *take_highlight(const measuring *job, failure *why) {
    highlight found;
    if (!measure_highlight(job->drawn, job->measure, &found, why)) {
        return NULL;
    }
    cJSON *figures = or_exit(cJSON_CreateObject());
    add_number(figures, "peak", found.peak);
    add_number(figures, "size", found.size);
    add_number(figures, "energy", found.energy);
    add_number(figures, "u", found.u);
    add_number(figures, "v", found.v);
    add_number(figures, "clip", found.clip);
    return figures;
}

static cJSON *take_clipping(const measuring *job, failure *why) {
    (void)why;
    pixel_source source = pixels_of_frame(job->drawn, job->measure->frame, job->measure->plane);
    uint32_t width = job->drawn->fixture->width;
    uint32_t height = job->drawn->fixture->height;
    size_t clipped = 0;
    for (uint32_t y = job->measure->first_row; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            clipped += read_pixel(&source, x, y).is_clipped;
        }
    }
    return rounded((double)clipped / ((double)width * (height - job->measure->first_row)));
}

static bool colour_if_matched(const cJSON *figures, const char *pattern, vector *colour) {
    const cJSON *rgb = cJSON_GetObjectItemCaseSensitive(figures, "rgb");
    if (!cJSON_IsArray(rgb) || fnmatch(pattern, figures->string, 0) != 0) {
        return false;
    }
    const cJSON *red = rgb->child;
    *colour = (vector){red->valuedouble, red->next->valuedouble, red->next->next->valuedouble};
    return true;
}

// "stone/gravel": each name without the parts that stand around the pattern's star.
static char *pair_name(const char *pattern, const char *first, const char *second) {
    const char *star = strchr(pattern, '*');
    bool is_simple = star && !strpbrk(pattern, "?[\\") && !strchr(star + 1, '*');
    int before = is_simple ? (int)(star - pattern) : 0;
    int around = is_simple ? (int)strlen(pattern) - 1 : 0;
    return format_text("%.*s/%.*s", (int)strlen(first) - around, first + before,
                       (int)strlen(second) - around, second + before);
}

// A colour that could not be measured leaves the gap unknown.
static bool is_closer(vector a, vector b, double gap) {
    double distance = length(minus(a, b));
    return isnan(distance) || distance < gap;
}

static cJSON *take_separability(const measuring *job, failure *why) {
    const char *pattern = job->measure->pattern;
    double gap = INFINITY;
    const char *pair[2] = {0};
    vector colours[2];
    for (const cJSON *first = job->group->child; first; first = first->next) {
        bool matches = colour_if_matched(first, pattern, &colours[0]);
        for (const cJSON *second = first->next; matches && second; second = second->next) {
            if (colour_if_matched(second, pattern, &colours[1]) &&
                is_closer(colours[0], colours[1], gap)) {
                gap = length(minus(colours[0], colours[1]));
                pair[0] = first->string;
                pair[1] = second->string;
            }
        }
    }
    if (!pair[0]) {
        describe_failure(why, EXIT_BAD_INPUT,
                         "'%s' matches under two earlier measures of its group", pattern);
        return NULL;
    }
    cJSON *figures = or_exit(cJSON_CreateObject());
    char *name = pair_name(pattern, pair[0], pair[1]);
    add_number(figures, "gap", gap);
    cJSON_AddStringToObject(figures, "pair", name);
    free(name);
    return figures;
}

const measure_kind measure_kinds[] = {
    {"patch", "frame on through at pixels plane", take_patch},
    {"region", "frame on through where plane", take_region},
    {"difference", "frame against on through where plane", take_difference},
    {"clipping", "frame first_row", take_clipping},
    {"separability", "of", take_separability},
    {"runs", "frame on through where plane", take_runs},
    {"silhouette", "frame against on through where plane", take_silhouette},
    {"highlight", "frame on through where plane", take_highlight},
    {NULL},
};

// They are of something else than the face, so no check may pass on them.
static void void_figures(cJSON *figures) {
    if (cJSON_IsNumber(figures)) {
        figures->valuedouble = NAN;
    }
    for (cJSON *item = figures->child; item; item = item->next) {
        void_figures(item);
    }
}

typedef struct taken_measure {
    const drawing *drawn;
    cJSON *figures; // NULL after a failure
    failure why;
} taken_measure;

static void take_measure(taken_measure *taken, size_t index, const cJSON *group) {
    const drawing *drawn = taken->drawn;
    const fixture_measure *measure = &drawn->fixture->measures.items[index];
    bool lacks_plane =
        measure->plane < PLANE_COUNT && !drawn->frames[measure->frame].planes[measure->plane];
    taken->figures = lacks_plane
                         ? or_exit(cJSON_CreateNull())
                         : measure->kind->take(&(measuring){drawn, measure, group}, &taken->why);
    if (taken->figures && drawn->obstacles[index]) {
        void_figures(taken->figures);
    }
}

// One with a pattern reads the measures before it, and waits for its turn.
static void take_if_independent(void *all, size_t index) {
    taken_measure *taken = (taken_measure *)all + index;
    if (!taken->drawn->fixture->measures.items[index].pattern) {
        take_measure(taken, index, NULL);
    }
}

static bool add_measure(taken_measure *taken, size_t index, cJSON *numbers, failure *why) {
    const fixture_measure *measure = &taken->drawn->fixture->measures.items[index];
    cJSON *group =
        measure->group ? cJSON_GetObjectItemCaseSensitive(numbers, measure->group) : numbers;
    group = group ? group : or_exit(cJSON_AddObjectToObject(numbers, measure->group));
    if (!cJSON_IsObject(group) || cJSON_GetObjectItemCaseSensitive(group, measure->name)) {
        return FAIL(why, "another measure or group has its name");
    }
    if (measure->pattern) {
        take_measure(taken, index, group);
    }
    if (!cJSON_AddItemToObject(group, measure->name, taken->figures)) {
        *why = taken->why;
        return false;
    }
    taken->figures = NULL;
    return true;
}

cJSON *take_measures(const drawing *drawn, failure *why) {
    const fixture *source = drawn->fixture;
    taken_measure *taken = allocate(source->measures.count, sizeof *taken);
    for (size_t i = 0; i < source->measures.count; i++) {
        taken[i].drawn = drawn;
    }
    parallel_for(source->measures.count, take_if_independent, taken);
    cJSON *numbers = or_exit(cJSON_CreateObject());
    for (size_t i = 0; i < source->measures.count; i++) {
        if (numbers && !add_measure(&taken[i], i, numbers, why)) {
            add_failure_context(why, "%s: measures[%s]", source->path,
                                source->measures.items[i].name);
            cJSON_Delete(numbers);
            numbers = NULL;
        }
        cJSON_Delete(taken[i].figures);
    }
    free(taken);
    return numbers;
}
