// Hair's answer to light: two anisotropic lobes, whose band lies across the strands, as in
// Marschner and others, "Light Scattering from Human Hair Fibers" (2003).

const float HAIR_F0_BYTE = 12.0;      // SKINK_HAIR_F0_BYTE
const float HAIR_ASPECT = 0.35;       // of alpha along the strand, and its inverse across
const float HAIR_SECONDARY = 0.6;     // the weight of the lobe that has passed through a strand
const float SECONDARY_WIDENING = 1.5; // of its alpha along the strand
const float HAIR_SHIFT_ROOT = 0.08;   // radians
const float HAIR_SHIFT_TIP = 0.14;
const float HAIR_ROUNDING = PI / 4.0; // at a face's root and tip edges
const float TOP_COSINE = 0.70710678;  // a face nearer than this to level is a top
const float HAIR_GATE_WIDTH = 0.1;    // of the box's own cosine to the light
const float STRAND_ROUGHENING = 0.15; // these three apply where strands are drawn
const float STRAND_SHEEN = 0.5;
const float HAIR_WRAP = 0.3;

struct Hair {
    float lobes;   // their share of the highlight: 0 where the texel is not hair
    float strands; // the share of the strands' own shading
    bool is_top;
    float tipwards; // 1 where the strand runs down the image, and -1 where it runs up
    vec3 to_tip;
    float turn; // radians towards the tip, of the normal that the lobes see
    float shine;
};

Hair hair; // at this invocation's pixel

bool is_hair(uvec4 texel) {
    return bytes_of(texel.SPECULAR_MAP).g == HAIR_F0_BYTE && alpha_of(texel) >= CUT_OUT_ALPHA;
}

// A box has no curve for the band to travel over, so the lobes see it rounded. Two faces then meet
// at the same normal on the edge that they share.
Hair hair_at(Fragment f, Texel texel, vec2 uv) {
    bool is_marked =
        has_flag(f.layer.flags, LAYER_HAS_SPECULAR) && texel.categories.x == HAIR_F0_BYTE;
    float strands = is_marked ? shot.settings.hair_shader : 0.0;
    float lobes = is_marked ? max(shot.settings.hair, strands) : 0.0;
    bool is_top = abs(f.hit.face_normal.y) > TOP_COSINE;
    float tipwards = is_top ? -1.0 : 1.0;
    vec4 bounds = f.triangle.uv_bounds;
    float from_middle = (2.0 * uv.y - bounds.y - bounds.w) / max(bounds.w - bounds.y, TINY);
    return Hair(lobes, strands, is_top, tipwards, f.attributes.frame[1] * -tipwards,
                HAIR_ROUNDING * clamp(from_middle, -1.0, 1.0) * tipwards, 1.0);
}

// The strand, the way across it, and the normal, all turned towards the tip.
mat3 strand_frame(vec3 normal, float turn) {
    vec3 along = safe_normalize(hair.to_tip - normal * dot(normal, hair.to_tip));
    return mat3(along * cos(turn) - normal * sin(turn), cross(normal, along),
                normal * cos(turn) + along * sin(turn));
}

// Burley, "Physically Based Shading at Disney" (2012). Here and below, `alpha` is along the strand
// and then across it, and directions are in the strand's frame.
float D_GGX_Anisotropic(vec2 alpha, vec3 h) {
    float product = alpha.x * alpha.y;
    vec3 squeezed = vec3(alpha.yx * h.xy, product * h.z);
    float narrowness = product / max(dot(squeezed, squeezed), TINY);
    return product * narrowness * narrowness * (1.0 / PI);
}

// Heitz, "Understanding the Masking-Shadowing Function in Microfacet-Based BRDFs" (2014).
float V_SmithGGXCorrelated_Anisotropic(vec2 alpha, vec3 l, vec3 v) {
    vec3 stretch = vec3(alpha, 1.0);
    return saturate(0.5 / max(l.z * length(v * stretch) + v.z * length(l * stretch), TINY));
}

// Times pi and the light's cosine.
float hair_lobe(mat3 frame, vec2 alpha, vec3 to_light, vec3 to_eye) {
    vec3 l = to_light * frame;
    vec3 v = to_eye * frame;
    vec3 h = safe_normalize(l + v);
    l.z = max(l.z, 0.0);
    v.z = max(v.z, LEAST_VIEW_COSINE);
    return D_GGX_Anisotropic(alpha, h) * V_SmithGGXCorrelated_Anisotropic(alpha, l, v) * (PI * l.z);
}

vec3 hair_highlight(Surface surface, vec3 to_light) {
    float roughness = min(surface.roughness + STRAND_ROUGHENING * hair.strands, 1.0);
    vec2 alpha = roughness * roughness * vec2(HAIR_ASPECT, 1.0 / HAIR_ASPECT);
    float first = hair_lobe(strand_frame(surface.normal, hair.turn - HAIR_SHIFT_ROOT), alpha,
                            to_light, surface.to_eye);
    float second = hair_lobe(strand_frame(surface.normal, hair.turn + HAIR_SHIFT_TIP),
                             alpha * vec2(SECONDARY_WIDENING, 1.0), to_light, surface.to_eye);
    float gate = smoothstep(0.0, HAIR_GATE_WIDTH, dot(surface.face_normal, to_light));
    return (first + surface.albedo * (HAIR_SECONDARY * second)) *
           (gate * mix(1.0, STRAND_SHEEN * hair.shine, hair.strands));
}

// Spread past the terminator, with as much light in all as Lambert's.
float wrapped_diffuse(Surface surface, vec3 to_light) {
    return max(dot(surface.normal, to_light) + HAIR_WRAP, 0.0) /
           ((1.0 + HAIR_WRAP) * (1.0 + HAIR_WRAP)) *
           smoothstep(-HAIR_WRAP, 0.0, dot(surface.face_normal, to_light));
}

vec3 reflected_by_hair(Surface surface, Response response, vec3 to_light) {
    Lobes plain = plain_lobes(surface, response, to_light);
    vec3 diffuse = mix(plain.diffuse, vec3(wrapped_diffuse(surface, to_light)), hair.strands);
    vec3 highlight = mix(vec3(plain.highlight), hair_highlight(surface, to_light), hair.lobes);
    return response.diffuse * diffuse + plain.fresnel * response.multiscatter * highlight;
}
