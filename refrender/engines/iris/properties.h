// A pack's .properties files: Java's lines of `key = value`, among a preprocessor's directives.
#ifndef ENGINES_IRIS_PROPERTIES_H
#define ENGINES_IRIS_PROPERTIES_H

#include "compiler/shader_files.h"

typedef struct property {
    const char *key;
    const char *value;
    size_t line;
} property;

// Zeroed, it is empty.
typedef struct properties {
    const shader_file *file; // NULL where the pack has none
    LIST(property) list;     // in the file's order
    arena text;
} properties;

// `name` is from the files' root. With `macros` NULL, every line counts. It must be freed even if
// this fails.
bool read_properties(shader_files *files, const char *name, const char *macros, properties *read,
                     failure *why);
void properties_free(properties *read);

// The last with that key, or NULL.
PRINTF_LIKE(2) const property *find_property(const properties *read, const char *format, ...);

// Puts the file, the line and the key in front of a failure, and gives false.
bool fail_in_property(const properties *read, const property *faulty, failure *why);

#endif
