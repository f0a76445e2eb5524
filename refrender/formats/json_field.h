// Typed reading of a JSON document. The first complaint is kept and names its field; reading goes
// on with harmless values, so that a reader checks for failure once, at its end.
#ifndef FORMATS_JSON_FIELD_H
#define FORMATS_JSON_FIELD_H

#include "support/formula.h"
#include "support/vector.h"

#include <cJSON.h>
#include <stdint.h>

typedef LIST(const char *) text_list;

typedef struct json_reader {
    arena *memory;
    failure *why;
    bool failed;
    bool is_lenient;    // of a Lua value of the wrong type, as a server has loaded it
    text_list warnings; // `memory` owns the texts. Release the list if there may be any
} json_reader;

enum {
    MAX_FIELD_DEPTH = 8 // of a path, as a message gives it
};

typedef struct field_step {
    const char *key; // or the name of a list's item; NULL for an item that has none
    uint32_t place;
    bool is_item;
} field_step;

// It keeps the steps from the root, and spells them out only for a message.
typedef struct json_field {
    const cJSON *value; // NULL where the document has none
    json_reader *reader;
    size_t depth;
    field_step steps[MAX_FIELD_DEPTH];
} json_field;

PRINTF_LIKE(2) void complain(json_field field, const char *format, ...);
PRINTF_LIKE(2) void warn_of(json_field field, const char *format, ...);

// The field keeps `key`, and does not copy it.
json_field field_member(json_field object, const char *key);

// The field one step inside another, whose value the caller has found.
static inline json_field field_within(const json_field *outer, const cJSON *value,
                                      field_step step) {
    json_field inner = *outer;
    inner.value = value;
    if (inner.depth < MAX_FIELD_DEPTH) {
        inner.steps[inner.depth++] = step;
    }
    return inner;
}

// Complains if the field is absent.
json_field required(json_field field);

// Complains unless the field is absent, or an object with only these space-separated keys.
void expect_keys(json_field object, const char *keys);

// Complains unless the document is of this format, at this version or an earlier one.
void expect_format(json_field root, const char *format, int version);

// Both complain of a field of another type, and give 0 for it as for one that is absent.
size_t list_size(json_field list);
size_t object_size(json_field object);

// Visits the items of a list or the members of an object.
#define FOR_EACH_FIELD(item, container)                                                            \
    for (json_field item = field_child(container, NULL); (item).value;                             \
         (item) = field_child(container, &(item)))
json_field field_child(json_field container, const json_field *previous);

// Each gives `absent` where the field is. A number may be written as a formula.
bool read_switch(json_field field, bool absent);
const char *read_text(json_field field, const char *absent);
double read_number(json_field field, double absent, double least, double most);
double read_whole(json_field field, double absent, double least, double most);
vector read_vector(json_field field, vector absent, double least, double most);

// The place of the field's text among the space-separated `choices`.
int read_choice(json_field field, const char *choices, int absent);

// Returns space-separated words with one more. It takes over `words`, which may be NULL.
char *add_word(char *words, const char *word);

bool has_word(const char *words, const char *word);

// Each word of a text in turn, which `memory` keeps.
#define FOR_EACH_WORD(word, text, memory)                                                          \
    for (char *rest = arena_adopt(memory, format_text("%s", text)), *(word);                       \
         ((word) = strtok_r(rest, " \t", &rest));)

// A list of exactly `count` numbers. `values` stays as it is where the field is absent.
void read_numbers(json_field field, size_t count, double least, double most, double *values);

// NULL where the field is absent.
const formula *read_formula(json_field field);

// A file of which `validate` has no complaint. Release it with cJSON_Delete().
cJSON *read_valid_document(const char *path, void (*validate)(json_field root), failure *why);

#endif
