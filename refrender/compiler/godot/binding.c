#include "compiler/godot/binding.h"

#include "compiler/godot/omissions.h"
#include "formats/godot_project.h"
#include "formats/json.h"
#include "formats/uniform_fields.h"
#include "support/files.h"
#include "support/near_miss.h"

#include <fnmatch.h>
#include <skink/route.h>
#include <stdlib.h>
#include <string.h>

#define BINDING_FORMAT "skink-binding"
#define GOANNA_BINDING "goanna.json"
#define GOANNA_MARK "nodes_array.gdshader" // its other files have names that any project may

typedef struct binding_job {
    shader_files *files;
    godot_binding *made;
    const char *folder; // that its paths start from; NULL where Goanna's shaders are not there
    bool is_goannas;
} binding_job;

static char *keep(shader_files *files, char *text) {
    return arena_adopt(&files->memory, text);
}

static const char *read_routes(json_field list, shader_files *files) {
    char *known =
        add_word(NULL, ROUTE_LEAVES " " ROUTE_ENTITY " " ROUTE_CUTOUT_ENTITY " " ROUTE_SKY);
    for (skink_route route = 0; route < SKINK_ROUTE_COUNT; route++) {
        known = add_word(known, skink_route_name(route));
    }
    char *routes = add_word(NULL, "");
    list_size(required(list));
    FOR_EACH_FIELD(item, list) {
        read_choice(item, known, 0);
        routes = add_word(routes, read_text(item, ""));
    }
    free(known);
    return keep(files, routes);
}

// The result has those of `before` first.
static uniform_choices read_values(const binding_job *job, json_field values,
                                   const uniform_choices *before) {
    uniform_choices own = read_uniform_fields(values, job->folder ? job->folder : ".");
    uniform_choices all = {
        arena_allocate(&job->files->memory, before->count + own.count, sizeof *all.items)};
    for (size_t i = 0; i < before->count + own.count; i++) {
        uniform_choice choice = i < before->count ? before->items[i] : own.items[i - before->count];
        failure why;
        if (*choice.value == FEED_MARK && !find_feed(choice.value, &(feed){0}, &why)) {
            complain(values, "%s", why.message);
        }
        choice.name = keep(job->files, format_text("%s", choice.name));
        choice.value = keep(job->files, format_text("%s", choice.value));
        all.items[all.count++] = choice;
    }
    return all;
}

static void read_rule(const binding_job *job, json_field item, const uniform_choices *common) {
    expect_keys(item, "routes shader uniforms");
    json_field shader = required(field_member(item, "shader"));
    const char *name = read_text(shader, "");
    binding_rule rule = {read_routes(field_member(item, "routes"), job->files),
                         .uniforms = read_values(job, field_member(item, "uniforms"), common)};
    rule.path = !job->folder ? NULL
                : job->is_goannas
                    ? keep(job->files, join_path(job->folder, name))
                    : keep(job->files, resolve_godot_path(job->made->file->path, name));
    if (rule.path && is_file(rule.path) && is_godot_material(rule.path)) {
        LIST_APPEND(&job->made->rules, rule);
    } else if (!job->is_goannas) {
        complain(shader, "%s is no .gdshader or .tres file", rule.path ? rule.path : name);
    }
}

static void read_root(const binding_job *job, json_field root) {
    expect_format(root, BINDING_FORMAT, 1);
    expect_keys(root, "format version description shaders uniforms each_rule accept");
    job->made->uniforms = read_values(job, field_member(root, "uniforms"), &(uniform_choices){0});
    job->made->of_each_rule =
        read_values(job, field_member(root, "each_rule"), &job->made->uniforms);
    json_field rules = field_member(root, "shaders");
    list_size(rules);
    FOR_EACH_FIELD(item, rules) {
        read_rule(job, item, &job->made->of_each_rule);
    }
    json_field accepted = field_member(root, "accept");
    char *words = add_word(NULL, "");
    list_size(accepted);
    FOR_EACH_FIELD(item, accepted) {
        failure why;
        words = add_word(words, read_text(item, ""));
        if (!check_omission_name(read_text(item, ""), &why)) {
            complain(item, "%s", why.message);
        }
    }
    job->made->accepted = keep(job->files, words);
}

