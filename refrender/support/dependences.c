#include "support/dependences.h"

#include "support/files.h"

#include <stdlib.h>
#include <string.h>

static char *read_text(FILE *log, arena *owner) {
    char *text = NULL;
    size_t room = 0;
    bool is_read = getdelim(&text, &room, '\0', log) > 0;
    arena_adopt(owner, text);
    return is_read ? text : NULL;
}

// Of a path that was met several times, the first sight is the one that may be out of date.
static void add_path(dependences *all, watched_path added, name_table *known) {
    char *key = added.kind == ON_NOTHING ? resolve_path(added.path)
                                         : format_text("%d%s", added.kind, added.path);
    if (added.kind == ON_NOTHING) {
        name_table_add(&all->outputs, key);
    } else if (name_table_add(known, key) == all->paths.count) {
        LIST_APPEND(&all->paths, added);
    }
    free(key);
}

dependences read_dependences(FILE *log) {
    dependences all = {0};
    name_table known = {0};
    rewind(log);
    for (logged_path head; fread(&head, sizeof head, 1, log) == 1;) {
        const char *path = read_text(log, &all.text);
        const char *names = read_text(log, &all.text);
        if (path && names) {
            add_path(&all, (watched_path){path, (dependence)head.kind, head.stamp, names}, &known);
        }
    }
    name_table_free(&known);
    return all;
}

void dependences_free(dependences *all) {
    free(all->paths.items);
    name_table_free(&all->outputs);
    arena_free(&all->text);
}

static bool is_output(const dependences *all, const char *path) {
    char *real = resolve_path(path);
    bool is = has_name(&all->outputs, real);
    for (char *slash; !is && (slash = strrchr(real, '/'));) {
        *slash = '\0';
        is = has_name(&all->outputs, real);
    }
    free(real);
    return is;
}

static name_table split_names(const char *names) {
    name_table table = {0};
    for (const char *slash; (slash = strchr(names, '/')); names = slash + 1) {
        char *name = or_exit(strndup(names, (size_t)(slash - names)));
        name_table_add(&table, name);
        free(name);
    }
    return table;
}

// Whether `some` has a name that `others` lacks, and that is no output's.
static bool has_extra_input(const dependences *all, const char *folder, const name_table *some,
                            const name_table *others) {
    bool has = false;
    for (size_t i = 0; !has && i < some->names.count; i++) {
        char *path = join_path(folder, some->names.items[i]);
        has = !has_name(others, some->names.items[i]) && !is_output(all, path);
        free(path);
    }
    return has;
}

// By its names and not its time, which an editor's hidden files and the run's outputs move too.
static bool has_other_names(const dependences *all, const watched_path *folder) {
    char *names = read_names_in(folder->path);
    name_table now = split_names(names ? names : "");
    name_table then = split_names(folder->names);
    bool has = !names || has_extra_input(all, folder->path, &now, &then) ||
               has_extra_input(all, folder->path, &then, &now);
    name_table_free(&then);
    name_table_free(&now);
    free(names);
    return has;
}

static bool has_changed(const dependences *all, watched_path *each) {
    file_stamp now = stamp_path(each->path, each->kind);
    bool is_same = memcmp(&now, &each->stamp, sizeof now) == 0;
    if (each->kind != ON_NAMES) {
        return !is_same;
    }
    // Two changes within one tick of the file system's clock share a stamp, so it is listed twice.
    bool needs_listing = !is_same || !each->is_settled;
    each->stamp = now;
    each->is_settled = is_same;
    return needs_listing && has_other_names(all, each);
}

const char *find_changed_path(dependences *all) {
    for (size_t i = 0; i < all->paths.count; i++) {
        watched_path *each = &all->paths.items[i];
        if (each->kind != ON_NOTHING && has_changed(all, each)) {
            if (!is_output(all, each->path)) {
                return each->path;
            }
            each->kind = ON_NOTHING;
        }
    }
    return NULL;
}
