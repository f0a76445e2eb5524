#include "lighting.h"

#include "host.h"
#include "programs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LAMP_REACH_NODES 4096.0
#define USUAL_ALBEDO 0.15

enum {
    LAMP_SLOTS = 64,
    GROUND_REACH_BLOCKS = 1,
    GROUND_DEPTH_BLOCKS = 4,
};

typedef struct kept_lamp {
    skink_lod_region region;
    skink_light_source source;
} kept_lamp;

static kept_lamp *kept;
static size_t kept_count;

void set_sky(double hours) {
    const skink_sky sky = skink_natural_sky(skink_sun_at(hours));
#define SET_COLOR(name) set_vec3("shot.conditions[0]." #name, sky.name)
    SET_COLOR(sun_light);
    SET_COLOR(dome_horizon);
    SET_COLOR(dome_top);
    SET_COLOR(ambient_horizon);
    SET_COLOR(ambient_top);
    SET_COLOR(fill);
    SET_COLOR(ground);
    SET_COLOR(glow);
    SET_COLOR(lit_cloud);
    SET_COLOR(shaded_cloud);
    SET_COLOR(sun_disc);
    set_vec3("shot.conditions[0].to_sun", mirrored(sky.to_sun, 1));
    set_float("shot.conditions[0].stars", sky.stars);
    set_int("shot.conditions[0].is_moon", sky.is_moon);
    set_int("shot.conditions[0].shadows_relief", !sky.is_moon);
}

// Adds to red, green, blue and a count.
static void add_ground(const skink_content *content, const skink_voxel *voxels, double sums[4]) {
    const skink_layer *layers = skink_content_layers(content, &(size_t){0});
    for (size_t i = SKINK_BLOCK_SIDE; voxels && i < SKINK_BLOCK_VOXELS; i++) {
        const skink_voxel under = voxels[i - SKINK_BLOCK_SIDE];
        skink_side top;
        if (i / SKINK_BLOCK_SIDE % SKINK_BLOCK_SIDE > 0 && voxels[i].content == SKINK_CONTENT_AIR &&
            (voxels[i].param1 & SKINK_SUN_LEVEL) == SKINK_SUN_LEVEL &&
            under.content != SKINK_CONTENT_AIR &&
            skink_content_side(content, under, SKINK_FACE_TOP, SKINK_TILES_BASE, &top) &&
            (top.material.route == SKINK_ROUTE_OPAQUE ||
             top.material.route == SKINK_ROUTE_CUTOUT)) {
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] += layers[top.layer].averages.color[channel] *
                                 skink_srgb_to_linear(top.tint[channel] / 255.0);
            }
            sums[3]++;
        }
    }
}

void set_ground(const skink_map *map, const skink_content *content, const double eye[3]) {
    const int side = 2 * GROUND_REACH_BLOCKS + 1;
    double sums[] = {USUAL_ALBEDO, USUAL_ALBEDO, USUAL_ALBEDO, 1};
    for (int i = 0; i < side * side * GROUND_DEPTH_BLOCKS; i++) {
        int32_t block[] = {i % side - GROUND_REACH_BLOCKS, -i / side / side,
                           i / side % side - GROUND_REACH_BLOCKS};
        for (int axis = 0; axis < 3; axis++) {
            block[axis] += (int32_t)floor(eye[axis] / SKINK_BLOCK_SIDE);
        }
        add_ground(content, skink_map_voxels(map, block), sums);
    }
    set_vec3("shot.ground_albedo",
             (skink_vector){sums[0] / sums[3], sums[1] / sums[3], sums[2] / sums[3]});
}

void keep_lamps(const skink_piece *piece) {
    size_t left = 0;
    for (size_t i = 0; i < kept_count; i++) {
        kept[left] = kept[i];
        left += memcmp(&kept[i].region, &piece->region, sizeof piece->region) != 0;
    }
    kept_count = left;
    for (size_t i = 0; i < piece->mesh.light_count; i++) {
        kept = grow(kept, &kept_count, sizeof *kept);
        kept[kept_count - 1] = (kept_lamp){piece->region, piece->mesh.lights[i]};
    }
}

static const char *lamp_field(size_t lamp, const char *field) {
    static char name[64];
    (void)snprintf(name, sizeof name, "shot.lamps[%zu].%s", lamp, field);
    return name;
}

void set_lamps(const double eye[3], const int32_t origin[3], double strength, size_t most) {
    skink_lamp *lamps = NULL;
    size_t count = 0;
    while (count < kept_count) {
        const int32_t *at = kept[count].source.position;
        skink_lamp lamp = {{at[0] - origin[0], at[1] - origin[1], at[2] - origin[2]},
                           kept[count].source.level};
        lamps = grow(lamps, &count, sizeof *lamps);
        lamps[count - 1] = lamp;
    }
    const skink_lamp_desc desc = {{eye[0] - origin[0], eye[1] - origin[1], eye[2] - origin[2]},
                                  strength,
                                  most < LAMP_SLOTS ? most : LAMP_SLOTS,
                                  LAMP_REACH_NODES};
    const skink_lamp_pool pool = skink_light_lamps(lamps, count, &desc);
    for (size_t i = 0; lamps && i < pool.count; i++) {
        set_vec3(lamp_field(i, "position"), mirrored(lamps[i].position, 1));
        set_vec3(lamp_field(i, "light"), lamps[i].light);
        set_float(lamp_field(i, "reach"), lamps[i].level);
        set_int(lamp_field(i, "caster"), -1); // no shadow
    }
    set_int("shot.lamp_count", (int)pool.count);
    set_float("shot.bake_start", pool.bake_start);
    set_float("shot.bake_end", pool.bake_end);
    free(lamps);
}
