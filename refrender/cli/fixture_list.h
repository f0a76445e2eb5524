// The fixtures that a command names, read and planned under its media and setting flags.
#ifndef CLI_FIXTURE_LIST_H
#define CLI_FIXTURE_LIST_H

#include "cli/command.h"
#include "fixture/fixture_search.h"
#include "scene/plan.h"

typedef struct fixture_list {
    fixture *fixtures;
    fixture_plan *plans; // these two, one a fixture
    failure *failures;
    size_t count;
    path_list paths;
    path_list folders;  // those that were searched
    bool is_by_default; // the built-in ones, for want of a project
    arena memory;
} fixture_list;

// An operand is a name, a file or a folder. None means all of the project's fixtures, or outside a
// project the built-in ones. The list must be freed even if this fails.
bool read_fixture_list(const arguments *args, fixture_list *list, failure *why);

// The same, but a bad fixture does not fail the list: fixture_is_read() tells of each.
bool read_each_fixture(const arguments *args, fixture_list *list, failure *why);
bool fixture_is_read(const fixture_list *list, size_t index, failure *why);

// Without --frames, it refuses a fixture that has no scene, which would be an empty sky.
bool check_has_frames(const arguments *args, const fixture *source, failure *why);

// Fills in only the paths and folders of a zeroed list.
bool find_fixture_paths(const arguments *args, fixture_list *list, failure *why);

void fixture_list_free(fixture_list *list);

#endif
