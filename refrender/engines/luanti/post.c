// Luanti's post-processing, from 5.7 on: bloom, light shafts, exposure, FXAA and the second stage.
#include "engines/luanti/client.h"

#include <skink/maths.h>
#include <sys/param.h>

#define SUN_FADE_SLOPE 107.143 // for each unit of its height

enum {
    FIRST_UNIT = 1,
    SECOND_UNIT = 2,
    WIDE_BITS = 10,
    HALF_BITS = 16,
};

static gl_format format_of_bits(double bits) {
    return bits >= HALF_BITS   ? (gl_format){FLOATING, {16, 16, 16, 16}}
           : bits >= WIDE_BITS ? (gl_format){UNSIGNED_NORMALIZED, {10, 10, 10, 2}}
                               : RGBA8_FORMAT;
}

static void size_targets(luanti_client *client) {
    post_chain *post = &client->post;
    gl_texture whole = {format_of_bits(client->options.post_processing_texture_bits), false,
                        client->gl.screen.width, client->gl.screen.height, .is_watched = true};
    post->colour = post->smoothed = whole;
    post->exposures[0] = post->exposures[1] = (gl_texture){whole.format, false, 1, 1};
    whole.format = format_of_bits(HALF_BITS);
    post->bright = post->lit_air = whole;
    for (size_t i = 0; i < BLOOM_LEVELS; i++) {
        whole.width = MAX(whole.width / 2, 1);
        whole.height = MAX(whole.height / 2, 1);
        post->downs[i] = post->ups[i] = whole;
    }
}

// A step of the chain. Each pass is first prepared, and then run once a frame.
typedef struct post_step {
    screen_pass *pass;
    const char *name;
    unsigned filtered;
    gl_texture *target;
    gl_texture *inputs[TEXTURE_UNITS];
} post_step;

typedef LIST(post_step) step_list;

static void list_bloom(luanti_client *client, gl_texture *exposure, step_list *steps) {
    const luanti_options *options = &client->options;
    post_chain *post = &client->post;
    gl_texture *source = &post->colour;
    if (options->enable_bloom) {
        LIST_APPEND(
            steps,
            (post_step){&post->extract, "extract_bloom", 0, &post->bright, {source, exposure}});
        source = &post->bright;
    }
    if (options->enable_volumetric_lighting) {
        LIST_APPEND(
            steps,
            (post_step){
                &post->volume, "volumetric_light", 0, &post->lit_air, {source, &client->depth}});
        source = &post->lit_air;
    }
    for (size_t i = 0; i < BLOOM_LEVELS; source = &post->downs[i++]) {
        LIST_APPEND(
            steps,
            (post_step){&post->down, "bloom_downsample", FIRST_UNIT, &post->downs[i], {source}});
    }
    for (size_t i = BLOOM_LEVELS - 1; options->enable_bloom && i-- > 0; source = &post->ups[i]) {
        LIST_APPEND(steps, (post_step){&post->up,
                                       "bloom_upsample",
                                       FIRST_UNIT | SECOND_UNIT,
                                       &post->ups[i],
                                       {&post->downs[i], source}});
    }
}

// Release its items with free().
static step_list list_steps(luanti_client *client, size_t frame) {
    const luanti_options *options = &client->options;
    post_chain *post = &client->post;
    gl_texture *before = &post->exposures[frame % 2], *after = &post->exposures[1 - frame % 2];
    step_list steps = {0};
    if (options->enable_bloom || options->enable_auto_exposure) {
        list_bloom(client, before, &steps);
    }
    if (options->enable_auto_exposure) {
        LIST_APPEND(&steps, (post_step){&post->exposure,
                                        "update_exposure",
                                        SECOND_UNIT,
                                        after,
                                        {before, &post->downs[BLOOM_LEVELS - 1]}});
    }
    if (options->fxaa) {
        LIST_APPEND(&steps,
                    (post_step){&post->fxaa, "fxaa", FIRST_UNIT, &post->smoothed, {&post->colour}});
    }
    LIST_APPEND(&steps,
                (post_step){&post->last,
                            "second_stage",
                            SECOND_UNIT,
                            &client->gl.screen,
                            {options->fxaa ? &post->smoothed : &post->colour, post->ups, after}});
    return steps;
}

