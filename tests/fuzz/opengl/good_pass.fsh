#version 330 compatibility
//#define SWITCH
#define LEVEL 2 // [1 2]
/*
const int colortex1Format = RGBA16F;
*/
const int SIZE = 2;
flat in ivec2 whole[SIZE];
in Block { mat3 m; } block;
/* RENDERTARGETS: 0,1 */
layout(location = 1) out vec3 colour;
void main() { colour = gl_Color.rgb * float(LEVEL); gl_FragData[0] = gl_TexCoord[1]; }
