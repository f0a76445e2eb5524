#include "gate/drawing.h"

#include "fixture/fixture_search.h"
#include "fixture/media_use.h"
#include "gate/face_sight.h"
#include "gate/supplied_frames.h"
#include "render/features.h"
#include "render/records.h"
#include "scene/fixture_scene.h"
#include "scene/fixture_voxels.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/stages.h"

#include <stdlib.h>

enum {
    // In vertices and texels. A larger scene is freed before the next one is built.
    MOST_OVERLAPPED_SIZE = 1 << 20
};

typedef struct draw_job {
    frame_renderer *renderer;
    const fixture_plan *plan;
    drawing *drawn;
    texture_sources sources;
    fixture_voxels voxels;
    fixture_scene built;
    pixel_report *pixel; // may be NULL
    visibility seen;     // of the last shot, where its materials change the shapes
} draw_job;

// The first frame after this one that needs another scene, or the count of frames.
static size_t end_of_scene(const fixture_plan *plan, size_t first) {
    size_t end = first + 1;
    while (end < plan->fixture->frames.count &&
           frames_share_scene(plan->fixture, &plan->frames[first], &plan->frames[end])) {
        end++;
    }
    return end;
}

static bool build_scene(draw_job *job, size_t first, fixture_scene *built, failure *why) {
    const fixture *source = job->plan->fixture;
    const planned_frame *frames = job->plan->frames;
    size_t end = end_of_scene(job->plan, first);
    job->voxels.is_shown_again = !job->pixel && end < source->frames.count &&
                                 frames_share_voxels(&frames[first], &frames[end]);
    bool is_for_engine =
        job->renderer && draws_geometry(renderer_engine(job->renderer, &source->shaders));
    bool ok = build_fixture_scene(source, &frames[first], &job->sources, &job->voxels,
                                  is_for_engine, built, why);
    const placeholder_list *lacks = &built->scene.placeholders;
    for (size_t i = 0; i < lacks->messages.count; i++) {
        add_placeholder(&job->drawn->placeholders, lacks->names.names.items[i],
                        lacks->messages.items[i]);
    }
    return ok;
}

static camera camera_of(const draw_job *job, size_t frame, uint32_t samples_a_side) {
    const fixture *source = job->plan->fixture;
    return place_camera(&source->frames.items[frame].camera, job->built.scene.origin,
                        source->width * samples_a_side, source->height * samples_a_side);
}

static void note_albedos(const draw_job *job, size_t frame) {
    const fixture *source = job->plan->fixture;
    for (size_t material = 0; material < source->materials.count; material++) {
        size_t layer =
            job->built.first_layer + source->frames.items[frame].shown_materials[material];
        job->drawn->albedos[frame * source->materials.count + material] =
            albedo_statistics(&job->built.scene.layers.items[layer].mips[SKINK_IMAGE_ALBEDO][0]);
    }
}

static plane_set planes_wanted(const draw_job *job, size_t first, size_t count) {
    const fixture *source = job->plan->fixture;
    plane_set planes = job->plan->keeps_planes || job->pixel ? EVERY_PLANE : 0;
    for (size_t i = 0; i < source->measures.count; i++) {
        const fixture_measure *measure = &source->measures.items[i];
        if (measure->frame - first < count ||
            (measure->compares && measure->against - first < count)) {
            planes |= 1U << measure->plane & EVERY_PLANE;
        }
    }
    return planes;
}

static bool draw_shot(draw_job *job, size_t first, size_t count, failure *why) {
    const fixture *source = job->plan->fixture;
    const planned_frame *frames = &job->plan->frames[first];
    uint32_t supersample = planned_supersample(source, frames);
    shot together = {camera_of(job, first, supersample), frames->settings,
                     .condition_count = count};
    arena lights = {0};
    for (size_t i = 0; i < count; i++) {
        uint8_t *light = arena_adopt(&lights, relight_fixture_scene(&job->built, frames[i].frame));
        together.conditions[i] = (condition){frames[i].sky, light};
        note_albedos(job, first + i);
    }
    draw_request request = {planes_wanted(job, first, count),
                            supersample,
                            &frames->frame->uniforms,
                            job->pixel,
                            &job->seen,
                            features_of_plan(job->plan)};
    visibility_free(&job->seen);
    bool ok =
        renderer_draw_frames(job->renderer, &together, &request, &job->drawn->frames[first], why);
    arena_free(&lights);
    return ok;
}

static bool read_frame(const draw_job *job, size_t frame, failure *why) {
    const fixture *source = job->plan->fixture;
    // A user's own checks were asked for. A built-in fixture can do without some.
    if (planes_wanted(job, frame, 1) && !is_built_in(source->path, FIXTURES_FOLDER)) {
        return FAIL(why, "%s: a measure reads a float plane, which an image of a frame lacks",
                    source->path);
    }
    note_albedos(job, frame);
    return read_supplied_frame(job->drawn, frame, why);
}

