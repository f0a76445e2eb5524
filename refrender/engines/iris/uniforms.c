#include "engines/iris/uniforms.h"

#include <skink/light.h>
#include <skink/maths.h>

#define NEAR_BLOCKS 0.05
#define FAR_PLANE_RANGES 4
#define LIGHT_DISTANCE 100.0 // of the sun's position, and of the shadow map's eye
#define COUNTER_PERIOD_SECONDS 3600.0
#define LIGHTMAP_STEPS 256.0

// Luanti's sea lies at 1.5 and Minecraft's at 63, and a block's corner is at whole numbers.
static const vector world_shift = {0.5, 61.5, 0.5};

enum {
    NIGHT_BANK_SHIFT = 4,
    LINEAR_FOG = 0x2601, // as OpenGL numbers it
    STEPS_A_LEVEL = 16,
};

typedef struct plain_uniform {
    const char *name;
    double value;
} plain_uniform;

// True of any scene.
static const plain_uniform constants[] = {
    {"near", NEAR_BLOCKS},
    {"worldDay", 0},
    {"moonPhase", 0},
    {"fogMode", LINEAR_FOG},
    {"fogDensity", 0},
    {"hasSkylight", 1},
    {"hasCeiling", 0},
    {"ambientLight", 0},
    {"bedrockLevel", -64},
    {"heightLimit", 384},
    {"logicalHeightLimit", 384},
    {"seaLevel", 63},
    {"cloudHeight", 192},
    {"firstPersonCamera", 1},
    {"hideGUI", 1},
    {"thunderStrength", 0},
    {"currentColorSpace", 0},
    {"instanceId", 0},
    {"chunkOffset", 0},
    {"relativeEyePosition", 0},
    {"lightningBoltPosition", 0},
    {"entityColor", 0},
    {"blendFunc", 0},
};

// A scene has no player and no biomes. Any other name of that sort is 0.
static const plain_uniform stand_ins[] = {
    {"heldItemId", -1},
    {"heldItemId2", -1},
    {"entityId", -1},
    {"blockEntityId", -1},
    {"currentRenderedItemId", -1},
    {"screenBrightness", 0.5},
    {"currentPlayerHealth", 1},
    {"currentPlayerHunger", 1},
    {"currentPlayerAir", 1},
    {"maxPlayerHealth", 20},
    {"maxPlayerHunger", 20},
    {"maxPlayerAir", 300},
    {"biome", 1},
    {"biome_category", 1},
    {"biome_precipitation", 1},
    {"temperature", 0.8},
    {"rainfall", 0.4},
};

static void set_with_inverse(gl_uniforms *all, const char *name, matrix value) {
    char *inverse = format_text("%sInverse", name);
    set_matrix(all, name, value);
    set_matrix(all, inverse, matrix_inverse(value));
    free(inverse);
}

// Nothing moves, so the frame before had the same.
static void set_camera(gl_uniforms *all, const camera *lens, vector eye, iris_view view) {
    static const char *const places[] = {"cameraPosition", "previousCameraPosition"};
    vector whole = {floor(eye.x), floor(eye.y), floor(eye.z)};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        char *names[] = {format_text("%sInt", places[i]), format_text("%sFract", places[i])};
        set_vector(all, places[i], eye);
        set_vector(all, names[0], whole);
        set_vector(all, names[1], minus(eye, whole));
        free(names[0]);
        free(names[1]);
    }
    set_vector(all, "eyePosition", eye);
    set_vector(all, "playerLookVector", lens->forward);
    set_vector(all, "playerBodyVector", lens->forward);
    SET_UNIFORM(all, "eyeAltitude", eye.y);
    set_with_inverse(all, "gbufferModelView", view.model_view);
    set_with_inverse(all, "gbufferProjection", view.projection);
    set_matrix(all, "gbufferPreviousModelView", view.model_view);
    set_matrix(all, "gbufferPreviousProjection", view.projection);
    SET_UNIFORM(all, "viewWidth", lens->width);
    SET_UNIFORM(all, "viewHeight", lens->height);
    SET_UNIFORM(all, "aspectRatio", (double)lens->width / lens->height);
}

