// A frame of Iris's: the shadows, the sky and the opaque faces, the deferred passes, the water, and
// the composite passes.
#include "engines/iris/iris.h"

#include "engines/iris/shot.h"

#include <sys/param.h>

#define CUTOUT_ALPHA 0.1F

static const struct {
    render_stage stage;
    float least_alpha;
} face_roles[FACE_ROLES] = {
    [SOLID_ROLE] = {RENDER_TERRAIN_SOLID, -INFINITY},
    [CUTOUT_ROLE] = {RENDER_TERRAIN_CUTOUT, CUTOUT_ALPHA},
    [OVERLAY_ROLE] = {RENDER_TERRAIN_CUTOUT, CUTOUT_ALPHA},
    [ENTITY_ROLE] = {RENDER_ENTITIES, CUTOUT_ALPHA},
    [WATER_ROLE] = {RENDER_TERRAIN_TRANSLUCENT, 0},
    [BLENDED_ENTITY_ROLE] = {RENDER_ENTITIES, CUTOUT_ALPHA},
};

static void clear_buffers(const pack_shot *now, const pack_buffer *all, size_t count,
                          size_t frame) {
    vector fog = now->world.fog_colour;
    for (const pack_buffer *own = all; own < all + count; own++) {
        bool takes_fog = own == now->pack->colours && !own->has_clear_colour;
        texel colour =
            takes_fog ? (texel){{(float)fog.x, (float)fog.y, (float)fog.z, 1}} : own->clear_colour;
        for (size_t side = 0; (frame == 0 || !own->is_kept) && side < COUNT_OF(own->sides);
             side++) {
            clear_texture(&now->pack->gl.heap, &own->sides[side], colour);
        }
    }
}

// A geometry program writes the side that is read, and a pass the other.
static gl_draw call_of(const pack_program *own, gl_blend usual, float least_alpha) {
    gl_context *gl = &own->pack->gl;
    least_alpha = own->states_alpha ? own->least_alpha : least_alpha;
    gl_draw call = {own->code, .width = UINT32_MAX, .height = UINT32_MAX,
                    .tests_alpha = is_of_geometry(own->stage) && least_alpha > -INFINITY,
                    .least_alpha = least_alpha};
    for (size_t i = 0; i < (own->stage == FINAL_STAGE ? 1 : own->buffer_count); i++) {
        const pack_buffer *target = &buffers_of(own)[own->buffers[i]];
        const gl_texture *side =
            own->stage == FINAL_STAGE
                ? &gl->screen
                : &target->sides[target->is_flipped == is_of_geometry(own->stage)];
        call.colours[i] =
            (gl_attachment){side, own->stated_blends >> i & 1 ? own->blends[i] : usual};
        call.width = MIN(call.width, side->width);
        call.height = MIN(call.height, side->height);
    }
    const gl_texture *depth =
        own->stage == SHADOW_STAGE ? own->pack->shadow_depths : own->pack->depths;
    bool has_depth = is_of_geometry(own->stage) || call.width == UINT32_MAX;
    call.width =
        MAX((uint32_t)((has_depth ? MIN(call.width, depth->width) : call.width) * own->scale), 1);
    call.height = MAX(
        (uint32_t)((has_depth ? MIN(call.height, depth->height) : call.height) * own->scale), 1);
    SET_UNIFORM(&gl->uniforms, "alphaTestRef", fmaxf(least_alpha, 0));
    return call;
}

static bool draw_faces(pack_shot *now, const scene_face *faces, size_t count, failure *why) {
    shader_pack *pack = now->pack;
    geometry_role role = faces->face_class;
    bool casts = now->terrain.casts_shadows;
    gl_draw call = call_of((casts ? pack->casters : pack->geometry)[role],
                           role >= WATER_ROLE && !casts ? BLEND_OVER : (gl_blend){0},
                           face_roles[role].least_alpha);
    now->source.faces = faces;
    call.depth = casts ? pack->shadow_depths : pack->depths;
    call.fill_face = fill_iris_face;
    call.faces = &now->source;
    call.face_count = count;
    SET_UNIFORM(&pack->gl.uniforms, "renderStage", face_roles[role].stage);
    const char *key = face_roles[role].stage == RENDER_ENTITIES ? "shadowEntities"
                      : role == WATER_ROLE                      ? "shadowTranslucent"
                                                                : "shadowTerrain";
    return (casts && !is_switched_on(pack, key, true)) || draw(&pack->gl, &call, why);
}

static bool draw_opaque(pack_shot *now, const scene_faces *faces, failure *why) {
    bool ok = true;
    for (geometry_role role = 0; ok && role < FACE_ROLES; role++) {
        ok = faces->opaque[role].count == 0 ||
             draw_faces(now, faces->opaque[role].items, faces->opaque[role].count, why);
    }
    return ok;
}

