// What the exact pass refuses, loops that run too long, and the cache.
#include "render/dispatch.h"
#include "support/files.h"
#include "support/scratch_folder.h"
#include "support/shader_rig.h"
#include "unit/suite.h"

#include <fenv.h>
#include <glob.h>

#define NO_FORM "has no exact form"
#define RESERVED "is a name of Skink's own"
#define NO_INPUT "supplies no input"
#define TOO_LARGE "a variable holds up to 1024 numbers"
#define EXTENSION(name) "#extension GL_" name " : require"

// A post pass of three lines, whose last is at fault unless `is_in_globals`.
typedef struct refusal {
    const char *head;
    const char *globals;
    const char *statement;
    const char *cause;
    bool is_in_globals;
} refusal;

static const refusal refusals[] = {
    {"", "", "c.x = float(double(c.y) * 2.0lf);", NO_FORM},
    {"", "uniform dvec2 d;", "c.x = float(d.x);", NO_FORM},
    {"", "struct S { float f; double d; } s;", "c.x = s.f;", NO_FORM},
    {"", "const double d[] = double[](1.0lf, 2.0lf);", "c.x = float(d[int(c.y)]);", NO_FORM},
    {"", "float f(double d) { return 1.0; }", "c.x = f(1.0lf);", NO_FORM},
    {EXTENSION("ARB_gpu_shader_int64"), "", "c.x = float(uint64_t(c.y) << 40);", NO_FORM},
    {EXTENSION("EXT_shader_explicit_arithmetic_types"), "", "c.x = float16_t(c.y);", NO_FORM},
    {EXTENSION("EXT_shader_explicit_arithmetic_types"), "", "c.x = int16_t(c.y);", NO_FORM},
    {"", "layout(constant_id = 1) const int k = 1;", "c.x = float(int(c.y) + k);", NO_FORM},
    {"", "layout(constant_id = 1) const bool b = true;", "c.x = 2.0; if (b) c.x = 1.0;", NO_FORM},
    {"", "layout(constant_id = 1) const int k = 2; float a[k];", "c.x = a[0];", NO_FORM},
    {"", "layout(binding = 0) uniform atomic_uint n;", "atomicCounterIncrement(n);", NO_FORM},
    {"", "layout(binding = 3) buffer B { uint n; };", "atomicAdd(n, 1u);", "storage buffer"},
    {"", "layout(binding = 4) buffer B { uint n[]; };", "c.x = n[0]++;", "storage buffer"},
    {"", "layout(rgba8) uniform image2D image;", "c = imageLoad(image, ivec2(0));", NO_FORM},
    {"", "uniform sampler2DMS s;", "c = texelFetch(s, ivec2(0), 0);", NO_FORM},
    {"", "uniform sampler2DRect s;", "c = texture(s, c.xy);", NO_FORM},
    {"", "uniform samplerBuffer s;", "c = texelFetch(s, 0);", "supplies no such buffer"},
    {"", "uniform struct { sampler2D s; } u;", "c = texture(u.s, c.xy);", "sampler in a struct"},
    {"", "uniform sampler2D s; const ivec2 o = ivec2(1);",
     "c = textureGatherOffsets(s, c.xy, ivec2[](o, o, o, o));", NO_FORM},
    {"", "", "c = subgroupQuadSwapVertical(c);", NO_FORM},
    {"", "", "c.x = float(subgroupElect());", NO_FORM},
    {"", "", "c.x = gl_SubgroupSize;", NO_INPUT},
    {"", "in vec2 uv;", "c.xy = interpolateAtCentroid(uv);", NO_FORM},
    {"", "in vec2 uv;", "c.xy = interpolateAtOffset(uv, c.xy);", NO_FORM},
    {"", "in vec3 normal;", "c.xyz = normal;", NO_INPUT " 'normal'"},
    {"", "flat in uint id;", "c.x = id;", NO_INPUT " 'id'"},
    {"", "in Block { vec2 uv; };", "c.xy = uv;", NO_INPUT " 'Block'"},
    {"", "", "c.x = gl_SampleID;", NO_INPUT " 'gl_SampleID'"},
    {"layout(pixel_center_integer) in vec4 gl_FragCoord;", "", "c = gl_FragCoord;", "pixel_center"},
    {"", "", "c.x = 1.0; gl_FragDepth = 0.5;", "nothing takes the output 'gl_FragDepth'"},
    {EXTENSION("EXT_demote_to_helper_invocation"), "", "demote;", NO_FORM},
    {"", "float skink_raw_mine(float x) { return sin(x); }", "c.x = 1.0;", RESERVED, true},
    {"", "vec4 skink_sin(const vec4 x) { return x; }", "c = sin(c);", RESERVED, true},
    {"", "", "c.x = skink_raw_beside(c.x);", "'skink_raw_beside' " RESERVED},
    {"", "", "c = skink_dFdx(c);", RESERVED},
    {"", "", "c.x = skink_subgroup_size;", RESERVED},
    {"", "", "skink_pixels[0] = 1u;", "storage buffer"},
    {"#line 100 99", "", "c.x = gl_SampleID;", NO_INPUT},
    {"", "", "float a[1000000000]; c.x = a[int(c.y)];", TOO_LARGE},
    {"", "struct S { mat4 m[65536][65536]; } s;", "c = s.m[0][0][0];", TOO_LARGE},
    {"", "vec4 a[257];", "c = a[0];", TOO_LARGE},
    {"", "uniform float a[1000000000];", "c.x = a[0];", "the uniforms pass the limit"},
    {"", "uniform sampler2D s[1000000000];", "c = texture(s[0], c.xy);", "limit of 64 samplers"},
    {"", "uniform sampler2D s; uniform float a[16000];", "c = texture(s, vec2(a[0]));",
     "the uniforms pass the limit"},
};

