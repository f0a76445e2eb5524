// The alpha test.

// A pixel that is just half covered is cut out. A far crown closes.
bool passes_alpha_test(Pixel pixel, Ray ray) {
    Triangle triangle = load_triangle(pixel.triangle);
    Hit hit = hit_triangle(triangle, ray);
    float closed = is_natural() ? float(is_hull(triangle, hit.position))
                                : flatness(triangle, hit.depth * length(ray.direction));
    Layer layer = load_layer(triangle.flags);
    bool is_solid = has_flag(triangle.flags, TRIANGLE_CUT_OUT);
    vec2 shift = detail_shift(triangle, layer, hit.position, hit.uv) * float(is_solid);
    // A mip would close a tree's gaps and lose a plant's stalks. The natural look has more samples.
    float alpha = is_natural() ? alpha_of(nearest_texel(load_mip(layer, 0), hit.uv + shift))
                               : sample_alpha(footprint_of(layer, hit), hit.uv + shift);
    return alpha * JUST_UNDER_ONE >= CUT_OUT_ALPHA * (1.0 - closed);
}
