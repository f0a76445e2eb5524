#include "assets/fixture_search.h"

#include "assets/fixture.h"
#include "assets/json.h"
#include "support/files.h"
#include "support/name_table.h"
#include "support/near_miss.h"
#include "support/output.h"

#include <dirent.h>
#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXTENSION ".json"

typedef struct walk {
    fixture_tree *tree;
    name_table entered; // real paths, since a link may lead round in a circle
} walk;

static bool has_json_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, EXTENSION) == 0;
}

// One that is broken or mislabelled counts, so that it fails and is not skipped.
static bool may_be_fixture(const char *path) {
    size_t size = 0;
    char *text = peek_file(path, &size, &(failure){0});
    cJSON *document = text ? cJSON_ParseWithLength(text, size) : NULL;
    const char *format = json_text_at(document, "format");
    bool may_be = !document || (format && strcasestr(format, "fixture")) ||
                  cJSON_HasObjectItem(cJSON_GetObjectItem(document, "camera"), "look_at") ||
                  cJSON_IsArray(cJSON_GetObjectItem(document, "measures"));
    cJSON_Delete(document);
    free(text);
    return may_be;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static bool enter_once(walk *state, const char *folder) {
    char *real = resolve_path(folder);
    size_t known = state->entered.names.count;
    bool is_new = name_table_add(&state->entered, real) == known;
    free(real);
    return is_new;
}

static bool is_called(const char *folder, const char *name) {
    char *real = resolve_path(folder);
    bool is = strcmp(basename(real), name) == 0;
    free(real);
    return is;
}

static bool search(walk *state, const char *folder, failure *why) {
    fixture_tree *tree = state->tree;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        return FAIL(why, "%s: %s", folder, strerror(errno));
    }
    bool holds_only_fixtures = is_called(folder, FIXTURES_FOLDER);
    path_list subfolders = {0};
    for (int i = 0; i < count; i++) {
        const char *path = arena_adopt(&tree->text, join_path(folder, entries[i]->d_name));
        if (holds_golden(path)) {
            LIST_APPEND(&tree->goldens, path);
        } else if (is_folder(path)) {
            LIST_APPEND(&subfolders, path);
        } else if (has_json_name(path) && (holds_only_fixtures || may_be_fixture(path))) {
            LIST_APPEND(&tree->fixtures, path);
        }
        free(entries[i]);
    }
    free(entries);
    bool ok = true;
    for (size_t i = 0; ok && i < subfolders.count; i++) {
        ok = !enter_once(state, subfolders.items[i]) || search(state, subfolders.items[i], why);
    }
    free(subfolders.items);
    return ok;
}

bool search_for_fixtures(const char *folder, fixture_tree *tree, failure *why) {
    walk state = {tree};
    enter_once(&state, folder);
    bool ok = search(&state, folder, why);
    name_table_free(&state.entered);
    return ok;
}

void fixture_tree_free(fixture_tree *tree) {
    free(tree->fixtures.items);
    free(tree->goldens.items);
    arena_free(&tree->text);
    *tree = (fixture_tree){0};
}

// Unlike may_be_fixture(), it wants proof: many a project has a `fixtures` for something else.
static bool states_fixture_format(const char *path) {
    size_t size = 0;
    char *text = is_file(path) ? peek_file(path, &size, &(failure){0}) : NULL;
    bool states = text && strstr(text, "\"" FIXTURE_FORMAT "\"");
    free(text);
    return states;
}

static bool holds_fixtures(const char *folder) {
    fixture_tree tree = {0};
    search_for_fixtures(folder, &tree, &(failure){0});
    bool holds = false;
    for (size_t i = 0; !holds && i < tree.fixtures.count; i++) {
        holds = states_fixture_format(tree.fixtures.items[i]);
    }
    fixture_tree_free(&tree);
    return holds;
}

// `place` is made of dots and slashes, and so holds no pattern.
static bool any_match(const char *place, const char *pattern, bool (*test)(const char *path)) {
    char *whole = join_path(place, pattern);
    glob_t matches = {0};
    bool any = false;
    glob(whole, GLOB_NOSORT, NULL, &matches);
    for (size_t i = 0; !any && i < matches.gl_pathc; i++) {
        any = test(matches.gl_pathv[i]);
    }
    globfree(&matches);
    free(whole);
    return any;
}

bool has_goldens(const char *place) {
    return any_match(place, GOLDENS_FOLDER "/*", holds_golden);
}

