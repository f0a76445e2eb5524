#include "engines/luanti/luanti.h"

#include "engines/luanti/client.h"
#include "formats/engine_folder.h"
#include "support/grid.h"

#define NEAR_UNITS 1.0
#define FAR_UNITS 20000.0
#define TIMER_PERIOD_SECONDS 1000.0
#define NO_FOG_NODES 10000.0

enum {
    OFFSET_STEP_NODES = 200, // by which the client's origin follows the eye
};

typedef struct opened_client {
    luanti_client client;
    const uniform_choices *given;
} opened_client;

void *open_luanti(const char *root, const uniform_choices *options, failure *why) {
    opened_client *opened = allocate(1, sizeof *opened);
    luanti_client *client = &opened->client;
    opened->given = options;
    client->gl.files.root = root;
    const shader_file *nodes =
        open_rooted_file(&client->gl.files, "nodes_shader/opengl_vertex.glsl", why);
    if (!nodes || !read_luanti_options(options, &client->options, why)) {
        close_luanti(opened, NULL);
        return NULL;
    }
    client->version = (luanti_version){has_shader(client, "second_stage"),
                                       strstr(nodes->text, "inVertexColor.bgra") != NULL,
                                       !find_word(nodes->text, "VARYING_")};
    return opened;
}

void close_luanti(void *opened, const device *gpu) {
    gl_context_free(&((opened_client *)opened)->client.gl, gpu);
    free(opened);
}

static bool has_post(const luanti_client *client) {
    return client->options.enable_post_processing && client->version.has_post_processing;
}

static bool read_class(luanti_client *client, uint16_t number, failure *why) {
    luanti_class own = class_numbered(number);
    gl_program *made = client->of_class[number];
    if (!made && !read_luanti_program(client, own.is_entity ? "object_shader" : "nodes_shader",
                                      &own, &made, why)) {
        return false;
    }
    made->samplers = face_samplers(client);
    client->of_class[number] = first_alike(&client->gl, made);
    return true;
}

static bool prepare_programs_for(luanti_client *client, const scene_faces *faces, failure *why) {
    gl_program *needed[MAX_FACE_CLASSES + 1] = {0};
    bool is_drawn[MAX_FACE_CLASSES] = {0};
    for (size_t i = 0; i < faces->blended.count; i++) {
        is_drawn[faces->blended.items[i].face_class] = true;
    }
    program_request fixed = fixed_function(&client->gl, NULL, &client->fixed);
    bool ok = client->fixed || read_programs(&client->gl, &fixed, 1, why);
    for (uint16_t i = 0; ok && i < MAX_FACE_CLASSES; i++) {
        if (is_drawn[i] || faces->opaque[i].count > 0) {
            ok = read_class(client, i, why);
            needed[i] = client->of_class[i];
        }
    }
    if (ok) {
        needed[MAX_FACE_CLASSES] = client->fixed;
        client->fixed->samplers = face_samplers(client);
    }
    return ok && compile_gl_programs(&client->gl, needed, COUNT_OF(needed), why);
}

static bool is_in_a_shader(const luanti_client *client, const char *macro) {
    bool is = false;
    for (size_t i = 0; !is && i < client->gl.files.read.count; i++) {
        const shader_file *file = client->gl.files.read.items[i];
        is = file->path && find_word(file->text, macro);
    }
    return is;
}

// A version that is older than a setting would pass it over in silence.
static bool check_options_read(const opened_client *opened, failure *why) {
    for (size_t i = 0; i < opened->given->count; i++) {
        const uniform_choice *given = &opened->given->items[i];
        const char *macro = macro_of_option(given->name);
        bool is_on = strcmp(given->value, "true") == 0 || strcmp(given->value, "1") == 0;
        if (!opened->client.version.has_post_processing && is_of_post_passes(given->name)) {
            return FAIL(why, "%s would go unused: %s has no post passes", given->name,
                        opened->client.gl.files.root);
        }
        if (macro && is_on && strcmp(macro, "VOLUMETRIC_LIGHT") != 0 &&
            !is_in_a_shader(&opened->client, macro)) {
            return FAIL(why, "%s would go unused: no shader in %s that draws reads %s", given->name,
                        opened->client.gl.files.root, macro);
        }
    }
    return true;
}

