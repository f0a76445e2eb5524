// The step between the GLSL compiler and the driver that keeps a shader's arithmetic exact.
#ifndef GPU_EXACT_H
#define GPU_EXACT_H

#include "support/memory.h"

#include <stdint.h>

typedef LIST(uint32_t) spirv;

enum {
    SPIRV_HEADER_WORDS = 5
};

#define INEXACT_MESSAGE "not the same on every driver: "

// An operation whose result Vulkan leaves to the driver.
typedef struct inexact_operation {
    const char *file; // points into the module that was read; "" without debug information
    uint32_t line;
    const char *name;
} inexact_operation;

typedef LIST(inexact_operation) inexact_operations;

// Copies a module, forbidding the driver to contract or reorder its arithmetic and leaving out its
// source text, and lists what is still inexact. The caller frees both lists.
bool make_exact(const uint32_t *words, size_t word_count, spirv *marked, inexact_operations *found,
                failure *why);

#endif
