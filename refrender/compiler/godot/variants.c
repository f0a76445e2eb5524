// A value in Godot's text format, as the numbers that a shader reads.
#include "compiler/godot/draft.h"
#include "formats/godot_text.h"
#include "formats/json.h"
#include "formats/json_field.h"

#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

// Where each of a GLSL value's numbers stands among the constructor's: '_' is 0, and '!' is 1.
// NULL where they are the same.
static const char *order_of(const cJSON *value, const char *type) {
    static const struct {
        const char *tags;
        const char *types;
        const char *order;
    } orders[] = {
        {"Color PackedColorArray Vector4 PackedVector4Array Quaternion Plane", "vec3", "012x"},
        {"Vector3 PackedVector3Array", "vec4", "012_"},
        {"Transform2D", "mat2", "0123xx"},
        {"Basis", "mat3", "036147258"},
        {"Transform3D", "mat4", "036_147_258_9ab!"},
    };
    const char *tag = json_text_at(value, GODOT_TAG);
    for (size_t i = 0; tag && i < COUNT_OF(orders); i++) {
        if (has_word(orders[i].tags, tag) && has_word(orders[i].types, type)) {
            return orders[i].order;
        }
    }
    return NULL;
}

// An 'x' in the order is a number that is passed over.
static void reorder(number_list *numbers, size_t first, const char *order) {
    size_t taken = 0;
    for (const char *c = order; *c; c++) {
        taken += !strchr("_!", *c);
    }
    number_list made = {0};
    for (size_t start = first; numbers->items && start + taken <= numbers->count; start += taken) {
        for (const char *c = order; *c && *c != 'x'; c++) {
            size_t place = strtoul((char[]){*c, '\0'}, NULL, 16);
            LIST_APPEND(&made, strchr("_!", *c) ? *c == '!' : numbers->items[start + place]);
        }
    }
    numbers->count = first;
    for (size_t i = 0; i < made.count; i++) {
        LIST_APPEND(numbers, made.items[i]);
    }
    free(made.items);
}

void flatten_value(const cJSON *value, const symbol *declared, bool decodes, number_list *numbers) {
    if (cJSON_IsNumber(value) || cJSON_IsBool(value)) {
        LIST_APPEND(numbers, cJSON_IsBool(value) ? cJSON_IsTrue(value) : value->valuedouble);
        return;
    }
    size_t first = numbers->count;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value) {
        flatten_value(item, declared, decodes, numbers);
    }
    bool is_colour = has_godot_tag(value, "Color") || has_godot_tag(value, "PackedColorArray");
    for (size_t i = first; decodes && is_colour && i < numbers->count; i++) {
        bool is_alpha = (i - first) % 4 == 3;
        numbers->items[i] = is_alpha ? numbers->items[i] : skink_srgb_to_linear(numbers->items[i]);
    }
    const char *order = order_of(value, declared->type.name);
    if (order) {
        reorder(numbers, first, order);
    }
}
