// Writes a stage as GLSL 4.40. Its inputs become globals that start with their values, since other
// globals may be worked out from them.
#include "compiler/opengl/stage.h"
#include "formats/json_field.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define BUILT_IN OWN_PREFIX "gl_"

// A shader may have declared any of these: later versions' keywords, and the runtime's names.
static const char taken_names[] =
    "active atomic_uint buffer coherent common filter flat layout noperspective partition patch "
    "precise readonly resource restrict sample shared smooth subroutine superp uint volatile "
    "writeonly case centroid input output half fixed image2D texture printf shot pass main "
    "layer_mip layer_levels layer_texel";

static const struct {
    const char *old_names;
    const char *name;
} functions[] = {
    {"texture1D texture2D texture3D textureCube texture2DArray", "texture"},
    {"texture1DLod texture2DLod texture3DLod textureCubeLod texture2DLodEXT texture2DLodARB "
     "textureCubeLodEXT",
     "textureLod"},
    {"texture2DGrad texture2DGradARB texture2DGradEXT texture3DGradARB", "textureGrad"},
    {"texture1DProj texture2DProj texture3DProj", "textureProj"},
    {"texture2DProjLod texture2DProjLodEXT", "textureProjLod"},
    {"texture2DOffset", "textureOffset"},
    {"texture2DLodOffset", "textureLodOffset"},
    {"texelFetch2D texelFetch3D", "texelFetch"},
    {"textureSize2D", "textureSize"},
    {"textureQueryLOD", "textureQueryLod"},
    {"shadow2D shadow2DLod", BUILT_IN "shadow2D"},
    {"shadow2DProj", BUILT_IN "shadow2DProj"},
    {"ftransform", BUILT_IN "ftransform"},
};

typedef struct writer {
    const gl_stage *stage;
    const linkage *link;
    FILE *out;
    source_line line;
    name_table *unsupplied;
} writer;

static void write_name(const writer *to, const char *word, bool is_called) {
    bool is_own = has_name(&to->stage->declared[is_called], word) ||
                  (is_called && strcmp(word, "texture") != 0 &&
                   has_name(&to->stage->declared[false], word) && has_word(taken_names, word));
    for (size_t i = 0; is_called && !is_own && i < COUNT_OF(functions); i++) {
        word = has_word(functions[i].old_names, word) ? functions[i].name : word;
    }
    bool is_built_in = starts_with(word, "gl_") && !starts_with(word, "gl_Max");
    bool is_taken = is_own && (has_word(taken_names, word) || starts_with(word, OWN_PREFIX) ||
                               starts_with(word, "default_") || starts_with(word, "SKINK_"));
    fprintf(to->out, "%s%s", is_built_in || is_taken ? OWN_PREFIX : "", word);
}

static void go_to_line(writer *to, source_line line) {
    if (line.file != to->line.file || line.number != to->line.number) {
        fprintf(to->out, "\n#line %u %u\n", line.number, line.file);
    }
    to->line = line;
}

static uint32_t words_an_element(const stage_variable *own) {
    return own->rows * MAX(own->columns, 1);
}

static bool is_whole(const stage_variable *own) {
    return *own->type == 'i' || *own->type == 'u';
}

static void write_carried_value(const writer *to, const stage_variable *own) {
    uint32_t size = words_an_element(own);
    fprintf(to->out, own->elements ? " = %s[](" : " = (", own->type);
    for (uint32_t i = 0; i < size * MAX(own->elements, 1); i++) {
        uint32_t word = own->first_word + i;
        fprintf(to->out, "%s%s%s", i > 0 ? ", " : "", i % size == 0 ? own->type : "",
                i % size == 0 ? "(" : "");
        if (i < own->word_count) {
            fprintf(to->out, "%s(" BUILT_IN "in%u[%u])", is_whole(own) ? "" : "uintBitsToFloat",
                    word / TEXEL_WORDS, word % TEXEL_WORDS);
        } else {
            fputs("0", to->out);
        }
        fputs((i + 1) % size == 0 ? ")" : "", to->out);
    }
    fputs(")", to->out);
}

static void write_attribute_value(const writer *to, const stage_variable *own) {
    char *source = format_text("gl_source_%s", own->name);
    bool has_source = has_name(&to->stage->declared[false], source);
    if (!has_source && count_mentions(to->stage, own->name) > 0) {
        name_table_add(to->unsupplied, own->name);
    }
    if (own->columns == 0 && own->elements == 0) {
        fprintf(to->out, " = %s(%s%s)", own->type, has_source ? OWN_PREFIX : "",
                has_source ? source : "vec4(0.0, 0.0, 0.0, 1.0)");
    }
    free(source);
}

static void write_variable(const writer *to, const stage_variable *own) {
    fprintf(to->out, "%s ", own->type);
    write_name(to, own->name, false);
    if (own->elements > 0) {
        fprintf(to->out, "[%u]", own->elements);
    }
    if (!own->is_output && to->stage->kind == VERTEX_STAGE) {
        write_attribute_value(to, own);
    } else if (!own->is_output && own->word_count > 0) {
        write_carried_value(to, own);
    }
    fputs(";", to->out);
}

