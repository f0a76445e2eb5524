#include "texture/expression/parser.h"

#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>

struct parser {
    const skink_host *host;
    skink_limits limits;
    tree *tree;
    uint32_t depth; // chains that enclose the next one to be read
    skink_status status;
    skink_error *error;
};

static uint32_t *origin_of(const parser *reader, const char *at) {
    return &reader->tree->origins[at - reader->tree->text];
}

static void refuse_nesting(parser *reader, const char *at) {
    reader->status = SKINK_FAIL_AT(reader->error, SKINK_ERROR_LIMIT, *origin_of(reader, at),
                                   "the nesting is past the limit of %" PRIu32 " levels",
                                   reader->limits.expression_depth);
}

// A chain whose mistakes are passed may come to nothing, and so does a step that needs it.
static bool lacks_an_image(const chain *to, const step *added) {
    switch (added->kind) {
    case STEP_CUBE:
        return !added->arguments[0] || !added->arguments[1] || !added->arguments[2];
    case STEP_PART:
        return !added->arguments[0] || !to->first;
    case STEP_GROUP:
    case STEP_LOWPART:
    case STEP_FILTER:
        return !added->arguments[0];
    default:
        return false;
    }
}

void skink_add_step(chain *to, const char *cause, step added) {
    parser *reader = to->parser;
    tree *parsed = reader->tree;
    if (reader->status != SKINK_OK || lacks_an_image(to, &added)) {
        return;
    }
    step *steps = skink_reserve(reader->host, parsed->steps, &parsed->step_capacity,
                                parsed->step_count + 1, sizeof *steps, reader->error);
    if (!steps) {
        reader->status = SKINK_ERROR_MEMORY;
        return;
    }
    parsed->steps = steps;
    added.position = *origin_of(reader, cause);
    steps[parsed->step_count++] = added;
    step_id id = (step_id)parsed->step_count;
    *(to->last ? &step_at(parsed, to->last)->next : &to->first) = id;
    to->last = id;
}

void skink_add_mistake(chain *to, const char *cause, span quoted) {
    if (!to->parser->tree->passes_mistakes) {
        skink_add_step(to, quoted.start, (step){STEP_MISTAKE, .mistake = {cause, quoted}});
    }
}

// Luanti loses all that stands before brackets that it cannot read.
static void spoil(chain *to) {
    if (to->parser->tree->passes_mistakes) {
        to->first = to->last = 0;
    }
}

// Takes what stands before the next `^` outside brackets. A character after a backslash is never
// syntax, even if that backslash is itself escaped. False if the part cannot be read.
static bool take_part(chain *to, span *rest) {
    parser *reader = to->parser;
    char *outermost = NULL;
    uint32_t open = 0;
    char *at = rest->start;
    for (char before = 0; at < rest->end; before = *at++) {
        if ((*at != '^' && *at != '(' && *at != ')') || before == ESCAPE) {
            continue;
        }
        if (*at == '^' && open == 0) {
            break;
        }
        if (*at == '(' && open++ == 0) {
            outermost = at;
        }
        if (open > reader->limits.expression_depth) {
            refuse_nesting(reader, at);
            return false;
        }
        if (*at == ')' && open-- == 0) {
            skink_add_mistake(to, "nothing opens the bracket", (span){at, at + 1});
            spoil(to);
            return false;
        }
    }
    if (open > 0) {
        skink_add_mistake(to, "nothing closes the bracket", (span){outermost, outermost + 1});
        spoil(to);
        return false;
    }
    to->part = (span){rest->start, at};
    rest->start = at < rest->end ? at + 1 : at;
    return true;
}

static void parse_part(chain *to) {
    span part = to->part;
    if (span_is_empty(part)) {
        if (!to->first) {
            skink_add_mistake(to, "an image is expected", part);
        }
    } else if (part.start[0] == '(' && part.end[-1] == ')') {
        step_id inside = skink_parse_chain(to->parser, (span){part.start + 1, part.end - 1});
        skink_add_step(to, part.start, (step){STEP_GROUP, .arguments = {inside}});
        if (!inside) {
            spoil(to);
        }
    } else if (part.start[0] == '[') {
        skink_parse_modifier(to);
    } else {
        skink_add_step(to, part.start, (step){STEP_IMAGE, .name = part});
    }
}

step_id skink_parse_chain(parser *reader, span text) {
    if (reader->status == SKINK_OK && reader->depth > reader->limits.expression_depth) {
        refuse_nesting(reader, text.start);
    }
    chain built = {reader};
    reader->depth++;
    for (bool goes_on = true; goes_on && reader->status == SKINK_OK && take_part(&built, &text);
         goes_on = !span_is_empty(text)) {
        parse_part(&built);
    }
    reader->depth--;
    return built.first;
}

step_id skink_parse_escaped_chain(parser *reader, span text) {
    char *out = memchr(text.start, ESCAPE, span_length(text));
    if (out) {
        for (char *in = out; in < text.end; in++) {
            if (*in == ESCAPE && ++in == text.end) {
                break;
            }
            *origin_of(reader, out) = *origin_of(reader, in);
            *out++ = *in;
        }
        *origin_of(reader, out) = *origin_of(reader, text.end);
        text.end = out;
    }
    return skink_parse_chain(reader, text);
}

static skink_status copy_text(const skink_host *host, const char *expression, size_t length,
                              tree *parsed, skink_error *error) {
    size_t size = length + 1;
    parsed->origins = skink_allocate(host, size, sizeof *parsed->origins + 1, error);
    if (!parsed->origins) {
        return SKINK_ERROR_MEMORY;
    }
    for (size_t i = 0; i < size; i++) {
        parsed->origins[i] = (uint32_t)i;
    }
    parsed->text = memcpy(parsed->origins + size, expression, size);
    return SKINK_OK;
}

// The byte after a name is a separator or was freed by unescaping, so nothing needs it any more.
static void terminate_names(tree *parsed) {
    for (size_t i = 0; i < parsed->step_count; i++) {
        if (parsed->steps[i].kind == STEP_IMAGE) {
            *parsed->steps[i].name.end = '\0';
        }
    }
}

skink_status skink_parse_expression(const skink_host *host, const char *expression,
                                    bool passes_mistakes, tree *parsed, skink_error *error) {
    *parsed = (tree){.passes_mistakes = passes_mistakes};
    parser reader = {host, skink_host_limits(host), parsed, .error = error};
    uint64_t longest =
        reader.limits.expression_bytes < INT32_MAX ? reader.limits.expression_bytes : INT32_MAX;
    size_t length = strlen(expression);
    if (length > longest) {
        return SKINK_FAIL_AT(error, SKINK_ERROR_LIMIT, (size_t)longest,
                             "the expression is past the limit of %" PRIu64 " bytes", longest);
    }
    reader.status = copy_text(host, expression, length, parsed, error);
    if (reader.status == SKINK_OK) {
        parsed->root = skink_parse_chain(&reader, (span){parsed->text, parsed->text + length});
    }
    if (reader.status == SKINK_OK && !parsed->root) {
        reader.status = SKINK_FAIL(error, SKINK_ERROR_INPUT, "its mistakes leave no image");
    }
    if (reader.status == SKINK_OK) {
        terminate_names(parsed);
    } else {
        skink_free_tree(host, parsed);
    }
    return reader.status;
}
