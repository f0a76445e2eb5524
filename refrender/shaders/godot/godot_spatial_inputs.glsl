// The built-ins of a spatial shader. It comes before the shader's own code.
#include "godot_feeds.glsl"

const float gd_EXPOSURE = 1.0;
const float gd_CLIP_SPACE_FAR = 0.0;
const bool gd_OUTPUT_IS_SRGB = false;
const uint gd_CAMERA_VISIBLE_LAYERS = 0xFFFFFu;
const int gd_VIEW_INDEX = 0, gd_VIEW_MONO_LEFT = 0, gd_VIEW_RIGHT = 1, gd_INSTANCE_ID = 0;
const vec3 gd_EYE_OFFSET = vec3(0.0);
const vec4 gd_INSTANCE_CUSTOM = vec4(0.0), gd_BONE_WEIGHTS = vec4(0.0);
const uvec4 gd_BONE_INDICES = uvec4(0u);
const vec4 gd_CUSTOM3 = vec4(0.0);
const vec2 gd_POINT_COORD = vec2(0.0);
const float gd_SPECULAR_AMOUNT = 1.0;

#ifdef IN_SHADOW_PASS
const bool gd_IN_SHADOW_PASS = true;
#else
const bool gd_IN_SHADOW_PASS = false;
#endif

// Gives that vertex's UV2.
vec2 find_placement(int vertex) {
    uvec4 pair = texelFetch(placement_records, vertex >> 1);
    uvec2 own = (vertex & 1) == 0 ? pair.xy : pair.zw;
    fed_placement = int(own.x);
    return vec2(ivec2(own.y & 0xFFFFu, own.y >> 16));
}

mat3 model_axes() {
    return mat3(placement_field(0).xyz, placement_field(1).xyz, placement_field(2).xyz);
}

// Among the meshes, where it is held more finely than in the world.
vec3 model_origin() {
    return vec3(placement_field(0).w, placement_field(1).w, placement_field(2).w);
}

mat4 affine(mat3 axes, vec3 origin) {
    return mat4(vec4(axes[0], 0.0), vec4(axes[1], 0.0), vec4(axes[2], 0.0), vec4(origin, 1.0));
}

vec3 to_view(vec3 direction) {
    return mat3(shot.view) * direction;
}

vec3 from_view(vec3 direction) {
    return mat3(shot.inverse_view) * direction;
}

#define gd_VIEW_MATRIX shot.view
#define gd_INV_VIEW_MATRIX shot.inverse_view
#define gd_MAIN_CAM_INV_VIEW_MATRIX shot.inverse_view
#define gd_INV_PROJECTION_MATRIX shot.inverse_projection
#define gd_CAMERA_POSITION_WORLD shot.inverse_view[3].xyz
#define gd_CAMERA_DIRECTION_WORLD shot.inverse_view[2].xyz
#define gd_VIEWPORT_SIZE vec2(shot.camera.width, shot.camera.height)
#define gd_NODE_POSITION_WORLD placement_field(PLACEMENT_ORIGIN_TEXEL).xyz
#define gd_NODE_POSITION_VIEW to_view(model_origin() - shot.camera.eye)
#define gd_MODEL_NORMAL_MATRIX model_axes()
#define gd_MODEL_MATRIX affine(model_axes(), gd_NODE_POSITION_WORLD)

vec3 gd_VERTEX, gd_NORMAL, gd_TANGENT, gd_BINORMAL;
vec2 gd_UV, gd_UV2;
vec4 gd_COLOR;
float gd_ROUGHNESS;

#ifdef IN_VERTEX_PASS
mat4 gd_PROJECTION_MATRIX, gd_MODELVIEW_MATRIX;
mat3 gd_MODELVIEW_NORMAL_MATRIX;
vec4 gd_POSITION, gd_CUSTOM0, gd_CUSTOM1, gd_CUSTOM2;
float gd_POINT_SIZE, gd_Z_CLIP_SCALE;
int gd_VERTEX_ID;
#else
#define gd_PROJECTION_MATRIX shot.projection
bool gd_FRONT_FACING, gd_LIGHT_IS_DIRECTIONAL;
float gd_ALPHA, gd_METALLIC, gd_SPECULAR, gd_AO, gd_AO_LIGHT_AFFECT, gd_NORMAL_MAP_DEPTH, gd_DEPTH;
float gd_RIM, gd_RIM_TINT, gd_CLEARCOAT, gd_CLEARCOAT_ROUGHNESS, gd_ANISOTROPY, gd_ATTENUATION;
float gd_ALPHA_SCISSOR_THRESHOLD, gd_ALPHA_HASH_SCALE, gd_ALPHA_ANTIALIASING_EDGE;
float gd_PREMUL_ALPHA_FACTOR, gd_SSS_STRENGTH, gd_SSS_TRANSMITTANCE_DEPTH;
float gd_SSS_TRANSMITTANCE_BOOST;
vec2 gd_SCREEN_UV, gd_ANISOTROPY_FLOW, gd_ALPHA_TEXTURE_COORDINATE;
vec3 gd_VIEW, gd_ALBEDO, gd_EMISSION, gd_BACKLIGHT, gd_NORMAL_MAP, gd_BENT_NORMAL_MAP;
vec3 gd_LIGHT_VERTEX, gd_LIGHT, gd_LIGHT_COLOR, gd_DIFFUSE_LIGHT, gd_SPECULAR_LIGHT;
vec4 gd_FRAGCOORD, gd_FOG, gd_RADIANCE, gd_IRRADIANCE, gd_SSS_TRANSMITTANCE_COLOR;
#endif

// What vertex() writes and a mesh cannot hold goes on in varyings. This one must be the first:
// where the shader projects for itself, it is the true w over the shader's.
#if defined(USES_POSITION) || defined(MOVES_PROJECTION_MATRIX)
#define PROJECTS_ITSELF
varying flat float w_ratio;
varying vec3 carried_vertex;
#endif
#if defined(PROJECTS_ITSELF) || defined(MOVES_UV)
#define CARRIES_UV
varying vec2 carried_uv;
#endif
#ifdef MOVES_UV2
varying vec2 carried_uv2;
#endif
#ifdef MOVES_COLOR
varying vec4 carried_color;
#endif
#if defined(MOVES_BINORMAL) || defined(MOVES_NORMAL) || defined(MOVES_TANGENT) ||                  \
    defined(MOVES_MODELVIEW_NORMAL_MATRIX) || defined(MODE_skip_vertex_transform)
#define CARRIES_BINORMAL
varying vec3 carried_binormal;
#endif
