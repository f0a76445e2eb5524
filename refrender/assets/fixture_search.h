// Finding fixtures: in a folder, in the project around the current directory, and by name.
#ifndef ASSETS_FIXTURE_SEARCH_H
#define ASSETS_FIXTURE_SEARCH_H

#include "support/memory.h"

#define FIXTURES_FOLDER "fixtures"
#define BUILT_IN_ART FIXTURES_FOLDER "/art"
#define GOLDENS_FOLDER "golden"

typedef LIST(const char *) path_list;

// Zeroed, it is empty.
typedef struct fixture_tree {
    path_list fixtures; // a folder's own by name, then each subfolder's
    path_list goldens;  // that lie among them
    arena text;
} fixture_tree;

// Adds all that is in and under the folder, hidden files aside. A JSON file there is passed over
// only if it is plainly something else, and never directly in a folder called `fixtures`.
bool search_for_fixtures(const char *folder, fixture_tree *tree, failure *why);
void fixture_tree_free(fixture_tree *tree);

// The folder that holds the fixtures of the project in or above the current directory, or NULL
// outside any. Release this and the others with free().
char *find_project_fixtures(void);

// As search_for_fixtures() on such a folder, with any fixtures that lie loose beside it.
bool search_project(const char *fixtures, fixture_tree *tree, failure *why);

// The fixtures of a project a few folders below the current directory, or NULL.
char *find_project_below(void);

// Whether the `golden` of this directory or one above it, such as "../..", holds any.
bool has_goldens(const char *place);

// A copy of a path. For a name, the path of the project's fixture, or else of a built-in one.
char *find_fixture(const char *name_or_path, failure *why);

// What find_fixture() searches, kept for many names. Zeroed, it has not searched yet.
typedef struct fixture_index {
    char *project; // the two folders
    char *built_in;
    fixture_tree own;
    fixture_tree shipped;
} fixture_index;

char *look_up_fixture(fixture_index *index, const char *name_or_path, failure *why);
void fixture_index_free(fixture_index *index);

// A fixture's name: its file's, without the extension.
char *fixture_name_of(const char *path);

// The nearest folder called `fixtures` that is or holds `folder`, as an absolute path, or NULL.
char *fixtures_folder_over(const char *folder);

// The file of that name beside a fixture or in its project's `textures`, or NULL.
char *find_project_texture(const char *fixture_path, const char *name);

#endif
