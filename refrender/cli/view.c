#include "cli/camera_flags.h"
#include "cli/commands.h"
#include "cli/game_flags.h"
#include "cli/media_flags.h"
#include "cli/number_flags.h"
#include "cli/place_flags.h"
#include "cli/render_flags.h"
#include "cli/unused_inputs.h"
#include "cli/watch.h"
#include "cli/world_input.h"
#include "compiler/shader_survey.h"
#include "engines/renderer.h"
#include "formats/exr.h"
#include "formats/image_file.h"
#include "gate/trace_text.h"
#include "scene/world_scene.h"
#include "support/files.h"
#include "support/interruption.h"
#include "support/stages.h"

#include <stdio.h>
#include <stdlib.h>

#define USUAL_DUG_SHARE 0.5

enum {
    DEFAULT_RANGE = 256,
    MAX_RANGE = 4096,
    MAX_CLOCK_SECONDS = 1000000,
    // At the level of a real one, light fades in a few steps.
    TORCH_LEVEL = 4 * SKINK_MAX_LIGHT_SOURCE,
};

static const flag view_flags[] = {
    {"out", "X.png", "the frame", .required = true},
    {"time", "HH:MM", "of day, or noon, afternoon, dawn or night; by default " WORLD_TIME},
    {"size", "WxH", "in pixels; by default 1280x720"},
    {"range", "NODES", "how far the map is drawn; by default 256"},
    {"lod", "TIER", "draw every block at one tier, from 0 (near) to 5; by default, by distance"},
    {"supersample", "N", "average N by N samples for each pixel; by default, up to 3"},
    {"torch", NULL, "carry a lamp at the eye, for caves"},
    {"clock", "SECONDS", "how long tiles have been animated, and leaves and water have waved"},
    {"crack", "X,Y,Z", "a node that is being dug"},
    {"dug", "SHARE", "how far that has come, from 0 to 1; by default 0.5"},
    {"no-entities", NULL, "leave out the entities that the map stores"},
    {"transparent", NULL, "leave out the sky and its haze"},
    {0},
};

typedef struct view_request {
    camera_request camera;
    shot shot;
    uint32_t width;
    uint32_t height;
    uint32_t supersample;
    uint32_t lod_height; // pixels
    double range;
    long fixed_tier; // below 0, by distance
    double clock_seconds;
    crack dug;
    bool is_culled;
    bool is_metered;
    bool is_for_engine;
    bool has_shadow_map;
} view_request;

static bool read_size(const arguments *args, view_request *view, failure *why) {
    long factor = 1;
    long size[] = {WORLD_FRAME_WIDTH, WORLD_FRAME_HEIGHT};
    if (!read_whole_flag(args, "supersample", 1, MAX_SUPERSAMPLE, &factor, why) ||
        !read_pair_flag(args, "size", "xX", "WIDTHxHEIGHT in pixels", size, why)) {
        return false;
    }
    if (size[0] > MAX_FRAME_SIDE / factor || size[1] > MAX_FRAME_SIDE / factor) {
        return FAIL(why, "%ldx%ld%s is past the limit of %d pixels a side for a frame", size[0],
                    size[1], factor > 1 ? ", supersampled," : "", MAX_FRAME_SIDE);
    }
    view->width = (uint32_t)size[0];
    view->height = (uint32_t)size[1];
    view->supersample = (uint32_t)factor;
    return true;
}

static bool read_crack(const arguments *args, crack *dug, failure *why) {
    dug->progress = USUAL_DUG_SHARE;
    return (flag_value(args, "crack") || !flag_value(args, "dug") ||
            FAIL(why, "--dug would go unused without --crack")) &&
           read_node_flag(args, "crack", &dug->node, why) &&
           read_number_flag(args, "dug", 0, 1, &dug->progress, why);
}

