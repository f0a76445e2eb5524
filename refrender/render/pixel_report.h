// What lies behind one pixel of a frame.
#ifndef RENDER_PIXEL_REPORT_H
#define RENDER_PIXEL_REPORT_H

#include "support/memory.h"
#include "support/vector.h"

#include <stdint.h>

typedef struct pixel_hit {
    const char *shader;
    bool is_blended;
    uint32_t triangle;
    uint32_t vertex; // the triangle's first, among all of the scene's
    uint32_t layer;
    uint32_t tier;
    double depth;    // nodes
    vector position; // these two, in Luanti's axes
    vector normal;
    double uv[2];
    const char *object; // these two are the caller's to fill in
    const char *material;
} pixel_hit;

// The caller sets the pixel, and zeroes the rest.
typedef struct pixel_report {
    uint32_t x;
    uint32_t y;
    LIST(pixel_hit) hits; // nearest first, down to the solid one
    arena prints;         // the lines, in the order of the passes
    arena text;
} pixel_report;

struct shot_job;
struct visibility;

void report_hits(const struct shot_job *job, const struct visibility *seen, pixel_report *report);
void pixel_report_free(pixel_report *report);

#endif
