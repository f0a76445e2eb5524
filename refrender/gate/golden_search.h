// Where goldens lie.
#ifndef GATE_GOLDEN_SEARCH_H
#define GATE_GOLDEN_SEARCH_H

#include "fixture/fixture_search.h"
#include "support/name_table.h"

// The fixture's folder under `root`. A NULL root is `golden`, beside the folder called `fixtures`
// that holds the fixture, or else beside the fixture. Release it with free().
char *golden_folder(const char *fixture_path, const char *root);

// Adds the goldens that a check of `folders` could be expected to cover, but that belong neither
// to one of `checked` nor to another fixture of the same project.
bool find_orphans(const path_list *folders, const path_list *checked, const char *root,
                  name_table *orphans, failure *why);

// Adds all that is in the folders called `fixtures` that hold any of these.
bool search_projects_of(const path_list *fixtures, fixture_tree *tree, failure *why);

// Fails if one of `fixtures` shares its golden with another fixture of its project.
bool check_own_goldens(const path_list *fixtures, const char *root, failure *why);

#endif
