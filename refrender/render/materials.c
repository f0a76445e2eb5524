#include "render/materials.h"

#include "scene/shader_types.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

const pass_kind shading_pass = {"shade.comp", .has_quads = true, .prints = true,
                                .features = FEATURE_LAMPS | FEATURE_RELIEF | FEATURE_EXTRAS};

static bool add_material(const char *file, material_table *table, failure *why) {
    size_t place = 0;
    while (place < table->count && strcmp(table->items[place].file, file) != 0) {
        place++;
    }
    if (place == MAX_MATERIALS) {
        return FAIL(why, "with %s, the scene passes the limit of %d shaders", file, MAX_MATERIALS);
    }
    if (place == table->count) {
        table->items[table->count++] = (material){format_text("%s", file)};
    }
    LIST_APPEND(&table->of_surfaces, (uint8_t)place);
    return true;
}

static bool find_shading(const shot_programs *programs, material_table *table, failure *why) {
    const char *files[MAX_MATERIALS];
    for (size_t i = 0; i < table->count; i++) {
        files[i] = table->items[i].file;
    }
    bool ok = translate_programs(programs, &shading_pass, files, table->count, why);
    for (size_t i = 0; ok && i < table->count; i++) {
        program *shading = table->items[i].shading =
            find_program(programs, &shading_pass, files[i], why);
        ok = shading->shader.overrides.names.count > 0 ||
             FAIL(why, "%s defines no material(), vertex() or light(), so it would change nothing",
                  files[i]);
    }
    return ok;
}

static bool shows_gems(const scene *world, const scene_surface *surface) {
    bool shows = false;
    bool may = world->gem_codes.count > 0 && may_show_gems(surface->style);
    for (size_t i = 0; may && !shows && i < surface->mesh.vertex_count; i++) {
        shows = scene_gem_code(world, (size_t)surface->mesh.uv2s[2 * i]) != SKINK_GEM_NONE;
    }
    return shows;
}

static const char *as_material(const char *shaders) {
    return shaders && !is_folder(shaders) ? shaders : NULL;
}

// The command line's dresses every node surface, and the fixture's those that name none of their
// own. NULL for a built-in one. Release it with free().
static char *users_material(const shot_programs *programs, surface_style style) {
    const char *flag = programs->cache->flags->path;
    if (as_material(flag) && !style.is_entity) {
        return as_shader_path(flag);
    }
    const char *path = style.material && strchr(style.material, '/') ? style.material : NULL;
    path = path || style.is_entity || !programs->own ? path : as_material(programs->own->path);
    return path ? fixtures_shader_path(path, flag) : NULL;
}

bool list_materials(const shot_programs *programs, const scene *world, material_table *table,
                    failure *why) {
    bool ok = true;
    *table = (material_table){0};
    for (size_t i = 0; ok && i < world->surfaces.count; i++) {
        const scene_surface *surface = &world->surfaces.items[i];
        char *users = users_material(programs, surface->style);
        const char *own = users ? users : material_of_style(surface->style);
        ok = add_material(own, table, why) &&
             add_material(!users && shows_gems(world, surface) ? MATERIAL_GEM : own, table, why);
        free(users);
    }
    return ok && find_shading(programs, table, why);
}

void material_table_free(material_table *table) {
    for (size_t i = 0; i < table->count; i++) {
        free((void *)table->items[i].file);
    }
    free(table->of_surfaces.items);
}

// An ore shares its surface with the stone around it, so gems are told apart by their layers.
uint8_t material_at(const material_table *table, const scene *world, size_t surface, size_t layer) {
    return table->of_surfaces.items[2 * surface + (scene_gem_code(world, layer) != SKINK_GEM_NONE)];
}

bool has_vertex_stage(const material *own) {
    return has_name(&own->shading->shader.overrides, "vertex");
}

bool any_changes_shape(const material_table *table) {
    bool changes = false;
    for (size_t i = 0; i < table->count; i++) {
        changes |= has_vertex_stage(&table->items[i]) || table->items[i].shading->shader.discards;
    }
    return changes;
}
