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
} normal_tally;

static double signed_unit(uint8_t byte) {
    return 2.0 * byte / UINT8_MAX - 1;
}

// Editors leave anything at all under a transparent texel.
static bool is_hidden(const loaded_set *loaded, uint32_t x, uint32_t y) {
    const skink_image *albedo = &loaded->images[SKINK_IMAGE_ALBEDO];
    const skink_image *normal = &loaded->images[SKINK_IMAGE_NORMAL];
    if (!albedo->rgba) {
        return false;
    }
    size_t column = (size_t)x * albedo->width / normal->width;
    size_t row = (size_t)y * albedo->height / normal->height;
    return albedo->rgba[(row * albedo->width + column) * SKINK_PIXEL_BYTES + 3] == 0;
}

static normal_tally tally_normals(const loaded_set *loaded) {
    const skink_image *normal = &loaded->images[SKINK_IMAGE_NORMAL];
    const uint8_t *texel = normal->rgba;
    normal_tally tally = {0};
    for (uint32_t y = 0; y < normal->height; y++) {
        for (uint32_t x = 0; x < normal->width; x++, texel += SKINK_PIXEL_BYTES) {
            if (is_hidden(loaded, x, y) || (texel[0] | texel[1] | texel[2] | texel[3]) == 0) {
                continue;
            }
            double tilt = signed_unit(texel[0]) * signed_unit(texel[0]) +
                          signed_unit(texel[1]) * signed_unit(texel[1]);
            tally.shown++;
            tally.too_long += tilt > LONGEST_SQUARED;
            if (tilt >= TELLING_TILT_SQUARED && tilt < 1) {
                double z = sqrt(1 - tilt);
                double off =
                    fmin(fabs(texel[2] - UINT8_MAX * (z + 1) / 2), fabs(texel[2] - UINT8_MAX * z));
                tally.telling++;
                tally.blue_is_z += off <= Z_TOLERANCE_LEVELS;
            }
        }
    }
    return tally;
}

static void check_directions(const loaded_set *loaded, const char *file, findings *found) {
    skink_relief_agreement agreement =
        skink_relief_agreement_of(&loaded->images[SKINK_IMAGE_NORMAL]);
    double green = loaded->green_down ? -agreement.green : agreement.green;
    if (agreement.red < SKINK_RELIEF_CONTRADICTED) {
        add_finding(found, RULE_NORMAL_X, file,
                    "red should point right, but its heights say left (correlation %.2f)",
                    agreement.red);
    }
    if (green < SKINK_RELIEF_CONTRADICTED) {
        add_finding(found, RULE_NORMAL_Y, file,
                    "the pack's green points %s, but this map's heights say %s (correlation %.2f)",
                    loaded->green_down ? "down" : "up", loaded->green_down ? "up" : "down", green);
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
        add_finding(found, RULE_LONG_NORMAL, file, "%zu of %zu normals are longer than one",
                    tally.too_long, tally.shown);
    }
    if (tally.telling >= LEAST_TELLING_TEXELS &&
        (double)tally.blue_is_z >= LEAST_Z_SHARE * (double)tally.telling) {
        add_finding(found, RULE_OLD_PBR, file,
                    "blue is the normal's z on %zu of %zu sloping texels, as before LabPBR, and "
                    "will be read as occlusion",
                    tally.blue_is_z, tally.telling);
    }
}
