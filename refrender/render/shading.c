#include "render/shading.h"

#include "render/backdrop.h"
#include "render/band.h"
#include "render/gather.h"
#include "render/pixel_runs.h"
#include "support/stages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    BAND_PIXELS = 1 << 17,
    TEXEL_BYTES = 16,
    MET_CUTTER_WORD = 3,
    PLANE_LANES = 1 << 15, // of one dispatch
};

static const pass_kind shadow_pass = {"shadow.comp", .features = FEATURE_CASTERS};
static const pass_kind material_shadow_pass = {"material_shadow.comp"};
static const pass_kind planes_pass = {"planes.comp", .has_quads = true};
static const pass_kind underwater_pass = {"underwater.comp", .prints = true};
static const pass_kind tone_pass = {"tone.comp", .prints = true};

typedef struct shading_job {
    shot_job *job;
    drawn_frame *frames;
    shading_goal goal;
    band_lanes band;
    buffer lanes;
    buffer shadows; // a texel a lane
    buffer chosen;  // of the lanes, those whose rays met a material that cuts its shadows
    buffer radiance;
    buffer results;
    gathered_light around;
    buffer gathered; // a texel for each lane and condition
    uint32_t lane_room;
    backdrop backdrop;
    uint32_t band_rows;
    uint32_t first_row; // of the band in hand
    uint32_t end_row;
} shading_job;

static uint32_t band_pixels(const shading_job *shading) {
    return whole_workgroups((size_t)shading->band_rows * shading->job->shot->camera.width);
}

static program_run run_of(const shading_job *shading, uint32_t first_lane, size_t lane_count) {
    program_run run = {first_lane, (uint32_t)lane_count, shading->job->pass};
    run.pass.first_row = (int)shading->first_row;
    run.pass.band_pixels = (int)band_pixels(shading);
    run.pass.backdrop_rows = (int)shading->backdrop.ring_rows;
    return run;
}

static bool run_pass(const shading_job *shading, const pass_kind *pass, const char *body,
                     program_run run, failure *why) {
    const shot_programs *programs = &shading->job->programs;
    program *chosen = run.lane_count > 0 ? find_program(programs, pass, body, why) : NULL;
    return run.lane_count == 0 || (chosen && run_program(programs, chosen, &run, why));
}

static bool upload_band(shading_job *shading, failure *why) {
    shot_programs *programs = &shading->job->programs;
    size_t room = shading->band.lane_count;
    bool has_cutters = any_cuts_shadows(&shading->job->materials);
    bool has_gathered = shading->job->record.has_gathered;
    if (room > shading->lane_room) {
        room = whole_workgroups(MAX(room + room / 4, band_pixels(shading)));
        if (!bind_new_buffer(programs, BINDING_LANES, BUFFER_LANES, room * sizeof(lane),
                             &shading->lanes, why) ||
            !bind_new_buffer(programs, BINDING_SHADOWS_OUT,
                             has_cutters ? BUFFER_RESULTS : BUFFER_SCRATCH, room * TEXEL_BYTES,
                             &shading->shadows, why) ||
            !bind_new_buffer(programs, BINDING_CHOSEN_LANES, BUFFER_WORDS,
                             has_cutters ? room * sizeof(uint32_t) : 0, &shading->chosen, why) ||
            !bind_new_buffer(programs, BINDING_GATHERED, BUFFER_RECORDS,
                             has_gathered ? room * shading->job->shot->condition_count * TEXEL_BYTES
                                          : 0,
                             &shading->gathered, why)) {
            return false;
        }
        programs->bound[BINDING_SHADOWS] = &shading->shadows;
        shading->lane_room = (uint32_t)room;
    }
    write_band(&shading->band, shading->lanes.bytes);
    if (has_gathered) {
        write_gathered_light(shading->job, &shading->around, shading->lanes.bytes,
                             shading->band.surface_lanes, shading->gathered.bytes);
    }
    return true;
}

// Returns how many there are.
static uint32_t choose_lanes(const shading_job *shading) {
    const uint32_t(*traced)[TEXEL_BYTES / sizeof(uint32_t)] = shading->shadows.bytes;
    uint32_t *chosen = shading->chosen.bytes;
    uint32_t count = 0;
    uint32_t last = 0;
    for (uint32_t i = 0; i < shading->band.surface_lanes; i++) {
        if (traced[i][MET_CUTTER_WORD]) {
            chosen[count++] = last = i;
        }
    }
    for (uint32_t i = count; i < whole_workgroups(count); i++) {
        chosen[i] = last;
    }
    return count;
}

