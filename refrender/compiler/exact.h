// The pass that makes a shader give the same bits on every driver. It takes a fragment shader whose
// text began with shaders/runtime, and gives a compute shader in which everything that Vulkan
// leaves to the driver is a call into that runtime. docs/exactness.md gives the rules.
#ifndef COMPILER_EXACT_H
#define COMPILER_EXACT_H

#include "compiler/reflection.h"
#include "compiler/shader_text.h"

// What a device is known to do just as the runtime would. None changes a result, only its cost.
typedef struct native_arithmetic {
    bool flushes_denormals;
    bool rounds_quotients; // and square roots, correctly
    bool fetches_zeros;    // outside a buffer
} native_arithmetic;

typedef struct exact_options {
    native_arithmetic native;
    bool reconverges;   // the device has VK_KHR_shader_maximal_reconvergence
    bool reads_storage; // in place of texel buffers
    bool avoids_else;   // see compiler/one_armed.h
    bool has_quads;     // without them, every derivative is 0
    bool keeps_prints;
    uint32_t features; // what skink_features() gives
    const shader_text *source;
    // The SKINK_SAMPLER_* bits that say how a sampler filters and wraps. It may be NULL.
    uint32_t (*sampler_state)(const void *context, const char *name);
    const void *context;
} exact_options;

// Fails, by file and line, on what cannot be made exact. `made` must be freed even then.
bool make_exact(const spirv_words *fragment, const exact_options *options, exact_shader *made,
                failure *why);

#endif
