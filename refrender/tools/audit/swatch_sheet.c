#include "tools/audit/swatch_sheet.h"

#include <stdlib.h>
#include <string.h>

#define CELL_NODES 2.0
#define LARGEST_RADIUS_NODES 0.9 // a whole node's is 0.87
#define EYE_DISTANCE_NODES 3.0   // within the range of the short parallax march

static const vector to_eye = {0.5, 0.5, -0.7};
// Within 25 degrees of the eye, so that no shadow reaches a neighbouring cell.
static const vector to_sun = {0.3, 0.78, -0.55};
static const vector backdrop = {0.2, 0.21, 0.23};

// A path would go from one swatch to the next, so a traced one has a sheet to itself.
static size_t columns_for(const settings *values) {
    return values->trace > 0 ? 1 : SHEET_COLUMNS;
}

static shot shot_of_sheet(const settings *values, size_t count) {
    size_t rows = (count + SHEET_COLUMNS - 1) / SHEET_COLUMNS;
    camera_pose pose = {scaled(unit(to_eye), EYE_DISTANCE_NODES),
                        .view_height = CELL_NODES * (double)rows};
    shot sheet = {place_camera(&pose, (int32_t[3]){0},
                               (uint32_t)columns_for(values) * SWATCH_PIXELS,
                               (uint32_t)rows * SWATCH_PIXELS),
                  *values, .condition_count = 1};
    // A swatch stands alone, whatever its place and its neighbours on the sheet.
    sheet.shifts_alike = true;
    sheet.settings.mirror_range = sheet.settings.gather_range = 0;
    sheet.settings.sheen_in_art = 1;
    sky *above = &sheet.conditions[0].sky;
    *above = studio_sky(to_sun, look_of(values));
    above->dome_horizon = backdrop;
    return sheet;
}

static double radius_about(const skink_mesh *mesh, vector centre) {
    double radius = 0;
    for (size_t i = 0; i < mesh->surface_count; i++) {
        const skink_surface *surface = &mesh->surfaces[i].surface;
        for (size_t j = 0; j < surface->vertex_count; j++) {
            radius =
                fmax(radius, length(minus(vector_from_floats(&surface->positions[3 * j]), centre)));
        }
    }
    return radius;
}

static vector middle_of(const skink_mesh *mesh) {
    vector low = splat(INFINITY);
    vector high = splat(-INFINITY);
    for (size_t i = 0; i < mesh->surface_count; i++) {
        const skink_surface *surface = &mesh->surfaces[i].surface;
        for (size_t j = 0; j < surface->vertex_count; j++) {
            vector at = vector_from_floats(&surface->positions[3 * j]);
            low = least_parts(low, at);
            high = greatest_parts(high, at);
        }
    }
    return between(low, high, 0.5);
}

// What reaches out of its node is centred, and shrunk if it must be.
static void move_into_cell(skink_mesh *mesh, vector cell) {
    vector centre =
        radius_about(mesh, splat(0)) > LARGEST_RADIUS_NODES ? middle_of(mesh) : splat(0);
    double scale = LARGEST_RADIUS_NODES / fmax(radius_about(mesh, centre), LARGEST_RADIUS_NODES);
    for (size_t i = 0; i < mesh->surface_count; i++) {
        const skink_surface *surface = &mesh->surfaces[i].surface;
        for (size_t j = 0; j < surface->vertex_count; j++) {
            float *position = &surface->positions[3 * j];
            vector at = plus(cell, scaled(minus(vector_from_floats(position), centre), scale));
            position[0] = (float)at.x;
            position[1] = (float)at.y;
            position[2] = (float)at.z;
        }
    }
}

// A scene that borrows its layers from the content, and its surfaces from the swatches.
typedef struct sheet_scene {
    scene drawn;
    const skink_content *content;
    const skink_layer *layers;
    size_t *places; // for each of the content's layers: its index in the scene plus 1, or 0
    double pack_gain;
} sheet_scene;

