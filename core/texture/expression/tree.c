#include "texture/expression/tree.h"

#include "base/memory.h"

void skink_free_tree(const skink_host *host, tree *parsed) {
    for (size_t i = 0; i < parsed->step_count; i++) {
        if (parsed->steps[i].kind == STEP_PNG) {
            skink_image_free(host, &parsed->steps[i].png.image);
        }
    }
    skink_release(host, parsed->steps);
    skink_release(host, parsed->origins);
    *parsed = (tree){0};
}

const step *skink_first_image(const tree *parsed, step_id chain) {
    for (const step *at = step_at(parsed, chain); at; at = step_at(parsed, at->next)) {
        const step *image = at->kind == STEP_IMAGE ? at : NULL;
        for (int i = 0; !image && i < CUBE_FACES; i++) {
            image = skink_first_image(parsed, at->arguments[i]);
        }
        if (image) {
            return image;
        }
    }
    return NULL;
}

static bool is_color_only(const step *at) {
    return at->kind == STEP_RECOLOR && recoloring_is_color_only(&at->recoloring);
}

static bool is_plain_layer(const tree *parsed, const step *layer) {
    if (layer->kind != STEP_GROUP) {
        return layer->kind == STEP_IMAGE;
    }
    const step *image = step_at(parsed, layer->arguments[0]);
    for (const step *at = step_at(parsed, image->next); at; at = step_at(parsed, at->next)) {
        bool fades = at->kind == STEP_RECOLOR && at->recoloring.kind == RECOLOR_OPACITY;
        if (!fades && !is_color_only(at)) {
            return false;
        }
    }
    return image->kind == STEP_IMAGE;
}

bool skink_is_plain_stack(const tree *parsed) {
    for (const step *at = step_at(parsed, parsed->root); at; at = step_at(parsed, at->next)) {
        bool is_final_frame = at->kind == STEP_FRAME && !at->next;
        if (!is_plain_layer(parsed, at) && !is_color_only(at) && !is_final_frame) {
            return false;
        }
    }
    return true;
}
