// Luanti's colour strings: #RGB, #RGBA, #RRGGBB, #RRGGBBAA, or a CSS name and then #A or #AA.
#ifndef SKINK_EXPRESSION_COLOR_H
#define SKINK_EXPRESSION_COLOR_H

#include "texture/expression/pixel.h"
#include "texture/expression/text.h"

bool skink_read_color(span text, pixel *color);

#endif
