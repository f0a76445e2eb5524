// The terrain through OpenGL ES 3, without a display.
#pragma once

#include "terrain.h"

// The eye is at the meshes' origin, and looks along Luanti's +Z.
constexpr int FRAME_WIDTH = 640;
constexpr int FRAME_HEIGHT = 360;
constexpr float FOCAL_PIXELS = 400;
constexpr float HORIZON_ROW = 60;

// Writes a PPM image.
void draw(const skink_content *content, const Terrain &terrain, const std::string &path);
