#include "render/wavefront.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

// The most paths in a wave, rounded down to a power of two. The frames are the same.
#define ROOM_VARIABLE "SKINK_TRACE_WAVE"

enum {
    GENERATIONS = 2, // of each queue: one is read while the other fills
    TEXEL_WORDS = 4,
    QUAD_SHIFT = 2,
    // A processor wants a wave that stays in its cache, and a GPU one that keeps it busy.
    LEAST_ROOM = 1 << 10,
    PROCESSOR_ROOM = 1 << 16,
    GPU_ROOM = 1 << 22,
    MOST_BUFFER_BYTES = 1 << 30,
    TRAVERSAL_FEATURES = FEATURE_GRID | FEATURE_SHIFTED_HOLES,
    TRACED_FEATURES = TRAVERSAL_FEATURES | FEATURE_LAMPS | FEATURE_RELIEF | FEATURE_EXTRAS |
                      FEATURE_SEES_BEHIND | FEATURE_PATHS,
};

static_assert(sizeof(ray_record) == RAY_TEXELS * sizeof(uint32_t[TEXEL_WORDS]) &&
                  RAY_KINDS * GENERATIONS * (MAX_MATERIALS + 1) <= QUEUE_HEADER_WORDS,
              "see interface.h");

static const pass_kind camera_pass = {"trace_camera.comp", .features = TRAVERSAL_FEATURES};
static const pass_kind surface_pass = {"trace_surface.comp", .has_quads = true,
                                       .features = TRACED_FEATURES};
static const pass_kind traced_sky_pass = {"trace_sky.comp", .has_quads = true};
static const pass_kind gather_pass = {"trace_gather.comp", .features = TRAVERSAL_FEATURES};
static const pass_kind film_pass = {"trace_film.comp"};

// Of one kind of ray, in one generation.
static size_t queue_count(const wavefront *front) {
    return front->job->materials.count + 1;
}

static size_t queue_bytes(const wavefront *front, size_t room) {
    return (QUEUE_HEADER_WORDS + (size_t)RAY_KINDS * GENERATIONS * queue_count(front) * room) *
           sizeof(uint32_t);
}

static size_t ray_bytes(size_t room) {
    return room * (sizeof(uint32_t[TEXEL_WORDS]) + RAY_KINDS * sizeof(ray_record));
}

static bool fits(const wavefront *front, size_t room) {
    const device *gpu = device_of(front->job);
    return queue_bytes(front, room) <
               MIN(largest_buffer(gpu, BUFFER_QUEUES), (size_t)MOST_BUFFER_BYTES) &&
           ray_bytes(room) < MIN(largest_buffer(gpu, BUFFER_SCRATCH), (size_t)MOST_BUFFER_BYTES);
}

static size_t choose_room(const wavefront *front) {
    const device *gpu = device_of(front->job);
    const shot *view = front->job->shot;
    double paths = (double)view->camera.width * view->camera.height * view->settings.trace;
    const char *chosen = getenv(ROOM_VARIABLE);
    double wanted = chosen             ? strtod(chosen, NULL)
                    : gpu->info.is_cpu ? PROCESSOR_ROOM
                                       : fmax(2 * paths, PROCESSOR_ROOM);
    size_t room = GPU_ROOM;
    while (room > LEAST_ROOM && (!fits(front, room) || (double)room > wanted)) {
        room /= 2;
    }
    return room;
}

// Finds which parts of the tracer the scene has a use for.
static void survey_triangles(wavefront *front) {
    const shot_job *job = front->job;
    bool has_shifted_holes = false;
    for (size_t id = 0; id < job->triangles->count; id++) {
        uint32_t flags = job->triangles->items[id].flags;
        front->may_pass[job->triangle_materials[id]] |= (flags & TRIANGLE_BLENDED) != 0;
        has_shifted_holes |= flags & TRIANGLE_HAS_HOLES &&
                             job->world->layers.items[flags & TRIANGLE_LAYER_MASK].takes_detail;
    }
    for (size_t i = 0; i < job->materials.count; i++) {
        const program *own = job->materials.items[i].shading;
        front->sees_behind[i] =
            front->may_pass[i] &&
            find_word(own->source.text + own->source.body_offset, "range_behind");
        front->may_pass[i] |= own->shader.discards;
    }
    set_traced_feature(front, FEATURE_SHIFTED_HOLES, has_shifted_holes);
}

bool wavefront_open(const shot_job *job, wavefront *front, failure *why) {
    *front = (wavefront){job, job->programs, job->record};
    shot_programs *programs = &front->programs;
    programs->shot_record = &front->record;
    programs->prints = NULL;
    programs->bound[BINDING_PATHS] = &front->rays;
    programs->bound[BINDING_QUEUES] = &front->queues;
    survey_triangles(front);
    size_t room = choose_room(front);
    front->wave = (Wave){.room = (int)room, .sky_queue = (int)job->materials.count};
    for (size_t kind = 0; kind < RAY_KINDS; kind++) {
        front->wave.next_queues[kind] = (int)(kind * GENERATIONS * queue_count(front));
    }
    void *lengths = bind_new_buffer(programs, SKINK_BINDING_RESULTS, BUFFER_QUEUES,
                                    queue_bytes(front, room), &front->queues, why);
    if (lengths) {
        memset(lengths, 0, QUEUE_HEADER_WORDS * sizeof(uint32_t));
    }
    return lengths && bind_new_buffer(programs, BINDING_PATHS_OUT, BUFFER_SCRATCH, ray_bytes(room),
                                      &front->rays, why);
}

