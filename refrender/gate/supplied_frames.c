#include "gate/supplied_frames.h"

#include "support/files.h"

frame_places places_of_frame(const char *folder, const fixture *source, size_t frame, arena *text) {
    const char *file = arena_adopt(text, frame_file_name(source, frame));
    const char *subfolder = arena_adopt(text, join_path(folder, source->name));
    return (frame_places){{arena_adopt(text, join_path(folder, file)),
                           arena_adopt(text, join_path(subfolder, file))}};
}

static bool find_frame(drawing *drawn, size_t frame, const char **path, failure *why) {
    frame_places at = places_of_frame(drawn->frames_folder, drawn->fixture, frame, &drawn->memory);
    bool is_direct = is_file(at.paths[0]) || is_broken_link(at.paths[0]);
    bool is_below = is_file(at.paths[1]) || is_broken_link(at.paths[1]);
    *path = at.paths[is_below];
    return is_direct != is_below ||
           (is_direct ? FAIL(why, "%s and %s are the same frame: delete one", at.paths[0], *path)
                      : FAIL(why, "%s is missing", *path));
}

bool read_supplied_frame(drawing *drawn, size_t frame, failure *why) {
    const fixture *source = drawn->fixture;
    const char *path = NULL;
    deep_image read;
    if (!find_frame(drawn, frame, &path, why) || !deep_image_read_file(path, &read, why)) {
        return false;
    }
    drawn->frames[frame].image = read.image;
    if (read.samples) {
        deep_frame *deep = &drawn->deep_frames[frame];
        deep->samples = arena_adopt(&drawn->memory, read.samples);
        deep->file = arena_adopt(&drawn->memory, read_file(path, &deep->file_size, why));
        if (!deep->file) {
            return false;
        }
    }
    return (read.image.width == source->width && read.image.height == source->height) ||
           FAIL(why, "%s: it is %ux%u, and the fixture's size is %ux%u", path, read.image.width,
                read.image.height, source->width, source->height);
}
