#include "compiler/glsl.h"

#include "compiler/cache.h"
#include "compiler/varyings.h"

#include <ctype.h>
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <glslang/build_info.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define ERROR_MARK "ERROR: "
#define CARRY_PROTOTYPE "void carry_varyings();"

enum {
    RECIPE = 1 // raise it when the same text is to give other SPIR-V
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

// The errors after the first mostly follow from it. One of linking has no line.
static bool describe_error(const shader_text *source, const char *log, failure *why) {
    const char *start = strstr(log, ERROR_MARK);
    start = start ? start + strlen(ERROR_MARK) : log;
    char *rest = NULL;
    size_t file = strtoul(start, &rest, 10);
    size_t line = *rest == ':' ? strtoul(rest + 1, &rest, 10) : 0;
    if (line == 0 || file >= source->files.count) {
        const char *next = strstr(start, ERROR_MARK);
        char *lines = or_exit(strndup(start, next ? (size_t)(next - start) : strlen(start)));
        for (char *c = lines; (c = strchr(c, '\n'));) {
            *c = ' ';
        }
        describe_failure(why, EXIT_BAD_INPUT, "%s: error: %s", last_users_label(source), lines);
        free(lines);
        return false;
    }
    rest += strspn(rest, ": ");
    rest += strncmp(rest, "'' :", strlen("'' :")) == 0 ? strspn(rest, "' :") : 0;
    size_t length = strcspn(rest, "\n");
    const char *own = memmem(rest, length, STRING_ERROR, strlen(STRING_ERROR));
    size_t string = own ? strtoul(own + strlen(STRING_ERROR), NULL, 10) : source->strings.count;
    const char *cause = string < source->strings.count ? source->strings.items[string] : rest;
    length = strcspn(cause, "\n");
    while (length > 0 && cause[length - 1] == ' ') {
        length--;
    }
    return FAIL(why, "%s:%zu: error: %.*s", source->labels.items[file], line, (int)length, cause);
}

static bool link_shader(const shader_text *source, const glslang_input_t *input,
                        glslang_shader_t *shader, spirv_words *fragment, failure *why) {
    glslang_program_t *program = or_exit(glslang_program_create());
    glslang_program_add_shader(program, shader);
    bool ok = glslang_program_link(program, input->messages) ||
              describe_error(source, glslang_program_get_info_log(program), why);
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

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++) {
        char after = at[strlen(word)];
        if (!isalnum((unsigned char)after) && after != '_') {
            return true;
        }
    }
    return false;
}

// Only the preprocessor knows which varyings a material has. Any error will come up again.
static char *carry_function_of(const char *text) {
    if (!has_word(text, "varying")) {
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

static bool compile_anew(const shader_text *source, spirv_words *fragment, failure *why) {
    char *carry = strstr(source->text, CARRY_PROTOTYPE) ? carry_function_of(source->text) : NULL;
    char *text = format_text("%s%s", source->text, carry ? carry : "");
    glslang_input_t input = input_of(text);
    glslang_shader_t *shader = NULL;
    bool ok = ((preprocess(&input, carry ? "#define varying\n" : "", &shader) &&
                glslang_shader_parse(shader, &input)) ||
               describe_error(source, glslang_shader_get_info_log(shader), why)) &&
              link_shader(source, &input, shader, fragment, why);
    glslang_shader_delete(shader);
    free(text);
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
