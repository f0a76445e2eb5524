// Writes a Godot shader as a material, or a sky, between the files of shaders/godot. Its own names
// take one prefix and Godot's another, so that neither meets a name of GLSL's or of Skink's.
#include "compiler/godot/draft.h"
#include "compiler/godot/vocabulary.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct writer {
    material_draft *draft;
    FILE *out;
    const token *last;           // that was written since a directive, or NULL
    LIST(const token *) closers; // the brackets that end the indices of fed arrays
    bool has_failed;
} writer;

static void define_each(FILE *out, const char *prefix, const name_table *names) {
    for (size_t i = 0; i < names->names.count; i++) {
        fprintf(out, "#define %s%s\n", prefix, names->names.items[i]);
    }
}

static void write_opening(const material_draft *draft, FILE *out) {
    const godot_syntax *syntax = &draft->syntax;
    define_each(out, "MODE_", &syntax->modes);
    define_each(out, "USES_", &syntax->built_ins);
    define_each(out, "MOVES_", &syntax->moved);
    for (unsigned each = STAGE_VERTEX; each < STAGE_OTHER; each <<= 1) {
        if (syntax->stages & each) {
            fprintf(out, "#define HAS_%s\n", stage_name(each));
        }
    }
    fputs(draft->made->is_blended ? "#define IS_BLENDED\n" : "", out);
    fprintf(out, "#include \"godot_%s_inputs.glsl\"\n", syntax->is_sky ? "sky" : "spatial");
}

// vertex() is compiled into the vertex pass alone, and the other two into the rest.
static void change_stage(writer *to, stage from, stage next) {
    if (from != next && !to->draft->syntax.is_sky) {
        fputs(from == STAGE_OTHER ? "" : "\n#endif", to->out);
        fputs(next == STAGE_VERTEX  ? "\n#ifdef IN_VERTEX_PASS"
              : next != STAGE_OTHER ? "\n#ifndef IN_VERTEX_PASS"
                                    : "",
              to->out);
        to->last = NULL;
    }
}

static void move_to(writer *to, const token *next) {
    if (!to->last || memcmp(&to->last->line, &next->line, sizeof next->line) != 0) {
        fprintf(to->out, "\n#line %u %u\n", next->line.number, next->line.file);
    }
    to->last = next;
}

static const token *closing_bracket(const token *opening) {
    int depth = 1;
    while (depth > 0 && opening->kind != TOKEN_END) {
        opening++;
        depth += (*opening->text == '[') - (*opening->text == ']');
    }
    return opening;
}

// Gives the last token that it took.
static const token *write_fed(writer *to, const token *name, feed source) {
    const symbol *uniform = name->meaning;
    const char *type = uniform->kind == SYMBOL_BUILT_IN ? "vec4" : uniform->type.name;
    if (starts_with(source.name, SETTING_FEED)) {
        fprintf(to->out, "%s(shot.settings.%s)", type, source.name + strlen(SETTING_FEED));
    } else if (!uniform->is_array) {
        fprintf(to->out, "%s(feed_%s(%s))", type, source.name,
                source.kind == FEED_OF_LAYER ? "fed_layer" : "");
    } else if (*name[1].text == '[') {
        fprintf(to->out, "%s(feed_%s(layer_in_array(int(", type, source.name);
        LIST_APPEND(&to->closers, closing_bracket(name + 1));
        return name + 1;
    } else {
        to->has_failed = true;
        describe_failure(to->draft->why, EXIT_BAD_INPUT,
                         "%s: error: '%s' takes Skink's values, and can only be indexed",
                         place_of_line(&to->draft->syntax, name->line), name->text);
    }
    return name;
}

static const token *write_name(writer *to, const token *name) {
    const symbol *meaning = name->meaning;
    bool may_be_uniform = meaning->kind == SYMBOL_UNIFORM || meaning->kind == SYMBOL_BUILT_IN;
    const godot_uniform *uniform = may_be_uniform && !name->is_declaration
                                       ? find_godot_uniform(to->draft->made, name->text)
                                       : NULL;
    if (uniform && uniform->feed.name && uniform->feed.kind != FEED_OF_IMAGE) {
        return write_fed(to, name, uniform->feed);
    }
    if (uniform && uniform->instance_slot >= 0) {
        fprintf(to->out, "(has_instance_value(%d) ? %s(instance_%s(%d)) : " OWN_PREFIX "%s)",
                uniform->instance_slot, meaning->type.name,
                uniform->hints.is_colour ? "colour" : "value", uniform->instance_slot, name->text);
    } else {
        fprintf(to->out, "%s%s", meaning->kind == SYMBOL_BUILT_IN ? GODOT_PREFIX : OWN_PREFIX,
                name->text);
    }
    return name;
}

// A varying that vertex() leaves alone only goes from fragment() to light().
static const token *write_token(writer *to, const token *next) {
    move_to(to, next);
    fputc(' ', to->out);
    if (to->closers.count > 0 && to->closers.items[to->closers.count - 1] == next) {
        to->closers.count--;
        fputs("))))", to->out);
    } else if (strcmp(next->text, "varying") == 0) {
        fputs(next->meaning->writers & STAGE_VERTEX ? next->text : "", to->out);
    } else if (next->meaning) {
        return write_name(to, next);
    } else {
        fputs(next->text, to->out);
    }
    return next;
}

char *write_as_glsl(material_draft *draft) {
    char *text = NULL;
    size_t size = 0;
    writer to = {draft, or_exit(open_memstream(&text, &size))};
    write_opening(draft, to.out);
    stage current = STAGE_OTHER;
    for (const token *next = draft->syntax.tokens.items; next->kind != TOKEN_END; next++) {
        change_stage(&to, current, next->stage);
        current = next->stage;
        next = next->is_dropped ? next : write_token(&to, next);
    }
    change_stage(&to, current, STAGE_OTHER);
    fprintf(to.out, "\n#include \"godot_%s.glsl\"\n", draft->syntax.is_sky ? "sky" : "spatial");
    fclose(to.out);
    free(to.closers.items);
    if (to.has_failed) {
        free(text);
    }
    return to.has_failed ? NULL : text;
}
