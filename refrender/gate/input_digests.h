// Digests of what a fixture would be drawn from and compared with, taken without drawing it. They
// are the same in any checkout. A file that cannot be read counts as absent.
#ifndef GATE_INPUT_DIGESTS_H
#define GATE_INPUT_DIGESTS_H

#include "fixture/fixture.h"
#include "support/digest.h"

// Keeps the digests of folders, which fixtures share. Zeroed, it is empty.
typedef struct media_digests {
    name_table frames;
    name_table folders;
    LIST(hex_digest) of_folders;
} media_digests;

// A run's output may lie in a folder of media, and is no input.
void leave_out_frames(media_digests *known, const fixture *source);

// Of the images and models in its folders and pack, its texture map, its nodes and its box of a
// world.
hex_digest digest_media(media_digests *known, const fixture *source);
void media_digests_free(media_digests *known);

// Of its own and the command line's shaders, with what they include and their uniforms' images.
hex_digest digest_shaders(const fixture *source, const shader_choices *flags);

// `root` is as for golden_folder().
hex_digest digest_golden(const fixture *source, const char *root);

#endif
