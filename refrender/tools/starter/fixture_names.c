#include "tools/starter/fixture_names.h"

#include "fixture/fixture.h"
#include "formats/json.h"
#include "support/files.h"

#include <ctype.h>

enum {
    MOST_FOLDERS = 3, // in a name; after that it takes a number
    FIRST_NON_ASCII = 0x80,
};

// Gives whether it was free.
static bool take_name(known_fixtures *known, const char *name) {
    char *lower = format_text("%s", name);
    for (char *c = lower; *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    size_t count = known->names.names.count;
    bool is_new = name_table_add(&known->names, lower) == count;
    free(lower);
    return is_new;
}

static void note_shader(name_table *shaders, const char *folder, const char *named) {
    if (named) {
        char *path = join_path(*named == '/' ? "." : folder, named);
        name_table_add(shaders, path);
        free(path);
    }
}

static void note_shaders(name_table *shaders, const char *path) {
    cJSON *document = read_fixture_document(path, &(failure){0});
    char *folder = folder_of_file(path);
    note_shader(shaders, folder, json_text_at(document, "shaders"));
    const cJSON *material = NULL;
    cJSON_ArrayForEach (material, cJSON_GetObjectItem(document, "materials")) {
        note_shader(shaders, folder, json_text_at(material, "shader"));
    }
    free(folder);
    cJSON_Delete(document);
}

// Any file there has its name, whatever it holds.
static void note_folder(known_fixtures *known, const char *folder) {
    arena names = {0};
    list_folder(folder, &names, &(failure){0});
    for (size_t i = 0; i < names.count; i++) {
        char *name = names.items[i];
        char *path = join_path(folder, name);
        if (strstr(name, DISABLED_ENDING)) {
            note_shaders(&known->disabled_shaders, path);
        }
        free(path);
        *strchrnul(name, '.') = '\0';
        take_name(known, name);
    }
    arena_free(&names);
}

void read_known_fixtures(const char *home, known_fixtures *known) {
    fixture_tree tree = {0};
    const char *folder = arena_adopt(&tree.text, join_path(home, FIXTURES_FOLDER));
    search_project(folder, &tree, &(failure){0});
    for (size_t i = 0; i < tree.fixtures.count; i++) {
        take_name(known, arena_adopt(&tree.text, fixture_name_of(tree.fixtures.items[i])));
        note_shaders(&known->shaders, tree.fixtures.items[i]);
    }
    note_folder(known, folder);
    fixture_tree_free(&tree);
}

void known_fixtures_free(known_fixtures *known) {
    name_table_free(&known->names);
    name_table_free(&known->shaders);
    name_table_free(&known->disabled_shaders);
}

bool names_shader(const name_table *paths, const found_shader *shader) {
    bool has = false;
    for (size_t i = 0; !has && i < paths->names.count; i++) {
        has = stands_for_shader(paths->names.items[i], shader);
    }
    return has;
}

// It needs no quoting in a shell, and is never taken for a flag. Release it with free().
static char *name_with_folders(const char *path, int folders) {
    const char *start = strrchr(path, '.');
    const char *end = start;
    while (start > path && (start[-1] != '/' || folders-- > 0)) {
        start--;
    }
    start += strspn(start, "./");
    char *name = or_exit(strndup(start, (size_t)(end - start)));
    for (unsigned char *c = (unsigned char *)name; *c; c++) {
        bool is_plain = isalnum(*c) || *c >= FIRST_NON_ASCII || (*c == '-' && (char *)c > name);
        *c = is_plain ? *c : '_';
    }
    return name;
}

static bool is_shared(const project_survey *survey, const char *name, int folders) {
    size_t count = 0;
    for (size_t i = 0; i < survey->shaders.count; i++) {
        char *other = name_with_folders(survey->shaders.items[i].path, folders);
        count += strcasecmp(name, other) == 0;
        free(other);
    }
    return count > 1;
}

char *claim_fixture_name(known_fixtures *known, const project_survey *survey,
                         const found_shader *shader) {
    char *name = NULL;
    for (int folders = 0; folders <= MOST_FOLDERS; folders++) {
        name = name_with_folders(shader->path, folders);
        if (!is_shared(survey, name, folders) && take_name(known, name)) {
            return name;
        }
        free(name);
    }
    char *stem = name_with_folders(shader->path, 0);
    name = format_text("%s", stem);
    for (int number = 2; !take_name(known, name); number++) {
        free(name);
        name = format_text("%s_%d", stem, number);
    }
    free(stem);
    return name;
}
