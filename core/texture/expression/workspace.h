// The images that an evaluation holds, and the memory and work that they may cost.
//
// An expression is evaluated twice. The rehearsal works out sizes and costs but has no pixels, so
// whatever would pass a limit is refused at once. The first failure sticks, and from then on the
// workspace acts as in a rehearsal: sizes stay valid, and callers need not check each step.
#ifndef SKINK_EXPRESSION_WORKSPACE_H
#define SKINK_EXPRESSION_WORKSPACE_H

#include "base/error.h"
#include "texture/expression/geometry.h"

typedef struct workspace {
    const skink_host *host;
    skink_limits limits;
    bool rehearsing;
    uint64_t held_bytes;
    uint64_t work;   // may reach `limits.working_bytes`
    size_t position; // of the step in hand
    skink_status status;
    skink_error *error; // never NULL
} workspace;

// Units of work for each pixel. One is about a nanosecond.
enum {
    COST_SIMPLE = 1,
    COST_NEW = 2, // the system has to find and clear the pages
    COST_SCATTERED = 4,
    COST_HSL = 4,
    COST_DECODE = 32,
};

typedef struct extent {
    uint32_t width;
    uint32_t height;
} extent;

// An image that is the workspace's own, or borrowed and not to be written. Zeroed, it is absent.
typedef struct picture {
    skink_image image;
    bool owned;
} picture;

static inline extent extent_of(const picture *held) {
    return (extent){held->image.width, held->image.height};
}

static inline bool same_extent(extent a, extent b) {
    return a.width == b.width && a.height == b.height;
}

static inline bool is_present(const picture *held) {
    return held->image.width > 0;
}

static inline picture borrow(const skink_image *image) {
    return (picture){*image, false};
}

// Records a failure, already described in `space->error`, as that of the step in hand.
void skink_stop(workspace *space, skink_status status);

#define WORKSPACE_FAIL(space, status_code, ...)                                                    \
    ((space)->status == SKINK_OK                                                                   \
         ? skink_stop(space, SKINK_FAIL((space)->error, status_code, __VA_ARGS__))                 \
         : (void)0)

// Counts the work on an area. True if its pixels are really to be drawn.
bool skink_spend(workspace *space, extent area, uint32_t cost);

// Counts memory that the caller holds.
void skink_hold(workspace *space, extent size);

// Its pixels are unset.
picture skink_new_picture(workspace *space, extent size);
picture skink_filled_picture(workspace *space, extent size, pixel color);

// Leaves the picture absent.
void skink_drop_picture(workspace *space, picture *held);
void skink_replace_picture(workspace *space, picture *held, picture by);

// Each of these replaces a picture, unless that would change nothing.
void skink_own_picture(workspace *space, picture *held);
void skink_scale_picture(workspace *space, picture *held, extent size, sampling how);
void skink_crop_picture(workspace *space, picture *held, uint32_t x, uint32_t y, extent size);
void skink_repeat_picture(workspace *space, picture *held, uint32_t across, uint32_t down);
void skink_transform_picture(workspace *space, picture *held, unsigned transform);

// `side * numerator / denominator`, rounded up; too large for any image if it overflows.
uint32_t skink_scaled_side(uint32_t side, uint32_t numerator, uint32_t denominator);

#endif