// With no line if it is 0.
static void assert_names(const failure *why, unsigned line, const char *cause, const char *text) {
    char *place =
        line ? format_text(RIG_SHADER ":%u: error: ", line) : format_text(RIG_SHADER ": error: ");
    ck_assert_msg(why->status == EXIT_BAD_INPUT && strstr(why->message, place) &&
                      strstr(why->message, cause),
                  "%.500s\ngave: %s", text, why->message);
    free(place);
}

// It frees the text.
static void assert_refused(shader_rig *rig, char *text, unsigned line, const char *cause) {
    failure why;
    ck_assert_msg(!compile_post_pass(rig, text, &why), "this was let through: %.500s", text);
    assert_names(&why, line, cause, text);
    free(text);
}

START_TEST(what_cannot_be_exact_is_refused_at_its_line) {
    shader_rig rig;
    rig_open(&rig);
    for (const refusal *row = refusals; row < refusals + COUNT_OF(refusals); row++) {
        assert_refused(&rig,
                       format_text("%s\n%s out vec4 c; void main() {\n%s }", row->head,
                                   row->globals, row->statement),
                       row->is_in_globals ? 2 : 3, row->cause);
    }
    rig_close(&rig);
}

static char *with_table(size_t size) {
    text_draft draft;
    FILE *out = start_text(&draft);
    fputs("const int table[] = int[](0", out);
    for (size_t i = 1; i < size; i++) {
        fprintf(out, ",%zu", i % 7);
    }
    fputs(");\nout vec4 c; void main() { c.x = table[int(c.y)]; }", out);
    fclose(out);
    return draft.text;
}

static char *with_doubling_calls(int depth) {
    text_draft draft;
    FILE *out = start_text(&draft);
    fputs("\nfloat f0(float x) { return x * x; }", out);
    for (int i = 0; i < depth; i++) {
        fprintf(out, "float f%d(float x) { return f%d(f%d(x)); }", i + 1, i, i);
    }
    fprintf(out, "\nout vec4 c; void main() { c.x = f%d(c.y); }", depth);
    fclose(out);
    return draft.text;
}

START_TEST(absurd_sizes_are_refused) {
    shader_rig rig;
    rig_open(&rig);
    failure why;
    char *largest = with_table(8192);
    ck_assert_msg(compile_post_pass(&rig, largest, &why), "%s", why.message);
    free(largest);
    assert_refused(&rig, with_table(8193), 2, "the constant tables together 8192");
    assert_refused(&rig, with_table(70000), 0, "an array lists too many elements");
    assert_refused(&rig, with_doubling_calls(60), 2, "passes the limit of 2000000 operations");
    rig_close(&rig);
}

