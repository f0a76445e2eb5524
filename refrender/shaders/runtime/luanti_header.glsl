// The names that Luanti's client declares before each of its shaders, from 5.6.1 to 5.18.
// engines/luanti/options.c adds those that depend on its settings.

#define mWorldView gl_ModelViewMatrix
#define mWorldViewProj gl_ModelViewProjectionMatrix
#define mTexture gl_TextureMatrix[0]
#define mNormal gl_NormalMatrix

#define inVertexPosition gl_Vertex
#define inVertexNormal gl_Normal
#define inTexCoord0 gl_MultiTexCoord0

#define VARYING_ varying
#define CENTROID_ centroid

#define baseTexture texture0
#define normalTexture texture1
#define textureFlags texture2
