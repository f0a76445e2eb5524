// The state and the functions of OpenGL's compatibility profile, for both stages.

struct gl_FogParameters {
    vec4 color;
    float density;
    float start;
    float end;
    float scale;
};

uniform gl_FogParameters gl_Fog;
uniform mat4 gl_ModelViewMatrix, gl_ProjectionMatrix, gl_ModelViewProjectionMatrix;
uniform mat4 gl_TextureMatrix[8];
uniform mat3 gl_NormalMatrix;

#define gl_ModelViewMatrixInverse inverse(gl_ModelViewMatrix)
#define gl_ProjectionMatrixInverse inverse(gl_ProjectionMatrix)
#define gl_ModelViewProjectionMatrixInverse inverse(gl_ModelViewProjectionMatrix)
#define gl_ModelViewMatrixTranspose transpose(gl_ModelViewMatrix)
#define gl_ProjectionMatrixTranspose transpose(gl_ProjectionMatrix)
#define gl_ModelViewProjectionMatrixTranspose transpose(gl_ModelViewProjectionMatrix)
#define gl_ModelViewMatrixInverseTranspose transpose(inverse(gl_ModelViewMatrix))

varying vec4 gl_TexCoord[8];
varying float gl_FogFragCoord;

vec4 gl_shadow2D(sampler2DShadow map, vec3 place) {
    return vec4(textureLod(map, place, 0.0));
}

vec4 gl_shadow2D(sampler2DShadow map, vec3 place, float level) {
    return gl_shadow2D(map, place);
}

vec4 gl_shadow2DProj(sampler2DShadow map, vec4 place) {
    return gl_shadow2D(map, place.xyz / place.w);
}
