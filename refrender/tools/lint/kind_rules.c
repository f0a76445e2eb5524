// Rules on a map that holds something else than its name says.
#include "tools/lint/rules.h"

#include <math.h>
#include <skink/labpbr.h>
#include <skink/relief.h>
#include <stdlib.h>
#include <string.h>

#define NEARLY_ALL 0.95
#define MOST 0.75

enum {
    FLAT_LEVEL = 128,
    USUAL_TILT_LEVELS = 80, // about 40 degrees
    MEAN_TILT_LEVELS = 20,
    HIGHEST_USUAL_F0 = 48, // diamond's is 44
    LEAST_FACING_BLUE = 128,
    GREY_LEVELS = 2,
    LEAST_RANGE_LEVELS = 16,
};

// Shares of the texels that show.
typedef struct map_survey {
    double normal, specular, grey; // the first is 0 unless they face the front on the whole
    bool varies;                   // in red
    size_t first;
} map_survey;

static map_survey survey_map(const loaded_set *loaded, const skink_image *map) {
    map_survey sums = {0};
    size_t shown = 0;
    double lean[2] = {0};
    int least = UINT8_MAX;
    int most = 0;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        const uint8_t *texel = &map->rgba[i * SKINK_PIXEL_BYTES];
        if (texel_shows(loaded, map, i)) {
            bool is_grey =
                abs(texel[0] - texel[1]) <= GREY_LEVELS && abs(texel[1] - texel[2]) <= GREY_LEVELS;
            sums.first = shown++ == 0 ? i : sums.first;
            sums.grey += is_grey;
            lean[0] += texel[0] - FLAT_LEVEL;
            lean[1] += texel[1] - FLAT_LEVEL;
            sums.normal += !is_grey && abs(texel[0] - FLAT_LEVEL) <= USUAL_TILT_LEVELS &&
                           abs(texel[1] - FLAT_LEVEL) <= USUAL_TILT_LEVELS &&
                           texel[2] >= LEAST_FACING_BLUE;
            sums.specular +=
                !is_grey && (texel[1] <= HIGHEST_USUAL_F0 || texel[1] >= SKINK_LABPBR_FIRST_METAL);
            least = texel[0] < least ? texel[0] : least;
            most = texel[0] > most ? texel[0] : most;
        }
    }
    double count = shown > 0 ? (double)shown : 1;
    bool is_level = hypot(lean[0], lean[1]) <= MEAN_TILT_LEVELS * count;
    return (map_survey){is_level * sums.normal / count, sums.specular / count, sums.grey / count,
                        most - least >= LEAST_RANGE_LEVELS, sums.first};
}

static void make_normals_of_heights(skink_image *image, bool green_down) {
    size_t count = (size_t)image->width * image->height;
    for (size_t i = 0; i < count; i++) {
        image->rgba[i * SKINK_PIXEL_BYTES + 3] = UINT8_MAX;
    }
    skink_image normal = {0};
    skink_relief_infer(NULL, image, SKINK_RELIEF_STRENGTH, &normal, NULL);
    or_exit(normal.rgba);
    for (size_t i = 0; i < count; i++) {
        normal.rgba[i * SKINK_PIXEL_BYTES + 3] = image->rgba[i * SKINK_PIXEL_BYTES];
    }
    if (green_down) {
        skink_normal_flip_green(&normal);
    }
    skink_image_free(NULL, image);
    *image = normal;
}

// It takes the other map's name, unless a sound map has that.
static void report_swapped(loaded_set *loaded, skink_image_kind kind, size_t texel,
                           bool is_other_free, findings *found) {
    const media_file *file = loaded->set->files[kind];
    bool is_normal = kind == SKINK_IMAGE_NORMAL;
    finding *added =
        add_finding(found, RULE_SWAPPED, file->relative_path, "it holds %s, as an %s does",
                    is_normal ? "reflectances in green" : "normals", is_normal ? "_s" : "_n");
    point_at(added, &loaded->images[kind], texel);
    if (is_other_free) {
        char *name = arena_adopt(&found->text, format_text("%s", basename(file->relative_path)));
        strrchr(name, '.')[-1] = is_normal ? 's' : 'n';
        added->mend.name = name;
    }
    skink_image_free(NULL, &loaded->images[kind]);
}

void check_map_kinds(loaded_set *loaded, findings *found) {
    const media_file *const *files = loaded->set->files;
    skink_image *normal = &loaded->images[SKINK_IMAGE_NORMAL];
    map_survey of_normal = survey_map(loaded, normal);
    map_survey of_specular = survey_map(loaded, &loaded->images[SKINK_IMAGE_SPECULAR]);
    bool holds_specular = of_normal.specular >= NEARLY_ALL;
    // Beside an `_n` that is an `_s`, it is enough that this is none.
    bool holds_normals = holds_specular ? loaded->images[SKINK_IMAGE_SPECULAR].rgba &&
                                              of_specular.specular + of_specular.grey <= 1 - MOST
                                        : of_specular.normal >= MOST && of_specular.varies;
    if (holds_specular) {
        report_swapped(loaded, SKINK_IMAGE_NORMAL, of_normal.first,
                       holds_normals || !files[SKINK_IMAGE_SPECULAR], found);
    } else if (of_normal.grey >= NEARLY_ALL && of_normal.varies) {
        finding *added =
            add_finding(found, RULE_HEIGHT_AS_NORMAL, files[SKINK_IMAGE_NORMAL]->relative_path,
                        "it is grey, like a height map, and would be read as normals");
        point_at(added, normal, of_normal.first);
        added->mend = (mend){make_normals_of_heights, loaded->green_down};
        skink_image_free(NULL, normal);
    }
    if (holds_normals) {
        report_swapped(loaded, SKINK_IMAGE_SPECULAR, of_specular.first,
                       holds_specular || !files[SKINK_IMAGE_NORMAL], found);
    }
}
