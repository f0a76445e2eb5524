#include "tools/starter/starter.h"

#include "compiler/godot/material.h"
#include "formats/json.h"
#include "support/files.h"
#include "tools/starter/ci_job.h"
#include "tools/starter/fixture_names.h"
#include "tools/starter/ignored_folders.h"
#include "tools/starter/trial.h"

enum {
    MOST_MATERIALS = 4 // that are tried for one shader
};

typedef struct starter {
    const project_survey *survey;
    const char *home;
    char *folder;
    known_fixtures known;
    trial_bench bench;
    size_t outcomes[TRIAL_PASSED + 1];
    size_t kept;
    size_t of_other_types;
} starter;

typedef struct attempt {
    proposal made;
    trial_outcome outcome;
    failure why;
} attempt;

static attempt try_material(starter *job, const found_shader *shader, const material_source *source,
                            const char *path) {
    attempt tried = {0};
    if (propose_fixture(shader->path, source, job->folder, &tried.made, &tried.why)) {
        tried.outcome = try_proposal(&job->bench, path, &tried.made, &tried.why);
    }
    return tried;
}

// The first that passes of its materials, and then of the shader alone; or else the nearest.
static attempt find_best(starter *job, const found_shader *shader, const char *path) {
    size_t count = shader->materials.count;
    count = count < MOST_MATERIALS ? count : MOST_MATERIALS;
    const material_source alone = {shader->path};
    const material_source *first = count > 0 ? shader->materials.items : &alone;
    attempt best = try_material(job, shader, first, path);
    failure of_first = best.why;
    for (size_t i = 1; best.outcome != TRIAL_PASSED && i <= count; i++) {
        attempt tried = try_material(job, shader, i < count ? &first[i] : &alone, path);
        if (tried.outcome > best.outcome) {
            add_proposal_note(&tried.made, "not with %s: %s", first->path, of_first.message);
            proposal_free(&best.made);
            best = tried;
        } else {
            proposal_free(&tried.made);
        }
    }
    return best;
}

static bool write_fixture(const attempt *best, const char *path, failure *why) {
    bool is_flawed = best->outcome == TRIAL_FLAWED;
    char *file = format_text("%s%s", path, is_flawed ? DISABLED_ENDING : "");
    output_set files = {0};
    bool ok = end_outputs(
        &files, json_stage_file(&files, file, &new_output, best->made.document, why), why);
    if (ok) {
        print_line("%s: %s", file, best->made.origin);
    }
    for (size_t i = 0; ok && i < best->made.notes.names.count; i++) {
        print_line("  %s", best->made.notes.names.items[i]);
    }
    if (ok && is_flawed) {
        print_line("  not checked, as %s: give it the \"uniforms\" that your scripts set, and drop "
                   "\"" DISABLED_ENDING "\" from its name",
                   best->why.message);
    }
    free(file);
    return ok;
}

static bool is_of_other_type(const char *path) {
    shader_files files = {0};
    failure why;
    bool is = !open_godot_material(&files, &(godot_request){path}, &why) &&
              strstr(why.message, "'other_shader_types'");
    shader_files_free(&files);
    return is;
}

static bool add_fixture(starter *job, const found_shader *shader, failure *why) {
    char *name = claim_fixture_name(&job->known, job->survey, shader);
    char *path = format_text("%s/%s.json", job->folder, name);
    attempt best = find_best(job, shader, path);
    job->outcomes[best.outcome]++;
    if (best.outcome == TRIAL_FAILED) {
        print_line("No fixture for %s:", shader->path);
        print_line("  %s", best.why.message);
    }
    bool ok = best.outcome == TRIAL_FAILED || write_fixture(&best, path, why);
    proposal_free(&best.made);
    free(path);
    free(name);
    return ok;
}

// A fixture's paths start from its folder, so that must be there.
static bool prepare_trials(starter *job, failure *why) {
    job->bench.renderer = renderer_open(NULL, NULL, why);
    return job->bench.renderer && hide_fixtures(job->home, why);
}

static bool add_fixtures(starter *job, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < job->survey->shaders.count; i++) {
        const found_shader *shader = &job->survey->shaders.items[i];
        if (names_shader(&job->known.shaders, shader)) {
            job->kept++;
        } else if (names_shader(&job->known.disabled_shaders, shader)) {
            job->outcomes[TRIAL_FLAWED]++;
        } else if (is_of_other_type(shader->path)) {
            job->of_other_types++;
        } else {
            ok = (job->bench.renderer || prepare_trials(job, why)) && add_fixture(job, shader, why);
        }
    }
    return ok;
}

static void print_counts(const starter *job) {
    const struct {
        size_t count;
        const char *what;
    } lines[] = {
        {job->outcomes[TRIAL_PASSED], "Shaders with a new fixture"},
        {job->kept, "With one already"},
        {job->outcomes[TRIAL_FLAWED], "Not checked while their fixtures are disabled"},
        {job->outcomes[TRIAL_FAILED], "Not checked until you mend them and run 'skink init' again"},
        {job->survey->embedded_count, "Not checked until you save their code as .gdshader files"},
        {job->of_other_types, "Passed over, as neither spatial nor sky"},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (i == 0 || lines[i].count > 0) {
            print_line("%s: %zu", lines[i].what, lines[i].count);
        }
    }
}

bool start_godot_gate(const char *home, const project_survey *survey, size_t *added, failure *why) {
    starter job = {survey, home, join_path(home, FIXTURES_FOLDER)};
    read_known_fixtures(home, &job.known);
    bool ok = add_fixtures(&job, why);
    if (ok) {
        print_counts(&job);
    }
    *added = job.outcomes[TRIAL_PASSED];
    size_t ready = *added + job.kept;
    if (ok && ready + job.outcomes[TRIAL_FLAWED] > 0) {
        ok = hide_fixtures(home, why) && hide_outputs(home, why) && add_ci_job(home, why);
    }
    ok = ok && (ready > 0 ||
                FAIL(why, "no spatial or sky shader of the Godot project is ready to check"));
    trial_bench_free(&job.bench);
    known_fixtures_free(&job.known);
    free(job.folder);
    return ok;
}
