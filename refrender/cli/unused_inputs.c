#include "cli/unused_inputs.h"

#include "cli/render_flags.h"
#include "fixture/media_use.h"

#include <stdlib.h>

const flag unused_input_flags[] = {
    {ALLOW_UNUSED, NULL, "accept media, a pack, a setting, a shader or a uniform that goes unused"},
    {NULL},
};

// Release its `folders` with free().
static media_sources named_media(const arguments *args) {
    LIST(const char *) folders = {0};
    for (const char *path; (path = flag_value_at(args, "media", folders.count));) {
        LIST_APPEND(&folders, path);
    }
    return (media_sources){folders.items, folders.count, .pack = flag_value(args, "pack"),
                           .texture_map = flag_value(args, "texture-map"),
                           .withhold_companions = flag_value(args, "no-companions") != NULL};
}

bool check_media_flags_used(const arguments *args, const media_use *use, failure *why) {
    media_sources named = named_media(args);
    bool ok = flag_value(args, ALLOW_UNUSED) || check_media_use(&named, use, why);
    free((void *)named.folders);
    return ok;
}

bool check_no_file_missed(const arguments *args, const media_library *library,
                          const node_dump *game, failure *why) {
    return check_links_lead_somewhere(library, why) &&
           (flag_value(args, ALLOW_UNUSED) || check_nothing_misnamed(library, game, why));
}

bool check_game_media_used(const arguments *args, media_library *library, const node_dump *game,
                           failure *why) {
    if (!check_no_file_missed(args, library, game, why)) {
        return false;
    }
    if (check_media_flags_used(args, media_use_so_far(library), why)) {
        return true;
    }
    // Some name in a Minecraft pack is bound to be the game's too, so that proves nothing.
    const media_sources *named = media_sources_of(library);
    const media_folder *pack = media_pack_files(library);
    bool lacks_map =
        !named->texture_map && pack->files.count > 0 && pack->files.items[0].in_minecraft_pack;
    if (lacks_map &&
        !check_media_use(&(media_sources){.pack = named->pack}, media_use_so_far(library), why)) {
        return false;
    }
    want_media_of_game(library, game);
    return check_media_flags_used(args, media_use_so_far(library), why);
}

bool check_settings_read(const arguments *args, const char *command_name, const char *const *read,
                         failure *why) {
    name_table names = {0};
    while (*read) {
        name_table_add(&names, *read++);
    }
    char *list = join_names(&names);
    setting_choices choices;
    bool ok = read_setting_flags(args, &choices, why) &&
              (!choices.has_look || flag_value(args, ALLOW_UNUSED) ||
               FAIL(why, "--look would go unused: %s reads only %s", command_name, list));
    for (size_t i = 0; ok && !flag_value(args, ALLOW_UNUSED) && i < choices.changes.count; i++) {
        const char *name = setting_name(choices.changes.items[i].index);
        ok = has_name(&names, name) ||
             FAIL(why, "--set %s would go unused: %s reads only %s", name, command_name, list);
    }
    free(choices.changes.items);
    free(list);
    name_table_free(&names);
    return ok;
}

static bool check_shader_use(const arguments *args, const shader_use *use, failure *why) {
    shader_choices flags;
    bool ok =
        read_shader_flags(args, &flags, why) &&
        (flag_value(args, ALLOW_UNUSED) || (check_shaders_used(flags.path, false, use, why) &&
                                            check_uniforms_used(&flags.uniforms, true, use, why) &&
                                            check_omissions_used(&flags, use, why)));
    shader_choices_free(&flags);
    return ok;
}

bool check_shader_flags_used(const arguments *args, frame_renderer *renderer, failure *why) {
    shader_use use = renderer_take_used(renderer);
    bool ok = check_shader_use(args, &use, why);
    shader_use_free(&use);
    return ok;
}

void add_input_use(input_use *sum, const drawing *drawn) {
    add_media_use(&sum->media, &drawn->media_used);
    add_shader_use(&sum->shaders, &drawn->shaders_used);
}

void input_use_free(input_use *use) {
    media_use_free(&use->media);
    shader_use_free(&use->shaders);
}

bool are_flags_used(const arguments *args, const input_use *use) {
    media_sources named = named_media(args);
    bool are =
        flag_value(args, ALLOW_UNUSED) || (is_all_media_used(&named, &use->media) &&
                                           check_shader_use(args, &use->shaders, &(failure){0}));
    free((void *)named.folders);
    return are;
}

bool check_flags_used(const arguments *args, const input_use *use, failure *why) {
    return are_flags_used(args, use) || (check_media_flags_used(args, &use->media, why) &&
                                         check_shader_use(args, &use->shaders, why));
}

bool check_fixtures_media_used(const arguments *args, const fixture *source, const media_use *use,
                               const placeholder_list *placeholders, failure *why) {
    const media_sources *own = &source->own;
    bool keeps_pack = own->pack == source->media.pack;
    bool keeps_map = own->texture_map == source->media.texture_map;
    media_sources dressing = {.pack = keeps_pack ? own->pack : NULL,
                              .texture_map = keeps_map ? own->texture_map : NULL};
    // A placeholder's near miss is in the fixture, not in the folder.
    bool judges_folders = !source->uses_built_in_art && placeholders->messages.count == 0;
    return flag_value(args, ALLOW_UNUSED) ||
           ((!judges_folders || check_own_folders(own, use, why)) &&
            check_media_use(&dressing, use, why) && check_no_slips(&use->slips, why)) ||
           FAIL_WITHIN(why, "%s", source->path);
}

// --shaders may stand in for the fixture's own.
static bool check_own_shaders_used(const arguments *args, const drawing *drawn, failure *why) {
    const fixture *source = drawn->fixture;
    const shader_use *use = &drawn->shaders_used;
    bool ok =
        (flag_value(args, "shaders") || check_shaders_used(source->shaders.path, true, use, why)) &&
        check_uniforms_used(&source->shaders.uniforms, false, use, why) &&
        (flag_value(args, "shaders") || check_omissions_used(&source->shaders, use, why)) &&
        check_instance_uniforms_used(&source->instance_uniforms, use, why);
    for (size_t i = 0; ok && !flag_value(args, "shaders") && i < source->materials.count; i++) {
        ok = check_shaders_used(source->materials.items[i].shader, false, use, why);
    }
    for (size_t i = 0; ok && i < source->frames.count; i++) {
        ok = check_uniforms_used(&source->frames.items[i].uniforms, false, use, why);
    }
    return ok || FAIL_WITHIN(why, "%s", source->path);
}

bool check_own_media_used(const arguments *args, const drawing *drawn, failure *why) {
    return check_fixtures_media_used(args, drawn->fixture, &drawn->media_used, &drawn->placeholders,
                                     why);
}

bool check_own_inputs_used(const arguments *args, const drawing *drawn, failure *why) {
    return check_own_media_used(args, drawn, why) &&
           (flag_value(args, ALLOW_UNUSED) || drawn->frames_folder ||
            check_own_shaders_used(args, drawn, why));
}
