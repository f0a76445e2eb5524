// A world, its game's nodes and its media, as a command's first operand and flags name them.
#ifndef CLI_WORLD_INPUT_H
#define CLI_WORLD_INPUT_H

#include "cli/command.h"
#include "scene/world_scene.h"

typedef struct world_input {
    world *map;
    node_dump nodes;
    media_library *media;
    arena memory;
} world_input;

// Points `desc`, whose settings are set, at all three. It must be closed even if this fails.
bool open_world_input(const arguments *args, world_input *input, world_scene_desc *desc,
                      failure *why);
void close_world_input(world_input *input);

#endif
