#include "assets/fixture_template.h"

#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_COPIED_VALUES = 1 << 21,
    MAX_VARIABLES = 16,
    MAX_COPIED_BYTES = 1 << 26,
};

// A variable of a `for`, at one of its values.
typedef struct binding {
    const char *name;
    const cJSON *value;
    int index;
    int depth;
    const struct binding *outer;
} binding;

typedef struct expander {
    const cJSON *lists;
    size_t copied_values;
    size_t copied_bytes;
    int open_placeholders; // their values are copies too, though they may be in no `for`'s scope
    failure *why;
} expander;

static cJSON *expand(expander *e, const cJSON *value, const binding *scope);

// Counts work done for a `for`, so that a small file cannot ask for an endless one.
static bool spend(expander *e, const binding *scope, size_t bytes) {
    if (!scope && e->open_placeholders == 0) {
        return true;
    }
    e->copied_values++;
    e->copied_bytes += bytes;
    return (e->copied_values <= MAX_COPIED_VALUES && e->copied_bytes <= MAX_COPIED_BYTES) ||
           FAIL(e->why, "'for' makes more than the limit of %d values or %d bytes",
                MAX_COPIED_VALUES, MAX_COPIED_BYTES);
}

static cJSON *member_of(expander *e, const binding *bound, const char *start, size_t length) {
    char *key = or_exit(strndup(start, length));
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(bound->value, key);
    if (!member) {
        describe_failure(e->why, EXIT_BAD_INPUT, "item %d of the list for '%s' has no '%s'",
                         bound->index + 1, bound->name, key);
    }
    free(key);
    return member ? expand(e, member, bound->outer) : NULL;
}

// The length of {name}, {name#} or {name.key} at `text`, or 0 if no variable has that name: braces
// also belong to Luanti's texture language.
static size_t find_placeholder(const char *text, const binding *scope, const binding **bound) {
    size_t length = *text == '{' ? strcspn(text + 1, "{}") : 0;
    if (length == 0 || text[length + 1] != '}') {
        return 0;
    }
    size_t name_length = strcspn(text + 1, ".#}");
    for (*bound = scope; *bound; *bound = (*bound)->outer) {
        const char *name = (*bound)->name;
        if (strlen(name) == name_length && strncmp(name, text + 1, name_length) == 0) {
            return length + 2;
        }
    }
    return 0;
}

static cJSON *placeholder_value(expander *e, const binding *bound, const char *text,
                                size_t length) {
    const char *after_name = text + 1 + strlen(bound->name);
    if (*after_name == '#') {
        return or_exit(cJSON_CreateNumber(bound->index));
    }
    e->open_placeholders++;
    cJSON *value = *after_name == '.' ? member_of(e, bound, after_name + 1,
                                                  (size_t)(text + length - after_name - 2))
                                      : expand(e, bound->value, bound->outer);
    e->open_placeholders--;
    return value;
}

static bool write_value(cJSON *value, FILE *stream) {
    if (!value) {
        return false;
    }
    char *printed = cJSON_IsString(value) ? NULL : or_exit(cJSON_PrintUnformatted(value));
    fputs(printed ? printed : value->valuestring, stream);
    cJSON_free(printed);
    cJSON_Delete(value);
    return true;
}

// Release the result with free().
static char *fill_text(expander *e, const char *text, const binding *scope) {
    char *filled = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&filled, &size));
    bool ok = true;
    while (ok && *text) {
        const binding *bound = NULL;
        size_t length = find_placeholder(text, scope, &bound);
        ok = length > 0 ? write_value(placeholder_value(e, bound, text, length), stream)
                        : fputc(*text, stream) != EOF;
        text += length > 0 ? length : 1;
    }
    fclose(stream);
    if (!ok || !spend(e, scope, size)) {
        free(filled);
        return NULL;
    }
    return filled;
}

