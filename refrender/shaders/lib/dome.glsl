// The sky's dome, as the camera and as surfaces see it.

const float DOME_EXPONENT = 0.45;

// The top colour's share in a direction. The lower half of the dome is the horizon's colour.
float dome_share(float direction_y) {
    return direction_y > 0.0 ? pow(direction_y, DOME_EXPONENT) : 0.0;
}

// The same, averaged by cosine about a normal: a parabola through the integral's values for a floor
// (0.816), a wall (0.318) and a ceiling (0).
float dome_share_around(float normal_y) {
    return 0.318 + normal_y * (0.408 + 0.090 * normal_y);
}
