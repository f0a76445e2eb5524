// What runs a spatial shader in each pass. It comes after the shader's own code.
#ifdef IN_VERTEX_PASS
#include "godot_vertex.glsl"
#else
#include "godot_fragment.glsl"
#endif

#if defined(IN_SHADE_PASS) || defined(IN_TRACE_PASS)
#include "godot_light.glsl"
#endif

#ifdef IN_TRACE_PASS
#include "godot_trace.glsl"
#endif
