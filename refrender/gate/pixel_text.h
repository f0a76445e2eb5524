// What `skink pixel` says of a pixel.
#ifndef GATE_PIXEL_TEXT_H
#define GATE_PIXEL_TEXT_H

#include "formats/json.h"
#include "gate/drawing.h"

// Release it with cJSON_Delete().
cJSON *pixel_json(const drawing *drawn, size_t frame, const pixel_report *pixel);

// That document, for people.
void print_pixel(const cJSON *document);

#endif
