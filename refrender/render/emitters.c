#include "render/emitters.h"

#include <stdlib.h>
#include <sys/param.h>

#define PROBE_HEIGHT_NODES 0.25

// Roberts's R2 sequence.
#define ACROSS_STEP 0.7548776662466927
#define DOWN_STEP 0.5698402909980532

enum {
    PROBES = 128, // of a group
};

// The triangles that have one material and one layer.
typedef struct group {
    size_t triangle_count;
    size_t met;
    size_t place; // among the groups that have triangles
    vector emission;
} group;

typedef struct survey {
    const wavefront *front;
    group *groups;
    size_t used_count;
} survey;

// NULL for a triangle whose light is not to be sought.
static group *group_of(const survey *job, size_t id) {
    const shot_job *drawn = job->front->job;
    uint32_t flags = drawn->triangles->items[id].flags;
    bool has_lamp = job->front->wave.lamps_stand_in && flags & TRIANGLE_HOLDS_LAMP;
    bool is_ignored =
        (flags & (TRIANGLE_CASTS_NO_SHADOW | TRIANGLE_BLENDED)) == TRIANGLE_CASTS_NO_SHADOW;
    size_t index =
        (flags & TRIANGLE_LAYER_MASK) * drawn->materials.count + drawn->triangle_materials[id];
    return has_lamp || is_ignored ? NULL : &job->groups[index];
}

static ray_record probe_of(const triangle_list *triangles, uint32_t id, size_t number) {
    const scene_triangle *triangle = &triangles->items[id];
    double across = fmod(0.5 + ACROSS_STEP * (double)number, 1);
    double down = fmod(0.5 + DOWN_STEP * (double)number, 1);
    double fold = fmin(across, down) / 2;
    vector first = triangle_corner(triangle, 0);
    vector point =
        plus(first, plus(scaled(minus(triangle_corner(triangle, 1), first), across - fold),
                         scaled(minus(triangle_corner(triangle, 2), first), down - fold)));
    vector normal = unit(triangle_normal(triangle));
    return (ray_record){to_vec3(plus(point, scaled(normal, PROBE_HEIGHT_NODES))),
                        PROBE_HEIGHT_NODES,
                        to_vec3(scaled(normal, -1)),
                        id,
                        {1, 1, 1},
                        .target = id};
}

// A group's probes are spread evenly over its triangles. Release them with free().
static ray_record *place_probes(survey *job) {
    const triangle_list *triangles = job->front->job->triangles;
    for (size_t id = 0; id < triangles->count; id++) {
        group *own = group_of(job, id);
        if (own && own->triangle_count++ == 0) {
            own->place = job->used_count++;
        }
    }
    ray_record *probes = allocate(job->used_count * PROBES, sizeof *probes);
    for (uint32_t id = 0; id < triangles->count; id++) {
        group *own = group_of(job, id);
        size_t first = own ? own->met * PROBES / own->triangle_count : 0;
        size_t end = own ? ++own->met * PROBES / own->triangle_count : 0;
        for (size_t i = first; i < end; i++) {
            probes[own->place * PROBES + i] = probe_of(triangles, id, i);
        }
    }
    return probes;
}

// What is not finite is left for the frame to show.
static vector mean_emission(const vec3 *emissions) {
    vector sum = {0};
    for (size_t i = 0; i < PROBES; i++) {
        vector own = {fabsf(emissions[i].x), fabsf(emissions[i].y), fabsf(emissions[i].z)};
        sum = isfinite(luma(own)) ? plus(sum, own) : sum;
    }
    return scaled(sum, 1.0 / PROBES);
}

bool add_emitters(wavefront *front, light_list *lights, size_t most, failure *why) {
    const shot_job *drawn = front->job;
    size_t group_count = drawn->world->layers.count * drawn->materials.count;
    survey job = {front, allocate(group_count, sizeof *job.groups)};
    ray_record *probes = place_probes(&job);
    size_t count = job.used_count * PROBES;
    vec3 *emissions = allocate(count, sizeof *emissions);
    bool ok = true;
    for (size_t done = 0, room = (size_t)front->wave.room; ok && done < count; done += room) {
        ok = find_emissions(front, probes + done, MIN(count - done, room), emissions + done, why);
    }
    for (group *each = job.groups; each < job.groups + group_count; each++) {
        each->emission =
            each->triangle_count > 0 ? mean_emission(&emissions[each->place * PROBES]) : splat(0);
    }
    for (uint32_t id = 0; ok && id < drawn->triangles->count && lights->count < most; id++) {
        const group *own = group_of(&job, id);
        if (own && luma(own->emission) > 0) {
            add_triangle_light(lights, drawn->triangles, id, own->emission);
        }
    }
    free(emissions);
    free(probes);
    free(job.groups);
    return ok;
}
