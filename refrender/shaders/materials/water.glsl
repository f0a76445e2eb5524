// The surface of water, and of other liquids that light passes through.
#include "see_through.glsl"

#include "murk.glsl"

const float LEAST_PATH_NODES = 0.75;  // so that a film or a shore still shows
const float DESCENT_PER_DEPTH = 0.85; // fitted to the tracer
const float RIPPLE_SHARE = 0.35;      // of the relief that the art suggests
const float CHURNED_SHARE = 0.5;      // of a stream or a fall, which air makes opaque
const float FULL_CHURN_TILT = 0.02;   // 1 less the cosine of a slope of about one in five

// Water that is not level is running. Without this, a stream over dark rock would hardly show.
Body churned(Body still, vec3 face_normal) {
    float tilt = saturate((1.0 - abs(face_normal.y)) / FULL_CHURN_TILT);
    float share = CHURNED_SHARE * tilt * saturate(shot.settings.absorption);
    return Body(mix(still.opacity, 1.0, share), still.passes * (1.0 - share));
}

void material(Fragment f, inout Surface skin) {
    skin = decode_surface(f, sample_layer(f.footprint, f.hit.uv));
    skin.normal = safe_normalize(mix(f.attributes.frame[2], skin.normal, RIPPLE_SHARE));
    skin.roughness = WATER_ROUGHNESS;
    skin.specular = WATER_SPECULAR;
    skin.metal = 0.0;

    // From inside, what lies behind the surface is air.
    bool from_outside = dot(f.hit.face_normal, f.triangle.plane.xyz) > 0.0;
    float path = max(from_outside ? f.range_behind - f.range : f.path_in_front, LEAST_PATH_NODES);
    Body body = body_of_water(skin.albedo, path);
#ifndef IN_TRACE_PASS
    // The light on the bed has come down through the water too. The tracer follows it there.
    if (is_natural() && from_outside) {
        float depth = path * dot(f.hit.face_normal, f.to_eye);
        body.passes *=
            body_of_water(skin.albedo, DESCENT_PER_DEPTH * max(depth, LEAST_PATH_NODES)).passes;
    }
#endif
    make_see_through(skin, churned(body, f.hit.face_normal));
}
