#include "tools/preview/studio.h"

#include "fixture/fixture_sphere.h"
#include "formats/image_name.h"
#include "luanti/texture_class.h"

#include <stdlib.h>
#include <string.h>

enum {
    STAND_IN_LEVEL = 160, // the albedo of maps that come without one
    QUAD_CORNERS = 4,
    LEAST_STRIP_FRAMES = 3, // two squares are more often a door
    FIELD_TILES = 3,
    TILES_ROUND_SPHERE = 6,
};

preview_request preview_of_texture(const char *path, const texture_images *images,
                                   const settings *values) {
    char *name = albedo_name(basename(path));
    preview_request request = {images, class_of_texture(name, NULL), skink_gem_code(name), values};
    free(name);
    return request;
}

bool dress_studio(const preview_request *request, scene *studio, failure *why) {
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
        LIST_APPEND(&studio->layers, layer);
        scene_describe_layer(studio, (layer_traits){request->gem_code});
    }
    skink_image_free(NULL, &grey);
    return ok;
}

// White, and under the open sky.
static bool add_triangles(skink_vertex *vertices, skink_triangles triangles, skink_surface *mesh,
                          failure *why) {
    for (size_t i = 0; i < triangles.vertex_count; i++) {
        memset(vertices[i].color, UINT8_MAX, sizeof vertices[i].color);
        memset(vertices[i].custom0 + 1, UINT8_MAX, sizeof vertices[i].custom0 - 1);
    }
    triangles.vertices = vertices;
    skink_error error;
    return skink_surface_add(NULL, &(skink_mesh_space){0}, &triangles, mesh, &error) == SKINK_OK ||
           FAIL(why, "%s", error.message);
}

// `right` and `down` are the image's, in Luanti's axes.
static bool add_face(vector centre, vector right, vector down, skink_surface *mesh, failure *why) {
    static const float uvs[QUAD_CORNERS][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    skink_vertex corners[QUAD_CORNERS];
    for (int i = 0; i < QUAD_CORNERS; i++) {
        vector at =
            plus(centre, plus(scaled(right, uvs[i][0] - 0.5), scaled(down, uvs[i][1] - 0.5)));
        corners[i] = (skink_vertex){{at.x, at.y, at.z}, .uv = {uvs[i][0], uvs[i][1]}};
    }
    return add_triangles(
        corners, (skink_triangles){corners, indices, QUAD_CORNERS, COUNT_OF(indices)}, mesh, why);
}

static bool add_cube(skink_surface *mesh, failure *why) {
    static const vector faces[SKINK_FACE_COUNT][2] = {
        {{1, 0, 0}, {0, 0, -1}},  {{1, 0, 0}, {0, 0, 1}},   {{0, 0, 1}, {0, -1, 0}},
        {{0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, -1, 0}}, {{1, 0, 0}, {0, -1, 0}},
    };
    bool ok = true;
    for (int i = 0; ok && i < SKINK_FACE_COUNT; i++) {
        ok = add_face(scaled(cross(faces[i][0], faces[i][1]), 0.5), faces[i][0], faces[i][1], mesh,
                      why);
    }
    return ok;
}

static bool add_field(vector centre, vector down, skink_surface *mesh, failure *why) {
    const vector right = {1, 0, 0};
    bool ok = true;
    for (int row = -FIELD_TILES / 2; ok && row <= FIELD_TILES / 2; row++) {
        for (int column = -FIELD_TILES / 2; ok && column <= FIELD_TILES / 2; column++) {
            ok = add_face(plus(centre, plus(scaled(right, column), scaled(down, row))), right, down,
                          mesh, why);
        }
    }
    return ok;
}

static bool add_sphere(skink_surface *mesh, failure *why) {
    arena memory = {0};
    skink_vertex *vertices = NULL;
    skink_triangles sphere = make_unit_sphere(&memory, &vertices);
    for (size_t i = 0; i < sphere.vertex_count; i++) {
        vertices[i].uv[0] *= TILES_ROUND_SPHERE;
        vertices[i].uv[1] *= TILES_ROUND_SPHERE / 2.0F;
    }
    bool ok = add_triangles(vertices, sphere, mesh, why);
    arena_free(&memory);
    return ok;
}

bool set_studio_shape(scene *studio, studio_shape shape, failure *why) {
    const vector downwards = {0, -1, 0};
    const double half = FIELD_TILES / 2.0;
    if (studio->surfaces.count == 0) {
        LIST_APPEND(&studio->surfaces,
                    (scene_surface){.style = style_of_route(SKINK_ROUTE_CUTOUT,
                                                            studio->layers.items[0].has_alpha)});
    }
    skink_surface *mesh = &studio->surfaces.items[0].mesh;
    skink_surface_free(NULL, mesh);
    switch (shape) {
    case STUDIO_CUBE:
        return add_cube(mesh, why);
    case STUDIO_ROOM:
        return add_field((vector){0, 1, half}, downwards, mesh, why) &&
               add_field((vector){0, 1 - half, 0}, (vector){0, 0, -1}, mesh, why);
    case STUDIO_SPHERE:
        return add_sphere(mesh, why);
    default:
        return add_field((vector){0, 0, -0.5}, downwards, mesh, why);
    }
}

shot studio_shot(const camera_pose *pose, uint32_t width, uint32_t height, const settings *values,
                 const vector *to_suns, size_t count) {
    shot day = {place_camera(pose, (int32_t[3]){0}, width, height), *values,
                .condition_count = count};
    day.settings.detail = 0; // it would shift each tile, and hide a seam
    day.settings.sheen_in_art = 1;
    for (size_t i = 0; i < count; i++) {
        day.conditions[i].sky = studio_sky(to_suns[i], look_of(values));
    }
    return day;
}
