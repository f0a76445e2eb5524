// A fixture's formula, parsed and evaluated.
#include "fuzz/support.h"
#include "support/formula.h"

#include <string.h>

static bool look_up(const void *context, const formula_path *path, double *value, failure *why) {
    (void)context, (void)why;
    for (size_t i = 0; i < path->key_count; i++) {
        REQUIRE(*path->keys[i] && strstr(path->text, path->keys[i]));
    }
    *value = (double)path->key_count;
    return true;
}

bool try_input(const uint8_t *bytes, size_t size) {
    arena memory = {0};
    failure why = {0};
    const formula *parsed =
        parse_formula(arena_adopt(&memory, input_as_text(bytes, size)), &memory, &why);
    bool ok = parsed || refused(&why, "");
    double value = 0;
    REQUIRE(!ok || evaluate_formula(parsed, look_up, NULL, &value, &why));
    arena_free(&memory);
    return ok;
}
