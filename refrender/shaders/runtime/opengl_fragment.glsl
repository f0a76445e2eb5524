// What a fragment shader is given.
#include "opengl_common.glsl"

varying vec4 gl_Color;

vec4 gl_FragCoord = gl_coordinates(gl_first);
bool gl_FrontFacing = (gl_first.x & SKINK_GL_FRONT) != 0u;
float gl_FragDepth = gl_FragCoord.z;
vec4 gl_FragData[8];

#define gl_FragColor gl_FragData[0]
