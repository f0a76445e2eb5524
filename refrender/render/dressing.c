#include "render/dressing.h"

#include "compiler/godot/binding.h"
#include "compiler/godot/omissions.h"
#include "formats/engine_folder.h"
#include "formats/godot_project.h"
#include "formats/json_field.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

// What is to be dressed, and with what so far.
typedef struct fitting {
    const shot_programs *programs;
    const name_table *instanced;
    const char *routes[2]; // as a binding names it, the closer first; the second may be NULL
    bool takes_any;        // a material that is given for every node
    char *file;
    failure *why;
} fitting;

layer_kind kind_of_layer(const scene *world, size_t layer) {
    return scene_layer_traits(world, layer).gem_code != SKINK_GEM_NONE       ? GEM_LAYER
           : world->layers.items[layer].material_class == SKINK_CLASS_LEAVES ? LEAF_LAYER
                                                                             : PLAIN_LAYER;
}

static bool accepts(const shader_choices *choices, const char *omission) {
    bool does = false;
    for (size_t i = 0; choices && i < choices->accepted.count; i++) {
        does |= strcmp(choices->accepted.items[i], omission) == 0;
    }
    return does;
}

static bool check_needs(const fitting *job, const godot_material *godot,
                        const godot_binding *binding) {
    program_cache *cache = job->programs->cache;
    for (size_t i = 0; i < godot->needs.count; i++) {
        const char *omission = godot->needs.items[i].omission;
        if (!godot->needs.items[i].is_met && !accepts(cache->flags, omission) &&
            !accepts(job->programs->own, omission) && !has_word(binding->accepted, omission)) {
            return refuse_need(&godot->needs.items[i], job->why);
        }
        name_table_add(&cache->use.omissions, omission);
    }
    return true;
}

static bool is_sky(const fitting *job) {
    return strcmp(job->routes[0], ROUTE_SKY) == 0;
}

// A sky dresses only the sky, and a spatial shader anything else. `rule` may be NULL.
static bool fit_godot(fitting *job, const char *path, const godot_binding *binding,
                      const binding_rule *rule, bool must_fit) {
    godot_request request = {path, binding->file, list_uniform_choices(job->programs),
                             rule ? rule->uniforms : binding->uniforms, job->instanced};
    const shader_file *file = open_godot_material(files_of(job->programs), &request, job->why);
    free(request.given.items);
    if (!file || file->godot->is_sky != is_sky(job)) {
        return file && (!must_fit || FAIL(job->why, "%s is %s sky shader, and cannot draw the %s",
                                          path, is_sky(job) ? "no" : "a",
                                          is_sky(job) ? "sky" : "surface that names it"));
    }
    job->file = format_text("%s", file->label);
    return check_needs(job, file->godot, binding);
}

static bool fit_file(fitting *job, const char *path, bool must_fit) {
    if (!is_godot_material(path)) {
        job->file = is_sky(job) ? NULL : as_shader_path(path);
        return true;
    }
    const godot_binding *binding = find_binding(files_of(job->programs), path, job->why);
    return binding && fit_godot(job, path, binding, find_rule_for_file(binding, path), must_fit);
}

static bool fit_project(fitting *job, const char *folder) {
    const godot_binding *binding = find_binding(files_of(job->programs), folder, job->why);
    const binding_rule *rule = NULL;
    for (size_t i = 0; binding && !rule && i < COUNT_OF(job->routes) && job->routes[i]; i++) {
        rule = find_rule_for_route(binding, job->routes[i]);
    }
    return binding && (!rule || fit_godot(job, rule->path, binding, rule, true));
}

// `path` is what --shaders or a fixture's `shaders` gives, or NULL.
static bool fit_shaders(fitting *job, const char *path, const char *replacing) {
    if (job->file || !path || engine_of(path) != NO_ENGINE) {
        return true;
    }
    if (is_folder(path)) {
        return !is_for_godot(path) || fit_project(job, path);
    }
    char *chosen = fixtures_shader_path(path, replacing);
    bool ok = !job->takes_any || fit_file(job, chosen, false);
    free(chosen);
    return ok;
}

// The command line's wins, then the surface's own, which may be NULL, and then the fixture's.
static bool fit(fitting *job, const char *own, char **file) {
    const char *flag = job->programs->cache->flags->path;
    bool ok = fit_shaders(job, flag, NULL);
    if (ok && !job->file && own) {
        char *chosen = fixtures_shader_path(own, flag);
        ok = fit_file(job, chosen, true);
        free(chosen);
    }
    ok = ok && (!job->programs->own || fit_shaders(job, job->programs->own->path, flag));
    *file = job->file;
    return ok;
}

bool choose_material(const shot_programs *programs, const scene *world, surface_style style,
                     layer_kind kind, char **file, failure *why) {
    const char *route = !style.is_entity                    ? skink_route_name(style.route)
                        : style.coverage == COVERAGE_OPAQUE ? ROUTE_ENTITY
                                                            : ROUTE_CUTOUT_ENTITY;
    bool is_leaves = kind == LEAF_LAYER && style.route == SKINK_ROUTE_CUTOUT;
    fitting job = {programs,
                   world->instance_uniforms,
                   {is_leaves ? ROUTE_LEAVES : route, is_leaves ? route : NULL},
                   !style.is_entity,
                   .why = why};
    bool ok =
        fit(&job, style.material && strchr(style.material, '/') ? style.material : NULL, file);
    if (!*file) {
        bool shows_gem = kind == GEM_LAYER && may_show_gems(style);
        *file = format_text("%s", shows_gem ? MATERIAL_GEM : material_of_style(style));
    }
    return ok;
}

bool choose_sky(const shot_programs *programs, char **file, failure *why) {
    return fit(&(fitting){programs, NULL, {ROUTE_SKY}, true, .why = why}, NULL, file);
}
