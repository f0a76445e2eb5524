// The classifier's rules as a JSON file (docs/classifier.md).
#ifndef LUANTI_RULES_FILE_H
#define LUANTI_RULES_FILE_H

#include "support/memory.h"

#include <cJSON.h>
#include <skink/rules.h>

// `source` is the name of a built-in table, a file's path, or NULL for the default table. What a
// file holds lives in `memory`.
const skink_rules *rules_load(const char *source, arena *memory, failure *why);

// The document that reads back as `rules`, whose base must be a built-in table or NULL. Release it
// with cJSON_Delete().
cJSON *rules_to_json(const skink_rules *rules);

#endif
