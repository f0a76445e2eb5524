// Packs the varyings that the fragment shader reads, and finds which draw buffers it writes.
#include "compiler/opengl/stage.h"
#include "support/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MOST_VARYING_WORDS = 256
};

// A bit for each element of a built-in array that the code names.
static uint32_t elements_named(const gl_stage *stage, const char *array) {
    const uint32_t all = (1U << MAX_DRAW_BUFFERS) - 1;
    uint32_t named = 0;
    for (size_t i = 0; i + 3 < stage->code.count; i++) {
        const glsl_token *at = &stage->code.items[i];
        bool is_declared = i > 0 && at[-1].text && strcmp(at[-1].text, "vec4") == 0;
        if (at->text && !is_declared && strcmp(at->text, array) == 0) {
            bool is_literal =
                at[2].text && at[2].kind == TOKEN_INT && at[3].text && *at[3].text == ']';
            named |= is_literal ? 1U << strtoul(at[2].text, NULL, 0) % MAX_DRAW_BUFFERS : all;
        }
    }
    return named;
}

static uint32_t words_read(const gl_stage *fragment, const stage_variable *input) {
    uint32_t words = input->rows * MAX(input->columns, 1);
    if (strcmp(input->name, "gl_TexCoord") == 0) {
        uint32_t count = 0;
        for (uint32_t named = elements_named(fragment, input->name); named; named >>= 1) {
            count++;
        }
        return words * count;
    }
    return count_mentions(fragment, input->name) > 0 ? words * MAX(input->elements, 1) : 0;
}

static stage_variable *find_output(const gl_stage *vertex, const stage_variable *input) {
    const char *name = strcmp(input->name, "gl_Color") == 0 ? "gl_FrontColor" : input->link_name;
    for (size_t i = 0; i < vertex->variables.count; i++) {
        stage_variable *each = &vertex->variables.items[i];
        if (each->is_output && strcmp(each->link_name, name) == 0) {
            return each;
        }
    }
    return NULL;
}

static bool link_varying(gl_stage stages[STAGE_KINDS], stage_variable *input, bool may_lack,
                         uint32_t *next_word, failure *why) {
    const gl_stage *fragment = &stages[FRAGMENT_STAGE];
    stage_variable *output = find_output(&stages[VERTEX_STAGE], input);
    uint32_t count = words_read(fragment, input);
    if (count == 0 || (!output && may_lack)) {
        return true;
    }
    if (!output || strcmp(output->type, input->type) != 0 || output->elements != input->elements) {
        return fail_on_line(fragment, input->line, why, "'%s' %s in %s", input->name,
                            output ? "has another type" : "is no varying",
                            first_users_label(&stages[VERTEX_STAGE].source));
    }
    input->first_word = output->first_word = *next_word;
    input->word_count = output->word_count = count;
    *next_word += count;
    return *next_word <= MOST_VARYING_WORDS ||
           fail_on_line(fragment, input->line, why,
                        "with '%s', the varyings pass the limit of %d numbers", input->name,
                        MOST_VARYING_WORDS);
}

// One that states no location takes the number that ends "outColor3", or else the first that is
// free.
static bool place_output(const gl_stage *fragment, stage_variable *output, linkage *made,
                         failure *why) {
    if (output->location < 0 && fnmatch("outColor[0-7]", output->name, 0) == 0) {
        output->location = output->name[strlen("outColor")] - '0';
    }
    if (output->location < 0) {
        output->location = __builtin_ctz(~made->outputs);
    }
    uint32_t count = MAX(output->elements, 1);
    if (output->columns > 0 || (uint32_t)output->location + count > MAX_DRAW_BUFFERS) {
        return fail_on_line(fragment, output->line, why, "'%s' fits none of the %d draw buffers",
                            output->name, MAX_DRAW_BUFFERS);
    }
    made->outputs |= ((1U << count) - 1) << output->location;
    return true;
}

static bool takes_derivatives(const gl_stage *fragment) {
    bool does = false;
    for (size_t i = 0; !does && i < fragment->code.count; i++) {
        const glsl_token *at = &fragment->code.items[i];
        does = at->kind == TOKEN_WORD &&
               (starts_with(at->text, "dFd") || starts_with(at->text, "fwidth") ||
                starts_with(at->text, "textureQueryL"));
    }
    return does;
}

bool link_stages(gl_stage stages[STAGE_KINDS], bool may_lack, linkage *made, failure *why) {
    const gl_stage *fragment = &stages[FRAGMENT_STAGE];
    *made = (linkage){.outputs = elements_named(fragment, "gl_FragData"),
                      .writes_depth = count_mentions(fragment, "gl_FragDepth") > 1,
                      .takes_derivatives = takes_derivatives(fragment)};
    uint32_t next_word = 0;
    bool ok = true;
    for (interpolation mode = 0; mode < INTERPOLATIONS; mode++) {
        for (size_t i = 0; ok && i < fragment->variables.count; i++) {
            stage_variable *each = &fragment->variables.items[i];
            ok = each->mode != mode ||
                 (each->is_output ? place_output(fragment, each, made, why)
                                  : link_varying(stages, each, may_lack, &next_word, why));
        }
        made->ends[mode] = next_word;
    }
    made->varying_texels = (next_word + TEXEL_WORDS - 1) / TEXEL_WORDS;
    return ok;
}

uint32_t output_texels(stage_kind kind, const linkage *link) {
    return 1 + (kind == VERTEX_STAGE ? link->varying_texels
                                     : (uint32_t)__builtin_popcount(link->outputs));
}
