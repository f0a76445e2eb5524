// The words of a Godot shader's uniforms, where they are not as any other shader's.
#ifndef RENDER_GODOT_VALUES_H
#define RENDER_GODOT_VALUES_H

#include "compiler/godot/material.h"

// For one that nobody has given a value: that of its .tres or its project, or else its default.
void write_godot_default(const godot_uniform *godot, const shader_uniform *uniform,
                         uint32_t *words);

// From sRGB, if it is a source_color.
void decode_colours(const godot_uniform *godot, const shader_uniform *uniform, uint32_t *words);

#endif
