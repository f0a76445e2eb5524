shader_type spatial;
uniform sampler2D tile : source_color;
void fragment() { ALBEDO = texture(tile, UV).rgb; }
