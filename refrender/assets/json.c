#include "assets/json.h"

#include "support/files.h"
#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
                     stop - line_start + 1, *stop ? "unexpected text" : "it ends too early");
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

bool json_write_file(const char *path, const cJSON *document, failure *why) {
    char *text = to_text(document);
    bool ok = write_file(path, text, strlen(text), why);
    free(text);
    return ok;
}

void json_print(const cJSON *document) {
    char *text = to_text(document);
    fputs(text, stdout);
    free(text);
}
