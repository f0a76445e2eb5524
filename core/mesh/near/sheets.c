// Torches, signs, rails and fire: flat pictures, placed by a wall or by their neighbours.
#include "mesh/near/drawtypes.h"

#define SIGN_GAP (1 / 16.0F) // from its wall
#define RAIL_GAP (1 / 64.0F)

enum {
    TORCH_ON_FLOOR,
    TORCH_ON_CEILING,
    TORCH_ON_WALL,
};

// A torch stands across its floor or ceiling, and out from its wall.
void skink_draw_torch(draft *block, const placed_node *node) {
    static const struct {
        unsigned slot;
        double degrees;
    } mounts[WALL_COUNT] = {
        [WALL_CEILING] = {TORCH_ON_CEILING, -45},
        [WALL_FLOOR] = {TORCH_ON_FLOOR, 45},
        [WALL_RIGHT] = {TORCH_ON_WALL, 0},
        [WALL_LEFT] = {TORCH_ON_WALL, 180},
        [WALL_BACK] = {TORCH_ON_WALL, 90},
        [WALL_FRONT] = {TORCH_ON_WALL, -90},
        [WALL_CEILING_TURNED] = {TORCH_ON_CEILING, 45},
        [WALL_FLOOR_TURNED] = {TORCH_ON_FLOOR, -45},
    };
    static const vec3 towards_support[] = {
        [TORCH_ON_FLOOR] = {0, -1, 0}, [TORCH_ON_CEILING] = {0, 1, 0}, [TORCH_ON_WALL] = {1, 0, 0}};
    wall side = wall_of(node, WALL_FLOOR);
    float half = node->kind->visual_scale / 2;
    quad_shape shape = upright_sheet(half, -half, half);
    shift_shape(&shape, vec3_times(towards_support[mounts[side].slot], 0.5F - half));
    turn_shape(&shape, spin(block, mounts[side].degrees));
    skink_draft_sprite(block, node, mounts[side].slot, &shape);
}

// A sign starts on the wall at +X, is tipped up or down from there, and is then spun.
void skink_draw_sign(draft *block, const placed_node *node) {
    static const struct {
        double tip_degrees;
        double spin_degrees;
    } mounts[WALL_COUNT] = {
        [WALL_CEILING] = {90, 0},
        [WALL_FLOOR] = {-90, 0},
        [WALL_RIGHT] = {0, 0},
        [WALL_LEFT] = {0, 180},
        [WALL_BACK] = {0, 90},
        [WALL_FRONT] = {0, -90},
        [WALL_CEILING_TURNED] = {90, 90},
        [WALL_FLOOR_TURNED] = {-90, -90},
    };
    wall side = wall_of(node, WALL_FLOOR);
    float half = node->kind->visual_scale / 2;
    quad_shape shape = upright_sheet(half, -half, half);
    shift_shape(&shape, (vec3){0, 0, 0.5F - SIGN_GAP});
    turn_shape(&shape, spin(block, -90));
    turn_shape(&shape, skink_rotation(AXIS_X, AXIS_Y, mounts[side].tip_degrees));
    turn_shape(&shape, spin(block, mounts[side].spin_degrees));
    skink_draft_quad(block, node, 0, &shape);
}

// The four horizontal sides, each with the spin that takes +Z to it.
static const struct compass_point {
    skink_face face;
    double degrees;
} compass[] = {
    {SKINK_FACE_BACK, 0}, {SKINK_FACE_FRONT, 180}, {SKINK_FACE_LEFT, 90}, {SKINK_FACE_RIGHT, 270}};

enum {
    COMPASS_POINTS = sizeof compass / sizeof *compass,
    // A bit for each, in that order.
    NORTH = 1,
    SOUTH = 2,
    WEST = 4,
    EAST = 8,
};

typedef struct track {
    enum {
        TRACK_STRAIGHT,
        TRACK_CURVE,
        TRACK_JUNCTION,
        TRACK_CROSSING
    } slot;
    double degrees;
} track;

