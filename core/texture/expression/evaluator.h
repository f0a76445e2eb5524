// One pass over a tree. evaluate.c follows the steps, and source.c fetches the images they name.
#ifndef SKINK_EXPRESSION_EVALUATOR_H
#define SKINK_EXPRESSION_EVALUATOR_H

#include "skink/compose.h"
#include "texture/expression/composite.h"
#include "texture/expression/tree.h"

// What the albedo's rehearsal learns of the images that an expression uses.
typedef struct survey {
    bool wants_companions;
    const step *first_image;
    bool has_map[MAP_KIND_COUNT];
    bool has_overlay_map[MAP_KIND_COUNT]; // on an image other than the first
    bool passed_missing_image;
} survey;

typedef struct evaluator {
    workspace space;
    const tree *tree;
    skink_media *media;
    const skink_composer_options *options;
    survey *survey; // NULL in every later pass
    bool keeps_base_map;
} evaluator;

// The result always has an albedo's size, even after a failure. Drop it when done.
composite skink_evaluate_chain(evaluator *pass, step_id chain, map_kind kind);

// The same holds for these.
composite skink_load_image(evaluator *pass, const step *named, map_kind kind);
composite skink_load_png(evaluator *pass, step *inline_file, map_kind kind);
composite skink_stand_in(map_kind kind);

// Borrowed, and absent if the image has no such companion.
picture skink_load_map(evaluator *pass, const char *name, map_kind kind);

// Without an albedo if the media has no crack strip.
composite skink_load_crack(evaluator *pass, map_kind kind);

// As skink_media_find(), but a colouring mask that has no map takes its part's.
skink_status skink_find_companion(skink_media *media, const char *name, skink_image_kind kind,
                                  skink_media_image *found, skink_error *error);

#endif
