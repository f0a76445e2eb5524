#include "light/fan.h"

#include "base/vec3.h"

#include <math.h>

enum {
    SAMPLE_DIVISIONS = 16, // of a patch's side, to integrate over it
    PATCH_SAMPLES = SAMPLE_DIVISIONS * SAMPLE_DIVISIONS,
};

// On the plane x = 1, with the corners (y, z), (y + side, z) and (y + side, z + side). A negative
// side turns it over.
typedef struct triangle {
    double y;
    double z;
    double side;
} triangle;

typedef struct sample {
    double direction[3];
    double solid_angle;
} sample;

// One of the divisions * divisions equal parts. Column c has 2c + 1, which alternate in direction.
static triangle part_of(triangle whole, int divisions, int index) {
    int column = 0;
    while ((column + 1) * (column + 1) <= index) {
        column++;
    }
    int place = index - column * column;
    int turned = place % 2;
    int row = place / 2;
    double side = whole.side / divisions;
    return (triangle){whole.y + (column + turned) * side, whole.z + (row + turned) * side,
                      turned ? -side : side};
}

static void sample_patch(triangle patch, sample samples[PATCH_SAMPLES]) {
    for (int i = 0; i < PATCH_SAMPLES; i++) {
        triangle part = part_of(patch, SAMPLE_DIVISIONS, i);
        double centre[] = {1, part.y + part.side * 2 / 3, part.z + part.side / 3};
        double length = dvec3_length(dvec3_from(centre));
        samples[i] = (sample){{centre[0] / length, centre[1] / length, centre[2] / length},
                              part.side * part.side / 2 / (length * length * length)};
    }
}

// Against a plane across `axis`, at `distance` radii.
static void integrate_falloff(const sample samples[PATCH_SAMPLES], int axis, double distance,
                              double sum[3]) {
    sum[0] = sum[1] = sum[2] = 0;
    for (const sample *s = samples; s < samples + PATCH_SAMPLES; s++) {
        if (distance < s->direction[axis]) {
            double blocked = s->solid_angle * (1 - distance / s->direction[axis]);
            for (int i = 0; i < 3; i++) {
                sum[i] += blocked * s->direction[i];
            }
        }
    }
}

static void table_falloff(fan_patch *patch, const sample samples[PATCH_SAMPLES], double scale) {
    for (int axis = 0; axis < 3; axis++) {
        for (int step = 0; step <= FAN_FALLOFF_STEPS; step++) {
            double sum[3];
            integrate_falloff(samples, axis, (double)step / FAN_FALLOFF_STEPS, sum);
            for (int i = 0; i < 3; i++) {
                patch->falloff[axis][step][i] = (uint16_t)lround(sum[i] * scale);
            }
        }
    }
}

void skink_fan_build(ray_fan *fan, int divisions) {
    fan->patch_count = divisions * divisions;
    double scale = 0;
    for (int index = 0; index < fan->patch_count; index++) {
        sample samples[PATCH_SAMPLES];
        sample_patch(part_of((triangle){0, 0, 1}, divisions, index), samples);
        double centroid[3];
        integrate_falloff(samples, 0, 0, centroid);
        double length = dvec3_length(dvec3_from(centroid));
        if (index == 0) { // nearest the axis, and so the largest
            scale = FAN_LONGEST_FALLOFF / length;
        }
        for (int i = 0; i < 3; i++) {
            fan->patches[index].direction[i] = (int32_t)lround(centroid[i] / length * FAN_UNIT);
        }
        table_falloff(&fan->patches[index], samples, scale);
    }
}
