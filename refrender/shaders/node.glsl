// A node's material, and its light under one condition.

struct NodeMaterial {
    Relief relief;
    Texel texel;
    Surface dry;
};

NodeMaterial node_material(Fragment f) {
    vec2 uv = f.hit.uv + detail_shift(f.triangle, f.layer, f.hit.position, f.hit.uv);
    Relief relief = flat_relief(f.triangle, f.layer, f.footprint, uv, f.range);
    if (relief.presence > 0.0) {
        march(relief, f.triangle, f.hit.face_normal, f.to_eye);
    }
    Texel texel = sample_layer(f.footprint, relief.uv);
    return NodeMaterial(relief, texel, decode_surface(f, texel));
}

vec3 light_node(Fragment f, NodeMaterial material, Condition condition) {
    NodeLight light = node_light_at(f.triangle.corners, f.weights, condition);
    float share = self_shadow_share(material.relief, f.hit.face_normal, condition);
    float passed =
        self_shadow(material.relief, f.triangle, f.hit.face_normal, condition.to_sun, share);
    float height = f.layer.depth > 0.0 ? material.texel.normal_map.a : -1.0;
    return shade(rained_on(material.dry, height, light), light, condition, f.shadow_mask,
                 SunInRelief(passed, share), bake_range(f));
}
