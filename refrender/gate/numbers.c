#include "gate/numbers.h"

#include <stdlib.h>

static bool walk(const cJSON *then, const cJSON *now, const char *name, verdict *found) {
    if (!now->child) {
        double values[] = {cJSON_GetNumberValue(then), cJSON_GetNumberValue(now)};
        if (values[0] != values[1] && !(isnan(values[0]) && isnan(values[1]))) {
            LIST_APPEND(&found->moved,
                        (changed_figure){arena_adopt(&found->memory, format_text("%s", name)),
                                         values[0], values[1]});
        }
        return then != NULL;
    }
    bool same_shape = cJSON_GetArraySize(then) == cJSON_GetArraySize(now);
    int index = 0;
    for (const cJSON *item = now->child; item; item = item->next, index++) {
        const char *key = item->string;
        char *inner = key ? format_text("%s%s%s", name, *name ? "." : "", key)
                          : format_text("%s[%d]", name, index);
        const cJSON *old =
            key ? cJSON_GetObjectItemCaseSensitive(then, key) : cJSON_GetArrayItem(then, index);
        same_shape = walk(old, item, inner, found) && same_shape;
        free(inner);
    }
    return same_shape;
}

bool note_moved_numbers(const cJSON *golden, const cJSON *numbers, verdict *found) {
    return walk(golden, numbers, "", found);
}
