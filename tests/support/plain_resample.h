// The area filters written as simply as they can be: the oracle and baseline for the library's.
#ifndef TESTS_SUPPORT_PLAIN_RESAMPLE_H
#define TESTS_SUPPORT_PLAIN_RESAMPLE_H

#include <skink/image.h>

skink_image plain_resample(const skink_image *source, skink_image_kind kind, uint32_t width,
                           uint32_t height);

#endif