// Gives the turns since whichever casts shadows rose.
static double set_sky(gl_uniforms *all, const overworld *world, const matrix *model_view) {
    matrix of_sky = matrix_product(*model_view, world->celestial);
    vector sun = transformed(&of_sky, (vector){0, LIGHT_DISTANCE, 0}, 0);
    double sun_angle = fmod(world->from_noon + 0.25, 1);
    bool is_day = sun_angle <= 0.5;
    set_vector(all, "sunPosition", sun);
    set_vector(all, "moonPosition", scaled(sun, -1));
    set_vector(all, "shadowLightPosition", scaled(sun, is_day ? 1 : -1));
    set_vector(all, "upPosition", transformed(model_view, (vector){0, LIGHT_DISTANCE, 0}, 0));
    set_vector(all, "skyColor", world->sky_colour);
    set_vector(all, "fogColor", world->fog_colour);
    SET_UNIFORM(all, "sunAngle", sun_angle);
    SET_UNIFORM(all, "shadowAngle", sun_angle - (is_day ? 0 : 0.5));
    SET_UNIFORM(all, "worldTime", world->ticks);
    SET_UNIFORM(all, "rainStrength", world->rain);
    SET_UNIFORM(all, "wetness", world->rain);
    SET_UNIFORM(all, "isEyeInWater", world->medium);
    SET_UNIFORM(all, "far", world->range);
    return sun_angle - (is_day ? 0 : 0.5);
}

// The map moves with the eye in steps, so that its texels keep their places.
static iris_view view_of_light(const shader_pack *pack, vector eye, double angle, double distance) {
    double step = pack_number(pack, "shadowIntervalSize", 2);
    vector offset = step != 0
                        ? minus((vector){fmod(eye.x, step), fmod(eye.y, step), fmod(eye.z, step)},
                                splat(step / 2))
                        : splat(0);
    const matrix steps[] = {
        translation(offset),
        rotation_about((vector){1, 0, 0},
                       pack_number(pack, "sunPathRotation", 0) / DEGREES_PER_TURN),
        rotation_about((vector){0, 0, 1}, 0.25 - angle), rotation_about((vector){1, 0, 0}, 0.25),
        translation((vector){0, 0, -LIGHT_DISTANCE})};
    double near = pack_number(pack, "shadowNearPlane", NEAR_BLOCKS);
    double far = pack_number(pack, "shadowFarPlane", 256);
    double half_turns = pack_number(pack, "shadowMapFov", 0) / DEGREES_PER_TURN / 2;
    iris_view view = {steps[0], half_turns > 0 ? perspective(splat(skink_sin_turns(half_turns) /
                                                                   skink_cos_turns(half_turns)),
                                                             near, far)
                                               : orthographic(splat(distance), near, far)};
    for (size_t i = 1; i < COUNT_OF(steps); i++) {
        view.model_view = matrix_product(steps[i], view.model_view);
    }
    return view;
}

// As at a vertex, daylight that a lamp outshines counts as none.
static void set_eye_light(gl_uniforms *all, const scene *world) {
    unsigned day =
        world->has_eye_voxel ? world->eye_voxel.param1 & SKINK_SUN_LEVEL : SKINK_SUN_LEVEL;
    unsigned night = world->has_eye_voxel ? world->eye_voxel.param1 >> NIGHT_BANK_SHIFT : 0;
    const double light[] = {night * STEPS_A_LEVEL, day > night ? day * STEPS_A_LEVEL : 0};
    set_numbers(all, "eyeBrightness", light, COUNT_OF(light));
    set_numbers(all, "eyeBrightnessSmooth", light, COUNT_OF(light));
}

