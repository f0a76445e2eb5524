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

// Unlike may_be_fixture(), it wants proof: many a project has a `fixtures` for something else.
static bool states_fixture_format(const char *path) {
    size_t size = 0;
    char *text = is_file(path) ? peek_file(path, &size, &(failure){0}) : NULL;
    bool states = text && strstr(text, "\"" FIXTURE_FORMAT "\"");
    free(text);
    return states;
}

// How readily a folder's JSON files are taken for fixtures.
typedef enum presumption {
    PRESUME_NOTHING,
    PRESUME_IF_EMPTY, // under `fixtures`. Elsewhere an empty one may be where the output is going
    PRESUME_ALL,      // directly in it
} presumption;

static bool has_fixture_keys(const cJSON *document, const char *text) {
    return strstr(text, "\"" FIXTURE_FORMAT "\"") ||
           cJSON_IsArray(cJSON_GetObjectItem(document, "measures")) ||
           (cJSON_IsArray(cJSON_GetObjectItem(document, "size")) && strstr(text, "\"look_at\""));
}

// One that is broken or mislabelled counts, so that it fails and is not skipped. Skink's other
// documents never do.
static bool may_be_fixture(const char *path, presumption presumed) {
    size_t size = 0;
    char *text = peek_file(path, &size, &(failure){0});
    cJSON *document = text ? cJSON_ParseWithLength(text, size) : NULL;
    const char *format = json_text_at(document, "format");
    bool is_result = format && strcmp(format, RESULT_FORMAT) == 0;
    bool may_be = document ? !is_result && (presumed == PRESUME_ALL ||
                                            (format && strcasestr(format, "fixture")) ||
                                            has_fixture_keys(document, text))
                           : !text || size > 0 || presumed != PRESUME_NOTHING;
    cJSON_Delete(document);
    free(text);
    return may_be;
}

