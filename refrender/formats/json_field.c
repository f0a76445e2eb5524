#include "formats/json_field.h"

#include "formats/json.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUOTED_KEY_BYTES = 100 // so that a long one leaves room for the cause
};

static void print_path(const json_field *field, FILE *stream) {
    for (size_t i = 0; i < field->depth; i++) {
        field_step step = field->steps[i];
        if (!step.is_item) {
            fprintf(stream, "%s%.*s", i > 0 ? "." : "", QUOTED_KEY_BYTES, step.key);
        } else if (step.key) {
            fprintf(stream, "[%.*s]", QUOTED_KEY_BYTES, step.key);
        } else {
            fprintf(stream, "[%" PRIu32 "]", step.place);
        }
    }
}

__attribute__((format(printf, 2, 0))) static const char *
message_about(const json_field *field, const char *format, va_list values) {
    char cause[FAILURE_MESSAGE_BYTES];
    vsnprintf(cause, sizeof cause, format, values);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&text, &size));
    print_path(field, stream);
    fprintf(stream, "%s%s", field->depth > 0 ? ": " : "", cause);
    fclose(stream);
    return arena_adopt(field->reader->memory, text);
}

void complain(json_field field, const char *format, ...) {
    if (field.reader->failed) {
        return;
    }
    va_list values;
    va_start(values, format);
    describe_failure(field.reader->why, EXIT_BAD_INPUT, "%s",
                     message_about(&field, format, values));
    va_end(values);
    field.reader->failed = true;
}

void warn_of(json_field field, const char *format, ...) {
    va_list values;
    va_start(values, format);
    LIST_APPEND(&field.reader->warnings, message_about(&field, format, values));
    va_end(values);
}

json_field field_member(json_field object, const char *key) {
    return field_within(&object, cJSON_GetObjectItemCaseSensitive(object.value, key),
                        (field_step){key});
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
    if (child && child->string) {
        return field_within(&container, child, (field_step){child->string});
    }
    const char *name = json_text_at(child, "name");
    uint32_t place = previous ? previous->steps[previous->depth - 1].place + 1 : 0;
    return field_within(&container, child, (field_step){name && *name ? name : NULL, place, true});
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

char *add_word(char *words, const char *word) {
    char *longer = words ? format_text("%s %s", words, word) : format_text("%s", word);
    free(words);
    return longer;
}

bool has_word(const char *words, const char *word) {
    return place_among(word, words) >= 0;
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
        if (!has_word(keys, key)) {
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