// Each tile is an atlas of its own, and the uniform has the size of the commonest.
static void set_atlas_size(gl_uniforms *all, const scene *world) {
    uint32_t side = 1;
    for (size_t i = 0, lead = 0; i < world->layers.count; i++) {
        uint32_t own = world->layers.items[i].mips[SKINK_IMAGE_ALBEDO][0].width;
        side = lead == 0 ? own : side;
        lead = own == side ? lead + 1 : lead - 1;
    }
    SET_UNIFORM(all, "atlasSize", side, side);
    SET_UNIFORM(all, "gtextureSize", side, side);
}

iris_views set_shot_uniforms(shader_pack *pack, const engine_shot *job, const overworld *world) {
    gl_uniforms *all = &pack->gl.uniforms;
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        SET_UNIFORM(all, constants[i].name, constants[i].value);
    }
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++) {
        SET_UNIFORM(all, stand_ins[i].name, stand_ins[i].value)->is_stand_in = true;
    }
    const camera *lens = &job->view->camera;
    const int32_t *origin = job->world->origin;
    vector eye =
        plus(plus(mirror_z((vector){origin[0], origin[1], origin[2]}), lens->eye), world_shift);
    double distance = fmax(pack_number(pack, "shadowDistance", 160), 1);
    double share = pack_number(pack, "shadowDistanceRenderMul", -1);
    iris_views views = {
        {view_rotation(lens), projection_of(lens, 1, NEAR_BLOCKS, FAR_PLANE_RANGES * world->range)},
        .shadow_range = share > 0 ? distance * share : 2 * world->range};
    set_camera(all, lens, eye, views.of_eye);
    views.of_light =
        view_of_light(pack, eye, set_sky(all, world, &views.of_eye.model_view), distance);
    set_with_inverse(all, "shadowModelView", views.of_light.model_view);
    set_with_inverse(all, "shadowProjection", views.of_light.projection);
    set_eye_light(all, job->world);
    set_atlas_size(all, job->world);
    SET_UNIFORM(all, "frameTimeCounter", fmod(job->world->clock_seconds, COUNTER_PERIOD_SECONDS));
    SET_UNIFORM(all, "centerDepthSmooth", 1);
    return views;
}

void set_frame_uniforms(shader_pack *pack, size_t frame) {
    SET_UNIFORM(&pack->gl.uniforms, "frameCounter", (double)frame);
    SET_UNIFORM(&pack->gl.uniforms, "frameTime", frame == 0 ? FIRST_FRAME_SECONDS : FRAME_SECONDS);
}

void set_view(shader_pack *pack, iris_view view) {
    gl_uniforms *all = &pack->gl.uniforms;
    const matrix lightmap =
        matrix_product(scaling(splat(1 / LIGHTMAP_STEPS)), translation(splat(STEPS_A_LEVEL / 2.0)));
    set_transforms(all, view.model_view, view.projection, lightmap);
    set_with_inverse(all, "modelViewMatrix", view.model_view);
    set_with_inverse(all, "projectionMatrix", view.projection);
    set_matrix(all, "textureMatrix", scaling(splat(1)));
    const gl_value *normals = read_value(all, "gl_NormalMatrix");
    set_numbers(all, "normalMatrix", normals->numbers, normals->count);
}

void set_iris_fog(shader_pack *pack, const overworld *world, fog_kind kind) {
    const double out_of_reach = 1e9;
    gl_uniforms *all = &pack->gl.uniforms;
    bool is_in_air = world->medium == IN_AIR;
    double start = !is_in_air || kind == TERRAIN_FOG ? world->fog_start
                   : kind == SKY_FOG                 ? 0
                                                     : out_of_reach;
    double end = is_in_air && kind == NO_FOG ? 2 * out_of_reach : world->fog_end;
    set_fog(all, world->fog_colour, start, end);
    SET_UNIFORM(all, "fogStart", start);
    SET_UNIFORM(all, "fogEnd", end);
    SET_UNIFORM(all, "fogShape", is_in_air && kind == TERRAIN_FOG);
}