static bool read_binding(const binding_job *job, failure *why) {
    const shader_file *file = job->made->file;
    cJSON *document = file->path ? json_read_file(file->path, why) : cJSON_Parse(file->text);
    json_reader reader = {&job->files->memory, why,
                          .failed = document && !json_check_keys(document, why)};
    if (document) {
        read_root(job, (json_field){document, &reader});
    }
    arena_adopt(&job->files->memory, job->made->rules.items);
    cJSON_Delete(document);
    return document && (!reader.failed || FAIL_WITHIN(why, "%s", file->label));
}

// The first of the places, each relative to a folder, that has the file. NULL if none does.
static const char *find_folder_with(shader_files *files, const char *name, const char *folder,
                                    const char *const *places) {
    for (; folder && *places; places++) {
        const char *place = **places ? keep(files, join_path(folder, *places)) : folder;
        if (is_file(keep(files, join_path(place, name)))) {
            return place;
        }
    }
    return NULL;
}

static bool check_no_misnamed_binding(const char *folder, failure *why) {
    arena names = {0};
    list_folder(folder, &names, &(failure){0});
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        ok = !is_near_miss(name, BINDING_FILE) || fnmatch("*.json", name, FNM_CASEFOLD) != 0 ||
             FAIL(why, "%s/%s would go unused; did you mean '" BINDING_FILE "'?", folder, name);
    }
    arena_free(&names);
    return ok;
}

static const godot_binding *open_binding(shader_files *files, const char *folder, failure *why) {
    static const char *const roots[] = {"", "project", NULL};
    static const char *const shader_folders[] = {"", "shaders", "project/shaders", NULL};
    const char *own = find_folder_with(files, BINDING_FILE, folder, roots);
    const char *root = keep(files, find_godot_root(folder));
    own = own ? own : find_folder_with(files, BINDING_FILE, root, roots);
    if (!own && !check_no_misnamed_binding(root ? root : folder, why)) {
        return NULL;
    }
    binding_job job = {files, arena_allocate(&files->memory, 1, sizeof *job.made),
                       own ? own : find_folder_with(files, GOANNA_MARK, folder, shader_folders),
                       !own};
    job.made->file = own ? open_users_file(files, keep(files, join_path(own, BINDING_FILE)), why)
                         : open_built_in_file(files, GOANNA_BINDING);
    bool ok =
        job.made->file && read_binding(&job, why) && (!own || check_binding(files, job.made, why));
    return ok ? job.made : NULL;
}

const godot_binding *find_binding(shader_files *files, const char *path, failure *why) {
    size_t place = 0;
    if (name_table_find(&files->bound_paths, path, &place)) {
        return files->bindings.items[place];
    }
    const char *folder =
        keep(files, is_folder(path) ? format_text("%s", path) : folder_of_file(path));
    const godot_binding *found = open_binding(files, folder, why);
    if (found) {
        name_table_add(&files->bound_paths, path);
        LIST_APPEND(&files->bindings, found);
    }
    return found;
}

const binding_rule *find_rule_for_route(const godot_binding *binding, const char *route) {
    for (size_t i = 0; i < binding->rules.count; i++) {
        if (has_word(binding->rules.items[i].routes, route)) {
            return &binding->rules.items[i];
        }
    }
    return NULL;
}

const binding_rule *find_rule_for_file(const godot_binding *binding, const char *path) {
    for (size_t i = 0; i < binding->rules.count; i++) {
        if (is_same_file(binding->rules.items[i].path, path)) {
            return &binding->rules.items[i];
        }
    }
    return NULL;
}
