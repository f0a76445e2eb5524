// Reading an entity's layer. It is an atlas, so every read stays inside the face's own rectangle,
// and companions are read nearest, as the albedo is: a filter would blur the art's texel grid.

struct Skin {
    Footprint footprint;
    vec2 least_uv;
    vec2 most_uv;
};

Skin skin_of(Fragment f) {
    const float MARGIN_PIXELS = 1.0 / 16.0; // so that rounding never lands in the next face
    vec4 bounds = f.triangle.uv_bounds;
    vec2 margin = MARGIN_PIXELS / f.layer.size;
    vec2 middle = 0.5 * (bounds.xy + bounds.zw);
    return Skin(f.footprint, min(bounds.xy + margin, middle), max(bounds.zw - margin, middle));
}

vec2 contained(Skin skin, vec2 uv) {
    return clamp(uv, skin.least_uv, skin.most_uv);
}

uvec4 skin_texel(Skin skin, vec2 uv) {
    return nearest_texel(skin.footprint.finer, contained(skin, uv));
}

float height_of(uvec4 texel) {
    return bytes_of(texel.NORMAL_MAP).a * PER_BYTE;
}

Tap nearest_tap(Mip mip, vec2 albedo_uv, vec2 uv) {
    const float LEAST_WEIGHT = 1.0 / 1024.0;
    uvec4 art = nearest_texel(mip, albedo_uv);
    uvec4 maps = nearest_texel(mip, uv);
    return Tap(vec4(linear_colour(art.ALBEDO), 1.0) * max(alpha_of(art), LEAST_WEIGHT),
               bytes_of(maps.NORMAL_MAP), alpha_of(art), bytes_of(maps.SPECULAR_MAP).r);
}

Texel sample_skin(Skin skin, vec2 uv) {
    Footprint footprint = skin.footprint;
    Tap sum = Tap(vec4(0.0), vec4(0.0), 0.0, 0.0);
    for (int i = 0; i < read_count(footprint); i++) {
        Read read = read_at(footprint, i);
        vec2 albedo_uv = contained(skin, uv + read.offset * footprint.albedo_spread);
        add_tap(sum, nearest_tap(read.mip, albedo_uv, contained(skin, uv + read.offset)),
                read.weight);
    }
    return mean_of_taps(sum, footprint, contained(skin, uv));
}