// A material that discards has a pass of its own over its triangles, which adds to the first.
static bool trace_shadows(const shading_job *shading, failure *why) {
    const material_table *materials = &shading->job->materials;
    program_run run = run_of(shading, 0, shading->band.surface_lanes);
    bool ok = run_pass(shading, &shadow_pass, NULL, run, why);
    run.lane_count = ok && any_cuts_shadows(materials) ? choose_lanes(shading) : 0;
    for (size_t i = 0; ok && i < materials->count; i++) {
        run.pass.material = (int)i + 1;
        ok = !cuts_shadows(&materials->items[i]) ||
             run_pass(shading, &material_shadow_pass, materials->items[i].file, run, why);
    }
    return ok;
}

static void prepare_materials(const shading_job *shading) {
    const material_table *materials = &shading->job->materials;
    program *drawn[MAX_MATERIALS];
    for (size_t i = 0; i < materials->count; i++) {
        drawn[i] = shading->band.lists[i].count > 0 ? materials->items[i].shading : NULL;
    }
    prepare_programs(shading->job->programs.cache, drawn, materials->count);
}

// Skink's own shader gives a result that depends on nothing but its input. A user's may read the
// pixel's place, or print.
static bool runs_own_shader(const shading_job *shading, const pass_kind *pass) {
    const shot_programs *programs = &shading->job->programs;
    const program *chosen =
        programs->prints ? NULL : find_program(programs, pass, NULL, &(failure){0});
    bool is_own = chosen != NULL;
    for (size_t i = 0; is_own && i < chosen->source.files.count; i++) {
        is_own = !chosen->source.files.items[i]->is_edited;
    }
    return is_own;
}

static radiance_texel *radiance_at(const shading_job *shading, size_t which, lane at) {
    size_t row = at.y - shading->first_row;
    return (radiance_texel *)shading->radiance.bytes + which * band_pixels(shading) +
           row * shading->job->shot->camera.width + at.x;
}

// An orthographic camera sees one point of the sky.
static bool shade_sky(const shading_job *shading, failure *why) {
    const shot_job *job = shading->job;
    const lane *lanes = shading->band.lists[SKY_LIST].items;
    size_t count = shading->band.lists[SKY_LIST].count;
    bool is_flat = count > 0 && job->shot->camera.is_orthographic && !job->materials.sky.file &&
                   runs_own_shader(shading, &sky_pass);
    program_run run = run_of(shading, shading->band.starts[SKY_LIST], is_flat ? 1 : count);
    bool ok = run_pass(shading, &sky_pass, job->materials.sky.file, run, why);
    for (size_t which = 0; is_flat && which < job->shot->condition_count; which++) {
        radiance_texel first = *radiance_at(shading, which, lanes[0]);
        for (size_t i = 1; i < count; i++) {
            *radiance_at(shading, which, lanes[i]) = first;
        }
    }
    return ok;
}

static bool shade_layer(shading_job *shading, const seen_pixel *layer, bool has_sky, failure *why) {
    const shot_job *job = shading->job;
    const band_lanes *band = &shading->band;
    list_band(job, layer, shading->first_row, shading->end_row, has_sky, &shading->band);
    prepare_materials(shading);
    bool ok = upload_band(shading, why) && trace_shadows(shading, why) && shade_sky(shading, why);
    for (size_t i = 0; ok && i < job->materials.count; i++) {
        program_run run = run_of(shading, band->starts[i], band->lists[i].count);
        ok = run_program(&job->programs, job->materials.items[i].shading, &run, why);
    }
    return ok;
}

static void store_planes(drawn_frame *drawn, lane at, const float *values) {
    size_t pixel = (size_t)at.y * drawn->image.width + at.x;
    for (plane_kind kind = PLANE_radiance + 1; kind < PLANE_COUNT; kind++) {
        size_t size = plane_size(kind);
        if (drawn->planes[kind]) {
            memcpy(&drawn->planes[kind][pixel * size], values, size * sizeof *values);
        }
        values += size;
    }
}

static bool find_planes_of(const shading_job *shading, size_t list, size_t which, failure *why) {
    const band_lanes *band = &shading->band;
    const float *values = shading->results.bytes;
    bool ok = true;
    for (size_t done = 0; ok && done < band->lists[list].count; done += PLANE_LANES) {
        program_run run = run_of(shading, band->starts[list] + (uint32_t)done,
                                 MIN(band->lists[list].count - done, PLANE_LANES));
        run.pass.condition = (int)which;
        ok = run_pass(shading, &planes_pass, shading->job->materials.items[list].file, run, why);
        for (size_t i = 0; ok && i < run.lane_count; i++) {
            lane at = band->lists[list].items[done + i];
            if (!is_helper(at)) {
                store_planes(&shading->frames[which], at, &values[i * PLANE_WORDS]);
            }
        }
    }
    return ok;
}

