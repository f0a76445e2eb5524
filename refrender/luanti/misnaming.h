// Files that nearly have the name of an image that is looked for, and so go unread.
#ifndef LUANTI_MISNAMING_H
#define LUANTI_MISNAMING_H

#include "luanti/media.h"
#include "support/near_miss.h"

// Each offers the names in `sought` that the folder lacks. The first does so for a map that ends as
// another tool's would, such as stone_normal.png, and the second for a few wrong letters.
void consider_as_map(near_miss *best, const media_folder *folder, const char *name,
                     const name_table *sought);
void consider_as_slip(near_miss *best, const media_folder *folder, const char *name,
                      const name_table *sought);

// For an image of a pack that may dress far more than is sought, and so holds names such as glass
// and grass. One that dresses any of the media is never misnamed, nor is a map with its albedo.
near_miss guess_map_meant(const media_library *library, const media_file *file,
                          const name_table *sought);

// The same for the first such file. There is none under a texture map, which has other names.
near_miss find_misnamed_map(const media_library *library, const name_table *sought);

#endif
