// Per-class detail: each node of a granular material shifts its tile by whole texels of its art,
// which hides the grid that repetition draws across a beach.

// The pattern repeats with the mapblock, so a block looks the same wherever it stands.
const int DETAIL_PERIOD_NODES = 16;

// The node behind the middle of the tile, so that the whole tile and all six faces agree.
ivec3 owning_node(Triangle triangle, vec3 position, vec2 uv) {
    const float TIE_BREAK_NODES = 1.0 / 64.0;
    vec2 to_middle = floor(uv) + 0.5 - uv;
    vec3 per_u = triangle.u.xyz / max(dot(triangle.u.xyz, triangle.u.xyz), TINY);
    vec3 per_v = triangle.v.xyz / max(dot(triangle.v.xyz, triangle.v.xyz), TINY);
    vec3 centre = position + to_middle.x * per_u + to_middle.y * per_v - 0.5 * triangle.plane.xyz;
    vec3 bounded = clamp(centre + shot.block_offset, -FAR_NODES, FAR_NODES);
    return ivec3(floor(bounded + 0.5 + TIE_BREAK_NODES));
}

vec2 detail_shift(Triangle triangle, Layer layer, vec3 position, vec2 uv) {
    uvec3 node = uvec3(owning_node(triangle, position, uv) &
                       (shot.shifts_alike != 0 ? 0 : DETAIL_PERIOD_NODES - 1));
    vec2 chance = bytes_of(scramble(1u + node.x + (node.y << 8) + (node.z << 16))).xy / 256.0;
    bool shifts = has_flag(layer.flags, LAYER_TAKES_DETAIL) && tier_of(triangle) == 0;
    float strength = shifts ? shot.settings.detail : 0.0;
    vec2 whole_texels = floor(chance * strength * layer.art_size);
    return whole_texels / layer.art_size;
}
