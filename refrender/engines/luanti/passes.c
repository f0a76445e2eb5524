// Finding Luanti's shaders, binding their samplers, and drawing with them.
#include "engines/luanti/client.h"

#include "support/files.h"

#include <fnmatch.h>

bool has_shader(const luanti_client *client, const char *name) {
    char *path = join_path(client->gl.files.root, name);
    bool has = is_folder(path);
    free(path);
    return has;
}

bool read_luanti_program(luanti_client *client, const char *name, const luanti_class *own,
                         gl_program **found, failure *why) {
    char *header = luanti_header(&client->options, client->version, own);
    program_request request = {.headers = {header, header}, .found = found};
    bool ok = true;
    for (stage_kind kind = 0; ok && kind < STAGE_KINDS; kind++) {
        char *file =
            format_text("%s%s%s.glsl", name, name[strlen(name) - 1] == '_' ? "" : "/opengl_",
                        kind == VERTEX_STAGE ? "vertex" : "fragment");
        request.files[kind] = open_rooted_file(&client->gl.files, file, why);
        ok = request.files[kind] != NULL;
        free(file);
    }
    ok = ok && read_programs(&client->gl, &request, 1, why);
    free(header);
    return ok;
}

static bool bind_to_face(const void *context, const char *name, gl_binding *found) {
    luanti_client *client = (luanti_client *)context;
    const luanti_options *options = &client->options;
    const uint32_t plain = SKINK_SAMPLER_NEAREST | SKINK_SAMPLER_NO_MIPS;
    if (fnmatch("@(texture0|ColorMapSampler|gtexture)", name, FNM_EXTMATCH) == 0) {
        *found = (gl_binding){
            NULL, !options->mip_map
                      ? plain
                      : SKINK_SAMPLER_NEAREST |
                            (options->anisotropic_filter ? SKINK_SAMPLER_ANISOTROPIC : 0)};
    } else if (strcmp(name, "ShadowMapSampler") == 0 && options->enable_dynamic_shadows) {
        *found = (gl_binding){&client->shadows.mixed, plain | SKINK_SAMPLER_CLAMP};
    } else if (strcmp(name, "texture1") == 0) { // the crack, which is a face of its own here
        *found = (gl_binding){NULL, plain};
    } else {
        return false;
    }
    return true;
}

gl_binder face_samplers(const luanti_client *client) {
    return (gl_binder){bind_to_face, client};
}

static bool bind_to_unit(const void *context, const char *name, gl_binding *found) {
    static const char *const patterns[TEXTURE_UNITS] = {
        "@(texture0|ShadowMapClientMap)", "@(texture1|ShadowMapClientMapTraslucent)",
        "@(texture2|ShadowMapSamplerdynamic)", "texture3"};
    const screen_pass *pass = context;
    for (size_t unit = 0; unit < TEXTURE_UNITS; unit++) {
        if (pass->inputs[unit] && fnmatch(patterns[unit], name, FNM_EXTMATCH) == 0) {
            *found = (gl_binding){pass->inputs[unit],
                                  SKINK_SAMPLER_CLAMP | SKINK_SAMPLER_NO_MIPS |
                                      (pass->filtered >> unit & 1 ? 0 : SKINK_SAMPLER_NEAREST)};
            return true;
        }
    }
    return false;
}

bool read_screen_pass(luanti_client *client, const char *name, unsigned filtered, screen_pass *pass,
                      failure *why) {
    if (!pass->program && !read_luanti_program(client, name, NULL, &pass->program, why)) {
        return false;
    }
    pass->filtered = filtered;
    pass->program->samplers = (gl_binder){bind_to_unit, pass};
    return true;
}

bool run_screen_pass(luanti_client *client, const screen_pass *pass, const gl_texture *target,
                     failure *why) {
    const matrix none = scaling(splat(1));
    set_transforms(&client->gl.uniforms, none, none, none);
    SET_UNIFORM(&client->gl.uniforms, "texelSize0", 1.0 / pass->inputs[0]->width,
                1.0 / pass->inputs[0]->height);
    gl_draw call = {pass->program, {{target}}, .width = target->width, .height = target->height};
    return draw_square(&client->gl, call, -1, splat(1), 1, why);
}

// An entity has one light all over, which its shader gets as a uniform.
static size_t light_entity(luanti_client *client, const face_source *source, size_t count) {
    gl_vertex vertices[FACE_CORNERS];
    face_corner corners[FACE_CORNERS];
    texel first = {0};
    size_t alike = 0;
    for (; alike < count; alike++) {
        read_face(source, alike, vertices, corners);
        texel own = encode_light(corners->light, 0);
        if (alike > 0 && (own.rgba[0] != first.rgba[0] || own.rgba[3] != first.rgba[3])) {
            break;
        }
        first = own;
    }
    double half = first.rgba[0] / UINT8_MAX, of_day = first.rgba[3] / UINT8_MAX;
    SET_UNIFORM(&client->gl.uniforms, "emissiveColor", half, half, half, of_day);
    SET_UNIFORM(&client->gl.uniforms, "materialColor", half, half, half, of_day);
    return alike;
}

bool draw_luanti_faces(luanti_client *client, gl_draw call, const face_source *source,
                       const scene_face *faces, size_t count, failure *why) {
    face_source part = *source;
    call.fill_face = fill_luanti_face;
    call.faces = &part;
    bool ok = true;
    for (size_t done = 0; ok && done < count; done += call.face_count) {
        part.faces = faces + done;
        call.face_count =
            class_numbered(faces->face_class).is_entity && !client->space.casts_shadows
                ? light_entity(client, &part, count - done)
                : count;
        ok = draw(&client->gl, &call, why);
    }
    return ok;
}
