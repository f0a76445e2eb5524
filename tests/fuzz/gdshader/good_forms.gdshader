shader_type spatial;
#define TWICE(x) (2.0 * x)
global uniform float wind;
uniform int mode : hint_enum("a", "b") = 1;
varying flat int whole;
struct Pair { float x; vec2 rest[2]; };
void grow(inout float a) { a = TWICE(a); }
void vertex() { whole = VERTEX_ID; }
void fragment() {
    Pair pair = Pair(wind, {vec2(0), UV});
    for (int i = 0; i < whole; i++) { grow(pair.x); }
    switch (mode) { case 0: discard; default: ALPHA = pair.x > 0.0 ? 1.0 : 0.5; }
}