static bool draw_blended(pack_shot *now, const scene_faces *faces, failure *why) {
    bool ok = true;
    for (size_t done = 0, count = 0; ok && done < faces->blended.count; done += count) {
        count = run_length(&faces->blended, done);
        ok = draw_faces(now, &faces->blended.items[done], count, why);
    }
    return ok;
}

static void flip(pack_buffer *all, uint32_t chosen) {
    for (; chosen; chosen &= chosen - 1) {
        all[__builtin_ctz(chosen)].is_flipped ^= true;
    }
}

static bool run_pass(const pack_program *own, failure *why) {
    gl_context *gl = &own->pack->gl;
    for (uint32_t left = own->mipped; left; left &= left - 1) {
        const pack_buffer *read = &buffers_of(own)[__builtin_ctz(left)];
        generate_mips(&gl->heap, &read->sides[read->is_flipped]);
    }
    bool ok = draw_square(gl, call_of(own, (gl_blend){0}, -INFINITY), 0, splat(1), 1, why);
    flip(buffers_of(own), own->stage == FINAL_STAGE ? 0 : own->flips);
    return ok;
}

static bool run_passes(const pack_shot *now, pack_stage own, failure *why) {
    shader_pack *pack = now->pack;
    set_view(pack, (iris_view){scaling(splat(1)), matrix_product(translation((vector){-1, -1, 0}),
                                                                 scaling((vector){2, 2, 1}))});
    SET_UNIFORM(&pack->gl.uniforms, "renderStage", RENDER_NONE);
    flip(pack->colours, pack->early_flips[own]);
    bool ok = true;
    for (size_t i = 0; ok && i < pack->programs.count; i++) {
        ok = pack->programs.items[i]->stage != own || run_pass(pack->programs.items[i], why);
    }
    return ok;
}

static bool draw_shadows(pack_shot *now, size_t frame, failure *why) {
    shader_pack *pack = now->pack;
    clear_buffers(now, pack->shadow_colours, SHADOW_BUFFERS, frame);
    clear_texture(&pack->gl.heap, &pack->shadow_depths[0], (texel){{1}});
    clear_texture(&pack->gl.heap, &pack->shadow_depths[1], (texel){{1}});
    if (!now->casters) {
        return true;
    }
    set_view(pack, now->views.of_light);
    now->terrain.casts_shadows = true;
    bool ok = draw_opaque(now, now->casters, why);
    copy_depths(&pack->gl.heap, &pack->shadow_depths[0], &pack->shadow_depths[1]);
    ok = ok && draw_blended(now, now->casters, why);
    now->terrain.casts_shadows = false;
    return ok && run_passes(now, SHADOWCOMP_STAGE, why);
}

static bool draw_sky(const pack_shot *now, failure *why) {
    const gl_blend added = {true, {FACTOR_SRC_ALPHA, FACTOR_ONE, FACTOR_ONE, FACTOR_ZERO}};
    const struct {
        render_stage stage;
        const char *key; // of shaders.properties, that turns it off
        geometry_role role;
        gl_blend blend;
    } parts[] = {{RENDER_SKY, "sky", PLAIN_SKY_ROLE},
                 {RENDER_SUNSET, "sky", PLAIN_SKY_ROLE, BLEND_OVER},
                 {RENDER_SUN, "sun", TEXTURED_SKY_ROLE, added},
                 {RENDER_MOON, "moon", TEXTURED_SKY_ROLE, added},
                 {RENDER_STARS, "stars", PLAIN_SKY_ROLE, added}};
    shader_pack *pack = now->pack;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(parts) && now->world.medium != IN_LAVA; i++) {
        iris_view view = now->views.of_eye;
        view.model_view = parts[i].stage >= RENDER_SUN
                              ? matrix_product(view.model_view, now->world.celestial)
                              : view.model_view;
        set_view(pack, view);
        set_iris_fog(pack, &now->world, parts[i].stage == RENDER_SKY ? SKY_FOG : NO_FOG);
        SET_UNIFORM(&pack->gl.uniforms, "renderStage", parts[i].stage);
        if (is_switched_on(pack, parts[i].key, true)) {
            quad_list quads =
                quads_of_stage(&now->world, parts[i].stage, white_layer(now->job->world));
            ok = draw_quads(&pack->gl,
                            call_of(pack->geometry[parts[i].role], parts[i].blend, -INFINITY),
                            &quads, why);
        }
    }
    set_iris_fog(pack, &now->world, TERRAIN_FOG);
    return ok;
}

