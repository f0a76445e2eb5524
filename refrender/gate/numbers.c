#include "gate/numbers.h"

#include "support/sorted.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The only text among the figures is a separability's pair.
static bool holds_only_figures(const cJSON *value) {
    for (const cJSON *item = value->child; item; item = item->next) {
        if (!holds_only_figures(item)) {
            return false;
        }
    }
    return !cJSON_IsBool(value) &&
           (!cJSON_IsString(value) || (value->string && strcmp(value->string, "pair") == 0));
}

// They have no mark, but few programs other than cJSON put a tab after a colon.
static bool is_numbers(const char *bytes, size_t size) {
    cJSON *numbers = cJSON_ParseWithLength(bytes, size);
    bool matches = cJSON_IsObject(numbers) && holds_only_figures(numbers) &&
                   (!numbers->child || memmem(bytes, size, "\":\t", strlen("\":\t")));
    cJSON_Delete(numbers);
    return matches;
}

const output_kind numbers_output = {"a fixture's numbers as Skink writes them",
                                    .matches = is_numbers};

// As a check's formula would name it.
static char *name_within(const char *outer, const char *key, int index) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    if (!key) {
        return format_text("%s[%d]", outer, index);
    }
    return key[strspn(key, plain)] ? format_text("%s[%s]", outer, key)
                                   : format_text("%s%s%s", outer, *outer ? "." : "", key);
}

static bool walk(const cJSON *before, const cJSON *after, const char *name, arena *memory,
                 moved_numbers *moved) {
    if (!after->child) {
        double was = cJSON_GetNumberValue(before);
        double is = cJSON_GetNumberValue(after);
        if (was != is && !(isnan(was) && isnan(is))) {
            const char *kept = arena_adopt(memory, format_text("%s", name));
            LIST_APPEND(moved, (moved_number){kept, was, is});
        }
        return before != NULL;
    }
    bool same_shape = cJSON_GetArraySize(before) == cJSON_GetArraySize(after);
    int index = 0;
    for (const cJSON *item = after->child; item; item = item->next, index++) {
        const char *key = item->string;
        char *inner = name_within(name, key, index);
        const cJSON *old =
            key ? cJSON_GetObjectItemCaseSensitive(before, key) : cJSON_GetArrayItem(before, index);
        same_shape = walk(old, item, inner, memory, moved) && same_shape;
        free(inner);
    }
    return same_shape;
}

static double size_of_change(const moved_number *number) {
    double change = fabs(number->after - number->before);
    return isnan(change) ? INFINITY : change;
}

static int larger_change_first(const void *left, const void *right) {
    double a = size_of_change(left);
    double b = size_of_change(right);
    return a != b ? (a < b) - (a > b)
                  : strcmp(((const moved_number *)left)->name, ((const moved_number *)right)->name);
}

bool find_moved_numbers(const cJSON *before, const cJSON *after, arena *memory,
                        moved_numbers *moved) {
    bool same_shape = walk(before, after, "", memory, moved);
    LIST_SORT(moved, larger_change_first);
    return same_shape;
}

// Through text, where a NaN has become null, as in a file.
bool same_numbers(const cJSON *stored, const cJSON *numbers) {
    char *text = or_exit(cJSON_PrintUnformatted(numbers));
    cJSON *reread = or_exit(cJSON_Parse(text));
    bool same = cJSON_Compare(stored, reread, true);
    cJSON_Delete(reread);
    cJSON_free(text);
    return same;
}
