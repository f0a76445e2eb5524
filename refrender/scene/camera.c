#include "scene/camera.h"

#include <skink/maths.h>

#define LEAST_LOOK_DISTANCE 1e-3 // nodes

void origin_near(vector point, int32_t origin[3]) {
    origin[0] = (int32_t)floor(point.x + 0.5);
    origin[1] = (int32_t)floor(point.y + 0.5);
    origin[2] = (int32_t)floor(point.z + 0.5);
}

vector to_mesh_space(vector point, const int32_t origin[3]) {
    // Rounded as a mesh's positions are, so that a scene far from zero keeps every bit.
    return mirror_z((vector){(float)(point.x - origin[0]), (float)(point.y - origin[1]),
                             (float)(point.z - origin[2])});
}

bool check_camera_pose(const camera_pose *pose, failure *why) {
    vector forward = minus(pose->look_at, pose->eye);
    if (length(forward) < LEAST_LOOK_DISTANCE) {
        return FAIL(why, "the camera looks at its own eye");
    }
    return !looks_along(forward, camera_up(pose)) || FAIL(why, "the camera looks along its 'up'");
}

camera place_camera(const camera_pose *pose, const int32_t origin[3], uint32_t width,
                    uint32_t height) {
    vector eye = to_mesh_space(pose->eye, origin);
    vector forward = unit(minus(to_mesh_space(pose->look_at, origin), eye));
    vector right = unit(cross(forward, mirror_z(camera_up(pose))));
    double half_turns = pose->fov_degrees / DEGREES_PER_TURN / 2;
    double view_height = pose->view_height > 0
                             ? pose->view_height
                             : 2 * skink_sin_turns(half_turns) / skink_cos_turns(half_turns);
    return (camera){
        .eye = eye,
        .forward = forward,
        .right = right,
        .down = cross(forward, right),
        .pixel_size = view_height / height,
        .is_orthographic = pose->view_height > 0,
        .width = width,
        .height = height,
    };
}

ray camera_ray(const camera *lens, double x, double y) {
    vector offset = plus(scaled(lens->right, (x - lens->width / 2.0) * lens->pixel_size),
                         scaled(lens->down, (y - lens->height / 2.0) * lens->pixel_size));
    return lens->is_orthographic ? (ray){plus(lens->eye, offset), lens->forward}
                                 : (ray){lens->eye, plus(lens->forward, offset)};
}

projected camera_project(const camera *lens, vector point) {
    vector offset = minus(point, lens->eye);
    double depth = dot(offset, lens->forward);
    double w = lens->is_orthographic ? 1 : depth;
    return (projected){dot(offset, lens->right) / lens->pixel_size + w * lens->width / 2,
                       dot(offset, lens->down) / lens->pixel_size + w * lens->height / 2, w, depth};
}
