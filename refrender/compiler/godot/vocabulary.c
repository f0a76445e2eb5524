#include "compiler/godot/vocabulary.h"

#include "formats/json_field.h"

#include <stdlib.h>
#include <string.h>

enum {
    V = STAGE_VERTEX,
    F = STAGE_FRAGMENT,
    L = STAGE_LIGHT,
    S = STAGE_SKY,
    ANY = V | F | L | S | STAGE_OTHER,
};

static const built_in spatial_built_ins[] = {
    {"TIME EXPOSURE PI TAU E CLIP_SPACE_FAR", TYPE_FLOAT, ANY},
    {"IN_SHADOW_PASS OUTPUT_IS_SRGB", TYPE_BOOL, ANY},
    {"MODEL_MATRIX VIEW_MATRIX INV_VIEW_MATRIX INV_PROJECTION_MATRIX VIEWPORT_SIZE", TYPE_FLOAT,
     V | F | L},
    {"PROJECTION_MATRIX UV UV2", TYPE_FLOAT, V | F | L, V},
    {"NORMAL ROUGHNESS", TYPE_FLOAT, V | F | L, V | F},
    {"MODEL_NORMAL_MATRIX NODE_POSITION_WORLD NODE_POSITION_VIEW CAMERA_POSITION_WORLD "
     "CAMERA_DIRECTION_WORLD EYE_OFFSET",
     TYPE_FLOAT, V | F},
    {"CAMERA_VISIBLE_LAYERS", TYPE_UINT, V | F},
    {"VIEW_INDEX VIEW_MONO_LEFT VIEW_RIGHT", TYPE_INT, V | F},
    {"VERTEX COLOR", TYPE_FLOAT, V | F, V},
    {"TANGENT BINORMAL", TYPE_FLOAT, V | F, V | F},
    {"POSITION POINT_SIZE Z_CLIP_SCALE MODELVIEW_MATRIX MODELVIEW_NORMAL_MATRIX", TYPE_FLOAT, V, V},
    {"INSTANCE_CUSTOM BONE_WEIGHTS CUSTOM0 CUSTOM1 CUSTOM2 CUSTOM3 MAIN_CAM_INV_VIEW_MATRIX",
     TYPE_FLOAT, V},
    {"INSTANCE_ID VERTEX_ID", TYPE_INT, V},
    {"BONE_INDICES", TYPE_UINT, V},
    {"FRAGCOORD VIEW SCREEN_UV", TYPE_FLOAT, F | L},
    {"ALBEDO METALLIC BACKLIGHT", TYPE_FLOAT, F | L, F},
    {"ALPHA", TYPE_FLOAT, F | L, F | L},
    {"FRONT_FACING", TYPE_BOOL, F},
    {"POINT_COORD", TYPE_FLOAT, F},
    {"LIGHT_VERTEX NORMAL_MAP NORMAL_MAP_DEPTH BENT_NORMAL_MAP PREMUL_ALPHA_FACTOR SPECULAR RIM "
     "RIM_TINT CLEARCOAT CLEARCOAT_ROUGHNESS ANISOTROPY ANISOTROPY_FLOW SSS_STRENGTH "
     "SSS_TRANSMITTANCE_COLOR SSS_TRANSMITTANCE_DEPTH SSS_TRANSMITTANCE_BOOST AO AO_LIGHT_AFFECT "
     "EMISSION DEPTH FOG RADIANCE IRRADIANCE ALPHA_SCISSOR_THRESHOLD ALPHA_HASH_SCALE "
     "ALPHA_ANTIALIASING_EDGE ALPHA_TEXTURE_COORDINATE",
     TYPE_FLOAT, F, F},
    {"LIGHT LIGHT_COLOR ATTENUATION SPECULAR_AMOUNT", TYPE_FLOAT, L},
    {"LIGHT_IS_DIRECTIONAL", TYPE_BOOL, L},
    {"DIFFUSE_LIGHT SPECULAR_LIGHT", TYPE_FLOAT, L, L},
    {NULL},
};

#define OF_EACH_LIGHT(name) "LIGHT0_" name " LIGHT1_" name " LIGHT2_" name " LIGHT3_" name

static const built_in sky_built_ins[] = {
    {"TIME PI TAU E POSITION RADIANCE", TYPE_FLOAT, ANY},
    {OF_EACH_LIGHT("DIRECTION") " " OF_EACH_LIGHT("ENERGY"), TYPE_FLOAT, ANY},
    {OF_EACH_LIGHT("COLOR") " " OF_EACH_LIGHT("SIZE"), TYPE_FLOAT, ANY},
    {OF_EACH_LIGHT("ENABLED"), TYPE_BOOL, ANY},
    {"AT_HALF_RES_PASS AT_QUARTER_RES_PASS AT_CUBEMAP_PASS", TYPE_BOOL, ANY},
    {"EYEDIR SCREEN_UV FRAGCOORD SKY_COORDS HALF_RES_COLOR QUARTER_RES_COLOR", TYPE_FLOAT, S},
    {"COLOR ALPHA FOG", TYPE_FLOAT, S, S},
    {NULL},
};

#define DERIVATIVES                                                                                \
    "dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine fwidth fwidthCoarse fwidthFine"

