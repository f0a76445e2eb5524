#include "texture/expression/evaluator.h"

enum {
    LEAST_CUBE_TEXELS = 4, // along a face's side
    MOST_CUBE_TEXELS = 64,
    LONGEST_QUOTE_BYTES = 60,
};

static uint32_t clamp(int64_t value, uint32_t least, uint32_t most) {
    uint32_t capped = value > most ? most : (uint32_t)value;
    return value < least || capped < least ? least : capped;
}

static bool has_image(const composite *base) {
    return is_present(&base->albedo);
}

static extent box_size(const step *at) {
    return (extent){at->box.width, at->box.height};
}

static composite argument(evaluator *pass, const step *at, unsigned index, map_kind kind) {
    composite value = skink_evaluate_chain(pass, at->arguments[index], kind);
    pass->space.position = at->position;
    return value;
}

static composite filled(evaluator *pass, map_kind kind, extent size, pixel color) {
    return (composite){kind, skink_filled_picture(&pass->space, size, color)};
}

// Takes over `top`, which starts the chain if nothing has.
static void lay(evaluator *pass, composite *base, composite top, int32_t x, int32_t y) {
    if (!has_image(base)) {
        *base = top;
        return;
    }
    skink_lay(&pass->space, base, &top, (placement){x, y, .keeps_base_map = pass->keeps_base_map});
    skink_drop_composite(&pass->space, &top);
}

static void lay_at_one_size(evaluator *pass, composite *base, composite top) {
    if (has_image(base)) {
        skink_match_sizes(&pass->space, base, &top);
    }
    lay(pass, base, top, 0, 0);
}

static void report_mistake(evaluator *pass, const step *at) {
    size_t length = span_length(at->mistake.quoted);
    const char *text = at->mistake.quoted.start;
    size_t shown = length < LONGEST_QUOTE_BYTES ? length : LONGEST_QUOTE_BYTES;
    if (length == 0) {
        WORKSPACE_FAIL(&pass->space, SKINK_ERROR_INPUT, "%s", at->mistake.cause);
    } else {
        WORKSPACE_FAIL(&pass->space, SKINK_ERROR_INPUT, "%s '%.*s%s'", at->mistake.cause,
                       (int)shown, text, shown < length ? "..." : "");
    }
}

static void lay_part(evaluator *pass, composite *base, const step *at) {
    extent canvas = extent_of(&base->albedo);
    if (at->box.x <= (int64_t)canvas.width && at->box.y <= (int64_t)canvas.height) {
        lay(pass, base, argument(pass, at, 0, base->kind), at->box.x, at->box.y);
    }
}

static void lay_fill(evaluator *pass, composite *base, const step *at) {
    extent size = box_size(at);
    if (has_image(base)) {
        extent canvas = extent_of(&base->albedo);
        uint32_t x = (uint32_t)at->box.x;
        uint32_t y = (uint32_t)at->box.y;
        if (x >= canvas.width || y >= canvas.height) {
            if (!pass->tree->passes_mistakes) {
                WORKSPACE_FAIL(&pass->space, SKINK_ERROR_INPUT, "'[fill' starts outside the image");
            }
            return;
        }
        size = (extent){clamp(size.width, 1, canvas.width - x),
                        clamp(size.height, 1, canvas.height - y)};
    }
    lay(pass, base, filled(pass, base->kind, size, at->box.color), at->box.x, at->box.y);
}

static void lay_low_part(evaluator *pass, composite *base, const step *at) {
    composite top = argument(pass, at, 0, base->kind);
    extent size = extent_of(&top.albedo);
    if (!has_image(base)) {
        *base = filled(pass, base->kind, size, 0);
    }
    uint32_t first_row = (uint32_t)((uint64_t)size.height * (100 - at->percent) / 100);
    if (first_row == size.height) {
        skink_drop_composite(&pass->space, &top);
        return;
    }
    size.height -= first_row;
    skink_crop_composite(&pass->space, &top, 0, first_row, size);
    lay(pass, base, top, 0, (int32_t)first_row);
}

static void lay_crack(evaluator *pass, composite *base, const step *at) {
    workspace *space = &pass->space;
    extent size = extent_of(&base->albedo);
    uint32_t frames = clamp(at->crack.frames, 1, size.height);
    uint32_t frame_height = size.height / frames;
    uint32_t grid = at->crack.grid;
    if (at->crack.stage < 0 || grid == 0 || grid > size.width || grid > frame_height) {
        return;
    }
    composite crack = skink_load_crack(pass, base->kind);
    extent strip = extent_of(&crack.albedo);
    if (has_image(&crack) && strip.height >= strip.width) {
        uint32_t stage = clamp(at->crack.stage, 0, strip.height / strip.width - 1);
        skink_crop_composite(space, &crack, 0, stage * strip.width,
                             (extent){strip.width, strip.width});
        skink_stretch_composite(space, &crack, (extent){size.width / grid, frame_height / grid});
        skink_repeat_composite(space, &crack, grid);
        for (uint32_t frame = 0; frame < frames && space->status == SKINK_OK; frame++) {
            skink_lay(space, base, &crack,
                      (placement){0, (int32_t)(frame * frame_height), at->crack.opaque_only});
        }
    }
    skink_drop_composite(space, &crack);
}

