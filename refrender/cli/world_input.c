#include "cli/world_input.h"

#include "cli/media_flags.h"

bool open_world_input(const arguments *args, world_input *input, world_scene_desc *desc,
                      failure *why) {
    *input = (world_input){world_open(args->operands[0], why)};
    media_sources sources = {.texture_size = (uint32_t)desc->settings->texture_size};
    if (!input->map || !node_dump_read_file(flag_value(args, "nodes"), &input->nodes, why) ||
        !read_media_flags(args, &sources, &input->memory, why)) {
        return false;
    }
    input->media = media_open(&sources, why);
    desc->source = blocks_of_world(input->map);
    desc->nodes = &input->nodes;
    desc->media = input->media;
    return input->media != NULL;
}

void close_world_input(world_input *input) {
    media_close(input->media);
    node_dump_free(&input->nodes);
    world_close(input->map);
    arena_free(&input->memory);
    *input = (world_input){0};
}

bool read_time_flag(const arguments *args, look chosen, sky *above, failure *why) {
    const char *time = flag_value(args, "time");
    return sky_named(time ? time : WORLD_TIME, chosen, above, why) || FAIL_WITHIN(why, "--time");
}
