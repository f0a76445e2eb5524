#include "engines/iris/shot.h"

#include "support/files.h"

#include <sys/param.h>

static void size_buffers(pack_buffer *all, size_t count, const gl_texture *screen) {
    for (pack_buffer *own = all; own < all + count; own++) {
        uint32_t sides[] = {screen->width, screen->height};
        for (size_t axis = 0; axis < COUNT_OF(sides) && own->size[axis] > 0; axis++) {
            sides[axis] =
                MAX((uint32_t)(own->size[axis] * (own->is_relative[axis] ? sides[axis] : 1)), 1);
        }
        own->sides[0] = own->sides[1] =
            (gl_texture){own->sides->format, own->sides->has_mips, sides[0], sides[1]};
        own->is_flipped = false;
    }
}

static void size_targets(shader_pack *pack) {
    const gl_texture *screen = &pack->gl.screen;
    size_buffers(pack->colours, COLOUR_BUFFERS, screen);
    size_buffers(pack->shadow_colours, SHADOW_BUFFERS, screen);
    uint32_t side = pack->shadow_colours->sides->width;
    for (size_t i = 0; i < DEPTH_BUFFERS; i++) {
        pack->depths[i] = (gl_texture){DEPTH_FORMAT, false, screen->width, screen->height};
        pack->shadow_depths[i % SHADOW_DEPTH_BUFFERS] =
            (gl_texture){DEPTH_FORMAT, false, side, side};
    }
    pack->lightmap = (gl_texture){RGBA8_FORMAT, false, LIGHTMAP_SIDE, LIGHTMAP_SIDE};
}

static bool has_faces(const scene_faces *faces, geometry_role role) {
    bool has = faces && faces->opaque[role].count > 0;
    for (size_t i = 0; faces && !has && i < faces->blended.count; i++) {
        has = faces->blended.items[i].face_class == role;
    }
    return has;
}

static bool is_needed(const pack_shot *now, const pack_program *own) {
    bool is = !is_of_geometry(own->stage) && (own->stage != SHADOWCOMP_STAGE || now->casters);
    for (geometry_role role = 0; role < GEOMETRY_ROLES; role++) {
        is |= now->pack->geometry[role] == own &&
              (role >= FACE_ROLES ? !now->is_compositor : has_faces(now->seen, role));
        is |= role < FACE_ROLES && now->pack->casters[role] == own && has_faces(now->casters, role);
    }
    return is;
}

static bool compile_needed(const pack_shot *now, failure *why) {
    shader_pack *pack = now->pack;
    gl_program **needed = allocate(pack->programs.count, sizeof(gl_program *));
    for (size_t i = 0; i < pack->programs.count; i++) {
        needed[i] = is_needed(now, pack->programs.items[i]) ? pack->programs.items[i]->code : NULL;
    }
    bool ok = compile_gl_programs(&pack->gl, needed, pack->programs.count, why);
    free(needed);
    return ok;
}

static bool reads_shadows(const shader_pack *pack) {
    bool does = pack->shadow_depths[0].is_placed || pack->shadow_depths[1].is_placed;
    for (size_t i = 0; i < SHADOW_BUFFERS; i++) {
        does |= pack->shadow_colours[i].sides->is_placed;
    }
    return does && is_switched_on(pack, "shadow.enabled", true);
}

static void place_second_sides(shader_pack *pack, pack_buffer *all, uint32_t chosen) {
    for (; chosen; chosen &= chosen - 1) {
        gl_texture *sides = all[__builtin_ctz(chosen)].sides;
        place_texture(&pack->gl.heap, sides->is_placed ? &sides[1] : NULL);
    }
}

// Only a buffer that something reads is kept, and its second side only if a pass flips it.
static void place_targets(const pack_shot *now) {
    shader_pack *pack = now->pack;
    for (size_t i = 0; i < pack->programs.count; i++) {
        const pack_program *own = pack->programs.items[i];
        uint32_t written = is_of_geometry(own->stage) || own->stage == FINAL_STAGE ? 0 : own->flips;
        for (size_t slot = 0; written && slot < own->buffer_count; slot++) {
            written |= 1U << own->buffers[slot];
        }
        place_second_sides(pack, buffers_of(own), written);
    }
    for (pack_stage own = 0; own < PACK_STAGES; own++) {
        place_second_sides(pack, pack->colours, pack->early_flips[own]);
    }
    place_texture(&pack->gl.heap, pack->depths);
    place_texture(&pack->gl.heap, now->casters ? pack->shadow_depths : NULL);
}

static void note_file(const shader_pack *pack, const char *name, hex_digest digest) {
    char *path = join_path(pack->gl.files.root, name);
    note_source(&pack->gl.shot.cache->use, (used_source){name, FROM_USER, path, digest});
    free(path);
}

static void note_other_files(const shader_pack *pack) {
    const shader_file *const files[] = {pack->settings.file, pack->blocks.file};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (files[i]) {
            note_file(pack, files[i]->name, files[i]->digest);
        }
    }
    for (size_t i = 0; i < pack->textures.count; i++) {
        const custom_texture *each = pack->textures.items[i];
        if (each->path && each->own.texture.is_placed) {
            note_file(pack, each->path, each->own.digest);
        }
    }
}

bool prepare_shot(pack_shot *now, failure *why) {
    shader_pack *pack = now->pack;
    const engine_shot *job = now->job;
    size_targets(pack);
    now->world = overworld_of(job, pack_number(pack, "sunPathRotation", 0));
    now->views = set_shot_uniforms(pack, job, &now->world);
    now->terrain = describe_terrain(pack, job);
    pack->gl.heap.editor = (albedo_editor){grey_water, &now->terrain};
    now->source = start_faces(job->world, job->lit, &now->terrain);
    now->seen =
        now->is_compositor ? NULL : list_faces(job->world, &job->view->camera, 0, sort_as_iris);
    bool ok = compile_needed(now, why);
    if (ok && reads_shadows(pack)) {
        now->casters =
            list_faces(job->world, &job->view->camera, now->views.shadow_range, sort_as_iris);
        ok = compile_needed(now, why);
    }
    place_targets(now);
    note_other_files(pack);
    ok = ok && commit_shot(&pack->gl, why);
    for (int i = 0; ok && pack->lightmap.is_placed && i < LIGHTMAP_SIDE * LIGHTMAP_SIDE; i++) {
        store_texel(&pack->gl.heap, &pack->lightmap, (size_t)i,
                    lightmap_texel(&now->world, i % LIGHTMAP_SIDE, i / LIGHTMAP_SIDE));
    }
    return ok;
}
