#include "cli/fixture_list.h"

#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/unused_inputs.h"
#include "gate/measures.h"
#include "support/files.h"
#include "support/parallel.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool add_folder(const char *folder, bool is_project, fixture_list *list, failure *why) {
    fixture_tree tree = {0};
    bool ok = (is_project ? search_project : search_for_fixtures)(folder, &tree, why) &&
              (tree.fixtures.count > 0 || FAIL(why, "%s holds no fixtures", folder));
    for (size_t i = 0; ok && i < tree.fixtures.count; i++) {
        char *path = format_text("%s", tree.fixtures.items[i]);
        LIST_APPEND(&list->paths, arena_adopt(&list->memory, path));
    }
    LIST_APPEND(&list->folders, folder);
    fixture_tree_free(&tree);
    return ok;
}

// The built-in fixtures must not pass for a project that is nearby, or of which a part is left.
static bool add_built_in(const arguments *args, fixture_list *list, failure *why) {
    if (!flag_value(args, "golden") && has_goldens(".")) {
        return FAIL(why, "there are goldens in " GOLDENS_FOLDER " but no " FIXTURES_FOLDER
                         ": name the fixtures, or give --golden for the built-in ones");
    }
    const char *built_in = arena_adopt(&list->memory, built_in_path(FIXTURES_FOLDER));
    bool is_repository = access(".git", F_OK) == 0;
    const char *below =
        is_repository ? arena_adopt(&list->memory, list_projects_below(NULL)) : NULL;
    if (below) {
        return FAIL(why, "there is no project here: name its fixtures, as in %s, or Skink's, %s",
                    below, built_in);
    }
    list->is_by_default = true;
    return add_folder(built_in, false, list, why);
}

// Such as `fixture` beside `fixtures`, which a check of the project would pass over.
static bool check_no_stray_folder(const char *fixtures, failure *why) {
    char *stray = find_stray_fixtures(fixtures);
    bool ok = !stray || FAIL(why, "%s has fixtures, which would go unchecked; did you mean '%s'?",
                             stray, FIXTURES_FOLDER);
    free(stray);
    return ok;
}

// A built-in fixture must not pass for one of the project's that has been renamed.
static bool check_not_displaced(const arguments *args, const fixture_index *index, const char *name,
                                const char *path, failure *why) {
    if (!index->project || strcmp(name, path) == 0 || !is_built_in(path, FIXTURES_FOLDER) ||
        is_same_file(index->project, index->built_in)) {
        return true;
    }
    char *own = find_project_namesake(index, name, !flag_value(args, "golden"));
    bool ok = !own || FAIL(why, "the project has %s, but no fixture '%s'; Skink's own is %s", own,
                           name, path);
    free(own);
    return ok;
}

static bool add_all(const arguments *args, fixture_list *list, failure *why) {
    const char *folder = arena_adopt(&list->memory, find_project_fixtures());
    folder = !folder && is_folder(FIXTURES_FOLDER) ? FIXTURES_FOLDER : folder;
    return folder ? check_no_stray_folder(folder, why) && add_folder(folder, true, list, why)
                  : add_built_in(args, list, why);
}

bool find_fixture_paths(const arguments *args, fixture_list *list, failure *why) {
    fixture_index index = {0};
    bool ok = args->operand_count > 0 || add_all(args, list, why);
    for (size_t i = 0; ok && i < args->operand_count; i++) {
        const char *path =
            arena_adopt(&list->memory, look_up_fixture(&index, args->operands[i], why));
        if (path && !is_folder(path)) {
            LIST_APPEND(&list->paths, path);
            ok = check_not_displaced(args, &index, args->operands[i], path, why);
        } else {
            ok = path && add_folder(path, false, list, why);
        }
    }
    fixture_index_free(&index);
    return ok;
}

static bool has_own_name(const fixture *fixtures, size_t index, failure *why) {
    for (size_t i = 0; i < index; i++) {
        if (strcmp(fixtures[i].name, fixtures[index].name) == 0) {
            return FAIL(why, "%s and %s would share the folder '%s'", fixtures[i].path,
                        fixtures[index].path, fixtures[i].name);
        }
    }
    return true;
}