static void choose_settings(const arguments *args, const setting_choices *choices,
                            view_request *view) {
    settings *values = &view->shot.settings;
    const char *shaders = flag_value(args, "shaders");
    bool moves_vertices = engine_of(shaders) == NO_ENGINE && may_move_vertices(shaders);
    bool is_flat = view->camera.pose.view_height > 0; // so nothing is small for being far
    *values = default_settings(look_chosen(choices, LOOK_NATURAL));
    values->haze = is_flat || flag_value(args, "transparent") ? 0 : view->range;
    values->lift = values->natural;
    values->waving = flag_value(args, "clock") && !moves_vertices;
    values->gather_range = view->is_for_engine ? 0 : values->gather_range;
    apply_setting_choices(choices, values);
    view->is_metered = look_of(values) == LOOK_NATURAL && !view->is_for_engine &&
                       !changes_setting(choices, "exposure");
    // A vertex() may bring into view what the camera does not see, and so does a bounce.
    view->is_culled = values->trace == 0 && !moves_vertices && !view->has_shadow_map;
    view->fixed_tier = is_flat && view->fixed_tier < 0 ? SKINK_NEAR_TIER : view->fixed_tier;
    // The usual samples only smooth the picture, so they leave the tiers as they are.
    view->lod_height = view->height * view->supersample;
    if (!flag_value(args, "supersample") && engine_of(shaders) == NO_ENGINE) {
        view->supersample = usual_supersample(values, view->width, view->height);
    }
}

// A client has no far tiers, smooths nothing, and draws the shadows of what is out of sight.
static void suit_engine(const arguments *args, engine_kind engine, view_request *view) {
    shader_choices shaders;
    read_shader_flags(args, &shaders, &(failure){0}); // the renderer reports a bad one
    const uniform_choice *range = find_choice(&shaders.options, "viewing_range");
    if (!flag_value(args, "range")) {
        view->range = engine == IRIS_ENGINE ? IRIS_RANGE_NODES
                      : range               ? fmin(fmax(strtod(range->value, NULL), 1), MAX_RANGE)
                                            : LUANTI_RANGE_NODES;
    }
    view->fixed_tier = view->fixed_tier < 0 ? SKINK_NEAR_TIER : view->fixed_tier;
    view->is_for_engine = true;
    view->has_shadow_map =
        engine == IRIS_ENGINE || find_choice(&shaders.options, "enable_dynamic_shadows");
    shader_choices_free(&shaders);
}

static bool read_request(const arguments *args, view_request *view, failure *why) {
    *view = (view_request){.shot.condition_count = 1, .range = DEFAULT_RANGE, .fixed_tier = -1};
    setting_choices choices = {0};
    bool ok = read_camera_flags(args, &view->camera, why) &&
              read_number_flag(args, "range", 1, MAX_RANGE, &view->range, why) &&
              read_number_flag(args, "clock", 0, MAX_CLOCK_SECONDS, &view->clock_seconds, why) &&
              read_whole_flag(args, "lod", 0, SKINK_COARSEST_TIER, &view->fixed_tier, why) &&
              read_crack(args, &view->dug, why) && read_size(args, view, why) &&
              read_setting_flags(args, &choices, why) &&
              read_time_flag(args, look_chosen(&choices, LOOK_NATURAL),
                             &view->shot.conditions[0].sky, why);
    engine_kind engine = engine_of(flag_value(args, "shaders"));
    if (ok && draws_geometry(engine)) {
        suit_engine(args, engine, view);
        ok = !flag_value(args, "torch") ||
             FAIL(why, "--torch would go unused: only Skink's own shaders have lamps");
    }
    if (ok) {
        choose_settings(args, &choices, view);
    }
    free(choices.changes.items);
    return ok;
}

// A lamp without shadows lights only what the map has light for, and this one is not in it.
static void carry_torch(view_request *view, scene *drawn) {
    LIST_APPEND(&drawn->lamps, (lamp){view->camera.pose.eye, TORCH_LEVEL});
    view->shot.settings.shadowed_lamps = fmax(view->shot.settings.shadowed_lamps, 1);
}

static bool compose_view(const arguments *args, world *map, world_scene_desc desc,
                         view_request *view, scene *drawn, failure *why) {
    if (!complete_pose(&view->camera, &desc, view->range, why)) {
        return false;
    }
    vector eye = view->camera.pose.eye;
    origin_near(eye, drawn->origin);
    drawn->is_for_engine = view->is_for_engine;
    view->camera.needs_torch &= !view->is_for_engine;
    view->shot.camera =
        place_camera(&view->camera.pose, drawn->origin, view->width * view->supersample,
                     view->height * view->supersample);
    desc.shape = (region_shape){whole_map, .range = view->range,
                                .reaches_spheres = view->is_for_engine, .centre = eye};
    if (view->fixed_tier < 0) {
        desc.shape.tiers.view =
            lod_view_of(&view->camera.pose, view->lod_height, &view->shot.settings);
    } else {
        desc.shape.tiers.fixed = (uint32_t)view->fixed_tier;
    }
    desc.cull_for = view->is_culled ? &view->shot : NULL;
    desc.camera = &view->camera.pose;
    desc.crack = flag_value(args, "crack") ? &view->dug : NULL;
    if (desc.nodes->entities && !flag_value(args, "no-entities")) {
        desc.entities = world_keep_entities(map);
    }
    if (flag_value(args, "torch") || view->camera.needs_torch) {
        carry_torch(view, drawn);
    }
    return add_world_to_scene(&desc, drawn, why);
}

