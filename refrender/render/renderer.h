// The renderer: scenes and shots in, frames out, with the same bits on every driver.
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "gpu/device_info.h"
#include "gpu/shader_set.h"
#include "render/not_finite.h"
#include "scene/scene.h"

typedef struct renderer renderer;

// `device_choice` is as for choose_device(). `shader_folder` holds a user's shaders, or is NULL.
renderer *renderer_open(const char *device_choice, const char *shader_folder, failure *why);

// Another on the same device with the same shaders, for another thread. `first` is from
// renderer_open(); it and its `device_choice` must outlive the twin.
renderer *renderer_open_twin(const renderer *first, failure *why);

void renderer_close(renderer *drawer);

const device_info *renderer_device(const renderer *drawer);
const shader_set *renderer_shaders(const renderer *drawer);

// The shaders that have run since this was last asked.
shader_mask renderer_take_used(renderer *drawer);

// Replaces the scene that is drawn. The scene must outlive the shots of it.
bool renderer_load(renderer *drawer, const scene *world, failure *why);

// The same in less memory, but the scene forgets its attributes and cannot be loaded again.
bool renderer_load_once(renderer *drawer, scene *world, failure *why);

// Makes an image for each of the shot's conditions. The caller frees them, even on failure.
bool renderer_draw(renderer *drawer, const shot *frames, skink_image *images, failure *why);

// The same, but where that warns of NaN or infinity, this adds to each condition's count.
bool renderer_draw_counting(renderer *drawer, const shot *frames, skink_image *images,
                            not_finite_pixels *not_finite, failure *why);

// For each pixel, row by row: the id of the solid triangle that it shows, and its nearness.
bool renderer_identify(renderer *drawer, const shot *frames, uint32_t *ids, float *nearness,
                       failure *why);

#endif
