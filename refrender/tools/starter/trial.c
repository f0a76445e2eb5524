#include "tools/starter/trial.h"

#include "gate/measures.h"
#include "tools/preview/shader_scene.h"

typedef struct trial {
    fixture source;
    fixture_plan plan;
    drawing drawn;
} trial;

static void trial_free(trial *run) {
    drawing_free(&run->drawn);
    plan_free(&run->plan);
    fixture_free(&run->source);
    *run = (trial){0};
}

static bool draw(frame_renderer *renderer, const cJSON *document, const char *path, trial *run,
                 failure *why) {
    return fixture_from_json(document, path, measure_kinds, &run->source, why) &&
           plan_fixture(&run->source, &(setting_choices){0}, &run->plan, why) &&
           draw_fixture(renderer, &run->plan, &run->drawn, why);
}

// Godot keeps a value after its uniform's type has changed, and makes what it can of it.
static bool drop_refused_uniform(proposal *tried, const failure *why) {
    cJSON *uniforms = cJSON_GetObjectItem(tried->document, "uniforms");
    for (cJSON *value = uniforms->child; value; value = value->next) {
        char *named = format_text("the uniform '%s'", value->string);
        bool is_refused = strstr(why->message, named) != NULL;
        free(named);
        if (is_refused) {
            add_proposal_note(tried, "a value is left out: %s", why->message);
            cJSON_Delete(cJSON_DetachItemViaPointer(uniforms, value));
            return true;
        }
    }
    return false;
}

// Only compiling shows all that a shader never reads.
static void drop_unread_uniforms(proposal *tried, const shader_use *use) {
    cJSON *uniforms = cJSON_GetObjectItem(tried->document, "uniforms");
    for (cJSON *value = uniforms->child, *next = NULL; value; value = next) {
        next = value->next;
        if (!has_name(&use->uniforms, value->string)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(uniforms, value));
        }
    }
}

static void draw_backdrop(trial_bench *bench, const proposal *tried, const char *path) {
    cJSON *document = cJSON_Duplicate(tried->document, true);
    remove_shader_from_scene(document);
    trial run = {0};
    if (draw(bench->renderer, document, path, &run, &(failure){0})) {
        bench->backdrop = run.drawn.frames->image;
        run.drawn.frames->image = (skink_image){0};
    }
    trial_free(&run);
    cJSON_Delete(document);
}

// A golden of nothing would pass whatever became of the shader.
static bool check_frame(const drawn_frame *frame, const skink_image *backdrop, failure *why) {
    size_t size = (size_t)backdrop->width * backdrop->height * SKINK_PIXEL_BYTES;
    return (frame->not_finite.count == 0 || FAIL(why, "it gives NaN or infinity")) &&
           (!backdrop->rgba || memcmp(backdrop->rgba, frame->image.rgba, size) != 0 ||
            FAIL(why, "it shows nothing"));
}

trial_outcome try_proposal(trial_bench *bench, const char *path, proposal *tried, failure *why) {
    if (!tried->is_sky && !bench->backdrop.rgba) {
        draw_backdrop(bench, tried, path);
    }
    trial run = {0};
    bool is_drawn = false;
    do {
        trial_free(&run);
        is_drawn = draw(bench->renderer, tried->document, path, &run, why);
    } while (!is_drawn && drop_refused_uniform(tried, why));
    trial_outcome outcome = TRIAL_FAILED;
    if (is_drawn) {
        drop_unread_uniforms(tried, &run.drawn.shaders_used);
        const skink_image *backdrop = tried->is_sky ? &(skink_image){0} : &bench->backdrop;
        outcome = check_frame(run.drawn.frames, backdrop, why) ? TRIAL_PASSED : TRIAL_FLAWED;
    }
    trial_free(&run);
    return outcome;
}

void trial_bench_free(trial_bench *bench) {
    skink_image_free(NULL, &bench->backdrop);
    renderer_close(bench->renderer);
}
