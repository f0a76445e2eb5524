shader_type spatial;
render_mode ambient_light_disabled;

uniform int bands : hint_range(1, 8) = 3;
instance uniform vec3 paint : source_color = vec3(0.5);

void fragment() {
    ALBEDO = paint;
    EMISSION = 0.1 * paint;
}

void light() {
    float facing = ceil(max(dot(NORMAL, LIGHT), 0.0) * float(bands)) / float(bands);
    DIFFUSE_LIGHT += facing * ATTENUATION * LIGHT_COLOR / PI;
}