static size_t frames_in_shot(const fixture_plan *plan, size_t first) {
    size_t count = 1;
    while (count < MAX_CONDITIONS && first + count < plan->fixture->frames.count &&
           frames_share_shot(plan->fixture, &plan->frames[first], &plan->frames[first + count])) {
        count++;
    }
    return count;
}

// One measure's face, in one shot.
typedef struct face_search {
    const scene_sight *sight;
    const drawing *drawn;
    size_t index;
    fixture_measure measure; // in the frame that is looked at
    bool may_be_absent;
    char *cause;
} face_search;

static void search_face(void *searches, size_t which) {
    face_search *search = (face_search *)searches + which;
    search->cause =
        find_obstacle(search->sight, search->drawn, &search->measure, search->may_be_absent);
}

static void find_obstacles(scene_sight *sight, drawing *drawn, size_t first, size_t count) {
    const fixture *source = drawn->fixture;
    LIST(face_search) searches = {0};
    for (size_t i = 0; i < source->measures.count; i++) {
        fixture_measure measure = source->measures.items[i];
        // A face is often compared with its own absence.
        bool may_be_absent = measure.compares && measure.frame - first >= count;
        measure.frame = may_be_absent ? measure.against : measure.frame;
        if (measure.has_face && !measure.is_window && !drawn->obstacles[i] &&
            measure.frame - first < count) {
            project_scene(sight);
            LIST_APPEND(&searches, (face_search){sight, drawn, i, measure, may_be_absent});
        }
    }
    parallel_for(searches.count, search_face, searches.items);
    for (size_t i = 0; i < searches.count; i++) {
        const face_search *each = &searches.items[i];
        const char *frame = source->frames.items[each->measure.frame].name;
        drawn->obstacles[each->index] = arena_adopt(
            &drawn->memory, each->cause ? format_text("in %s, %s", frame, each->cause) : NULL);
        free(each->cause);
    }
    free(searches.items);
}

// Notes what the frames of one shot were meant to show and do not.
static void inspect_shot(const draw_job *job, size_t first, size_t count) {
    const fixture *source = job->plan->fixture;
    drawing *drawn = job->drawn;
    scene_sight sight = {&job->built, camera_of(job, first, 1), job->seen.solid ? &job->seen : NULL,
                         planned_supersample(source, &job->plan->frames[first])};
    find_obstacles(&sight, drawn, first, count);
    for (size_t i = first; source->world.path && i < first + count; i++) {
        drawn->shows_no_world[i] = !sees_voxels(&sight);
    }
    if (source->measures.count == 0) {
        drawn->shows_voxels |= sees_voxels(&sight);
        drawn->shows_entity |= sees_entity(&sight);
        drawn->shows_moved_object |= sees_moved_object(&sight);
    }
    scene_sight_free(&sight);
}

static void note_media(draw_job *job) {
    drawing *drawn = job->drawn;
    const fixture *source = drawn->fixture;
    drawn->media_hash = arena_adopt(&drawn->memory, hash_texture_sources(&job->sources));
    for (size_t i = 0; i < job->sources.opened.count; i++) {
        media_library *library = job->sources.opened.items[i].library;
        add_media_sources(&drawn->media, media_files_read(library));
        list_stand_ins(media_files_read(library), &drawn->stand_ins);
        media_warn_of_stand_ins(library);
        add_media_use(&drawn->media_used, media_use_so_far(library));
        list_broken_links(library, &drawn->broken_links);
        note_own_dressing(source, library, &drawn->media_used);
    }
}

static drawing start_drawing(const fixture *source) {
    size_t frames = source->frames.count;
    drawing drawn = {source};
    arena *memory = &drawn.memory;
    drawn.frames = arena_allocate(memory, frames, sizeof *drawn.frames);
    drawn.deep_frames = arena_allocate(memory, frames, sizeof *drawn.deep_frames);
    drawn.albedos = arena_allocate(memory, frames * source->materials.count, sizeof *drawn.albedos);
    drawn.shows_no_world = arena_allocate(memory, frames, sizeof *drawn.shows_no_world);
    drawn.obstacles = arena_allocate(memory, source->measures.count, sizeof *drawn.obstacles);
    return drawn;
}

static bool finish_drawing(draw_job *job, bool ok) {
    if (ok) {
        note_media(job);
    }
    if (job->renderer) {
        job->drawn->shaders_used = renderer_take_used(job->renderer);
        add_shader_sources(&job->drawn->shaders, &job->drawn->media, &job->drawn->shaders_used);
    }
    visibility_free(&job->seen);
    fixture_scene_free(&job->built);
    meshed_world_free(&job->voxels.world);
    texture_sources_free(&job->sources);
    return ok;
}

// The drawing of one scene's frames, and the building of the next scene.
typedef struct scene_turn {
    draw_job *job;
    size_t first;
    size_t end;
    bool is_drawn;
    failure *why;
    fixture_scene next;
    bool is_built;
    failure why_not_built;
} scene_turn;

