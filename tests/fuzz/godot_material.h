// What the two targets of Godot's front end share.
#ifndef TESTS_FUZZ_GODOT_MATERIAL_H
#define TESTS_FUZZ_GODOT_MATERIAL_H

#include "compiler/godot/material.h"
#include "fuzz/support.h"

// It stops short of compiling the GLSL, which is glslang's work.
static inline bool try_godot_material(const char *name, const uint8_t *bytes, size_t size) {
    godot_request request = {serve_as_file(name, bytes, size)};
    shader_files files = {0};
    failure why = {0};
    const shader_file *file = open_godot_material(&files, &request, &why);
    for (size_t i = 0; file && i < file->godot->uniforms.count; i++) {
        const godot_uniform *uniform = &file->godot->uniforms.items[i];
        touch_text(uniform->name);
        touch_bytes(uniform->numbers, uniform->number_count * sizeof *uniform->numbers);
    }
    REQUIRE(file ? touch_text(file->text) != 0 : why.status == EXIT_BAD_INPUT);
    shader_files_free(&files);
    return file != NULL;
}

#endif
