// Runs a test's GLSL on the device that $SKINK_TEST_DEVICE names, in a scratch folder. Each module
// that the exact pass emits is validated first.
//
// The text has its own main(). `uvec4 given(int i)` reads its lane's inputs, and `put(uvec4)`
// writes the lane's next result.
#ifndef TESTS_SUPPORT_SHADER_RIG_H
#define TESTS_SUPPORT_SHADER_RIG_H

#include "render/programs.h"

#include <stdio.h>
#include <string.h>

#define RIG_SHADER "mine.glsl" // the text's file

enum {
    TEXEL_WORDS = 4
};

typedef struct shader_rig {
    shader_choices flags;
    program_cache cache;
    native_arithmetic probed;
    bool is_swiftshader;
    size_t compiled;
} shader_rig;

// A buffer that all lanes share, for a built-in file that reads one.
typedef struct shader_table {
    uint32_t binding;
    const void *bytes;
    size_t size;
} shader_table;

typedef struct shader_job {
    const char *text;
    uint32_t lanes; // whole workgroups
    const void *inputs;
    uint32_t input_texels; // these two, for each lane
    uint32_t result_texels;
    bool is_emulated;        // with none of the device's own operations, and no `else`
    const struct Pass *pass; // or NULL
    shader_table table;
} shader_job;

void rig_open(shader_rig *rig);
void rig_close(shader_rig *rig);

// A rig opens with an empty one.
void use_cache_folder(const char *path);

// As --uniform does. Both texts must outlive the rig.
void set_uniform(shader_rig *rig, const char *name, const char *value);

// Writes a PNG of seeded noise, and returns it. Release it with skink_image_free(NULL, &image).
skink_image put_noise(const char *path, uint32_t width, uint32_t height);

// NULL on failure.
program *compile_post_pass(shader_rig *rig, const char *text, failure *why);

// The results, lane by lane, or NULL on failure. Release them with free().
uint32_t *try_job(shader_rig *rig, const shader_job *job, failure *why);

// The same for a job that must run.
uint32_t *run_job(shader_rig *rig, const shader_job *job);

// The same, natively and emulated, which must agree.
uint32_t *run_both_ways(shader_rig *rig, const shader_job *job);

// Holds results to the bits that every driver gives. `pinned` is the start of their digest.
void assert_pinned(const uint32_t *results, size_t count, const char *pinned);

// How many seeds $SKINK_TEST_SEEDS asks for beyond the pinned ones.
uint32_t extra_seeds(void);

// Text that is written piece by piece.
typedef struct text_draft {
    FILE *out;
    char *text; // release it with free(), after fclose(out)
    size_t size;
} text_draft;

FILE *start_text(text_draft *draft);

static inline float float_of(uint32_t bits) {
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline uint32_t bits_of(float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

#endif
