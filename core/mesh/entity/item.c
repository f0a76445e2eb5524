// An extruded item. Luanti gives every row and column of pixels an edge quad and lets the alpha
// test trim it; these are trimmed already, to the outline, so a see-through item has no walls
// inside.
#include "base/error.h"
#include "base/image.h"
#include "mesh/entity/sketch.h"
#include "texture/alpha.h"

#define THICKNESS 0.1
#define EDGE_INSET 0.1 // of a pixel, which keeps an edge's UVs inside its own row or column

// Which way an edge faces, in the image.
typedef struct edge_side {
    skink_face face;
    int right;
    int down;
} edge_side;

typedef struct pixel_run {
    uint32_t x, y, width, height;
} pixel_run;

static bool is_drawn(const skink_image *image, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < image->width && y < image->height &&
           is_kept_by_cut_out(pixel_at(image, (uint32_t)x, (uint32_t)y));
}

static void sketch_edge(sketch *made, edge_side side, pixel_run run) {
    double width = made->desc->item_image->width;
    double height = made->desc->item_image->height;
    placement by = made->entity;
    by.origin = skink_place_point(&by, (dvec3){{(run.x + run.width / 2.0) / width - 0.5,
                                                0.5 - (run.y + run.height / 2.0) / height, 0}});
    panel edge = skink_box_panel(&by, (dvec3){{run.width / width, run.height / height, THICKNESS}},
                                 side.face);
    double inset_x = side.right != 0 ? EDGE_INSET : 0;
    double inset_y = side.down != 0 ? EDGE_INSET : 0;
    skink_sketch_quad(made, &edge, WHOLE_PANEL,
                      (skink_uv_rect){(float)((run.x + inset_x) / width),
                                      (float)((run.y + inset_y) / height),
                                      (float)((run.x + run.width - inset_x) / width),
                                      (float)((run.y + run.height - inset_y) / height)});
}

// One quad for each run of pixels that is bare on this side.
static void sketch_edges(sketch *made, edge_side side) {
    const skink_image *image = made->desc->item_image;
    bool in_columns = side.right != 0;
    uint32_t lines = in_columns ? image->width : image->height;
    uint32_t length = in_columns ? image->height : image->width;
    for (uint32_t line = 0; line < lines && made->status == SKINK_OK; line++) {
        uint32_t run = 0;
        for (uint32_t along = 0; along <= length; along++) {
            int64_t x = in_columns ? line : along;
            int64_t y = in_columns ? along : line;
            if (is_drawn(image, x, y) && !is_drawn(image, x + side.right, y + side.down)) {
                run++;
            } else if (run > 0) {
                sketch_edge(made, side,
                            in_columns ? (pixel_run){line, along - run, 1, run}
                                       : (pixel_run){along - run, line, run, 1});
                run = 0;
            }
        }
    }
}

void skink_sketch_item(sketch *made) {
    static const edge_side sides[] = {{SKINK_FACE_TOP, 0, -1},
                                      {SKINK_FACE_BOTTOM, 0, 1},
                                      {SKINK_FACE_RIGHT, 1, 0},
                                      {SKINK_FACE_LEFT, -1, 0}};
    if (!made->desc->item_image || !made->desc->item_image->rgba) {
        made->status = SKINK_FAIL(made->error, SKINK_ERROR_ARGUMENT, "an item needs an image");
        return;
    }
    dvec3 size = {{1, 1, THICKNESS}};
    panel front = skink_box_panel(&made->entity, size, SKINK_FACE_FRONT);
    panel back = skink_box_panel(&made->entity, size, SKINK_FACE_BACK);
    skink_sketch_face(made, 0, SKINK_FINISH_MAPPED, false);
    skink_sketch_quad(made, &front, WHOLE_PANEL, WHOLE_IMAGE);
    skink_sketch_quad(made, &back, WHOLE_PANEL, (skink_uv_rect){1, 0, 0, 1});
    skink_sketch_face(made, 0, SKINK_FINISH_SMOOTH, false);
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        sketch_edges(made, sides[i]);
    }
}