static double offset_for(double nodes) {
    return trunc(nodes / OFFSET_STEP_NODES) * OFFSET_STEP_NODES;
}

static void set_scene_uniforms(luanti_client *client) {
    const engine_shot *job = client->job;
    const luanti_options *options = &client->options;
    gl_uniforms *all = &client->gl.uniforms;
    vector origin = {job->world->origin[0], job->world->origin[1], job->world->origin[2]};
    vector eye = plus(origin, mirror_z(job->view->camera.eye));
    vector offset = {offset_for(eye.x), offset_for(eye.y), offset_for(eye.z)};
    client->space = (luanti_space){scaled(minus(origin, offset), UNITS_PER_NODE), client->version,
                                   options->enable_translucent_foliage};
    client->eye = scaled(minus(eye, offset), UNITS_PER_NODE);
    client->above = sky_of_luanti(job, options->directional_colored_fog);
    client->range = options->viewing_range > 0     ? options->viewing_range
                    : job->view->settings.haze > 0 ? job->view->settings.haze
                                                   : LUANTI_RANGE_NODES;
    vector fog = client->above.horizon;
    set_matrix(all, "mWorld", scaling(splat(1)));
    set_vector(all, "cameraOffset", scaled(offset, UNITS_PER_NODE));
    set_vector(all, "cameraPosition", scaled(eye, UNITS_PER_NODE));
    set_vector(all, "eyePosition", scaled(eye, UNITS_PER_NODE));
    set_vector(all, "dayLight", client->above.day_light);
    SET_UNIFORM(all, "skyBgColor", fog.x, fog.y, fog.z, 1);
    SET_UNIFORM(all, "fogColor", fog.x, fog.y, fog.z, 1);
    SET_UNIFORM(all, "fogDistance",
                (options->enable_fog ? client->range : NO_FOG_NODES) * UNITS_PER_NODE);
    SET_UNIFORM(all, "fogShadingParameter", 1 / (1 - options->fog_start));
    SET_UNIFORM(all, "animationTimer",
                fmod(job->world->clock_seconds, TIMER_PERIOD_SECONDS) * TIMER_A_SECOND);
    SET_UNIFORM(all, "crackLevel", -1);
    SET_UNIFORM(all, "crackAnimationLength", 1);
    SET_UNIFORM(all, "crackTextureScale", 0);
    set_vector(all, "v_LightDirection", splat(0));
}

static bool draw_class(luanti_client *client, gl_draw call, const face_source *source,
                       const scene_face *faces, size_t count, failure *why) {
    skink_alpha_mode alpha = alpha_mode_of(class_numbered(faces->face_class).material);
    call.program = client->of_class[faces->face_class];
    call.depth = &client->depth;
    call.tests_alpha = alpha != SKINK_ALPHA_OPAQUE;
    call.least_alpha = alpha == SKINK_ALPHA_CLIP ? 0.5F : 0;
    call.colours->blend = alpha == SKINK_ALPHA_BLEND ? BLEND_OVER : (gl_blend){0};
    return draw_luanti_faces(client, call, source, faces, count, why);
}

// What hides most comes first, and an overlay after what it lies on.
static int turn_of(luanti_class own) {
    return own.is_overlay ? 2 : alpha_mode_of(own.material) != SKINK_ALPHA_OPAQUE;
}

static bool draw_faces(luanti_client *client, gl_draw call, const scene_faces *faces,
                       failure *why) {
    const int turns = 3;
    face_source source = start_faces(client->job->world, client->job->lit, &client->space);
    bool ok = true;
    for (int i = 0; ok && i < turns * MAX_FACE_CLASSES; i++) {
        const face_list *list = &faces->opaque[i % MAX_FACE_CLASSES];
        ok = list->count == 0 ||
             turn_of(class_numbered(i % MAX_FACE_CLASSES)) != i / MAX_FACE_CLASSES ||
             draw_class(client, call, &source, list->items, list->count, why);
    }
    for (size_t done = 0, count = 0; ok && done < faces->blended.count; done += count) {
        count = run_length(&faces->blended, done);
        ok = draw_class(client, call, &source, &faces->blended.items[done], count, why);
    }
    free((void *)source.first_vertices);
    return ok;
}

