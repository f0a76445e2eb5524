// The materials of a scene, and what their shaders turn out to do.
#ifndef RENDER_MATERIALS_H
#define RENDER_MATERIALS_H

#include "compiler/godot/material.h"
#include "render/programs.h"
#include "scene/triangles.h"

enum {
    MAX_MATERIALS = 255
};

extern const pass_kind shading_pass;
extern const pass_kind sky_pass;

typedef struct material {
    const char *file; // as open_shader_file() takes it
    program *shading;
    const godot_material *godot; // NULL unless it is a Godot shader
} material;

typedef struct material_table {
    material items[MAX_MATERIALS];
    size_t count;
    LIST(uint8_t) of_surfaces; // a surface has one for each kind of layer
    material sky;              // zeroed for Skink's own
} material_table;

// Translates the shader of each material that the scene has. The table must be freed even if this
// fails.
bool list_materials(const shot_programs *programs, const scene *world, material_table *table,
                    failure *why);
void material_table_free(material_table *table);

// Its place in the table.
uint8_t material_at(const material_table *table, const scene *world, size_t surface, size_t layer);

bool has_vertex_stage(const material *own);

// Whether it must run to say if a fragment is drawn, and the same for a shadow.
bool decides_coverage(const material *own);
bool cuts_shadows(const material *own);

// By vertex(), by discarding, or by its render modes.
bool any_changes_shape(const material_table *table);

bool any_cuts_shadows(const material_table *table);
bool any_is_godots(const material_table *table);

// All that the Godot materials together read: its `reads` and its `screen_images`.
godot_material reads_of(const material_table *table);

// A Godot shader's render modes take the place of its surface's style.
void apply_render_modes(const material *own, scene_triangle *triangle);

#endif
