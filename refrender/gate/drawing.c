#include "gate/drawing.h"

#include "assets/image_file.h"
#include "scene/fixture_scene.h"

#include <stdlib.h>

typedef struct draw_job {
    renderer *drawer;
    const char *folder; // of the frames, where there is no renderer
    const fixture_plan *plan;
    drawing *drawn;
    texture_sources sources;
    fixture_scene built;
} draw_job;

static bool load_scene(draw_job *job, const planned_frame *frame, failure *why) {
    fixture_scene_free(&job->built);
    return build_fixture_scene(job->plan->fixture, frame, &job->sources, &job->built, why) &&
           (!job->drawer || renderer_load(job->drawer, &job->built.scene, why));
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

static bool draw_shot(const draw_job *job, size_t first, size_t count, failure *why) {
    const fixture *source = job->plan->fixture;
    const planned_frame *frames = &job->plan->frames[first];
    shot together = {place_camera(&frames->frame->camera, job->built.scene.origin, source->width,
                                  source->height),
                     frames->settings, .condition_count = count};
    arena lights = {0};
    for (size_t i = 0; i < count; i++) {
        uint8_t *light = arena_adopt(&lights, relight_fixture_scene(&job->built, frames[i].frame));
        together.conditions[i] = (condition){frames[i].sky, light};
        note_albedos(job, first + i);
    }
    bool ok = renderer_draw(job->drawer, &together, &job->drawn->images[first], why);
    arena_free(&lights);
    return ok;
}

static bool read_frame(const draw_job *job, size_t frame, failure *why) {
    const fixture *source = job->plan->fixture;
    skink_image *image = &job->drawn->images[frame];
    note_albedos(job, frame);
    char *file = frame_file_name(source, frame);
    char *path = format_text("%s/%s", job->folder, file);
    bool ok = image_read_file(path, IMAGE_AS_DATA, image, why) &&
              ((image->width == source->width && image->height == source->height) ||
               FAIL(why, "%s: it is %ux%u, and the fixture's size is %ux%u", path, image->width,
                    image->height, source->width, source->height));
    free(path);
    free(file);
    return ok;
}

static size_t frames_in_shot(const fixture_plan *plan, size_t first) {
    size_t count = 1;
    while (count < MAX_CONDITIONS && first + count < plan->fixture->frames.count &&
           frames_share_shot(plan->fixture, &plan->frames[first], &plan->frames[first + count])) {
        count++;
    }
    return count;
}

static bool make_drawing(renderer *drawer, const char *folder, const fixture_plan *plan,
                         drawing *drawn, failure *why) {
    const fixture *source = plan->fixture;
    size_t total = source->frames.count;
    *drawn = (drawing){source, allocate(total, sizeof *drawn->images),
                       allocate(total * source->materials.count, sizeof *drawn->albedos)};
    draw_job job = {drawer, folder, plan, drawn, {source->media}};
    bool ok = true;
    for (size_t first = 0, count = 0; ok && first < total; first += count) {
        const planned_frame *frame = &plan->frames[first];
        count = drawer ? frames_in_shot(plan, first) : 1;
        bool has_scene = first > 0 && frames_share_scene(source, frame - 1, frame);
        ok = (has_scene || load_scene(&job, frame, why)) &&
             (drawer ? draw_shot(&job, first, count, why) : read_frame(&job, first, why));
    }
    if (ok && job.sources.opened.count > 0) { // every size reads the same files
        media_warn_of_gaps(job.sources.opened.items[0].library);
    }
    drawn->media_hash = hash_texture_sources(&job.sources);
    fixture_scene_free(&job.built);
    texture_sources_free(&job.sources);
    return ok;
}

bool draw_fixture(renderer *drawer, const fixture_plan *plan, drawing *drawn, failure *why) {
    return make_drawing(drawer, NULL, plan, drawn, why);
}

bool read_drawing(const char *folder, const fixture_plan *plan, drawing *drawn, failure *why) {
    return make_drawing(NULL, folder, plan, drawn, why);
}

void drawing_free(drawing *drawn) {
    for (size_t i = 0; drawn->images && i < drawn->fixture->frames.count; i++) {
        skink_image_free(NULL, &drawn->images[i]);
    }
    free(drawn->images);
    free(drawn->albedos);
    free(drawn->media_hash);
    *drawn = (drawing){0};
}

char *frame_file_name(const fixture *source, size_t frame) {
    return format_text("%s_%s.png", source->name, source->frames.items[frame].name);
}
