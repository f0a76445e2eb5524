#include "render/gather.h"

#include "render/traced_scene.h"
#include "support/parallel.h"
#include "support/stages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define SAMPLES_A_CELL 40.0
#define FADE_START 0.8 // of the range
// A glint that a path happens on would light a whole cell. No lit surface is this bright.
#define BRIGHTEST_SAMPLE 4.0
#define BOUNCES 3

enum {
    MOST_PATHS = 1 << 19,
    LANES_A_JOB = 4096,
};

// Where a pixel meets a triangle, and how far it takes gathered light.
typedef struct seen_point {
    lattice_place place;
    double share;
} seen_point;

// What the pixels of one triangle have in common. Set `id` to NO_TRIANGLE at first.
typedef struct seen_face {
    uint32_t id;
    bool takes_light;
    vector normal;
    vector corner;
} seen_face;

static seen_face face_of(const shot_job *job, uint32_t id) {
    const scene_triangle *triangle = &job->triangles->items[id];
    return (seen_face){id,
                       !(triangle->flags & TRIANGLE_BLENDED) &&
                           !job->materials.items[job->triangle_materials[id]].godot,
                       unit(triangle_normal(triangle)), triangle_corner(triangle, 0)};
}

// `last` is the face of the point before.
static seen_point point_at(const shot_job *job, double spacing_pixels, lane at, seen_face *last) {
    if (last->id != at.triangle) {
        *last = face_of(job, at.triangle);
    }
    if (!last->takes_light) {
        return (seen_point){0};
    }
    const camera *lens = &job->shot->camera;
    ray through = camera_ray(lens, at.x + 0.5, at.y + 0.5);
    vector normal = last->normal;
    double descent = dot(normal, through.direction);
    double depth = dot(normal, minus(last->corner, through.origin)) / descent;
    double nearness = 1 - depth * length(through.direction) / job->shot->settings.gather_range;
    lattice_place place = {plus(through.origin, scaled(through.direction, depth)),
                           scaled(normal, descent > 0 ? -1 : 1),
                           spacing_pixels * lens->pixel_size * (lens->is_orthographic ? 1 : depth)};
    return (seen_point){place, depth > 0 && nearness > 0 ? MIN(nearness / (1 - FADE_START), 1) : 0};
}

// Every other bit of a place on Morton's curve.
static uint32_t along_axis(uint32_t place) {
    place &= 0x55555555;
    place = (place | place >> 1) & 0x33333333;
    place = (place | place >> 2) & 0x0F0F0F0F;
    place = (place | place >> 4) & 0x00FF00FF;
    return (place | place >> 8) & 0xFFFF;
}

typedef struct path_start {
    lane at;
    uint32_t number;
} path_start;

typedef LIST(path_start) start_list;

// The paths are numbered along Morton's curve, so each square of pixels has an even spread of the
// sequence: Ahmed and Wonka, "Screen-Space Blue-Noise Diffusion of Monte Carlo Sampling Error via
// Hierarchical Ordering of Pixels" (2020).
static start_list list_starts(const shot_job *job, const seen_pixel *solid,
                              double *spacing_pixels) {
    const camera *lens = &job->shot->camera;
    unsigned shift = 0;
    while (((size_t)lens->width * lens->height >> shift) > MOST_PATHS) {
        shift++;
    }
    *spacing_pixels = sqrt(SAMPLES_A_CELL * (1U << shift));
    uint32_t side = 1;
    while (side < MAX(lens->width, lens->height)) {
        side *= 2;
    }
    start_list starts = {0};
    for (uint32_t number = 0; number << shift < side * side; number++) {
        uint32_t place = number << shift;
        uint32_t x = along_axis(place);
        uint32_t y = along_axis(place >> 1);
        uint32_t id = x < lens->width && y < lens->height
                          ? solid[(size_t)y * lens->width + x].triangle
                          : NO_TRIANGLE;
        if (id != NO_TRIANGLE) {
            LIST_APPEND(&starts, (path_start){make_lane(x, y, id, false), number});
        }
    }
    return starts;
}

typedef struct gathering {
    wavefront front;
    traced_scene uploaded;
    buffer film;
    LIST(lattice_place) places; // these two, one a path
    LIST(gather_record) records;
} gathering;

