// The fixtures that a command names, read and planned under its media and setting flags.
#ifndef CLI_FIXTURE_LIST_H
#define CLI_FIXTURE_LIST_H

#include "cli/command.h"
#include "scene/plan.h"

typedef struct fixture_list {
    fixture *fixtures;
    fixture_plan *plans; // one a fixture
    size_t count;
    arena memory;
} fixture_list;

// An operand is a built-in name, a file or a folder; none means every built-in fixture. The paths
// belong to `memory`.
bool find_fixture_paths(const arguments *args, arena *memory, path_list *paths, failure *why);

// Fails if an earlier fixture has the same name.
bool has_own_name(const fixture *fixtures, size_t index, failure *why);

// The list must be freed even if this fails.
bool read_fixture_list(const arguments *args, fixture_list *list, failure *why);
void fixture_list_free(fixture_list *list);

#endif
