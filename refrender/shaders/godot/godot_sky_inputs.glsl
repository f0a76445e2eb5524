// The built-ins of a sky shader. It comes before the shader's own code.
#include "godot_feeds.glsl"

const bool gd_AT_CUBEMAP_PASS = false;
const bool gd_LIGHT1_ENABLED = false, gd_LIGHT2_ENABLED = false, gd_LIGHT3_ENABLED = false;
const float gd_LIGHT1_ENERGY = 0.0, gd_LIGHT2_ENERGY = 0.0, gd_LIGHT3_ENERGY = 0.0;
const float gd_LIGHT0_SIZE = 0.0, gd_LIGHT1_SIZE = 0.0, gd_LIGHT2_SIZE = 0.0, gd_LIGHT3_SIZE = 0.0;
const vec3 gd_LIGHT1_COLOR = vec3(0.0), gd_LIGHT1_DIRECTION = vec3(0.0);
const vec3 gd_LIGHT2_COLOR = vec3(0.0), gd_LIGHT2_DIRECTION = vec3(0.0);
const vec3 gd_LIGHT3_COLOR = vec3(0.0), gd_LIGHT3_DIRECTION = vec3(0.0);

uniform samplerCube gd_RADIANCE;
#define gd_POSITION shot.inverse_view[3].xyz

bool gd_AT_HALF_RES_PASS, gd_AT_QUARTER_RES_PASS, gd_LIGHT0_ENABLED;
float gd_ALPHA, gd_LIGHT0_ENERGY;
vec2 gd_SCREEN_UV, gd_SKY_COORDS;
vec3 gd_COLOR, gd_EYEDIR, gd_LIGHT0_COLOR, gd_LIGHT0_DIRECTION;
vec4 gd_FRAGCOORD, gd_FOG, gd_HALF_RES_COLOR, gd_QUARTER_RES_COLOR;