static size_t borrow_layer(sheet_scene *sheet, size_t index) {
    if (sheet->places[index] == 0) {
        skink_layer layer = sheet->layers[index];
        layer.normal_gain = (float)(1 + (layer.normal_gain - 1) * sheet->pack_gain);
        LIST_APPEND(&sheet->drawn.layers, layer);
        scene_describe_layer(&sheet->drawn,
                             traits_of_source(skink_content_layer_source(sheet->content, index)));
        sheet->places[index] = sheet->drawn.layers.count;
    }
    return sheet->places[index] - 1;
}

static void borrow_surface(sheet_scene *sheet, skink_material_surface *from) {
    bool has_alpha = false;
    for (size_t vertex = 0; vertex < from->surface.vertex_count; vertex++) {
        float *layer = &from->surface.uv2s[2 * vertex];
        has_alpha |= sheet->layers[(size_t)*layer].has_alpha;
        *layer = (float)borrow_layer(sheet, (size_t)*layer);
    }
    surface_style style = style_of_route(from->material.route, has_alpha);
    style.double_sided = from->material.double_sided;
    LIST_APPEND(&sheet->drawn.surfaces, (scene_surface){from->surface, style});
}

static skink_image cut_cell(const skink_image *frame, size_t cell) {
    size_t row_bytes = (size_t)SWATCH_PIXELS * SKINK_PIXEL_BYTES;
    skink_image picture = {SWATCH_PIXELS, SWATCH_PIXELS, allocate(SWATCH_PIXELS, row_bytes)};
    for (size_t y = 0; y < SWATCH_PIXELS; y++) {
        size_t row = cell / SHEET_COLUMNS * SWATCH_PIXELS + y;
        memcpy(
            &picture.rgba[y * row_bytes],
            &frame->rgba[row * frame->width * SKINK_PIXEL_BYTES + cell % SHEET_COLUMNS * row_bytes],
            row_bytes);
    }
    return picture;
}

static vector centre_of_cell(const camera *lens, size_t cell) {
    size_t row = cell / SHEET_COLUMNS;
    ray through = camera_ray(lens, ((double)(cell % SHEET_COLUMNS) + 0.5) * SWATCH_PIXELS,
                             ((double)row + 0.5) * SWATCH_PIXELS);
    return plus(through.origin, scaled(through.direction, EYE_DISTANCE_NODES));
}

static bool draw_sheet(frame_renderer *renderer, const skink_content *content,
                       const settings *values, swatch *swatches, size_t count, failure *why) {
    shot view = shot_of_sheet(values, count);
    size_t layer_count = 0;
    sheet_scene sheet = {.content = content,
                         .layers = skink_content_layers(content, &layer_count),
                         .pack_gain = values->pack_gain};
    sheet.places = allocate(layer_count, sizeof *sheet.places);
    for (size_t i = 0; i < count; i++) {
        move_into_cell(&swatches[i].mesh, centre_of_cell(&view.camera, i));
        for (size_t j = 0; j < swatches[i].mesh.surface_count; j++) {
            borrow_surface(&sheet, &swatches[i].mesh.surfaces[j]);
        }
    }
    drawn_frame frame = {0};
    renderer_load(renderer, &sheet.drawn, NULL);
    bool ok = renderer_draw_frames(renderer, &view, &(draw_request){0}, &frame, why) &&
              (frame.not_finite.count == 0 ||
               FAIL(why, "a shader gave NaN or infinity, so the swatches prove nothing"));
    for (size_t i = 0; ok && i < count; i++) {
        if (swatches[i].mesh.surface_count > 0) {
            swatches[i].picture = cut_cell(&frame.image, i);
        }
    }
    frame_free(&frame);
    sheet.drawn.layers.count = sheet.drawn.surfaces.count = 0; // they were only borrowed
    scene_free(&sheet.drawn);
    free(sheet.places);
    return ok;
}

bool draw_swatches(frame_renderer *renderer, const skink_content *content, const settings *values,
                   swatch *swatches, size_t count, failure *why) {
    size_t together = columns_for(values) == 1 ? 1 : count;
    bool ok = true;
    for (size_t first = 0; ok && first < count; first += together) {
        ok = draw_sheet(renderer, content, values, swatches + first, together, why);
    }
    return ok;
}