// A fixture that could not be read might have used the choice, and fails the run anyway.
static bool is_choice_kept(const fixture_list *list, const tier *chosen, size_t setting) {
    bool is_kept = false;
    for (size_t i = 0; !is_kept && i < list->count; i++) {
        is_kept = list->failures[i].status != EXIT_GOOD ||
                  (chosen ? plan_keeps_tier(&list->plans[i], chosen)
                          : plan_keeps_setting(&list->plans[i], setting));
    }
    return is_kept;
}

static bool check_choices_kept(const fixture_list *list, const setting_choices *choices,
                               failure *why) {
    for (size_t i = 0; i < choices->changes.count; i++) {
        size_t setting = choices->changes.items[i].index;
        if (!is_choice_kept(list, NULL, setting)) {
            return FAIL(why, "--set %s would go unused: every frame sets its own",
                        setting_name(setting));
        }
    }
    return !choices->tier || is_choice_kept(list, choices->tier, 0) ||
           FAIL(why, "--tier would go unused: every frame names its own");
}

// What a command without operands has taken, and left.
static void explain_default(const fixture_list *list) {
    const char *own = list->folders.items[0];
    char *others = strcmp(own, FIXTURES_FOLDER) == 0 ? list_projects_below(own) : NULL;
    if (list->is_by_default) {
        say("there is no project here, so these are Skink's built-in fixtures");
    } else if (others) {
        say("other projects lie below, and are left out unless they are named: %s", others);
    }
    free(others);
}

bool check_has_frames(const arguments *args, const fixture *source, failure *why) {
    return !source->is_frames_only || flag_value(args, "frames") ||
           FAIL(why,
                "%s: it has no camera or scene, so it serves only to check another renderer's "
                "frames, with --frames DIR",
                source->path);
}

typedef struct reading {
    const arguments *args;
    const setting_choices *choices;
    fixture_list *list;
} reading;

static void read_one(void *context, size_t index) {
    const reading *job = context;
    fixture_list *list = job->list;
    fixture *source = &list->fixtures[index];
    failure own;
    if (!fixture_read(list->paths.items[index], measure_kinds, source, &own) ||
        !check_has_frames(job->args, source, &own) ||
        !read_media_flags(job->args, &source->media, &source->memory, &own) ||
        !plan_fixture(source, job->choices, &list->plans[index], &own)) {
        list->failures[index] = own;
    }
    list->plans[index].keeps_planes = flag_value(job->args, "planes") != NULL;
}

bool read_each_fixture(const arguments *args, fixture_list *list, failure *why) {
    *list = (fixture_list){0};
    setting_choices choices;
    bool ok = read_setting_flags(args, &choices, why) && find_fixture_paths(args, list, why);
    if (ok && args->operand_count == 0) {
        explain_default(list);
    }
    list->count = list->paths.count;
    list->fixtures = arena_allocate(&list->memory, list->count, sizeof *list->fixtures);
    list->plans = arena_allocate(&list->memory, list->count, sizeof *list->plans);
    list->failures = arena_allocate(&list->memory, list->count, sizeof *list->failures);
    parallel_for(ok ? list->count : 0, read_one, &(reading){args, &choices, list});
    for (size_t i = 0; ok && i < list->count; i++) {
        ok = has_own_name(list->fixtures, i, why);
    }
    ok = ok && (flag_value(args, ALLOW_UNUSED) || check_choices_kept(list, &choices, why));
    free(choices.changes.items);
    return ok;
}

bool fixture_is_read(const fixture_list *list, size_t index, failure *why) {
    if (list->failures[index].status == EXIT_GOOD) {
        return true;
    }
    *why = list->failures[index];
    return false;
}

bool read_fixture_list(const arguments *args, fixture_list *list, failure *why) {
    bool ok = read_each_fixture(args, list, why);
    for (size_t i = 0; ok && i < list->count; i++) {
        ok = fixture_is_read(list, i, why);
    }
    return ok;
}

void fixture_list_free(fixture_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        plan_free(&list->plans[i]);
        fixture_free(&list->fixtures[i]);
    }
    free(list->paths.items);
    free(list->folders.items);
    arena_free(&list->memory);
    *list = (fixture_list){0};
}
