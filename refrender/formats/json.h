// JSON files.
#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

#include "support/output.h"

#include <cJSON.h>

// Release the result with cJSON_Delete(). A syntax error is reported by line and column.
cJSON *json_read_file(const char *path, failure *why);

// Fails if any object in `value` has a key twice, which readers of JSON settle in different ways.
bool json_check_keys(const cJSON *value, failure *why);

// An object that starts with "format" and "version", as everything that Skink stores does.
cJSON *start_document(const char *format, int version);

// Adds an empty object to an array, and returns it.
cJSON *json_append_object(cJSON *list);

// NULL unless the object has a string under that key.
const char *json_text_at(const cJSON *object, const char *key);

// The kind of the documents that start_document() gives this format.
#define DOCUMENT_OUTPUT(name, format)                                                              \
    { name, "\"" format "\"" }

bool json_stage_file(output_set *set, const char *path, const output_kind *kind,
                     const cJSON *document, failure *why);

// To standard output.
void json_print(const cJSON *document);

#endif
