// Rules on the pixels of an `_n`.
#include "tools/lint/rules.h"

#include <math.h>
#include <skink/relief.h>

#define LONGEST_SQUARED 1.02  // a unit vector's, after rounding to bytes
#define LEAST_LONG_SHARE 0.01 // of the texels that show
#define TELLING_TILT_SQUARED                                                                       \
    0.12 // from here on, z is far enough from 1 to be told from no occlusion
#define Z_TOLERANCE_LEVELS 3.0
#define LEAST_Z_SHARE 0.8

enum {
    LEAST_TELLING_TEXELS = 16
};

typedef struct normal_tally {
    size_t shown;
    size_t too_long;
    size_t telling;
    size_t blue_is_z;
    size_t long_texel; // the index of one of each
    size_t z_texel;
} normal_tally;

static double signed_unit(uint8_t byte) {
    return 2.0 * byte / UINT8_MAX - 1;
}

static double tilt_squared(const uint8_t *texel) {
    return signed_unit(texel[0]) * signed_unit(texel[0]) +
           signed_unit(texel[1]) * signed_unit(texel[1]);
}

static normal_tally tally_normals(const loaded_set *loaded) {
    const skink_image *normal = &loaded->images[SKINK_IMAGE_NORMAL];
    normal_tally tally = {0};
    for (size_t i = 0; i < (size_t)normal->width * normal->height; i++) {
        const uint8_t *texel = &normal->rgba[i * SKINK_PIXEL_BYTES];
        if (!texel_shows(loaded, normal, i)) {
            continue;
        }
        double tilt = tilt_squared(texel);
        tally.shown++;
        if (tilt > LONGEST_SQUARED && tally.too_long++ == 0) {
            tally.long_texel = i;
        }
        if (tilt >= TELLING_TILT_SQUARED && tilt < 1) {
            double z = sqrt(1 - tilt);
            double off =
                fmin(fabs(texel[2] - UINT8_MAX * (z + 1) / 2), fabs(texel[2] - UINT8_MAX * z));
            tally.telling++;
            if (off <= Z_TOLERANCE_LEVELS && tally.blue_is_z++ == 0) {
                tally.z_texel = i;
            }
        }
    }
    return tally;
}

static void turn_red(skink_image *normal, bool green_down) {
    (void)green_down;
    FOR_EACH_TEXEL(texel, normal) {
        texel[0] = UINT8_MAX - texel[0];
    }
}

static void turn_green(skink_image *normal, bool green_down) {
    (void)green_down;
    skink_normal_flip_green(normal);
}

static void shorten_normals(skink_image *normal, bool green_down) {
    (void)green_down;
    FOR_EACH_TEXEL(texel, normal) {
        double length = sqrt(tilt_squared(texel));
        for (int i = 0; length > 1 && i < 2; i++) {
            texel[i] = (uint8_t)lround(UINT8_MAX * (signed_unit(texel[i]) / length + 1) / 2);
        }
    }
}

static void clear_occlusion(skink_image *normal, bool green_down) {
    (void)green_down;
    FOR_EACH_TEXEL(texel, normal) {
        texel[2] = UINT8_MAX;
    }
}

static size_t steepest_texel(const loaded_set *loaded, int channel) {
    const skink_image *normal = &loaded->images[SKINK_IMAGE_NORMAL];
    size_t steepest = 0;
    double most = 0;
    for (size_t i = 0; i < (size_t)normal->width * normal->height; i++) {
        double tilt = fabs(signed_unit(normal->rgba[i * SKINK_PIXEL_BYTES + channel]));
        if (tilt > most && texel_shows(loaded, normal, i)) {
            most = tilt;
            steepest = i;
        }
    }
    return steepest;
}

// Where both are wrong, it may be the heights that are.
static void check_directions(const loaded_set *loaded, const char *file, findings *found) {
    const skink_image *normal = &loaded->images[SKINK_IMAGE_NORMAL];
    skink_relief_agreement agreement = skink_relief_agreement_of(normal);
    double green = loaded->green_down ? -agreement.green : agreement.green;
    if (agreement.red < SKINK_RELIEF_CONTRADICTED) {
        finding *added = add_finding(
            found, RULE_NORMAL_X, file,
            "red should point right, but its heights say left (correlation %.2f)", agreement.red);
        point_at(added, normal, steepest_texel(loaded, 0));
        added->mend.change = green < SKINK_RELIEF_CONTRADICTED ? NULL : turn_red;
    }
    if (green < SKINK_RELIEF_CONTRADICTED) {
        finding *added = add_finding(
            found, RULE_NORMAL_Y, file,
            "the pack's green points %s, but this map's heights say %s (correlation %.2f)",
            loaded->green_down ? "down" : "up", loaded->green_down ? "up" : "down", green);
        point_at(added, normal, steepest_texel(loaded, 1));
        added->mend.change = agreement.red < SKINK_RELIEF_CONTRADICTED ? NULL : turn_green;
    }
}

void check_normal_map(const loaded_set *loaded, findings *found) {
    if (!loaded->images[SKINK_IMAGE_NORMAL].rgba) {
        return;
    }
    const char *file = loaded->set->files[SKINK_IMAGE_NORMAL]->relative_path;
    check_directions(loaded, file, found);
    normal_tally tally = tally_normals(loaded);
    if ((double)tally.too_long > LEAST_LONG_SHARE * (double)tally.shown) {
        finding *added =
            add_finding(found, RULE_LONG_NORMAL, file, "%zu of %zu normals are longer than one",
                        tally.too_long, tally.shown);
        point_at(added, &loaded->images[SKINK_IMAGE_NORMAL], tally.long_texel);
        added->mend.change = shorten_normals;
    }
    if (tally.telling >= LEAST_TELLING_TEXELS &&
        (double)tally.blue_is_z >= LEAST_Z_SHARE * (double)tally.telling) {
        finding *added = add_finding(
            found, RULE_OLD_PBR, file,
            "blue is the normal's z on %zu of %zu sloping texels, as before LabPBR, and "
            "will be read as occlusion",
            tally.blue_is_z, tally.telling);
        point_at(added, &loaded->images[SKINK_IMAGE_NORMAL], tally.z_texel);
        added->mend.change = clear_occlusion;
    }
}
