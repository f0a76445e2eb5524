// The textures and meshes that have been uploaded, and a frame of them.
#ifndef DRAWING_H
#define DRAWING_H

#include <skink/skink.h>

void upload_content(const skink_content *content);

// It takes the place of the last of its region.
void upload_piece(const skink_content *content, const skink_piece *piece);

// `origin` is the shot's, and `rgb` gets the rows from the bottom up.
void draw_frame(const int32_t origin[3], int width, int height, int supersample, uint8_t *rgb);

#endif