static bool build_scene(const arguments *args, view_request *view, scene *drawn, failure *why) {
    world_scene_desc desc = {.settings = &view->shot.settings,
                             .clock_seconds = view->clock_seconds,
                             .progress = show_progress};
    world_input input;
    bool ok = open_world_input(args, &input, &desc, why);
    if (ok) {
        world_pass_damage(input.map);
    }
    ok = ok && compose_view(args, input.map, desc, view, drawn, why) &&
         world_report_damage(input.map, why) &&
         check_game_media_used(args, desc.media, desc.nodes, why);
    close_world_input(&input);
    return ok;
}

static bool draw_scene(const arguments *args, frame_renderer *renderer, const view_request *view,
                       scene *drawn, drawn_frame *frame, failure *why) {
    if (drawn->surfaces.count == 0) {
        say("warning: the map has nothing to draw in view within %g nodes", view->range);
    }
    show_progress("drawing", 0, 0);
    draw_request request = {flag_value(args, "planes") ? EVERY_PLANE : 0, view->supersample,
                            .has_clear_sky = flag_value(args, "transparent") != NULL,
                            .is_metered = view->is_metered};
    allow_early_stop();
    renderer_load_once(renderer, drawn);
    bool ok = renderer_draw_frames(renderer, &view->shot, &request, frame, why);
    warn_if_not_finite(frame);
    return ok;
}

static bool write_frame(const arguments *args, const drawn_frame *frame, failure *why) {
    enter_stage("writing");
    const char *out = flag_value(args, "out");
    char *planes = planes_path_for(out);
    output_set files = {0};
    bool ok =
        png_stage_file(&files, out, &frame->image, PNG_PICTURE, why) &&
        (flag_value(args, "planes") ? stage_planes(&files, planes, frame, why)
                                    : !is_file(out) || remove_output(planes, &exr_output, why));
    free(planes);
    return end_outputs(&files, ok, why);
}

// With the flags that stand for what was chosen here.
static void print_view(const char *out, const view_request *view, const drawn_frame *frame) {
    vector eye = view->camera.pose.eye;
    vector target = view->camera.pose.look_at;
    printf("%s %ux%u --eye %.8g,%.8g,%.8g --look-at %.8g,%.8g,%.8g", out, frame->image.width,
           frame->image.height, eye.x, eye.y, eye.z, target.x, target.y, target.z);
    if (view->camera.needs_torch) {
        printf(" --torch");
    }
    if (view->is_metered) {
        printf(" --set exposure=%g", frame->exposure);
    }
    putchar('\n');
    print_trace_figures("", frame->trace);
}

static bool draw_view(const arguments *args, failure *why) {
    view_request view = {0};
    scene drawn = {0};
    drawn_frame frame = {0};
    frame_renderer *renderer = NULL;
    const char *out = flag_value(args, "out");
    bool ok = check_picture_path(out, why) && read_request(args, &view, why);
    if (ok && build_scene(args, &view, &drawn, why) && check_picture_path(out, why)) {
        renderer = open_renderer(args, why);
    }
    ok = renderer && draw_scene(args, renderer, &view, &drawn, &frame, why) &&
         check_shader_flags_used(args, renderer, why) && write_frame(args, &frame, why);
    end_progress();
    if (ok) {
        print_view(out, &view, &frame);
    }
    frame_free(&frame);
    renderer_close(renderer);
    scene_free(&drawn);
    return ok;
}

static bool run_view(const arguments *args, failure *why) {
    view_request unused; // so that a slip in a flag is named before the mods are run
    return read_request(args, &unused, why) && run_with_game(args, 0, draw_view, why);
}

const command view_command = {
    .name = "view",
    .operands = "WORLD",
    .summary = "Draw a frame of a world.",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {view_flags, camera_flags, game_flags, media_flags, setting_flags, trace_flags,
                   device_flags, shader_flags, plane_flags, unused_input_flags, watch_flags},
    .run = run_view,
};