// By the sides that have rails. Those left out run straight from south to north.
static const track tracks[1 << COMPASS_POINTS] = {
    [WEST] = {TRACK_STRAIGHT, 90},
    [EAST] = {TRACK_STRAIGHT, 90},
    [WEST | EAST] = {TRACK_STRAIGHT, 90},
    [SOUTH | EAST] = {TRACK_CURVE, 0},
    [NORTH | EAST] = {TRACK_CURVE, 90},
    [NORTH | WEST] = {TRACK_CURVE, 180},
    [SOUTH | WEST] = {TRACK_CURVE, 270},
    [NORTH | SOUTH | EAST] = {TRACK_JUNCTION, 0},
    [NORTH | WEST | EAST] = {TRACK_JUNCTION, 90},
    [NORTH | SOUTH | WEST] = {TRACK_JUNCTION, 180},
    [SOUTH | WEST | EAST] = {TRACK_JUNCTION, 270},
    [NORTH | SOUTH | WEST | EAST] = {TRACK_CROSSING, 0},
};

static bool has_rail(const draft *block, const placed_node *node, skink_face face, int rise) {
    const node_kind *other =
        beside(block, node, offset_plus(step_towards(face), (offset){0, rise, 0})).kind;
    return other->drawtype == SKINK_DRAW_RAILLIKE && other->rail_group == node->kind->rail_group;
}

// A rail climbs to one that is a node higher; where there are several, to the last of the compass.
void skink_draw_rail(draft *block, const placed_node *node) {
    const struct compass_point *uphill = NULL;
    unsigned sides = 0;
    for (unsigned i = 0; i < COMPASS_POINTS; i++) {
        uphill = has_rail(block, node, compass[i].face, 1) ? &compass[i] : uphill;
        if (has_rail(block, node, compass[i].face, 0) ||
            has_rail(block, node, compass[i].face, -1)) {
            sides |= 1U << i;
        }
    }
    track piece = uphill ? (track){TRACK_STRAIGHT, uphill->degrees} : tracks[sides];
    quad_shape shape = upright_sheet(0.5F, RAIL_GAP - 0.5F, RAIL_GAP + (uphill ? 0.5F : -0.5F));
    shape.corners[0].z = shape.corners[1].z = 0.5F;
    shape.corners[2].z = shape.corners[3].z = -0.5F;
    turn_shape(&shape, spin(block, piece.degrees));
    skink_draft_quad(block, node, piece.slot, &shape);
}

// How a sheet of flame leans, and where it stands, before it is spun from +Z to its side.
typedef struct flame {
    double lean_degrees;
    vec3 shift;
} flame;

static void draw_flame(draft *block, const placed_node *node, const flame *pose, double degrees) {
    float size = node->kind->visual_scale;
    quad_shape shape = upright_sheet(size / 2, -0.5F, size - 0.5F);
    turn_shape(&shape, skink_rotation(AXIS_Y, AXIS_Z, pose->lean_degrees));
    shift_shape(&shape, pose->shift);
    turn_shape(&shape, spin(block, degrees));
    skink_draft_sprite(block, node, 0, &shape);
}

// Fire on the ground, or with nothing to burn, is whole. Otherwise it clings to what is beside it
// or hangs from what is above.
void skink_draw_fire(draft *block, const placed_node *node) {
    static const flame upright = {0, {0, 0, 0}};
    static const flame clinging = {-10, {0, 0, 0.4F}};
    static const flame hanging = {70, {0, 0.484F, 0.47F}};
    unsigned fuel = 0;
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        const node_kind *other = beside(block, node, step_towards(face)).kind;
        fuel |= (unsigned)(other != node->kind && !other->is_air && !other->is_unknown_map) << face;
    }
    bool is_whole = !fuel || fuel >> SKINK_FACE_BOTTOM & 1;
    for (unsigned i = 0; i < COMPASS_POINTS; i++) {
        if (is_whole || fuel >> compass[i].face & 1) {
            draw_flame(block, node, &clinging, compass[i].degrees);
        } else if (fuel >> SKINK_FACE_TOP & 1) {
            draw_flame(block, node, &hanging, compass[i].degrees);
        }
    }
    if (is_whole) {
        draw_flame(block, node, &upright, 45);
        draw_flame(block, node, &upright, -45);
    }
}
