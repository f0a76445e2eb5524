#include "compiler/glsl.h"

#include "compiler/cache.h"
#include "compiler/diagnostics.h"
#include "compiler/varyings.h"
#include "support/text.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <glslang/build_info.h>
#include <pthread.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#define CARRY_PROTOTYPE "void carry_varyings();"

enum {
    RECIPE = 3 // raise it when the same text is to give other SPIR-V
};

static void start_glslang(void) {
    glslang_initialize_process();
}

// By OpenGL's rules, under which a uniform needs no block and may have a default. The exact pass
// makes a Vulkan shader of the result.
static glslang_input_t input_of(const char *text) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_glslang);
    return (glslang_input_t){.language = GLSLANG_SOURCE_GLSL,
                             .stage = GLSLANG_STAGE_FRAGMENT,
                             .client = GLSLANG_CLIENT_OPENGL,
                             .client_version = GLSLANG_TARGET_OPENGL_450,
                             .target_language = GLSLANG_TARGET_SPV,
                             .target_language_version = GLSLANG_TARGET_SPV_1_3,
                             .code = text,
                             .default_version = 450,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_KEEP_UNCALLED_BIT |
                                         GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
                             .resource = glslang_default_resource()};
}

// The caller deletes the shader, whether or not this succeeds.
static bool preprocess(const glslang_input_t *input, const char *preamble,
                       glslang_shader_t **shader) {
    *shader = or_exit(glslang_shader_create(input));
    glslang_shader_set_preamble(*shader, preamble);
    glslang_shader_set_options(*shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS |
                                            GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    return glslang_shader_preprocess(*shader, input);
}

void warm_up_compiler(void) {
    glslang_input_t input = input_of(VERSION_LINE);
    glslang_shader_t *shader = NULL;
    preprocess(&input, "", &shader);
    glslang_shader_delete(shader);
}

char *preprocess_glsl(const shader_text *source, const char *macros, failure *why) {
    glslang_input_t input = input_of(source->text);
    glslang_shader_t *shader = NULL;
    bool ok = preprocess(&input, macros, &shader) ||
              describe_glslang_error(source, glslang_shader_get_info_log(shader), why);
    char *text = ok ? format_text("%s", glslang_shader_get_preprocessed_code(shader)) : NULL;
    glslang_shader_delete(shader);
    return text;
}

static bool link_shader(const shader_text *source, const glslang_input_t *input,
                        glslang_shader_t *shader, spirv_words *fragment, failure *why) {
    glslang_program_t *program = or_exit(glslang_program_create());
    glslang_program_add_shader(program, shader);
    bool ok = check_calls(source, glslang_shader_get_info_debug_log(shader), why) &&
              (glslang_program_link(program, (int)input->messages & ~GLSLANG_MSG_AST_BIT) ||
               describe_glslang_error(source, glslang_program_get_info_log(program), why));
    if (ok) {
        glslang_spv_options_t options = {.generate_debug_info = true, .disable_optimizer = true};
        glslang_program_set_source_file(program, input->stage, "0");
        glslang_program_SPIRV_generate_with_options(program, input->stage, &options);
        size_t count = glslang_program_SPIRV_get_size(program);
        *fragment = (spirv_words){allocate(count, sizeof *fragment->items), count, count};
        glslang_program_SPIRV_get(program, fragment->items);
    }
    glslang_program_delete(program);
    return ok;
}

// Only the preprocessor knows which varyings a material has. Any error will come up again.
static char *carry_function_of(const char *text) {
    if (!find_word(text, "varying")) {
        return write_carry_function("");
    }
    glslang_input_t input = input_of(text);
    glslang_shader_t *shader = NULL;
    bool is_marked = preprocess(&input, varying_marks, &shader);
    char *function =
        write_carry_function(is_marked ? glslang_shader_get_preprocessed_code(shader) : "");
    glslang_shader_delete(shader);
    return function;
}

// Listing the syntax tree takes a tenth of the time, so it is done only where it may be needed.
static bool may_have_prototype(const shader_text *source) {
    regex_t pattern;
    regcomp(&pattern, "([][:alnum:]_]+)\\s+\\w+\\s*\\([^(){};]*\\)\\s*;", REG_EXTENDED);
    bool may = false;
    for (size_t i = 0; !source->is_translated && i < source->files.count; i++) {
        const char *at = source->files.items[i]->is_edited ? source->files.items[i]->text : "";
        for (regmatch_t found[2]; !may && regexec(&pattern, at, 2, found, 0) == 0;) {
            may = !starts_with(at + found[1].rm_so, "return ");
            at += found[0].rm_eo;
        }
    }
    regfree(&pattern);
    return may;
}

// A body may define a name that Skink's files have too, such as PI: from there on, its own is
// meant. Gives whether the log was of such a name, which is then added to the macros.
static bool take_name(const shader_text *source, const char *log, char **macros) {
    char *name = redefined_name(source, log);
    const char *first = name ? find_word(source->text, name) : NULL;
    bool is_taken = first && first < source->text + source->body_offset &&
                    strcmp(name, "shot") != 0 && strcmp(name, "pass") != 0;
    if (is_taken) {
        char *more = format_text("%s#define %s " OWN_PREFIX "%s\n", *macros, name, name);
        free(*macros);
        *macros = more;
    }
    free(name);
    return is_taken;
}

static bool compile_anew(const shader_text *source, spirv_words *fragment, failure *why) {
    char *carry = strstr(source->text, CARRY_PROTOTYPE) ? carry_function_of(source->text) : NULL;
    char *macros = format_text("%s", "");
    bool ok = false;
    for (bool is_done = false; !is_done;) {
        char *text = format_text("%.*s%s%s%s", (int)source->body_offset, source->text, macros,
                                 source->text + source->body_offset, carry ? carry : "");
        glslang_input_t input = input_of(text);
        input.messages |= may_have_prototype(source) ? GLSLANG_MSG_AST_BIT : 0;
        glslang_shader_t *shader = NULL;
        ok = preprocess(&input, carry ? varying_blanks : "", &shader) &&
             glslang_shader_parse(shader, &input);
        const char *log = glslang_shader_get_info_log(shader);
        is_done = ok || !take_name(source, log, &macros);
        ok = ok ? link_shader(source, &input, shader, fragment, why)
                : is_done && describe_glslang_error(source, log, why);
        glslang_shader_delete(shader);
        free(text);
    }
    free(macros);
    free(carry);
    return ok;
}

bool compile_glsl(const shader_text *source, spirv_words *fragment, failure *why) {
    const int versions[] = {RECIPE, GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR,
                            GLSLANG_VERSION_PATCH};
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, sizeof versions, (const uint8_t *)versions);
    sha256_update(&hash, strlen(source->text), (const uint8_t *)source->text);
    hex_digest key = finish_digest(&hash);
    *fragment = (spirv_words){0};
    if (read_cached(&key, fragment)) {
        return true;
    }
    bool ok = compile_anew(source, fragment, why);
    if (ok) {
        write_cached(&key, fragment);
    }
    return ok;
}
