// Where another renderer's frames lie, and reading them.
#ifndef GATE_SUPPLIED_FRAMES_H
#define GATE_SUPPLIED_FRAMES_H

#include "gate/drawing.h"

enum {
    FRAME_PLACE_COUNT = 2
};

// Directly in the folder, or in the fixture's subfolder, as `skink render` leaves a frame.
typedef struct frame_places {
    const char *paths[FRAME_PLACE_COUNT];
} frame_places;

// `text` owns the paths.
frame_places places_of_frame(const char *folder, const fixture *source, size_t frame, arena *text);

// From the drawing's `frames_folder`. The frame must be in just one place, at the fixture's size.
bool read_supplied_frame(drawing *drawn, size_t frame, failure *why);

#endif