static bool is_golden(const char *folder) {
    char *manifest = join_path(folder, GOLDEN_MANIFEST);
    bool is = holds_golden(folder) && !states_fixture_format(manifest);
    free(manifest);
    return is;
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

static presumption presumption_in(const char *folder) {
    char *over = fixtures_folder_over(folder);
    presumption presumed = !over                        ? PRESUME_NOTHING
                           : is_same_file(over, folder) ? PRESUME_ALL
                                                        : PRESUME_IF_EMPTY;
    free(over);
    return presumed;
}

static bool sort_entry(const char *path, presumption presumed, fixture_tree *tree,
                       path_list *subfolders, failure *why) {
    if (is_golden(path)) {
        LIST_APPEND(&tree->goldens, path);
    } else if (is_folder(path)) {
        LIST_APPEND(subfolders, path);
    } else if (has_json_name(path) && may_be_fixture(path, presumed)) {
        LIST_APPEND(&tree->fixtures, path);
    } else if (presumed != PRESUME_NOTHING && !strchr(basename(path), '.') &&
               access(path, F_OK) != 0) {
        return FAIL(why, "%s may be a folder of fixtures, but: %s", path, strerror(errno));
    }
    return true;
}

static bool search(walk *state, const char *folder, failure *why) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        return FAIL(why, "%s: %s", folder, strerror(errno));
    }
    presumption presumed = presumption_in(folder);
    path_list subfolders = {0};
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *path = arena_adopt(&state->tree->text, join_path(folder, entries[i]->d_name));
        ok = sort_entry(path, presumed, state->tree, &subfolders, why) && ok;
        free(entries[i]);
    }
    free(entries);
    for (size_t i = 0; i < subfolders.count; i++) {
        ok = (!enter_once(state, subfolders.items[i]) || search(state, subfolders.items[i], why)) &&
             ok;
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

// Adds the matches that pass the test, and returns whether there are any. `place` is made of dots
// and slashes, and so holds no pattern. `found` may be NULL.
static bool find_matches(const char *place, const char *pattern, bool (*test)(const char *path),
                         fixture_tree *found) {
    char *whole = join_path(place, pattern);
    glob_t matches = {0};
    bool any = false;
    glob(whole, GLOB_BRACE, NULL, &matches);
    for (size_t i = 0; (found || !any) && i < matches.gl_pathc; i++) {
        bool passes = test(matches.gl_pathv[i]);
        if (passes && found) {
            LIST_APPEND(&found->fixtures,
                        arena_adopt(&found->text, format_text("%s", matches.gl_pathv[i])));
        }
        any |= passes;
    }
    globfree(&matches);
    free(whole);
    return any;
}

bool has_goldens(const char *place) {
    return find_matches(place, GOLDENS_FOLDER "/*", holds_golden, NULL);
}

static char *fixtures_of_project_at(const char *place) {
    char *folder = join_path(place, FIXTURES_FOLDER);
    if (is_folder(folder) && (has_goldens(place) || holds_fixtures(folder))) {
        return folder;
    }
    free(folder);
    char *over = fixtures_folder_over(place);
    bool is_loose = (has_goldens(place) || (!over && strcmp(place, ".") == 0)) &&
                    find_matches(place, "*" EXTENSION, states_fixture_format, NULL);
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

bool search_project(const char *fixtures, fixture_tree *tree, failure *why) {
    if (strcmp(basename(fixtures), FIXTURES_FOLDER) == 0) {
        find_matches(arena_adopt(&tree->text, folder_of_file(fixtures)), "*" EXTENSION,
                     states_fixture_format, tree);
    }
    return search_for_fixtures(fixtures, tree, why);
}

static bool is_users_project(const char *folder) {
    char *built_in = built_in_path(".");
    bool is = !lies_within(folder, built_in) &&
              (strcmp(basename(folder), FIXTURES_FOLDER) == 0 || has_goldens(folder)) &&
              holds_fixtures(folder);
    free(built_in);
    return is;
}

char *find_project_below(void) {
    fixture_tree found = {0};
    find_matches(".", "{{*,*/*,*/*/*}/" FIXTURES_FOLDER ",*/,*/*/,*/*/*/}", is_users_project,
                 &found);
    char *first = found.fixtures.count > 0 ? format_text("%s", found.fixtures.items[0]) : NULL;
    fixture_tree_free(&found);
    return first;
}

char *fixture_name_of(const char *path) {
    const char *name = basename(path);
    const char *dot = strrchr(name, '.');
    bool has_extension = dot && dot > name + strspn(name, ".");
    return or_exit(strndup(name, has_extension ? (size_t)(dot - name) : SIZE_MAX));
}

// Leaves `*found` NULL if the tree has no fixture of that name.
static bool find_in_tree(const fixture_tree *tree, const char *name, char **found, near_miss *meant,
                         failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < tree->fixtures.count; i++) {
        const char *path = tree->fixtures.items[i];
        char *own = fixture_name_of(path);
        consider_name(meant, name, own);
        if (strcmp(own, name) == 0) {
            ok = !*found || FAIL(why, "'%s' could be %s or %s", name, *found, path);
            *found = *found ? *found : format_text("%s", path);
        }
        free(own);
    }
    return ok;
}

// NAME.json or the folder NAME, here or among the project's fixtures.
static char *find_nearby(const char *name, const char *project) {
    arena text = {0};
    const char *file = arena_adopt(&text, format_text("%s" EXTENSION, name));
    const char *folder = arena_adopt(&text, join_path(project ? project : ".", name));
    const char *path = states_fixture_format(file) ? file
                       : holds_fixtures(name)      ? name
                       : holds_fixtures(folder)    ? folder
                                                   : NULL;
    char *found = path ? format_text("%s", path) : NULL;
    arena_free(&text);
    return found;
}

static bool fill_index(fixture_index *index, failure *why) {
    index->project = find_project_fixtures();
    index->built_in = built_in_path(FIXTURES_FOLDER);
    return (!index->project || search_project(index->project, &index->own, why)) &&
           (!is_folder(index->built_in) ||
            search_for_fixtures(index->built_in, &index->shipped, why));
}

void fixture_index_free(fixture_index *index) {
    free(index->project);
    free(index->built_in);
    fixture_tree_free(&index->own);
    fixture_tree_free(&index->shipped);
}

static char *find_named_fixture(const fixture_index *index, const char *name, failure *why) {
    const char *project = index->project;
    char *found = NULL;
    near_miss meant = {0};
    bool ok = find_in_tree(&index->own, name, &found, &meant, why);
    found = found ? found : find_nearby(name, project);
    ok = ok && (found || find_in_tree(&index->shipped, name, &found, &meant, why));
    if (ok && !found && access(name, F_OK) == 0) {
        found = format_text("%s", name);
    }
    ok = ok && (found || FAIL(why, "%s%s%sno built-in fixture is called '%s': see %s%s",
                              project ? "no fixture in " : "", project ? project : "",
                              project ? " and " : "", name, index->built_in, meant.hint));
    if (!ok) {
        free(found);
    }
    return ok ? found : NULL;
}

char *look_up_fixture(fixture_index *index, const char *name_or_path, failure *why) {
    if (strchr(name_or_path, '/') || has_json_name(name_or_path) ||
        (strchr(name_or_path, '.') && access(name_or_path, F_OK) == 0)) {
        return format_text("%s", name_or_path);
    }
    return index->built_in || fill_index(index, why) ? find_named_fixture(index, name_or_path, why)
                                                     : NULL;
}

char *find_fixture(const char *name_or_path, failure *why) {
    fixture_index index = {0};
    char *path = look_up_fixture(&index, name_or_path, why);
    fixture_index_free(&index);
    return path;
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
