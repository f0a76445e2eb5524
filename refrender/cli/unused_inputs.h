// The media, packs and shaders that a command was given must have a part in its result.
#ifndef CLI_UNUSED_INPUTS_H
#define CLI_UNUSED_INPUTS_H

#include "cli/command.h"
#include "gate/drawing.h"
#include "luanti/node_dump.h"

#define ALLOW_UNUSED "allow-unused"

// That flag, with which each of these passes.
extern const flag unused_input_flags[];

// Of --media, --pack and --texture-map.
bool check_media_flags_used(const arguments *args, const media_use *use, failure *why);

// Of the images that were looked for, none was missed for a broken link or a slip in a name.
// `game` may be NULL.
bool check_no_file_missed(const arguments *args, const media_library *library,
                          const node_dump *game, failure *why);

// Both, for a command that draws some of a game's nodes.
bool check_game_media_used(const arguments *args, media_library *library, const node_dump *game,
                           failure *why);

// Of --set, for a command that reads only those settings. NULL ends them.
bool check_settings_read(const arguments *args, const char *command_name, const char *const *read,
                         failure *why);

// Of --shaders and --uniform, over all that the renderer has drawn.
bool check_shader_flags_used(const arguments *args, frame_renderer *renderer, failure *why);

// What some fixtures were drawn from. Zeroed, it is empty.
typedef struct input_use {
    media_use media;
    shader_use shaders;
} input_use;

void add_input_use(input_use *sum, const drawing *drawn);
void input_use_free(input_use *use);

// Of all the flags. The first is quick, as it does not say why.
bool are_flags_used(const arguments *args, const input_use *use);
bool check_flags_used(const arguments *args, const input_use *use, failure *why);

// Of the folders, pack and map that a fixture names itself.
bool check_own_media_used(const arguments *args, const drawing *drawn, failure *why);

// Of its shaders and uniforms too.
bool check_own_inputs_used(const arguments *args, const drawing *drawn, failure *why);

// Of the media of a scene that is not drawn.
bool check_fixtures_media_used(const arguments *args, const fixture *source, const media_use *use,
                               const placeholder_list *placeholders, failure *why);

#endif