// Of the layer that was shaded last. Layers go from the back, so the nearest stays.
static bool find_planes(const shading_job *shading, failure *why) {
    const shot_job *job = shading->job;
    bool ok = true;
    for (size_t i = 0; i < job->shot->condition_count && has_surface_planes(shading->frames); i++) {
        for (size_t list = 0; ok && list < job->materials.count; list++) {
            ok = find_planes_of(shading, list, i, why);
        }
    }
    return ok;
}

static void take_band(shading_job *shading, uint32_t first_row) {
    shading->first_row = first_row;
    shading->end_row = MIN(first_row + shading->band_rows, shading->job->shot->camera.height);
}

static bool refracts(const material *own) {
    return own->shading->shader.bindings >> BINDING_BACKDROP & 1;
}

static bool band_refracts(const shading_job *shading, const visibility *seen) {
    const shot_job *job = shading->job;
    size_t width = job->shot->camera.width;
    for (size_t layer = 0; shading->backdrop.conditions > 0 && layer < seen->blended_count;
         layer++) {
        for (size_t i = shading->first_row * width; i < shading->end_row * width; i++) {
            uint32_t id = seen->blended[layer][i].triangle;
            if (id != NO_TRIANGLE && refracts(&job->materials.items[job->triangle_materials[id]])) {
                return true;
            }
        }
    }
    return false;
}

// Shades the solid scene as far above and below the band in hand as its materials may look.
static bool extend_backdrop(shading_job *shading, const visibility *seen, failure *why) {
    shot_programs *programs = &shading->job->programs;
    uint32_t own_row = shading->first_row;
    uint32_t end_row =
        MIN(shading->end_row + shading->backdrop.reach_rows, shading->job->shot->camera.height);
    arena *prints = programs->prints;
    arena unheard = {0};
    bool ok = true;
    programs->prints = prints ? &unheard : NULL;
    for (uint32_t row = backdrop_next_band(&shading->backdrop, own_row); ok && row < end_row;
         row += shading->band_rows) {
        take_band(shading, row);
        ok = shade_layer(shading, seen->solid, true, why);
        backdrop_store(&shading->backdrop, row, shading->radiance.bytes, band_pixels(shading));
    }
    programs->prints = prints;
    arena_free(&unheard);
    take_band(shading, own_row);
    return ok;
}

static bool shade_layers(shading_job *shading, const visibility *seen, failure *why) {
    const buffer **behind = &shading->job->programs.bound[BINDING_BACKDROP];
    *behind = NULL;
    bool ok = (!band_refracts(shading, seen) || extend_backdrop(shading, seen, why)) &&
              shade_layer(shading, seen->solid, true, why) && find_planes(shading, why);
    *behind = &shading->backdrop.pixels;
    for (size_t i = seen->blended_count; ok && i-- > 0;) {
        ok = shade_layer(shading, seen->blended[i], false, why) && find_planes(shading, why);
    }
    *behind = NULL;
    return ok;
}

static size_t pixels_in_band(const shading_job *shading) {
    return (size_t)(shading->end_row - shading->first_row) * shading->job->shot->camera.width;
}

static void store_radiance(const shading_job *shading, size_t which) {
    const radiance_texel *texels =
        radiance_at(shading, which, (lane){.y = (uint16_t)shading->first_row});
    float *plane = shading->frames[which].planes[PLANE_radiance];
    size_t first = (size_t)shading->first_row * shading->job->shot->camera.width;
    for (size_t i = 0; plane && i < pixels_in_band(shading); i++) {
        memcpy(&plane[3 * (first + i)], texels[i].colour, sizeof texels[i].colour);
    }
}

static void store_image(const shading_job *shading, size_t which) {
    const uint32_t *words = (const uint32_t *)shading->results.bytes + which * band_pixels(shading);
    for (uint32_t y = shading->first_row; y < shading->end_row; y++) {
        store_row(&shading->frames[which], y, words, false);
        words += shading->job->shot->camera.width;
    }
}

// It uses up the band's radiance.
static bool run_tone_pass(const shading_job *shading, failure *why) {
    size_t count = pixels_in_band(shading);
    if (shading->job->shot->condition_count > 1 || !runs_own_shader(shading, &tone_pass)) {
        return run_pass(shading, &tone_pass, NULL, run_of(shading, 0, count), why);
    }
    bool *starts = allocate(count, sizeof *starts);
    size_t runs = pack_runs(shading->radiance.bytes, count, starts);
    bool ok = run_pass(shading, &tone_pass, NULL, run_of(shading, 0, runs), why);
    unpack_runs(shading->results.bytes, runs, starts, count);
    free(starts);
    return ok;
}

