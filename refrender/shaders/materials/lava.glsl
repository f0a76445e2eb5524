// Lava: the game's art, glowing, under rafts of cracked crust. Both ride the flow that the mesher
// puts in the UVs, and the crust thins out with the coverage in the tint's alpha.
#include "field.glsl"

const float MOLTEN_GLOW = 0.35; // times the art and the emission strength
const float CRACK_HEAT = 1.0;   // what molten rock gains beside a plate
const float EMBER_GLOW = 0.05;  // of the crust, beside molten rock's
const float EDGE_GLOW = 0.3;    // the same, at a plate's edge
const vec3 EMBER_TINT = vec3(1.0, 0.3, 0.15);
const vec3 BASALT = vec3(0.024, 0.021, 0.024);
const float PLATE_TILT = 0.6;

const float FLOW_CYCLE_SECONDS = 4.0;
const float CONVECTION_NODES = 0.7;
const float PLATE_FREQUENCY = 2.0;
const float RAFT_FREQUENCY = 0.5;
const float CRACK_NODES = 0.04;      // the width of the narrowest
const float OPEN_CRACK_NODES = 0.4;  // which leaves little of a plate
const float PLATE_EDGE_NODES = 0.12; // over which it cools
const float DISTANT_CRUST = 0.75;    // the share of a closed raft that is plates

struct Flow {
    vec3 art;
    float raft;  // 1 where the plates have closed up
    float depth; // from the nearest crack, in nodes
    vec2 lean;   // away from the plate's middle
};

// Worley's cells: how much further the second nearest middle is than the nearest.
void find_plate(vec2 at, inout Flow flow) {
    vec2 cell = floor(at * PLATE_FREQUENCY);
    float nearest = FAR_NODES;
    float second = FAR_NODES;
    for (int i = 0; i < 9; i++) {
        vec2 other = cell + vec2(ivec2(i % 3, i / 3) - 1);
        vec2 away = at * PLATE_FREQUENCY - other - cell_chances(other, PLATE_FREQUENCY, 0u).xy;
        float squared = dot(away, away);
        second = min(second, max(squared, nearest));
        flow.lean = squared < nearest ? away : flow.lean;
        nearest = min(nearest, squared);
    }
    flow.depth = (sqrt(second) - sqrt(nearest)) / PLATE_FREQUENCY;
}

// `moved` takes a place back to where its lava came from.
Flow flow_from(Layer layer, Footprint footprint, vec2 at, vec2 moved) {
    vec2 from = on_art_grid(layer, at) + moved;
    Flow flow = Flow(sample_layer(footprint, at + moved).albedo.rgb, 0.0, 0.0, vec2(0.0));
    flow.raft = noise(from, RAFT_FREQUENCY, 1u).x + noise(from, 0.25 * RAFT_FREQUENCY, 2u).x;
    find_plate(from, flow);
    return flow;
}

// A flow map: two copies ride the flow, and each starts again while the other hides it.
Flow flow_at(Layer layer, Hit hit, vec2 velocity, float coverage) {
    vec2 texel = on_art_grid(layer, hit.uv);
    vec2 convection = (noise(texel + shot.clock * DRIFT, RAFT_FREQUENCY, 3u).xy - 0.5) *
                      (CONVECTION_NODES * coverage);
    float cycles = shot.clock / FLOW_CYCLE_SECONDS + 0.5;
    float phase = fract(cycles) - 0.5;
    float other_phase = phase < 0.0 ? phase + 0.5 : phase - 0.5;
    vec2 journey = velocity * FLOW_CYCLE_SECONDS;
    vec2 half_texel = on_art_grid(layer, vec2(0.0));

    Footprint footprint = footprint_of(layer, hit);
    Flow sum = Flow(vec3(0.0), 0.0, 0.0, vec2(0.0));
    for (int i = 0; i < 2; i++) {
        float own = i == 0 ? phase : other_phase;
        vec2 moved = on_art_grid(layer, convection - journey * own + half_texel) - half_texel;
        Flow flow = flow_from(layer, footprint, hit.uv, moved);
        float share = 1.0 - 2.0 * abs(own);
        sum = Flow(sum.art + flow.art * share, sum.raft + flow.raft * share,
                   sum.depth + flow.depth * share, sum.lean + flow.lean * share);
    }
    sum.raft = smoothstep(0.55, 1.05, sum.raft) * coverage;
    return sum;
}

void material(Fragment f, inout Surface surface) {
    bool is_near = triangle_mark(f) != 0u;
    Sheet sheet = nearest_sheet(f.attributes.frame[2]);
    Hit hit = hit_on_sheet(f, sheet);
    float coverage = is_near ? f.attributes.tint.a : 1.0;
    Flow flow = flow_at(f.layer, hit, is_near ? f.hit.uv : vec2(0.0), coverage);

    float sharp = sharpness(hit, PLATE_EDGE_NODES);
    float inside = flow.depth - mix(OPEN_CRACK_NODES, CRACK_NODES, sqrt(flow.raft));
    float crust = mix(DISTANT_CRUST * flow.raft, float(inside > 0.0 && flow.raft > 0.0), sharp);
    float edge = (1.0 - smoothstep(0.0, PLATE_EDGE_NODES, inside)) * sharp;
    vec3 art = tinted(f, flow.art);
    vec3 molten = art * (1.0 + CRACK_HEAT * flow.raft);
    vec3 ember = art * EMBER_TINT * mix(EMBER_GLOW, EDGE_GLOW, edge * edge);
    vec2 tilt = flow.lean * (PLATE_TILT * sharp);

    // Matt, and with no highlight: the lava's own lamps stand too close for one.
    surface.specular = 0.0;
    surface.normal = normalize(f.hit.face_normal + sheet.right * tilt.x + sheet.down * tilt.y);
    surface.albedo = BASALT * (crust * (0.5 + sqrt(art.r)));
    surface.emission = mix(molten, ember, crust) * (MOLTEN_GLOW * shot.settings.emission);
}