// Text that is one placeholder and nothing else becomes its value, of whatever type.
static cJSON *expand_text(expander *e, const char *text, const binding *scope) {
    const binding *bound = NULL;
    size_t length = find_placeholder(text, scope, &bound);
    if (length > 0 && text[length] == '\0') {
        return placeholder_value(e, bound, text, length);
    }
    char *filled = fill_text(e, text, scope);
    cJSON *copy = filled ? or_exit(cJSON_CreateString(filled)) : NULL;
    free(filled);
    return copy;
}

static const cJSON *values_of(expander *e, const cJSON *variable) {
    const char *list_name = cJSON_GetStringValue(variable);
    const cJSON *values =
        list_name ? cJSON_GetObjectItemCaseSensitive(e->lists, list_name) : variable;
    if (!cJSON_IsArray(values) || !values->child) {
        describe_failure(e->why, EXIT_BAD_INPUT,
                         "for.%s: expected a list with items, or the name of one under 'lists'",
                         variable->string);
        return NULL;
    }
    return values;
}

// Binds `variable` and those after it in every way, the last varying fastest.
static bool repeat(expander *e, const cJSON *item, const cJSON *variable, const binding *scope,
                   cJSON *list) {
    if (!variable) {
        cJSON *copy = expand(e, item, scope);
        return copy && cJSON_AddItemToArray(list, copy);
    }
    binding bound = {variable->string, .depth = scope ? scope->depth + 1 : 1, .outer = scope};
    if (bound.depth > MAX_VARIABLES) {
        return FAIL(e->why, "'for' has more than the limit of %d variables", MAX_VARIABLES);
    }
    const cJSON *values = values_of(e, variable);
    cJSON_ArrayForEach (bound.value, values) {
        if (cJSON_GetObjectItemCaseSensitive(bound.value, "for")) {
            return FAIL(e->why, "for.%s: its values cannot have a 'for' themselves", bound.name);
        }
        if (!repeat(e, item, variable->next, &bound, list)) {
            return false;
        }
        bound.index++;
    }
    return values != NULL;
}

static bool expand_item(expander *e, const cJSON *item, const binding *scope, cJSON *list) {
    const cJSON *variables = cJSON_GetObjectItemCaseSensitive(item, "for");
    if (variables && !cJSON_IsObject(variables)) {
        return FAIL(e->why, "for: expected an object that gives each variable its list");
    }
    return repeat(e, item, variables ? variables->child : NULL, scope, list);
}

static bool expand_member(expander *e, const cJSON *object, const cJSON *member,
                          const binding *scope, cJSON *copy) {
    bool is_list_item = !object->string && scope;
    if (member == e->lists || (is_list_item && strcmp(member->string, "for") == 0)) {
        return true;
    }
    char *key = fill_text(e, member->string, scope);
    cJSON *value = key ? expand(e, member, scope) : NULL;
    bool ok = value && cJSON_AddItemToObject(copy, key, value);
    free(key);
    return ok;
}

static cJSON *expand(expander *e, const cJSON *value, const binding *scope) {
    if (!spend(e, scope, 0)) {
        return NULL;
    }
    if (cJSON_IsString(value)) {
        return expand_text(e, value->valuestring, scope);
    }
    cJSON *copy = or_exit(cJSON_Duplicate(value, false));
    for (const cJSON *child = value->child; child; child = child->next) {
        if (!(cJSON_IsArray(value) ? expand_item(e, child, scope, copy)
                                   : expand_member(e, value, child, scope, copy))) {
            cJSON_Delete(copy);
            return NULL;
        }
    }
    return copy;
}

cJSON *expand_templates(const cJSON *document, failure *why) {
    expander e = {cJSON_GetObjectItemCaseSensitive(document, "lists"), .why = why};
    if (e.lists && !cJSON_IsObject(e.lists)) {
        describe_failure(why, EXIT_BAD_INPUT, "lists: expected an object of lists by name");
        return NULL;
    }
    return expand(&e, document, NULL);
}
