// The light that Luanti's own client gives a vertex, with smooth lighting and its default settings.
#ifndef SCENE_SMOOTH_LIGHT_H
#define SCENE_SMOOTH_LIGHT_H

#include "luanti/node_dump.h"
#include "support/grid.h"

enum {
    NODE_CORNERS = 8
};

// Brightness, from 0 to 255.
typedef struct light_banks {
    double day;
    double night;
} light_banks;

// Places are counted from the first node of the centre block.
typedef struct smooth_lighter {
    skink_neighbourhood around;
    const node_dump *kinds;
    // The corners of the node that was lit last.
    bool has_frame;
    grid_point framed;
    light_banks corners[NODE_CORNERS];
} smooth_lighter;

// For a corner of a whole face. `corner` is from the node's middle.
light_banks light_on_face(const smooth_lighter *lighter, grid_point node, vector normal,
                          vector corner);

// For any other point of a node. What looks up, by `upness` from 0 to 1, takes the sun above it.
light_banks light_in_node(smooth_lighter *lighter, grid_point node, vector point, double upness);

#endif