bool prepare_post(luanti_client *client, failure *why) {
    size_targets(client);
    // Without bloom, one shader reads both the frame and the levels, so it must be in floats as
    // they are.
    client->post.colour.has_mips =
        client->options.enable_auto_exposure && !client->options.enable_bloom;
    step_list steps = list_steps(client, 0);
    LIST(gl_program *) programs = {0};
    bool ok = true;
    for (const post_step *step = steps.items; ok && step < steps.items + steps.count; step++) {
        memcpy(step->pass->inputs, step->inputs, sizeof step->inputs);
        place_texture(&client->gl.heap, step->target);
        place_texture(&client->gl.heap, step->inputs[0]);
        ok = read_screen_pass(client, step->name, step->filtered, step->pass, why);
        LIST_APPEND(&programs, step->pass->program);
    }
    ok = ok && compile_gl_programs(&client->gl, programs.items, programs.count, why);
    free(programs.items);
    free(steps.items);
    return ok;
}

static void set_body(luanti_client *client, const char *place, const char *brightness,
                     vector towards, const matrix *view_projection) {
    const double units_away = 10000;
    vector at = plus(client->eye, scaled(towards, units_away));
    set_vector(&client->gl.uniforms, place, unit(transformed(view_projection, at, 1)));
    SET_UNIFORM(&client->gl.uniforms, brightness, fmin(fmax(SUN_FADE_SLOPE * towards.y, 0), 1));
}

// What a game sets with set_lighting() is at its default, but for the strength of the light shafts.
static void set_post_uniforms(luanti_client *client, const matrix *view_projection) {
    static const struct {
        const char *name;
        double value;
    } lighting[] = {{"saturation", 1},
                    {"bloomIntensity", 0.05},
                    {"bloomStrength", 1},
                    {"bloomRadius", 1},
                    {"volumetricLightStrength", 0.2},
                    {"exposureParams.luminanceMin", 0.125},
                    {"exposureParams.luminanceMax", 0.125},
                    {"exposureParams.exposureCorrection", 0},
                    {"exposureParams.luminanceKey", 0},
                    {"exposureParams.speedDarkBright", 1000},
                    {"exposureParams.speedBrightDark", 1000},
                    {"exposureParams.centerWeightPower", 1}};
    for (size_t i = 0; i < COUNT_OF(lighting); i++) {
        SET_UNIFORM(&client->gl.uniforms, lighting[i].name, lighting[i].value);
    }
    SET_UNIFORM(&client->gl.uniforms, "exposureParams.compensationFactor",
                skink_pow(2, client->options.exposure_compensation));
    set_body(client, "sunPositionScreen", "sunBrightness", client->above.to_sun, view_projection);
    set_body(client, "moonPositionScreen", "moonBrightness", scaled(client->above.to_sun, -1),
             view_projection);
}

bool run_post(luanti_client *client, const matrix *view_projection, failure *why) {
    set_post_uniforms(client, view_projection);
    bool ok = true;
    for (size_t frame = 0; ok && frame < (size_t)client->options.frames; frame++) {
        SET_UNIFORM(&client->gl.uniforms, "animationTimerDelta",
                    TIMER_A_SECOND * (frame == 0 ? FIRST_FRAME_SECONDS : FRAME_SECONDS));
        step_list steps = list_steps(client, frame);
        for (const post_step *step = steps.items; ok && step < steps.items + steps.count; step++) {
            memcpy(step->pass->inputs, step->inputs, sizeof step->inputs);
            ok = run_screen_pass(client, step->pass, step->target, why);
        }
        free(steps.items);
    }
    return ok;
}
