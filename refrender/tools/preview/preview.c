#include "tools/preview/preview.h"

#include "tools/preview/panels.h"

#include <skink/node.h>
#include <string.h>

enum {
    CUBE_COLUMNS = 2,
    CUBE_CELL = PANELS_HEIGHT / 2,
    CUBE_WIDTH = CUBE_CELL - PANEL_GAP,
    CUBE_HEIGHT = CUBE_CELL - PANEL_GAP - CAPTION_HEIGHT,
    CUBES_WIDTH = PANEL_GAP + CUBE_COLUMNS * CUBE_CELL,
    PAPER_LEVEL = 32,
    STAND_IN_LEVEL = 160, // the albedo of maps that come without one
    QUAD_CORNERS = 4,
    SUN_COUNT = 3,
    LEAST_STRIP_FRAMES = 3, // two squares are more often a door
};

static const camera_pose pose = {
    .eye = {1.7, 1.5, -2.4}, .look_at = {0, -0.06, 0}, .fov_degrees = 30};
static const lamp near_lamp = {{0.3, 1.1, -1.3}, SKINK_MAX_LIGHT_SOURCE};

static const struct {
    const char *caption;
    vector to_sun;
} suns[SUN_COUNT] = {
    {"high sun", {0.3, 0.8, -0.5}},
    {"low sun from the left", {-0.85, 0.35, -0.35}},
    {"sun behind, mirrored in the top", {-0.55, 0.35, 0.76}},
};

static bool add_layer(const preview_request *request, scene *drawn, failure *why) {
    const skink_image *given[SKINK_IMAGE_KIND_COUNT] = {0};
    const skink_image *first = NULL;
    for (int kind = SKINK_IMAGE_KIND_COUNT - 1; kind >= 0; kind--) {
        if (request->images->kinds[kind].rgba) {
            first = given[kind] = &request->images->kinds[kind];
        }
    }
    if (!first) {
        return FAIL(why, "there is no image to show");
    }
    skink_image grey = {0};
    if (!given[SKINK_IMAGE_ALBEDO]) {
        size_t count = (size_t)first->width * first->height;
        grey = (skink_image){first->width, first->height, allocate(count, SKINK_PIXEL_BYTES)};
        for (size_t i = 0; i < count * SKINK_PIXEL_BYTES; i++) {
            grey.rgba[i] = (i + 1) % SKINK_PIXEL_BYTES ? STAND_IN_LEVEL : UINT8_MAX;
        }
        given[SKINK_IMAGE_ALBEDO] = &grey;
    }
    double auto_bump = request->settings->auto_bump;
    skink_layer_desc desc = {given[SKINK_IMAGE_ALBEDO], given[SKINK_IMAGE_NORMAL],
                             given[SKINK_IMAGE_SPECULAR], request->material_class,
                             .relief_strength = auto_bump > 0 ? auto_bump : -1};
    if (first->height % first->width == 0 && first->height / first->width >= LEAST_STRIP_FRAMES) {
        desc.animation = (skink_tile_animation){SKINK_ANIMATION_VERTICAL_FRAMES, 1, 1, 1};
    }
    skink_layer layer;
    skink_error error;
    bool ok = skink_layer_create(NULL, &desc, &layer, &error) == SKINK_OK ||
              FAIL(why, "%s", error.message);
    if (ok) {
        LIST_APPEND(&drawn->layers, layer);
        scene_describe_layer(drawn, (layer_traits){request->gem_code});
    }
    skink_image_free(NULL, &grey);
    return ok;
}

