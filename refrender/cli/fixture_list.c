#include "cli/fixture_list.h"

#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

static bool find_paths(const arguments *args, fixture_list *list, path_list *paths, failure *why) {
    arena *memory = &list->memory;
    list->is_one_folder = args->operand_count <= 1;
    if (args->operand_count == 0) {
        return list_fixtures(arena_adopt(memory, built_in_path("fixtures")), memory, paths, why);
    }
    for (size_t i = 0; i < args->operand_count; i++) {
        const char *path = arena_adopt(memory, find_fixture(args->operands[i], why));
        if (path && !is_folder(path)) {
            LIST_APPEND(paths, path);
            list->is_one_folder = false;
        } else if (!path || !list_fixtures(path, memory, paths, why)) {
            return false;
        }
    }
    return true;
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

bool read_each_fixture(const arguments *args, fixture_list *list, failure *why) {
    *list = (fixture_list){0};
    setting_choices choices;
    path_list paths = {0};
    bool ok = read_setting_flags(args, &choices, why) && find_paths(args, list, &paths, why);
    list->count = paths.count;
    list->fixtures = arena_allocate(&list->memory, paths.count, sizeof *list->fixtures);
    list->plans = arena_allocate(&list->memory, paths.count, sizeof *list->plans);
    list->failures = arena_allocate(&list->memory, paths.count, sizeof *list->failures);
    for (size_t i = 0; ok && i < paths.count; i++) {
        fixture *source = &list->fixtures[i];
        failure own;
        if (!fixture_read(paths.items[i], source, &own) ||
            !read_media_flags(args, &source->media, &source->memory, &own) ||
            !plan_fixture(source, &choices, &list->plans[i], &own)) {
            list->failures[i] = own;
        }
        ok = has_own_name(list->fixtures, i, why);
    }
    free(paths.items);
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
    arena_free(&list->memory);
    *list = (fixture_list){0};
}
