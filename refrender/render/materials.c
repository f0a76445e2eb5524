#include "render/materials.h"

#include "render/dressing.h"
#include "scene/shader_types.h"

#include <stdlib.h>
#include <string.h>

const pass_kind shading_pass = {"shade.comp", .has_quads = true, .prints = true,
                                .features = FEATURE_LAMPS | FEATURE_RELIEF | FEATURE_EXTRAS |
                                            FEATURE_OUTDOORS};

const pass_kind sky_pass = {"sky.comp", .has_quads = true, .prints = true};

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
        table->items[i].godot = shading->source.godot;
        ok = shading->shader.overrides.names.count > 0 ||
             FAIL(why, "%s defines no material(), vertex() or light(), so it would change nothing",
                  files[i]);
    }
    return ok;
}

// A bit for each layer_kind.
static unsigned kinds_on(const scene *world, const scene_surface *surface) {
    unsigned kinds = 0;
    for (size_t i = 0; i < surface->mesh.vertex_count; i++) {
        kinds |= 1U << kind_of_layer(world, (size_t)surface->mesh.uv2s[2 * i]);
    }
    return kinds;
}

static bool dress_surface(const shot_programs *programs, const scene *world,
                          const scene_surface *surface, material_table *table, failure *why) {
    unsigned kinds = kinds_on(world, surface);
    bool ok = true;
    for (layer_kind kind = 0; ok && kind < LAYER_KIND_COUNT; kind++) {
        char *file = NULL;
        if (kinds >> kind & 1) {
            ok = choose_material(programs, world, surface->style, kind, &file, why) &&
                 add_material(file, table, why);
        } else {
            LIST_APPEND(&table->of_surfaces, 0);
        }
        free(file);
    }
    return ok;
}

static bool dress_sky(const shot_programs *programs, material *made, failure *why) {
    char *file = NULL;
    bool ok = choose_sky(programs, &file, why);
    *made = (material){file, ok && file ? find_program(programs, &sky_pass, file, why) : NULL};
    made->godot = made->shading ? made->shading->source.godot : NULL;
    return ok && (!file || made->shading);
}

bool list_materials(const shot_programs *programs, const scene *world, material_table *table,
                    failure *why) {
    *table = (material_table){0};
    bool ok = dress_sky(programs, &table->sky, why);
    for (size_t i = 0; ok && i < world->surfaces.count; i++) {
        ok = dress_surface(programs, world, &world->surfaces.items[i], table, why);
    }
    return ok && find_shading(programs, table, why);
}

void material_table_free(material_table *table) {
    for (size_t i = 0; i < table->count; i++) {
        free((void *)table->items[i].file);
    }
    free((void *)table->sky.file);
    free(table->of_surfaces.items);
}

// An ore shares its surface with the stone around it, so gems are told apart by their layers.
uint8_t material_at(const material_table *table, const scene *world, size_t surface, size_t layer) {
    return table->of_surfaces.items[LAYER_KIND_COUNT * surface + kind_of_layer(world, layer)];
}

bool has_vertex_stage(const material *own) {
    return own->godot ? own->godot->has_vertex_stage
                      : has_name(&own->shading->shader.overrides, "vertex");
}

bool decides_coverage(const material *own) {
    return own->shading->shader.discards || (own->godot && own->godot->writes_depth);
}

bool cuts_shadows(const material *own) {
    return own->shading->shader.discards && (!own->godot || own->godot->casts_shadow);
}

bool any_changes_shape(const material_table *table) {
    bool changes = any_is_godots(table);
    for (size_t i = 0; i < table->count; i++) {
        changes |= has_vertex_stage(&table->items[i]) || decides_coverage(&table->items[i]);
    }
    return changes;
}

bool any_cuts_shadows(const material_table *table) {
    bool any = false;
    for (size_t i = 0; i < table->count; i++) {
        any |= cuts_shadows(&table->items[i]);
    }
    return any;
}

bool any_is_godots(const material_table *table) {
    bool any = false;
    for (size_t i = 0; i < table->count; i++) {
        any |= table->items[i].godot != NULL;
    }
    return any;
}

godot_material reads_of(const material_table *table) {
    godot_material all = {.reads = table->sky.godot ? table->sky.godot->reads : 0};
    for (size_t i = 0; i < table->count; i++) {
        const godot_material *own = table->items[i].godot;
        all.reads |= own ? own->reads : 0;
        all.screen_images |= own ? own->screen_images : 0;
    }
    return all;
}

void apply_render_modes(const material *own, scene_triangle *triangle) {
    const uint32_t stated = TRIANGLE_HAS_HOLES | TRIANGLE_CUT_OUT | TRIANGLE_BLENDED |
                            TRIANGLE_CASTS_NO_SHADOW | TRIANGLE_SCATTERS;
    const godot_material *godot = own->godot;
    if (godot) {
        bool casts = godot->casts_shadow && !triangle->surface->style.casts_no_shadow;
        triangle->flags = (triangle->flags & ~stated) | (godot->is_blended ? TRIANGLE_BLENDED : 0) |
                          (casts ? 0 : TRIANGLE_CASTS_NO_SHADOW) |
                          (godot->takes_light_from_behind ? TRIANGLE_SCATTERS : 0);
    }
}
