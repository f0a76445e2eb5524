#include "cli/commands.h"
#include "cli/fixture_list.h"
#include "cli/media_flags.h"
#include "cli/place_flags.h"
#include "cli/render_flags.h"
#include "cli/unused_inputs.h"
#include "cli/world_input.h"
#include "fixture/fixture_search.h"
#include "fixture/media_use.h"
#include "gate/flaws.h"
#include "gate/measures.h"
#include "scene/fixture_scene.h"
#include "scene/fixture_voxels.h"
#include "support/files.h"
#include "tools/export/gltf_scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const flag own_flags[] = {
    {"out", "X.glb", "the scene", .required = true},
    {"frame", "NAME", "which of a fixture's frames; by default, the first"},
    {"box", "X,Y,Z:X,Y,Z", "export these nodes of a world"},
    {"nodes", "FILE", "the node definitions of the world's game"},
    {"eye", "X,Y,Z", "where a world's camera is; by default, where it sees the whole box"},
    {"look-at", "X,Y,Z", "what it looks at; by default, the middle of the box"},
    {"time", "HH:MM",
     "of the world's day, or noon, afternoon, dawn or night; by default " WORLD_TIME},
    {NULL},
};

static bool write_scene(const arguments *args, const scene *built, const shot *frame,
                        failure *why) {
    const char *out = flag_value(args, "out");
    if (built->surfaces.count == 0) {
        say("warning: %s has nothing to draw there", args->operands[0]);
    }
    if (!write_gltf_scene(built, frame, out, why)) {
        return false;
    }
    puts(out);
    return true;
}

static const planned_frame *find_frame(const fixture_plan *plan, const char *name, failure *why) {
    const fixture *source = plan->fixture;
    for (size_t i = 0; i < source->frames.count; i++) {
        if (!name || strcmp(source->frames.items[i].name, name) == 0) {
            return &plan->frames[i];
        }
    }
    describe_failure(why, EXIT_BAD_INPUT, "%s has no frame '%s'; its first is '%s'", source->path,
                     name, source->frames.items[0].name);
    return NULL;
}

static bool check_media(const arguments *args, const fixture *source, const scene *built,
                        media_library *library, failure *why) {
    media_use use = {0};
    bool are_links_sound = check_links_lead_somewhere(library, why);
    add_media_use(&use, media_use_so_far(library));
    note_own_dressing(source, library, &use);
    bool ok = are_links_sound && check_media_flags_used(args, &use, why) &&
              check_fixtures_media_used(args, source, &use, &built->placeholders, why);
    media_use_free(&use);
    return ok;
}

static void announce_stand_ins(const fixture *source, media_library *library) {
    name_table names = {0};
    list_stand_ins(media_files_read(library), &names);
    char *note = describe_stand_ins(source, &names);
    if (note) {
        say("%s", note);
    }
    media_warn_of_stand_ins(library);
    free(note);
    name_table_free(&names);
}

static bool export_frame(const arguments *args, const fixture *source, const planned_frame *frame,
                         failure *why) {
    texture_sources textures = {source->media};
    fixture_scene built;
    bool ok =
        build_fixture_scene(source, frame, &textures, &(fixture_voxels){0}, false, &built, why) &&
        check_media(args, source, &built.scene, textures.opened.items->library, why);
    if (ok) {
        announce_stand_ins(source, textures.opened.items->library);
        uint8_t *light = relight_fixture_scene(&built, frame->frame);
        shot only = {
            place_camera(&frame->frame->camera, built.scene.origin, source->width, source->height),
            frame->settings, .conditions = {{frame->sky, light}}, .condition_count = 1};
        ok = write_scene(args, &built.scene, &only, why);
        free(light);
    }
    fixture_scene_free(&built);
    texture_sources_free(&textures);
    return ok;
}

static bool check_no_shaders(const arguments *args, const fixture *source, failure *why) {
    bool has = source->shaders.path || source->shaders.post_passes.count > 0;
    for (size_t i = 0; i < source->materials.count; i++) {
        has |= source->materials.items[i].shader != NULL;
    }
    return !has || flag_value(args, ALLOW_UNUSED) ||
           FAIL(why,
                "%s: its shaders would go unused, as glTF has none; --" ALLOW_UNUSED
                " exports it without them",
                source->path);
}

