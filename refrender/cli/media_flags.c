#include "cli/media_flags.h"

#include <string.h>

const flag media_flags[] = {
    {"media", "DIR", "a game's or mod's files; a later one wins", .repeatable = true},
    {"pack", "DIR", "a texture pack over the media"},
    {"texture-map", "CSV", "which of the pack's textures dresses which of the game's"},
    {"normal-y", "up|down", "where green points in the pack's normal maps"},
    {"no-companions", NULL, "read no _n or _s maps, as a client without PBR"},
    {0},
};

const flag found_media_flag = {"found media"};

static size_t list_values(const arguments *args, const char *name, const char **values) {
    size_t count = 0;
    for (const char *value; (value = flag_value_at(args, name, count));) {
        values[count++] = value;
    }
    return count;
}

static bool read_normal_y(const char *text, normal_y *direction, failure *why) {
    if (strcmp(text, "up") != 0 && strcmp(text, "down") != 0) {
        return FAIL(why, "--normal-y is 'up' or 'down', not '%s'", text);
    }
    *direction = strcmp(text, "up") == 0 ? NORMAL_Y_UP : NORMAL_Y_DOWN;
    return true;
}

bool read_media_flags(const arguments *args, media_sources *sources, arena *memory, failure *why) {
    if (flag_value(args, "media") || flag_value(args, found_media_flag.name)) {
        const char **folders = arena_allocate(memory, args->flags.count, sizeof *folders);
        size_t found = list_values(args, found_media_flag.name, folders);
        sources->folder_count = found + list_values(args, "media", folders + found);
        sources->folders = folders;
    }
    if (flag_value(args, "pack")) {
        sources->pack = flag_value(args, "pack");
    }
    if (flag_value(args, "texture-map")) {
        sources->texture_map = flag_value(args, "texture-map");
    }
    sources->withhold_companions |= flag_value(args, "no-companions") != NULL;
    const char *direction = flag_value(args, "normal-y");
    if (direction && !sources->pack) {
        return FAIL(why, "--normal-y describes a pack, and no --pack is given");
    }
    return !direction || read_normal_y(direction, &sources->pack_normal_y, why);
}
