#include "gate/golden_search.h"

#include "gate/run.h"
#include "support/files.h"
#include "support/output.h"

#include <stdlib.h>
#include <string.h>

// A subfolder of `fixtures` that has its own `golden` keeps to it.
static char *default_root(const char *folder) {
    char *real = resolve_path(folder);
    char *over = fixtures_folder_over(real);
    char *root = join_path(real, GOLDENS_FOLDER);
    if (over && (strcmp(over, real) == 0 || !is_folder(root))) {
        char *project = folder_of_file(over);
        free(root);
        root = join_path(project, GOLDENS_FOLDER);
        free(project);
    }
    free(over);
    free(real);
    return root;
}

char *golden_folder(const char *fixture_path, const char *root) {
    arena text = {0};
    const char *beside = arena_adopt(&text, folder_of_file(fixture_path));
    root = root ? root : arena_adopt(&text, default_root(beside));
    char *folder = join_path(root, arena_adopt(&text, fixture_name_of(fixture_path)));
    arena_free(&text);
    return folder;
}

// One spelling, however the golden is reached.
static const char *golden_key(const char *fixture_path, const char *root, arena *text) {
    return arena_adopt(text, resolve_path(arena_adopt(text, golden_folder(fixture_path, root))));
}

// One that has lost its manifest still looks as if it were checked.
static bool looks_like_golden(const char *folder) {
    char *numbers = join_path(folder, NUMBERS_FILE);
    bool does = holds_golden(folder) || is_file(numbers);
    free(numbers);
    return does;
}

static void list_goldens_in(const char *root, fixture_tree *tree) {
    arena names = {0};
    list_folder(root, &names, &(failure){0});
    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_adopt(&tree->text, join_path(root, names.items[i]));
        if (looks_like_golden(path)) {
            LIST_APPEND(&tree->goldens, path);
        }
    }
    arena_free(&names);
}

// Others among the fixtures are sets for some --golden, and no concern of this check.
static void keep_default_goldens(fixture_tree *tree, const char *root) {
    size_t kept = 0;
    for (size_t i = 0; !root && i < tree->goldens.count; i++) {
        const char *parent = arena_adopt(&tree->text, folder_of_file(tree->goldens.items[i]));
        if (strcmp(basename(parent), GOLDENS_FOLDER) == 0) {
            tree->goldens.items[kept++] = tree->goldens.items[i];
        }
    }
    tree->goldens.count = kept;
}

static bool search_projects(const path_list *folders, const char *root, fixture_tree *tree,
                            failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < folders->count; i++) {
        const char *over = arena_adopt(&tree->text, fixtures_folder_over(folders->items[i]));
        ok = search_for_fixtures(over ? over : folders->items[i], tree, why);
    }
    keep_default_goldens(tree, root);
    for (size_t i = 0; i < folders->count; i++) {
        list_goldens_in(root ? root : arena_adopt(&tree->text, default_root(folders->items[i])),
                        tree);
    }
    return ok;
}

bool find_orphans(const path_list *folders, const path_list *checked, const char *root,
                  name_table *orphans, failure *why) {
    fixture_tree tree = {0};
    bool ok = search_projects(folders, root, &tree, why);
    name_table known = {0};
    for (size_t i = 0; i < checked->count; i++) {
        LIST_APPEND(&tree.fixtures, checked->items[i]);
    }
    for (size_t i = 0; i < tree.fixtures.count; i++) {
        name_table_add(&known, golden_key(tree.fixtures.items[i], root, &tree.text));
    }
    for (size_t i = 0; ok && i < tree.goldens.count; i++) {
        size_t count = known.names.count;
        const char *key = arena_adopt(&tree.text, resolve_path(tree.goldens.items[i]));
        if (name_table_add(&known, key) == count) {
            name_table_add(orphans, tree.goldens.items[i]);
        }
    }
    name_table_free(&known);
    fixture_tree_free(&tree);
    return ok;
}

bool search_projects_of(const path_list *fixtures, fixture_tree *tree, failure *why) {
    name_table searched = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < fixtures->count; i++) {
        const char *folder = arena_adopt(&tree->text, folder_of_file(fixtures->items[i]));
        const char *over = arena_adopt(&tree->text, fixtures_folder_over(folder));
        size_t count = searched.names.count;
        ok = !over || name_table_add(&searched, over) < count ||
             search_for_fixtures(over, tree, why);
    }
    name_table_free(&searched);
    return ok;
}

bool check_own_goldens(const path_list *fixtures, const char *root, failure *why) {
    fixture_tree tree = {0};
    name_table goldens = {0}; // numbered as the fixtures are, since no two of those share a name
    bool ok = search_projects_of(fixtures, &tree, why);
    for (size_t i = 0; i < fixtures->count; i++) {
        name_table_add(&goldens, golden_key(fixtures->items[i], root, &tree.text));
    }
    for (size_t i = 0, own = 0; ok && !root && i < tree.fixtures.count; i++) {
        const char *other = tree.fixtures.items[i];
        const char *golden = golden_key(other, root, &tree.text);
        if (name_table_find(&goldens, golden, &own) && own < fixtures->count) {
            ok = is_same_file(other, fixtures->items[own]) ||
                 FAIL(why, "%s and %s would share the golden %s: rename one", fixtures->items[own],
                      other, golden);
        }
    }
    name_table_free(&goldens);
    fixture_tree_free(&tree);
    return ok;
}
