#include "formats/json_field.h"

#include "formats/json.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void complain(json_field field, const char *format, ...) {
    if (field.reader->failed) {
        return;
    }
    char cause[FAILURE_MESSAGE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    field.reader->failed = true;
    describe_failure(field.reader->why, EXIT_BAD_INPUT, "%s%s%s", field.path,
                     *field.path ? ": " : "", cause);
}

PRINTF_LIKE(3)
static json_field descend(json_field parent, const cJSON *value, const char *step, ...) {
    size_t used = strlen(parent.path);
    va_list values;
    va_start(values, step);
    vsnprintf(parent.path + used, sizeof parent.path - used, step, values);
    va_end(values);
    parent.value = value;
    return parent;
}

json_field field_member(json_field object, const char *key) {
    return descend(object, cJSON_GetObjectItemCaseSensitive(object.value, key), "%s%s",
                   *object.path ? "." : "", key);
}

json_field required(json_field field) {
    if (!field.value) {
        complain(field, "missing");
    }
    return field;
}

// An item is known by its name if it has one, since `for` leaves its place unlike that in the file.
json_field field_child(json_field container, const json_field *previous) {
    const cJSON *first = container.value ? container.value->child : NULL;
    const cJSON *child = container.reader->failed ? NULL : previous ? previous->value->next : first;
    container.place = previous ? previous->place + 1 : 0;
    if (child && child->string) {
        return descend(container, child, ".%s", child->string);
    }
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(child, "name"));
    return name && *name ? descend(container, child, "[%s]", name)
                         : descend(container, child, "[%zu]", container.place);
}

static int place_among(const char *word, const char *words) {
    size_t wanted = strlen(word);
    for (int place = 0; *words; place++) {
        size_t length = strcspn(words, " ");
        if (length == wanted && strncmp(words, word, length) == 0) {
            return place;
        }
        words += length + (words[length] == ' ');
    }
    return -1;
}

static bool has_type(json_field field, cJSON_bool (*is_type)(const cJSON *), const char *type) {
    if (field.value && !is_type(field.value)) {
        complain(field, "expected %s", type);
    }
    return is_type(field.value);
}

size_t list_size(json_field list) {
    return has_type(list, cJSON_IsArray, "a list") ? (size_t)cJSON_GetArraySize(list.value) : 0;
}

size_t object_size(json_field object) {
    bool is_object = has_type(object, cJSON_IsObject, "an object");
    return is_object ? (size_t)cJSON_GetArraySize(object.value) : 0;
}

void expect_keys(json_field object, const char *keys) {
    object_size(object);
    FOR_EACH_FIELD(member, object) {
        const char *key = member.value->string;
        if (place_among(key, keys) < 0) {
            complain(object, "unknown key '%s'; the keys here are: %s", key, keys);
        }
    }
}

void expect_format(json_field root, const char *format, int version) {
    const char *stated = cJSON_GetStringValue(field_member(root, "format").value);
    if (!stated || strcmp(stated, format) != 0) {
        complain(root, "expected \"format\": \"%s\"", format);
    }
    double found = read_whole(required(field_member(root, "version")), version, 1, INFINITY);
    if (found > version) {
        complain(root, "its version is %g, and this Skink reads up to %d", found, version);
    }
}

bool read_switch(json_field field, bool absent) {
    return has_type(field, cJSON_IsBool, "true or false") ? cJSON_IsTrue(field.value) : absent;
}

const char *read_text(json_field field, const char *absent) {
    return has_type(field, cJSON_IsString, "text") ? field.value->valuestring : absent;
}

int read_choice(json_field field, const char *choices, int absent) {
    const char *word = read_text(field, NULL);
    int place = word ? place_among(word, choices) : -1;
    if (word && place < 0) {
        complain(field, "'%s' is not one of: %s", word, choices);
    }
    return place < 0 ? absent : place;
}

const formula *read_formula(json_field field) {
    if (cJSON_IsNumber(field.value)) {
        return constant_formula(field.value->valuedouble, field.reader->memory);
    }
    if (!has_type(field, cJSON_IsString, "a number or a formula")) {
        return NULL;
    }
    failure why;
    const formula *parsed = parse_formula(field.value->valuestring, field.reader->memory, &why);
    if (!parsed) {
        complain(field, "%s", why.message);
    }
    return parsed;
}

double read_number(json_field field, double absent, double least, double most) {
    double value = cJSON_GetNumberValue(field.value);
    if (!cJSON_IsNumber(field.value)) {
        const formula *parsed = read_formula(field);
        failure why;
        if (!parsed) {
            return absent;
        }
        if (!evaluate_formula(parsed, NULL, NULL, &value, &why)) {
            complain(field, "%s", why.message);
        }
    }
    if (!(value >= least && value <= most)) {
        complain(field, "%g is not between %g and %g", value, least, most);
        return absent;
    }
    return value;
}

double read_whole(json_field field, double absent, double least, double most) {
    double value = read_number(field, absent, least, most);
    if (value != floor(value)) {
        complain(field, "%g is not a whole number", value);
    }
    return floor(value);
}

void read_numbers(json_field field, size_t count, double least, double most, double *values) {
    if (field.value && (!cJSON_IsArray(field.value) || list_size(field) != count)) {
        complain(field, "expected a list of %zu numbers", count);
    }
    json_field item = field_child(field, NULL);
    for (size_t i = 0; i < count && item.value; i++, item = field_child(field, &item)) {
        values[i] = read_number(item, values[i], least, most);
    }
}

vector read_vector(json_field field, vector absent, double least, double most) {
    double values[] = {absent.x, absent.y, absent.z};
    read_numbers(field, COUNT_OF(values), least, most, values);
    return (vector){values[0], values[1], values[2]};
}

cJSON *read_valid_document(const char *path, void (*validate)(json_field root), failure *why) {
    cJSON *document = json_read_file(path, why);
    arena memory = {0};
    json_reader reader = {&memory, why};
    if (document) {
        validate((json_field){document, &reader});
    }
    if (reader.failed) {
        add_failure_context(why, "%s", path);
        cJSON_Delete(document);
        document = NULL;
    }
    arena_free(&memory);
    return document;
}
