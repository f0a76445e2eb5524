// Flow and variables: seeded random shaders against a plain evaluation, and some unusual ones.
#include "render/lanes.h"
#include "support/made_images.h"
#include "support/random_shader.h"
#include "support/shader_rig.h"
#include "unit/suite.h"

#include <math.h>

enum {
    LANES = 512,
    RESULT_WORDS = LANES * RANDOM_RESULT_WORDS,
    PINNED_SEEDS = 10,
    SEEDS_PER_RIG = 25, // a rig keeps all that it has compiled
};

// Half of the quads have small inputs, on which their lanes often agree.
static void make_inputs(uint32_t inputs[LANES * TEXEL_WORDS]) {
    uint64_t seed = 1;
    for (size_t i = 0; i < (size_t)LANES * TEXEL_WORDS; i++) {
        inputs[i] = seeded_below(&seed, i < LANES * TEXEL_WORDS / 2 ? 3 : UINT32_MAX);
    }
}

static void check_quad(const random_shader *shader, uint32_t seed, const uint32_t *inputs,
                       const uint32_t *results) {
    uint32_t wanted[QUAD_LANES * RANDOM_RESULT_WORDS];
    run_plain_shader(shader, inputs, wanted);
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (i % RANDOM_RESULT_WORDS != TRACE_WORD && results[i] != wanted[i]) {
            fputs(shader->text, stderr);
            ck_abort_msg("seed %u: word %zu of a quad is %u, not %u", seed, i, results[i],
                         wanted[i]);
        }
    }
}

// `all` takes the results of each seed.
static void run_seeds(uint32_t first, uint32_t count, uint32_t *all) {
    shader_rig rig;
    rig_open(&rig);
    skink_image image = put_noise("noise.png", 32, 16);
    set_uniform(&rig, RANDOM_SAMPLER, "noise.png");
    uint32_t inputs[LANES * TEXEL_WORDS];
    make_inputs(inputs);
    for (uint32_t seed = first; seed < first + count; seed++, all += RESULT_WORDS) {
        random_shader shader = make_random_shader(seed);
        uint32_t *results = run_both_ways(
            &rig, &(shader_job){shader.text, LANES, inputs, 1, RANDOM_RESULT_WORDS / TEXEL_WORDS});
        for (size_t at = 0; at < LANES; at += QUAD_LANES) {
            check_quad(&shader, seed, &inputs[at * TEXEL_WORDS],
                       &results[at * RANDOM_RESULT_WORDS]);
        }
        memcpy(all, results, RESULT_WORDS * sizeof *results);
        free(results);
        arena_free(&shader.memory);
    }
    skink_image_free(NULL, &image);
    rig_close(&rig);
}

START_TEST(random_shaders_give_what_their_trees_do) {
    uint32_t *all = allocate((size_t)SEEDS_PER_RIG * RESULT_WORDS, sizeof *all);
    run_seeds(0, PINNED_SEEDS, all);
    assert_pinned(all, (size_t)PINNED_SEEDS * RESULT_WORDS, "c693db5db27d52ad");
    free(all);
}

// It prints the digests, which must be the same on every driver.
START_TEST(more_random_shaders_do_too) {
    uint32_t *all = allocate((size_t)SEEDS_PER_RIG * RESULT_WORDS, sizeof *all);
    uint32_t first = PINNED_SEEDS + (uint32_t)_i * SEEDS_PER_RIG;
    run_seeds(first, SEEDS_PER_RIG, all);
    printf("from seed %u: %.16s\n", first,
           digest_of(all, sizeof *all * SEEDS_PER_RIG * RESULT_WORDS).text);
    free(all);
}

