// The march through a skin's heights. They are plateaus with sheer walls, where a node's are
// smooth.

const float SKIN_STEPS_GRAZING = 16.0;
const float SKIN_STEPS_FACING = 6.0;
const int SKIN_HALVINGS = 5;
const int PULL_BACK_HALVINGS = 5;
const float ART_TEXELS_PER_NODE = 16.0;

// A layer's depth counts sixteen art texels to a node, whatever size the model draws them at.
float depth_scale(Fragment f) {
    vec3 texel_area = cross(f.triangle.u.xyz, f.triangle.v.xyz);
    float texels_per_area = length(texel_area) * f.layer.art_size.x * f.layer.art_size.y;
    return texels_per_area > 0.0 ? ART_TEXELS_PER_NODE * inversesqrt(texels_per_area) : 0.0;
}

Probe probe_skin(Skin skin, vec2 uv, vec2 full_shift, float sunk) {
    return Probe(sunk, 1.0 - sunk - height_of(skin_texel(skin, uv + full_shift * sunk)));
}

// How far the eye's ray sinks. It halves the step that crossed the field and takes the end that is
// under it: a chord across a wall would land on either side of it from pixel to pixel.
float march_skin(Skin skin, vec2 uv, vec2 full_shift, float steps) {
    float per_step = 1.0 / steps;
    Probe above = probe_skin(skin, uv, full_shift, 0.0);
    Probe below = above;
    for (float taken = 1.0; taken <= steps && below.clearance > 0.0; taken++) {
        above = below;
        below = probe_skin(skin, uv, full_shift, taken < steps ? taken * per_step : 1.0);
    }
    if (shot.settings.entity_refine < 0.5) {
        float share = saturate(above.clearance / max(above.clearance - below.clearance, TINY));
        return mix(above.sunk, below.sunk, share);
    }
    for (int i = 0; i < (marches_short() ? SHORT_HALVINGS : SKIN_HALVINGS); i++) {
        Probe middle = probe_skin(skin, uv, full_shift, 0.5 * (above.sunk + below.sunk));
        if (middle.clearance > 0.0) {
            above = middle;
        } else {
            below = middle;
        }
    }
    return below.sunk;
}

bool is_drawn(Skin skin, vec2 uv) {
    return alpha_of(skin_texel(skin, uv)) >= CUT_OUT_ALPHA;
}

// The cut-out was decided before the march, so a hit in a hole backs out to the art that is drawn.
float pulled_back(Skin skin, vec2 uv, vec2 full_shift, float sunk) {
    if (is_drawn(skin, uv + full_shift * sunk)) {
        return sunk;
    }
    float drawn = 0.0;
    float hidden = sunk;
    for (int i = 0; i < PULL_BACK_HALVINGS; i++) {
        float middle = 0.5 * (drawn + hidden);
        bool shows = is_drawn(skin, uv + full_shift * middle);
        drawn = shows ? middle : drawn;
        hidden = shows ? hidden : middle;
    }
    return drawn;
}

Relief skin_relief(Fragment f, Skin skin) {
    Settings settings = shot.settings;
    float fade = f.layer.depth > 0.0 ? march_fade(f.range) : 0.0;
    float strength = settings.parallax * settings.entity_parallax;
    float art_depth = f.layer.depth * fade * strength;
    Relief relief = Relief(skin.footprint.finer, fade * saturate(strength),
                           art_depth * depth_scale(f), f.hit.uv, 1.0);
    if (relief.presence <= 0.0) {
        return relief;
    }
    float facing = max(dot(f.hit.face_normal, f.to_eye), LEAST_FACING);
    vec2 full_shift = uv_change(f.triangle, f.to_eye) * (-relief.depth / facing);
    float steps = march_steps(SKIN_STEPS_GRAZING, SKIN_STEPS_FACING, facing, art_depth);
    float sunk = march_skin(skin, relief.uv, full_shift, steps);
    if (has_flag(f.triangle.flags, TRIANGLE_CUT_OUT)) {
        sunk = pulled_back(skin, relief.uv, full_shift, sunk);
    }
    relief.uv = contained(skin, relief.uv + full_shift * sunk);
    // A hit on a wall lies under its texel's top, which must not shadow it from inside.
    relief.height = max(1.0 - sunk, height_of(skin_texel(skin, relief.uv)));
    return relief;
}

// The share of the sun that passes the field. A hole casts no shadow.
float skin_self_shadow(Fragment f, Skin skin, Relief relief, vec3 to_sun, float share) {
    SunPath path = sun_path(relief, f.triangle, f.hit.face_normal, to_sun);
    bool has_holes = has_flag(f.triangle.flags, TRIANGLE_CUT_OUT);
    float most_above = 0.0;
    for (int taken = 1; taken <= path.steps && share > 0.0; taken++) {
        float along = float(taken) * path.per_step;
        uvec4 texel = skin_texel(skin, relief.uv + path.full_shift * along);
        float field = has_holes && alpha_of(texel) < CUT_OUT_ALPHA ? 0.0 : height_of(texel);
        most_above = max(most_above, field - (relief.height + path.climb * along));
    }
    return sun_past_field(most_above, share);
}
