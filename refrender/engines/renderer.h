// The renderer: scenes and shots in, frames out, with the same bits on every driver.
#ifndef ENGINES_RENDERER_H
#define ENGINES_RENDERER_H

#include "formats/engine_folder.h"
#include "gpu/device_info.h"
#include "render/pixel_report.h"
#include "render/planes.h"
#include "render/seen.h"
#include "render/shader_use.h"
#include "scene/scene.h"

typedef struct frame_renderer frame_renderer;

// `device_choice` is as for choose_device(), and must outlive the renderer. So must the text in
// `flags`, which may be NULL.
frame_renderer *renderer_open(const char *device_choice, const shader_choices *flags, failure *why);

// Another on the same device with the same shaders, for another thread. Close it first.
frame_renderer *renderer_open_twin(const frame_renderer *first, failure *why);

void renderer_close(frame_renderer *renderer);

const device_info *renderer_device(const frame_renderer *renderer);

// What has had a part in a frame since this was last asked. The caller frees it.
shader_use renderer_take_used(frame_renderer *renderer);

// Whose shaders it would draw with, given a fixture's own, which may be NULL.
engine_kind renderer_engine(const frame_renderer *renderer, const shader_choices *own);

// Replaces the scene that is drawn, and its fixture's shaders, which may be NULL. Both must outlive
// the shots of it.
void renderer_load(frame_renderer *renderer, const scene *world, const shader_choices *own);

// The same in less memory, but the scene forgets its attributes and can have only one shot.
void renderer_load_once(frame_renderer *renderer, scene *world);

// What is wanted of a shot besides its images. Zeroed, that is nothing.
typedef struct draw_request {
    plane_set planes;
    uint32_t supersample;            // the camera has this many times the frame's width and height
    const uniform_choices *uniforms; // these win over the command line's
    pixel_report *pixel;             // only for a shot of one frame
    visibility *seen;   // filled only if a material moves vertices or discards; the caller frees it
    uint32_t features;  // to compile with, whether or not the shot needs them
    bool has_clear_sky; // alpha is the share of a pixel that shows anything
    bool is_metered;    // its one frame chooses the exposure
} draw_request;

// Makes a frame for each of the shot's conditions. The caller frees them, even on failure.
bool renderer_draw_frames(frame_renderer *renderer, const shot *view, const draw_request *request,
                          drawn_frame *frames, failure *why);

// The images alone. It warns of NaN and infinity.
bool renderer_draw(frame_renderer *renderer, const shot *view, skink_image *images, failure *why);

void warn_if_not_finite(const drawn_frame *drawn);

#endif
