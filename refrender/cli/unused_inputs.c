#include "cli/unused_inputs.h"

#include "assets/media_use.h"

#include <stdlib.h>

const flag unused_input_flags[] = {
    {ALLOW_UNUSED, NULL, "accept media, a pack or shaders of which nothing is used"},
    {NULL},
};

bool check_media_flags_used(const arguments *args, const media_use *use, failure *why) {
    LIST(const char *) folders = {0};
    for (const char *path; (path = flag_value_at(args, "media", folders.count));) {
        LIST_APPEND(&folders, path);
    }
    media_sources named = {folders.items, folders.count, .pack = flag_value(args, "pack"),
                           .texture_map = flag_value(args, "texture-map"),
                           .withhold_companions = flag_value(args, "no-companions") != NULL};
    bool ok = flag_value(args, ALLOW_UNUSED) || check_media_use(&named, use, why);
    free(folders.items);
    return ok;
}

bool check_game_media_used(const arguments *args, media_library *library, const node_dump *game,
                           failure *why) {
    if (check_media_flags_used(args, media_use_so_far(library), why)) {
        return true;
    }
    want_media_of_game(library, game);
    return check_media_flags_used(args, media_use_so_far(library), why);
}

bool check_shader_flag_used(const arguments *args, renderer *drawer, failure *why) {
    return flag_value(args, ALLOW_UNUSED) ||
           check_shader_use(renderer_shaders(drawer), renderer_take_used(drawer), why);
}

void add_input_use(input_use *sum, const drawing *drawn) {
    add_media_use(&sum->media, &drawn->media_used);
    sum->shaders |= drawn->shaders_used;
}

bool check_flags_used(const arguments *args, const shader_set *shaders, const input_use *use,
                      failure *why) {
    return flag_value(args, ALLOW_UNUSED) ||
           (check_media_flags_used(args, &use->media, why) &&
            (!shaders || check_shader_use(shaders, use->shaders, why)));
}

bool check_own_pack_used(const arguments *args, const drawing *drawn, failure *why) {
    const fixture *source = drawn->fixture;
    if (flag_value(args, ALLOW_UNUSED) || source->own_pack != source->media.pack) {
        return true;
    }
    return check_media_use(&(media_sources){.pack = source->own_pack}, &drawn->media_used, why) ||
           FAIL_WITHIN(why, "%s: pack", source->path);
}