// Skink's own frame, where no program of the pack draws one.
static void load_frame(const pack_shot *now) {
    shader_pack *pack = now->pack;
    const drawn_frame *frame = now->job->frame;
    const gl_texture *colours = &pack->colours->sides[pack->colours->is_flipped];
    size_t width = frame->image.width, height = frame->image.height;
    for (size_t i = 0; colours->is_placed && i < (size_t)colours->width * colours->height; i++) {
        size_t row = height - 1 - i / colours->width * height / colours->height;
        const uint8_t *bytes =
            &frame->image.rgba[(row * width + i % colours->width * width / colours->width) *
                               SKINK_PIXEL_BYTES];
        store_texel(&pack->gl.heap, colours, i,
                    (texel){{(float)bytes[0] / UINT8_MAX, (float)bytes[1] / UINT8_MAX,
                             (float)bytes[2] / UINT8_MAX, 1}});
    }
    const matrix *projection = &now->views.of_eye.projection;
    for (size_t i = 0; i < width * height; i++) {
        double z = -frame->planes[PLANE_depth][(height - 1 - i / width) * width + i % width];
        double clip = transformed(projection, (vector){0, 0, z}, 1).z /
                      (projection->columns[2][3] * z + projection->columns[3][3]);
        depths_of(&pack->gl.heap, pack->depths)[i] = (float)fmin(fmax(clip / 2 + 0.5, 0), 1);
    }
}

static bool draw_gbuffers(pack_shot *now, failure *why) {
    shader_pack *pack = now->pack;
    const texture_heap *heap = &pack->gl.heap;
    bool ok = now->is_compositor || draw_sky(now, why);
    set_view(pack, now->views.of_eye);
    if (now->is_compositor) {
        load_frame(now);
    }
    ok = ok && (now->is_compositor || draw_opaque(now, now->seen, why));
    copy_depths(heap, pack->depths, &pack->depths[1]);
    copy_depths(heap, pack->depths, &pack->depths[2]);
    size_t middle =
        (size_t)pack->depths->height / 2 * pack->depths->width + pack->depths->width / 2;
    SET_UNIFORM(&pack->gl.uniforms, "centerDepthSmooth", depths_of(heap, pack->depths)[middle]);
    ok = ok && set_custom_uniforms(pack, why) && run_passes(now, DEFERRED_STAGE, why);
    set_view(pack, now->views.of_eye);
    return ok && (now->is_compositor || draw_blended(now, now->seen, why));
}

static bool draw_frame(pack_shot *now, size_t frame, failure *why) {
    shader_pack *pack = now->pack;
    set_frame_uniforms(pack, frame);
    set_iris_fog(pack, &now->world, TERRAIN_FOG);
    clear_buffers(now, pack->colours, COLOUR_BUFFERS, frame);
    for (size_t i = 0; i < DEPTH_BUFFERS && (i == 0 || frame == 0); i++) {
        clear_texture(&pack->gl.heap, &pack->depths[i], (texel){{1}});
    }
    memset(pack->gl.is_not_finite, 0, (size_t)pack->gl.screen.width * pack->gl.screen.height);
    return set_custom_uniforms(pack, why) && run_passes(now, BEGIN_STAGE, why) &&
           draw_shadows(now, frame, why) && run_passes(now, PREPARE_STAGE, why) &&
           draw_gbuffers(now, why) && run_passes(now, COMPOSITE_STAGE, why) &&
           run_passes(now, FINAL_STAGE, why);
}

static bool draw_shot(pack_shot now, failure *why) {
    shader_pack *pack = now.pack;
    skink_image images[SKY_IMAGES];
    make_sky_images(images);
    begin_shot(&pack->gl, now.job, images, SKY_IMAGES);
    bool ok = prepare_shot(&now, why);
    for (size_t frame = 0; ok && frame < pack->frames; frame++) {
        ok = draw_frame(&now, frame, why);
    }
    if (ok) {
        read_screen(&pack->gl, now.job->frame);
    }
    if (ok && !now.is_compositor) {
        read_depths(&pack->gl, pack->depths, now.views.of_eye.projection, 1, now.job->frame);
    }
    end_shot(&pack->gl);
    scene_faces_free(now.seen);
    scene_faces_free(now.casters);
    iris_terrain_free(&now.terrain);
    free((void *)now.source.first_vertices);
    for (size_t i = 0; i < SKY_IMAGES; i++) {
        skink_image_free(NULL, &images[i]);
    }
    return ok;
}

bool draw_as_iris(void *opened, const engine_shot *job, failure *why) {
    return draw_shot((pack_shot){opened, job}, why);
}

bool composite_as_iris(void *opened, const engine_shot *job, failure *why) {
    return draw_shot((pack_shot){opened, job, true}, why);
}
