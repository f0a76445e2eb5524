#include "scene/viewpoint.h"

#include "scene/landmarks.h"

// The morning sun is behind the first.
static const vector bearings[] = {{0.6, 0, -0.8}, {0.8, 0, 0.6}, {-0.8, 0, -0.6}, {-0.6, 0, 0.8},
                                  {0, 0, -1},     {1, 0, 0},     {-1, 0, 0},      {0, 0, 1}};

#define FARTHEST_EYE 56.0 // nodes, over the ground
#define INDOOR_EYE 12.0
#define CLOSE_EYE 3.0
#define HIGHEST_EYE 48.0 // nodes above what is under it
#define LEAST_RISE 0.55  // of the line of sight, in nodes up to a node along
#define MOST_RISE 1.0
#define WET_WORTH 0.4     // of a line of sight through a liquid, against one through air
#define CLEARANCE 4.0     // nodes
#define WALL_MARGIN 0.25  // nodes between an eye and a face
#define SIGHT_STEP 0.0625 // nodes

enum {
    SIGHT_STEPS = 8,
    LANDSCAPE_BEARINGS = 4,
    LANDSCAPE_DISTANCES = 3, // each half of the last
    LEVEL_MASK = 0xF,
    LEAST_OUTDOOR_LEVEL = 8, // of daylight
    LEAST_USEFUL_LEVEL = 4,
    BOX_CORNERS = 8,
};

static opening opening_at(map_probe *map, vector point) {
    return opening_of(map, probe_voxel(map, nearest_node(point)));
}

// The worst of the nodes that an eye there would touch.
static opening room_at(map_probe *map, vector eye) {
    opening worst = OPENING_AIR;
    for (int i = 0; i < BOX_CORNERS; i++) {
        vector side = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        opening own = opening_at(map, plus(eye, scaled(side, WALL_MARGIN)));
        worst = own > worst ? own : worst;
    }
    return worst;
}

static bool has_daylight(map_probe *map, vector point) {
    return (probe_voxel(map, nearest_node(point)).param1 & LEVEL_MASK) >= LEAST_OUTDOOR_LEVEL;
}

bool is_dark(map_probe *map, vector eye) {
    skink_voxel voxel = probe_voxel(map, nearest_node(eye));
    return opening_of(map, voxel) != OPENING_UNKNOWN &&
           (voxel.param1 & LEVEL_MASK) < LEAST_USEFUL_LEVEL;
}

// The farthest, up to `most`, that an eye can stand along a line from the target and still see its
// node. Underground, the edge of the stored map is a wall.
static double clear_distance(map_probe *map, vector target, vector direction, double most,
                             bool may_be_wet) {
    grid_point own = nearest_node(target);
    double best = 0;
    bool is_outdoors = false;
    for (int step = 1; step * SIGHT_STEP <= most; step++) {
        vector eye = plus(target, scaled(direction, step * SIGHT_STEP));
        grid_point node = nearest_node(eye);
        opening here = opening_at(map, eye);
        is_outdoors = here == OPENING_UNKNOWN ? is_outdoors : has_daylight(map, eye);
        if (compare_grid_points(&node, &own) != 0 &&
            (here == OPENING_NONE || (here == OPENING_LIQUID && !may_be_wet) ||
             (here == OPENING_UNKNOWN && !is_outdoors))) {
            break;
        }
        best = room_at(map, eye) <= OPENING_LIQUID ? step * SIGHT_STEP : best;
    }
    return best;
}

// The target itself, if it is buried.
static vector eye_in_sight(map_probe *map, vector target, double distance) {
    static const double rises[] = {LEAST_RISE, 0, 3, -LEAST_RISE, -3};
    vector best = target;
    double farthest = 0;
    for (size_t i = 0; i < COUNT_OF(rises) * COUNT_OF(bearings) && farthest < distance; i++) {
        vector direction = unit(
            plus(bearings[i % COUNT_OF(bearings)], (vector){0, rises[i / COUNT_OF(bearings)], 0}));
        for (int wet = 0; wet < 2; wet++) {
            double clear = clear_distance(map, target, direction, distance, wet);
            double worth = clear * (wet ? WET_WORTH : 1);
            best = worth > farthest ? plus(target, scaled(direction, clear)) : best;
            farthest = fmax(farthest, worth);
        }
    }
    return best;
}

