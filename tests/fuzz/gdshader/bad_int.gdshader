shader_type spatial;
void fragment() { ALPHA = 1; }
