// A uniform's declaration, and its hints.
#include "compiler/godot/parser.h"
#include "compiler/godot/vocabulary.h"
#include "formats/json_field.h"
#include "shaders/runtime/runtime.h"

#include <string.h>

// Godot's default for a project.
#define ANISOTROPIC (SKINK_SAMPLER_ANISOTROPIC | SKINK_SAMPLER_FOUR_TAPS)

static const struct {
    const char *names;
    bool is_for_samplers;
    uniform_hints effect;
} hints[] = {
    {"source_color", .effect.is_colour = true},
    {"color_conversion_disabled", .effect.keeps_colour = true},
    {"hint_range hint_enum instance_index"},
    {"hint_default_white filter_linear_mipmap repeat_enable hint_roughness_r hint_roughness_g "
     "hint_roughness_b hint_roughness_a hint_roughness_gray",
     true},
    {"hint_default_black", true, {.stock = STOCK_BLACK}},
    {"hint_default_transparent", true, {.stock = STOCK_TRANSPARENT}},
    {"hint_normal hint_roughness_normal", true, {.stock = STOCK_NORMAL}},
    {"hint_anisotropy", true, {.stock = STOCK_ANISOTROPY}},
    {"hint_screen_texture", true, {.stock = STOCK_SCREEN}},
    {"hint_depth_texture", true, {SKINK_SAMPLER_NO_MIPS, STOCK_DEPTH}},
    {"hint_normal_roughness_texture", true, {SKINK_SAMPLER_NO_MIPS, STOCK_NORMAL_ROUGHNESS}},
    {"filter_nearest", true, {SKINK_SAMPLER_NEAREST | SKINK_SAMPLER_NO_MIPS}},
    {"filter_linear", true, {SKINK_SAMPLER_NO_MIPS}},
    {"filter_nearest_mipmap", true, {SKINK_SAMPLER_NEAREST}},
    {"filter_nearest_mipmap_anisotropic", true, {SKINK_SAMPLER_NEAREST | ANISOTROPIC}},
    {"filter_linear_mipmap_anisotropic", true, {ANISOTROPIC}},
    {"repeat_disable", true, {SKINK_SAMPLER_CLAMP}},
};

static bool suits(const char *hint, const symbol *uniform) {
    return strcmp(hint, "hint_range") == 0  ? has_word("float int uint", uniform->type.name)
           : strcmp(hint, "hint_enum") == 0 ? strcmp(uniform->type.name, "int") == 0
                                            : true;
}

// A uniform has at most one hint that starts with each of these.
static void check_rivals(parser *in, const token *first, const token *name) {
    static const char *const kinds[] = {"filter_", "repeat_", "hint_"};
    for (const token *earlier = first; earlier < name; earlier++) {
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            size_t length = strlen(kinds[i]);
            if (strncmp(name->text, kinds[i], length) == 0 &&
                strncmp(earlier->text, kinds[i], length) == 0) {
                reject(in, name, "'%s' is stated already", earlier->text);
            }
        }
    }
}

static void apply_hint(parser *in, const token *name, symbol *uniform) {
    near_miss meant = {0};
    size_t row = 0;
    for (; row < COUNT_OF(hints) && !has_word(hints[row].names, name->text); row++) {
        consider_words(&meant, name->text, hints[row].names);
    }
    if (row == COUNT_OF(hints)) {
        reject(in, name, "Godot 4 has no hint '%s'%s", name->text, meant.hint);
        return;
    }
    const uniform_hints *effect = &hints[row].effect;
    bool may_be_colour = uniform->type.is_sampler || has_word("vec3 vec4", uniform->type.name);
    if ((hints[row].is_for_samplers && !uniform->type.is_sampler) ||
        (effect->is_colour && !may_be_colour) || !suits(name->text, uniform)) {
        reject(in, name, "'%s' is no hint for a %s", name->text, uniform->type.name);
    } else if (effect->stock >= STOCK_SCREEN && in->parsed->is_sky) {
        reject(in, name, "a sky has no '%s'", name->text);
    }
    uniform->hints.sampler_state |= effect->sampler_state;
    uniform->hints.stock = effect->stock ? effect->stock : uniform->hints.stock;
    uniform->hints.is_colour |= effect->is_colour;
    uniform->hints.keeps_colour |= effect->keeps_colour;
}

// Their arguments are for Godot's editor.
static void parse_hints(parser *in, symbol *uniform) {
    token *first = in->at;
    for (const char *mark = ":"; accept(in, mark); mark = ",") {
        check_rivals(in, first, in->at);
        apply_hint(in, advance(in), uniform);
        for (int depth = accept(in, "("); depth > 0 && in->at->kind != TOKEN_END; advance(in)) {
            depth += is_at(in, "(") - is_at(in, ")");
        }
    }
    for (token *each = first; each < in->at; each++) {
        each->is_dropped = true;
    }
}

static void parse_default(parser *in, const token *mark, const symbol *uniform) {
    data_type given = parse_expression(in).type;
    if (uniform->is_array || uniform->type.is_sampler) {
        reject(in, mark, "Godot gives no default to an array or a sampler");
    } else if (!given.is_literal || given.base == TYPE_FLOAT || given.base == TYPE_BOOL ||
               uniform->type.base == TYPE_BOOL) {
        expect_type(in, mark, uniform->type, given);
    }
}

void parse_uniform(parser *in) {
    uniform_scope scope = is_at(in, "global")     ? SCOPE_GLOBAL
                          : is_at(in, "instance") ? SCOPE_INSTANCE
                                                  : SCOPE_MATERIAL;
    if (scope != SCOPE_MATERIAL) {
        advance(in)->is_dropped = true;
    }
    expect(in, "uniform");
    data_type type = parse_type(in);
    bool has_size = strcmp(in->at[-1].text, "]") == 0;
    const token *name = in->at;
    symbol *uniform = read_new_name(in, SYMBOL_UNIFORM, type);
    uniform->is_array = parse_array_size(in) || has_size;
    uniform->hints.scope = scope;
    if (type.structure || (scope == SCOPE_INSTANCE && (type.size == 0 || uniform->is_array))) {
        reject(in, name, "Godot has no such uniform of the type of '%s'", name->text);
    } else if (scope == SCOPE_INSTANCE && in->parsed->is_sky) {
        reject(in, name, "a sky has no instance uniforms");
    }
    parse_hints(in, uniform);
    if (is_at(in, "=")) {
        parse_default(in, advance(in), uniform);
    }
    expect(in, ";");
    make_visible(in, uniform);
}
