#include "render/shader_use.h"

#include "compiler/built_in_shaders.h"
#include "compiler/godot/binding.h"
#include "compiler/godot/omissions.h"
#include "compiler/shader_files.h"
#include "formats/engine_folder.h"
#include "formats/godot_project.h"
#include "luanti/media_folder.h"
#include "support/files.h"
#include "support/near_miss.h"
#include "support/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define SHADER_NAMES "*.@(glsl|comp|frag|vert|h|inc|hlsl|gdshader|gdshaderinc|fsh|vsh|spv)"
#define BACKUP_SUFFIXES "@(*~|.bak|.orig|.old|.rej|.save|.swp|.tmp)"

void note_source(shader_use *use, used_source source) {
    if (name_table_add(&use->labels, source.label) == use->sources.count) {
        source.label = use->labels.names.items[use->sources.count];
        source.name = arena_adopt(&use->text, format_text("%s", source.name));
        LIST_APPEND(&use->sources, source);
    }
}

static void add_names(name_table *sum, const name_table *more) {
    for (size_t i = 0; i < more->names.count; i++) {
        name_table_add(sum, more->names.items[i]);
    }
}

void add_shader_use(shader_use *sum, const shader_use *use) {
    for (size_t i = 0; i < use->sources.count; i++) {
        note_source(sum, use->sources.items[i]);
    }
    add_names(&sum->uniforms, &use->uniforms);
    add_names(&sum->instance_uniforms, &use->instance_uniforms);
    add_names(&sum->omissions, &use->omissions);
}

void shader_use_free(shader_use *use) {
    name_table_free(&use->labels);
    name_table_free(&use->uniforms);
    name_table_free(&use->instance_uniforms);
    name_table_free(&use->omissions);
    free(use->sources.items);
    arena_free(&use->text);
    *use = (shader_use){0};
}

// The command line's may be read and yet never count, where every frame sets its own.
static bool has_value_from_flag(const shader_use *use, const char *name) {
    bool has = false;
    for (size_t i = 0; !has && i < use->sources.count; i++) {
        const used_source *source = &use->sources.items[i];
        has = strcmp(source->from, FROM_UNIFORM) == 0 && strcmp(source->name, name) == 0;
    }
    return has;
}

bool check_uniforms_used(const uniform_choices *choices, bool are_flags, const shader_use *use,
                         failure *why) {
    for (size_t i = 0; i < choices->count; i++) {
        const char *name = choices->items[i].name;
        if (are_flags && has_name(&use->uniforms, name) && !has_value_from_flag(use, name)) {
            return FAIL(why, "--uniform %s would go unused: every frame sets its own", name);
        }
        if (!has_name(&use->uniforms, name)) {
            near_miss meant = {0};
            for (size_t j = 0; j < use->uniforms.names.count; j++) {
                consider_name(&meant, name, use->uniforms.names.items[j]);
            }
            return FAIL(why, "no shader that drew reads a uniform called '%s'%s", name, meant.hint);
        }
    }
    return true;
}

bool check_omissions_used(const shader_choices *choices, const shader_use *use, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < choices->accepted.count; i++) {
        const char *name = choices->accepted.items[i];
        ok = check_omission_name(name, why) &&
             (has_name(&use->omissions, name) ||
              FAIL(why, "'%s' is accepted, but no shader needs it", name));
    }
    return ok;
}

bool check_instance_uniforms_used(const name_table *names, const shader_use *use, failure *why) {
    for (size_t i = 0; i < names->names.count; i++) {
        if (!has_name(&use->instance_uniforms, names->names.items[i])) {
            return FAIL(why, "no shader that drew has an instance uniform called '%s'",
                        names->names.items[i]);
        }
    }
    return true;
}

