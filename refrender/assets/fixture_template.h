// `for` in a fixture: one item of a list stands for many.
#ifndef ASSETS_FIXTURE_TEMPLATE_H
#define ASSETS_FIXTURE_TEMPLATE_H

#include "support/failure.h"

#include <cJSON.h>

// A copy of the document in which every item with a `for` is repeated and its {placeholders} are
// filled. Release it with cJSON_Delete().
cJSON *expand_templates(const cJSON *document, failure *why);

#endif