// `right` and `down` are the image's, in Luanti's axes.
static bool add_face(vector right, vector down, skink_surface *mesh, failure *why) {
    static const float uvs[QUAD_CORNERS][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    vector centre = scaled(cross(right, down), 0.5);
    skink_vertex corners[QUAD_CORNERS];
    for (int i = 0; i < QUAD_CORNERS; i++) {
        vector at =
            plus(centre, plus(scaled(right, uvs[i][0] - 0.5), scaled(down, uvs[i][1] - 0.5)));
        corners[i] = (skink_vertex){{at.x, at.y, at.z},
                                    .uv = {uvs[i][0], uvs[i][1]},
                                    .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX},
                                    .custom0 = {0, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    }
    skink_triangles quad = {corners, indices, QUAD_CORNERS, COUNT_OF(indices)};
    skink_error error;
    return skink_surface_add(NULL, &(skink_mesh_space){0}, &quad, mesh, &error) == SKINK_OK ||
           FAIL(why, "%s", error.message);
}

static bool add_cube(scene *drawn, failure *why) {
    static const vector faces[SKINK_FACE_COUNT][2] = {
        {{1, 0, 0}, {0, 0, -1}},  {{1, 0, 0}, {0, 0, 1}},   {{0, 0, 1}, {0, -1, 0}},
        {{0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, -1, 0}}, {{1, 0, 0}, {0, -1, 0}},
    };
    scene_surface cube = {.style =
                              style_of_route(SKINK_ROUTE_CUTOUT, drawn->layers.items[0].has_alpha)};
    bool ok = true;
    for (int face = 0; ok && face < SKINK_FACE_COUNT; face++) {
        ok = add_face(faces[face][0], faces[face][1], &cube.mesh, why);
    }
    LIST_APPEND(&drawn->surfaces, cube);
    return ok;
}

static void paste_cube(skink_image *picture, uint32_t cell, const skink_image *frame,
                       const char *caption) {
    uint32_t left = PANEL_GAP + cell % CUBE_COLUMNS * CUBE_CELL;
    uint32_t top = cell / CUBE_COLUMNS * CUBE_CELL;
    draw_caption(picture, left, top, caption);
    for (size_t y = 0; y < frame->height; y++) {
        memcpy(pixel_of(picture, left, top + CAPTION_HEIGHT + y), pixel_of(frame, 0, y),
               (size_t)frame->width * SKINK_PIXEL_BYTES);
    }
}

// A lamp shines in every frame of a shot, so it has a shot of its own.
static bool draw_cubes(renderer *drawer, scene *drawn, const settings *values, skink_image *picture,
                       failure *why) {
    shot day = {place_camera(&pose, drawn->origin, CUBE_WIDTH, CUBE_HEIGHT), *values,
                .condition_count = SUN_COUNT};
    day.settings.detail = 0; // it would shift each face's tile away from the panels'
    day.settings.sheen_in_art = 1;
    for (int i = 0; i < SUN_COUNT; i++) {
        day.conditions[i].sky = studio_sky(suns[i].to_sun, look_of(values));
    }
    shot night = {day.camera, day.settings, .condition_count = 1};
    night.settings.shadowed_lamps = 1; // without a shadow it would wait for block light
    skink_image frames[SUN_COUNT + 1] = {0};
    renderer_load(drawer, drawn, NULL);
    bool ok = renderer_draw(drawer, &day, frames, why);
    LIST_APPEND(&drawn->lamps, near_lamp);
    ok = ok && sky_named("night", look_of(values), &night.conditions[0].sky, why) &&
         renderer_draw(drawer, &night, &frames[SUN_COUNT], why);
    for (uint32_t i = 0; i < COUNT_OF(frames); i++) {
        paste_cube(picture, i, &frames[i], i < SUN_COUNT ? suns[i].caption : "a lamp at night");
        skink_image_free(NULL, &frames[i]);
    }
    return ok;
}

bool draw_preview(renderer *drawer, const preview_request *request, skink_image *picture,
                  failure *why) {
    size_t count = (size_t)(CUBES_WIDTH + PANELS_WIDTH) * PANELS_HEIGHT;
    *picture = (skink_image){CUBES_WIDTH + PANELS_WIDTH, PANELS_HEIGHT,
                             allocate(count, SKINK_PIXEL_BYTES)};
    for (size_t i = 0; i < count; i++) {
        memcpy(pixel_of(picture, i, 0),
               (uint8_t[]){PAPER_LEVEL, PAPER_LEVEL, PAPER_LEVEL, UINT8_MAX}, SKINK_PIXEL_BYTES);
    }
    scene drawn = {0};
    bool ok = add_layer(request, &drawn, why) && add_cube(&drawn, why) &&
              draw_cubes(drawer, &drawn, request->settings, picture, why);
    if (ok) {
        draw_channel_panels(picture, CUBES_WIDTH, &drawn.layers.items[0]);
    }
    scene_free(&drawn);
    return ok;
}
