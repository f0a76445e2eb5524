#include "gpu/glsl.h"
#include "unit/suite.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATEMENT_LINE = 7
};

typedef struct examined {
    spirv compiled;
    spirv marked;
    inexact_operations found;
} examined;

// The statement stands in an included file, on STATEMENT_LINE.
static examined examine(const char *statement) {
    char *text = format_text("layout(location = 0) in vec4 v;\n"
                             "layout(location = 0) out vec4 result;\n"
                             "layout(binding = 0) uniform sampler2D picture;\n"
                             "void work() {\n"
                             "    vec4 r = v;\n"
                             "    mat4 m = mat4(v, v.yzwx, v.zwxy, v.wxyz);\n"
                             "    %s\n"
                             "    result = r;\n"
                             "}\n",
                             statement);
    glsl_file files[] = {
        {"main.frag", "main.frag", "#version 450\n#include \"work.glsl\"\nvoid main() {work();}\n"},
        {"work.glsl", "work.glsl", text},
    };
    examined made = {0};
    files[0].module = &made.compiled;
    failure why;
    ck_assert_msg(compile_glsl(&(glsl_files){files, COUNT_OF(files)}, &why), "%s", why.message);
    ck_assert(
        make_exact(made.compiled.items, made.compiled.count, &made.marked, &made.found, &why));
    free(text);
    return made;
}

static void examined_free(examined *made) {
    free(made->compiled.items);
    free(made->marked.items);
    free(made->found.items);
}

static const uint32_t *next_of(const spirv *module, const uint32_t *after, SpvOp op) {
    const uint32_t *at =
        after ? after + (*after >> SpvWordCountShift) : module->items + SPIRV_HEADER_WORDS;
    for (; at < module->items + module->count; at += *at >> SpvWordCountShift) {
        if ((*at & SpvOpCodeMask) == op) {
            return at;
        }
    }
    return NULL;
}

static bool is_marked(const spirv *module, uint32_t id) {
    const uint32_t *at = NULL;
    while ((at = next_of(module, at, SpvOpDecorate))) {
        if (at[1] == id && at[2] == SpvDecorationNoContraction) {
            return at < next_of(module, NULL, SpvOpTypeVoid);
        }
    }
    return false;
}

START_TEST(each_inexact_operation_is_named_with_its_file_and_line) {
    static const char *const cases[][2] = {
        {"r = r / v;", "reciprocal()"},
        {"r = mod(r, v);", "mod()"},
        {"r.x = dot(r, v);", "inner()"},
        {"r = m * v;", "matrix product"},
        {"r = v * m;", "matrix product"},
        {"m = m * m;", "matrix product"},
        {"r = sqrt(v);", "use root()"},
        {"r = inversesqrt(v);", "inverse_root()"},
        {"r = normalize(v);", "unit()"},
        {"r.xyz = cross(r.xyz, v.yzx);", "perpendicular()"},
        {"r = mix(r, v, v.x);", "blend()"},
        {"r = smoothstep(r, v, v);", "smooth_ramp()"},
        {"r = pow(r, v);", "power()"},
        {"r = exp(v);", "built-in function"},
        {"r = log2(v);", "built-in function"},
        {"r = sin(v);", "built-in function"},
        {"r = round(v);", "built-in function"},
        {"r = fma(r, v, v);", "built-in function"},
        {"r.x = length(v);", "built-in function"},
        {"r = dFdx(v);", "derivative"},
        {"r = fwidthCoarse(v);", "derivative"},
        {"r = texture(picture, v.xy);", "filtered texture read"},
        {"r = textureProjLod(picture, v.xyz, 0.0);", "filtered texture read"},
        {"do { r += v; } while (r.x < 9.0);", "do-while"},
    };
    char *lines = format_text("%s", cases[0][0]);
    for (size_t i = 1; i < COUNT_OF(cases); i++) {
        char *longer = format_text("%s\n%s", lines, cases[i][0]);
        free(lines);
        lines = longer;
    }
    examined made = examine(lines);
    ck_assert_uint_eq(made.found.count, COUNT_OF(cases));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        inexact_operation found = made.found.items[i];
        ck_assert_msg(strstr(found.name, cases[i][1]), "%s: %s", cases[i][0], found.name);
        ck_assert_str_eq(found.file, "work.glsl");
        ck_assert_uint_eq(found.line, STATEMENT_LINE + i);
    }
    examined_free(&made);
    free(lines);
}

START_TEST(exact_operations_and_other_loops_pass) {
    examined made =
        examine("r = clamp(abs(floor(r)) - ceil(v) * sign(v), min(r, v), max(trunc(r), v));"
                "r += step(r, v) + roundEven(v) * (1.0 / 3.0) + mix(r, v, lessThan(r, v));"
                "r += texelFetch(picture, ivec2(v.xy) / 3, findMSB(int(v.z)));"
                "while (r.x < 9.0) { if (r.y > 2.0) { continue; } r += v; }"
                "for (int i = 0; i < 4 && r.z < 1.0; i++) { if (r.w > 0.0) { break; } r *= v; }");
    ck_assert_uint_eq(made.found.count, 0);
    examined_free(&made);
}

START_TEST(all_arithmetic_is_marked_before_the_first_type) {
    examined made = examine("r = -(r * v + v) * v.x - (m * v.y)[0] + outerProduct(r, v)[1];");
    const SpvOp ops[] = {SpvOpFAdd,
                         SpvOpFSub,
                         SpvOpFMul,
                         SpvOpFNegate,
                         SpvOpOuterProduct,
                         SpvOpVectorTimesScalar,
                         SpvOpMatrixTimesScalar};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        const uint32_t *at = next_of(&made.marked, NULL, ops[i]);
        ck_assert_ptr_nonnull(at);
        for (; at; at = next_of(&made.marked, at, ops[i])) {
            ck_assert(is_marked(&made.marked, at[2]));
            ck_assert(!is_marked(&made.compiled, at[2]));
        }
    }
    examined_free(&made);
}

START_TEST(a_comment_does_not_change_the_code) {
    examined plain = examine("r *= v;");
    examined commented = examine("// Twice.\n\n r *= v;");
    ck_assert_uint_eq(plain.marked.count, commented.marked.count);
    ck_assert_mem_eq(plain.marked.items, commented.marked.items,
                     plain.marked.count * sizeof(uint32_t));
    examined_free(&plain);
    examined_free(&commented);
}

START_TEST(what_is_not_a_whole_module_is_refused) {
    const uint32_t cases[][SPIRV_HEADER_WORDS + 1] = {
        {~SpvMagicNumber, [SPIRV_HEADER_WORDS] = 1U << SpvWordCountShift},
        {SpvMagicNumber, [SPIRV_HEADER_WORDS] = 0},
        {SpvMagicNumber, [SPIRV_HEADER_WORDS] = 2U << SpvWordCountShift},
    };
    examined made = {0};
    failure why;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!make_exact(cases[i], SPIRV_HEADER_WORDS + 1, &made.marked, &made.found, &why));
    }
    ck_assert(!make_exact(cases[1], SPIRV_HEADER_WORDS - 1, &made.marked, &made.found, &why));
    ck_assert_uint_eq(made.marked.count, 0);
}

TEST_SUITE(each_inexact_operation_is_named_with_its_file_and_line,
           exact_operations_and_other_loops_pass, all_arithmetic_is_marked_before_the_first_type,
           a_comment_does_not_change_the_code, what_is_not_a_whole_module_is_refused)
