#include "gate/run.h"

#include "formats/exr.h"
#include "formats/json.h"
#include "gate/checks.h"
#include "gate/flaws.h"
#include "gate/frame_files.h"
#include "gate/measures.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/stages.h"

#include <stdlib.h>

typedef struct frame_jobs {
    const fixture_run *run;
    frame_work work;
    void *context;
    failure *failures; // one a frame
} frame_jobs;

typedef struct destination {
    const char *folder;
    png_effort effort;
    const verdict *found;
    output_set *files;
} destination;

static bool judge(fixture_run *run, verdict *found, failure *why) {
    enter_stage("measuring");
    for (size_t i = 0; i < found->frames.count; i++) {
        found->frames.items[i].trace = run->drawing.frames[i].trace;
    }
    find_flaws(&run->drawing, found);
    run->numbers = take_measures(&run->drawing, why);
    return run->numbers && run_checks(run->numbers, found, why);
}

bool run_fixture(frame_renderer *renderer, const fixture_plan *plan, fixture_run *run,
                 verdict *found, failure *why) {
    enter_stage(STAGE_SCENE);
    *run = (fixture_run){plan};
    *found = start_verdict(plan->fixture);
    return draw_fixture(renderer, plan, &run->drawing, why) && judge(run, found, why);
}

bool run_on_frames(const char *folder, const fixture_plan *plan, fixture_run *run, verdict *found,
                   failure *why) {
    enter_stage(STAGE_SCENE);
    *run = (fixture_run){plan};
    bool is_read = read_drawing(folder, plan, &run->drawing, why);
    // With frames listed, a report would show an earlier run's for those that are missing.
    *found = is_read ? start_verdict(plan->fixture) : (verdict){plan->fixture};
    return is_read && judge(run, found, why);
}

void run_free(fixture_run *run) {
    drawing_free(&run->drawing);
    cJSON_Delete(run->numbers);
    *run = (fixture_run){0};
}

static void run_frame_job(void *context, size_t frame) {
    const frame_jobs *jobs = context;
    if (jobs->work(jobs->run, frame, jobs->context, &jobs->failures[frame])) {
        jobs->failures[frame].status = EXIT_GOOD;
    }
}

bool for_each_frame(const fixture_run *run, frame_work work, void *context, failure *why) {
    size_t count = run->plan->fixture->frames.count;
    frame_jobs jobs = {run, work, context, allocate(count, sizeof *jobs.failures)};
    parallel_for(count, run_frame_job, &jobs);
    size_t frame = 0;
    while (frame < count && jobs.failures[frame].status == EXIT_GOOD) {
        frame++;
    }
    if (frame < count) {
        *why = jobs.failures[frame];
    }
    free(jobs.failures);
    return frame == count;
}

char *frame_path(const fixture_run *run, size_t frame, const char *folder) {
    char *file = frame_file_name(run->plan->fixture, frame);
    char *path = format_text("%s/%s", folder, file);
    free(file);
    return path;
}

static bool stage_frame(const fixture_run *run, size_t frame, void *context, failure *why) {
    const destination *to = context;
    char *path = frame_path(run, frame, to->folder);
    const skink_image *image = &run->drawing.frames[frame].image;
    const deep_frame *deep = &run->drawing.deep_frames[frame];
    // A frame that is kept needs all of its bits. One that is only looked at does not.
    bool ok = deep->file && to->effort == PNG_SMALL
                  ? stage_output(to->files, path, &frame_output, deep->file, deep->file_size, why)
                  : stage_frame_file(to->files, path, image, to->effort, to->found, frame, why);
    // An earlier run's planes are not this frame's.
    char *planes = planes_path_for(path);
    ok = ok && (run->plan->keeps_planes
                    ? stage_planes(to->files, planes, &run->drawing.frames[frame], why)
                    : remove_output(planes, &exr_output, why));
    free(planes);
    free(path);
    return ok;
}

bool write_run(const fixture_run *run, const verdict *found, const char *folder, png_effort effort,
               failure *why) {
    enter_stage("writing");
    char *numbers_path = format_text("%s/" NUMBERS_FILE, folder);
    output_set files = {0};
    bool ok =
        for_each_frame(run, stage_frame, &(destination){folder, effort, found, &files}, why) &&
        stage_copy_record(&files, folder, found, why) &&
        json_stage_file(&files, numbers_path, &numbers_output, run->numbers, why);
    free(numbers_path);
    return end_outputs(&files, ok, why);
}