void wavefront_close(wavefront *front) {
    unbind_buffer(&front->programs, &front->rays);
    unbind_buffer(&front->programs, &front->queues);
}

static void set_feature(shot_programs *programs, uint32_t feature, bool is_wanted) {
    programs->lacks = (programs->lacks & ~feature) | (is_wanted ? 0 : feature);
}

void set_traced_feature(wavefront *front, uint32_t feature, bool is_wanted) {
    set_feature(&front->programs, feature, is_wanted);
    memset(front->tracing, 0, sizeof front->tracing);
}

// A material that many links pass through has a shorter program for them.
static program *program_of_queue(wavefront *front, size_t queue, failure *why) {
    const material_table *materials = &front->job->materials;
    bool is_sky = queue == materials->count;
    bool is_for_links = !is_sky && front->wave.ray_kind != RAY_OF_PATH && front->may_pass[queue];
    program **held = &front->tracing[is_for_links][queue];
    if (!*held) {
        shot_programs own = front->programs;
        set_feature(&own, FEATURE_SEES_BEHIND, !is_sky && front->sees_behind[queue]);
        set_feature(&own, FEATURE_PATHS, !is_for_links);
        *held = is_sky ? find_program(&own, &traced_sky_pass, materials->sky.file, why)
                       : find_program(&own, &surface_pass, materials->items[queue].file, why);
    }
    return *held;
}

static bool run_on(const wavefront *front, program *chosen, size_t count, failure *why) {
    if (!chosen) {
        return false;
    }
    program_run run = {0, (uint32_t)count, front->job->pass};
    run.pass.lane_count = (int)count;
    run.pass.wave = front->wave;
    run.pass.wave.quad_shift = chosen->shader.takes_derivatives ? QUAD_SHIFT : 0;
    run.lane_count <<= run.pass.wave.quad_shift;
    return run_program(&front->programs, chosen, &run, why);
}

// Takes the lengths of a kind's queues, and lets their other generation fill. False if all are 0.
static bool turn_queues(wavefront *front, int kind, uint32_t *lengths) {
    size_t count = queue_count(front);
    size_t first = (size_t)front->wave.next_queues[kind];
    uint32_t *held = (uint32_t *)front->queues.bytes + first;
    memcpy(lengths, held, count * sizeof *lengths);
    memset(held, 0, count * sizeof *lengths);
    size_t earliest = (size_t)kind * GENERATIONS * count;
    front->wave.next_queues[kind] = (int)(first == earliest ? earliest + count : earliest);
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++) {
        any |= lengths[i];
    }
    return any != 0;
}

// A path's links all end before its next vertex, which takes their records.
static bool drain_queues(wavefront *front, int kind, failure *why) {
    uint32_t lengths[MAX_MATERIALS + 1];
    bool ok = true;
    for (int first = front->wave.next_queues[kind]; ok && turn_queues(front, kind, lengths);
         first = front->wave.next_queues[kind]) {
        front->wave.ray_kind = kind;
        for (size_t i = 0; ok && i < queue_count(front); i++) {
            front->wave.queue = first + (int)i;
            ok = lengths[i] == 0 || run_on(front, program_of_queue(front, i, why), lengths[i], why);
        }
        for (int link = kind + 1; ok && kind == RAY_OF_PATH && link < RAY_KINDS; link++) {
            ok = drain_queues(front, link, why);
        }
    }
    return ok;
}

static bool run_wave(wavefront *front, const pass_kind *start, size_t pixel_count,
                     const buffer *film, failure *why) {
    shot_programs *programs = &front->programs;
    programs->bound[BINDING_FILM_OUT] = film;
    return run_on(front, find_program(programs, start, NULL, why),
                  pixel_count << front->wave.sample_shift, why) &&
           drain_queues(front, RAY_OF_PATH, why) &&
           run_on(front, find_program(programs, &film_pass, NULL, why), pixel_count, why);
}

bool trace_wave(wavefront *front, size_t pixel_count, const buffer *film, failure *why) {
    return run_wave(front, &camera_pass, pixel_count, film, why);
}

// The starts wait where the links will go.
bool gather_wave(wavefront *front, const gather_record *starts, size_t count, const buffer *film,
                 failure *why) {
    size_t room = (size_t)front->wave.room;
    float(*radiances)[TEXEL_WORDS] = front->rays.bytes;
    memcpy((ray_record *)(radiances + room) + RAY_OF_SECOND_LINK * room, starts,
           count * sizeof *starts);
    return run_wave(front, &gather_pass, count, film, why);
}

bool find_emissions(wavefront *front, const ray_record *links, size_t count, vec3 *emissions,
                    failure *why) {
    size_t room = (size_t)front->wave.room;
    size_t first_queue = (size_t)front->wave.next_queues[RAY_OF_FIRST_LINK];
    float(*radiances)[TEXEL_WORDS] = memset(front->rays.bytes, 0, count * sizeof *radiances);
    memcpy((ray_record *)(radiances + room) + RAY_OF_FIRST_LINK * room, links,
           count * sizeof *links);
    uint32_t *words = front->queues.bytes;
    uint32_t lengths[MAX_MATERIALS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint8_t own = front->job->triangle_materials[links[i].triangle];
        words[QUEUE_HEADER_WORDS + (first_queue + own) * room + lengths[own]++] = i;
    }
    memcpy(&words[first_queue], lengths, front->job->materials.count * sizeof *lengths);
    bool ok = drain_queues(front, RAY_OF_FIRST_LINK, why);
    for (size_t i = 0; ok && i < count; i++) {
        memcpy(&emissions[i], radiances[i], sizeof *emissions);
    }
    return ok;
}
