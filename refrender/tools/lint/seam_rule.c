// A tile that does not meet itself. Bricks and framed blocks have a step at their edges too, so a
// seam is one that is far greater than any within the image.
#include "tools/lint/rules.h"

#include "formats/json_field.h"
#include "luanti/spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SEAM_RATIO 2.5
#define LEAST_SEAM_LEVELS 16.0

// A name with one of these is of a part of a block, or of one that is meant to show its edges.
#define PART_WORDS                                                                                 \
    "side sides top bottom front back left right end upper lower slab inv item overlay block "     \
    "glazed polished smooth cut chiseled carved pillar post brick bricks tile tiles"

enum {
    LEAST_SIDE = 16,
    ALPHA = 3,
};

typedef struct step {
    double size;  // the mean difference between two neighbouring lines of texels
    double drift; // the difference of their means, which shows through noise
    size_t worst; // the index of a texel
} step;

static int level_at(const skink_image *image, size_t index, bool of_height) {
    const uint8_t *texel = &image->rgba[index * SKINK_PIXEL_BYTES];
    return of_height ? texel[ALPHA] : (texel[0] + 2 * texel[1] + texel[2]) / 4;
}

// From one column to the next or, if `is_down`, one row.
static step step_after(const skink_image *image, size_t line, bool is_down, bool of_height) {
    size_t side = image->width;
    size_t across = is_down ? side : 1;
    size_t along = is_down ? 1 : side;
    step found = {0};
    int greatest = -1;
    for (size_t i = 0; i < side; i++) {
        size_t here = line * across + i * along;
        int change = level_at(image, (line + 1) % side * across + i * along, of_height) -
                     level_at(image, here, of_height);
        found.size += abs(change);
        found.drift += change;
        found.worst = abs(change) > greatest ? here : found.worst;
        greatest = abs(change) > greatest ? abs(change) : greatest;
    }
    return (step){found.size / (double)side, fabs(found.drift) / (double)side, found.worst};
}

static bool stands_out(double edge, double within) {
    return edge >= LEAST_SEAM_LEVELS && edge > SEAM_RATIO * within;
}

static bool check_edge(const loaded_set *loaded, skink_image_kind kind, bool is_down,
                       findings *found) {
    const skink_image *image = &loaded->images[kind];
    bool of_height = kind == SKINK_IMAGE_NORMAL;
    if (image->width != image->height || image->width < LEAST_SIDE) {
        return false;
    }
    step edge = step_after(image, image->width - 1, is_down, of_height);
    step within = {0};
    for (size_t line = 0; edge.size >= LEAST_SEAM_LEVELS && line + 1 < image->width; line++) {
        step each = step_after(image, line, is_down, of_height);
        within = (step){fmax(within.size, each.size), fmax(within.drift, each.drift)};
    }
    if (!stands_out(edge.size, within.size) && !stands_out(edge.drift, within.drift)) {
        return false;
    }
    point_at(add_finding(found, RULE_SEAM, loaded->set->files[kind]->relative_path,
                         "its %s jumps by %.0f levels where its %s edges meet",
                         of_height ? "height" : "brightness", edge.size,
                         is_down ? "top and bottom" : "left and right"),
             image, edge.worst);
    return true;
}

static bool is_named_as_part(const char *path) {
    spelling name = spelling_of_image(path);
    bool is = false;
    for (char *rest = name.text, *word; !is && (word = strsep(&rest, "_"));) {
        is = *word && has_word(PART_WORDS, word);
    }
    return is;
}

static bool is_opaque(const skink_image *image) {
    bool is = true;
    for (size_t i = 0; is && i < (size_t)image->width * image->height; i++) {
        is = image->rgba[i * SKINK_PIXEL_BYTES + ALPHA] == UINT8_MAX;
    }
    return is;
}

// Only the ground, and what is built of it, is sure to be laid in fields.
static bool is_laid_in_fields(const loaded_set *loaded) {
    skink_class kind = loaded->material_class;
    const char *name = name_of_set(loaded->set);
    return (kind == SKINK_CLASS_STONE || kind == SKINK_CLASS_SAND || kind == SKINK_CLASS_SOIL ||
            kind == SKINK_CLASS_GRAVEL || kind == SKINK_CLASS_SNOW || kind == SKINK_CLASS_WOOD) &&
           (loaded->has_nodes ? loaded->use && loaded->use->covers_cube
                              : may_be_tile(loaded->set)) &&
           !is_named_as_part(name) && is_opaque(&loaded->images[SKINK_IMAGE_ALBEDO]);
}

void check_seams(const loaded_set *loaded, findings *found) {
    for (skink_image_kind kind = 0; kind <= SKINK_IMAGE_NORMAL; kind++) {
        if (loaded->images[kind].rgba && is_laid_in_fields(loaded) &&
            !check_edge(loaded, kind, false, found)) {
            check_edge(loaded, kind, true, found);
        }
    }
}
