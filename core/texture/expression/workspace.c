#include "texture/expression/workspace.h"

#include <inttypes.h>

// Starting a row or a column costs as much as this many pixels, which counts in a thin image.
enum {
    ROW_OVERHEAD_PIXELS = 16,
    COLUMN_OVERHEAD_PIXELS = 4
};

void skink_stop(workspace *space, skink_status status) {
    space->status = status;
    space->error->status = status;
    space->error->position = space->position;
}

bool skink_spend(workspace *space, extent area, uint32_t cost) {
    space->work += ((uint64_t)area.width + ROW_OVERHEAD_PIXELS) *
                   ((uint64_t)area.height + COLUMN_OVERHEAD_PIXELS) * cost;
    if (space->work > space->limits.working_bytes) {
        WORKSPACE_FAIL(space, SKINK_ERROR_LIMIT,
                       "the work is past the limit of %" PRIu64 " pixel operations",
                       space->limits.working_bytes);
    }
    return space->status == SKINK_OK && !space->rehearsing;
}

static uint64_t bytes_of(extent size) {
    return (uint64_t)size.width * size.height * SKINK_PIXEL_BYTES;
}

void skink_hold(workspace *space, extent size) {
    space->held_bytes += bytes_of(size);
    if (space->held_bytes > space->limits.working_bytes) {
        WORKSPACE_FAIL(space, SKINK_ERROR_LIMIT,
                       "the images are past the limit of %" PRIu64 " bytes of working memory",
                       space->limits.working_bytes);
    }
}

static void keep_status(workspace *space, skink_status status) {
    if (status != SKINK_OK) {
        skink_stop(space, status);
    }
}

picture skink_new_picture(workspace *space, extent size) {
    picture made = {.owned = true};
    if (space->status == SKINK_OK) {
        keep_status(space,
                    skink_check_image_size(space->host, size.width, size.height, space->error));
    }
    skink_hold(space, size);
    if (skink_spend(space, size, COST_NEW)) {
        keep_status(space, skink_image_allocate(space->host, size.width, size.height, &made.image,
                                                space->error));
    }
    made.image.width = size.width;
    made.image.height = size.height;
    return made;
}

picture skink_filled_picture(workspace *space, extent size, pixel color) {
    picture made = skink_new_picture(space, size);
    if (skink_spend(space, size, COST_SIMPLE)) {
        skink_fill_pixels(&made.image, color);
    }
    return made;
}

void skink_replace_picture(workspace *space, picture *held, picture by) {
    if (held->owned) {
        space->held_bytes -= bytes_of(extent_of(held));
        skink_image_free(space->host, &held->image);
    }
    *held = by;
}

void skink_drop_picture(workspace *space, picture *held) {
    skink_replace_picture(space, held, (picture){0});
}

void skink_own_picture(workspace *space, picture *held) {
    if (held->owned) {
        return;
    }
    picture copy = skink_new_picture(space, extent_of(held));
    if (skink_spend(space, extent_of(held), COST_SIMPLE)) {
        memcpy(copy.image.rgba, held->image.rgba, pixel_count(&held->image) * SKINK_PIXEL_BYTES);
    }
    *held = copy;
}

void skink_scale_picture(workspace *space, picture *held, extent size, sampling how) {
    if (same_extent(extent_of(held), size)) {
        return;
    }
    picture scaled = skink_new_picture(space, size);
    if (skink_spend(space, size, COST_SIMPLE)) {
        skink_scale_pixels(&held->image, how, &scaled.image);
    }
    skink_replace_picture(space, held, scaled);
}

void skink_crop_picture(workspace *space, picture *held, uint32_t x, uint32_t y, extent size) {
    if (same_extent(extent_of(held), size)) {
        return;
    }
    picture cropped = skink_new_picture(space, size);
    if (skink_spend(space, size, COST_SIMPLE)) {
        skink_crop_pixels(&held->image, x, y, &cropped.image);
    }
    skink_replace_picture(space, held, cropped);
}

void skink_repeat_picture(workspace *space, picture *held, uint32_t across, uint32_t down) {
    if (across == 1 && down == 1) {
        return;
    }
    extent size = {skink_scaled_side(held->image.width, across, 1),
                   skink_scaled_side(held->image.height, down, 1)};
    picture repeated = skink_new_picture(space, size);
    if (skink_spend(space, size, COST_SIMPLE)) {
        skink_repeat_pixels(&held->image, &repeated.image);
    }
    skink_replace_picture(space, held, repeated);
}

void skink_transform_picture(workspace *space, picture *held, unsigned transform) {
    if (transform == 0) {
        return;
    }
    extent size = extent_of(held);
    size = transform_swaps_axes(transform) ? (extent){size.height, size.width} : size;
    picture turned = skink_new_picture(space, size);
    if (skink_spend(space, size, COST_SCATTERED)) {
        skink_transform_pixels(&held->image, transform, &turned.image);
    }
    skink_replace_picture(space, held, turned);
}

uint32_t skink_scaled_side(uint32_t side, uint32_t numerator, uint32_t denominator) {
    uint64_t scaled = ((uint64_t)side * numerator + denominator - 1) / denominator;
    return scaled < INT32_MAX ? (uint32_t)scaled : INT32_MAX;
}
