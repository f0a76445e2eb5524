// The movement of skink_wave_offset(), whose source has the meaning of each figure.

const uint WAVE_PLANT = 1u;
const uint WAVE_LEAVES = 2u;
const uint WAVE_LIQUID = 3u;

// The sum of sways that each go round so many times in a period.
float sways(vec3 rates, vec3 weights, vec3 position) {
    const float PERIOD_SECONDS = 100.0;
    vec3 turns = rates * (shot.seconds / PERIOD_SECONDS) + dot(position, vec3(0.01, 0.01, 0.02));
    return dot(2.0 * smoothstep(0.0, 0.5, abs(turns - floor(turns + 0.5))) - 1.0, weights);
}

float value_noise(vec3 at) {
    ivec3 low = ivec3(floor(at) - 289.0 * floor((floor(at) + 0.5) / 289.0));
    vec3 eased = smoothstep(0.0, 1.0, fract(at));
    float sum = 0.0;
    for (int corner = 0; corner < 8; corner++) {
        int hashed = 0;
        float weight = 1.0;
        for (int axis = 0; axis < 3; axis++) {
            int is_high = corner >> axis & 1;
            int whole = hashed + low[axis] + is_high;
            hashed = (34 * whole + 1) * whole % 289;
            weight *= is_high != 0 ? eased[axis] : 1.0 - eased[axis];
        }
        sum += weight * float(hashed % 41) / 41.0;
    }
    return sum;
}

// Both are in Luanti's axes, and the position is absolute.
vec3 wave_offset(uint wave, vec3 position, float v) {
    if (wave == WAVE_LIQUID) {
        vec3 at = position / vec3(6.0, 0.1, 4.0) + vec3(0.0, 0.0, 0.5 * shot.seconds);
        return vec3(0.0, (value_noise(at) - 1.0) * 0.5, 0.0);
    }
    if (wave == WAVE_LEAVES || (wave == WAVE_PLANT && v < 0.05)) {
        float x = sways(vec3(11.0, 23.0, 0.0), vec3(0.04, 0.04, 0.0), position);
        float z = sways(vec3(13.0, 29.0, 31.0), vec3(0.05), position);
        return vec3(x, wave == WAVE_LEAVES ? 0.1 * z : 0.0, z);
    }
    return vec3(0.0);
}