static void draw_frames_of_turn(void *context) {
    scene_turn *turn = context;
    draw_job *job = turn->job;
    if (job->renderer) {
        renderer_load(job->renderer, &job->built.scene, &job->plan->fixture->shaders);
    }
    bool ok = true;
    for (size_t first = turn->first, count = 0; ok && first < turn->end; first += count) {
        count = job->renderer ? frames_in_shot(job->plan, first) : 1;
        ok = job->renderer ? draw_shot(job, first, count, turn->why)
                           : read_frame(job, first, turn->why);
        if (ok) {
            inspect_shot(job, first, count);
        }
    }
    turn->is_drawn = ok;
}

static void build_next_of_turn(void *context) {
    scene_turn *turn = context;
    turn->is_built = build_scene(turn->job, turn->end, &turn->next, &turn->why_not_built);
}

static bool may_hold_another(const scene *built) {
    return scene_vertex_count(built) + count_texels(built) <= MOST_OVERLAPPED_SIZE;
}

// Leaves the job with the next scene, if there is one.
static bool draw_and_build(draw_job *job, size_t first, size_t end, failure *why) {
    scene_turn turn = {job, first, end, .why = why, .is_built = true};
    bool has_next = end < job->plan->fixture->frames.count;
    bool overlaps = has_next && !stages_are_timed() && may_hold_another(&job->built.scene) &&
                    parallel_pair(draw_frames_of_turn, build_next_of_turn, &turn);
    if (!overlaps) {
        draw_frames_of_turn(&turn);
    }
    fixture_scene_free(&job->built);
    if (has_next && !overlaps && turn.is_drawn) {
        build_next_of_turn(&turn);
    }
    job->built = turn.next;
    if (turn.is_drawn && !turn.is_built) {
        *why = turn.why_not_built;
    }
    return turn.is_drawn && turn.is_built;
}

static bool make_drawing(frame_renderer *renderer, const char *folder, const fixture_plan *plan,
                         drawing *drawn, failure *why) {
    const fixture *source = plan->fixture;
    *drawn = start_drawing(source);
    drawn->frames_folder = folder;
    draw_job job = {renderer, plan, drawn, {source->media}};
    bool ok = build_scene(&job, 0, &job.built, why);
    for (size_t first = 0, end = 0; ok && first < source->frames.count; first = end) {
        end = end_of_scene(plan, first);
        ok = draw_and_build(&job, first, end, why);
    }
    return finish_drawing(&job, ok);
}

bool draw_fixture(frame_renderer *renderer, const fixture_plan *plan, drawing *drawn,
                  failure *why) {
    return make_drawing(renderer, NULL, plan, drawn, why);
}

static void name_hit(const draw_job *job, pixel_hit *hit) {
    const fixture *source = job->plan->fixture;
    size_t material = hit->layer - job->built.first_layer;
    hit->material =
        material < source->materials.count ? source->materials.items[material].name : NULL;
    for (size_t i = 0; i < job->built.placed.count; i++) {
        const placed_piece *piece = &job->built.placed.items[i];
        hit->object =
            hit->vertex - piece->first_vertex < piece->vertex_count ? piece->name : hit->object;
    }
}

bool inspect_pixel(frame_renderer *renderer, const fixture_plan *plan, size_t frame,
                   pixel_report *pixel, drawing *drawn, failure *why) {
    *drawn = start_drawing(plan->fixture);
    draw_job job = {renderer, plan, drawn, {plan->fixture->media}, .pixel = pixel};
    bool ok = build_scene(&job, frame, &job.built, why);
    renderer_load(renderer, &job.built.scene, &plan->fixture->shaders);
    ok = ok && draw_shot(&job, frame, 1, why);
    for (size_t i = 0; i < pixel->hits.count; i++) {
        name_hit(&job, &pixel->hits.items[i]);
    }
    return finish_drawing(&job, ok);
}

bool read_drawing(const char *folder, const fixture_plan *plan, drawing *drawn, failure *why) {
    return make_drawing(NULL, folder, plan, drawn, why);
}

void drawing_free(drawing *drawn) {
    for (size_t i = 0; drawn->frames && i < drawn->fixture->frames.count; i++) {
        frame_free(&drawn->frames[i]);
    }
    placeholder_list_free(&drawn->placeholders);
    name_table_free(&drawn->stand_ins);
    name_table_free(&drawn->broken_links);
    source_files_free(&drawn->media);
    source_files_free(&drawn->shaders);
    media_use_free(&drawn->media_used);
    shader_use_free(&drawn->shaders_used);
    arena_free(&drawn->memory);
    *drawn = (drawing){0};
}

deep_image frame_in_full(const drawing *drawn, size_t frame) {
    return (deep_image){drawn->frames[frame].image, drawn->deep_frames[frame].samples};
}

char *frame_file_name(const fixture *source, size_t frame) {
    return format_text("%s_%s.png", source->name, source->frames.items[frame].name);
}
