#include "gate/input_digests.h"

#include "compiler/godot/binding.h"
#include "compiler/shader_survey.h"
#include "formats/engine_folder.h"
#include "gate/golden_search.h"
#include "gate/run.h"
#include "luanti/world.h"
#include "render/uniforms.h"
#include "support/files.h"

#include <fnmatch.h>
#include <stdlib.h>

// Besides images. Whatever else a game's folder holds, such as a log, may differ between machines.
#define OTHER_MEDIA "@(*.@(obj|b3d|gltf|glb|bin|mcmeta)|override.txt)"

static void absorb_file(struct sha256_ctx *hash, const char *path) {
    hex_digest digest = {0};
    if (path) {
        digest_file(path, &digest, &(failure){0});
    }
    absorb_text(hash, digest.text);
}

void leave_out_frames(media_digests *known, const fixture *source) {
    for (size_t i = 0; i < source->frames.count; i++) {
        char *name = frame_file_name(source, i);
        name_table_add(&known->frames, name);
        free(name);
    }
}

static hex_digest digest_folder(const char *path, const name_table *frames) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    media_folder folder;
    media_folder_open(path, &folder, &(failure){0});
    for (size_t i = 0; i < folder.files.count; i++) {
        const media_file *file = &folder.files.items[i];
        bool is_media = is_image_name(file->name)
                            ? !has_name(frames, file->name)
                            : fnmatch(OTHER_MEDIA, file->name, FNM_EXTMATCH) == 0;
        if (is_media && file->role != MEDIA_IGNORED) {
            absorb_text(&hash, file->relative_path);
            absorb_text(&hash, file->in_minecraft_pack ? MINECRAFT_MARKER : "");
            absorb_file(&hash, file->path);
        }
    }
    media_folder_close(&folder);
    return finish_digest(&hash);
}

static void absorb_folders(struct sha256_ctx *hash, media_digests *known, const char *const *paths,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t number = name_table_add(&known->folders, paths[i]);
        if (number == known->of_folders.count) {
            LIST_APPEND(&known->of_folders, digest_folder(paths[i], &known->frames));
        }
        absorb_text(hash, known->of_folders.items[number].text);
    }
}

// Only the blocks in and beside the box, since a map may take gigabytes.
static void absorb_world(struct sha256_ctx *hash, const fixture_world *place) {
    failure ignored;
    world *map = place->path ? world_open(place->path, &ignored) : NULL;
    block_list blocks = {0};
    if (map && world_list_blocks(map, box_grown(place->box, SKINK_BLOCK_SIDE), &blocks, &ignored)) {
        skink_voxel *voxels = allocate(SKINK_BLOCK_VOXELS, sizeof *voxels);
        for (size_t i = 0;
             i < blocks.count && world_read_block(map, blocks.items[i], voxels, &ignored); i++) {
            sha256_update(hash, sizeof *blocks.items, (const uint8_t *)&blocks.items[i]);
            sha256_update(hash, SKINK_BLOCK_VOXELS * sizeof *voxels, (const uint8_t *)voxels);
        }
        for (size_t i = 0; i < world_names(map)->names.count; i++) {
            absorb_text(hash, world_names(map)->names.items[i]);
        }
        free(voxels);
    }
    free(blocks.items);
    world_close(map);
}

hex_digest digest_media(media_digests *known, const fixture *source) {
    const media_sources *media = &source->media;
    struct sha256_ctx hash;
    sha256_init(&hash);
    absorb_folders(&hash, known, media->folders, media->folder_count);
    absorb_folders(&hash, known, media->fallback_folders, media->fallback_count);
    absorb_folders(&hash, known, &media->pack, media->pack != NULL);
    absorb_file(&hash, media->texture_map);
    absorb_file(&hash, source->nodes_path);
    absorb_world(&hash, &source->world);
    return finish_digest(&hash);
}

void media_digests_free(media_digests *known) {
    name_table_free(&known->frames);
    name_table_free(&known->folders);
    free(known->of_folders.items);
}

