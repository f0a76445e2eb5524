#include "render/tracer.h"

#include "render/traced_scene.h"
#include "support/interruption.h"
#include "support/progress.h"
#include "support/stages.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    // A round gives every pixel at least enough samples for a subgroup, whose rays then stay close.
    PROCESSOR_ROUND_SHIFT = 3,
    GPU_ROUND_SHIFT = 5,
    MOST_ROUND_SHIFT = 10,
    FILM_TILE_PIXELS = 1 << 20, // a buffer each
};

// As trace_film.comp keeps it.
typedef struct film_texel {
    float sum[3];
    float even_less_odd;
} film_texel;

// The frame, in tiles that are each a run of pixels.
typedef struct film {
    buffer *tiles;
    size_t tile_count;
    size_t pixel_count;
    int round_shift;
} film;

static bool film_open(const wavefront *front, film *made, failure *why) {
    size_t room = (size_t)front->wave.room;
    *made = (film){.pixel_count =
                       (size_t)front->record.camera.width * (size_t)front->record.camera.height,
                   .round_shift = device_of(front->job)->info.is_cpu ? PROCESSOR_ROUND_SHIFT
                                                                     : GPU_ROUND_SHIFT};
    while (made->round_shift < MOST_ROUND_SHIFT &&
           made->pixel_count << (made->round_shift + 1) <= room) {
        made->round_shift++;
    }
    made->tile_count = (made->pixel_count + FILM_TILE_PIXELS - 1) / FILM_TILE_PIXELS;
    made->tiles = allocate(made->tile_count, sizeof *made->tiles);
    bool ok = true;
    for (size_t i = 0; ok && i < made->tile_count; i++) {
        ok = buffer_create(device_of(front->job), BUFFER_RESULTS,
                           MIN(made->pixel_count, (size_t)FILM_TILE_PIXELS) * sizeof(film_texel),
                           &made->tiles[i], why);
    }
    return ok;
}

static void film_close(const wavefront *front, film *held) {
    for (size_t i = 0; i < held->tile_count; i++) {
        buffer_free(device_of(front->job), &held->tiles[i]);
    }
    free(held->tiles);
}

// The goanna look's ambient is a fifth of its dome, and its fill makes up the rest. Here the dome
// is the light.
static void take_condition(wavefront *front, size_t which) {
    const shot *view = front->job->shot;
    const sky *above = &view->conditions[which].sky;
    Condition *own = &front->record.conditions[0];
    *own = front->job->record.conditions[which];
    front->record.condition_count = 1;
    if (look_of(&view->settings) == LOOK_GOANNA && !above->is_stated) {
        own->ambient_horizon = to_vec3(scaled(above->dome_horizon, view->settings.ambient));
        own->ambient_top = to_vec3(scaled(above->dome_top, view->settings.ambient));
    }
}

static bool trace_round(wavefront *front, const film *held, long_task *task, failure *why) {
    size_t most =
        MIN((size_t)front->wave.room >> front->wave.sample_shift, (size_t)FILM_TILE_PIXELS);
    bool ok = true;
    for (size_t first = 0; ok && first < held->pixel_count; first += most) {
        size_t count = MIN(most, held->pixel_count - first);
        front->wave.first_pixel = (int)first;
        front->wave.first_texel = (int)(first % FILM_TILE_PIXELS);
        ok = trace_wave(front, count, &held->tiles[first / FILM_TILE_PIXELS], why);
        advance_task(task, count << front->wave.sample_shift);
    }
    return ok;
}

static const film_texel *texel_of(const film *held, size_t pixel) {
    return (const film_texel *)held->tiles[pixel / FILM_TILE_PIXELS].bytes +
           pixel % FILM_TILE_PIXELS;
}

static double luma_of(const film_texel *own, uint32_t samples) {
    return luma(vector_from_floats(own->sum)) / samples;
}

// The even and the odd samples are independent, so the gap between their means gives it.
static double variance_of(const film_texel *own, uint32_t samples) {
    double odd = floor(samples / 2.0);
    double even = samples - odd;
    double sum = luma(vector_from_floats(own->sum));
    double gap = ((sum + own->even_less_odd) / even - (sum - own->even_less_odd) / odd) / 2;
    return samples > 1 ? gap * gap * even * odd / ((double)samples * samples) : NAN;
}

static trace_figures measure_film(const film *held, uint32_t samples) {
    double pixels = (double)held->pixel_count;
    double mean = 0;
    for (size_t pixel = 0; pixel < held->pixel_count; pixel++) {
        mean += luma_of(texel_of(held, pixel), samples) / pixels;
    }
    double variances = 0;
    double shares = 0;
    for (size_t pixel = 0; pixel < held->pixel_count; pixel++) {
        double variance = variance_of(texel_of(held, pixel), samples);
        double scale = fmax(fabs(luma_of(texel_of(held, pixel), samples)), fabs(mean));
        variances += variance;
        shares += variance == 0 ? 0 : variance / (scale * scale);
    }
    return (trace_figures){samples, mean, sqrt(variances / pixels), sqrt(shares / pixels)};
}

static void read_film(const film *held, uint32_t samples, drawn_frame *drawn) {
    for (size_t pixel = 0; pixel < held->pixel_count; pixel++) {
        const film_texel *own = texel_of(held, pixel);
        for (size_t channel = 0; channel < COUNT_OF(own->sum); channel++) {
            drawn->planes[PLANE_radiance][3 * pixel + channel] = own->sum[channel] / (float)samples;
        }
    }
    drawn->trace = measure_film(held, samples);
}

static bool trace_frame(wavefront *front, const film *held, long_task *task, drawn_frame *drawn,
                        failure *why) {
    uint32_t wanted = (uint32_t)front->job->shot->settings.trace;
    uint32_t done = 0;
    bool ok = true;
    while (ok && done < wanted && (done == 0 || !is_interrupted())) {
        int shift = held->round_shift;
        while (1U << shift > wanted - done) {
            shift--;
        }
        front->wave.first_sample = (int)done;
        front->wave.sample_shift = shift;
        ok = trace_round(front, held, task, why);
        done += 1U << shift;
    }
    if (ok) {
        read_film(held, done, drawn);
    }
    if (ok && done < wanted) {
        say("interrupted: the frame has %u samples a pixel of %u", done, wanted);
    }
    return ok;
}

bool trace_frames(const shot_job *job, drawn_frame *frames, failure *why) {
    wavefront *front = allocate(1, sizeof *front);
    traced_scene uploaded = {0};
    film held = {0};
    enter_stage("uploading");
    bool ok = wavefront_open(job, front, why) && upload_traversal(front, &uploaded, why) &&
              upload_lights(front, &uploaded, why) && film_open(front, &held, why);
    enter_stage("dispatching");
    size_t count = job->shot->condition_count;
    long_task task =
        start_task("tracing", count * held.pixel_count * (size_t)job->shot->settings.trace);
    defer_interruption();
    for (size_t i = 0; ok && i < count; i++) {
        take_condition(front, i);
        ok = trace_frame(front, &held, &task, &frames[i], why);
    }
    end_progress();
    film_close(front, &held);
    traced_scene_free(front, &uploaded);
    wavefront_close(front);
    free(front);
    return ok;
}
