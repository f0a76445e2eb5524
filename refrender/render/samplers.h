// Gives each of a program's samplers its image: a user's file, or a post pass's frame or plane.
#ifndef RENDER_SAMPLERS_H
#define RENDER_SAMPLERS_H

#include "render/programs.h"

// `under` is NULL for all but a post pass.
bool write_samplers(const shot_programs *programs, program *chosen, const drawn_frame *under,
                    failure *why);

// The planes that a post pass reads.
plane_set planes_read_by(const shot_programs *programs, const program *chosen);

// The digest is of its texels and its options.
bool read_users_image(const uniform_choice *choice, skink_image *image, hex_digest *digest,
                      failure *why);

#endif
