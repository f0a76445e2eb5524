// The materials of a scene, and what their shaders turn out to do.
#ifndef RENDER_MATERIALS_H
#define RENDER_MATERIALS_H

#include "render/programs.h"
#include "scene/scene.h"

enum {
    MAX_MATERIALS = 255
};

extern const pass_kind shading_pass;

typedef struct material {
    const char *file; // as open_shader_file() takes it
    program *shading;
} material;

typedef struct material_table {
    material items[MAX_MATERIALS];
    size_t count;
    LIST(uint8_t) of_surfaces; // two a surface: its own material, and that of its layers of gem
} material_table;

// Translates the shader of each material that the scene has. The table must be freed even if this
// fails.
bool list_materials(const shot_programs *programs, const scene *world, material_table *table,
                    failure *why);
void material_table_free(material_table *table);

// Its place in the table.
uint8_t material_at(const material_table *table, const scene *world, size_t surface, size_t layer);

bool has_vertex_stage(const material *own);

// By vertex() or by discarding.
bool any_changes_shape(const material_table *table);

#endif
