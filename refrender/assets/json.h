// JSON files.
#ifndef ASSETS_JSON_H
#define ASSETS_JSON_H

#include "support/failure.h"

#include <cJSON.h>

// Release the result with cJSON_Delete(). A syntax error is reported by line and column.
cJSON *json_read_file(const char *path, failure *why);

// An object that starts with "format" and "version", as everything that Skink stores does.
cJSON *start_document(const char *format, int version);

bool json_write_file(const char *path, const cJSON *document, failure *why);

// To standard output.
void json_print(const cJSON *document);

#endif
