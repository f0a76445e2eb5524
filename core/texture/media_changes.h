// What the host has inserted into a media, or had it forget, since some time.
#ifndef SKINK_TEXTURE_MEDIA_CHANGES_H
#define SKINK_TEXTURE_MEDIA_CHANGES_H

#include "skink/media.h"

uint64_t skink_media_revision(const skink_media *media);

// True if the expression may read an image that has changed after that revision.
bool skink_media_outdates(const skink_media *media, uint64_t revision, const char *expression);

#endif
