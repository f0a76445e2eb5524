// A node's surface: its layer's maps, read through the detail shift and the parallax march.

// Returns the texel that the eye sees.
Texel apply_layer(Fragment f, inout Surface surface) {
    vec2 uv = f.hit.uv + detail_shift(f.triangle, f.layer, f.hit.position, f.hit.uv);
    Relief relief = flat_relief(f.triangle, f.layer, f.footprint, uv, f.range);
    if (shot_has(FEATURE_RELIEF) && relief.presence > 0.0) {
        march(relief, f.triangle, f.hit.face_normal, f.to_eye);
    }
    Texel texel = sample_layer(f.footprint, relief.uv);
    surface = decode_surface(f, texel);
    surface.alpha = texel.albedo.a * f.attributes.tint.a;
    surface.height = f.layer.depth > 0.0 ? texel.normal_map.a : -1.0;
    surface.relief = relief;
    surface.shadows_itself = shot_has(FEATURE_RELIEF);
    surface.takes_rain = true;
    return texel;
}