static char *fixtures_of_project_at(const char *place) {
    char *folder = join_path(place, FIXTURES_FOLDER);
    if (is_folder(folder) && (has_goldens(place) || holds_fixtures(folder))) {
        return folder;
    }
    free(folder);
    char *over = fixtures_folder_over(place);
    bool is_loose = !over && (has_goldens(place) || strcmp(place, ".") == 0) &&
                    any_match(place, "*" EXTENSION, states_fixture_format);
    free(over);
    return is_loose ? format_text("%s", place) : NULL;
}

char *find_project_fixtures(void) {
    char *place = format_text(".");
    char *found = NULL;
    while (!(found = fixtures_of_project_at(place))) {
        char *above = join_path(place, "..");
        bool is_top = !is_folder(above) || is_same_file(above, place);
        free(place);
        place = above;
        if (is_top) {
            break;
        }
    }
    free(place);
    return found;
}

char *fixture_name_of(const char *path) {
    const char *name = basename(path);
    const char *dot = strrchr(name, '.');
    bool has_extension = dot && dot > name + strspn(name, ".");
    return or_exit(strndup(name, has_extension ? (size_t)(dot - name) : SIZE_MAX));
}

// Leaves `*found` NULL if the folder has no fixture of that name.
static bool find_in_folder(const char *folder, const char *name, char **found, near_miss *meant,
                           failure *why) {
    fixture_tree tree = {0};
    bool ok = !is_folder(folder) || search_for_fixtures(folder, &tree, why);
    for (size_t i = 0; ok && i < tree.fixtures.count; i++) {
        const char *path = tree.fixtures.items[i];
        const char *own = arena_adopt(&tree.text, fixture_name_of(path));
        consider_name(meant, name, own);
        if (strcmp(own, name) == 0) {
            ok = !*found || FAIL(why, "'%s' could be %s or %s", name, *found, path);
            *found = *found ? *found : format_text("%s", path);
        }
    }
    fixture_tree_free(&tree);
    return ok;
}

static char *find_named_fixture(const char *name, failure *why) {
    char *project = find_project_fixtures();
    char *built_in = built_in_path(FIXTURES_FOLDER);
    char *beside = format_text("%s" EXTENSION, name);
    char *found = NULL;
    near_miss meant = {0};
    bool ok = !project || find_in_folder(project, name, &found, &meant, why);
    if (!found && (states_fixture_format(beside) || holds_fixtures(name))) {
        found = format_text("%s", states_fixture_format(beside) ? beside : name);
    }
    ok = ok && (found || find_in_folder(built_in, name, &found, &meant, why));
    if (ok && !found && access(name, F_OK) == 0) {
        found = format_text("%s", name);
    }
    ok = ok && (found || FAIL(why, "%s%s%sno built-in fixture is called '%s': see %s%s",
                              project ? "no fixture in " : "", project ? project : "",
                              project ? " and " : "", name, built_in, meant.hint));
    free(beside);
    free(built_in);
    free(project);
    if (!ok) {
        free(found);
    }
    return ok ? found : NULL;
}

char *find_fixture(const char *name_or_path, failure *why) {
    return strpbrk(name_or_path, "/.") ? format_text("%s", name_or_path)
                                       : find_named_fixture(name_or_path, why);
}

char *fixtures_folder_over(const char *folder) {
    char *path = resolve_path(folder);
    for (char *slash; (slash = strrchr(path, '/')); *slash = '\0') {
        if (strcmp(slash + 1, FIXTURES_FOLDER) == 0) {
            return path;
        }
    }
    free(path);
    return NULL;
}

char *find_project_texture(const char *fixture_path, const char *name) {
    arena text = {0};
    const char *folder = arena_adopt(&text, folder_of_file(fixture_path));
    const char *over = arena_adopt(&text, fixtures_folder_over(folder));
    const char *project = over ? arena_adopt(&text, folder_of_file(over)) : folder;
    const char *path = arena_adopt(&text, join_path(folder, name));
    media_folder textures = {0};
    if (!is_file(path)) {
        media_folder_open(arena_adopt(&text, join_path(project, "textures")), &textures,
                          &(failure){0});
        const media_file *file = media_folder_find(&textures, name);
        path = file ? file->path : NULL;
    }
    char *found = path ? format_text("%s", path) : NULL;
    media_folder_close(&textures);
    arena_free(&text);
    return found;
}
