#include "formats/json.h"

#include "support/files.h"
#include "support/memory.h"
#include "support/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The slips that other languages and editors allow. The parser stops at one, or just after it.
static const char *cause_of_slip(const char *text, const char *stop) {
    const char *comma = NULL;
    for (const char *c = text; *c && c <= stop + 1; c++) {
        if (*c == '"') {
            for (c++; *c && *c != '"'; c++) {
                c += c[0] == '\\' && c[1];
            }
            c -= !*c;
        } else if (*c == '#' || (c[0] == '/' && (c[1] == '/' || c[1] == '*'))) {
            return "a comment, which JSON does not allow";
        } else if (comma && (*c == ']' || *c == '}')) {
            return "a comma after the last item, which JSON does not allow";
        } else if (*c == '\'') {
            return "single quotes, where JSON has double ones";
        }
        comma = *c == ',' ? c : isspace((unsigned char)*c) ? comma : NULL;
    }
    return *stop ? "unexpected text" : "it ends too early";
}

static void describe_syntax_error(const char *path, const char *text, const char *stop,
                                  failure *why) {
    size_t line = 1;
    const char *line_start = text;
    for (const char *c = text; c < stop; c++) {
        if (*c == '\n') {
            line++;
            line_start = c + 1;
        }
    }
    describe_failure(why, EXIT_BAD_INPUT, "%s:%zu:%td: malformed JSON: %s", path, line,
                     stop - line_start + 1, cause_of_slip(text, stop));
}

cJSON *json_read_file(const char *path, failure *why) {
    size_t size = 0;
    char *text = read_file(path, &size, why);
    if (!text) {
        return NULL;
    }
    cJSON *document = NULL;
    if (strlen(text) != size) {
        describe_failure(why, EXIT_BAD_INPUT, "%s: not UTF-8 text: it holds a zero byte", path);
    } else {
        const char *stop = text;
        document = cJSON_ParseWithOpts(text, &stop, true);
        if (!document) {
            describe_syntax_error(path, text, stop, why);
        }
    }
    free(text);
    return document;
}

// NULL if there is none.
static const char *repeated_key(const cJSON *object) {
    size_t count = 0;
    const char **keys = allocate((size_t)cJSON_GetArraySize(object), sizeof *keys);
    for (const cJSON *member = object->child; member; member = member->next) {
        keys[count++] = member->string;
    }
    qsort(keys, count, sizeof *keys, by_text);
    const char *repeated = NULL;
    for (size_t i = 1; !repeated && i < count; i++) {
        repeated = strcmp(keys[i - 1], keys[i]) == 0 ? keys[i] : NULL;
    }
    free(keys);
    return repeated;
}

// Gives the repeated key, or NULL, and puts the way to its object in front of `*path`.
static const char *find_repeated_key(const cJSON *value, char **path) {
    const char *key = cJSON_IsObject(value) ? repeated_key(value) : NULL;
    size_t place = 0;
    for (const cJSON *child = value->child; !key && child; child = child->next, place++) {
        key = find_repeated_key(child, path);
        if (key) {
            char *inner = *path;
            *path = child->string ? format_text(".%s%s", child->string, inner)
                                  : format_text("[%zu]%s", place, inner);
            free(inner);
        }
    }
    return key;
}

bool json_check_keys(const cJSON *value, failure *why) {
    char *path = format_text("%s", "");
    const char *key = find_repeated_key(value, &path);
    bool ok = !key || FAIL(why, "%s%sthe key '%s' stands twice", path + (*path == '.'),
                           *path ? ": " : "", key);
    free(path);
    return ok;
}

cJSON *start_document(const char *format, int version) {
    cJSON *document = or_exit(cJSON_CreateObject());
    cJSON_AddStringToObject(document, "format", format);
    cJSON_AddNumberToObject(document, "version", version);
    return document;
}

cJSON *json_append_object(cJSON *list) {
    cJSON *object = or_exit(cJSON_CreateObject());
    cJSON_AddItemToArray(list, object);
    return object;
}

const char *json_text_at(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static char *to_text(const cJSON *document) {
    char *printed = or_exit(cJSON_Print(document));
    char *text = format_text("%s\n", printed);
    cJSON_free(printed);
    return text;
}

bool json_stage_file(output_set *set, const char *path, const output_kind *kind,
                     const cJSON *document, failure *why) {
    char *text = to_text(document);
    bool ok = stage_output(set, path, kind, text, strlen(text), why);
    free(text);
    return ok;
}

void json_print(const cJSON *document) {
    char *text = to_text(document);
    fputs(text, stdout);
    free(text);
}