static bool export_fixture(const arguments *args, const setting_choices *choices, failure *why) {
    static const char *const world_flags[] = {"nodes", "eye", "look-at", "time"};
    for (size_t i = 0; i < COUNT_OF(world_flags); i++) {
        if (flag_value(args, world_flags[i])) {
            return FAIL(why, "--%s is for a world, which needs --box", world_flags[i]);
        }
    }
    char *path = find_fixture(args->operands[0], why);
    fixture source = {0};
    fixture_plan plan = {0};
    bool ok = path &&
              (!is_folder(path) ||
               FAIL(why, "%s is a folder: name one fixture, or give a world --box", path)) &&
              fixture_read(path, measure_kinds, &source, why) &&
              check_has_frames(args, &source, why) && check_no_shaders(args, &source, why) &&
              read_media_flags(args, &source.media, &source.memory, why) &&
              plan_fixture(&source, choices, &plan, why);
    const planned_frame *frame = ok ? find_frame(&plan, flag_value(args, "frame"), why) : NULL;
    ok = frame && export_frame(args, &source, frame, why);
    plan_free(&plan);
    fixture_free(&source);
    free(path);
    return ok;
}

static bool read_world_shot(const arguments *args, grid_box box, scene *built, shot *frame,
                            failure *why) {
    vector least = {box.min.x, box.min.y, box.min.z};
    vector most = {box.max.x, box.max.y, box.max.z};
    double diagonal = length(plus(minus(most, least), splat(1)));
    camera_pose pose = {.look_at = between(least, most, 0.5), .fov_degrees = WORLD_FOV_DEGREES};
    pose.eye = plus(pose.look_at, scaled(unit((vector){1, 1, -1}), diagonal));
    if (!read_point_flag(args, "eye", &pose.eye, why) ||
        !read_point_flag(args, "look-at", &pose.look_at, why) || !check_camera_pose(&pose, why)) {
        return false;
    }
    origin_near(pose.eye, built->origin);
    frame->camera = place_camera(&pose, built->origin, WORLD_FRAME_WIDTH, WORLD_FRAME_HEIGHT);
    return read_time_flag(args, look_of(&frame->settings), &frame->conditions[0].sky, why);
}

static bool export_world(const arguments *args, const setting_choices *choices, failure *why) {
    if (!flag_value(args, "nodes") || flag_value(args, "frame")) {
        return FAIL(why, "--box exports a world, which needs --nodes FILE and has no --frame");
    }
    shot frame = {.settings = default_settings(look_chosen(choices, LOOK_GOANNA)),
                  .condition_count = 1};
    apply_setting_choices(choices, &frame.settings);
    world_scene_desc desc = {.shape.is_cut_out = true, .settings = &frame.settings};
    world_input input = {0};
    scene built = {0};
    bool ok = read_box_flag(args, "box", &desc.shape.box, why) &&
              read_world_shot(args, desc.shape.box, &built, &frame, why) &&
              open_world_input(args, &input, &desc, why) &&
              add_world_to_scene(&desc, &built, why) &&
              check_game_media_used(args, desc.media, desc.nodes, why) &&
              write_scene(args, &built, &frame, why);
    close_world_input(&input);
    scene_free(&built);
    return ok;
}

static bool run_export(const arguments *args, failure *why) {
    const char *out = flag_value(args, "out");
    const char *extension = strrchr(out, '.');
    if (extension && !strchr(extension, '/') && strcasecmp(extension, ".glb") != 0) {
        return FAIL(why, "%s: only binary glTF files (.glb) are written", out);
    }
    setting_choices choices;
    bool ok = read_setting_flags(args, &choices, why) &&
              (flag_value(args, "box") ? export_world : export_fixture)(args, &choices, why);
    free(choices.changes.items);
    return ok;
}

const command export_command = {
    .name = "export",
    .operands = "FIXTURE|WORLD",
    .summary = "Write a fixture's scene, or a box of a world, as binary glTF.",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {own_flags, media_flags, setting_flags, unused_input_flags},
    .run = run_export,
};
