// A world, its game's nodes and its media, as a command's first operand and flags name them.
#ifndef CLI_WORLD_INPUT_H
#define CLI_WORLD_INPUT_H

#include "cli/command.h"
#include "scene/world_scene.h"

// How a world is seen, unless flags say otherwise.
#define WORLD_TIME "10:00"
enum {
    WORLD_FRAME_WIDTH = 1280,
    WORLD_FRAME_HEIGHT = 720,
    WORLD_FOV_DEGREES = 60,
};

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

// The sky of --time.
bool read_time_flag(const arguments *args, look chosen, sky *above, failure *why);

#endif
