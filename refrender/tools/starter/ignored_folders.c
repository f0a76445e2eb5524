#include "tools/starter/ignored_folders.h"

#include "fixture/fixture_search.h"
#include "gate/run.h"
#include "support/files.h"
#include "support/output.h"
#include "tools/starter/survey.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define RESULTS_FOLDER "out"
#define GIT_RULES "*\n!.gitignore\n!" GODOT_IGNORE_FILE "\n"

// What Skink writes directly into these folders, besides a folder for each fixture.
#define OWN_FILES                                                                                  \
    "@(result.json|drawn.@(json|html)|junit.xml|report.@(html|files)|summary.md|"                  \
    "*_preview.png?(.import)|*.json.disabled)"

static bool is_skinks(const char *path) {
    char *numbers = join_path(path, NUMBERS_FILE);
    char *text = is_file(path) ? peek_file(path, &(size_t){0}, &(failure){0}) : NULL;
    bool is = fnmatch(OWN_FILES, basename(path), FNM_EXTMATCH) == 0 || is_file(numbers) ||
              (text && strstr(text, "\"" FIXTURE_FORMAT "\""));
    free(text);
    free(numbers);
    return is;
}

// Hiding a folder that the game loads from would break the game.
static bool check_holds_no_assets(const char *folder, failure *why) {
    arena names = {0};
    list_folder(folder, &names, &(failure){0});
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = join_path(folder, names.items[i]);
        ok = is_skinks(path) || FAIL(why,
                                     "%s may be the game's own, so its folder is not hidden from "
                                     "Godot. Put an empty " GODOT_IGNORE_FILE
                                     " there, or keep the gate elsewhere: skink init gate",
                                     path);
        free(path);
    }
    arena_free(&names);
    return ok;
}

static bool add_file(const char *folder, const char *name, const char *text, failure *why) {
    char *path = join_path(folder, name);
    bool ok = is_file(path) || write_output(path, &new_output, text, strlen(text), why);
    free(path);
    return ok;
}

static bool hide(const char *home, const char *name, bool is_needed, failure *why) {
    char *folder = join_path(home, name);
    char *mark = join_path(folder, GODOT_IGNORE_FILE);
    bool ok = true;
    if (!is_file(mark) && check_holds_no_assets(folder, why)) {
        ok = add_file(folder, GODOT_IGNORE_FILE, "", why) &&
             (strcmp(name, RESULTS_FOLDER) != 0 || add_file(folder, ".gitignore", GIT_RULES, why));
    } else if (!is_file(mark)) {
        ok = !is_needed;
        if (ok) {
            say("warning: %s", why->message);
        }
    }
    free(mark);
    free(folder);
    return ok;
}

bool hide_fixtures(const char *home, failure *why) {
    return hide(home, FIXTURES_FOLDER, true, why);
}

bool hide_outputs(const char *home, failure *why) {
    return hide(home, GOLDENS_FOLDER, false, why) && hide(home, RESULTS_FOLDER, false, why);
}
