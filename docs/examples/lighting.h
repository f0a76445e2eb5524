// The light that Skink's shaders are told of: the sky, the ground's bounce, and the lamps.
#ifndef LIGHTING_H
#define LIGHTING_H

#include <skink/skink.h>

void set_sky(double hours);

// From the sunlit tops of the nodes round the eye.
void set_ground(const skink_map *map, const skink_content *content, const double eye[3]);

// Its lamps take the place of the last of its region.
void keep_lamps(const skink_piece *piece);
void set_lamps(const double eye[3], const int32_t origin[3], double strength, size_t most);

#endif
