// A traced ray, as it waits in a queue for the material that it has met. See render/wavefront.h.

layout(binding = BINDING_PATHS) uniform usamplerBuffer ray_records;
layout(binding = BINDING_QUEUES) uniform usamplerBuffer queue_words;

// Each path's radiance so far, and then the rays of each kind.
layout(binding = BINDING_PATHS_OUT, std430) writeonly buffer PathBlock {
    uvec4 stored_rays[];
};

// A ray's state counts the surfaces that its path has met and those that it has bounced off.
const uint ONE_STEP = 1u;
const uint ONE_BOUNCE = 0x100u;
const uint COUNT_MASK = 0xFFu;
const uint RAY_IS_STRAIGHT = 0x10000u; // from the camera
const uint RAY_IS_SHARP = 0x20000u;    // it has met nothing but mirrors
const uint RAY_SEES_DOME = 0x40000u;   // and not the sky as surfaces have it
const uint RAY_SEEKS_LAMP = 0x80000u;
const uint RAY_MET_BACK = 0x80000000u; // of its last triangle

const float TIE_NODES = 1.0 / 2048.0; // faces this near each other lie in one place

// A ray that passes through a face keeps its origin.
struct TracedRay {
    vec3 origin;
    vec3 direction; // a unit vector
    vec3 weight; // of a link, all that it brings if it arrives, but a glowing triangle's emission
    uint state;
    uint triangle; // that it has met last
    float range;   // of that
    float start;   // the range of the one before
    float reach;
    uint target;     // a link's glowing triangle; a path's has its receiver's normal here, in bytes
    float density;   // that a path's direction was picked with, or 0 for a mirror's
    float sky_share; // of the sky's light that is left to a path
};

// Of the rays that this dispatch shades.
bool shades_paths() {
    return shot_has(FEATURE_PATHS) && pass.wave.ray_kind == RAY_OF_PATH;
}

// The final gather has only the map near the view, and a cave is open where that ends. So it finds
// no sky from a face where Luanti has no light at all.
bool may_see_sky(float sky_light) {
    return shot.settings.trace > 0.0 || sky_light > 0.0;
}

uint bounces_of(uint state) {
    return state / ONE_BOUNCE & COUNT_MASK;
}

// It has passed no face, so it meets even the wall of a corner that it starts in.
TracedRay new_ray(vec3 origin, vec3 direction, vec3 weight, uint state) {
    return TracedRay(origin, direction, weight, state, 0u, -TIE_NODES, 0.0, FAR_NODES, NO_TRIANGLE,
                     0.0, 1.0);
}

int ray_address(int kind, uint path) {
    return pass.wave.room + (kind * pass.wave.room + int(path)) * RAY_TEXELS;
}

// A link has no density and a path no reach, so they share a word.
TracedRay load_ray(int kind, uint path) {
    int address = ray_address(kind, path);
    vec4 from = uintBitsToFloat(texelFetch(ray_records, address));
    uvec4 towards = texelFetch(ray_records, address + 1);
    uvec4 carried = texelFetch(ray_records, address + 2);
    uvec4 rest = texelFetch(ray_records, address + 3);
    vec3 figures = uintBitsToFloat(rest.xyz);
    return TracedRay(from.xyz, uintBitsToFloat(towards.xyz), uintBitsToFloat(carried.xyz),
                     carried.w, towards.w, from.w, figures.x,
                     kind == RAY_OF_PATH ? FAR_NODES : figures.y, rest.w, figures.y, figures.z);
}

// Mesa 22 pays for a store that no lane makes, but leaves a loop after one turn.
void queue_ray(int kind, uint path, TracedRay ray, uint material, bool is_wanted) {
    uvec4 next = floatBitsToUint(vec4(ray.origin, ray.range));
    uvec4 second = uvec4(floatBitsToUint(ray.direction), ray.triangle);
    uvec4 third = uvec4(floatBitsToUint(ray.weight), ray.state);
    vec3 figures = vec3(ray.start, kind == RAY_OF_PATH ? ray.density : ray.reach, ray.sky_share);
    uvec4 fourth = uvec4(floatBitsToUint(figures), ray.target);
    for (int i = 0; i < RAY_TEXELS && is_wanted; i++) {
        stored_rays[ray_address(kind, path) + i] = next;
        next = i == 0 ? second : i == 1 ? third : fourth;
    }
    int first_queue = kind == RAY_OF_PATH         ? pass.wave.next_queues[RAY_OF_PATH]
                      : kind == RAY_OF_FIRST_LINK ? pass.wave.next_queues[RAY_OF_FIRST_LINK]
                                                  : pass.wave.next_queues[RAY_OF_SECOND_LINK];
    uint queue = uint(first_queue) + material;
    skink_enqueue(queue, uint(QUEUE_HEADER_WORDS) + queue * uint(pass.wave.room), path, is_wanted);
}

// The path that this lane works on. It makes a helper of a lane that has none of its own.
uint queued_path() {
    int place = int(skink_lane() >> pass.wave.quad_shift);
    skink_is_helper =
        place >= pass.lane_count || uint(place) << pass.wave.quad_shift != skink_lane();
    int first = QUEUE_HEADER_WORDS + pass.wave.queue * pass.wave.room;
    return texelFetch(queue_words, first + min(place, pass.lane_count - 1)).x;
}

// How many pixels a helper lies to the right of its ray, and below it.
vec2 corner_in_quad() {
    return vec2(uvec2(skink_lane(), skink_lane() >> 1) & uint(pass.wave.quad_shift > 0));
}

vec3 path_radiance(uint path) {
    return uintBitsToFloat(texelFetch(ray_records, int(path)).xyz);
}

void store_path_radiance(uint path, vec3 radiance) {
    stored_rays[path].xyz = floatBitsToUint(radiance);
}

uint pixel_number_of(uint path) {
    return uint(pass.wave.first_pixel) + (path >> pass.wave.sample_shift);
}

uint sample_number_of(uint path) {
    return uint(pass.wave.first_sample) + (path & (1u << pass.wave.sample_shift) - 1u);
}

ivec2 pixel_of_path(uint path) {
    uint row = pixel_number_of(path) / uint(shot.camera.width);
    return ivec2(pixel_number_of(path) - row * uint(shot.camera.width), row);
}
