#include "gate/selection.h"

#include <string.h>

// A measure's face, in the space of its frame's camera.
typedef struct face_view {
    camera lens;
    face_frame face;
    bool is_round;
} face_view;

typedef struct pixel_variables {
    const selected_pixel *pixel;
    vector colour;
    bool *reads_place; // set when u or v is looked up
} pixel_variables;

// A visit to the pixels that a measure's `where` keeps.
typedef struct filter {
    const formula *where;
    pixel_source source;
    pixel_visitor visit;
    void *context;
    failure *why;
    bool failed;
    bool reads_place;
    vector last_colour; // NaN at first
    double last_answer;
} filter;

static face_view view_face(const fixture *source, const fixture_measure *measure) {
    const camera_pose *pose = &source->frames.items[measure->frame].camera;
    int32_t origin[3];
    origin_near(pose->eye, origin);
    return (face_view){place_camera(pose, origin, source->width, source->height),
                       {to_mesh_space(measure->face.top_left, origin),
                        mirror_z(measure->face.across), mirror_z(measure->face.down)},
                       measure->is_round};
}

static projected project_place(const face_view *view, double u, double v) {
    vector offset = plus(scaled(view->face.across, u), scaled(view->face.down, v));
    return camera_project(&view->lens, plus(view->face.top_left, offset));
}

static bool patch_box(const face_view *view, const fixture_measure *measure, pixel_box *box,
                      failure *why) {
    projected centre = project_place(view, measure->at[0], measure->at[1]);
    box->left = floor(centre.x / centre.w + 0.5 - measure->pixels / 2.0);
    box->top = floor(centre.y / centre.w + 0.5 - measure->pixels / 2.0);
    box->right = box->left + measure->pixels;
    box->bottom = box->top + measure->pixels;
    return (centre.depth > 0 && box->left >= 0 && box->top >= 0 && box->right <= view->lens.width &&
            box->bottom <= view->lens.height) ||
           FAIL(why, "the patch lies outside the frame");
}

// The whole frame, for a face that reaches behind the eye.
static pixel_box face_box(const face_view *view, pixel_box frame) {
    pixel_box box = {frame.right, frame.bottom, 0, 0};
    for (int corner = 0; corner < 4; corner++) {
        projected at = project_place(view, corner & 1, corner >> 1);
        if (at.depth <= 0) {
            return frame;
        }
        box = (pixel_box){fmin(box.left, at.x / at.w), fmin(box.top, at.y / at.w),
                          fmax(box.right, at.x / at.w), fmax(box.bottom, at.y / at.w)};
    }
    return (pixel_box){fmax(floor(box.left), 0), fmax(floor(box.top), 0),
                       fmin(ceil(box.right), frame.right), fmin(ceil(box.bottom), frame.bottom)};
}

bool measure_box(const fixture *source, const fixture_measure *measure, pixel_box *box) {
    face_view view = view_face(source, measure);
    failure ignored;
    if (measure->pixels > 0) {
        return patch_box(&view, measure, box, &ignored);
    }
    if (measure->has_face) {
        *box = face_box(&view, (pixel_box){0, 0, source->width, source->height});
    }
    return measure->has_face;
}

// Fills in the pixel's place on the face, and says whether that is inside it.
static bool land_on_face(const face_view *view, selected_pixel *pixel) {
    const face_frame *face = &view->face;
    ray sight = camera_ray(&view->lens, pixel->x + 0.5, pixel->y + 0.5);
    vector normal = cross(face->across, face->down);
    double depth = dot(minus(face->top_left, sight.origin), normal) / dot(sight.direction, normal);
    vector offset = minus(plus(sight.origin, scaled(sight.direction, depth)), face->top_left);
    pixel->u = dot(offset, face->across) / dot(face->across, face->across);
    pixel->v = dot(offset, face->down) / dot(face->down, face->down);
    double across = pixel->u - 0.5;
    double down = pixel->v - 0.5;
    return depth > 0 && (!view->is_round || across * across + down * down < 0.5 * 0.5) &&
           pixel->u >= 0 && pixel->u < 1 && pixel->v >= 0 && pixel->v < 1;
}

static bool look_up_pixel(const void *context, const formula_path *path, double *value,
                          failure *why) {
    enum {
        PLACE_NAMES = 2
    };
    static const char *const names[] = {"u", "v", "r", "g", "b", "luma"};
    const pixel_variables *at = context;
    vector colour = at->colour;
    const double values[] = {at->pixel->u, at->pixel->v, colour.x,
                             colour.y,     colour.z,     luma(colour)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (*path->text == *names[i] && strcmp(path->text, names[i]) == 0) {
            *value = values[i];
            *at->reads_place |= i < PLACE_NAMES;
            return true;
        }
    }
    return FAIL(why, "where: '%s' is not u, v, r, g, b or luma", path->text);
}

bool visit_face(const fixture *source, const fixture_measure *measure, pixel_visitor visit,
                void *context, failure *why) {
    face_view view = view_face(source, measure);
    pixel_box box = {0, 0, source->width, source->height};
    bool is_patch = measure->pixels > 0;
    if (is_patch && !patch_box(&view, measure, &box, why)) {
        return false;
    }
    bool keeps_to_face = measure->has_face && !is_patch;
    box = keeps_to_face ? face_box(&view, box) : box;
    size_t count = 0;
    for (uint32_t y = (uint32_t)box.top; y < box.bottom; y++) {
        for (uint32_t x = (uint32_t)box.left; x < box.right; x++) {
            selected_pixel pixel = {x, y};
            pixel.is_on_face = measure->has_face && land_on_face(&view, &pixel);
            if (!keeps_to_face) {
                pixel.u = (x + 0.5) / source->width;
                pixel.v = (y + 0.5) / source->height;
            }
            if (!keeps_to_face || pixel.is_on_face) {
                count++;
                visit(context, &pixel);
            }
        }
    }
    return count > 0 || FAIL(why, "its face covers no pixel of the frame");
}

// A run of one colour has one answer, unless the formula asks where the pixel is.
static void visit_if_kept(void *context, const selected_pixel *pixel) {
    filter *kept = context;
    vector colour = read_pixel(&kept->source, pixel->x, pixel->y).colour;
    if (!kept->failed && (kept->reads_place || !same_vector(colour, kept->last_colour))) {
        pixel_variables variables = {pixel, colour, &kept->reads_place};
        kept->failed = !evaluate_formula(kept->where, look_up_pixel, &variables, &kept->last_answer,
                                         kept->why);
        kept->last_colour = colour;
    }
    if (!kept->failed && fabs(kept->last_answer) > 0) {
        kept->visit(kept->context, pixel);
    }
}

bool visit_selection(const drawing *drawn, const fixture_measure *measure, pixel_visitor visit,
                     void *context, failure *why) {
    if (!measure->where) {
        return visit_face(drawn->fixture, measure, visit, context, why);
    }
    filter kept = {measure->where,
                   pixels_of_frame(drawn, measure->frame, measure->plane),
                   visit,
                   context,
                   why,
                   .last_colour = splat(NAN)};
    return visit_face(drawn->fixture, measure, visit_if_kept, &kept, why) && !kept.failed;
}
