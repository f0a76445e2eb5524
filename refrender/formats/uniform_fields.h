// Uniforms' values, as a fixture and a binding write them.
#ifndef FORMATS_UNIFORM_FIELDS_H
#define FORMATS_UNIFORM_FIELDS_H

#include "formats/json_field.h"
#include "support/shader_choices.h"

// `values` is an object, or absent. The result lasts as the document and the reader's memory do.
uniform_choices read_uniform_fields(json_field values, const char *folder);

#endif
