// A spatial shader in the path tracer, which knows only what a surface gives out, scatters and lets
// through.

// What multiplies or subtracts is taken as unshaded.
void prepare_for_tracing(inout Surface surface) {
    surface.backlight = gd_BACKLIGHT;
#if defined(MODE_unshaded)
    surface.is_lit = false;
    surface.emission = gd_ALBEDO;
#elif defined(MODE_blend_mul) || defined(MODE_blend_sub)
    surface.is_lit = false;
    surface.emission += gd_ALBEDO;
#endif
#if defined(USES_FOG) && !defined(MODE_fog_disabled)
    surface.emission = mix(surface.emission, gd_FOG.rgb, gd_FOG.a);
    surface.albedo *= 1.0 - gd_FOG.a;
#endif
    surface.emission *= gd_PREMUL_ALPHA_FACTOR;
    surface.albedo *= gd_PREMUL_ALPHA_FACTOR;
#if defined(MODE_blend_add)
    surface.transmittance = vec3(1.0);
#elif defined(MODE_blend_sub)
    surface.transmittance = vec3(1.0);
    surface.emission = -surface.emission;
#elif defined(MODE_blend_mul)
    surface.transmittance = surface.emission;
    surface.emission = vec3(0.0);
    surface.alpha = 1.0;
#elif defined(MODE_blend_premul_alpha)
    surface.transmittance = vec3(1.0 - gd_ALPHA);
    surface.alpha = 1.0;
#endif
}

// The tracer scales this by the light's colour, falloff and shadow.
vec3 light(Surface surface, Response unused, vec3 to_light) {
    Response response = goanna_response(surface);
    gd_DIFFUSE_LIGHT = gd_SPECULAR_LIGHT = vec3(0.0);
    gd_LIGHT_IS_DIRECTIONAL = is_lit_by_sun;
    add_light(response, to_view(to_light), vec3(1.0), 1.0, 1.0);
    return response.diffuse * gd_DIFFUSE_LIGHT + gd_SPECULAR_LIGHT;
}
