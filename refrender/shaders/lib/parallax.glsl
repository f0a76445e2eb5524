// The parallax occlusion march through a layer's height field, and the field's shadow on itself.
// Heights run from 0, which lies the layer's depth under the face, to 1 on the face.

const float LEAST_FACING = 0.08;
const float STEPS_GRAZING = 22.0;
const float STEPS_FACING = 8.0;
const float DEPTH_AT_PLAIN_STEPS = 0.05; // nodes; twice as deep takes twice the steps
const int SHADOW_STEPS = 8;
const int SHORT_STEPS = 4;
const int SHORT_HALVINGS = 2;
const int SHORT_SHADOW_STEPS = 4;

const float LEAST_SHADOWED_COSINE = 0.05;
const float SELF_SHADOW_OPACITY = 0.85;
const float SELF_SHADOW_HARDNESS = 6.0; // a field a sixth above the ray shadows it wholly

struct Relief {
    Mip mip;
    float presence; // 0 where there is no march, fading to that with distance
    float depth;    // nodes
    vec2 uv;        // where the eye's ray meets the field
    float height;
};

bool marches_short() {
    return shot_has(FEATURE_EXTRAS) && shot.settings.parallax_short >= 0.5;
}

float march_fade(float range) {
    Settings settings = shot.settings;
    float limit = marches_short() ? min(settings.parallax_short_range, settings.parallax_range)
                                  : settings.parallax_range;
    return range < limit ? 1.0 - smoothstep(0.5 * limit, limit, range) : 0.0;
}

float march_steps(float grazing, float squarely, float facing, float depth) {
    float deeper = clamp(depth / DEPTH_AT_PLAIN_STEPS, 1.0, 2.0);
    return marches_short() ? float(SHORT_STEPS)
                           : floor(mix(grazing, squarely, saturate(facing)) * deeper);
}

Relief flat_relief(Triangle triangle, Layer layer, Footprint footprint, vec2 uv, float range) {
    Settings settings = shot.settings;
    bool marches =
        layer.depth > 0.0 && !has_flag(triangle.flags, TRIANGLE_CUT_OUT | TRIANGLE_BLENDED);
    float fade = marches ? march_fade(range) * (1.0 - flatness(triangle, range)) : 0.0;
    return Relief(footprint.finer, fade * saturate(settings.parallax),
                  layer.depth * fade * settings.parallax, uv, 1.0);
}

// A place on the eye's ray: how far it has sunk, and how far it still is above the field.
struct Probe {
    float sunk;
    float clearance;
};

Probe probe_at(Relief relief, vec2 full_shift, float sunk) {
    return Probe(sunk, 1.0 - sunk - sample_height(relief.mip, relief.uv + full_shift * sunk));
}

// Steps down the ray until it is under the field, then takes the chord across that step. The short
// march halves its one long step first.
void march(inout Relief relief, Triangle triangle, vec3 face_normal, vec3 to_eye) {
    float facing = max(dot(face_normal, to_eye), LEAST_FACING);
    vec2 full_shift = uv_change(triangle, to_eye) * (-relief.depth / facing);
    float steps = march_steps(STEPS_GRAZING, STEPS_FACING, facing, relief.depth);
    float per_step = 1.0 / steps;

    Probe above = probe_at(relief, full_shift, 0.0);
    Probe below = above;
    for (float taken = 1.0; taken <= steps && below.clearance > 0.0; taken++) {
        above = below;
        below = probe_at(relief, full_shift, taken < steps ? taken * per_step : 1.0);
    }

    for (int i = 0; marches_short() && i < SHORT_HALVINGS; i++) {
        Probe middle = probe_at(relief, full_shift, 0.5 * (above.sunk + below.sunk));
        if (middle.clearance > 0.0) {
            above = middle;
        } else {
            below = middle;
        }
    }

    float share = saturate(above.clearance / max(above.clearance - below.clearance, TINY));
    float sunk = mix(above.sunk, below.sunk, share);
    relief.uv += full_shift * sunk;
    relief.height = 1.0 - sunk;
}

// How much of the sun's shadowing within the tile is left to the march, not to micro shadows.
float self_shadow_share(Relief relief, vec3 face_normal, Condition condition) {
    bool runs =
        condition.shadows_relief != 0 && dot(face_normal, condition.to_sun) > LEAST_SHADOWED_COSINE;
    return runs ? relief.presence * shot.settings.parallax_shadow : 0.0;
}

// From a hit up to the face, towards the sun.
struct SunPath {
    float climb;
    vec2 full_shift;
    int steps;
    float per_step;
};

SunPath sun_path(Relief relief, Triangle triangle, vec3 face_normal, vec3 to_sun) {
    float climb = 1.0 - relief.height;
    float per_climb = relief.depth / max(dot(face_normal, to_sun), LEAST_SHADOWED_COSINE);
    vec2 full_shift = uv_change(triangle, to_sun) * (climb * per_climb);
    int steps = marches_short() ? SHORT_SHADOW_STEPS : SHADOW_STEPS;
    float per_step = marches_short() ? 1.0 / float(SHORT_SHADOW_STEPS) : 1.0 / float(SHADOW_STEPS);
    return SunPath(climb, full_shift, steps, per_step);
}

float sun_past_field(float most_above, float share) {
    return 1.0 - SELF_SHADOW_OPACITY * share * saturate(SELF_SHADOW_HARDNESS * most_above);
}

// The share of the sun that passes the field.
float self_shadow(Relief relief, Triangle triangle, vec3 face_normal, vec3 to_sun, float share) {
    SunPath path = sun_path(relief, triangle, face_normal, to_sun);
    float most_above = 0.0;
    for (int taken = 1; taken <= path.steps && share > 0.0; taken++) {
        float along = float(taken) * path.per_step;
        float field = sample_height(relief.mip, relief.uv + path.full_shift * along);
        most_above = max(most_above, field - (relief.height + path.climb * along));
    }
    return sun_past_field(most_above, share);
}