double rise_to_open(map_probe *map, vector eye) {
    double rise = 0;
    while (room_at(map, plus(eye, (vector){0, rise, 0})) > OPENING_UNKNOWN) {
        rise++;
    }
    return rise;
}

// Only the half nearer the eye counts: to clear a tree beside the target, it would look straight
// down. What floats high overhead is no ground.
static double rise_over_ground(map_probe *map, vector target, vector bearing, double distance) {
    double rise = LEAST_RISE;
    for (int step = 0; step <= SIGHT_STEPS; step++) {
        double along = distance * (1 - 0.5 * step / SIGHT_STEPS);
        vector top = plus(target, scaled(plus(bearing, (vector){0, MOST_RISE, 0}), along));
        grid_point ground;
        if (find_ground(map, nearest_node(top), &ground)) {
            rise = fmax(rise, (ground.y + CLEARANCE - target.y) / along);
        }
    }
    return rise;
}

static vector eye_along(vector target, vector bearing, double rise, double distance) {
    vector eye = plus(target, scaled(plus(bearing, (vector){0, rise, 0}), distance));
    return (vector){ceil(eye.x), ceil(eye.y), floor(eye.z)}; // easy to type again
}

static bool find_landscape_eye(map_probe *map, vector target, double distance, vector *eye) {
    for (int i = 0; i < LANDSCAPE_DISTANCES * LANDSCAPE_BEARINGS; i++) {
        double own = distance / (1 << i / LANDSCAPE_BEARINGS);
        vector bearing = bearings[i % LANDSCAPE_BEARINGS];
        double rise = rise_over_ground(map, target, bearing, own);
        *eye = eye_along(target, bearing, rise, own);
        grid_point ground;
        if (rise <= MOST_RISE && room_at(map, *eye) <= OPENING_UNKNOWN &&
            (!find_ground(map, nearest_node(*eye), &ground) || eye->y - ground.y <= HIGHEST_EYE)) {
            return true;
        }
    }
    return false;
}

static vector eye_over(map_probe *map, vector target, double distance) {
    vector eye = eye_along(target, bearings[0], LEAST_RISE, distance);
    eye.y += rise_to_open(map, eye);
    return eye;
}

vector choose_eye(map_probe *map, vector target, double range) {
    double distance = fmin(FARTHEST_EYE, range / 4);
    vector above = plus(target, (vector){0, 1, 0});
    bool is_outdoors = has_daylight(map, target) || has_daylight(map, above) ||
                       opening_at(map, above) == OPENING_UNKNOWN;
    vector eye = target;
    if (is_outdoors && find_landscape_eye(map, target, distance, &eye)) {
        return eye;
    }
    eye = eye_in_sight(map, target, fmin(INDOOR_EYE, distance));
    return length(minus(eye, target)) > 0 ? eye : eye_over(map, target, distance);
}

vector choose_close_eye(map_probe *map, vector target) {
    vector eye = eye_in_sight(map, target, CLOSE_EYE);
    return length(minus(eye, target)) > 0 ? eye : eye_over(map, target, CLOSE_EYE);
}

bool stand_back(map_probe *map, vector target, vector gaze, double distance, bool must_see,
                vector *eye) {
    vector back = scaled(gaze, -1);
    *eye = plus(target, scaled(back, distance));
    opening room = room_at(map, *eye);
    // Where nothing is stored, only what is not lower than the target is taken for sky.
    if (!must_see && room <= OPENING_LIQUID && (room != OPENING_UNKNOWN || back.y >= 0)) {
        return true;
    }
    double clear = clear_distance(map, target, back, distance, true);
    if (clear > 0 || must_see || back.y <= 0) {
        *eye = plus(target, scaled(back, clear));
        return clear > 0;
    }
    while (room_at(map, *eye) > OPENING_LIQUID) { // a buried target is looked down on
        *eye = plus(*eye, back);
    }
    return true;
}