// A cube's faces are sheared, so its maps are not composed: it takes those of its first image.
static void take_first_image_maps(evaluator *pass, composite *cube, const step *at) {
    const step *first = skink_first_image(pass->tree, at->arguments[0]);
    if (first && (cube->kind == MAP_NORMAL || cube->kind == MAP_SPECULAR)) {
        cube->map = skink_load_map(pass, first->name.start, cube->kind);
    }
}

static void draw_cube(evaluator *pass, composite *base, const step *at) {
    workspace *space = &pass->space;
    composite faces[CUBE_FACES];
    uint32_t side = LEAST_CUBE_TEXELS;
    for (unsigned face = 0; face < CUBE_FACES; face++) {
        faces[face] = argument(pass, at, face, MAP_NONE);
        extent size = extent_of(&faces[face].albedo);
        while (side < MOST_CUBE_TEXELS && (side < size.width || side < size.height)) {
            side *= 2;
        }
    }
    extent canvas = {CUBE_SIDE_PER_TEXEL * side, CUBE_SIDE_PER_TEXEL * side};
    *base = filled(pass, base->kind, canvas, 0);
    for (unsigned face = 0; face < CUBE_FACES; face++) {
        skink_stretch_composite(space, &faces[face], (extent){side, side});
        if (skink_spend(space, canvas, COST_SIMPLE)) {
            skink_draw_cube_face(&faces[face].albedo.image, face, &base->albedo.image);
        }
        skink_drop_composite(space, &faces[face]);
    }
    take_first_image_maps(pass, base, at);
}

static void filter(evaluator *pass, composite *base, const step *at) {
    composite with = argument(pass, at, 0, base->kind == MAP_FINE_ALBEDO ? base->kind : MAP_NONE);
    skink_filter_composite(&pass->space, base, &with, at->filter);
    skink_drop_composite(&pass->space, &with);
}

// A cell is never empty, and one that starts past the edge is the last row or column.
static void cut_cell(evaluator *pass, composite *base, const step *at) {
    extent whole = extent_of(&base->albedo);
    extent cell = {clamp(whole.width / at->box.width, 1, whole.width),
                   clamp(whole.height / at->box.height, 1, whole.height)};
    uint32_t x = clamp((int64_t)(uint32_t)at->box.x * cell.width, 0, whole.width - 1);
    uint32_t y = clamp((int64_t)(uint32_t)at->box.y * cell.height, 0, whole.height - 1);
    skink_crop_composite(&pass->space, base, x, y, cell);
}

static void take_step(evaluator *pass, composite *base, step *at) {
    switch (at->kind) {
    case STEP_MISTAKE:
        report_mistake(pass, at);
        break;
    case STEP_IMAGE:
        lay_at_one_size(pass, base, skink_load_image(pass, at, base->kind));
        break;
    case STEP_PNG:
        lay_at_one_size(pass, base, skink_load_png(pass, at, base->kind));
        break;
    case STEP_GROUP:
        lay(pass, base, argument(pass, at, 0, base->kind), 0, 0);
        break;
    case STEP_PART:
        lay_part(pass, base, at);
        break;
    case STEP_FILL:
        lay_fill(pass, base, at);
        break;
    case STEP_LOWPART:
        lay_low_part(pass, base, at);
        break;
    case STEP_CRACK:
        lay_crack(pass, base, at);
        break;
    case STEP_CUBE:
        draw_cube(pass, base, at);
        break;
    case STEP_FILTER:
        filter(pass, base, at);
        break;
    case STEP_RECOLOR:
        skink_recolor_composite(&pass->space, base, at->recoloring);
        break;
    case STEP_TRANSFORM:
        skink_transform_composite(&pass->space, base, at->transform);
        break;
    case STEP_RESIZE:
        skink_resize_composite(&pass->space, base, box_size(at));
        break;
    case STEP_FRAME:
    case STEP_SHEET:
        cut_cell(pass, base, at);
        break;
    }
}

composite skink_evaluate_chain(evaluator *pass, step_id chain, map_kind kind) {
    composite base = {kind};
    for (step *at = step_at(pass->tree, chain); at && pass->space.status == SKINK_OK;
         at = step_at(pass->tree, at->next)) {
        pass->space.position = at->position;
        take_step(pass, &base, at);
    }
    return has_image(&base) ? base : skink_stand_in(kind);
}