static void write_code(writer *to) {
    const stage_variable *next_variable = to->stage->variables.items;
    const glsl_token *end = to->stage->code.items + to->stage->code.count;
    for (const glsl_token *at = to->stage->code.items; at < end; at++) {
        go_to_line(to, at->line);
        if (!at->text) {
            write_variable(to, next_variable++);
        } else if (at->kind == TOKEN_WORD) {
            write_name(to, at->text, at + 1 < end && at[1].text && *at[1].text == '(');
        } else {
            fputs(at->text, to->out);
        }
        fputc(' ', to->out);
    }
}

static void write_opening(const writer *to) {
    bool is_fragment = to->stage->kind == FRAGMENT_STAGE;
    uint32_t stride = is_fragment ? 1 + to->link->varying_texels : ATTRIBUTE_TEXELS;
    fprintf(to->out,
            "uvec4 " BUILT_IN "first = " BUILT_IN "begin(%uu, bool(%d));\n"
            "vec4 " BUILT_IN "attribute(const uint i) { return uintBitsToFloat(" BUILT_IN
            "input(%uu, i)); }\n",
            stride, is_fragment, stride);
    for (uint32_t i = 0; is_fragment && i < to->link->varying_texels; i++) {
        fprintf(to->out, "uvec4 " BUILT_IN "in%u = " BUILT_IN "input(%uu, %uu);\n", i, stride,
                i + 1);
    }
}

// Unless there are no `parts`.
static void write_index(const writer *to, uint32_t parts, uint32_t index) {
    if (parts > 0) {
        fprintf(to->out, "[%u]", index);
    }
}

static void write_varying_word(const writer *to, uint32_t word) {
    for (size_t i = 0; i < to->stage->variables.count; i++) {
        const stage_variable *own = &to->stage->variables.items[i];
        uint32_t part = word - own->first_word;
        if (part < own->word_count) {
            fputs(is_whole(own) ? "uint(" : "floatBitsToUint(", to->out);
            write_name(to, own->name, false);
            write_index(to, own->elements, part / words_an_element(own));
            write_index(to, own->columns, part % words_an_element(own) / own->rows);
            write_index(to, own->rows - 1, part % own->rows);
            fputc(')', to->out);
            return;
        }
    }
    fputs("0u", to->out);
}

static void write_vertex_outputs(const writer *to, uint32_t stride) {
    fprintf(to->out,
            BUILT_IN "FrontColor = clamp(" BUILT_IN "FrontColor, 0.0, 1.0); " BUILT_IN
                     "output(%uu, 0u, floatBitsToUint(" BUILT_IN "Position));",
            stride);
    for (uint32_t texel = 0; texel < to->link->varying_texels; texel++) {
        fprintf(to->out, BUILT_IN "output(%uu, %uu, uvec4(", stride, texel + 1);
        for (uint32_t i = 0; i < TEXEL_WORDS; i++) {
            write_varying_word(to, texel * TEXEL_WORDS + i);
            fputs(i + 1 < TEXEL_WORDS ? ", " : "));", to->out);
        }
    }
}

static void gather_output(const writer *to, const stage_variable *own) {
    static const char *const paddings[] = {", 0, 0, 1", ", 0, 1", ", 1", ""};
    for (uint32_t i = 0; i < MAX(own->elements, 1); i++) {
        fprintf(to->out, BUILT_IN "FragData[%u] = vec4(", (uint32_t)own->location + i);
        write_name(to, own->name, false);
        write_index(to, own->elements, i);
        fprintf(to->out, "%s);", paddings[own->rows - 1]);
    }
}

// For coverage, a lane has one texel, which starts with its alpha.
static void write_fragment_outputs(const writer *to, uint32_t stride) {
    for (size_t i = 0; i < to->stage->variables.count; i++) {
        if (to->stage->variables.items[i].is_output) {
            gather_output(to, &to->stage->variables.items[i]);
        }
    }
    fprintf(to->out,
            "if (" BUILT_IN "is_coverage()) { " BUILT_IN "output(1u, " BUILT_IN "verdict(" BUILT_IN
            "alpha_counts() ? " BUILT_IN "FragData[0].a : 1.0)); } else { " BUILT_IN
            "output(%uu, " BUILT_IN "verdict(" BUILT_IN "FragDepth));",
            stride);
    for (uint32_t buffer = 0, texel = 1; buffer < MAX_DRAW_BUFFERS; buffer++) {
        if (to->link->outputs >> buffer & 1) {
            fprintf(to->out,
                    BUILT_IN "output(%uu, %uu, floatBitsToUint(" BUILT_IN "FragData[%u]));", stride,
                    texel++, buffer);
        }
    }
    fputs("}", to->out);
}

char *write_stage(const gl_stage *stage, const linkage *link, name_table *unsupplied) {
    char *text = NULL;
    size_t size = 0;
    writer to = {stage, link, or_exit(open_memstream(&text, &size)), .unsupplied = unsupplied};
    write_opening(&to);
    write_code(&to);
    fputs("void main() { " OWN_PREFIX "main(); ", to.out);
    (stage->kind == VERTEX_STAGE ? write_vertex_outputs
                                 : write_fragment_outputs)(&to, output_texels(stage->kind, link));
    fputs("}\n", to.out);
    fclose(to.out);
    return text;
}