// The colour of the node that the eye is in, such as water's.
static bool tint_screen(luanti_client *client, failure *why) {
    const scene *world = client->job->world;
    skink_tint tint = world->has_eye_voxel
                          ? world->kinds.items[world->eye_voxel.content].post_effect_color
                          : (skink_tint){0};
    const gl_texture *screen = &client->gl.screen;
    const matrix none = scaling(splat(1));
    set_transforms(&client->gl.uniforms, none, none, none);
    gl_draw call = {client->fixed, {{screen, BLEND_OVER}}, NULL, screen->width, screen->height};
    return !tint.is_set || tint.rgba[3] == 0 ||
           draw_square(&client->gl, call, -1,
                       scaled((vector){tint.rgba[0], tint.rgba[1], tint.rgba[2]}, 1.0 / UINT8_MAX),
                       (double)tint.rgba[3] / UINT8_MAX, why);
}

// Luanti's view space is left-handed, and looks along +z.
static bool draw_frame(luanti_client *client, const scene_faces *faces, failure *why) {
    gl_context *gl = &client->gl;
    const camera *lens = &client->job->view->camera;
    const matrix mirror = scaling((vector){1, 1, -1}), none = scaling(splat(1));
    matrix turn = matrix_product(mirror, matrix_product(view_rotation(lens), mirror));
    matrix view = matrix_product(turn, translation(scaled(client->eye, -1)));
    matrix projection = projection_of(lens, UNITS_PER_NODE, NEAR_UNITS, FAR_UNITS);
    matrix view_projection = matrix_product(matrix_product(projection, mirror), view);
    const gl_texture *target = has_post(client) ? &client->post.colour : &gl->screen;
    gl_draw call = {client->fixed, {{target, BLEND_OVER}}, NULL, target->width, target->height};
    vector top = client->above.top;
    clear_texture(&gl->heap, target, (texel){{(float)top.x, (float)top.y, (float)top.z, 1}});
    clear_texture(&gl->heap, &client->depth, (texel){{1}});
    set_transforms(&gl->uniforms, matrix_product(turn, scaling(splat(FAR_UNITS / 2))),
                   matrix_product(projection, mirror), none);
    quad_list sky_quads = quads_of_sky(&client->above, white_layer(client->job->world));
    bool ok = draw_quads(gl, call, &sky_quads, why);
    set_transforms(&gl->uniforms, view, matrix_product(projection, mirror), none);
    ok = ok && draw_faces(client, call, faces, why) &&
         (!has_post(client) || run_post(client, &view_projection, why)) && tint_screen(client, why);
    read_screen(gl, client->job->frame);
    read_depths(gl, &client->depth, projection, UNITS_PER_NODE, client->job->frame);
    return ok;
}

bool draw_as_luanti(void *opened, const engine_shot *job, failure *why) {
    luanti_client *client = &((opened_client *)opened)->client;
    gl_context *gl = &client->gl;
    bool has_shadows = client->options.enable_dynamic_shadows;
    client->job = job;
    begin_shot(gl, job, NULL, 0);
    gl->heap.editor =
        (albedo_editor){client->version.darkens_frames ? darken_frame : NULL, job->world};
    client->depth = (gl_texture){DEPTH_FORMAT, false, gl->screen.width, gl->screen.height};
    place_texture(&gl->heap, &client->depth);
    set_scene_uniforms(client);
    scene_faces *faces = list_faces(job->world, &job->view->camera, 0, sort_as_luanti);
    bool ok = (!has_shadows || prepare_shadows(client, why)) &&
              prepare_programs_for(client, faces, why) &&
              (!has_post(client) || prepare_post(client, why)) && check_options_read(opened, why) &&
              commit_shot(gl, why) && (!has_shadows || draw_shadows(client, why)) &&
              draw_frame(client, faces, why);
    scene_faces_free(faces);
    end_shot(gl);
    return ok;
}
