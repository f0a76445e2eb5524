// The sky, behind everything.
#include "client_features.glsl"

#include "dome.glsl"
#include "hit.glsl"

#include "sky.glsl"

out vec4 radiance; // and range

void main() {
    Ray ray = camera_ray(vec2(gl_FragCoord.x, float(shot.camera.height) - gl_FragCoord.y));
    radiance = vec4(sky_seen(normalize(ray.direction), false, shot.conditions[0]), FAR_NODES);
}
