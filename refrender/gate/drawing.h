// Every frame of a fixture, drawn.
#ifndef GATE_DRAWING_H
#define GATE_DRAWING_H

#include "engines/renderer.h"
#include "formats/deep_image.h"
#include "gate/source_files.h"
#include "gate/statistics.h"
#include "scene/plan.h"

// What a 16-bit frame of another renderer's has besides its levels. Zeroed for any other.
typedef struct deep_frame {
    uint16_t *samples;
    const char *file; // its bytes, since Skink encodes only 8 bits
    size_t file_size;
} deep_frame;

typedef struct drawing {
    const fixture *fixture;
    const char *frames_folder; // NULL unless another renderer drew them
    drawn_frame *frames;
    deep_frame *deep_frames;   // one a frame
    pixel_statistics *albedos; // for each frame, one a material
    bool *shows_no_world;      // one a frame
    bool shows_voxels;         // these three, in any frame of a fixture without measures
    bool shows_entity;
    bool shows_moved_object;
    const char **obstacles; // for each measure, why its face is not seen, or NULL
    placeholder_list placeholders;
    name_table stand_ins;    // the images and models that came from the fixture's own art
    name_table broken_links; // under the name of an image that was looked for
    source_files media;
    source_files shaders;
    const char *media_hash;
    media_use media_used;
    shader_use shaders_used;
    arena memory;
} drawing;

// It must be freed even if this fails.
bool draw_fixture(frame_renderer *renderer, const fixture_plan *plan, drawing *drawn, failure *why);

// Only that frame, with every plane.
bool inspect_pixel(frame_renderer *renderer, const fixture_plan *plan, size_t frame,
                   pixel_report *pixel, drawing *drawn, failure *why);

// The same from the files of another renderer's frames, without Vulkan.
bool read_drawing(const char *folder, const fixture_plan *plan, drawing *drawn, failure *why);

void drawing_free(drawing *drawn);

// With every bit that it has. It stays the drawing's.
deep_image frame_in_full(const drawing *drawn, size_t frame);

// Such as "chart_noon_lit.png". Release it with free().
char *frame_file_name(const fixture *source, size_t frame);

#endif