// Each lane's first input is its number. It frees the text.
static uint32_t *try_lanes(shader_rig *rig, char *text, failure *why) {
    uint32_t inputs[SKINK_WORKGROUP_LANES][TEXEL_WORDS] = {0};
    for (uint32_t i = 0; i < SKINK_WORKGROUP_LANES; i++) {
        inputs[i][0] = i;
    }
    uint32_t *results = try_job(rig, &(shader_job){text, SKINK_WORKGROUP_LANES, inputs, 1, 1}, why);
    free(text);
    return results;
}

static uint32_t *try_loops(shader_rig *rig, const char *loops, failure *why) {
    return try_lanes(
        rig,
        format_text("void main() { uint own = given(0).x, n = 0u;\n%s\nput(uvec4(n)); }", loops),
        why);
}

START_TEST(a_loop_that_runs_too_long_is_an_error) {
    static const struct {
        const char *loops;
        unsigned line;
    } rows[] = {
        {"while (true) n++;", 2},
        {"do { n++; } while (own == 37u);", 2},
        {"for (float x = 0.0; x != 1.05; x += 0.1) n++;", 2},
        {"while (n < 60000u) n++;", 2},
        {"for (int i = 0; i < 3; i++) {\nfor (;;) { if (own > 99u) break; } }", 3},
        {"for (int i = 0; i < 300; i++) {\nfor (int j = 0; j < 300; j++) n++; }", 2},
        {"while (n < 25000u) n++; while (n < 50000u) n++; while (n < 75000u) n++;", 0},
    };
    shader_rig rig;
    rig_open(&rig);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        failure why;
        ck_assert_msg(!try_loops(&rig, rows[i].loops, &why), "this ran: %s", rows[i].loops);
        assert_names(&why, rows[i].line, "the limit of 60000 iterations", rows[i].loops);
    }
    rig_close(&rig);
}

START_TEST(a_loop_within_the_limit_or_after_a_discard_is_none) {
    shader_rig rig;
    rig_open(&rig);
    failure why;
    uint32_t *results =
        try_loops(&rig, "while (n < 59999u || own == 1u) { if (own == 1u) discard; n++; }", &why);
    ck_assert_msg(results, "%s", why.message);
    ck_assert_uint_eq(results[0], 59999);
    free(results);
    rig_close(&rig);
}

enum {
    FEWEST_STEPS = 60
};

// Each form gives a lane three times its number, in `steps` branches that count down to 0.
static const struct {
    const char *head;
    const char *step;
    const char *tail;
} chains[] = {
    {"switch (own) {", "case #u: n = #u * 3u; break;", "} return n;"},
    {"", "if (own == #u) n = #u * 3u; else", "n = 1u; return n;"},
    {"", "if (own == #u) return #u * 3u;", "return 1u;"},
    {"switch (own) {", "case #u: return #u * 3u;", "} return 1u;"},
    {"switch (0) { default:", "if (own == #u) { n = #u * 3u; break; }", "} return n;"},
    {"for (int i = 0; i < 1; i++) {", "if (own == #u) { n = #u * 3u; continue; }", "} return n;"},
};

static uint32_t *try_chain(shader_rig *rig, size_t form, unsigned steps, failure *why) {
    text_draft draft;
    FILE *out = start_text(&draft);
    fprintf(out, "uint tripled(uint own) { uint n = 0u;\n%s", chains[form].head);
    while (steps-- > 0) {
        for (const char *c = chains[form].step; *c; c++) {
            *c == '#' ? fprintf(out, "%u", steps) : fputc(*c, out);
        }
        fputc(' ', out);
    }
    fprintf(out, "%s }\nvoid main() { put(uvec4(tripled(given(0).x))); }", chains[form].tail);
    fclose(out);
    uint32_t *results = try_lanes(rig, draft.text, why);
    for (size_t lane = 0; results && lane < FEWEST_STEPS; lane++) {
        ck_assert_msg(results[lane * TEXEL_WORDS] == 3 * lane, "lane %zu of form %zu", lane, form);
    }
    return results;
}

