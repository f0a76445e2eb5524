// Luanti's shadow map: one of the nodes, one of what tints the light, one of the entities, and a
// pass that mixes them.
#include "engines/luanti/client.h"

#include "support/grid.h"
#include "support/inverses.h"

#include <skink/maths.h>

#define XY_BIAS 0.8 // of the map's distortion
#define Z_BIAS 0.5
#define LOOK_STEP_TURNS (1.0 / 24) // by which the map follows the view
#define EYE_STEP_NODES 2
#define AHEAD_SHARE 0.35 // of its range, at which the map has its middle
// A double's cosine of a right angle. The shaders divide by it, and its sign decides which walls
// are shaded.
#define LIGHT_Z 6.123e-17

enum {
    OLD_RANGE_NODES = 200, // of 5.6.1, and of later versions
    RANGE_NODES = 140,
};

static bool read_shadow_shaders(luanti_client *client, failure *why) {
    shadow_maps *maps = &client->shadows;
    bool has_folders = has_shader(client, "shadow");
    if (!read_luanti_program(client, has_folders ? "shadow/pass1" : "shadow_shaders/pass1_", NULL,
                             &maps->solid, why) ||
        (client->options.shadow_map_color &&
         !read_luanti_program(client,
                              has_folders ? "shadow/pass1_trans" : "shadow_shaders/pass1_trans_",
                              NULL, &maps->translucent, why))) {
        return false;
    }
    maps->translucent = maps->translucent ? maps->translucent : maps->solid;
    maps->solid->samplers = maps->translucent->samplers = face_samplers(client);
    return read_screen_pass(client, has_folders ? "shadow/pass2" : "shadow_shaders/pass2_", 0,
                            &maps->mixer, why);
}

bool prepare_shadows(luanti_client *client, failure *why) {
    shadow_maps *maps = &client->shadows;
    uint32_t side = (uint32_t)client->options.shadow_map_texture_size;
    gl_texture plain = {DEPTH_FORMAT, false, side, side};
    gl_texture tinted = {{FLOATING, {32, 32, 32, 32}}, false, side, side};
    maps->of_nodes = maps->of_entities = maps->depth = plain;
    maps->of_colours = tinted;
    maps->mixed = client->options.shadow_map_color ? tinted : plain;
    memcpy(maps->mixer.inputs,
           (gl_texture *[]){&maps->of_nodes, &maps->of_colours, &maps->of_entities, NULL},
           sizeof maps->mixer.inputs);
    place_texture(&client->gl.heap, &maps->depth);
    return (maps->solid || read_shadow_shaders(client, why)) &&
           compile_gl_programs(
               &client->gl, (gl_program *[]){maps->solid, maps->translucent, maps->mixer.program},
               3, why);
}

static double stepped(double value, double step) {
    return floor(value / step) * step;
}

static vector stepped_direction(vector direction) {
    double level = sqrt(direction.x * direction.x + direction.z * direction.z);
    double yaw = stepped(turns_towards(direction.x, direction.z), LOOK_STEP_TURNS);
    double pitch = stepped(turns_towards(level, direction.y), LOOK_STEP_TURNS);
    return (vector){skink_cos_turns(yaw) * skink_cos_turns(pitch), skink_sin_turns(pitch),
                    skink_sin_turns(yaw) * skink_cos_turns(pitch)};
}

