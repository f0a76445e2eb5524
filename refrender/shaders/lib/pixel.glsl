// The pixel that an invocation works on. A frame is shaded in bands of rows.

layout(binding = BINDING_LANES) uniform usamplerBuffer lane_records;

// With the range of the nearest thing that gave it.
layout(binding = BINDING_RADIANCE) uniform usamplerBuffer band_radiance;

struct Pixel {
    ivec2 at;
    int index; // in the band
    uint triangle;
    bool is_helper; // it lies beside the triangle, and serves only its neighbours' derivatives
};

Pixel start_pixel(ivec2 at, uint triangle, bool is_helper) {
    skink_is_helper = is_helper;
    skink_is_watched = at == ivec2(pass.watched[0], pass.watched[1]);
    return Pixel(at, (at.y - pass.first_row) * shot.camera.width + at.x, triangle, is_helper);
}

// See render/lanes.h.
Pixel pixel_of_lane(uint number) {
    uvec2 lane = texelFetch(lane_records, int(number)).xy;
    ivec2 at = ivec2(lane.x & 0xFFFFu, lane.x >> 16 & ~LANE_IS_HELPER);
    return start_pixel(at, lane.y, has_flag(lane.x >> 16, LANE_IS_HELPER));
}

// For a pass over a list of lanes.
Pixel listed_pixel() {
    return pixel_of_lane(skink_lane());
}

// For a pass over the whole band.
Pixel pixel_in_band() {
    uint width = uint(shot.camera.width);
    ivec2 at = ivec2(skink_lane() % width, skink_lane() / width) + ivec2(0, pass.first_row);
    return start_pixel(at, NO_TRIANGLE, at.y >= shot.camera.height);
}

int radiance_index(Pixel pixel, int condition) {
    return condition * pass.band_pixels + pixel.index;
}

vec4 load_radiance(Pixel pixel, int condition) {
    return uintBitsToFloat(texelFetch(band_radiance, radiance_index(pixel, condition)));
}