static bool matches(const char *pattern, const char *text) {
    return fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool was_used(const char *path, const shader_use *use) {
    bool was = false;
    for (size_t i = 0; !was && i < use->sources.count; i++) {
        const used_source *source = &use->sources.items[i];
        was = strcmp(basename(source->name), basename(path)) == 0 &&
              is_same_file(source->label, path);
    }
    return was;
}

static bool is_plain_copy(const char *path, const built_in_shader *own) {
    char *text = read_shader_text(path, &(failure){0});
    bool is = text && strcmp(text, own->text) == 0;
    free(text);
    return is;
}

// An editor's "x.glsl~" or "x.glsl.bak" is a backup beside x.glsl, and a slip in its place.
static bool is_backup(const media_file *file, const char *original) {
    const char *name = basename(file->path);
    size_t length = strlen(original);
    char *path = format_text("%.*s%s", (int)(name - file->path), file->path, original);
    bool is = strncasecmp(name, original, length) == 0 && matches(BACKUP_SUFFIXES, name + length) &&
              is_file(path);
    free(path);
    return is;
}

// As in "tone", "tone.glsl.txt" or "tone (1).glsl" for "tone.glsl".
static bool is_variant(const char *name, const char *other) {
    size_t stem = strcspn(other, ".");
    return strncasecmp(name, other, stem) == 0 && strchr(". ", name[stem]) &&
           (!name[stem] || matches(SHADER_NAMES, name) || strcasestr(name, other));
}

// The names that a file may have been meant to have: the built-in ones, and the user's own that
// drew.
static bool check_unknown_file(const media_file *file, bool is_shared, const shader_use *use,
                               failure *why) {
    LIST(const char *) known = {0};
    for (const built_in_shader *own = built_in_shaders; own->name; own++) {
        LIST_APPEND(&known, own->name);
    }
    for (size_t i = 0; !is_shared && i < use->sources.count; i++) {
        if (strcmp(use->sources.items[i].from, FROM_USER) == 0) {
            LIST_APPEND(&known, use->sources.items[i].name);
        }
    }
    const char *name = basename(file->path);
    near_miss meant = {0};
    bool is_kept_copy = false;
    for (size_t i = 0; i < known.count; i++) {
        is_kept_copy |= is_backup(file, known.items[i]);
        consider_name(&meant, name, known.items[i]);
    }
    for (size_t i = 0; (!*meant.hint || meant.edits > 1) && i < known.count; i++) {
        if (is_variant(name, known.items[i])) {
            suggest_name(&meant, known.items[i]);
        }
    }
    free(known.items);
    bool is_slip = *meant.hint && (!is_shared || meant.edits <= 1);
    return is_kept_copy || (!is_slip && (is_shared || !matches(SHADER_NAMES, name))) ||
           FAIL(why, "no shader that drew uses %s; 'skink shaders' lists the built-in names%s",
                file->path, meant.hint);
}

// One directly in the folder wins over one in its subfolder.
static bool is_shadowed(const media_file *file, const char *folder, const built_in_shader *own) {
    char *direct = join_path(folder, own->name);
    bool is = strcmp(file->relative_path, own->name) != 0 && is_file(direct);
    free(direct);
    return is;
}

static bool check_idle_file(const media_file *file, const char *folder, bool is_shared,
                            const shader_use *use, failure *why) {
    const built_in_shader *own = find_built_in_shader(file->relative_path);
    own = own ? own : find_built_in_shader(basename(file->path));
    if (!own) {
        return check_unknown_file(file, is_shared, use, why);
    }
    if (strcmp(file->relative_path, own->name) != 0 &&
        strcmp(file->relative_path, own->path) != 0) {
        return FAIL(why, "no shader uses %s: keep it directly in the folder, or as %s", file->path,
                    own->path);
    }
    if (is_shadowed(file, folder, own)) {
        return FAIL(why, "%s was not used: %s in %s takes its place", file->path, own->name,
                    folder);
    }
    return is_plain_copy(file->path, own) || (is_shared && is_editable(own)) ||
           FAIL(why, "%s was not used: %s", file->path,
                is_editable(own) ? "it is part of no shader that drew anything"
                                 : "skink is built against its own, which cannot change");
}

static bool check_folder(const char *path, bool is_shared, const shader_use *use, failure *why) {
    media_folder all;
    bool ok = media_folder_open(path, &all, why);
    bool any_draws = false;
    bool may_be_idle = false;
    for (size_t i = 0; ok && i < all.files.count; i++) {
        const media_file *file = &all.files.items[i];
        bool draws = was_used(file->path, use);
        ok = draws || check_idle_file(file, path, is_shared, use, why);
        any_draws |= draws;
        may_be_idle |= is_shared && matches(SHADER_NAMES, file->path);
    }
    media_folder_close(&all);
    return ok &&
           (any_draws || may_be_idle ||
            FAIL(why,
                 "%s holds no shader that drew anything; 'skink shaders FILE --out %s' copies "
                 "one to edit",
                 path, path));
}

// A project has shaders for much that no scene shows, so one is enough.
static bool check_project(const char *path, const shader_use *use, failure *why) {
    for (size_t i = 0; i < use->sources.count; i++) {
        const used_source *source = &use->sources.items[i];
        if (is_godot_code(source->name) && lies_within(source->label, path)) {
            return true;
        }
    }
    return FAIL(why,
                "no shader in %s drew anything: name one .gdshader, or say which draws what in "
                "a " BINDING_FILE,
                path);
}

// It too has shaders for much that no scene shows.
static bool check_engine(const char *root, const shader_use *use, failure *why) {
    for (size_t i = 0; i < use->sources.count; i++) {
        const used_source *source = &use->sources.items[i];
        if (starts_with(source->label, root) && matches(SHADER_NAMES, source->name)) {
            return true;
        }
    }
    return FAIL(why, "no shader in %s drew anything", root);
}

bool check_shaders_used(const char *path, bool is_shared, const shader_use *use, failure *why) {
    char *root = find_engine_root(path);
    if (root) {
        bool ok = check_engine(root, use, why);
        free(root);
        return ok;
    }
    if (path && is_folder(path) && is_for_godot(path)) {
        return check_project(path, use, why);
    }
    if (path && is_folder(path)) {
        return check_folder(path, is_shared, use, why);
    }
    return !path || was_used(path, use) ||
           FAIL(why, "%s was not used: no frame shows a surface that it dresses", path);
}