static void absorb_images(struct sha256_ctx *hash, const uniform_choices *uniforms) {
    for (size_t i = 0; i < uniforms->count; i++) {
        char *path = names_image(&uniforms->items[i]) ? image_path_of(&uniforms->items[i]) : NULL;
        absorb_file(hash, path);
        free(path);
    }
}

static void absorb_godot_material(struct sha256_ctx *hash, shader_files *files, const char *path,
                                  const godot_binding *binding, const binding_rule *rule) {
    godot_request request = {path, binding->file,
                             .bound = rule ? rule->uniforms : binding->uniforms};
    const shader_file *file = open_godot_material(files, &request, &(failure){0});
    for (size_t i = 0; file && file->origins[i]; i++) {
        sha256_update(hash, sizeof(hex_digest), (const uint8_t *)&file->origins[i]->digest);
    }
    if (file) {
        absorb_images(hash, &file->godot->presets);
    }
}

static void absorb_engine(struct sha256_ctx *hash, const char *path) {
    char *root = find_engine_root(path);
    media_folder all;
    media_folder_open(root, &all, &(failure){0});
    for (size_t i = 0; i < all.files.count; i++) {
        absorb_text(hash, all.files.items[i].relative_path);
        absorb_file(hash, all.files.items[i].path);
    }
    media_folder_close(&all);
    free(root);
}

// The arguments are as for absorb_shaders().
static void absorb_any_shaders(struct sha256_ctx *hash, shader_files *files, const char *path,
                               const char *folder) {
    if (engine_of(path) != NO_ENGINE) {
        absorb_engine(hash, path);
        return;
    }
    if (!is_for_godot(path)) {
        absorb_shaders(hash, files, path, folder);
        return;
    }
    char *file = is_folder(path) ? NULL : fixtures_shader_path(path, folder);
    const godot_binding *binding = find_binding(files, file ? file : path, &(failure){0});
    if (binding && file) {
        absorb_godot_material(hash, files, file, binding, find_rule_for_file(binding, file));
    }
    for (size_t i = 0; binding && !file && i < binding->rules.count; i++) {
        const binding_rule *rule = &binding->rules.items[i];
        absorb_godot_material(hash, files, rule->path, binding, rule);
    }
    free(file);
}

static void absorb_choices(struct sha256_ctx *hash, shader_files *files,
                           const shader_choices *choices, const char *folder) {
    absorb_any_shaders(hash, files, choices->path, folder);
    for (size_t i = 0; i < choices->post_passes.count; i++) {
        absorb_shaders(hash, files, choices->post_passes.items[i], folder);
    }
    absorb_images(hash, &choices->uniforms);
    for (size_t i = 0; i < choices->options.count; i++) {
        absorb_text(hash, choices->options.items[i].name);
        absorb_text(hash, choices->options.items[i].value);
    }
}

hex_digest digest_shaders(const fixture *source, const shader_choices *flags) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    shader_files files = {0};
    add_shader_folder(&files, source->shaders.path);
    add_shader_folder(&files, flags->path);
    absorb_choices(&hash, &files, &source->shaders, flags->path);
    absorb_choices(&hash, &files, flags, NULL);
    for (size_t i = 0; i < source->materials.count; i++) {
        absorb_any_shaders(&hash, &files, source->materials.items[i].shader, flags->path);
    }
    for (size_t i = 0; i < source->frames.count; i++) {
        absorb_images(&hash, &source->frames.items[i].uniforms);
    }
    shader_files_free(&files);
    return finish_digest(&hash);
}

hex_digest digest_golden(const fixture *source, const char *root) {
    arena text = {0};
    const char *folder = arena_adopt(&text, golden_folder(source->path, root));
    struct sha256_ctx hash;
    sha256_init(&hash);
    absorb_file(&hash, arena_adopt(&text, join_path(folder, GOLDEN_MANIFEST)));
    absorb_file(&hash, arena_adopt(&text, join_path(folder, NUMBERS_FILE)));
    for (size_t i = 0; i < source->frames.count; i++) {
        const char *name = arena_adopt(&text, frame_file_name(source, i));
        absorb_file(&hash, arena_adopt(&text, join_path(folder, name)));
    }
    arena_free(&text);
    return finish_digest(&hash);
}
