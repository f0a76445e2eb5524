#include "cli/stray_frames.h"

#include "cli/unused_inputs.h"
#include "gate/golden_search.h"
#include "gate/image_list.h"
#include "gate/supplied_frames.h"
#include "support/files.h"
#include "support/near_miss.h"

#include <stdlib.h>
#include <string.h>

typedef struct frame_claims {
    name_table paths; // where the run looks, from the folder
    name_table own;   // these two, fixtures' names
    name_table others;
} frame_claims;

static void claim_frames(const fixture *source, frame_claims *claims) {
    arena text = {0};
    name_table_add(&claims->own, source->name);
    for (size_t i = 0; i < source->frames.count; i++) {
        frame_places at = places_of_frame(".", source, i, &text);
        name_table_add(&claims->paths, at.paths[0]);
        name_table_add(&claims->paths, at.paths[1]);
    }
    arena_free(&text);
}

static void add_other_fixtures(const fixture_list *list, frame_claims *claims) {
    fixture_tree tree = {0};
    failure ignored; // at worst, an image is then taken for a stray
    const char *project = arena_adopt(&tree.text, find_project_fixtures());
    if (project) {
        search_project(project, &tree, &ignored);
    }
    search_projects_of(&list->paths, &tree, &ignored);
    for (size_t i = 0; i < tree.fixtures.count; i++) {
        const char *name = arena_adopt(&tree.text, fixture_name_of(tree.fixtures.items[i]));
        if (!has_name(&claims->own, name)) {
            name_table_add(&claims->others, name);
        }
    }
    fixture_tree_free(&tree);
}

// A fixture that cannot be read might have had any frame, and fails the run anyway.
static frame_claims gather_claims(const fixture_list *list) {
    frame_claims claims = {0};
    for (size_t i = 0; i < list->count; i++) {
        if (fixture_is_read(list, i, &(failure){0})) {
            claim_frames(&list->fixtures[i], &claims);
        } else {
            name_table_add(&claims.others, list->fixtures[i].name);
        }
    }
    add_other_fixtures(list, &claims);
    return claims;
}

static bool is_named_for(const char *file, const char *fixture_name, size_t length) {
    return strncmp(file, fixture_name, length) == 0 && file[length] == '_';
}

static bool is_named_for_any(const char *file, const name_table *fixtures) {
    bool is = false;
    for (size_t i = 0; !is && i < fixtures->names.count; i++) {
        is = is_named_for(file, fixtures->names.items[i], strlen(fixtures->names.items[i]));
    }
    return is;
}

static bool is_near_any(const char *folder, const name_table *fixtures) {
    bool is = false;
    for (size_t i = 0; !is && i < fixtures->names.count; i++) {
        const char *name = fixtures->names.items[i];
        is = strcasecmp(folder, name) == 0 || is_one_edit(folder, name);
    }
    return is;
}

// A subfolder may be anything else, unless it is named for a fixture, or its image for it.
static bool is_stray(const char *image, const frame_claims *claims, bool answers_for_all) {
    const char *file = basename(image);
    char *folder = folder_of_file(image);
    bool is_of_run =
        file == image ? is_named_for_any(file, &claims->own) : is_near_any(folder, &claims->own);
    bool may_be_frame = file == image || is_named_for(file, folder, strlen(folder));
    free(folder);
    return (is_of_run || (answers_for_all && may_be_frame)) && !has_name(&claims->paths, image) &&
           !is_named_for_any(file, &claims->others);
}

// Of the frames that are missing. Each frame's two places are numbered side by side.
static near_miss nearest_missing(const char *stray, const frame_claims *claims,
                                 const name_table *images) {
    near_miss meant = {0};
    const char *const *paths = claims->paths.names.items;
    for (size_t i = 0; i + 1 < claims->paths.names.count; i += FRAME_PLACE_COUNT) {
        if (!has_name(images, paths[i]) && !has_name(images, paths[i + 1])) {
            consider_name(&meant, basename(stray), paths[i]);
        }
    }
    return meant;
}

static bool check_images(const char *folder, const name_table *images, const fixture_list *list,
                         failure *why) {
    frame_claims claims = gather_claims(list);
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < images->names.count; i++) {
        if (is_stray(images->names.items[i], &claims, list->folders.count > 0) && count++ == 0) {
            first = images->names.items[i];
        }
    }
    if (first) {
        char *path = join_path(folder, first);
        char *more = count > 1 ? format_text(", with %zu more", count - 1) : NULL;
        describe_failure(why, EXIT_BAD_INPUT,
                         "%s is no fixture's frame, and would go unchecked%s%s", path,
                         more ? more : "", nearest_missing(first, &claims, images).hint);
        free(more);
        free(path);
    }
    name_table_free(&claims.paths);
    name_table_free(&claims.own);
    name_table_free(&claims.others);
    return !first;
}

bool check_no_stray_frames(const arguments *args, const fixture_list *list, failure *why) {
    const char *folder = flag_value(args, "frames");
    name_table images = {0};
    bool ok = !folder || flag_value(args, ALLOW_UNUSED) ||
              (list_images(folder, 1, &images, why) && check_images(folder, &images, list, why));
    name_table_free(&images);
    return ok;
}