// From the engine's world to the map, before its distortion. Gives the map's reach from the eye in
// nodes.
static double aim_light(luanti_client *client, double far) {
    const camera *lens = &client->job->view->camera;
    const double step = EYE_STEP_NODES * UNITS_PER_NODE;
    vector along = scaled(client->above.to_sun, client->above.to_sun.y > 0 ? -1 : 1);
    along.z = LIGHT_Z;
    vector ahead = stepped_direction(mirror_z(lens->forward));
    vector up = mirror_z(scaled(lens->down, -1));
    vector eye = plus(ahead, (vector){stepped(client->eye.x, step), stepped(client->eye.y, step),
                                      stepped(client->eye.z, step)});
    double half_pixel = lens->is_orthographic ? 1.0 / lens->height : lens->pixel_size / 2;
    vector corner = unit(plus(ahead, plus(scaled(cross(ahead, up), half_pixel * lens->width),
                                          scaled(up, half_pixel * lens->height))));
    vector to_middle = scaled(ahead, AHEAD_SHARE * (far - 1));
    double radius = length(minus(scaled(corner, far), to_middle));
    vector across = {0, 0, along.x > 0 ? -1 : 1};
    matrix view =
        matrix_inverse(matrix_of_axes(across, cross(along, across), along,
                                      minus(plus(eye, to_middle), scaled(along, 3 * radius))));
    matrix whole = matrix_product(orthographic(splat(radius / 2), 0, 3 * radius),
                                  matrix_product(scaling((vector){1, 1, -1}), view));
    vector player = transformed(&whole, eye, 1);
    gl_uniforms *all = &client->gl.uniforms;
    set_matrix(all, "m_ShadowViewProj", whole);
    set_matrix(all, "LightMVP", whole);
    set_vector(all, "v_LightDirection", along);
    SET_UNIFORM(all, "CameraPos", player.x, player.y, player.z, 1);
    return (length(to_middle) + 2 * radius) / UNITS_PER_NODE;
}

static double set_shadow_uniforms(luanti_client *client) {
    const luanti_options *options = &client->options;
    gl_uniforms *all = &client->gl.uniforms;
    double stated = options->shadow_map_max_distance > 0  ? options->shadow_map_max_distance
                    : client->version.has_post_processing ? RANGE_NODES
                                                          : OLD_RANGE_NODES;
    double far = fmin(stated, client->range) * UNITS_PER_NODE;
    SET_UNIFORM(all, "f_shadowfar", far);
    SET_UNIFORM(all, "f_textureresolution", client->shadows.depth.width);
    SET_UNIFORM(all, "f_shadow_strength",
                skink_pow(options->shadow_intensity, 1 / options->shadow_strength_gamma));
    SET_UNIFORM(all, "f_timeofday", client->above.time_of_day);
    SET_UNIFORM(all, "xyPerspectiveBias0", XY_BIAS);
    SET_UNIFORM(all, "xyPerspectiveBias1", 1 - XY_BIAS + 1e-5);
    SET_UNIFORM(all, "zPerspectiveBias", Z_BIAS);
    SET_UNIFORM(all, "shadow_tint", 0, 0, 0);
    return aim_light(client, far);
}

// Draws the faces that go into one of the three maps.
static bool draw_casters(luanti_client *client, const scene_faces *faces, const face_source *source,
                         const gl_texture *map, failure *why) {
    shadow_maps *maps = &client->shadows;
    const texel farthest = {{1, 1, 1, 1}};
    const gl_texture *of_blended = maps->of_colours.is_placed ? &maps->of_colours : &maps->of_nodes;
    gl_draw call = {map == &maps->of_colours ? maps->translucent : maps->solid,
                    {{map}},
                    &maps->depth,
                    map->width,
                    map->height};
    clear_texture(&client->gl.heap, map, farthest);
    clear_texture(&client->gl.heap, &maps->depth, farthest);
    bool ok = true;
    for (uint16_t i = 0; ok && i < MAX_FACE_CLASSES; i++) {
        const face_list *list = &faces->opaque[i];
        ok = map != (class_numbered(i).is_entity ? &maps->of_entities : &maps->of_nodes) ||
             draw_luanti_faces(client, call, source, list->items, list->count, why);
    }
    return ok && (map != of_blended || draw_luanti_faces(client, call, source, faces->blended.items,
                                                         faces->blended.count, why));
}

bool draw_shadows(luanti_client *client, failure *why) {
    shadow_maps *maps = &client->shadows;
    const engine_shot *job = client->job;
    const matrix none = scaling(splat(1));
    set_transforms(&client->gl.uniforms, none, none, none);
    scene_faces *faces =
        list_faces(job->world, &job->view->camera, set_shadow_uniforms(client), sort_as_luanti);
    face_source source = start_faces(job->world, job->lit, &client->space);
    client->space.casts_shadows = true;
    bool ok = draw_casters(client, faces, &source, &maps->of_nodes, why) &&
              draw_casters(client, faces, &source, &maps->of_colours, why) &&
              draw_casters(client, faces, &source, &maps->of_entities, why) &&
              run_screen_pass(client, &maps->mixer, &maps->mixed, why);
    client->space.casts_shadows = false;
    free((void *)source.first_vertices);
    scene_faces_free(faces);
    return ok;
}
