#include "render/shot_record.h"

#include "render/godot_camera.h"
#include "scene/ground.h"
#include "scene/lamps.h"

#include <assert.h>
#include <skink/voxel.h>
#include <stdlib.h>
#include <string.h>

#define GODOT_CLOCK_PERIOD_SECONDS 3600.0
#define LEAST_RELIEF_SUN_HEIGHT 0.02

enum {
    MAPBLOCK_MASK = SKINK_BLOCK_SIDE - 1
};

static_assert(MAX_CONDITIONS <= CONDITION_SLOTS && MAX_LAMPS <= LAMP_SLOTS &&
                  MAX_CONDITIONS + MAX_SHADOWED_LAMPS <= CASTER_SLOTS,
              "see interface.h");

static Camera camera_record(const camera *lens) {
    vec3 per_x = to_vec3(scaled(lens->right, lens->pixel_size));
    vec3 per_y = to_vec3(scaled(lens->down, lens->pixel_size));
    Camera record = {.eye = to_vec3(lens->eye),
                     .forward = to_vec3(lens->forward),
                     .width = (int)lens->width,
                     .height = (int)lens->height};
    *(lens->is_orthographic ? &record.origin_per_x : &record.direction_per_x) = per_x;
    *(lens->is_orthographic ? &record.origin_per_y : &record.direction_per_y) = per_y;
    return record;
}

static Immersion immersion_record(const immersion *water) {
    return (Immersion){to_vec3(water->albedo), (float)water->block_light, (float)water->sky_light,
                       (float)water->surface_above, water->is_under_water};
}

static Settings settings_record(const settings *values) {
#define NARROW(name, ...) .name = (float)values->name,
    return (Settings){ALL_SETTINGS(NARROW)};
#undef NARROW
}

// Conditions with one sun share its shadows.
static int sun_caster(vec3 to_sun, Shot *record) {
    for (int i = 0; i < record->caster_count; i++) {
        vec3 other = record->casters[i].target;
        if (other.x == to_sun.x && other.y == to_sun.y && other.z == to_sun.z) {
            return i;
        }
    }
    record->casters[record->caster_count] = (Caster){to_sun, 0};
    return record->caster_count++;
}

static void add_condition(const sky *above, const settings *values, size_t first_vertex_light,
                          Shot *record) {
    vec3 to_sun = to_vec3(mirror_z(above->to_sun));
    record->conditions[record->condition_count++] = (Condition){
        .to_sun = to_sun,
        .sun_light = to_vec3(scaled(above->sun_light, values->sun)),
        .dome_horizon = to_vec3(above->dome_horizon),
        .dome_top = to_vec3(above->dome_top),
        .ambient_horizon = to_vec3(scaled(above->ambient_horizon, values->ambient)),
        .ambient_top = to_vec3(scaled(above->ambient_top, values->ambient)),
        .fill = to_vec3(scaled(above->fill, values->sky_fill / USUAL_SKY_FILL)),
        .ground = to_vec3(scaled(above->ground, values->ambient)),
        .glow = to_vec3(above->glow),
        .lit_cloud = to_vec3(above->lit_cloud),
        .shaded_cloud = to_vec3(above->shaded_cloud),
        .sun_disc = to_vec3(above->sun_disc),
        .stars = (float)above->stars,
        .is_moon = above->is_moon,
        .caster = sun_caster(to_sun, record),
        .shadows_relief = !above->is_moon && above->to_sun.y > LEAST_RELIEF_SUN_HEIGHT,
        .first_vertex_light = (int)first_vertex_light,
    };
}

static void add_lamps(const scene *world, const shot *frames, Shot *record) {
    skink_lamp_pool pool;
    skink_lamp *lamps = light_lamps(world, frames, (size_t)frames->settings.lamps, &pool);
    for (size_t i = 0; i < pool.count; i++) {
        const skink_lamp *lit = &lamps[i];
        Lamp added = {to_vec3(lit->position), to_vec3(lit->light), (float)lit->level, .caster = -1};
        if (i < (size_t)frames->settings.shadowed_lamps) {
            added.caster = record->caster_count++;
            record->casters[added.caster] = (Caster){added.position, added.reach};
        }
        record->lamps[record->lamp_count++] = added;
    }
    record->bake_start = (float)pool.bake_start;
    record->bake_end = (float)pool.bake_end;
    free(lamps);
}

void make_shot_record(const scene *world, const shot *frames, Shot *record) {
    vector in_block = {world->origin[0] & MAPBLOCK_MASK, world->origin[1] & MAPBLOCK_MASK,
                       world->origin[2] & MAPBLOCK_MASK};
    vector origin = mirror_z((vector){world->origin[0], world->origin[1], world->origin[2]});
    *record = (Shot){.camera = camera_record(&frames->camera),
                     .settings = settings_record(&frames->settings),
                     .immersion = immersion_record(&world->immersion),
                     .origin = to_vec3(origin),
                     .block_offset = to_vec3(mirror_z(in_block)),
                     .clock = (float)fmod(world->clock_seconds, CLOCK_PERIOD_SECONDS),
                     .seconds = (float)fmod(world->clock_seconds, GODOT_CLOCK_PERIOD_SECONDS),
                     .shifts_alike = frames->shifts_alike,
                     .layer_count = (int)world->layers.count};
    write_godot_matrices(&frames->camera, origin, record);
    if (look_of(&frames->settings) == LOOK_NATURAL) {
        record->ground_albedo = to_vec3(ground_albedo(world, &frames->camera));
    }
    size_t own_lights = 0;
    for (size_t i = 0; i < frames->condition_count; i++) {
        const condition *frame = &frames->conditions[i];
        size_t bank = frame->vertex_light ? ++own_lights : 0;
        add_condition(&frame->sky, &frames->settings, bank * scene_vertex_count(world), record);
    }
    add_lamps(world, frames, record);
}

size_t vertex_light_bytes(const scene *world, const shot *frames) {
    size_t banks = 1;
    for (size_t i = 0; i < frames->condition_count; i++) {
        banks += frames->conditions[i].vertex_light != NULL;
    }
    return banks * scene_vertex_count(world) * LIGHT_BYTES;
}

void write_vertex_light(const scene *world, const shot *frames, uint8_t *bytes) {
    bytes = copy_vertex_light(world, bytes);
    for (size_t i = 0; i < frames->condition_count; i++) {
        const uint8_t *light = frames->conditions[i].vertex_light;
        if (light) {
            bytes = mempcpy(bytes, light, scene_vertex_count(world) * LIGHT_BYTES);
        }
    }
}
