// A Godot shader.
#include "fuzz/godot_material.h"

bool try_input(const uint8_t *bytes, size_t size) {
    return try_godot_material("fuzzed.gdshader", bytes, size);
}