static bool tone_band(const shading_job *shading, failure *why) {
    size_t conditions = shading->job->shot->condition_count;
    for (size_t i = 0; i < conditions; i++) {
        store_radiance(shading, i);
    }
    bool ok = shading->goal != SHADE_IMAGE || run_tone_pass(shading, why);
    for (size_t i = 0; ok && shading->goal == SHADE_IMAGE && i < conditions; i++) {
        store_image(shading, i);
    }
    return ok;
}

static bool finish_band(const shading_job *shading, failure *why) {
    return (!shading->job->world->immersion.is_under_water || shading->goal == SHADE_SURFACES ||
            run_pass(shading, &underwater_pass, NULL, run_of(shading, 0, pixels_in_band(shading)),
                     why)) &&
           tone_band(shading, why);
}

static bool create_buffers(shading_job *shading, const visibility *seen, failure *why) {
    shot_job *job = shading->job;
    size_t texels = job->shot->condition_count * band_pixels(shading);
    size_t words = MAX(texels, has_surface_planes(shading->frames) ? PLANE_LANES * PLANE_WORDS : 0);
    bool may_refract = false;
    for (size_t i = 0; i < job->materials.count; i++) {
        may_refract |= seen->blended_count > 0 && refracts(&job->materials.items[i]);
    }
    job->programs.bound[BINDING_RADIANCE] = &shading->radiance;
    return bind_new_buffer(&job->programs, BINDING_RADIANCE_OUT, BUFFER_RESULTS,
                           texels * TEXEL_BYTES, &shading->radiance, why) &&
           bind_new_buffer(&job->programs, SKINK_BINDING_RESULTS, BUFFER_RESULTS,
                           words * sizeof(uint32_t), &shading->results, why) &&
           backdrop_create(device_of(job), &job->shot->camera, shading->band_rows,
                           may_refract ? job->shot->condition_count : 0, &shading->backdrop, why);
}

void prepare_common_passes(const shot_programs *programs) {
    const pass_kind *const passes[] = {&shadow_pass, &sky_pass, &tone_pass};
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        program *chosen = find_program(programs, passes[i], NULL, &(failure){0});
        prepare_programs(programs->cache, &chosen, 1);
    }
}

static shading_job start_shading(shot_job *job, shading_goal goal, drawn_frame *frames) {
    enter_stage("dispatching");
    const camera *lens = &job->shot->camera;
    // Whole quads.
    uint32_t band_rows = (MIN(lens->height, BAND_PIXELS / lens->width) + 1) & ~1U;
    return (shading_job){job, frames, goal, .band_rows = band_rows};
}

static void end_shading(shading_job *shading) {
    buffer *const made[] = {&shading->lanes,    &shading->shadows, &shading->chosen,
                            &shading->radiance, &shading->results, &shading->backdrop.pixels,
                            &shading->gathered};
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        unbind_buffer(&shading->job->programs, made[i]);
    }
    band_lanes_free(&shading->band);
    gathered_light_free(&shading->around);
}

bool shade_frames(shot_job *job, const visibility *seen, shading_goal goal, drawn_frame *frames,
                  failure *why) {
    shading_job shading = start_shading(job, goal, frames);
    bool ok =
        gather_light(job, seen->solid, &shading.around, why) && create_buffers(&shading, seen, why);
    job->record.has_gathered = shading.around.lattices[0] != NULL;
    enter_stage("dispatching");
    for (uint32_t row = 0; ok && row < job->shot->camera.height; row += shading.band_rows) {
        take_band(&shading, row);
        ok = shade_layers(&shading, seen, why) && finish_band(&shading, why);
    }
    end_shading(&shading);
    return ok;
}

static void load_band(const shading_job *shading, size_t which) {
    size_t width = shading->job->shot->camera.width;
    const float *radiance =
        &shading->frames[which].planes[PLANE_radiance][3 * width * shading->first_row];
    char *texels = (char *)shading->radiance.bytes + which * band_pixels(shading) * TEXEL_BYTES;
    for (size_t i = 0; i < pixels_in_band(shading); i++) {
        memcpy(texels + i * TEXEL_BYTES, &radiance[3 * i], sizeof(float[3]));
    }
}

bool tone_frames(shot_job *job, drawn_frame *frames, failure *why) {
    shading_job shading = start_shading(job, SHADE_IMAGE, frames);
    bool ok = create_buffers(&shading, &(visibility){0}, why);
    for (uint32_t row = 0; ok && row < job->shot->camera.height; row += shading.band_rows) {
        take_band(&shading, row);
        for (size_t i = 0; i < job->shot->condition_count; i++) {
            load_band(&shading, i);
        }
        ok = tone_band(&shading, why);
    }
    end_shading(&shading);
    return ok;
}
