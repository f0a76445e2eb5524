// Image files. Every failure names the path.
#ifndef FORMATS_IMAGE_FILE_H
#define FORMATS_IMAGE_FILE_H

#include "support/output.h"

#include <skink/image.h>

typedef enum image_meaning {
    IMAGE_AS_DATA,   // the stored bytes, whatever the file says of its gamma
    IMAGE_AS_COLOUR, // corrected for gamma as Luanti does
} image_meaning;

// PNG, JPEG or TGA. Release the image with skink_image_free(NULL, image).
bool image_read_file(const char *path, image_meaning meaning, skink_image *image, failure *why);

// The same from memory, in the form that the core's callbacks have. The size is checked against
// the host's limits before any pixel is decoded.
skink_status image_decode(const skink_host *host, const void *bytes, size_t size,
                          image_meaning meaning, skink_image *image, skink_error *error);

typedef enum png_effort {
    PNG_QUICK,     // for frames that are looked at once
    PNG_SMALL,     // for frames that are kept
    PNG_TEXTURE,   // nearly as small, for the many images of a pack
    PNG_PICTURE,   // quick, and naming its software
    PNG_COMPANION, // a picture's _n or _s, which says that too
} png_effort;

#define PICTURE_SOFTWARE "Skink reference renderer"

// A frame or a map, whose name Skink chooses. It has no mark, and is known by how it was encoded.
extern const output_kind frame_output;

// Leaves out the alpha channel of an opaque image. May run on several threads at once.
bool png_write_file(const char *path, const skink_image *image, png_effort effort, failure *why);
bool png_stage_file(output_set *set, const char *path, const skink_image *image, png_effort effort,
                    failure *why);

// A picture is a PNG at a path that the user chose. It names Skink as its software, so that it can
// be told from art, which it never replaces.
extern const output_kind picture_output;

// The user does not choose a companion's path, so it replaces only one that is still as it was
// written.
extern const output_kind companion_output;

// As check_output(). It also refuses an extension that promises another kind of image.
bool check_picture_path(const char *path, failure *why);

// A file's bytes. Release them with free().
uint8_t *png_encode(const skink_image *image, png_effort effort, size_t *file_size);

#endif
