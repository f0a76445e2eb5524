#include "cli/camera_flags.h"

#include "cli/number_flags.h"
#include "cli/place_flags.h"
#include "cli/world_input.h"
#include "luanti/player.h"
#include "scene/landmarks.h"
#include "scene/viewpoint.h"

#include <skink/maths.h>
#include <string.h>

#define ISOMETRIC_PITCH_DEGREES (-35.264389682754654) // along a cube's diagonal
#define GAZE_NODES 16.0 // between an eye and a target of which only one is given
#define CLOSE_GAZE_NODES 3.0

enum {
    MAX_PITCH = 90,
    MAX_FOV = 170,
    ISOMETRIC_YAW_DEGREES = 45, // from the south-east
    USUAL_HEIGHT_NODES = 64,
    MAX_HEIGHT_NODES = 4096,
};

const flag camera_flags[] = {
    {"eye", "X,Y,Z", "where the camera is; by default, above the middle of the map"},
    {"look-at", "X,Y,Z", "what it looks at"},
    {"show", "NODE", "find a node of that name, and look at it from close by"},
    {"yaw", "DEGREES", "the way it faces, turning left from +Z"},
    {"pitch", "DEGREES", "how far up it looks"},
    {"player", "NAME", "stand and look as that player last did"},
    {"fov", "DEGREES", "the height of the view; by default 60"},
    {"projection", "isometric|top", "draw without perspective"},
    {"height", "NODES", "of the view, with --projection; by default 64"},
    {0},
};

static bool check_apart(const arguments *args, const char *one, const char *other, failure *why) {
    return !flag_value(args, one) || !flag_value(args, other) ||
           FAIL(why, "--%s would go unused beside --%s", one, other);
}

static bool read_projection(const arguments *args, camera_pose *pose, player_gaze *gaze,
                            failure *why) {
    const char *name = flag_value(args, "projection");
    if (!name) {
        return !flag_value(args, "height") ||
               FAIL(why, "--height would go unused without --projection");
    }
    bool is_top = strcmp(name, "top") == 0;
    gaze->yaw_degrees = is_top ? 0 : ISOMETRIC_YAW_DEGREES;
    gaze->pitch_degrees = is_top ? -MAX_PITCH : ISOMETRIC_PITCH_DEGREES;
    pose->view_height = USUAL_HEIGHT_NODES;
    return (is_top || strcmp(name, "isometric") == 0 ||
            FAIL(why, "--projection is 'isometric' or 'top', not '%s'", name)) &&
           read_number_flag(args, "height", 1, MAX_HEIGHT_NODES, &pose->view_height, why);
}

// The top of the frame is ahead even where the camera looks straight down.
static void aim(camera_request *request, player_gaze gaze) {
    double yaw = gaze.yaw_degrees / DEGREES_PER_TURN;
    double pitch = gaze.pitch_degrees / DEGREES_PER_TURN;
    vector ahead = {-skink_sin_turns(yaw), 0, skink_cos_turns(yaw)};
    request->gaze =
        plus(scaled(ahead, skink_cos_turns(pitch)), (vector){0, skink_sin_turns(pitch), 0});
    if (fabs(gaze.pitch_degrees) == MAX_PITCH) {
        request->pose.up = scaled(ahead, -request->gaze.y);
    }
}

bool read_camera_flags(const arguments *args, camera_request *request, failure *why) {
    const char *player = flag_value(args, "player");
    *request =
        (camera_request){args->operands[0], .pose.fov_degrees = WORLD_FOV_DEGREES,
                         .has_eye = player || flag_value(args, "eye"),
                         .has_target = flag_value(args, "look-at") || flag_value(args, "show"),
                         .shown = flag_value(args, "show")};
    camera_pose *pose = &request->pose;
    player_gaze gaze = {0};
    bool has_angle = flag_value(args, "yaw") || flag_value(args, "pitch");
    bool ok =
        check_apart(args, "player", "eye", why) && check_apart(args, "show", "look-at", why) &&
        check_apart(args, "fov", "projection", why) &&
        (!has_angle || !request->has_eye || !request->has_target ||
         FAIL(why, "--yaw and --pitch would go unused beside both an eye and a target")) &&
        (!player || read_player(args->operands[0], player, &gaze, why)) &&
        read_projection(args, pose, &gaze, why) && read_point_flag(args, "eye", &gaze.eye, why) &&
        read_point_flag(args, "look-at", &pose->look_at, why) &&
        read_number_flag(args, "fov", 1, MAX_FOV, &pose->fov_degrees, why) &&
        read_number_flag(args, "yaw", -DEGREES_PER_TURN, DEGREES_PER_TURN, &gaze.yaw_degrees,
                         why) &&
        read_number_flag(args, "pitch", -MAX_PITCH, MAX_PITCH, &gaze.pitch_degrees, why);
    pose->eye = gaze.eye;
    if (ok && (has_angle || player || pose->view_height > 0) &&
        !(request->has_eye && request->has_target)) {
        aim(request, gaze);
    }
    return ok;
}

static bool choose_target(camera_request *request, map_probe *map, double range, failure *why) {
    grid_point at = nearest_node(request->pose.eye);
    grid_box seen = request->has_eye ? box_grown((grid_box){at, at}, (int32_t)range) : whole_map;
    bool ok = (request->shown && request->has_eye) || find_middle(map, seen, &at) ||
              (!map->has_failed && FAIL(why, "no part of the map is stored within reach"));
    ok = ok && (!request->shown || find_node(map, request->shown, at, &at, why));
    request->pose.look_at = (vector){at.x, at.y, at.z};
    return ok || FAIL_WITHIN(why, "choosing a view of %s", request->world);
}

static bool choose_aimed_eye(camera_request *request, map_probe *map, double range, failure *why) {
    camera_pose *pose = &request->pose;
    double distance = request->shown ? CLOSE_GAZE_NODES : GAZE_NODES;
    if (pose->view_height > 0) {
        // Without perspective the distance only has to clear the hills.
        pose->eye = minus(pose->look_at, scaled(request->gaze, range / 2));
    } else if (request->has_target) {
        return stand_back(map, pose->look_at, request->gaze, distance, request->shown,
                          &pose->eye) ||
               (!map->has_failed &&
                FAIL(why,
                     "%s: there is no room to see %g,%g,%g from that side; try it without --yaw "
                     "and --pitch",
                     request->world, pose->look_at.x, pose->look_at.y, pose->look_at.z));
    } else {
        pose->look_at.y += rise_to_open(map, minus(pose->look_at, scaled(request->gaze, distance)));
        pose->eye = minus(pose->look_at, scaled(request->gaze, distance));
    }
    return true;
}

bool complete_pose(camera_request *request, const world_scene_desc *desc, double range,
                   failure *why) {
    camera_pose *pose = &request->pose;
    bool is_aimed = length(request->gaze) > 0;
    if (is_aimed && request->has_eye) {
        pose->look_at = plus(pose->eye, scaled(request->gaze, GAZE_NODES));
        return true;
    }
    map_probe map = {&desc->source, desc->nodes, why};
    bool ok = (request->has_target && !request->shown) || choose_target(request, &map, range, why);
    if (ok && is_aimed) {
        ok = choose_aimed_eye(request, &map, range, why);
    } else if (ok && !request->has_eye) {
        pose->eye = request->shown ? choose_close_eye(&map, pose->look_at)
                                   : choose_eye(&map, pose->look_at, range);
    }
    request->needs_torch = ok && request->shown && is_dark(&map, pose->eye);
    return map_probe_close(&map) && ok && check_camera_pose(pose, why);
}
