// A parsed texture expression. It is a chain of steps, each of which works on the image that the
// steps before it made, and may have chains of its own as arguments.
#ifndef SKINK_EXPRESSION_TREE_H
#define SKINK_EXPRESSION_TREE_H

#include "texture/expression/blend.h"
#include "texture/expression/recolor.h"
#include "texture/expression/text.h"

typedef enum step_kind {
    // Luanti does not read a `[combine` part that lies off the canvas, so a mistake is a step that
    // fails only when it is reached.
    STEP_MISTAKE,
    STEP_IMAGE,
    STEP_PNG,
    STEP_GROUP,
    STEP_PART, // of a `[combine`, whose canvas is the base or else a transparent STEP_FILL
    STEP_FILL,
    STEP_LOWPART,
    STEP_CRACK,
    STEP_CUBE,
    STEP_FILTER,
    STEP_RECOLOR,
    STEP_TRANSFORM,
    STEP_RESIZE,
    STEP_FRAME,
    STEP_SHEET,
} step_kind;

// Counts from 1, so that 0 is no step.
typedef uint32_t step_id;

enum {
    CUBE_FACES = 3
};

typedef struct step {
    step_kind kind;
    step_id next;
    step_id arguments[CUBE_FACES];
    size_t position; // in the expression as it was given
    union {
        span name; // followed by a NUL
        struct {
            span bytes;
            skink_image image; // empty until the evaluator decodes it; the tree frees it
        } png;
        struct {
            const char *cause;
            span quoted;
        } mistake;
        // In pixels, but for a sheet or frame in cells: the size of the grid and the one to take.
        struct {
            uint32_t width, height;
            int32_t x, y;
            pixel color;
        } box;
        struct {
            uint32_t grid;
            int32_t frames, stage;
            bool opaque_only;
        } crack;
        uint32_t percent;
        unsigned transform;
        blend_mode filter;
        recoloring recoloring;
    };
} step;

typedef struct tree {
    step *steps;
    size_t step_count;
    size_t step_capacity;
    step_id root;
    bool passes_mistakes;
    uint32_t *origins; // where each byte of `text` stood before any was unescaped
    char *text;        // in the same block
} tree;

static inline step *step_at(const tree *parsed, step_id id) {
    return id ? &parsed->steps[id - 1] : NULL;
}

// Fails only for want of memory or at a limit: mistakes stay in the tree, unless it passes them.
skink_status skink_parse_expression(const skink_host *host, const char *expression,
                                    bool passes_mistakes, tree *parsed, skink_error *error);

void skink_free_tree(const skink_host *host, tree *parsed);

// The first file that a chain names, through groups and arguments. NULL if there is none.
const step *skink_first_image(const tree *parsed, step_id chain);

// Whether the tree is only files over one another, recoloured or faded, or a frame of that.
bool skink_is_plain_stack(const tree *parsed);

#endif