static const built_in_function functions[] = {
    {"radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 "
     "log2 sqrt inversesqrt floor trunc round roundEven ceil fract mod modf step smoothstep length "
     "distance dot cross normalize reflect refract faceforward matrixCompMult outerProduct "
     "transpose determinant inverse fma " DERIVATIVES,
     TYPE_FLOAT, TYPE_FLOAT},
    {"abs sign min max clamp mix", .needs_agreement = true},
    {"lessThan greaterThan lessThanEqual greaterThanEqual equal notEqual", TYPE_BOOL,
     .needs_agreement = true},
    {"isnan isinf any all not", TYPE_BOOL},
    {"intBitsToFloat uintBitsToFloat unpackHalf2x16 unpackUnorm2x16 unpackSnorm2x16 unpackUnorm4x8 "
     "unpackSnorm4x8 ldexp frexp textureQueryLod",
     TYPE_FLOAT},
    {"floatBitsToInt textureSize textureQueryLevels", TYPE_INT},
    {"floatBitsToUint packHalf2x16 packUnorm2x16 packSnorm2x16 packUnorm4x8 packSnorm4x8 uaddCarry "
     "usubBorrow",
     TYPE_UINT},
    {"texture textureProj textureLod texelFetch textureProjLod textureGrad textureProjGrad "
     "textureGather bitfieldExtract bitfieldInsert bitfieldReverse bitCount findLSB findMSB"},
    {"umulExtended imulExtended", TYPE_VOID},
};

// A shader may state one of each row.
static const char *const spatial_modes[] = {
    "blend_mix blend_add blend_sub blend_mul blend_premul_alpha",
    "depth_draw_opaque depth_draw_always depth_draw_never",
    "depth_test_default depth_test_disabled depth_test_inverted",
    "cull_back cull_front cull_disabled",
    "diffuse_lambert diffuse_lambert_wrap diffuse_burley diffuse_toon",
    "specular_schlick_ggx specular_toon specular_disabled",
    "depth_prepass_alpha",
    "sss_mode_skin",
    "unshaded",
    "wireframe",
    "skip_vertex_transform",
    "world_vertex_coords",
    "ensure_correct_normals",
    "shadows_disabled",
    "ambient_light_disabled",
    "shadow_to_opacity",
    "vertex_lighting",
    "particle_trails",
    "alpha_to_coverage",
    "alpha_to_coverage_and_one",
    "debug_shadow_splits",
    "fog_disabled",
    "specular_occlusion_disabled",
    NULL,
};

static const char *const sky_modes[] = {"use_half_res_pass", "use_quarter_res_pass", "disable_fog",
                                        "use_debanding", NULL};

void consider_words(near_miss *meant, const char *name, const char *words) {
    while (*words) {
        char *word = or_exit(strndup(words, strcspn(words, " ")));
        consider_name(meant, name, word);
        words += strlen(word) + (words[strlen(word)] == ' ');
        free(word);
    }
}

const built_in *find_built_in(const char *name, bool is_sky) {
    const built_in *row = is_sky ? sky_built_ins : spatial_built_ins;
    bool may_be = *name >= 'A' && *name <= 'Z';
    while (may_be && row->names && !has_word(row->names, name)) {
        row++;
    }
    return may_be && row->names ? row : NULL;
}

void consider_built_ins(near_miss *meant, const char *name, bool is_sky) {
    for (const built_in *row = is_sky ? sky_built_ins : spatial_built_ins; row->names; row++) {
        consider_words(meant, name, row->names);
    }
}

const built_in_function *find_built_in_function(const char *name) {
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (has_word(functions[i].names, name)) {
            return &functions[i];
        }
    }
    return NULL;
}

bool is_derivative(const char *name) {
    return has_word(DERIVATIVES, name);
}

const char *find_render_mode(const char *name, bool is_sky, near_miss *meant) {
    const char *const *row = is_sky ? sky_modes : spatial_modes;
    for (; *row && !has_word(*row, name); row++) {
        consider_words(meant, name, *row);
    }
    return *row;
}

bool find_type(const char *name, data_type *type) {
    static const struct {
        const char *names;
        base_type base;
    } types[] = {
        {"float vec2 vec3 vec4 mat2 mat3 mat4 sampler2D sampler2DArray sampler3D samplerCube "
         "samplerCubeArray samplerExternalOES",
         TYPE_FLOAT},
        {"int ivec2 ivec3 ivec4 isampler2D isampler2DArray isampler3D", TYPE_INT},
        {"uint uvec2 uvec3 uvec4 usampler2D usampler2DArray usampler3D", TYPE_UINT},
        {"bool bvec2 bvec3 bvec4", TYPE_BOOL},
        {"void", TYPE_VOID},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (has_word(types[i].names, name)) {
            *type = (data_type){types[i].base, .is_sampler = strstr(name, "sampler") != NULL};
            const char *stem = strstr(name, "vec");
            type->size =
                stem ? (size_t)(stem[strlen("vec")] - '0') : has_word("float int uint bool", name);
            return true;
        }
    }
    return false;
}

const char *type_name(data_type type) {
    static const char *const names[] = {
        [TYPE_UNKNOWN] = "value", [TYPE_VOID] = "void", [TYPE_BOOL] = "bool",
        [TYPE_INT] = "int",       [TYPE_UINT] = "uint", [TYPE_FLOAT] = "float"};
    return type.structure ? type.structure->name : names[type.base];
}

bool is_keyword(const char *name) {
    return find_type(name, &(data_type){0}) ||
           has_word(
               "true false flat smooth lowp mediump highp uniform group_uniforms varying const "
               "struct shader_type render_mode stencil_mode instance global if else for while "
               "do switch case default break continue return discard in out inout",
               name);
}

const char *stage_name(stage where) {
    return where == STAGE_VERTEX     ? "vertex"
           : where == STAGE_FRAGMENT ? "fragment"
           : where == STAGE_LIGHT    ? "light"
           : where == STAGE_SKY      ? "sky"
                                     : NULL;
}
