// Runs sky() for a pixel. It comes after the shader's own code.

// The first light is the sun, or the moon.
void start_sky(Pixel pixel, vec3 direction, Condition condition) {
    gd_FRAGCOORD = vec4(vec2(pixel.at) + 0.5, 0.0, 1.0);
    gd_SCREEN_UV = gd_FRAGCOORD.xy / vec2(shot.camera.width, shot.camera.height);
    // Godot takes any projection for a perspective, so an orthographic camera's sky fans out too.
    vec2 across = mat2(shot.inverse_projection) * (2.0 * gd_SCREEN_UV - 1.0);
    gd_EYEDIR = normalize(mat3(shot.inverse_view) * vec3(across, -1.0));
#ifdef IN_TRACE_PASS
    gd_EYEDIR = is_sky_mirrored || shot.camera.direction_per_x != vec3(0.0) ? direction : gd_EYEDIR;
#endif
    gd_SKY_COORDS = vec2(fract(atan(gd_EYEDIR.x, -gd_EYEDIR.z) / gd_TAU),
                         acos(clamp(gd_EYEDIR.y, -1.0, 1.0)) / PI);
    vec3 light = condition.sun_light;
    gd_LIGHT0_ENERGY = max(light.r, max(light.g, light.b));
    gd_LIGHT0_ENABLED = gd_LIGHT0_ENERGY > 0.0;
    gd_LIGHT0_COLOR = light / max(gd_LIGHT0_ENERGY, TINY);
    gd_LIGHT0_DIRECTION = condition.to_sun;
    gd_HALF_RES_COLOR = gd_QUARTER_RES_COLOR = vec4(1.0);
}

// Godot's smaller passes are run here for every pixel.
vec4 run_sky(bool at_half, bool at_quarter) {
    gd_AT_HALF_RES_PASS = at_half;
    gd_AT_QUARTER_RES_PASS = at_quarter;
    gd_COLOR = vec3(0.0);
    gd_ALPHA = 1.0;
    gd_FOG = vec4(0.0);
#ifdef HAS_sky
    own_sky();
#endif
#if defined(USES_FOG) && !defined(MODE_disable_fog)
    gd_COLOR = mix(gd_COLOR, gd_FOG.rgb, max(gd_FOG.a, 0.0));
#endif
    return vec4(gd_COLOR, gd_ALPHA);
}

// Jimenez's interleaved gradient noise (2014), a level either way.
vec3 dither(vec2 pixel) {
    float noise = fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
    return vec3(1.0, -1.0, 1.0) * (2.0 * noise - 1.0) * PER_BYTE;
}

vec3 sky_radiance(Pixel pixel, vec3 direction, int index) {
    start_sky(pixel, direction, shot.conditions[index]);
#ifdef MODE_use_quarter_res_pass
    gd_QUARTER_RES_COLOR = run_sky(false, true);
#endif
#ifdef MODE_use_half_res_pass
    gd_HALF_RES_COLOR = run_sky(true, false);
#endif
    vec3 colour = run_sky(false, false).rgb;
#ifdef MODE_use_debanding
    colour += dither(gd_FRAGCOORD.xy);
#endif
    return colour;
}
