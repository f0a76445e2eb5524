// The core's composer, over a media library and with the program's image decoders.
#ifndef LUANTI_COMPOSER_H
#define LUANTI_COMPOSER_H

#include "luanti/media.h"

#include <skink/compose.h>

// For skink_composer_options.decode.
skink_status decode_inline_image(void *user, const skink_host *host, const uint8_t *bytes,
                                 size_t size, skink_image *image, skink_error *error);

// `options` may be NULL; its decoder is filled in. Release the result with skink_composer_free,
// before the library is closed.
skink_composer *composer_open(media_library *library, const skink_composer_options *options,
                              failure *why);

// As skink_compose, with the expression named in a failure.
const skink_texture *compose_texture(skink_composer *composer, const char *expression,
                                     uint32_t flags, failure *why);

#endif
