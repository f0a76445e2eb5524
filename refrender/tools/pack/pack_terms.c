#include "tools/pack/pack_terms.h"

#include "support/files.h"
#include "tools/pack/pack_tree.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LICENCE_FOLDER "@(?([._])licen[cs]e?(s)|.reuse)"
#define LICENCE_NAME "*@(licen|copying|copyright|legal|attribut)*"
#define CREDITS_NAME "*@(credit|author|notice|readme)*"
#define DEBRIS_NAME "@(._*|.#*|.*.sw?)" // of macOS, Emacs and Vim

static const char *const package_marks[] = {MINECRAFT_MARKER, "texture_pack.conf", "mod.conf",
                                            "modpack.conf",   "game.conf",         NULL};
static const char *const repository_marks[] = {".git", ".hg", NULL};

static bool matches(const char *pattern, const char *text) {
    return fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool may_be_terms(const char *name) {
    return !is_image_name(name) && !matches(DEBRIS_NAME, name);
}

static bool is_licence_folder(const char *name) {
    return matches(LICENCE_FOLDER, name);
}

bool is_licence_path(const char *path) {
    return may_be_terms(basename(path)) &&
           (matches(LICENCE_NAME, basename(path)) || matches("?(*/)" LICENCE_FOLDER "/*", path));
}

bool is_terms_path(const char *path) {
    const char *name = basename(path);
    return is_licence_path(path) || (may_be_terms(name) && matches(CREDITS_NAME, name));
}

static void add_terms(pack_terms *terms, const char *folder, const char *name) {
    char *path = arena_adopt(&terms->text, format_text("%s/%s", folder, name));
    if (!is_folder(path)) {
        LIST_APPEND(&terms->files, (terms_file){path, path + strlen(folder) + 1});
    }
}

static void add_hidden(pack_terms *terms, const char *folder) {
    name_table files = list_tree(folder, is_content_folder);
    for (size_t i = 0; i < files.names.count; i++) {
        const char *name = files.names.items[i];
        if (is_hidden_path(name) && is_terms_path(name)) {
            add_terms(terms, folder, name);
        }
    }
    name_table_free(&files);
}

static void add_at_top(pack_terms *terms, const char *folder, bool (*is_wanted)(const char *)) {
    name_table files = list_tree(folder, is_licence_folder);
    for (size_t i = 0; i < files.names.count; i++) {
        const char *name = files.names.items[i];
        char *path = format_text("%s/%s", folder, name);
        if (is_wanted(name) && is_file(path)) {
            add_terms(terms, folder, name);
        }
        free(path);
    }
    name_table_free(&files);
}

// The folder itself, then each above it but the root. What lies around a zip is no part of it.
static arena list_lineage(const char *folder) {
    arena lineage = {0};
    char *path = is_file(folder) ? NULL : realpath(folder, NULL);
    for (char *slash; path && (slash = strrchr(path, '/')); *slash = '\0') {
        arena_adopt(&lineage, format_text("%s", path));
    }
    free(path);
    return lineage;
}

static bool holds_any(const char *folder, const char *const *names) {
    bool found = false;
    for (; *names && !found; names++) {
        char *path = format_text("%s/%s", folder, *names);
        found = access(path, F_OK) == 0;
        free(path);
    }
    return found;
}

// The place in the lineage of the outermost pack, mod or game. A "textures" folder is part of one.
static size_t find_package_top(const arena *lineage) {
    size_t top = 0;
    for (size_t i = 1; i < lineage->count; i++) {
        bool has_pack_as_textures = i == 1 && matches("*/textures", lineage->items[0]);
        if (has_pack_as_textures || holds_any(lineage->items[i], package_marks)) {
            top = i;
        }
    }
    return top;
}

// The nearest licence in the repository, or outside one, in the folder next above.
static void guess_licence(pack_terms *terms, const arena *lineage, size_t top) {
    size_t last = 0;
    while (last < lineage->count && !holds_any(lineage->items[last], repository_marks)) {
        last++;
    }
    last = last < lineage->count ? last : top + 1;
    size_t known = terms->files.count;
    for (size_t i = top + 1; i <= last && i < lineage->count && !terms->guessed; i++) {
        add_at_top(terms, lineage->items[i], is_licence_path);
        terms->guessed = terms->files.count > known ? terms->files.items[known].path : NULL;
    }
}

pack_terms find_outlying_terms(const media_folder *listed) {
    pack_terms terms = {0};
    add_hidden(&terms, listed->root);
    arena lineage = list_lineage(listed->root);
    size_t top = find_package_top(&lineage);
    for (size_t i = 1; i <= top; i++) {
        add_at_top(&terms, lineage.items[i], is_terms_path);
    }
    for (size_t i = 0; i < listed->files.count; i++) {
        const media_file *file = &listed->files.items[i];
        terms.has_licence |= is_licence_path(file->relative_path) && !file->is_broken;
    }
    for (size_t i = 0; i < terms.files.count; i++) {
        const terms_file *file = &terms.files.items[i];
        terms.has_licence |= is_licence_path(file->relative_path) && is_file(file->path);
    }
    if (!terms.has_licence) {
        guess_licence(&terms, &lineage, top);
    }
    arena_free(&lineage);
    return terms;
}

void warn_of_guessed_licence(const char *folder, const pack_terms *terms) {
    if (terms->guessed) {
        say("warning: %s has no licence file of its own, so %s goes with it: check that it applies",
            folder, terms->guessed);
    }
}

void pack_terms_free(pack_terms *terms) {
    free(terms->files.items);
    arena_free(&terms->text);
}
