// Whether the folders, the pack and the texture map that a user named had any part in a result.
#ifndef ASSETS_MEDIA_USE_H
#define ASSETS_MEDIA_USE_H

#include "assets/fixture.h"
#include "assets/media.h"
#include "assets/node_dump.h"
#include "support/near_miss.h"

// Whether each of `named`'s folders, pack and map gave anything.
bool is_all_media_used(const media_sources *named, const media_use *use);

// The same, but it finds out why the first did not, which takes far longer.
bool check_media_use(const media_sources *named, const media_use *use, failure *why);

// A view or an audit shows a part of a game. Media that serves any of its nodes counts as used.
void want_media_of_game(media_library *library, const node_dump *game);

// A fixture may show a part of its own art. So its own pack and map count as used if they dress any
// of that. A file of the pack that nearly names what was drawn goes into `use->pack_hints`.
void note_own_dressing(const fixture *source, media_library *library, media_use *use);

// As check_media_use(), for a fixture's own folders.
bool check_own_folders(const media_sources *own, const media_use *use, failure *why);

void add_media_use(media_use *sum, const media_use *use);

// Offers the name of each file in the sources' folders.
void consider_media_names(const media_sources *sources, const char *sought, near_miss *meant);

#endif
