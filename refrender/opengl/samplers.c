#include "opengl/samplers.h"

#include "render/samplers.h"
#include "render/uniforms.h"

#include <string.h>

static const uint32_t any_shape =
    SKINK_SAMPLER_1D | SKINK_SAMPLER_3D | SKINK_SAMPLER_CUBE | SKINK_SAMPLER_ARRAY;

// NULL unless --uniform has given that sampler an image, and it has been read.
static users_texture *users_texture_of(const gl_context *gl, const char *name) {
    size_t place = 0;
    return gl->users_textures.items && name_table_find(&gl->users_samplers, name, &place)
               ? gl->users_textures.items[place]
               : NULL;
}

static gl_binding binding_of(gl_context *gl, const gl_program *owner, const char *name) {
    const uniform_choice *choice = find_users_choice(&gl->shot, name);
    gl_binding found = {0};
    if (choice) {
        users_texture *own = users_texture_of(gl, name);
        return (gl_binding){own ? &own->texture : &gl->nothing,
                            sampler_state_of(choice) | SKINK_SAMPLER_NO_MIPS};
    }
    return owner->samplers.bind(owner->samplers.context, name, &found)
               ? found
               : (gl_binding){&gl->nothing, SKINK_SAMPLER_PLAIN | SKINK_SAMPLER_NO_MIPS};
}

uint32_t sampler_state(gl_context *gl, const gl_program *owner, const char *name) {
    gl_binding found = binding_of(gl, owner, name);
    return found.state | (found.texture ? storage_of(found.texture) : SKINK_SAMPLER_OF_LAYERS);
}

static bool read_users_texture(gl_context *gl, const char *name, failure *why) {
    const uniform_choice *choice = find_users_choice(&gl->shot, name);
    if (!choice || has_name(&gl->users_samplers, name)) {
        return true;
    }
    users_texture *own = allocate(1, sizeof *own);
    name_table_add(&gl->users_samplers, name);
    LIST_APPEND(&gl->users_textures, own);
    bool ok = read_users_image(choice, &own->image, &own->digest, why);
    own->texture =
        (gl_texture){RGBA8_FORMAT, false, own->image.width, own->image.height, &own->image};
    return ok;
}

static bool fits(const shader_sampler *sampler, gl_binding found, failure *why) {
    bool is_whole = found.texture && found.texture->format.kind >= SIGNED_WHOLE;
    return (!(sampler->state & any_shape) ||
            FAIL(why, "'%s' is no sampler2D, and Skink has no other kind of texture for it",
                 sampler->name)) &&
           (is_whole == (sampler->kind != SCALAR_FLOAT) ||
            FAIL(why, "'%s' reads %s, and its texture holds %s", sampler->name,
                 is_whole ? "floats" : "integers", is_whole ? "integers" : "none"));
}

bool place_sampled(gl_context *gl, const gl_program *owner, failure *why) {
    for (stage_kind kind = 0; kind < STAGE_KINDS; kind++) {
        const program *chosen = owner->compiled[kind];
        for (size_t i = 0; i < chosen->shader.samplers.count; i++) {
            const shader_sampler *sampler = &chosen->shader.samplers.items[i];
            if (!read_users_texture(gl, sampler->name, why) ||
                !fits(sampler, binding_of(gl, owner, sampler->name), why)) {
                return fail_at(chosen, sampler->line, why);
            }
            place_texture(&gl->heap, binding_of(gl, owner, sampler->name).texture);
        }
    }
    return true;
}

void bind_samplers(gl_context *gl, const gl_program *owner, program *chosen) {
    for (size_t i = 0; i < chosen->shader.samplers.count; i++) {
        const char *name = chosen->shader.samplers.items[i].name;
        const gl_texture *texture = binding_of(gl, owner, name).texture;
        const users_texture *own = users_texture_of(gl, name);
        chosen->mips[i] = texture ? texture->table : (mip_table){0};
        if (texture == &gl->nothing) {
            note_unsupplied(&gl->uniforms, name, "black");
        } else if (own) {
            note_uniform(&gl->shot, chosen, name, &own->digest);
        }
    }
}
