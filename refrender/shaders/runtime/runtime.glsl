// The start of every shader's text. The exact pass turns whatever Vulkan leaves to the driver into
// a call of a function here, which it finds by name and by the types of its arguments. Parameters
// are const, so that they are passed by value.
//
// These functions go through the pass too, all but those named skink_raw_*. They are the
// primitives: each keeps denormals and undefined results away from the operations that it uses.
#extension GL_ARB_derivative_control : require
#extension GL_EXT_debug_printf : require
#extension GL_EXT_shader_integer_mix : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require

#include "runtime.h"

#include "primitives.glsl"

#include "elementary.glsl"
#include "geometry.glsl"
#include "invocation.glsl"
#include "packing.glsl"
#include "queues.glsl"
#include "sampling.glsl"

#define discard skink_discard()
#define texture2D texture
#define printf debugPrintfEXT
#define gl_HelperInvocation skink_is_helper