START_TEST(deep_branches_are_right_or_refused) {
    shader_rig rig;
    rig_open(&rig);
    for (size_t form = 0; form < COUNT_OF(chains); form++) {
        failure why;
        uint32_t *results = try_chain(&rig, form, FEWEST_STEPS, &why);
        ck_assert_msg(results, "%s", why.message);
        free(results);
        results = try_chain(&rig, form, 200, &why);
        ck_assert_int_eq(results != NULL, form == 0);
        if (!results) {
            assert_names(&why, 2, "nest more than 64 deep", chains[form].step);
        }
        free(results);
    }
    rig_close(&rig);
}

// No lane passes the limit, but Mesa 22 counts the iterations of neighbours together.
START_TEST(loops_that_a_driver_cuts_short_never_give_a_wrong_result) {
    const char *loops = "while (own % 2u == 0u && n < 40000u) n++;\n"
                        "while (own % 2u == 1u && n < 40000u) n++;";
    shader_rig rig;
    rig_open(&rig);
    failure why;
    uint32_t *results = try_loops(&rig, loops, &why);
    ck_assert_msg(results || strstr(why.message, "the limit of 60000 iterations"), "%s",
                  why.message);
    for (size_t i = 0; results && i < SKINK_WORKGROUP_LANES; i++) {
        ck_assert_uint_eq(results[i * TEXEL_WORDS], 40000);
    }
    free(results);
    rig_close(&rig);
}

static hex_digest digest_of_code(shader_rig *rig) {
    failure why;
    const program *made = compile_post_pass(rig, "out vec4 c; void main() { c = sin(c); }", &why);
    ck_assert_msg(made, "%s", why.message);
    return digest_of(made->shader.code.items, made->shader.code.count * sizeof(uint32_t));
}

static void assert_same_code(shader_rig *rig, const hex_digest *code) {
    hex_digest again = digest_of_code(rig);
    ck_assert_str_eq(again.text, code->text);
}

// Release it with free().
static char *only_cache_entry(void) {
    glob_t found;
    ck_assert(glob("entries/skink/shaders/*", 0, NULL, &found) == 0 && found.gl_pathc == 1);
    char *path = format_text("%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

START_TEST(a_damaged_cache_entry_is_compiled_again) {
    shader_rig rig;
    rig_open(&rig);
    use_cache_folder("entries");
    hex_digest code = digest_of_code(&rig);
    char *path = only_cache_entry();
    failure why;
    size_t size = 0;
    char *bytes = peek_file(path, &size, &why);
    hex_digest entry = digest_of(bytes, size);
    const size_t kept[] = {0, 3, sizeof entry, size / 2, size - 1, size};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        ((uint8_t *)bytes)[size / 3] ^= kept[i] == size;
        ck_assert(write_file(path, bytes, kept[i], &why));
        assert_same_code(&rig, &code);
        hex_digest mended;
        ck_assert(digest_file(path, &mended, &why));
        ck_assert_str_eq(mended.text, entry.text);
    }
    use_cache_folder(put_text("a file", ""));
    assert_same_code(&rig, &code);
    free(bytes);
    free(path);
    rig_close(&rig);
}

// Lavapipe's threads start in their parent's rounding mode.
START_TEST(a_device_that_rounds_otherwise_is_refused) {
    shader_choices flags = {0};
    program_cache cache;
    failure why;
    enter_scratch_folder();
    fesetround(FE_TOWARDZERO);
    bool ok = program_cache_open("cpu", &flags, &cache, &why) && probe_device(&cache, &why);
    fesetround(FE_TONEAREST);
    ck_assert(!ok && why.status == EXIT_NO_DEVICE);
    ck_assert_ptr_nonnull(strstr(why.message, "lacks rounding to the nearest even float"));
    program_cache_close(&cache);
}

TEST_SUITE(a_device_that_rounds_otherwise_is_refused, what_cannot_be_exact_is_refused_at_its_line,
           absurd_sizes_are_refused, a_loop_that_runs_too_long_is_an_error,
           deep_branches_are_right_or_refused, a_loop_within_the_limit_or_after_a_discard_is_none,
           loops_that_a_driver_cuts_short_never_give_a_wrong_result,
           a_damaged_cache_entry_is_compiled_again)
