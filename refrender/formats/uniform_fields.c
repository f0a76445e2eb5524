#include "formats/uniform_fields.h"

#include <stdio.h>

// As --uniform takes it. A number may be written as a formula only inside a list.
static const char *read_uniform_value(json_field field) {
    if (cJSON_IsString(field.value)) {
        return read_text(field, "");
    }
    char *text = NULL;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&text, &size));
    bool is_list = cJSON_IsArray(field.value);
    for (json_field item = is_list ? field_child(field, NULL) : field; item.value;
         item = is_list ? field_child(field, &item) : (json_field){0}) {
        fputs(ftell(out) > 0 ? "," : "", out);
        if (cJSON_IsBool(item.value)) {
            fputs(read_switch(item, false) ? "true" : "false", out);
        } else {
            fprintf(out, "%.17g", read_number(item, 0, -INFINITY, INFINITY));
        }
    }
    fclose(out);
    return arena_adopt(field.reader->memory, text);
}

uniform_choices read_uniform_fields(json_field values, const char *folder) {
    uniform_choices choices = {
        arena_allocate(values.reader->memory, object_size(values), sizeof *choices.items)};
    FOR_EACH_FIELD(value, values) {
        choices.items[choices.count++] =
            (uniform_choice){value.value->string, read_uniform_value(value), folder};
    }
    return choices;
}
