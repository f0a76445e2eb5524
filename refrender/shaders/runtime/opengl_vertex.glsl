// What a vertex shader is given. opengl/draw.h lays out the texels. An attribute X that the shader
// declares takes gl_source_X.
#include "opengl_common.glsl"

vec4 gl_Position;
float gl_PointSize;
vec4 gl_ClipVertex, gl_BackColor, gl_FrontSecondaryColor;
varying vec4 gl_FrontColor;

vec4 gl_Vertex = vec4(gl_attribute(0u).xyz, 1.0);
vec3 gl_Normal = gl_attribute(1u).xyz;
vec4 gl_Color = gl_attribute(2u);
vec4 gl_MultiTexCoord0 = vec4(gl_attribute(3u).xy, 0.0, 1.0);
vec4 gl_MultiTexCoord1 = vec4(gl_attribute(3u).zw, 0.0, 1.0);
vec4 gl_MultiTexCoord2 = gl_MultiTexCoord1;
vec4 gl_MultiTexCoord3 = vec4(gl_attribute(5u).xy, 0.0, 1.0);
int gl_VertexID = int(gl_attribute(5u).w);
const int gl_InstanceID = 0;

vec4 gl_source_at_tangent = gl_attribute(4u);
vec4 gl_source_at_midBlock = gl_attribute(6u);
vec4 gl_source_mc_midTexCoord = gl_MultiTexCoord3;
vec4 gl_source_mc_Entity = vec4(gl_attribute(1u).w, gl_attribute(5u).z, 0.0, 1.0);
vec4 gl_source_vaPosition = gl_Vertex;
vec4 gl_source_vaNormal = vec4(gl_Normal, 1.0);
vec4 gl_source_vaColor = gl_Color;
vec4 gl_source_vaUV0 = gl_MultiTexCoord0;
vec4 gl_source_vaUV2 = gl_MultiTexCoord1;

vec4 gl_ftransform() {
    return gl_ModelViewProjectionMatrix * gl_Vertex;
}