// Each gives 1, 2, 3 and 4. The first input is 0, and the second infinite.
static const char *const unusual_shaders[] = {
    // Floats that are never set are zeros, which the driver must not fold.
    "struct S { int i; vec2 v[2]; }; S global; float lacks(float x) { if (x < 0.0) return x; }\n"
    "void main() { float big = uintBitsToFloat(given(0).y); mat2 local;\n"
    "put(uvec4(isnan(big * vec4(global.v[1].y, local[1].x, lacks(big), dFdx(1.0)))) * uvec4(1, 2, "
    "3, 4)); }",
    // The name that glslang gives to its copy of a constant array.
    "void main() { uint i = given(0).x; uint indexable[] = uint[](1u, 9u, 3u); indexable[i + 1u] = "
    "2u;\n"
    "const uvec2 table[2][2] = {{uvec2(0), uvec2(1)}, {uvec2(2), uvec2(3, 4)}};\n"
    "put(uvec4(indexable[i], indexable[1], indexable[i + 7u], table[i + 5u][i - 1u][i + 1u])); }",
    // One sampler of an array, passed to a function that is not inlined.
    "uniform sampler2D images[2];\n"
    "uint width(sampler2D s) { if (given(0).x > 0u) return 0u; return textureSize(s, 0).x; }\n"
    "void main() { int i = int(given(0).x); put(uvec4(width(images[0]), width(images[i + 9]),\n"
    "width(images[i - 1]) + 2u, width(images[1]) * 2u)); }",
    // Uniforms of every shape, whatever layout they ask for.
    "struct Lamp { bool is_on; ivec2 at[2]; };\n"
    "uniform Lamp lamps[2] = Lamp[](Lamp(false, ivec2[](ivec2(0), ivec2(0))),\n"
    "Lamp(true, ivec2[](ivec2(0), ivec2(9, 2))));\n"
    "layout(std140, row_major) uniform Block { mat2 turn; };\n"
    "void main() { int i = int(given(0).x); Lamp lamp = lamps[i + 2];\n"
    "put(uvec4(lamp.is_on, lamps[i + 1].at[i + 3][i + 4], turn[i + 1][i - 1], turn[1].y)); }",
    // Swizzles that are indexed, or written through.
    "void main() { int i = int(given(0).x); vec4 v = vec4(0, 0, 5, 4); v.zyx[i + 7] = 1.0;\n"
    "v.zy = 4.0 * modf(vec2(3.75, 2.5) + float(i), v.yz); put(uvec4(v.xyz, v.xw[i + 2])); }",
    // Loops and switches that never reach their ends.
    "uint pick(uint i) { for (;;) { switch (i++) { case 0u: continue; case 1u: return 1u;\n"
    "default: do { return i - 1u; } while (true); } } }\n"
    "void main() { uint i = given(0).x; switch (i) { default: i += 0u; }\n"
    "put(uvec4(pick(i), pick(i + 2u), pick(i + 3u), pick(4u))); }",
};

START_TEST(unusual_shaders_run) {
    shader_rig rig;
    rig_open(&rig);
    skink_image images[] = {put_noise("1.png", 1, 1), put_noise("2.png", 2, 1)};
    set_uniform(&rig, "images[0]", "1.png");
    set_uniform(&rig, "images[1]", "2.png");
    set_uniform(&rig, "turn", "0, 0, 3, 4");
    const uint32_t inputs[SKINK_WORKGROUP_LANES * TEXEL_WORDS] = {0, bits_of(INFINITY)};
    for (size_t i = 0; i < COUNT_OF(unusual_shaders); i++) {
        uint32_t *got =
            run_job(&rig, &(shader_job){unusual_shaders[i], SKINK_WORKGROUP_LANES, inputs, 1, 1});
        ck_assert_msg(got[0] == 1 && got[1] == 2 && got[2] == 3 && got[3] == 4,
                      "%s\ngave %u %u %u %u", unusual_shaders[i], got[0], got[1], got[2], got[3]);
        free(got);
    }
    skink_image_free(NULL, &images[0]);
    skink_image_free(NULL, &images[1]);
    rig_close(&rig);
}

bool add_tests(TCase *tests) {
    tcase_add_test(tests, unusual_shaders_run);
    tcase_add_test(tests, random_shaders_give_what_their_trees_do);
    tcase_add_loop_test(tests, more_random_shaders_do_too, 0,
                        (int)((extra_seeds() + SEEDS_PER_RIG - 1) / SEEDS_PER_RIG));
    return true;
}
