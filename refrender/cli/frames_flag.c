#include "cli/frames_flag.h"

#include "cli/render_flags.h"
#include "cli/unused_inputs.h"
#include "gate/golden_search.h"
#include "gate/supplied_frames.h"
#include "support/files.h"

const flag frames_flags[] = {FRAMES_FLAG, {NULL}};

// Only the albedos, and what covers a face, can still change.
static const char *const scene_settings[] = {
    "texture_size", "pack_gain", "wall_plates", "lod_distance", "gem", "gem_transparency", NULL};

bool check_flags_suit_frames(const arguments *args, const char *reader, failure *why) {
    if (!flag_value(args, "frames")) {
        return true;
    }
    const char *idle = flag_value(args, "device")  ? "device"
                       : flag_value(args, "trace") ? "trace"
                                                   : first_given(args, shader_flags);
    idle = idle ? idle : first_given(args, plane_flags);
    return idle ? FAIL(why, "--%s would go unused: with %s, Skink draws nothing", idle, reader)
                : check_settings_read(args, reader, scene_settings, why);
}

static bool has_frame_within(const char *folder, const fixture *source, const char *other) {
    arena text = {0};
    bool has = false;
    for (size_t i = 0; !has && i < source->frames.count; i++) {
        frame_places at = places_of_frame(folder, source, i, &text);
        has = lies_within(at.paths[0], other) || lies_within(at.paths[1], other);
    }
    arena_free(&text);
    return has;
}

// A golden would pass against itself, and a run's copy of a frame for the next run's frame.
static bool check_apart(const arguments *args, const fixture *source, const char *out,
                        failure *why) {
    const char *folder = flag_value(args, "frames");
    arena text = {0};
    const char *golden =
        arena_adopt(&text, golden_folder(source->path, flag_value(args, "golden")));
    const char *written = out ? arena_adopt(&text, join_path(out, source->name)) : NULL;
    bool ok =
        (flag_value(args, "numbers-only") || !has_frame_within(folder, source, golden) ||
         FAIL(why, "--frames %s leads into the golden %s: keep the two apart", folder, golden)) &&
        (!written || !has_frame_within(folder, source, written) ||
         FAIL(why, "--frames %s leads into %s, which the check writes: give another --out", folder,
              written));
    arena_free(&text);
    return ok;
}

static bool check_settings_act(const arguments *args, const fixture_list *list, failure *why) {
    const char *setting = first_given(args, setting_flags);
    bool may_act = !setting || flag_value(args, ALLOW_UNUSED);
    for (size_t i = 0; !may_act && i < list->count; i++) {
        const fixture *source = &list->fixtures[i];
        may_act = !fixture_is_read(list, i, why) ||
                  (!source->is_frames_only && source->measures.count > 0);
    }
    return may_act ||
           FAIL(why,
                "--%s would go unused: with --frames, it needs a fixture that measures a scene",
                setting);
}

bool check_frames_folder(const arguments *args, const fixture_list *list, const char *out,
                         failure *why) {
    const char *folder = flag_value(args, "frames");
    if (!folder) {
        return true;
    }
    bool ok = is_folder(folder) || FAIL(why, "--frames %s: there is no such folder", folder);
    for (size_t i = 0; ok && i < list->count; i++) {
        ok = !fixture_is_read(list, i, why) || check_apart(args, &list->fixtures[i], out, why);
    }
    return ok && check_settings_act(args, list, why);
}