static void place_paths(const shot_job *job, const seen_pixel *solid, gathering *work,
                        double *spacing_pixels) {
    start_list starts = list_starts(job, solid, spacing_pixels);
    seen_face last = {NO_TRIANGLE};
    for (size_t i = 0; i < starts.count; i++) {
        seen_point point = point_at(job, *spacing_pixels, starts.items[i].at, &last);
        if (point.share > 0) {
            LIST_APPEND(&work->places, point.place);
            LIST_APPEND(&work->records,
                        (gather_record){to_vec3(point.place.position), starts.items[i].number,
                                        to_vec3(point.place.normal), starts.items[i].at.triangle});
        }
    }
    free(starts.items);
}

// A NaN is for the surface that makes it to show.
static vector tamed(vector light) {
    double brightness = luma(light);
    return !isfinite(brightness)           ? splat(0)
           : brightness > BRIGHTEST_SAMPLE ? scaled(light, BRIGHTEST_SAMPLE / brightness)
                                           : light;
}

static bool fill_lattice(gathering *work, light_lattice *lattice, failure *why) {
    const float(*found)[4] = work->film.bytes;
    size_t room = (size_t)work->front.wave.room;
    bool ok = true;
    for (size_t done = 0; ok && done < work->places.count; done += room) {
        size_t count = MIN(work->places.count - done, room);
        work->front.wave.first_pixel = (int)done;
        ok = gather_wave(&work->front, work->records.items + done, count, &work->film, why);
        for (size_t i = 0; ok && i < count; i++) {
            add_light_sample(lattice, &work->places.items[done + i],
                             tamed(vector_from_floats(found[i])));
        }
    }
    settle_light_lattice(lattice);
    return ok;
}

static bool trace_paths(const shot_job *job, gathering *work, gathered_light *made, failure *why) {
    wavefront *front = &work->front;
    enter_stage("uploading");
    bool ok = wavefront_open(job, front, why) && upload_traversal(front, &work->uploaded, why) &&
              upload_lights(front, &work->uploaded, why) &&
              buffer_create(device_of(job), BUFFER_RESULTS,
                            (size_t)front->wave.room * sizeof(float[4]), &work->film, why);
    enter_stage("gathering");
    front->record.settings.bounces = fminf(front->record.settings.bounces, BOUNCES);
    for (size_t i = 0; ok && i < job->shot->condition_count; i++) {
        front->record.conditions[0] = job->record.conditions[i];
        made->lattices[i] = light_lattice_create();
        ok = fill_lattice(work, made->lattices[i], why);
    }
    buffer_free(device_of(job), &work->film);
    traced_scene_free(front, &work->uploaded);
    wavefront_close(front);
    return ok;
}

bool gather_light(const shot_job *job, const seen_pixel *solid, gathered_light *made,
                  failure *why) {
    *made = (gathered_light){0};
    if (gathering_range(&job->shot->settings) == 0) {
        return true;
    }
    enter_stage("gathering");
    gathering *work = allocate(1, sizeof *work);
    place_paths(job, solid, work, &made->spacing_pixels);
    bool ok = work->places.count == 0 || trace_paths(job, work, made, why);
    free(work->places.items);
    free(work->records.items);
    free(work);
    return ok;
}

void gathered_light_free(gathered_light *held) {
    for (size_t i = 0; i < MAX_CONDITIONS; i++) {
        light_lattice_free(held->lattices[i]);
    }
}

typedef struct lookup {
    const shot_job *job;
    const gathered_light *held;
    const lane *lanes;
    size_t count;
    float (*texels)[4];
} lookup;

static void look_up_lanes(void *context, size_t index) {
    const lookup *work = context;
    size_t conditions = work->job->shot->condition_count;
    seen_face last = {NO_TRIANGLE};
    for (size_t i = index * LANES_A_JOB; i < MIN((index + 1) * LANES_A_JOB, work->count); i++) {
        seen_point point =
            is_helper(work->lanes[i])
                ? (seen_point){0}
                : point_at(work->job, work->held->spacing_pixels, work->lanes[i], &last);
        for (size_t j = 0; j < conditions; j++) {
            vector light = {0};
            bool is_found =
                point.share > 0 && light_at(work->held->lattices[j], &point.place, &light);
            float own[] = {(float)light.x, (float)light.y, (float)light.z,
                           is_found ? (float)point.share : 0};
            memcpy(work->texels[i * conditions + j], own, sizeof own);
        }
    }
}

void write_gathered_light(const shot_job *job, const gathered_light *held, const lane *lanes,
                          size_t count, float (*texels)[4]) {
    const char *interrupted = enter_stage("gathering");
    parallel_for((count + LANES_A_JOB - 1) / LANES_A_JOB, look_up_lanes,
                 &(lookup){job, held, lanes, count, texels});
    enter_stage(interrupted);
}
