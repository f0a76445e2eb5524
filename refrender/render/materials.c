#include "render/materials.h"

#include "scene/shader_types.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

const pass_kind shading_pass = {"shade.comp", .has_quads = true, .prints = true,
                                .features = FEATURE_LAMPS | FEATURE_RELIEF | FEATURE_EXTRAS};

char *material_for_nodes(const shot_programs *programs) {
    const char *const paths[] = {programs->cache->flags->path,
                                 programs->own ? programs->own->path : NULL};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (paths[i] && !is_folder(paths[i])) {
            return as_shader_path(paths[i]);
        }
    }
    return NULL;
}

static bool add_material(const shot_programs *programs, const char *file, material_table *table,
                         failure *why) {
    size_t place = 0;
    while (place < table->count && strcmp(table->items[place].file, file) != 0) {
        place++;
    }
    LIST_APPEND(&table->of_surfaces, (uint8_t)place);
    if (place < table->count) {
        return true;
    }
    if (place == MAX_MATERIALS) {
        return FAIL(why, "with %s, the scene passes the limit of %d shaders", file, MAX_MATERIALS);
    }
    program *shading = find_program(programs, &shading_pass, file, why);
    table->items[table->count++] = (material){format_text("%s", file), shading};
    return shading &&
           (shading->shader.overrides.names.count > 0 ||
            FAIL(why, "%s defines no material(), vertex() or light(), so it would change nothing",
                 file));
}

static bool shows_gems(const scene *world, const scene_surface *surface) {
    bool shows = false;
    bool may = world->gem_codes.count > 0 && may_show_gems(surface->style);
    for (size_t i = 0; may && !shows && i < surface->mesh.vertex_count; i++) {
        shows = scene_gem_code(world, (size_t)surface->mesh.uv2s[2 * i]) != SKINK_GEM_NONE;
    }
    return shows;
}

bool list_materials(const shot_programs *programs, const scene *world, material_table *table,
                    failure *why) {
    char *for_nodes = material_for_nodes(programs);
    bool ok = true;
    *table = (material_table){0};
    for (size_t i = 0; ok && i < world->surfaces.count; i++) {
        const scene_surface *surface = &world->surfaces.items[i];
        bool is_dressed = for_nodes && !surface->style.is_entity;
        const char *own = is_dressed ? for_nodes : material_of_style(surface->style);
        ok = add_material(programs, own, table, why) &&
             add_material(programs, !is_dressed && shows_gems(world, surface) ? MATERIAL_GEM : own,
                          table, why);
    }
    free(for_nodes);
    return ok;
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
