#include "gpu/shader_set.h"
#include "support/scratch_folder.h"
#include "unit/suite.h"

#include <stdlib.h>

static void put_copy(const char *name, const char *before, const char *after) {
    char *path = format_text("mine/%s", name);
    char *text = format_text("%s%s%s", before, built_in_text(name), after);
    put_text(path, text);
    free(text);
    free(path);
}

// A bit for each shader that was compiled anew. No edit here changes the code.
static unsigned compile_mine(void) {
    shader_set set;
    failure why;
    ck_assert_msg(shader_set_compile("mine", &set, &why), "%s", why.message);
    unsigned compiled = 0;
    for (shader which = 0; which < SHADER_COUNT; which++) {
        shader_code code = shader_in_set(&set, which);
        shader_code built_in = built_in_shader(which);
        compiled |= (unsigned)(code.words != built_in.words) << which;
        ck_assert_uint_eq(code.bytes, built_in.bytes);
        ck_assert_mem_eq(code.words, built_in.words, code.bytes);
    }
    shader_set_free(&set);
    return compiled;
}

START_TEST(a_copy_with_no_edit_compiles_nothing) {
    enter_scratch_folder();
    for (const shader_source *source = built_in_sources(); source->name; source++) {
        put_copy(source->name, "\xEF\xBB\xBF", "");
    }
    ck_assert_uint_eq(compile_mine(), 0);
}

START_TEST(only_the_shaders_that_include_an_edit_are_compiled) {
    enter_scratch_folder();
    put_copy("sky.comp", "", "// An edit.\n");
    ck_assert_uint_eq(compile_mine(), 1U << SHADER_SKY);
    put_copy("sky.comp", "", "");
    put_copy("dome.glsl", "", "// An edit.\n");
    unsigned compiled = compile_mine();
    ck_assert((compiled & 1U << SHADER_SKY) && (compiled & 1U << SHADER_NODE));
    ck_assert(!(compiled & (1U << SHADER_SHADOW | 1U << SHADER_OPAQUE | 1U << SHADER_VERTEX)));
}

START_TEST(the_code_is_the_same_as_the_build_makes) {
    enter_scratch_folder();
    put_copy("exact.glsl", "// An edit.\n", "");
    put_copy("visibility.vert", "", "// An edit.\n");
    ck_assert_uint_eq(compile_mine(), (1U << SHADER_COUNT) - 1);
}

TEST_SUITE(a_copy_with_no_edit_compiles_nothing, only_the_shaders_that_include_an_edit_are_compiled,
           the_code_is_the_same_as_the_build_makes)
